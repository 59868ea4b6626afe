#include "grade/explain/difference/reflow.h"

// Takes a word off what is left of the reader's line. Empty if there is none.
static Slice take_word(LineReader *reader)
{
    Slice rest = trim_end(reader->text);
    while (rest.length > 0 && is_blank(*rest.data))
        rest = slice_from(rest, 1);
    size_t length = 0;
    while (length < rest.length && !is_blank(rest.data[length]))
        length++;
    reader->text = slice_from(rest, length);
    return (Slice){rest.data, length};
}

static void append_line(GString *text, Slice line)
{
    g_string_append_c(g_string_append_len(text, line.data, (gssize)line.length), '\n');
}

// As many words of `wanted` as the line of `printed` has, or all that are left.
static void append_as_many(GString *text, LineReader *wanted, LineReader *printed)
{
    for (const char *gap = ""; take_word(printed).length > 0; gap = " ") {
        Slice word = take_word(wanted);
        while (word.length == 0 && line_reader_next(wanted))
            word = take_word(wanted);
        if (word.length > 0)
            g_string_append_len(g_string_append(text, gap), word.data, (gssize)word.length);
    }
    g_string_append_c(text, '\n');
}

Reflow reflow_of(const CompareRules *rules, Slice expected, Slice actual)
{
    Reflow reflow = {g_string_new(NULL), g_string_new(NULL), *rules};
    reflow.rules.skip_until = NULL;
    reflow.rules.ignore_lines = NULL;
    reflow.rules.ignore_blank_lines = true;

    PatternEffort effort = {0};
    g_autoptr(LineReader) wanted = line_reader_new(rules, expected, &effort);
    g_autoptr(LineReader) printed = line_reader_new(rules, actual, &effort);
    wanted->text = slice_of_string("");
    for (uint32_t number = 1; line_reader_next(printed); number++) {
        for (; number < printed->line.number; number++)
            g_string_append_c(reflow.actual, '\n');
        append_line(reflow.actual, printed->text);
        append_as_many(reflow.expected, wanted, printed);
    }
    do
        append_line(reflow.expected, slice_trim(wanted->text));
    while (line_reader_next(wanted));
    return reflow;
}

void reflow_clear(Reflow *reflow)
{
    g_string_free(reflow->expected, TRUE);
    g_string_free(reflow->actual, TRUE);
}
