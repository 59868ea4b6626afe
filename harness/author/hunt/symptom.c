#include "author/hunt/symptom.h"

#include "author/hunt/shape.h"
#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/judge/memory_report.h"
#include "source/exception.h"

#include <string.h>

// Each one costs a comparison of the rest of the output.
#define MAX_OVERLOOKED_LINES 200

Signatures *signatures_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Signature));
}

bool signatures_have(const Signatures *signatures, Signature signature)
{
    for (guint i = 0; signatures && i < signatures->len; i++)
        if (g_array_index(signatures, Signature, i) == signature)
            return true;
    return false;
}

void symptom_clear(Symptom *symptom)
{
    g_bytes_unref(symptom->expected);
    g_bytes_unref(symptom->actual);
    FREE_ALL(symptom->source, symptom->reason);
    *symptom = (Symptom){0};
}

GVariant *symptom_to_variant(const Symptom *symptom)
{
    return g_variant_new("(tus@ay@aymsb)", symptom->signature, symptom->verdict, symptom->source,
                         bytes_to_variant(symptom->expected), bytes_to_variant(symptom->actual),
                         symptom->reason, symptom->is_rejected);
}

Symptom symptom_from_variant(GVariant *variant)
{
    Symptom symptom;
    g_autoptr(GVariant) expected = NULL, actual = NULL;
    gboolean is_rejected;
    g_variant_get(variant, "(tus@ay@aymsb)", &symptom.signature, &symptom.verdict, &symptom.source,
                  &expected, &actual, &symptom.reason, &is_rejected);
    symptom.expected = g_variant_get_data_as_bytes(expected);
    symptom.actual = g_variant_get_data_as_bytes(actual);
    symptom.is_rejected = is_rejected;
    return symptom;
}

// Moves `text` to the end of `line`, which lies within it. Its first line is then an empty one.
static void pass_line(Slice *text, Slice line)
{
    const char *end = line.data + line.length;
    *text = (Slice){end, text->data + text->length - end};
}

static void compare_outputs(CompareRules rules, Overlooking overlooking, Symptom *symptom)
{
    Slice expected = slice_of_bytes(symptom->expected), actual = slice_of_bytes(symptom->actual);
    GString *mended = g_string_new(NULL);
    Mismatch lines;
    for (size_t passed = 0;
         passed < MAX_OVERLOOKED_LINES && compare_find_mismatch(&rules, expected, actual, &lines);
         passed++) {
        bool follows_at_once = passed > 0 && lines.actual_number <= 2;
        if (overlooking.only_in_step && follows_at_once &&
            slice_count_lines(expected) != slice_count_lines(actual))
            break;
        Signature signature = shape_add(shape_of_difference(lines.expected, lines.actual),
                                        slice_of_string(symptom->source), SHAPE_EXACT);
        if (!signatures_have(overlooking.overlooked, signature)) {
            symptom->signature = signature;
            break;
        }
        if (!lines.expected_number || !lines.actual_number || rules.any_order)
            break;
        g_string_append_len(mended, actual.data, lines.actual.data - actual.data);
        g_string_append_len(mended, lines.expected.data, (gssize)lines.expected.length);
        pass_line(&expected, lines.expected);
        pass_line(&actual, lines.actual);
        rules.skip_until = NULL;
    }
    g_string_append_len(mended, actual.data, (gssize)actual.length);
    g_bytes_unref(symptom->actual);
    symptom->actual = g_string_free_to_bytes(mended);
}

// NULL where a comparison says it best. `key_length` is how much of it is the same on any input.
static char *describe_end(const Program *program, const Outcome *outcome, const Checks *checks,
                          const Judgement *judgement, size_t *key_length)
{
    static const char *const ends[] = {
        [VERDICT_WRONG_OUTPUT] = "The checker rejects the output.",
        [VERDICT_PARTIAL] = "The checker gives only part of the points.",
        [VERDICT_CRASH] = "The program cannot be started.",
        [VERDICT_TIMEOUT] = "The program does not end in time.",
        [VERDICT_OUTPUT_LIMIT] = "The program prints more than the limit.",
        [VERDICT_MEMORY_LIMIT] = "The program uses more memory than the limit.",
    };
    static const char crashes[] = "The program crashes: ";
    *key_length = SIZE_MAX;
    if (judgement->verdict == VERDICT_MEMORY_ERROR) {
        g_auto(Cause) cause = memory_report_cause(outcome, program->recipe->own_files);
        char *words = cause_describe(&cause, CAUSE_IN_ONE_PROGRAM);
        *key_length = strcspn(words, ":,(");
        return words;
    }
    if (outcome->end == END_CRASH)
        return g_strconcat(crashes, outcome->reason, ".", NULL);
    g_autoptr(Exception) exception = exception_that_ended(outcome, NULL);
    if (exception) {
        *key_length = strlen(crashes) + strlen(exception->type);
        return g_strconcat(crashes, exception->type, exception->message ? ": " : NULL,
                           exception->message, NULL);
    }
    if (judgement->verdict == VERDICT_WRONG_EXIT)
        return g_strdup_printf("The program exits with %d, not %d.", outcome->exit_code,
                               checks->exit_code);
    if (judgement->mismatch) {
        g_autofree char *name = text_label(judgement->mismatch->name);
        if (!judgement->actual)
            return g_strdup_printf("The program does not write %s.", name);
        return expectation_is_binary(&(Case){.checks = *checks}, judgement->mismatch)
                   ? g_strdup_printf("The program writes other bytes to %s.", name)
                   : NULL;
    }
    if (judgement->cause.kind == CAUSE_TEXT_NOT_FOUND)
        return cause_describe(&judgement->cause, CAUSE_IN_ONE_PROGRAM);
    const char *usual = judgement->verdict < G_N_ELEMENTS(ends) ? ends[judgement->verdict] : NULL;
    return g_strdup(judgement->message ?: usual ?: verdict_words(judgement->verdict));
}

static Symptom symptom_from(const Program *program, const Outcome *outcome, const Outcome *answer,
                            const Checks *checks, const Judgement *judgement,
                            Overlooking overlooking)
{
    const Expectation *mismatch = judgement->mismatch;
    size_t key_length;
    Symptom symptom = {
        .verdict = judgement->verdict,
        .source = text_label(mismatch ? mismatch->name : "stdout"),
        .expected = g_bytes_ref(mismatch ? mismatch->text : answer->output),
        .actual = g_bytes_ref(judgement->actual ?: outcome->output),
        .reason = describe_end(program, outcome, checks, judgement, &key_length),
        .is_rejected = !mismatch && (judgement->verdict == VERDICT_WRONG_OUTPUT ||
                                     judgement->verdict == VERDICT_PARTIAL),
    };
    if (!symptom.reason) {
        compare_outputs(*checks->compare, overlooking, &symptom);
        return symptom;
    }
    Slice key = {symptom.reason, MIN(strlen(symptom.reason), key_length)};
    Signature signature =
        shape_add(SHAPE_EMPTY, key,
                  judgement->verdict == VERDICT_WRONG_EXIT ? SHAPE_EXACT : SHAPE_NUMBERLESS);
    if (!signatures_have(overlooking.overlooked, signature))
        symptom.signature = signature;
    return symptom;
}

// False if nothing else can be judged.
static bool drop_check(Checks *checks, const Expectation *mismatch)
{
    checks->expect = checks->expect == mismatch ? NULL : checks->expect;
    checks->expect_stderr = checks->expect_stderr == mismatch ? NULL : checks->expect_stderr;
    g_ptr_array_remove(checks->output_files, (gpointer)mismatch);
    return mismatch != NULL;
}

Symptom symptom_of(Search *search, const Program *program, const Script *script,
                   const Outcome *answer, Patience patience, Overlooking overlooking)
{
    if (!answer)
        return (Symptom){0};
    g_autoptr(GBytes) input = steps_input(search->steps, script);
    // Where prompts are free, what is compared is a transcript in the reference's words.
    Case test = model_case(search->model, input, &(Expectation){0});
    bool transcribes = case_has_free_prompts(&test);
    g_autoptr(Outcome) transcribed =
        transcribes ? search_run(search, search->reference, test, PATIENCE_FULL) : NULL;
    answer = transcribes ? transcribed : answer;
    if (!answer || answer->end != END_EXIT)
        return (Symptom){0};
    test.checks.expect->text = answer->output;
    g_autoptr(Outcome) outcome = search_run(search, program, test, patience);
    if (!outcome)
        return (Symptom){0};
    g_auto(Demands) demands = model_demands(search->model, answer);
    // A text with only known differences must not hide one in the next text.
    for (;;) {
        g_auto(Judgement) judgement = {0};
        if (!search_judge(search, input, &demands.checks, outcome, &judgement) ||
            judgement.verdict == VERDICT_PASS)
            return (Symptom){0};
        Symptom symptom =
            symptom_from(program, outcome, answer, &demands.checks, &judgement, overlooking);
        if (symptom.signature != SIGNATURE_NONE || !drop_check(&demands.checks, judgement.mismatch))
            return symptom;
        symptom_clear(&symptom);
    }
}
