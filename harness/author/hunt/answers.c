#include "author/hunt/answers.h"

#include "author/hunt/excerpts.h"
#include "base/search.h"
#include "grade/build/build.h"
#include "grade/explain/replay.h"
#include "grade/judge/call.h"
#include "grade/launch/launch.h"
#include "source/exception.h"

#include <string.h>

#define MAX_EXAMPLES 20
#define INPUTS_PER_JOB 10
#define ODDITY "(?i)\\b(?:nan|inf|infinity)\\b|(?-i:^None\\z)|-0\\.0+\\b|(?<![\\d.])\\d{10,}"

// A read that fails in C or C++ leaves what it could not take, which a terminal cannot see.
#define LEFT_SOME 87
static const char check_of_the_rest[] =
    "#include <stdio.h>\n#include <unistd.h>\n"
    "__attribute__((destructor)) static void pegmark_check_rest(void)\n"
    "{ int c; fflush(NULL); while ((c = getchar()) != EOF) if (c > ' ') _exit(" G_STRINGIFY(
        LEFT_SOME) "); }\n";

static const Program *build_checked(Search *search)
{
    const Program *plain = search->reference;
    if (!program_is_native(plain))
        return NULL;
    g_autoptr(Recipe) recipe = recipe_copy(plain->recipe);
    g_autofree char *name = g_strconcat("pegmark_rest", recipe->language->extensions[0], NULL);
    g_autoptr(GBytes) source = bytes_from_string(check_of_the_rest);
    recipe_add_source(recipe, name, source);
    Program *checked =
        program_build(search->stored->runner, recipe, plain->settings, SANITIZER_FLAGS, NULL);
    arena_keep(search->arena, checked, (GDestroyNotify)program_free);
    return checked && !checked->problem ? checked : NULL;
}

static Outcome *run_reference(Search *search, Case test)
{
    return search_run(search, search->stored, search->reference, test, PATIENCE_SHORT_MS);
}

// Without a newline at the end, it would have to read on to see that the last word is over.
static Outcome *type_in(Search *search, Case test)
{
    Slice typed = slice_of_bytes(test.run.input);
    GString *input = g_string_new_len(typed.data, (gssize)typed.length);
    if (input->len > 0 && input->str[input->len - 1] != '\n')
        g_string_append_c(input, '\n');
    g_autoptr(GBytes) bytes = test.run.input = g_string_free_to_bytes(input);
    test.run.streams = STREAMS_TERMINAL;
    g_autoptr(Arena) arena = arena_new();
    const Program *program = search_program_for(search, search->reference, &test, arena);
    return program ? program_run(search->grader->runner, program, &test, NULL) : NULL;
}

Outcome *answer_on_terminal(Search *search, const Input *input)
{
    Case test = model_case(search->model, input);
    test.run.limits.cpu_ms = MIN(test.run.limits.cpu_ms, PATIENCE_SHORT_MS);
    return type_in(search, test);
}

static bool leaves_some(const Outcome *typed, GBytes *input)
{
    size_t size = 0;
    const Turn *turns = typed ? g_bytes_get_data(typed->turns, &size) : NULL;
    size_t read = size ? turns[size / sizeof(Turn) - 1].input_end : 0;
    Slice all = slice_of_bytes(input);
    return slice_trim(slice_from(all, MIN(read, all.length))).length > 0;
}

Slice answer_text(const Outcome *answer)
{
    GBytes *value = fileset_get(answer->files, CALL_VALUE);
    bool prints = !value || (g_bytes_get_size(answer->output) > 0 && call_returned_nothing(answer));
    return slice_of_bytes(prints ? answer->output : value);
}

// What merely repeats the input is none.
static bool has_oddity(const Outcome *answer, const char *input)
{
    g_autofree char *output = slice_to_string(answer_text(answer));
    g_autofree char *oddity = search_first("(" ODDITY ")", output, NULL);
    return oddity && !strcasestr(input, oddity);
}

static void learn_from(Search *search, const Case *example)
{
    Habits *habits = &search->habits;
    Case test = *example;
    test.checks.compare = &search->model->plain;
    g_autoptr(Outcome) answer =
        search_run(search, search->stored, search->reference, test, PATIENCE_FULL_MS);
    if (!answer)
        return;
    g_autoptr(Outcome) typed = type_in(search, test);
    habits->runs_out |= replay_reached_end(typed);
    habits->leaves_some |= leaves_some(typed, test.run.input);
    habits->prints_oddities |= has_oddity(answer, "");
    habits->longest_output = MAX(habits->longest_output, answer_text(answer).length);
    GPtrArray *places = test.checks.contains
                            ? excerpts_places(test.checks.contains, slice_of_bytes(answer->output))
                            : NULL;
    if (places)
        g_ptr_array_add(habits->excerpts,
                        arena_keep(search->arena, places, (GDestroyNotify)g_ptr_array_unref));

    g_autoptr(Outcome) checked =
        habits->checked
            ? search_run(search, search->stored, habits->checked, test, PATIENCE_FULL_MS)
            : NULL;
    if (checked && outcome_exited(checked, LEFT_SOME))
        habits->checked_leaves_some = true;
    else if (checked && !outcome_exited(checked, answer->exit_code))
        habits->checked = NULL;
}

void answers_learn_habits(Search *search)
{
    const GPtrArray *examples = search->model->examples;
    search->habits = (Habits){.runs_out = examples->len == 0,
                              .checked = build_checked(search),
                              .excerpts = arena_array(search->arena)};
    for (guint i = 0; i < MIN(examples->len, MAX_EXAMPLES); i++)
        learn_from(search, examples->pdata[i]);
}

bool answer_ends_well(const Search *search, const Outcome *outcome)
{
    if (!outcome || outcome->end != END_EXIT)
        return false;
    if (search->model->settings.build->calls && !fileset_get(outcome->files, CALL_VALUE))
        return model_expected_exception(search->model, outcome);
    const GPtrArray *cases = search->grader->suite->cases;
    bool is_expected = false;
    for (guint i = 0; outcome->exit_code && i < cases->len; i++)
        is_expected |= ((const Case *)cases->pdata[i])->checks.exit_code == outcome->exit_code;
    g_autoptr(Exception) exception = is_expected ? exception_that_ended(outcome, NULL) : NULL;
    return outcome->exit_code == 0 || (is_expected && !exception);
}

Outcome *answer_to(Search *search, const Input *input)
{
    g_autoptr(Outcome) answer = run_reference(search, model_case(search->model, input));
    return answer_ends_well(search, answer) ? g_steal_pointer(&answer) : NULL;
}

static void prepare_job(Search *search, const void *state, size_t index,
                        G_GNUC_UNUSED GArray *result)
{
    const GPtrArray *inputs = state;
    for (size_t i = index * INPUTS_PER_JOB;
         i < MIN(inputs->len, (index + 1) * INPUTS_PER_JOB) && search_goes_on(search); i++) {
        g_autoptr(Outcome) answer = answer_to(search, inputs->pdata[i]);
    }
}

void answers_prepare(Search *search, const GPtrArray *inputs)
{
    search_expect(search, inputs);
    size_t jobs = (inputs->len + INPUTS_PER_JOB - 1) / INPUTS_PER_JOB;
    g_ptr_array_unref(search_map(search, (Jobs){"Making inputs", jobs, prepare_job, inputs, 1}));
}

static Outcome *keep(Arena *arena, Outcome *outcome)
{
    return arena_keep(arena, outcome, (GDestroyNotify)outcome_free);
}

Case *answer_as_case(Search *search, const Input *input, Arena *arena)
{
    const Outcome *answer = keep(arena, answer_to(search, input));
    if (!answer)
        return NULL;
    const GPtrArray *places = search->habits.excerpts;
    GStrv excerpts = NULL;
    for (guint i = 0; !excerpts && i < places->len; i++)
        excerpts = excerpts_take(places->pdata[i], slice_of_bytes(answer->output));
    arena_keep(arena, excerpts, (GDestroyNotify)g_strfreev);
    Case *test = model_demanding_case(search->model, input, answer, excerpts, arena);
    if (!test->checks.expect)
        return places->len == 0 || excerpts ? test : NULL;
    if (!case_has_free_prompts(test))
        return test;
    // What is compared is then a transcript, in the reference's words.
    test->checks.expect->text = NULL;
    answer = keep(arena, run_reference(search, *test));
    test->checks.expect->text = answer ? answer->output : NULL;
    return answer_ends_well(search, answer) ? test : NULL;
}

// A dialogue may end before its last step, and one that has an `end` never runs out.
bool answer_reads_all(Search *search, const Input *input)
{
    bool is_dialogue = input->form->is_dialogue;
    bool may_leave = search->habits.leaves_some || is_dialogue;
    bool may_run_out = search->habits.runs_out ||
                       (is_dialogue && shape_part(input->form, FIELD_INPUT)->parts->len > 1);
    g_autoptr(Outcome) answer = answer_to(search, input);
    if (!answer || (may_leave && may_run_out) ||
        (*input->fields[FIELD_CALL] && !g_bytes_get_size(input->typed)))
        return answer;
    g_autoptr(Outcome) typed = answer_on_terminal(search, input);
    return (may_run_out || !replay_reached_end(typed)) &&
           (may_leave || !leaves_some(typed, input->typed));
}

static bool passes_sanitizers(Search *search, const Input *input, const Outcome *answer)
{
    const Habits *habits = &search->habits;
    if (!habits->checked)
        return true;
    g_autoptr(Outcome) checked = search_run(search, search->stored, habits->checked,
                                            model_case(search->model, input), PATIENCE_FULL_MS);
    if (checked && outcome_exited(checked, LEFT_SOME))
        return habits->checked_leaves_some || input->form->is_dialogue;
    return checked && answer_ends_well(search, checked) &&
           checked->exit_code == answer->exit_code &&
           !slice_contains(slice_of_bytes(checked->errors), "runtime error: ") &&
           !slice_contains(slice_of_bytes(checked->errors), "AddressSanitizer");
}

static bool minds_newline(Search *search, const Input *input, const Outcome *answer)
{
    Case test = model_case(search->model, input);
    if (!search->habits.lacks_newlines || !g_str_has_suffix(input->fields[FIELD_INPUT], "\n"))
        return false;
    g_autoptr(GBytes) shorter = test.run.input =
        g_bytes_new_from_bytes(input->typed, 0, g_bytes_get_size(input->typed) - 1);
    g_autoptr(Outcome) other = run_reference(search, test);
    return !other || !slice_equal(answer_text(other), answer_text(answer));
}

bool answer_is_fair(Search *search, const Input *input)
{
    g_autoptr(Arena) arena = arena_new();
    const Outcome *answer = keep(arena, answer_to(search, input));
    const Case *test = answer ? answer_as_case(search, input, arena) : NULL;
    if (!test || (!search->habits.prints_oddities && has_oddity(answer, input->text)) ||
        !answer_reads_all(search, input) || minds_newline(search, input, answer) ||
        !passes_sanitizers(search, input, answer))
        return false;
    const Outcome *again =
        keep(arena, search_run(search, search->grader, search->reference, *test, PATIENCE_FULL_MS));
    g_auto(Judgement) judgement = {0};
    if (!again || !judge_run(&search->stored->judge, test, again, &judgement, &search->error))
        return false;
    search->is_unsteady |= judgement.verdict != VERDICT_PASS && !test->checks.checker &&
                           !g_bytes_equal(again->output, answer->output);
    return judgement.verdict == VERDICT_PASS;
}
