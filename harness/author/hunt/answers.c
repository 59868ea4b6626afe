#include "author/hunt/answers.h"

#include "author/hunt/excerpts.h"
#include "base/search.h"
#include "grade/build/build.h"
#include "grade/compare/compare.h"
#include "grade/explain/replay.h"
#include "grade/judge/call.h"
#include "grade/launch/launch.h"
#include "source/exception.h"

#include <math.h>
#include <string.h>

#define MAX_EXAMPLES 20
#define FRACTION "\\d+\\.\\d+"
#define HAIR 2e-7 // a little more than a `float` can tell
#define ODDITY "(?i)\\b(?:nan|inf|infinity)\\b|(?-i:^None\\z)|-0\\.0+\\b|(?<![\\d.])\\d{10,}"

// What makes a run of the reference unfit for a case.
typedef enum {
    FLAW_RUNS_OUT = 1 << 0,     // it asks for more input than there is
    FLAW_LEAVES_LINES = 1 << 1, // or for less
    FLAW_LEAVES_CHARACTERS = 1 << 2,
    FLAW_ODDITY = 1 << 3,        // it prints nan or the like, which the input does not have
    FLAW_MINDS_NEWLINE = 1 << 4, // at the end of its input
    FLAW_SANITIZER = 1 << 5,
} Flaw;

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
Outcome *answer_on_terminal(Search *search, Case test)
{
    Slice typed = slice_of_bytes(test.run.input);
    GString *input = g_string_new_len(typed.data, (gssize)typed.length);
    if (input->len > 0 && input->str[input->len - 1] != '\n')
        g_string_append_c(input, '\n');
    g_autoptr(GBytes) bytes = test.run.input = g_string_free_to_bytes(input);
    test.run.streams = STREAMS_TERMINAL;
    return search_run(search, search->grader, search->reference, test, PATIENCE_FULL_MS);
}

Slice answer_text(const Outcome *answer)
{
    GBytes *value = fileset_get(answer->files, CALL_VALUE);
    bool prints = !value || (g_bytes_get_size(answer->output) > 0 && call_returned_nothing(answer));
    return slice_of_bytes(prints ? answer->output : value);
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

static unsigned reading_flaws(Search *search, Case test)
{
    g_autoptr(Outcome) typed = answer_on_terminal(search, test);
    size_t count = 0;
    const Turn *turns = typed ? outcome_turns(typed, &count) : NULL;
    Slice all = slice_of_bytes(test.run.input);
    Slice rest = slice_from(all, count ? MIN(turns[count - 1].input_end, all.length) : 0);
    return (replay_reached_end(typed) ? FLAW_RUNS_OUT : 0) |
           (slice_trim(rest).length > 0 ? FLAW_LEAVES_LINES : 0);
}

static unsigned printing_flaws(const Outcome *answer, const char *input)
{
    g_autofree char *output = slice_to_string(answer_text(answer));
    g_autofree char *oddity = search_first("(" ODDITY ")", output, NULL);
    return oddity && !strcasestr(input, oddity) ? FLAW_ODDITY : 0;
}

static unsigned checked_flaws(Search *search, Case test, const Outcome *answer)
{
    g_autoptr(Outcome) checked =
        search->checked
            ? search_run(search, search->stored, search->checked, test, PATIENCE_FULL_MS)
            : NULL;
    if (!checked || outcome_exited(checked, LEFT_SOME))
        return checked ? FLAW_LEAVES_CHARACTERS : 0;
    Slice errors = slice_of_bytes(checked->errors);
    return !outcome_exited(checked, answer->exit_code) ||
                   slice_contains(errors, "runtime error: ") ||
                   slice_contains(errors, "AddressSanitizer")
               ? FLAW_SANITIZER
               : 0;
}

static bool ends_with_newline(const Case *test)
{
    Slice input = slice_of_bytes(test->run.input);
    return input.length > 0 && input.data[input.length - 1] == '\n';
}

static bool minds_newline(Search *search, Case test, const Outcome *answer)
{
    if (!ends_with_newline(&test))
        return false;
    g_autoptr(GBytes) shorter = test.run.input =
        g_bytes_new_from_bytes(test.run.input, 0, g_bytes_get_size(test.run.input) - 1);
    g_autoptr(Outcome) other = run_reference(search, test);
    return !other || !slice_equal(answer_text(other), answer_text(answer));
}

static gboolean nudge(const GMatchInfo *match, GString *nudged, gpointer factor)
{
    g_autofree char *number = g_match_info_fetch(match, 0);
    g_string_append_printf(nudged, "%.12f", g_ascii_strtod(number, NULL) * *(const double *)factor);
    return FALSE;
}

// Whether the answer is rounded from so near a half that right programs may round it either way.
// Then a hair's change of the input's fractions moves its last digit, and nothing else.
static bool rounds_a_half(Search *search, Case test, const Outcome *answer)
{
    g_autofree char *typed = slice_to_string(slice_of_bytes(test.run.input)),
                    *printed = slice_to_string(answer_text(answer));
    g_autofree char *decimals = search_first("\\d\\.(\\d{1,3})\\b", printed, NULL);
    if (!decimals || !search_has(FRACTION, typed))
        return false;
    CompareRules near = {.tolerance_kind = TOLERANCE_ABSOLUTE,
                         .tolerance = pow(10, -(double)strlen(decimals))};
    g_autoptr(GRegex) fraction = g_regex_new(FRACTION, G_REGEX_RAW, 0, NULL);
    bool is_so = false;
    for (int sign = -1; sign <= 1 && !is_so; sign += 2) {
        g_autofree char *nudged = g_regex_replace_eval(fraction, typed, -1, 0, 0, nudge,
                                                       &(double){1 + sign * HAIR}, NULL);
        g_autoptr(GBytes) input = test.run.input = bytes_from_string(nudged);
        g_autoptr(Outcome) other = run_reference(search, test);
        is_so = other && answer_text(other).length == answer_text(answer).length &&
                !compare_matches(test.checks.compare, answer_text(answer), answer_text(other)) &&
                compare_matches(&near, answer_text(answer), answer_text(other));
    }
    return is_so;
}

void answers_learn(Search *search)
{
    const GPtrArray *examples = search->model->examples;
    search->checked = build_checked(search);
    search->excerpts = arena_array(search->arena);
    search->longest_output = 0;
    search->usual_flaws = (examples->len == 0 ? FLAW_RUNS_OUT : 0) |
                          (search->model->explore->len > 0 ? FLAW_MINDS_NEWLINE : 0);
    for (guint i = 0; i < MIN(examples->len, MAX_EXAMPLES); i++) {
        Case test = *(const Case *)examples->pdata[i];
        test.checks.compare = &search->model->plain;
        g_autoptr(Outcome) answer =
            search_run(search, search->stored, search->reference, test, PATIENCE_FULL_MS);
        if (!answer)
            return;
        search->usual_flaws |= reading_flaws(search, test) | printing_flaws(answer, "") |
                               checked_flaws(search, test, answer) |
                               (ends_with_newline(&test) ? FLAW_MINDS_NEWLINE : 0);
        search->longest_output = MAX(search->longest_output, answer_text(answer).length);
        GPtrArray *places = excerpts_places(test.checks.contains, slice_of_bytes(answer->output));
        if (places)
            g_ptr_array_add(search->excerpts,
                            arena_keep(search->arena, places, (GDestroyNotify)g_ptr_array_unref));
    }
}

bool answers_run_out(const Search *search)
{
    return search->usual_flaws & FLAW_RUNS_OUT;
}

static Outcome *keep(Arena *arena, Outcome *outcome)
{
    return arena_keep(arena, outcome, (GDestroyNotify)outcome_free);
}

// Texts that a case asks for already are the author's own choice of words. Of others, the shortest
// hold the least of the reference's.
static GStrv choose_excerpts(const Search *search, const Outcome *answer, Arena *arena)
{
    GStrv best = NULL;
    size_t least = SIZE_MAX;
    FOR_EACH (const GPtrArray *, places, search->excerpts) {
        GStrv own = arena_keep(arena, excerpts_take(places, slice_of_bytes(answer->output)),
                               (GDestroyNotify)g_strfreev);
        FOR_EACH (const Case *, test, own ? search->model->examples : NULL)
            if (test->checks.contains && g_strv_equal((void *)own, (void *)test->checks.contains))
                return own;
        size_t length = own ? strlen(arena_take(arena, g_strjoinv("", own))) : SIZE_MAX;
        best = length < least ? own : best;
        least = MIN(least, length);
    }
    return best;
}

Case *answer_as_case(Search *search, const Input *input, Arena *arena)
{
    const Outcome *answer = keep(arena, answer_to(search, input));
    if (!answer)
        return NULL;
    const GPtrArray *places = search->excerpts;
    GStrv excerpts = choose_excerpts(search, answer, arena);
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
static unsigned forbidden_flaws(const Search *search, const Shape *form)
{
    bool has_end = form->is_dialogue && shape_part(form, FIELD_INPUT)->parts->len > 1;
    return ~(search->usual_flaws | (has_end ? FLAW_RUNS_OUT : 0) |
             (form->is_dialogue ? FLAW_LEAVES_LINES | FLAW_LEAVES_CHARACTERS : 0));
}

bool answer_reads_all(Search *search, const Input *input)
{
    unsigned forbidden = forbidden_flaws(search, input->form) & (FLAW_RUNS_OUT | FLAW_LEAVES_LINES);
    g_autoptr(Outcome) answer = answer_to(search, input);
    if (!answer || !forbidden || (*input->fields[FIELD_CALL] && !*input->fields[FIELD_INPUT]))
        return answer;
    return !(reading_flaws(search, model_case(search->model, input)) & forbidden);
}

bool answer_is_fair(Search *search, const Input *input)
{
    g_autoptr(Arena) arena = arena_new();
    unsigned forbidden = forbidden_flaws(search, input->form);
    Case plain = model_case(search->model, input);
    const Outcome *answer = keep(arena, answer_to(search, input));
    const Case *test = answer ? answer_as_case(search, input, arena) : NULL;
    if (!test || printing_flaws(answer, input->text) & forbidden ||
        !answer_reads_all(search, input) ||
        (forbidden & FLAW_MINDS_NEWLINE && minds_newline(search, plain, answer)) ||
        checked_flaws(search, plain, answer) & forbidden || rounds_a_half(search, plain, answer))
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
