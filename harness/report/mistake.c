#include "report/mistake.h"

#include "base/text.h"
#include "grade/result/difference_cause.h"
#include "report/feedback.h"

// How much of a line is quoted on either side of its difference, before going on to a word's end.
#define QUOTED_CONTEXT_BYTES 20

static WrongLine find_wrong_line(const CaseResult *graded)
{
    const Failure *failure = graded->failure;
    return failure && failure->difference && cause_is_difference(&failure->cause) &&
                   failure->cause.kind != CAUSE_NOTHING_PRINTED
               ? difference_wrong_line(failure->difference)
               : (WrongLine){0};
}

size_t mistake_line(const CaseResult *graded)
{
    const Row *row = find_wrong_line(graded).row;
    return row ? row->line : 0;
}

char *mistake_key(const CaseResult *graded)
{
    return graded->failure ? cause_key(&graded->failure->cause, CAUSE_IN_ANY_PROGRAM) : NULL;
}

static char *describe_in_general(const CaseResult *graded)
{
    return graded->failure ? cause_describe(&graded->failure->cause, CAUSE_IN_ANY_PROGRAM) : NULL;
}

char *mistake_summary(const CaseResult *graded)
{
    bool is_known = graded->failure && graded->failure->cause.kind != CAUSE_UNKNOWN;
    return describe_in_general(graded)
               ?: g_strdup(is_known ? feedback_headline(graded) : verdict_words(graded->verdict));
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
    if (graded->failure && graded->failure->cause.kind == CAUSE_NOTHING_PRINTED)
        return g_strdup_printf("%zu student%s %s nothing", students, text_plural(students),
                               verbs[ROW_CHANGED][students == 1]);
    g_autofree char *sentence = row ? describe_in_general(graded) : mistake_summary(graded);
    if (sentence || !row)
        return g_strdup_printf("%zu student%s: %s", students, text_plural(students), sentence);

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
