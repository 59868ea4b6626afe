#include "grade/result/result.h"

#include "base/text.h"

enum {
    DIALOGUE_MAX_PIECES = 200,
    DIALOGUE_MAX_PIECE_BYTES = 300,
};

static const struct {
    const char *name, *words;
} verdicts[] = {
    [VERDICT_PASS] = {"pass", "passed"},
    [VERDICT_WRONG_OUTPUT] = {"wrong-output", "wrong output"},
    [VERDICT_WRONG_EXIT] = {"wrong-exit", "wrong exit code"},
    [VERDICT_CRASH] = {"crash", "crashed"},
    [VERDICT_TIMEOUT] = {"timeout", "timed out"},
    [VERDICT_OUTPUT_LIMIT] = {"output-limit", "too much output"},
    [VERDICT_MEMORY_LIMIT] = {"memory-limit", "too much memory"},
    [VERDICT_MEMORY_ERROR] = {"memory-error", "memory error"},
    [VERDICT_PARTIAL] = {"partial", "partly right"},
    [VERDICT_BLOCKED] = {"blocked", "blocked"},
    [VERDICT_BUILD_FAILED] = {"build-failed", "build failed"},
    [VERDICT_NO_SUBMISSION] = {"no-submission", "no submission"},
    [VERDICT_NOT_RUN] = {"not-run", "not run"},
    [VERDICT_ERROR] = {"error", "could not be graded"},
};

const char *verdict_name(Verdict verdict)
{
    return verdicts[verdict].name;
}

const char *verdict_words(Verdict verdict)
{
    return verdicts[verdict].words;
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

void dialogue_add(GPtrArray *dialogue, size_t line, bool typed, Slice bytes)
{
    if (dialogue->len == DIALOGUE_MAX_PIECES)
        return;
    DialoguePiece *piece = g_new(DialoguePiece, 1);
    *piece = (DialoguePiece){line, typed, text_with_counts(bytes, DIALOGUE_MAX_PIECE_BYTES)};
    g_strdelimit(piece->text, "\n", ' ');
    g_ptr_array_add(dialogue, piece);
}

void failure_free(Failure *failure)
{
    if (!failure)
        return;
    cause_clear(&failure->cause);
    difference_free(failure->difference);
    g_clear_pointer(&failure->clues, g_ptr_array_unref);
    g_clear_pointer(&failure->dialogue, g_ptr_array_unref);
    FREE_ALL(failure->description, failure->hint, failure->input, failure->call, failure->command,
             failure->args, failure->diagnosis, failure->reproduce, failure->stderr_text,
             failure->details, failure->staff_note, failure->interactor_input, failure);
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

static void mark_free(void *data)
{
    StaffMark *mark = data;
    FREE_ALL(mark->item, mark->file, mark->comment, mark->given_to, mark);
}

static void conflict_free(void *data)
{
    MarkConflict *conflict = data;
    FREE_ALL(conflict->item, conflict->value, conflict->comment, conflict->source, conflict);
}

Result *result_new(void)
{
    Result *result = g_new0(Result, 1);
    result->fault = FAULT_HOST;
    result->notes = g_ptr_array_new_with_free_func(g_free);
    result->set_aside = g_ptr_array_new_with_free_func(g_free);
    result->program_in_doubt = g_ptr_array_new_with_free_func(g_free);
    result->warnings = g_ptr_array_new_with_free_func(g_free);
    result->cases = g_ptr_array_new_with_free_func(case_result_free);
    result->findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    result->marks = g_ptr_array_new_with_free_func(mark_free);
    result->adjustments = g_ptr_array_new_with_free_func(adjustment_free);
    result->conflicts = g_ptr_array_new_with_free_func(conflict_free);
    return result;
}

void result_free(Result *result)
{
    g_ptr_array_unref(result->notes);
    g_ptr_array_unref(result->set_aside);
    g_ptr_array_unref(result->program_in_doubt);
    g_ptr_array_unref(result->warnings);
    g_ptr_array_unref(result->cases);
    g_ptr_array_unref(result->findings);
    g_ptr_array_unref(result->marks);
    g_ptr_array_unref(result->adjustments);
    g_ptr_array_unref(result->conflicts);
    cause_clear(&result->build_cause);
    FREE_ALL(result->suite, result->submission, result->suite_sha256, result->submission_sha256,
             result->compiler, result->program, result->build_message, result->error,
             result->student, result->name, result->staff_items, result);
}
