// The suite's `manual` and `late`, and what the ledger makes of them.
#include "grade/result/ledger.h"
#include "suite/loading.h"

#define CASES "cases: [{name: a, points: 30, input: x, expect: x}]\n"

TestSuite(marking, .init = scratch_enter, .fini = scratch_leave);

Test(marking, adds_manual_items_to_the_full_score)
{
    g_autoptr(Suite) suite = load(CASES "manual: [{name: style, points: 2.5, description: Names}]");
    cr_expect_str_eq(((ManualItem *)suite->manual->pdata[0])->description, "Names");
    cr_expect_eq(suite_full_score(suite), 32500);
    cr_expect_null(suite->late);
}

Test(marking, refuses_what_a_sheet_could_not_tell_apart_and_what_is_no_amount_or_date)
{
    expect_refusal(CASES "manual: [{name: Late, points: 1}]", ":2:", "also names");
    expect_refusal(CASES "manual: [{name: a, points: 1}, {name: A, points: 1}]",
                   ":2:", "also names");
    expect_refusal(
        CASES "rules: [{name: r, forbid: [array], penalty: 1}]\nmanual: [{name: r, points: 1}]",
        ":3:", "also names");
    expect_refusal(CASES "late: {per_day: 101%}", ":2:", "up to 100%");
    expect_refusal(CASES "late: {per_day: -1}", ":2:", "cannot be");
    expect_refusal(CASES "late: {per_day: 1, due: 2026-02-30}", ":2:", "`due` cannot be");
    expect_refusal(CASES "late: {per_day: 1, due: 9/25/2026}", ":2:", "`due` cannot be");
}

Test(marking, counts_a_day_begun_from_the_end_of_the_minute_or_day_that_is_due)
{
    const struct {
        const char *due, *handed_in;
        int64_t days;
    } rows[] = {
        {"2026-09-25 23:59 Z", "2026-09-25T23:59:59Z", 0},
        {"2026-09-25 23:59 Z", "2026-09-26T00:00:00Z", 1},
        {"2026-09-25Z", "2026-09-26T23:59:59Z", 1},
        {"2026-09-25Z", "2026-09-27T00:00:00Z", 2},
        {"2026-09-25T12:00:00-05:00", "2026-09-25T17:00:00Z", 0},
        {"2026-09-25T12:00:00-05:00", "2026-09-25T17:00:01Z", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *yaml = g_strdup_printf(CASES "late: {per_day: 1, due: '%s'}", rows[i].due);
        g_autoptr(Suite) suite = load(yaml);
        g_autoptr(GDateTime) handed_in = g_date_time_new_from_iso8601(rows[i].handed_in, NULL);
        cr_expect_eq(lateness_at(suite->late, suite->late->due, handed_in).days, rows[i].days,
                     "row %zu", i);
    }
}

Test(marking, ends_a_late_day_by_the_clock_of_the_zone_and_forgives_the_grace)
{
    // Chicago's clocks go forward on 8 March 2026, and back on 1 November.
    const struct {
        const char *due, *handed_in;
        int64_t days;
    } rows[] = {
        {"2026-10-31 21:00", "2026-10-31T21:15:59-05:00", 0},
        {"2026-10-31 21:00", "2026-10-31T21:16:00-05:00", 1},
        {"2026-10-31 21:00", "2026-11-01T21:00:59-06:00", 1},
        {"2026-10-31 21:00", "2026-11-01T21:01:00-06:00", 2},
        {"2026-03-07 21:00", "2026-03-08T21:00:59-05:00", 1},
        {"2026-03-07 21:00", "2026-03-08T21:01:00-05:00", 2},
        {"2026-03-08 03:00 Z", "2026-03-08T21:01:00-05:00", 2},
        {"2026-11-01 01:50 -05:00", "2026-11-01T01:30:00-06:00", 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *yaml = g_strdup_printf(
            CASES "late: {per_day: 1, zone: America/Chicago, grace: 15min, due: '%s'}",
            rows[i].due);
        g_autoptr(Suite) suite = load(yaml);
        g_autoptr(GDateTime) handed_in = g_date_time_new_from_iso8601(rows[i].handed_in, NULL);
        cr_expect_eq(lateness_at(suite->late, suite->late->due, handed_in).days, rows[i].days,
                     "row %zu", i);
    }
    expect_refusal(CASES "late: {per_day: 1, zone: Chicago}", ":2:", "`zone` cannot be");
    expect_refusal(CASES "late: {per_day: 1, grace: 15}", ":2:", "with its unit");
}

Test(marking, takes_a_share_of_the_maximum_for_each_day_up_to_the_cap_and_down_to_zero)
{
    g_autoptr(Suite) suite = load(CASES "late: {per_day: 12.5%, most: 50 %}");
    // Earned of 30, days late, and the score.
    const Points rows[][3] = {
        {30000, 0, 30000}, {20000, 1, 16250}, {30000, 9, 15000}, {2000, 1, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(Result) result = result_new();
        CaseResult graded = {.score = rows[i][0], .max_score = 30000};
        g_ptr_array_add(result->cases, g_memdup2(&graded, sizeof graded));
        result->lateness.days = rows[i][1];
        result_set_late_policy(result, suite->late);
        cr_expect_eq(result_score(result), rows[i][2], "row %zu", i);
    }
}
