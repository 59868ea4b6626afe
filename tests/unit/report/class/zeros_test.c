#include "report/class/tally.h"
#include "report/results.h"

static void add_broken_build(GPtrArray *results, const char *student, const char *message)
{
    Result *result = add_student(results, student);
    add_case(result, "one", VERDICT_BUILD_FAILED, 1);
    result->build_message = g_strdup(message);
}

Test(zeros, are_grouped_by_cause_whatever_the_file_and_line)
{
    g_autoptr(GPtrArray) results = new_class();
    add_wrong_line(add_student(results, "wrong"), "one", 1, "4", "[5]");
    add_broken_build(results, "a", "a.c: In function 'main':\na.c:3:1: error: expected ';'\n");
    add_case(add_student(results, "right"), "one", VERDICT_PASS, 1);
    add_broken_build(results, "b", "lab.c:9:7: error: expected ';'\n");
    add_student(results, "unscored")->error = g_strdup("no compiler");
    g_autoptr(GPtrArray) groups = zeros_by_cause(results);
    cr_assert_eq(groups->len, 2);
    const ZeroGroup *first = groups->pdata[0], *second = groups->pdata[1];
    cr_expect_str_eq(first->cause, "build failed: expected ';'");
    cr_expect(first->students->len == 2 && g_array_index(first->students, guint, 1) == 3);
    cr_expect(second->students->len == 1 && g_array_index(second->students, guint, 0) == 0);
}

Test(zeros, join_one_build_mistake_on_different_lines_and_name_neither)
{
    g_autoptr(GPtrArray) results = new_class();
    for (guint i = 0; i < 2; i++) {
        add_broken_build(results, i ? "a" : "b", i ? "error: one way" : "error: another");
        ((Result *)results->pdata[i])->build_cause =
            (Cause){CAUSE_BUILD_MISTAKE, g_strdup("A ; is missing."),
                    .place = g_strdup_printf("my lab.cxx:%u", i + 1)};
    }
    g_autoptr(GPtrArray) groups = zeros_by_cause(results);
    cr_assert_eq(groups->len, 1);
    cr_expect_str_eq(((const ZeroGroup *)groups->pdata[0])->cause, "build failed: A ; is missing.");
}

Test(zeros, and_chosen_programs_are_in_the_summary)
{
    g_autoptr(GPtrArray) results = new_class();
    add_broken_build(results, "a", "a.c:3:1: error: expected ';'\n");
    Result *twice = add_student(results, "twice");
    add_case(twice, "one", VERDICT_PASS, 1);
    twice->program = g_strdup("new.c");
    g_ptr_array_add(twice->set_aside, g_strdup("old.c"));
    g_autoptr(GString) out = g_string_new(NULL);
    report_class_summary(out, results, &(ReportOptions){0});
    assert_has(out->str, "Zeros, by cause\n  1 × build failed: expected ';'\n      a\n");
    assert_has(out->str, "had to choose the program\n  twice: new.c, not old.c\n");
}

Test(zeros, and_mistakes_join_crashes_on_different_lines)
{
    g_autoptr(GPtrArray) results = new_class();
    for (int i = 1; i <= 2; i++) {
        CaseResult *graded =
            add_case(add_student(results, i == 1 ? "a" : "b"), "one", VERDICT_CRASH, 1);
        graded->failure = g_new0(Failure, 1);
        graded->failure->cause =
            (Cause){CAUSE_USE_AFTER_FREE, .place = g_strdup_printf("lab%d.c:9", i),
                    .origin = g_strdup_printf("lab%d.c:%d", i, i)};
    }
    g_autoptr(GString) out = g_string_new(NULL);
    report_class_summary(out, results, &(ReportOptions){0});
    assert_has(out->str, "2 students: The program uses memory after it was freed.\n");
    assert_has(out->str, "2 × The program uses memory after it was freed.\n");
}
