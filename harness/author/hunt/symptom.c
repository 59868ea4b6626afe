#include "author/hunt/symptom.h"

#include "author/hunt/answers.h"
#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/explain/explain.h"

#define MAX_OUTPUT_BYTES_SHOWN 2000
#define MAX_LINES_OVERLOOKED 4

// `arena` owns it. The verdict is a pass if there is nothing to compare with, and after an error.
static FailedCase attempt(Search *search, const Suspect *suspect, const Input *input,
                          int64_t patience_ms, Arena *arena)
{
    Judgement *judgement = ARENA_NEW(arena, Judgement);
    arena_keep(arena, judgement, (GDestroyNotify)judgement_clear);
    Case *test = answer_as_case(search, input, arena);
    if (test && suspect->lenient && input->picks->len > 1)
        test->checks.compare = suspect->lenient;
    const Program *program =
        test ? search_program_for(search, suspect->program, test, arena) : NULL;
    Outcome *outcome =
        program ? search_run(search, search->grader, program, *test, patience_ms) : NULL;
    arena_keep(arena, outcome, (GDestroyNotify)outcome_free);
    if (outcome && judge_run(&search->stored->judge, test, outcome, judgement, &search->error) &&
        judgement->verdict == VERDICT_ERROR)
        fail(&search->error, FAULT_HOST, "%s", judgement->message);
    if (search->error)
        judgement_clear(judgement);
    return (FailedCase){&search->stored->judge, program, test, outcome, judgement};
}

static bool find_lines(const CompareRules *rules, const Judgement *judgement, Mismatch *lines)
{
    return judgement->mismatch &&
           compare_find_mismatch(rules, slice_of_bytes(judgement->mismatch->text),
                                 slice_of_bytes(judgement->actual), lines);
}

// The word in which two lines part.
static Slice word_at(Slice line, size_t offset)
{
    size_t end = offset;
    while (offset > 0 && line.data[offset - 1] != ' ')
        offset--;
    while (end < line.length && line.data[end] != ' ')
        end++;
    return (Slice){line.data + offset, end - offset};
}

Symptom symptom_of(Search *search, const Suspect *suspect, const Input *input, int64_t patience_ms)
{
    g_autoptr(Arena) arena = arena_new();
    FailedCase run = attempt(search, suspect, input, patience_ms, arena);
    Verdict verdict = run.judgement->verdict;
    if (!run.test || verdict == VERDICT_PASS)
        return SYMPTOM_NONE;
    if (verdict == VERDICT_TIMEOUT)
        return SYMPTOM_TIMEOUT;
    bool tells_apart = suspect->student && input->form->is_dialogue;
    Symptom symptom = gist_with(0, tells_apart ? verdict : 0);
    Mismatch lines;
    if (!tells_apart || !find_lines(run.test->checks.compare, run.judgement, &lines))
        return symptom;
    size_t shared = slice_shared_start(lines.expected, lines.actual);
    symptom = gist_of(symptom, slice_of_string(run.judgement->mismatch->name), GIST_EXACT);
    symptom = gist_of(symptom, word_at(lines.expected, shared), GIST_NUMBERLESS);
    return gist_of(gist_with(symptom, 0), word_at(lines.actual, shared), GIST_NUMBERLESS);
}

static char *excerpt(Search *search, const char *line, const Outcome *otherwise)
{
    Slice text = line ? slice_of_string(line) : answer_text(otherwise);
    return arena_keep(search->arena, text_from_bytes(text, MAX_OUTPUT_BYTES_SHOWN), g_free);
}

SymptomWords symptom_describe(Search *search, const Suspect *suspect, const Input *input)
{
    int64_t patience_ms = suspect->mutation ? PATIENCE_SHORT_MS : PATIENCE_FULL_MS;
    FailedCase run = attempt(search, suspect, input, patience_ms, search->arena);
    g_autoptr(Outcome) answer = answer_to(search, input);
    if (!answer || run.judgement->verdict == VERDICT_PASS)
        return (SymptomWords){0};
    Failure *failure =
        arena_keep(search->arena, explain(&(Explainer){0}, &run), (GDestroyNotify)failure_free);
    if (!run.judgement->mismatch || !run.judgement->actual)
        g_clear_pointer(&failure->difference, difference_free);
    if (failure->cause.kind == CAUSE_REJECTED) {
        g_free(failure->diagnosis);
        failure->diagnosis = g_strdup("The checker rejects the output.");
    }
    const Difference *lines = failure->difference;
    return (SymptomWords){run.judgement->verdict, failure,
                          excerpt(search, lines ? lines->expected : NULL, answer),
                          excerpt(search, lines ? lines->actual : NULL, run.outcome)};
}

static void ignore_line(Arena *arena, CompareRules *rules, Slice line)
{
    g_autofree char *text = slice_to_string(slice_trim(line));
    g_autofree char *source = g_strdup_printf("^\\s*\\Q%s\\E\\s*$", text);
    Pattern *pattern = pattern_new(source, PATTERN_ANYWHERE, NULL);
    if (pattern)
        g_ptr_array_add(rules->ignore_lines,
                        arena_keep(arena, pattern, (GDestroyNotify)pattern_free));
}

void symptom_overlook(Search *search, Suspect *suspect, const Input *no_steps)
{
    g_autoptr(Arena) arena = arena_new();
    FailedCase run = attempt(search, suspect, no_steps, PATIENCE_SHORT_MS, arena);
    CompareRules *rules = ARENA_NEW(search->arena, CompareRules);
    *rules = *search->model->settings.checks.compare;
    GPtrArray *own = rules->ignore_lines;
    rules->ignore_lines = arena_array(search->arena);
    if (own)
        g_ptr_array_extend(rules->ignore_lines, own, NULL, NULL);
    Mismatch lines;
    for (size_t count = 0; find_lines(rules, run.judgement, &lines); count++) {
        if (count == MAX_LINES_OVERLOOKED)
            return;
        ignore_line(search->arena, rules, lines.expected);
        ignore_line(search->arena, rules, lines.actual);
    }
    suspect->lenient = rules;
}
