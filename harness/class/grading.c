#include "class/grading.h"

#include "base/digest.h"
#include "explain/explain.h"
#include "system/workers.h"

#include <sys/statvfs.h>

#define FULL_BELOW_BYTES (8 * MB)

// Sets `digest`, if it is given, to one of the student's files.
static Result *grade_student(const Grading *grading, const Student *student, WorkMode mode,
                             char **digest, GError **error)
{
    g_autoptr(Submission) submission = roster_load(grading->roster, student, error);
    if (!submission)
        return NULL;
    grading->grader->workshop.mode = mode;
    Result *result = grade_and_explain(grading->grader, submission,
                                       &(ExplainOptions){.hidden_cases = true}, error);
    if (!result && digest) {
        GChecksum *checksum = digest_new();
        fileset_digest(submission->files, checksum);
        *digest = digest_finish(checksum);
    }
    return result;
}

// Whether everyone else would fail in the same way, perhaps after much work.
static bool is_hopeless(const Grading *grading, const GError *cause)
{
    g_autofree char *results = g_path_get_dirname(grading->grader->workshop.store);
    struct statvfs disk;
    return error_fault(cause) == FAULT_CALLER ||
           (statvfs(results, &disk) == 0 && disk.f_blocks > 0 &&
            disk.f_bavail * disk.f_frsize < FULL_BELOW_BYTES);
}

typedef struct {
    const Grading *grading;
    GPtrArray *students;
} Backlog;

static bool fill_store(size_t index, void *context)
{
    const Backlog *backlog = context;
    g_autoptr(GError) cause = NULL;
    g_autoptr(Result) result = grade_student(backlog->grading, backlog->students->pdata[index],
                                             WORK_IN_PARALLEL, NULL, &cause);
    return result || !is_hopeless(backlog->grading, cause);
}

static Result *grade_alone(const Grading *grading, const Student *student, GError **error)
{
    g_autoptr(GError) cause = NULL;
    Result *result = grade_student(grading, student, WORK_ALONE, NULL, &cause);
    if (result)
        return result;
    if (is_hopeless(grading, cause)) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }
    g_autoptr(Submission) submission = roster_load(grading->roster, student, NULL);
    return grade_without_score(grading->grader->suite,
                               submission ? submission : &(Submission){.label = student->id},
                               cause);
}

// Fills `results` from the store, and gives the students for the workers. Of several with the same
// files, one is enough.
static GPtrArray *recall(const Grading *grading, const GPtrArray *students, GPtrArray *results)
{
    GPtrArray *backlog = g_ptr_array_new();
    g_autoptr(GHashTable) digests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Progress progress = progress_start("Reading", students->len);
    for (size_t i = 0; i < students->len; i++) {
        char *digest = NULL;
        results->pdata[i] =
            grade_student(grading, students->pdata[i], WORK_FROM_STORE, &digest, NULL);
        if (digest && g_hash_table_add(digests, digest))
            g_ptr_array_add(backlog, students->pdata[i]);
        progress_show(&progress, i + 1);
    }
    progress_finish(&progress);
    return backlog;
}

GPtrArray *grading_run(const Grading *grading, const GPtrArray *students, GError **error)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)result_free);
    g_ptr_array_set_size(results, (int)students->len);
    g_autoptr(GPtrArray) backlog = recall(grading, students, results);
    Progress progress = progress_start("Grading", backlog->len);
    workers_run(grading->jobs, fill_store, &(Backlog){grading, backlog}, &progress);
    progress_finish(&progress);

    progress = progress_start("Finishing", students->len);
    size_t done = 0;
    for (; done < students->len; done++) {
        const Student *student = students->pdata[done];
        if (!results->pdata[done] && !(results->pdata[done] = grade_alone(grading, student, error)))
            break;
        Result *result = results->pdata[done];
        result->student = g_strdup(student->id);
        result->name = g_strdup(student->name);
        result->late = student->late;
        progress_show(&progress, done + 1);
    }
    progress_finish(&progress);
    return done == students->len ? g_steal_pointer(&results) : NULL;
}

bool grading_is_done(const Grading *grading, const GPtrArray *students)
{
    for (size_t i = 0; i < students->len; i++) {
        g_autoptr(Result) result =
            grade_student(grading, students->pdata[i], WORK_FROM_STORE, NULL, NULL);
        if (!result)
            return false;
    }
    return true;
}

GPtrArray *grading_shard(const GPtrArray *students, size_t index, size_t count)
{
    GPtrArray *share = g_ptr_array_new();
    for (size_t i = 0; i < students->len; i++) {
        Student *student = students->pdata[i];
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, student->id, -1);
        digest[2 * sizeof(uint32_t)] = '\0';
        if (g_ascii_strtoull(digest, NULL, 16) % count == index - 1)
            g_ptr_array_add(share, student);
    }
    return share;
}
