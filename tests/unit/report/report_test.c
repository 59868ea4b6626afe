#include "report/json.h"
#include "report/results.h"

// A result whose one failed case has `secret` in every field.
static Result *result_with_secrets(bool hidden)
{
    Result *result = new_result();
    CaseResult *graded = add_wrong_line(result, "a", 1, "secret 1", "secret 2");
    graded->hidden = hidden;
    Failure *failure = graded->failure;
    char **fields[] = {&failure->description, &failure->hint,      &failure->input,
                       &failure->args,        &failure->diagnosis, &failure->reproduce,
                       &failure->stderr_text};
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        *fields[i] = g_strdup("secret");
    failure->staff_note = g_strdup("staff only");
    return result;
}

Test(report, a_students_view_takes_a_hidden_case_out_of_every_format)
{
    g_auto(GStrv) names = g_strsplit(REPORT_FORMAT_NAMES, "|", 0);
    for (char **name = names; *name; name++) {
        ReportWriter *write = report_writer_named(*name);
        g_autoptr(Result) result = result_with_secrets(true);
        g_autofree char *redacted = shown(write, result, SHOW_PUBLIC, (ReportOptions){0});
        g_autofree char *revealed = shown(write, result, SHOW_HIDDEN, (ReportOptions){0});
        assert_lacks(revealed, "staff only");
        assert_has(revealed, "secret");
        assert_lacks(redacted, "secret");
        assert_lacks(redacted, "staff only");
    }
    cr_assert_null(report_writer_named("xml"));
}

Test(report, a_students_view_takes_only_the_staff_note_from_a_public_case)
{
    g_autoptr(Result) result = result_with_secrets(false);
    g_autofree char *for_staff = written(report_text, result, (ReportOptions){0});
    g_autofree char *for_student = shown(report_text, result, SHOW_PUBLIC, (ReportOptions){0});
    assert_has(for_staff, "staff only");
    assert_lacks(for_student, "staff only");
    assert_has(for_student, "secret 1");
}

Test(report, json_spells_points_exactly)
{
    const Points points[] = {0, 100, 3000, -2500, 1, 999999999};
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(points); i++) {
        g_autoptr(json_t) number = json_points(points[i]);
        json_print(out, number, 0);
        g_string_append_c(out, ' ');
    }
    cr_assert_str_eq(out->str, "0 0.1 3 -2.5 0.001 999999.999 ");
}

Test(report, no_format_has_a_score_after_an_error)
{
    g_autoptr(Result) result = new_result();
    add_case(result, "a", VERDICT_ERROR, 3);
    result->error = g_strdup("the disk is full");
    g_autofree char *json = written(report_json, result, (ReportOptions){0});
    g_autofree char *gradescope = written(report_gradescope, result, (ReportOptions){0});
    g_autofree char *junit = written(report_junit, result, (ReportOptions){0});
    g_autofree char *tap = written(report_tap, result, (ReportOptions){0});
    assert_has(json, "\"score\": null");
    assert_lacks(json, "\"score\": 0");
    assert_has(gradescope, "the disk is full");
    assert_lacks(gradescope, "\n  \"score\"");
    assert_has(gradescope, GRADESCOPE_NOT_GRADED);
    assert_has(junit, "errors=\"1\"");
    assert_lacks(junit, "\"score\"");
    assert_has(tap, "\nBail out!");
    assert_lacks(tap, " score: 0");
}

Test(report, a_deduction_counts_in_every_format)
{
    g_autoptr(Result) result = new_result();
    add_case(result, "a", VERDICT_PASS, 20);
    add_finding(result, 15 * POINTS_ONE);
    add_finding(result, 0);
    g_autofree char *gradescope = written(report_gradescope, result, (ReportOptions){0});
    g_autofree char *junit = written(report_junit, result, (ReportOptions){0});
    g_autofree char *tap = written(report_tap, result, (ReportOptions){0});
    assert_has(gradescope, "\n  \"score\": 5,");
    assert_has(junit, "tests=\"2\" failures=\"1\"");
    assert_has(tap, "1..2\n");
    assert_has(tap, "not ok 2 - no-arrays\n");
}

Test(report, cases_that_were_not_run_are_skipped_and_not_failed)
{
    g_autoptr(Result) result = new_result();
    add_case(result, "a", VERDICT_NOT_RUN, 2);
    g_autofree char *junit = written(report_junit, result, (ReportOptions){0});
    g_autofree char *tap = written(report_tap, result, (ReportOptions){0});
    assert_has(junit, "failures=\"0\" errors=\"0\" skipped=\"1\"");
    assert_has(tap, "\nok 1 - a # SKIP");
}

Test(report, gradescope_applies_the_visibility_to_hidden_cases_and_gives_no_total_away)
{
    g_autoptr(Result) result = new_result();
    add_case(result, "public", VERDICT_PASS, 1);
    add_case(result, "hidden", VERDICT_PASS, 6)->hidden = true;
    g_autofree char *text =
        written(report_gradescope, result, (ReportOptions){.hidden_visibility = "after_published"});
    g_autoptr(json_t) document = json_loads(text, 0, NULL);
    const char *output, *first, *second;
    cr_assert_eq(json_unpack(document, "{ss s[{ss}{ss}]}", "output", &output, "tests", "visibility",
                             &first, "visibility", &second),
                 0);
    cr_assert_str_eq(first, "visible");
    cr_assert_str_eq(second, "after_published");
    assert_lacks(output, "7");
}
