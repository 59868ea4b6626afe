#include "report/mistake.h"

#include "base/text.h"
#include "report/feedback.h"

#include <string.h>

// How much of a line is quoted on either side of its difference, before going on to a word's end.
#define QUOTED_CONTEXT_BYTES 20

typedef struct {
    const Row *row;      // NULL if the mistake is not a wrong line
    const char *follows; // for a blank line, which says little, the line before it; else NULL
} WrongLine;

// Each case then lacks another line, but it is one mistake.
static bool printed_nothing(const CaseResult *graded)
{
    const Failure *failure = graded->failure;
    return graded->verdict == VERDICT_WRONG_OUTPUT && failure && failure->diagnosis &&
           failure->difference && !failure->difference->actual && failure->difference->line <= 1 &&
           g_str_has_prefix(failure->diagnosis, "The program printed nothing");
}

static WrongLine find_wrong_line(const CaseResult *graded)
{
    const Difference *difference = graded->failure ? graded->failure->difference : NULL;
    if (!difference || graded->verdict != VERDICT_WRONG_OUTPUT || printed_nothing(graded))
        return (WrongLine){0};
    const char *previous = NULL;
    for (guint i = 0; i < difference->rows->len; i++) {
        const Row *row = difference->rows->pdata[i];
        if (row->kind != ROW_SAME && row->kind != ROW_GAP) {
            bool is_blank = row->kind != ROW_CHANGED && !*(row->expected.text ?: row->actual.text);
            return (WrongLine){row, is_blank ? previous : NULL};
        }
        if (row->actual.text && *row->actual.text)
            previous = row->actual.text;
    }
    return (WrongLine){0};
}

size_t mistake_line(const CaseResult *graded)
{
    const Row *row = find_wrong_line(graded).row;
    return row ? row->line : 0;
}

// The length of the number, such as -12.5, that `text` starts with, or 0.
static size_t number_length(const char *text)
{
    size_t length = *text == '-';
    if (!g_ascii_isdigit(text[length]))
        return 0;
    while (g_ascii_isdigit(text[length]) ||
           (text[length] == '.' && g_ascii_isdigit(text[length + 1])))
        length++;
    return length;
}

// Appends a line of the key, in which each number that does not touch the mark is the same.
static void append_without_numbers(GString *key, RowSide side)
{
    g_string_append_c(key, '\n');
    for (size_t at = 0; side.text[at];) {
        size_t number = number_length(side.text + at);
        size_t length = MAX(number, 1);
        if (number > 0 && (at + number < side.mark_start || at > side.mark_end))
            g_string_append_c(key, '0');
        else
            g_string_append_len(key, side.text + at, (gssize)length);
        at += length;
    }
}

char *mistake_key(const CaseResult *graded)
{
    const Failure *failure = graded->failure;
    WrongLine wrong = find_wrong_line(graded);
    const Row *row = wrong.row;
    if (printed_nothing(graded))
        return g_strdup("nothing printed");
    if (!row)
        return failure && failure->diagnosis
                   ? g_strjoin(" ", verdict_name(graded->verdict), failure->diagnosis, NULL)
                   : NULL;

    GString *key = g_string_new(NULL);
    g_string_printf(key, "%d %s", row->kind, failure->difference->source);
    if (row->kind == ROW_CHANGED) {
        append_without_numbers(key, row->expected);
        append_without_numbers(key, row->actual);
    } else {
        g_string_append_printf(key, "\n%s", row->expected.text ?: row->actual.text);
    }
    if (wrong.follows)
        append_without_numbers(key, (RowSide){(char *)wrong.follows, SIZE_MAX, SIZE_MAX});
    return g_string_free(key, FALSE);
}

// Appends the words of a line around its mark.
static void append_quoted(GString *text, RowSide side, char quote)
{
    if (!*side.text) {
        g_string_append(text, "a blank line");
        return;
    }
    size_t start = side.mark_start - MIN(side.mark_start, QUOTED_CONTEXT_BYTES);
    while (start > 0 && side.text[start - 1] != ' ')
        start--;
    size_t end = MIN(side.mark_end + QUOTED_CONTEXT_BYTES, strlen(side.text));
    end += strcspn(side.text + end, " ");
    g_string_append_printf(text, "%c%s%.*s%s%c", quote, start > 0 ? "…" : "", (int)(end - start),
                           side.text + start, side.text[end] ? "…" : "", quote);
}

static RowSide wholly_marked(const char *line)
{
    return (RowSide){(char *)line, 0, strlen(line)};
}

char *mistake_describe(const CaseResult *graded, size_t students, size_t line, char quote)
{
    static const char *const verbs[][2] = {
        [ROW_CHANGED] = {"print", "prints"},
        [ROW_MISSING] = {"leave out", "leaves out"},
        [ROW_EXTRA] = {"add", "adds"},
    };
    WrongLine wrong = find_wrong_line(graded);
    const Row *row = wrong.row;
    if (printed_nothing(graded))
        return g_strdup_printf("%zu student%s %s nothing", students, text_plural(students),
                               verbs[ROW_CHANGED][students == 1]);
    if (!row)
        return g_strdup_printf("%zu student%s: %s", students, text_plural(students),
                               feedback_headline(graded));

    GString *text = g_string_new(NULL);
    g_string_printf(text, "%zu student%s %s ", students, text_plural(students),
                    verbs[row->kind][students == 1]);
    append_quoted(text,
                  row->kind == ROW_CHANGED ? row->actual
                                           : wholly_marked(row->expected.text ?: row->actual.text),
                  quote);
    if (line)
        g_string_append_printf(text, " on line %zu", line);
    const char *source = graded->failure->difference->source;
    if (!g_str_equal(source, "stdout"))
        g_string_append_printf(text, " %s %s", line ? "of" : "in", source);
    if (row->kind == ROW_CHANGED)
        append_quoted(g_string_append(text, " instead of "), row->expected, quote);
    if (wrong.follows)
        append_quoted(g_string_append(text, " after "), wholly_marked(wrong.follows), quote);
    if (row->note)
        g_string_append_printf(text, ": %s", row->note);
    return g_string_free(text, FALSE);
}

char *mistake_without_place(const CaseResult *graded, char *text)
{
    if (!text || graded->verdict == VERDICT_WRONG_OUTPUT)
        return text;
    g_auto(GStrv) parts = g_regex_split_simple(" (?:at|in) [^\\s`\"]+\\.\\w+:\\d+", text, 0, 0);
    g_free(text);
    return g_strjoinv("", parts);
}
