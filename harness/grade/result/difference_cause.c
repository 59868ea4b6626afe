#include "grade/result/difference_cause.h"

#include "base/lists.h"
#include "base/slice.h"

#include <stdint.h>
#include <string.h>

#define BLANKS " \t"
#define ANY_NUMBER '#'

WrongLine difference_wrong_line(const Difference *difference)
{
    const char *previous = NULL;
    FOR_EACH (const Row *, row, difference->rows) {
        if (row->kind != ROW_SAME && row->kind != ROW_GAP) {
            bool is_blank = row->kind != ROW_CHANGED && !*(row->expected.text ?: row->actual.text);
            return (WrongLine){row, is_blank ? previous : NULL};
        }
        if (row->actual.text && *row->actual.text)
            previous = row->actual.text;
    }
    return (WrongLine){0};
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

// Numbers that touch the mark are kept.
static char *mask_other_numbers(RowSide side)
{
    GString *masked = g_string_new(NULL);
    for (size_t at = 0; side.text[at];) {
        size_t number = number_length(side.text + at);
        size_t length = MAX(number, 1);
        if (number > 0 && (at + number < side.mark_start || at > side.mark_end))
            g_string_append_c(masked, ANY_NUMBER);
        else
            g_string_append_len(masked, side.text + at, (gssize)length);
        at += length;
    }
    return g_string_free(masked, FALSE);
}

static char *mask_all_numbers(const char *text)
{
    return text ? mask_other_numbers((RowSide){(char *)text, SIZE_MAX, SIZE_MAX}) : NULL;
}

// The word before the place where two lines part, and the blanks that this side has there.
static char *spacing_at(const char *line, size_t parting)
{
    size_t end = parting;
    while (end > 0 && strchr(BLANKS, line[end - 1]))
        end--;
    size_t start = end;
    while (start > 0 && !strchr(BLANKS, line[start - 1]))
        start--;
    g_autofree char *word = g_strndup(line + start, end - start);
    g_autofree char *masked = mask_all_numbers(word);
    return g_strdup_printf("%s%.*s", masked, (int)strspn(line + parting, BLANKS), line + parting);
}

static Cause cause_of_line(WrongLine wrong, CauseKind finding)
{
    const Row *row = wrong.row;
    if (row->kind != ROW_CHANGED)
        return (Cause){row->kind == ROW_MISSING ? CAUSE_MISSING_LINE : CAUSE_EXTRA_LINE,
                       .subject = g_strdup(row->expected.text ?: row->actual.text),
                       .detail = mask_all_numbers(wrong.follows)};
    if (finding != CAUSE_SPACING)
        return (Cause){CAUSE_WRONG_LINE, .subject = mask_other_numbers(row->expected),
                       .detail = mask_other_numbers(row->actual)};
    size_t parting =
        slice_shared_start(slice_of_string(row->expected.text), slice_of_string(row->actual.text));
    return (Cause){CAUSE_SPACING, .subject = spacing_at(row->expected.text, parting),
                   .detail = spacing_at(row->actual.text, parting)};
}

Cause difference_cause(const Difference *difference)
{
    WrongLine wrong = difference_wrong_line(difference);
    const char *file = g_str_equal(difference->source, "stdout") ? NULL : difference->source;
    if (!wrong.row)
        return (Cause){.kind = CAUSE_UNKNOWN};
    if (difference->finding != CAUSE_UNKNOWN && difference->finding != CAUSE_SPACING)
        return (Cause){difference->finding, .subject = g_strdup(file)};
    Cause cause = cause_of_line(wrong, difference->finding);
    g_autofree char *line = file ? cause.subject : NULL;
    cause.subject = file ? g_strconcat(file, ": ", line, NULL) : cause.subject;
    return cause;
}
