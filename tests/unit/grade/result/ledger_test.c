#include "report/results.h"

Test(ledger, has_lines_that_add_up_to_the_score)
{
    // Points earned, penalty, adjustment, and the score.
    const Points rows[][4] = {{10, 3, -2, 5}, {2, 15, 4, 4}, {2, 0, -5, 0}, {10, 0, 5, 15}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Result) result = new_result();
        add_case(result, "a", VERDICT_PASS, (double)rows[i][0]);
        add_case(result, "b", VERDICT_CRASH, 1);
        add_case(result, "c", VERDICT_NOT_RUN, 100);
        add_finding(result, rows[i][1] * POINTS_ONE);
        add_adjustment(result, rows[i][2] * POINTS_ONE);
        g_auto(Ledger) ledger = ledger_of(result);
        Points sum = 0;
        for (size_t line = 0; line < ledger.count; line++)
            sum += ledger.lines[line].points;
        cr_expect(sum == rows[i][3] * POINTS_ONE && ledger.score == sum, "row %zu", i);
        cr_expect_eq(ledger.max_score, (rows[i][0] + 1) * POINTS_ONE);
    }
}
