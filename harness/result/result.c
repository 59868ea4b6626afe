#include "result/result.h"

const char *verdict_name(Verdict verdict)
{
    static const char *const names[] = {
        [VERDICT_PASS] = "pass",
        [VERDICT_WRONG_OUTPUT] = "wrong-output",
        [VERDICT_WRONG_EXIT] = "wrong-exit",
        [VERDICT_CRASH] = "crash",
        [VERDICT_TIMEOUT] = "timeout",
        [VERDICT_OUTPUT_LIMIT] = "output-limit",
        [VERDICT_MEMORY_LIMIT] = "memory-limit",
        [VERDICT_BUILD_FAILED] = "build-failed",
        [VERDICT_NO_SUBMISSION] = "no-submission",
        [VERDICT_NOT_RUN] = "not-run",
        [VERDICT_ERROR] = "error",
    };
    return names[verdict];
}

static void dialogue_piece_free(void *data)
{
    DialoguePiece *piece = data;
    g_free(piece->text);
    g_free(piece);
}

GPtrArray *dialogue_new(void)
{
    return g_ptr_array_new_with_free_func(dialogue_piece_free);
}

void failure_free(Failure *failure)
{
    if (!failure)
        return;
    g_free(failure->description);
    g_free(failure->hint);
    g_free(failure->input);
    g_free(failure->args);
    g_free(failure->diagnosis);
    g_free(failure->reproduce);
    g_free(failure->stderr_text);
    g_free(failure->staff_note);
    difference_free(failure->difference);
    g_clear_pointer(&failure->dialogue, g_ptr_array_unref);
    g_free(failure);
}

static void case_result_free(void *data)
{
    CaseResult *graded = data;
    g_free(graded->name);
    failure_free(graded->failure);
    g_free(graded);
}

static void adjustment_free(void *data)
{
    Adjustment *adjustment = data;
    g_free(adjustment->note);
    g_free(adjustment);
}

Result *result_new(void)
{
    Result *result = g_new0(Result, 1);
    result->notes = g_ptr_array_new_with_free_func(g_free);
    result->cases = g_ptr_array_new_with_free_func(case_result_free);
    result->findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    result->adjustments = g_ptr_array_new_with_free_func(adjustment_free);
    return result;
}

void result_free(Result *result)
{
    if (!result)
        return;
    g_free(result->suite);
    g_free(result->submission);
    g_free(result->suite_sha256);
    g_free(result->submission_sha256);
    g_free(result->compiler);
    g_free(result->build_message);
    g_free(result->error);
    g_free(result->student);
    g_free(result->name);
    g_ptr_array_unref(result->notes);
    g_ptr_array_unref(result->cases);
    g_ptr_array_unref(result->findings);
    g_ptr_array_unref(result->adjustments);
    g_free(result);
}

Points result_penalty(const Result *result)
{
    Points sum = 0;
    for (guint i = 0; i < result->findings->len; i++)
        sum += ((const Finding *)result->findings->pdata[i])->penalty;
    return sum;
}

Points result_score(const Result *result)
{
    Points score = -result_penalty(result);
    for (guint i = 0; i < result->cases->len; i++)
        score += ((const CaseResult *)result->cases->pdata[i])->score;
    score = MAX(score, 0);
    for (guint i = 0; i < result->adjustments->len; i++)
        score += ((const Adjustment *)result->adjustments->pdata[i])->points;
    return MAX(score, 0);
}

Points result_max_score(const Result *result)
{
    Points sum = 0;
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *graded = result->cases->pdata[i];
        if (graded->verdict != VERDICT_NOT_RUN)
            sum += graded->max_score;
    }
    return sum;
}

bool result_is_perfect(const Result *result)
{
    for (guint i = 0; i < result->cases->len; i++) {
        Verdict verdict = ((const CaseResult *)result->cases->pdata[i])->verdict;
        if (verdict != VERDICT_PASS && verdict != VERDICT_NOT_RUN)
            return false;
    }
    return !result->error && result_penalty(result) == 0;
}
