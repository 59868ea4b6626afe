#include "hunt/symptom.h"

#include "compare/compare.h"
#include "hunt/shape.h"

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
    g_free(symptom->reason);
    *symptom = (Symptom){0};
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
        Signature signature = shape_of_difference(lines.expected, lines.actual);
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

static char *describe_end(const Outcome *outcome, const Judgement *judgement)
{
    static const char *const ends[] = {
        [VERDICT_WRONG_OUTPUT] = "The checker rejects the output.",
        [VERDICT_CRASH] = "The program cannot be started.",
        [VERDICT_TIMEOUT] = "The program does not end in time.",
        [VERDICT_OUTPUT_LIMIT] = "The program prints more than the limit.",
        [VERDICT_MEMORY_LIMIT] = "The program uses more memory than the limit.",
    };
    if (outcome->end == END_CRASH)
        return g_strdup_printf("The program crashes: %s.", outcome->reason);
    return g_strdup(judgement->message ? judgement->message : ends[judgement->verdict]);
}

Symptom symptom_of(Search *search, Program *program, const Script *script, GBytes *answer,
                   Patience patience, Overlooking overlooking)
{
    g_auto(Judgement) judgement = {0};
    g_autoptr(Outcome) outcome =
        answer ? search_try(search, program, script, answer, patience, &judgement) : NULL;
    if (!outcome || judgement.verdict == VERDICT_PASS)
        return (Symptom){0};

    Symptom symptom = {.verdict = judgement.verdict,
                       .expected = g_bytes_ref(answer),
                       .actual = g_bytes_ref(outcome->output)};
    const Case *model = &search->steps->model;
    if (judgement.verdict == VERDICT_WRONG_OUTPUT && !model->checks.checker) {
        compare_outputs(*model->checks.compare, overlooking, &symptom);
        return symptom;
    }
    symptom.reason = describe_end(outcome, &judgement);
    Signature signature = shape_add(SHAPE_EMPTY, slice_of_string(symptom.reason), SHAPE_NUMBERLESS);
    if (!signatures_have(overlooking.overlooked, signature))
        symptom.signature = signature;
    return symptom;
}
