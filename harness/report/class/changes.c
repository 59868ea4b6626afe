// Who gained and who lost between two gradings, and why.
#include "report/class/class.h"
#include "report/class/tally.h"
#include "report/draw.h"
#include "report/feedback.h"

#define MAX_CASE_REASONS 6
#define REASON_INDENT (DRAW_INDENT + 4)

typedef enum {
    CHANGE_GAINED,
    CHANGE_LOST,
    CHANGE_NONE,
    CHANGE_SCORED,
    CHANGE_UNSCORED,
    CHANGE_NEW,
    CHANGE_GONE,
    CHANGES
} ScoreChange;

static const struct {
    const char *words, *sign;
    Ink ink;
} LOOKS[CHANGES] = {
    [CHANGE_GAINED] = {"gained", "↑", INK_GOOD},
    [CHANGE_LOST] = {"lost", "↓", INK_BAD},
    [CHANGE_NONE] = {"unchanged", "=", INK_PLAIN},
    [CHANGE_SCORED] = {"now with a score", "+", INK_GOOD},
    [CHANGE_UNSCORED] = {"now without a score", "!", INK_BAD},
    [CHANGE_NEW] = {"new", "+", INK_PLAIN},
    [CHANGE_GONE] = {"gone", "-", INK_WARNING},
};

// One of the two may be NULL.
static ScoreChange classify(const Result *before, const Result *after)
{
    if (!before || !after)
        return before ? CHANGE_GONE : CHANGE_NEW;
    if (before->error || after->error)
        return !before->error ? CHANGE_UNSCORED : !after->error ? CHANGE_SCORED : CHANGE_NONE;
    Points gain = result_score(after) - result_score(before);
    return gain > 0 ? CHANGE_GAINED : gain < 0 ? CHANGE_LOST : CHANGE_NONE;
}

static void write_reason(Pen *pen, Points gain, const char *reason)
{
    g_autofree char *points = g_strconcat(gain > 0 ? "+" : "", points_format(gain).text, NULL);
    pen_item(pen, REASON_INDENT, gain > 0 ? INK_GOOD : INK_BAD, points, reason);
}

typedef struct {
    const void *before, *after; // one of the two may be NULL
    const void *latest;         // `after`, or else `before`
} Pair;

// Pairs structs by the string at `name_offset`: those of `after`, and then those that are gone.
static GPtrArray *pair_up(const GPtrArray *before, const GPtrArray *after, glong name_offset)
{
    GPtrArray *pairs = strings_new();
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (int is_old = 0; is_old < 2; is_old++)
        FOR_EACH (void *, item, is_old ? before : after) {
            char *name = G_STRUCT_MEMBER(char *, item, name_offset);
            Pair *pair = g_hash_table_lookup(by_name, name);
            if (!pair) {
                g_ptr_array_add(pairs, pair = g_new0(Pair, 1));
                g_hash_table_insert(by_name, name, pair);
                pair->latest = item;
            }
            *(is_old ? &pair->before : &pair->after) = item;
        }
    return pairs;
}

// One of the two may be NULL.
static char *explain_case(const CaseResult *before, const CaseResult *after)
{
    if (!before)
        return g_strdup_printf("%s: a new case", after->name);
    if (!after)
        return g_strdup_printf("%s: no longer a case", before->name);
    if (before->verdict != after->verdict)
        return g_strdup_printf("%s: %s → %s", after->name, verdict_words(before->verdict),
                               verdict_words(after->verdict));
    return g_strdup_printf("%s: worth %s, not %s", after->name,
                           points_format(after->max_score).text,
                           points_format(before->max_score).text);
}

// The cases whose score moved: the first few one by one, and the rest as a sum.
static void write_case_reasons(Pen *pen, const Result *old, const Result *new)
{
    g_autoptr(GPtrArray) pairs = pair_up(old->cases, new->cases, offsetof(CaseResult, name));
    size_t count = 0;
    Points unlisted_gain = 0;
    FOR_EACH (const Pair *, pair, pairs) {
        const CaseResult *before = pair->before, *after = pair->after;
        Points gain = (after ? after->score : 0) - (before ? before->score : 0);
        g_autofree char *reason =
            gain != 0 && count++ < MAX_CASE_REASONS ? explain_case(before, after) : NULL;
        if (reason)
            write_reason(pen, gain, reason);
        else
            unlisted_gain += gain;
    }
    if (count > MAX_CASE_REASONS) {
        g_autofree char *rest = g_strdup_printf("in %zu more", count - MAX_CASE_REASONS);
        write_reason(pen, unlisted_gain, rest);
    }
}

static void write_reasons(Pen *pen, const Result *before, const Result *after)
{
    if (g_strcmp0(before->submission_sha256, after->submission_sha256) != 0)
        pen_line(pen, REASON_INDENT, INK_PLAIN, "the submission changed");
    write_case_reasons(pen, before, after);
    static const char *const sums[] = {[LEDGER_MANUAL] = "manual points",
                                       [LEDGER_PENALTY] = "penalty",
                                       [LEDGER_LATE] = "lateness",
                                       [LEDGER_ADJUSTMENT] = "adjustment"};
    for (LedgerKind kind = 0; kind < G_N_ELEMENTS(sums); kind++) {
        Points old = result_total(before, kind), new = result_total(after, kind);
        if (!sums[kind] || old == new)
            continue;
        g_autofree char *reason = g_strdup_printf("%s: %s → %s", sums[kind],
                                                  points_format(old).text, points_format(new).text);
        write_reason(pen, new - old, reason);
    }
}

static Points unadjusted_score(const Result *result)
{
    g_auto(Ledger) ledger = ledger_of(result);
    Points score = 0;
    for (size_t i = 0; i < ledger.count && ledger.lines[i].kind != LEDGER_ADJUSTMENT; i++)
        score += ledger.lines[i].points;
    return score;
}

// An adjustment was made for the score as it stood, and may be wrong for another.
static bool adjustment_is_in_doubt(const Result *before, const Result *after)
{
    return before && after && !before->error && !after->error && before->adjustments->len > 0 &&
           after->adjustments->len > 0 && unadjusted_score(before) != unadjusted_score(after);
}

static PointsText spell_score(const Result *result)
{
    return result->error ? (PointsText){"no score"} : points_format(result_score(result));
}

static void write_student(Pen *pen, size_t *counts, const Pair *pair)
{
    const Result *before = pair->before, *after = pair->after, *latest = pair->latest;
    ScoreChange change = classify(before, after);
    bool in_doubt = adjustment_is_in_doubt(before, after);
    counts[change]++;
    if (change == CHANGE_NONE && !in_doubt)
        return;

    g_autofree char *label = student_label(latest);
    pen_indent(pen, DRAW_INDENT);
    pen_print(pen, LOOKS[change].ink, "%s", LOOKS[change].sign);
    pen_indent(pen, DRAW_INDENT + 2);
    pen_print(pen, INK_STRONG, "%s", label);
    if (before && after)
        pen_print(pen, INK_PLAIN, ": %s → %s", spell_score(before).text, spell_score(after).text);
    else
        pen_print(pen, INK_PLAIN, ": %s, with %s", LOOKS[change].words, spell_score(latest).text);
    pen_end_line(pen);

    if (before && after && !before->error && !after->error)
        write_reasons(pen, before, after);
    if (in_doubt)
        pen_line(pen, REASON_INDENT, INK_WARNING,
                 "Check the adjustment of %s: the score without it moved from %s to %s",
                 points_format(result_total(after, LEDGER_ADJUSTMENT)).text,
                 points_format(unadjusted_score(before)).text,
                 points_format(unadjusted_score(after)).text);
}

static void write_heading(Pen *pen, const size_t *counts, Points old_maximum, Points new_maximum)
{
    pen_print(pen, INK_STRONG, "Since the last grading:");
    for (ScoreChange change = 0; change < CHANGES; change++)
        if (change <= CHANGE_NONE || counts[change] > 0)
            pen_print(pen, INK_PLAIN, "%s %zu %s", change ? "," : "", counts[change],
                      LOOKS[change].words);
    pen_end_line(pen);
    if (old_maximum != new_maximum)
        pen_line(pen, DRAW_INDENT, INK_WARNING, "The maximum went from %s to %s",
                 points_format(old_maximum).text, points_format(new_maximum).text);
}

void report_class_changes(GString *out, const GPtrArray *before, const GPtrArray *after,
                          const ReportOptions *options)
{
    g_autoptr(GPtrArray) pairs = pair_up(before, after, offsetof(Result, student));
    g_autoptr(GString) students = g_string_new(NULL);
    Pen pen = pen_new(students, options);
    size_t counts[CHANGES] = {0};
    FOR_EACH (const Pair *, pair, pairs)
        write_student(&pen, counts, pair);

    pen = pen_new(out, options);
    write_heading(&pen, counts, highest_maximum(before), highest_maximum(after));
    g_string_append(out, students->str);
}
