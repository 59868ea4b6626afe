#include "grade/explain/own_prompts.h"

#include "base/lists.h"
#include "base/text.h"
#include "grade/compare/prompts.h"
#include "suite/compare_rules.h"

enum {
    LINE_BYTES_MAX = 300,
    DIALOGUE_LINES_MAX = 14,
};

static Slice line_of(Slice text, size_t number)
{
    Slice line = slice_of_string("");
    while (number > 0 && slice_next_line(&text, &line))
        number--;
    return number == 0 ? line : slice_of_string("");
}

static void replace_text(char **text, const char *with)
{
    g_free(*text);
    *text = g_strdup(with);
}

static void reword_rows(Difference *difference, Slice transcript)
{
    FOR_EACH (Row *, row, difference->rows) {
        Slice line = line_of(transcript, row->actual.text ? row->line : 0);
        bool has_input = prompts_typed_in(line).length > 0;
        difference->shows_input |=
            has_input || prompts_typed_in(slice_of_string(row->expected.text)).length > 0;
        if (!has_input)
            continue;
        g_autofree char *own = text_from_bytes(line, LINE_BYTES_MAX);
        if (g_strcmp0(own, row->actual.text) == 0)
            continue;
        replace_text(&row->actual.text, own);
        // The marks and the note were about other words.
        row->actual.mark_start = row->actual.mark_end = 0;
        row->expected.mark_start = row->expected.mark_end = 0;
        replace_text(&row->note, NULL);
        if (row->kind == ROW_SAME)
            replace_text(&row->expected.text, own);
        else if (row->line == difference->line && difference->actual)
            replace_text(&difference->actual, own);
    }
}

static GPtrArray *dialogue_of(Slice transcript)
{
    GPtrArray *dialogue = dialogue_new();
    size_t count = slice_count_lines(transcript), number = 0;
    for (Slice line; slice_next_line(&transcript, &line);) {
        if (++number + DIALOGUE_LINES_MAX <= count)
            continue;
        Slice typed = prompts_typed_in(line);
        size_t printed = typed.length ? (size_t)(typed.data - line.data) : line.length;
        dialogue_add(dialogue, number, false, (Slice){line.data, printed});
        if (typed.length)
            dialogue_add(dialogue, number, true,
                         (Slice){typed.data + strlen(TYPED_OPEN),
                                 typed.length - strlen(TYPED_OPEN TYPED_CLOSE)});
    }
    return dialogue;
}

void own_prompts_show(Failure *failure, Slice transcript)
{
    if (failure->difference && failure->difference->rows->len > 0)
        reword_rows(failure->difference, transcript);
    else
        failure->dialogue = dialogue_of(transcript);
}
