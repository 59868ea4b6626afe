#include "grade/choice.h"

#include "base/text.h"
#include "grade/build/build.h"
#include "grade/build/narrow.h"
#include "source/source.h"

enum {
    BUILDS_MAX = 2 * CANDIDATES_MAX,
};

// One candidate, and how it did.
typedef struct {
    Choice choice;
    Points points;
    guint strays; // its sources that another choice has set aside
    bool is_perfect;
} Audition;

static void audition_clear(Audition *audition)
{
    choice_clear(&audition->choice);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Audition, audition_clear)

void choice_clear(Choice *choice)
{
    program_free(choice->program);
    g_clear_pointer(&choice->passed, g_hash_table_unref);
    g_free(choice->passed_over);
    *choice = (Choice){0};
}

static guint count_strays(const Recipe *recipe, const GPtrArray *set_aside)
{
    g_autoptr(GPtrArray) sources = set_aside && set_aside->len ? recipe_own_sources(recipe) : NULL;
    guint count = 0;
    for (guint i = 0; sources && i < sources->len; i++)
        count += g_ptr_array_find_with_equal_func((GPtrArray *)set_aside, sources->pdata[i],
                                                  g_str_equal, NULL);
    return count;
}

static bool run_public_cases(Judge *judge, const Candidates *candidates, Audition *audition,
                             GError **error)
{
    const GPtrArray *cases = candidates->suite->cases;
    audition->strays = count_strays(audition->choice.program->recipe, candidates->set_aside);
    audition->is_perfect = audition->strays == 0;
    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        if (test->worth.hidden || case_is_group(test) ||
            !builds_are_equal(test->build, candidates->build))
            continue;
        g_autoptr(Outcome) outcome =
            judge_run_program(judge, audition->choice.program, test, error);
        g_auto(Judgement) judgement = {0};
        if (!outcome || !judge_run(judge, test, outcome, &judgement, error))
            return false;
        bool passes = judgement.verdict == VERDICT_PASS;
        if (passes)
            g_hash_table_add(audition->choice.passed, (void *)test);
        audition->points += judgement_points(&judgement, test);
        audition->is_perfect &= passes;
    }
    return true;
}

// Sources that fail only because they define one thing twice are no program of their own.
static bool is_a_clash(const Program *program)
{
    return !program->recipe->is_narrowed && (strstr(program->problem, "multiple definition of") ||
                                             strstr(program->problem, "duplicate class"));
}

static bool is_better(const Audition *new, const Audition *old)
{
    const Program *program = new->choice.program, *rival = old->choice.program;
    if (!rival || program->problem || rival->problem)
        return !rival || (rival->problem && (!program->problem || is_a_clash(rival)));
    guint passes = g_hash_table_size(new->choice.passed),
          rival_passes = g_hash_table_size(old->choice.passed);
    if (new->points != old->points)
        return new->points > old->points;
    return passes != rival_passes ? passes > rival_passes : new->strays < old->strays;
}

// A file with a main that another one includes, as a test may, is a program too.
static bool may_hold_others(const Program *program)
{
    const Recipe *recipe = program->recipe;
    for (guint i = 0; program_is_native(program) && i < recipe->members->len; i++) {
        File file = {recipe->members->pdata[i],
                     fileset_get(recipe->own_files, recipe->members->pdata[i])};
        if (!g_ptr_array_find_with_equal_func(recipe->sources, file.name, g_str_equal, NULL) &&
            recipe->language->has_main(&file))
            return true;
    }
    return program->problem != NULL;
}

static char *describe_passed_over(const Program *program)
{
    const Recipe *recipe = program->recipe;
    g_autofree char *error =
        source_find("(?m)^(.*(?:error: |Error: |undefined reference).*)$", program->problem, NULL);
    g_autofree char *name = recipe->start ? text_label(recipe->start) : NULL;
    if (!error || is_a_clash(program))
        return NULL;
    if (!name || !fileset_get(recipe->own_files, recipe->start))
        return fileset_count(recipe->given) > 0
                   ? g_strdup_printf("Your sources do not all build together: %s", error)
                   : NULL;
    return g_strdup_printf("%s was tried first, but it does not build: %s", name, error);
}

static void queue_narrowed(Runner *runner, const Program *program, GPtrArray *recipes, guint place)
{
    g_autoptr(GPtrArray) narrowed = narrow_recipes(runner, program);
    for (guint i = 0; i < narrowed->len; i++)
        g_ptr_array_insert(recipes, (int)(place + i), g_rc_box_acquire(narrowed->pdata[i]));
}

static Program *build(Runner *runner, const Candidates *candidates, Recipe *recipe, GError **error)
{
    const Suite *suite = candidates->suite;
    bool any_checks = false, all_check = true;
    for (guint i = 0; all_check && i < suite->cases->len; i++) {
        const Case *test = suite->cases->pdata[i];
        bool has_it = test->build == candidates->build && !case_is_group(test);
        any_checks |= has_it;
        all_check &= !has_it || test->checks.memory_check;
    }
    if (any_checks && all_check)
        return program_build_with_checks(runner, recipe, candidates->build, error);
    const char *const for_rules[] = {suite->rules->len > 0 ? "-g" : NULL, NULL};
    return program_build(runner, recipe, candidates->build, for_rules, error);
}

bool choose_program(Judge *judge, const Candidates *candidates, Choice *choice, GError **error)
{
    g_autoptr(GPtrArray) recipes = plan_recipes(candidates->submitted, candidates->build);
    g_auto(Audition) best = {0};
    g_autofree char *passed_over = NULL;
    g_autoptr(GError) untried = NULL;
    for (guint i = 0; i < MIN(recipes->len, BUILDS_MAX) && !best.is_perfect; i++) {
        g_autoptr(GError) fault = NULL;
        g_auto(Audition) next = {.choice.passed = g_hash_table_new(NULL, NULL)};
        const Program *program = next.choice.program =
            build(judge->runner, candidates, recipes->pdata[i], &fault);
        if (program && may_hold_others(program))
            queue_narrowed(judge->runner, program, recipes, i + 1);
        if (program && !program->problem && recipes->len > 1)
            run_public_cases(judge, candidates, &next, &fault);
        if (fault || !program) {
            untried = untried ?: g_steal_pointer(&fault);
            continue;
        }
        if (program->problem && !passed_over &&
            (!best.choice.program || best.choice.program->problem))
            passed_over = describe_passed_over(program);
        if (is_better(&next, &best)) {
            audition_clear(&best);
            best = next;
            next = (Audition){0};
        }
    }
    // What the host could not try may be the real program, unless another shows that it is.
    if (untried && (!best.choice.program || g_hash_table_size(best.choice.passed) == 0)) {
        g_propagate_error(error, g_steal_pointer(&untried));
        return false;
    }
    *choice = best.choice;
    best.choice = (Choice){0};
    if (!best.is_perfect && !choice->program->problem)
        choice->passed_over = g_steal_pointer(&passed_over);
    return true;
}
