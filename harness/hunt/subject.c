#include "hunt/subject.h"

#include "grade/grade.h"
#include "store/runners.h"

// Why it is left out, if it is; and whether it has full marks.
#define STANDING_VARIANT "(msb)"

static void subject_free(gpointer subject)
{
    witnesses_free(((Subject *)subject)->witnesses);
    g_free(subject);
}

static GVariant *grade_job(Search *search, const void *state, size_t index)
{
    const Roster *roster = state;
    g_autoptr(Submission) submission =
        roster_load(roster, roster->students->pdata[index], &search->error);
    g_autoptr(Result) result = submission ? grade_submission(search->builder, submission,
                                                             &(GradeOptions){0}, &search->error)
                                          : NULL;
    caching_runner_settle(search->builder->runner, result != NULL, NULL);
    const char *reason = NULL;
    if (result && result->error)
        fail(&search->error, FAULT_HOST, "%s", result->error);
    else if (result && result->build_message)
        reason = submission->problem ? submission->problem : "there is no program that builds";
    return g_variant_new(STANDING_VARIANT, reason, result && result_is_perfect(result));
}

GPtrArray *subjects_gather(Search *search, const Roster *roster, GPtrArray *notes)
{
    Jobs jobs = {"Building", roster->students->len, grade_job, roster, 1};
    g_autoptr(GPtrArray) standings = search_map(search, jobs);
    GPtrArray *subjects = g_ptr_array_new_with_free_func(subject_free);
    for (guint i = 0; i < standings->len; i++) {
        const Student *student = roster->students->pdata[i];
        const char *reason;
        gboolean full_marks;
        g_variant_get(standings->pdata[i], "(m&sb)", &reason, &full_marks);
        if (reason) {
            g_ptr_array_add(notes, g_strdup_printf("%s was not searched: %s", student->id, reason));
            continue;
        }
        Subject *subject = g_new(Subject, 1);
        *subject = (Subject){roster, student, full_marks, witnesses_new()};
        g_ptr_array_add(subjects, subject);
    }
    return subjects;
}

Program *subject_open_program(Search *search, const Subject *subject)
{
    g_autoptr(Submission) submission =
        roster_load(subject->roster, subject->student, &search->error);
    g_autoptr(Program) program =
        submission ? grader_build(search->builder, submission, &search->error) : NULL;
    if (program && program->problem) {
        fail(&search->error, FAULT_HOST, "the program of %s built before, but no longer does",
             subject->student->id);
        return NULL;
    }
    return g_steal_pointer(&program);
}
