#include "report/json.h"
#include "report/results.h"

static char *summary(const GPtrArray *results)
{
    GString *out = g_string_new(NULL);
    report_class_summary(out, results, &(ReportOptions){0});
    return g_string_free(out, FALSE);
}

static char *changes(const GPtrArray *before, const GPtrArray *after)
{
    GString *out = g_string_new(NULL);
    report_class_changes(out, before, after, &(ReportOptions){0});
    return g_string_free(out, FALSE);
}

static GPtrArray *varied_class(void)
{
    GPtrArray *results = new_class();
    Result *first = add_student(results, "1001");
    first->name = g_strdup("Ünïcode, \"Sample\"");
    first->late = true;
    add_case(first, "one", VERDICT_PASS, 20.125);
    add_case(first, "score", VERDICT_CRASH, 1)->hidden = true;
    add_finding(first, 15 * POINTS_ONE);
    add_adjustment(first, -100);
    g_ptr_array_add(first->notes, g_strdup("left out a.pdf"));

    Result *second = add_student(results, "1002");
    second->error = g_strdup("the checker broke");
    add_case(second, "one", VERDICT_PASS, 20.125);
    add_case(second, "score", VERDICT_ERROR, 1);
    return results;
}

Test(report_class, results_json_reads_back_as_it_was_written_however_it_is_laid_out)
{
    g_autoptr(GPtrArray) results = varied_class();
    g_autofree char *json = class_written(report_class_json, results);
    g_autoptr(json_t) tree = json_loads(json, 0, NULL);
    json_object_set_new(tree, "added", json_pack("[s]", "]}"));
    g_autoptr(GString) rearranged = g_string_new(NULL);
    json_print(rearranged, tree, JSON_INDENT(3) | JSON_SORT_KEYS | JSON_ENSURE_ASCII);

    g_autoptr(GPtrArray) read = report_class_read(slice_of_string(rearranged->str), "r.json", NULL);
    cr_assert_not_null(read);
    g_autofree char *again = class_written(report_class_json, read);
    cr_assert_str_eq(again, json);
    cr_assert_eq(result_score(read->pdata[0]), 5025);
}

Test(report_class, results_json_cut_anywhere_is_refused_and_never_read_as_a_smaller_class)
{
    g_autoptr(GPtrArray) results = varied_class();
    g_autofree char *json = class_written(report_class_json, results);
    for (size_t length = 0; length < strlen(json) - 1; length++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(report_class_read((Slice){json, length}, "r.json", &error));
        assert_has(error->message, "r.json is damaged");
    }
}

Test(report_class, results_json_of_a_later_format_is_named_as_such)
{
    g_autoptr(GError) error = NULL;
    Slice json = slice_of_string("{\"format\": 2, \"students\": {}}");
    cr_assert_null(report_class_read(json, "r.json", &error));
    assert_has(error->message, "newer pegmark");
}

Test(report_class, a_mark_on_the_rule_settles_a_finding_for_review_and_an_adjustment_does_not)
{
    g_autoptr(GPtrArray) results = new_class();
    Result *student = add_student(results, "1001");
    add_case(student, "one", VERDICT_PASS, 1);
    add_finding(student, 0);
    add_adjustment(student, 0);
    g_autofree char *open = summary(results);
    assert_has(open, "1 with findings to review");
    StaffMark mark = {MARK_RULE, g_strdup("no-arrays"), .is_given = true};
    g_ptr_array_add(student->marks, g_memdup2(&mark, sizeof mark));
    g_autofree char *settled = summary(results);
    cr_assert_null(strstr(settled, "review"));
}

Test(report_class, grades_csv_has_a_column_for_each_case_and_no_zero_for_an_error)
{
    g_autoptr(GPtrArray) results = varied_class();
    g_autofree char *csv = class_written(report_class_csv, results);
    cr_assert_str_eq(
        csv, "\xef\xbb\xbf"
             "student,name,score,max_score,late,penalty,adjustment,status,one,score (case)\n"
             "1001,\"Ünïcode, \"\"Sample\"\"\",5.025,21.125,yes,15,-0.1,,20.125,0\n"
             "1002,,,21.125,no,0,0,no score,20.125,\n");
}

Test(report_class, no_cell_of_grades_csv_acts_as_a_formula)
{
    g_autoptr(GPtrArray) results = new_class();
    Result *result = add_student(results, "=1+1");
    result->name = g_strdup(" @SUM(A1,B1)");
    add_case(result, "+a", VERDICT_PASS, 1);
    add_case(result, "-b", VERDICT_PASS, 1);
    g_autofree char *csv = class_written(report_class_csv, results);
    cr_assert(g_str_has_prefix(csv, "student,"));
    assert_has(csv, ",'+a,'-b\n'=1+1,\"' @SUM(A1,B1)\",2,");
}

Test(report_class, the_summary_leaves_students_without_a_score_out_of_the_figures)
{
    g_autoptr(GPtrArray) results = new_class();
    const Verdict verdicts[] = {VERDICT_PASS, VERDICT_PASS, VERDICT_BUILD_FAILED, VERDICT_ERROR};
    for (size_t i = 0; i < G_N_ELEMENTS(verdicts); i++)
        add_case(add_student(results, (char[]){(char)('a' + i), 0}), "one", verdicts[i], 10);
    ((Result *)results->pdata[2])->build_message = g_strdup("error: no main");
    ((Result *)results->pdata[3])->error = g_strdup("broken");
    g_autofree char *text = summary(results);
    assert_has(text, "4 students");
    assert_has(text, "mean 6.67, median 10, lowest 0, highest 10; 2 with full marks");
    assert_has(text, "100%  2/2");
    assert_has(text, "1 without a score: d\n");
    assert_has(text, "1 with no program that builds: c\n");
}

Test(report_class, a_case_that_nearly_everyone_fails_alike_gets_a_warning)
{
    g_autoptr(GPtrArray) results = new_class();
    for (int i = 0; i < 5; i++) {
        Result *result = add_student(results, (char[]){(char)('a' + i), 0});
        add_wrong_line(result, "exit", 17, "Exiting...", i < 4 ? "Exiting." : "Bye");
        add_wrong_line(result, "win", 20 + i, "You win", i < 3 ? NULL : "You lose");
    }
    g_autofree char *text = summary(results);
    assert_has(text, "4 students print `Exiting.` on line 17 instead of `Exiting...`\n"
                     "  • 3 students leave out `You win`\n");
    assert_has(text, "4 of 5 students fail exit in the same way");
    assert_lacks(text, "fail win");
}

Test(report_class, a_student_who_repeats_a_mistake_counts_once)
{
    g_autoptr(GPtrArray) results = new_class();
    for (int i = 0; i < 2; i++) {
        Result *result = add_student(results, (char[]){(char)('a' + i), 0});
        add_wrong_line(result, "one", 4, NULL, "");
        add_wrong_line(result, "two", 4, NULL, "");
    }
    g_autofree char *text = summary(results);
    assert_has(text, "2 students add a blank line on line 4\n");
}

Test(report_class, a_regrade_says_who_gained_and_lost_and_why)
{
    g_autoptr(GPtrArray) before = new_class();
    g_autoptr(GPtrArray) after = new_class();
    add_case(add_student(before, "gains"), "one", VERDICT_CRASH, 3);
    Result *gains = add_student(after, "gains");
    add_case(gains, "one", VERDICT_PASS, 3);
    add_case(gains, "two", VERDICT_PASS, 2);
    gains->submission_sha256 = g_strdup("other");
    add_case(add_student(before, "loses"), "one", VERDICT_PASS, 3);
    Result *loses = add_student(after, "loses");
    add_case(loses, "one", VERDICT_PASS, 2);
    add_finding(loses, POINTS_ONE);
    add_case(add_student(before, "stays"), "one", VERDICT_PASS, 3);
    add_case(add_student(after, "stays"), "one", VERDICT_PASS, 3);
    add_case(add_student(before, "leaves"), "one", VERDICT_PASS, 3);

    g_autofree char *text = changes(before, after);
    cr_assert_str_eq(text, "Since the last grading: 1 gained, 1 lost, 1 unchanged, 1 gone\n"
                           "  The maximum went from 3 to 5\n"
                           "  ↑ gains: 0 → 5\n"
                           "      the submission changed\n"
                           "      +3 one: crashed → passed\n"
                           "      +2 two: a new case\n"
                           "  ↓ loses: 3 → 1\n"
                           "      -1 one: worth 2, not 3\n"
                           "      -1 penalty: 0 → -1\n"
                           "  - leaves: gone, with 3\n");
}

Test(report_class, a_regrade_flags_an_adjustment_only_if_the_score_under_it_moved)
{
    g_autoptr(GPtrArray) before = new_class();
    g_autoptr(GPtrArray) after = new_class();
    add_case(add_student(before, "a"), "one", VERDICT_CRASH, 3);
    CaseResult *regraded = add_case(add_student(after, "a"), "one", VERDICT_CRASH, 3);
    add_adjustment(before->pdata[0], 3 * POINTS_ONE);
    add_adjustment(after->pdata[0], 2 * POINTS_ONE);
    g_autofree char *readjusted = changes(before, after);
    assert_has(readjusted, "-1 adjustment: 3 → 2");
    assert_lacks(readjusted, "Check");

    regraded->score = POINTS_ONE;
    g_autofree char *moved = changes(before, after);
    assert_has(moved, "Check the adjustment of 2: the score without it moved from 0 to 1");
}

static void write_page(GString *out, const GPtrArray *results)
{
    g_autoptr(GPtrArray) none = g_ptr_array_new();
    g_autoptr(json_t) marking = json_pack("{ss}", "assignment", "Lab");
    report_class_html(out, results, &(Suite){.cases = none, .rules = none, .manual = none},
                      marking);
}

Test(report_class, the_page_holds_an_equal_failure_once_and_no_markup_of_a_student)
{
    g_autoptr(GPtrArray) results = new_class();
    for (int i = 0; i < 2; i++)
        add_wrong_line(add_student(results, i ? "b" : "<!--a"), "one", 1, "a", "</script><b>")
            ->failure->input = g_strdup("the one input");
    g_autofree char *page = class_written(write_page, results);
    assert_lacks(page, "</script><b>");
    assert_lacks(page, "<!--a");
    assert_has(page, "the one input");
    cr_assert_eq(strstr(page, "the one input"), g_strrstr(page, "the one input"));
}

Test(report_class, an_empty_class_has_reports_too)
{
    g_autoptr(GPtrArray) results = new_class();
    g_autofree char *json = class_written(report_class_json, results);
    g_autoptr(GPtrArray) read = report_class_read(slice_of_string(json), "r.json", NULL);
    cr_assert_eq(read->len, 0);
    g_autofree char *page = class_written(write_page, results);
    assert_has(page, "\"students\":[]");
    g_autofree char *text = summary(results);
    cr_assert_str_eq(text, "0 students\n");
}
