#include "result/ledger.h"

static void enter(Ledger *ledger, LedgerLine line)
{
    ledger->lines = g_renew(LedgerLine, ledger->lines, ledger->count + 1);
    ledger->lines[ledger->count++] = line;
    ledger->score += line.points;
}

static void lift_to_zero(Ledger *ledger)
{
    if (ledger->score < 0)
        enter(ledger, (LedgerLine){LEDGER_LIFT_TO_ZERO, .points = -ledger->score});
}

Ledger ledger_of(const Result *result)
{
    Ledger ledger = {.is_perfect = !result->error};
    LedgerLine cases = {.kind = LEDGER_CASES};
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *graded = result->cases->pdata[i];
        bool is_due = graded->verdict != VERDICT_NOT_RUN && !graded->extra_credit;
        cases.points += graded->score;
        ledger.max_score += is_due ? graded->max_score : 0;
        ledger.is_perfect &= !is_due || graded->verdict == VERDICT_PASS;
    }
    enter(&ledger, cases);
    for (guint i = 0; i < result->findings->len; i++) {
        const Finding *finding = result->findings->pdata[i];
        if (finding->penalty)
            enter(&ledger,
                  (LedgerLine){LEDGER_PENALTY, -finding->penalty, finding->rule, finding->message});
        ledger.is_perfect &= !finding->penalty;
    }
    lift_to_zero(&ledger);
    for (guint i = 0; i < result->adjustments->len; i++) {
        const Adjustment *adjustment = result->adjustments->pdata[i];
        enter(&ledger,
              (LedgerLine){LEDGER_ADJUSTMENT, adjustment->points, .note = adjustment->note});
    }
    lift_to_zero(&ledger);
    return ledger;
}

void ledger_clear(Ledger *ledger)
{
    g_free(ledger->lines);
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
