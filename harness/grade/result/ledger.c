#include "grade/result/ledger.h"

#include "base/lists.h"
#include "base/text.h"

bool ledger_line_is_deduction(const LedgerLine *line)
{
    return line->points < 0 && line->kind != LEDGER_ADJUSTMENT;
}

static void enter(Ledger *ledger, LedgerLine line)
{
    ledger->lines = g_renew(LedgerLine, ledger->lines, ledger->count + 1);
    ledger->lines[ledger->count++] = line;
    ledger->score += line.points;
    ledger->is_perfect &= !ledger_line_is_deduction(&line);
}

static void lift_to_zero(Ledger *ledger)
{
    if (ledger->score < 0)
        enter(ledger, (LedgerLine){LEDGER_LIFT_TO_ZERO, .points = -ledger->score});
}

static void enter_marks(Ledger *ledger, const Result *result, StaffMarkKind kind)
{
    FOR_EACH (const StaffMark *, mark, result->marks) {
        if (mark->kind != kind)
            continue;
        bool earns = kind == MARK_MANUAL;
        enter(ledger,
              (LedgerLine){earns ? LEDGER_MANUAL : LEDGER_PENALTY,
                           earns ? mark->value : -mark->value, mark->item, mark->comment, mark});
        ledger->max_score += mark->most;
        ledger->is_perfect &= !earns || mark->value == mark->most;
    }
}

static void enter_lateness(Ledger *ledger, const Result *result)
{
    const StaffMark *mark = result_find_mark(result, MARK_LATE, NULL);
    int64_t days = result_days_late(result);
    if (result->lateness.has_policy && (days > 0 || mark))
        enter(ledger, (LedgerLine){LEDGER_LATE,
                                   -MIN(days * result->lateness.per_day, result->lateness.most),
                                   LATE_ITEM, mark ? mark->comment : NULL, mark});
}

Ledger ledger_of(const Result *result)
{
    Ledger ledger = {.is_perfect = !result->error};
    LedgerLine cases = {.kind = LEDGER_CASES};
    FOR_EACH (const CaseResult *, graded, result->cases) {
        bool is_due = graded->verdict != VERDICT_NOT_RUN && !graded->extra_credit;
        cases.points += graded->score;
        ledger.max_score += is_due ? graded->max_score : 0;
        ledger.is_perfect &= !is_due || graded->verdict == VERDICT_PASS;
    }
    enter(&ledger, cases);
    enter_marks(&ledger, result, MARK_MANUAL);
    FOR_EACH (const Finding *, finding, result->findings)
        if (finding->penalty && !finding_is_settled(result, finding))
            enter(&ledger, (LedgerLine){LEDGER_PENALTY, -finding->penalty, finding->rule,
                                        .note = finding->message});
    enter_marks(&ledger, result, MARK_RULE);
    enter_lateness(&ledger, result);
    lift_to_zero(&ledger);
    FOR_EACH (const Adjustment *, adjustment, result->adjustments)
        enter(&ledger,
              (LedgerLine){LEDGER_ADJUSTMENT, adjustment->points, .note = adjustment->note});
    lift_to_zero(&ledger);
    return ledger;
}

void ledger_clear(Ledger *ledger)
{
    g_free(ledger->lines);
}

const char *ledger_kind_name(LedgerKind kind)
{
    static const char *const names[] = {
        [LEDGER_CASES] = "cases",        [LEDGER_MANUAL] = "manual",
        [LEDGER_PENALTY] = "penalty",    [LEDGER_LATE] = "late",
        [LEDGER_LIFT_TO_ZERO] = "floor", [LEDGER_ADJUSTMENT] = "adjustment",
    };
    return names[kind];
}

static char *lateness_title(const Result *result)
{
    const Lateness *lateness = &result->lateness;
    int64_t days = result_days_late(result);
    if (days == 0)
        return g_strdup("Counted as on time");
    bool is_capped = days * lateness->per_day > lateness->most;
    g_autofree char *times =
        *lateness->due && days == lateness->days
            ? g_strdup_printf(" (due %s, handed in %s)", lateness->due, lateness->handed_in)
            : NULL;
    return g_strdup_printf("%jd day%s late, at %s a day%s%s%s", (intmax_t)days, text_plural(days),
                           points_format(lateness->per_day).text, is_capped ? " and at most " : "",
                           is_capped ? points_format(lateness->most).text : "", times ?: "");
}

char *ledger_line_title(const Result *result, const LedgerLine *line)
{
    switch (line->kind) {
    case LEDGER_CASES:
        return g_strdup("Cases");
    case LEDGER_MANUAL:
        return g_strdup_printf("%s, out of %s%s", line->name, points_format(line->mark->most).text,
                               line->mark->is_given ? "" : " (not marked yet)");
    case LEDGER_PENALTY:
        return g_strdup_printf("Rule %s%s", line->name, line->mark ? ", as staff decided" : "");
    case LEDGER_LATE:
        return lateness_title(result);
    case LEDGER_LIFT_TO_ZERO:
        return g_strdup("No score goes below 0");
    case LEDGER_ADJUSTMENT:
        break;
    }
    return g_strdup("Adjusted by staff");
}

Points result_score(const Result *result)
{
    g_auto(Ledger) ledger = ledger_of(result);
    return ledger.score;
}

Points result_max_score(const Result *result)
{
    g_auto(Ledger) ledger = ledger_of(result);
    return ledger.max_score;
}

bool result_is_perfect(const Result *result)
{
    g_auto(Ledger) ledger = ledger_of(result);
    return ledger.is_perfect;
}

Points result_total(const Result *result, LedgerKind kind)
{
    g_auto(Ledger) ledger = ledger_of(result);
    Points total = 0;
    for (size_t i = 0; i < ledger.count; i++)
        total += ledger.lines[i].kind == kind ? ledger.lines[i].points : 0;
    return total;
}
