#include "course/grading.h"

#include "base/system/disk_space.h"
#include "base/system/workers.h"
#include "base/text.h"
#include "course/forecast.h"

#define FULL_BELOW_BYTES (8 * MB)

// `result` may be NULL.
static Result *name_result(Result *result, const Student *student)
{
    if (result) {
        result->student = g_strdup(student->id);
        result->name = g_strdup(student->name);
        result->late = student->late;
    }
    return result;
}

Result *grading_try(Grader *grader, const Roster *roster, const Student *student, GError **error)
{
    g_autoptr(Submission) submission = roster_load(roster, student, error);
    if (!submission)
        return NULL;
    submission->program = g_strdup(student->program);
    GradeOptions options = {.explained = EXPLAIN_ALL_CASES};
    return name_result(grade_submission(grader, submission, &options, error), student);
}

GPtrArray *grading_recall(const Grading *grading, const GPtrArray *students)
{
    GPtrArray *results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    g_autoptr(Runner) runner = store_only_runner_new(grading->store);
    g_auto(Grader) grader = grader_for(grading->suite, runner);
    Progress progress = progress_start("Reading", students->len);
    while (results->len < students->len) {
        g_autoptr(Result) result =
            grading_try(&grader, grading->roster, students->pdata[results->len], NULL);
        if (!result || store_only_runner_misses(runner) > 0)
            break;
        g_ptr_array_add(results, g_steal_pointer(&result));
        progress_show(&progress, results->len);
    }
    progress_finish(&progress);
    return results;
}

// The grader's runner must be a caching one. NULL if the disk is full, which fails everyone.
static Result *grade_and_store(const Grading *grading, Grader *grader, const Student *student,
                               GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(Result) result = grading_try(grader, grading->roster, student, &cause);
    if (caching_runner_settle(grader->runner, result && !result->error, &cause) && result)
        return g_steal_pointer(&result);
    if (disk_has_less_than(grading->disk, FULL_BELOW_BYTES)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    g_autoptr(Submission) submission = roster_load(grading->roster, student, NULL);
    const Submission *known = submission ?: &(Submission){.label = student->id};
    return name_result(grade_without_score(grading->suite, known, cause), student);
}

typedef struct {
    const Grading *grading;
    Grader *grader;
    void **students;
} PendingStudents;

static bool fill_store(size_t index, void *context)
{
    const PendingStudents *backlog = context;
    g_autoptr(Result) result =
        grade_and_store(backlog->grading, backlog->grader, backlog->students[index], NULL);
    return result != NULL;
}

static void work_ahead(const Grading *grading, const GPtrArray *students, size_t first)
{
    g_autoptr(Runner) runner = caching_runner_new(grading->store, grading->host, HOST_BUSY);
    g_auto(Grader) grader = grader_for(grading->suite, runner);
    g_autoptr(GPtrArray) order = forecast_builds(grading, students, first);
    Progress progress = progress_start("Grading", order->len);
    workers_run(grading->jobs, fill_store, &(PendingStudents){grading, &grader, order->pdata},
                &progress);
    progress_finish(&progress);
}

static bool finish(const Grading *grading, const GPtrArray *students, GPtrArray *results,
                   GError **error)
{
    g_autoptr(Runner) runner = caching_runner_new(grading->store, grading->host, HOST_QUIET);
    g_auto(Grader) grader = grader_for(grading->suite, runner);
    Progress progress = progress_start("Finishing", students->len);
    for (Result *result;
         results->len < students->len &&
         (result = grade_and_store(grading, &grader, students->pdata[results->len], error));) {
        g_ptr_array_add(results, result);
        progress_show(&progress, results->len);
    }
    progress_finish(&progress);
    return results->len == students->len;
}

// A fault of the suite that shows with some submissions only does not stop the others' reports.
static bool check_suite_works(const GPtrArray *results, GError **error)
{
    const Result *refused = NULL;
    FOR_EACH (const Result *, result, results) {
        if (!result->error && !result->build_message)
            return true;
        if (!refused && result->error && result->fault == FAULT_CALLER)
            refused = result;
    }
    return !refused || fail(error, FAULT_CALLER, "%s: %s", refused->student, refused->error);
}

GPtrArray *grading_run(const Grading *grading, const GPtrArray *students, GError **error)
{
    g_autoptr(GPtrArray) results = grading_recall(grading, students);
    if (results->len < students->len)
        work_ahead(grading, students, results->len);
    bool is_done = finish(grading, students, results, error) && check_suite_works(results, error);
    return is_done ? g_steal_pointer(&results) : NULL;
}

static bool fail_for_reference(const Suite *suite, const Result *result, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    const CaseResult *first = NULL;
    FOR_EACH (const CaseResult *, graded, result->cases) {
        if (graded->verdict == VERDICT_PASS || graded->verdict == VERDICT_NOT_RUN)
            continue;
        first = first ?: graded;
        g_ptr_array_add(names, graded->name);
    }
    if (!first)
        return true;
    g_autofree char *list = text_list(names);
    const char *diagnosis = first->failure ? first->failure->diagnosis : NULL;
    const char *why = result->error ?: result->build_message ?: diagnosis;
    return fail(error, result->error ? result->fault : FAULT_CALLER,
                "the reference %s fails case%s %s on this machine, so no grade was published; mend "
                "the suite or the machine, with the help of `pegmark verify`\n%s: %s",
                suite->reference, text_plural(names->len), list, first->name,
                why ?: verdict_words(first->verdict));
}

bool grading_check_reference(const Grading *grading, GError **error)
{
    const Suite *suite = grading->suite;
    if (!suite->reference || !g_file_test(suite->reference, G_FILE_TEST_EXISTS))
        return true;
    Student author = {.id = (char *)"the reference", .replacement = suite->reference};
    g_autoptr(Runner) runner = caching_runner_new(grading->store, grading->host, HOST_QUIET);
    g_auto(Grader) grader = grader_for(suite, runner);
    g_autoptr(Result) result = grade_and_store(grading, &grader, &author, error);
    return result && fail_for_reference(suite, result, error);
}

GPtrArray *grading_shard(const GPtrArray *students, size_t index, size_t count)
{
    GPtrArray *share = g_ptr_array_new();
    FOR_EACH (Student *, student, students) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, student->id, -1);
        digest[2 * sizeof(uint32_t)] = '\0';
        if (g_ascii_strtoull(digest, NULL, 16) % count == index - 1)
            g_ptr_array_add(share, student);
    }
    return share;
}
