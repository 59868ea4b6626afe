#include "fake_runner.h"
#include "grade/grade.h"
#include "run/store/runners.h"
#include "suite/loading.h"

SCRATCH_SUITE(grade);

// A program that echoes passes the first, and fails the others.
#define CASES                                                                                      \
    "cases:\n"                                                                                     \
    "  - {name: right, points: 2, input: a, expect: a}\n"                                          \
    "  - {name: wrong, points: 3, input: b, expect: c}\n"                                          \
    "  - {name: secret, points: 5, input: d, expect: e, hidden: true}\n"

static Result *grade_with(Runner *runner, const char *source, GradeOptions options, GError **error)
{
    g_autoptr(Suite) suite = load(CASES);
    put("main.c", source);
    g_autoptr(Submission) submission = submission_load((char *[]){"main.c", NULL}, NULL, NULL);
    g_auto(Grader) grader = grader_for(suite, runner);
    return grade_submission(&grader, submission, &options, error);
}

static Result *grade(Runner *runner, const char *source)
{
    return grade_with(runner, source, (GradeOptions){.explained = EXPLAIN_PUBLIC_CASES}, NULL);
}

static const CaseResult *graded(const Result *result, guint index)
{
    cr_assert(result && index < result->cases->len);
    return result->cases->pdata[index];
}

Test(grade, builds_once_runs_each_case_once_and_explains_only_public_failures)
{
    FakeRunner fake = FAKE_RUNNER();
    g_autoptr(Result) result = grade(&fake.runner, "echo");
    // The second build looks for warnings, since a case has failed.
    cr_expect(fake.builds == 2 && fake.runs == 3 && fake.replays == 1);
    cr_expect(result_score(result) == 2 * POINTS_ONE &&
              result_max_score(result) == 10 * POINTS_ONE);
    cr_expect(!graded(result, 0)->failure && !graded(result, 2)->failure);
    cr_expect_str_eq(graded(result, 1)->failure->difference->actual, "b");
    cr_expect_eq(graded(result, 2)->verdict, VERDICT_WRONG_OUTPUT);
}

Test(grade, spends_one_build_and_one_run_for_each_case_on_a_right_program)
{
    FakeRunner fake = FAKE_RUNNER();
    GradeOptions options = {.only_cases = (char *[]){"right", NULL},
                            .explained = EXPLAIN_ALL_CASES};
    g_autoptr(Result) result = grade_with(&fake.runner, "echo", options, NULL);
    cr_expect(result_is_perfect(result) && fake.builds == 1 && fake.runs == 1 && fake.replays == 0);
}

Test(grade, runs_only_the_cases_that_were_asked_for)
{
    FakeRunner fake = FAKE_RUNNER();
    GradeOptions options = {.only_cases = (char *[]){"secret", NULL},
                            .explained = EXPLAIN_ALL_CASES};
    g_autoptr(Result) result = grade_with(&fake.runner, "echo", options, NULL);
    cr_expect(fake.runs == 1 && result->cases->len == 1 && graded(result, 0)->failure);
}

Test(grade, gives_the_same_score_where_nothing_can_be_replayed)
{
    FakeRunner fake = FAKE_RUNNER(.lacks_terminal = true);
    g_autoptr(Result) result = grade(&fake.runner, "echo");
    cr_expect(result_score(result) == 2 * POINTS_ONE && !graded(result, 1)->failure->dialogue);
}

Test(grade, names_a_crash_by_its_kind_without_any_signal)
{
    FakeRunner fake = FAKE_RUNNER();
    g_autoptr(Result) result = grade(&fake.runner, "crash");
    cr_expect_eq(graded(result, 0)->verdict, VERDICT_CRASH);
    cr_expect(strstr(graded(result, 0)->failure->diagnosis, "an arithmetic error"));
}

Test(grade, runs_nothing_of_a_program_that_does_not_build)
{
    FakeRunner fake = FAKE_RUNNER();
    g_autoptr(Result) result = grade(&fake.runner, "error");
    cr_expect(fake.runs == 0 && graded(result, 2)->verdict == VERDICT_BUILD_FAILED);
    cr_expect_str_eq(result->build_message, "it has an error");
}

Test(grade, gives_no_result_where_the_host_would_fail_any_program)
{
    FakeRunner hosts[] = {FAKE_RUNNER(.lacks_compiler = true),
                          FAKE_RUNNER(.compiles_nothing = true),
                          FAKE_RUNNER(.starts_nothing = true)};
    for (size_t i = 0; i < G_N_ELEMENTS(hosts); i++) {
        g_autoptr(GError) error = NULL;
        cr_assert_null(grade_with(&hosts[i].runner, "echo", (GradeOptions){0}, &error));
        cr_expect_eq(error_fault(error), FAULT_HOST);
    }
}

// The score that a caching runner around `fake` leads to, or -1.
static Points grade_and_store(FakeRunner *fake, const char *source, HostLoad load)
{
    g_autoptr(RunStore) store = run_store_open("store", "");
    g_autoptr(Runner) runner = caching_runner_new(store, &fake->runner, load);
    g_autoptr(Result) result = grade(runner, source);
    cr_assert(caching_runner_settle(runner, result != NULL, NULL));
    return result ? result_score(result) : -1;
}

static bool is_stored(const char *source)
{
    g_autoptr(RunStore) store = run_store_open("store", "");
    g_autoptr(Runner) runner = store_only_runner_new(store);
    g_autoptr(Result) result = grade(runner, source);
    return result && store_only_runner_misses(runner) == 0;
}

Test(grade, stores_failed_builds_and_failed_replays_too)
{
    FakeRunner fake = FAKE_RUNNER(.lacks_terminal = true);
    cr_expect(!is_stored("echo") && !is_stored("error"));
    cr_expect_eq(grade_and_store(&fake, "echo", HOST_BUSY), 2 * POINTS_ONE);
    cr_expect_eq(grade_and_store(&fake, "error", HOST_BUSY), 0);
    cr_expect(fake.replays == 1 && is_stored("echo") && is_stored("error"));
}

Test(grade, stores_a_wall_clock_timeout_only_from_a_quiet_host)
{
    FakeRunner fake = FAKE_RUNNER();
    grade_and_store(&fake, "hang", HOST_BUSY);
    cr_expect_not(is_stored("hang"));
    grade_and_store(&fake, "hang", HOST_QUIET);
    cr_expect(is_stored("hang"));
}

Test(grade, neither_blames_a_student_for_a_host_that_broke_nor_remembers_that_it_did)
{
    FakeRunner fake = FAKE_RUNNER();
    cr_expect_eq(grade_and_store(&fake, "error", HOST_QUIET), 0);
    fake.compiles_nothing = true;
    cr_expect_eq(grade_and_store(&fake, "echo", HOST_QUIET), -1);
    fake.compiles_nothing = false;
    cr_expect_eq(grade_and_store(&fake, "echo", HOST_QUIET), 2 * POINTS_ONE);
}
