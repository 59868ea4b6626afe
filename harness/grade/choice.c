// Students hand in folders with older copies, tests and templates beside their program. Names and
// sources can only hint at which is meant, so evidence decides:
//
// 1. build/plan.c lists the candidates from the files alone, the likeliest first.
// 2. Each is built. Where all sources together do not build, or hold a second program,
//    build/narrow.c adds a candidate for each start, with only the files that it needs. For calls
//    and unit tests, build/partial.c adds one that does without the files that do not compile.
// 3. Each that builds is run on the public cases. compare_entrants() says which did better, and of
//    two equals the likelier is kept. The search ends at one that passes them all.
//
// Hidden cases never choose, or a student could hand in a program for each guess at them. So where
// staff will read the result, the search goes on, and the winner's equals are kept as its rivals.
// If those fare otherwise on the hidden cases, builds.c asks for a person, who can name the file.
#include "grade/choice.h"

#include "base/lists.h"
#include "base/search.h"
#include "base/text.h"
#include "grade/build/build.h"
#include "grade/build/narrow.h"
#include "grade/build/partial.h"
#include "source/trace.h"

enum {
    BUILDS_MAX = 2 * CANDIDATES_MAX,
};

// One candidate, and how it did.
typedef struct {
    Choice choice;
    Points points;
    int naming;   // see fit_to_name()
    guint strays; // its sources that another choice has set aside
    bool is_perfect;
    bool is_in_vain; // it has public cases, and passes none
    bool has_parts;  // other candidates hold what its start needs, with any errors in that
} Entrant;

static void entrant_free(void *entrant)
{
    choice_clear(&((Entrant *)entrant)->choice);
    g_free(entrant);
}

void choice_clear(Choice *choice)
{
    program_free(choice->program);
    program_free(choice->with_errors);
    g_clear_pointer(&choice->passed, g_hash_table_unref);
    g_clear_pointer(&choice->rivals, g_ptr_array_unref);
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

static bool is_called(const char *name, const char *label)
{
    g_autofree char *own = name ? text_label(name) : NULL;
    return own && g_str_equal(own, label);
}

// 2 if it starts in what staff named, 1 if that is another of its files, and otherwise 0.
static int fit_to_name(const Recipe *recipe, const char *named)
{
    if (is_called(recipe->start, named) || is_called(recipe->main, named) ||
        is_called(recipe->copy, named))
        return 2;
    g_autoptr(GPtrArray) sources = recipe_own_sources(recipe);
    for (guint i = 0; i < sources->len; i++)
        if (is_called(sources->pdata[i], named))
            return 1;
    return 0;
}

char *choice_name_apart(const Program *program, const Program *other)
{
    const Recipe *recipe = program->recipe;
    if (g_strcmp0(recipe->copy, other->recipe->copy) != 0 && *recipe->copy)
        return text_label(recipe->copy);
    g_autoptr(GPtrArray) own = recipe_own_sources(recipe),
                         others = recipe_own_sources(other->recipe);
    for (guint i = 0; i < own->len; i++)
        if (!g_ptr_array_find_with_equal_func(others, own->pdata[i], g_str_equal, NULL))
            return text_label(own->pdata[i]);
    bool shares_start = g_strcmp0(recipe->start, other->recipe->start) == 0;
    return text_label((shares_start ? recipe->main : recipe->start)
                          ?: own->len ? own->pdata[0]
                                      : "");
}

static bool run_public_cases(Judge *judge, const Candidates *candidates, Entrant *entrant,
                             GError **error)
{
    const GPtrArray *cases = candidates->suite->cases;
    entrant->strays = count_strays(entrant->choice.program->recipe, candidates->set_aside);
    entrant->is_perfect = entrant->strays == 0;
    FOR_EACH (const Case *, test, cases) {
        if (test->worth.hidden || case_is_group(test) ||
            !builds_are_equal(test->build, candidates->build))
            continue;
        g_autoptr(Outcome) outcome = judge_run_program(judge, entrant->choice.program, test, error);
        g_auto(Judgement) judgement = {0};
        if (!outcome || !judge_run(judge, test, outcome, &judgement, error))
            return false;
        bool passes = judgement.verdict == VERDICT_PASS;
        if (passes)
            g_hash_table_add(entrant->choice.passed, (void *)test);
        entrant->points += judgement_points(&judgement, test);
        entrant->is_perfect &= passes;
        entrant->is_in_vain = g_hash_table_size(entrant->choice.passed) == 0;
    }
    return true;
}

// Sources that fail only because they define one thing twice are no program of their own. Nor are
// those whose parts will tell of their errors.
static bool is_a_jumble(const Entrant *entrant)
{
    const Program *program = entrant->choice.program;
    return !program->recipe->is_narrowed &&
           (entrant->has_parts || strstr(program->problem, "multiple definition of") ||
            strstr(program->problem, "duplicate class"));
}

static int compare_numbers(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

// Above 0 if `a` has the better claim, of two that built. The word of staff comes first, then
// points, and then passes, for cases that are worth nothing.
static int compare_entrants(const Entrant *a, const Entrant *b)
{
    return compare_numbers(a->naming, b->naming)
               ?: compare_numbers(a->points, b->points)
               ?: compare_numbers(g_hash_table_size(a->choice.passed), g_hash_table_size(b->choice.passed));
}

// Of those that do not build, the first is kept whose errors are its own.
static bool is_better(const Entrant *new, const Entrant *old)
{
    const Program *program = new->choice.program, *rival = old->choice.program;
    if (program->problem || rival->problem)
        return rival->problem && (!program->problem || is_a_jumble(old));
    return (compare_entrants(new, old) ?: compare_numbers(old->strays, new->strays)) > 0;
}

// A file with a main that another one includes, as a test may, is a program too.
static bool may_hold_others(const Program *program)
{
    const Recipe *recipe = program->recipe;
    for (guint i = 0; program_is_native(program) && i < recipe->members->len; i++) {
        File file = {recipe->members->pdata[i],
                     fileset_get(recipe->own_files, recipe->members->pdata[i])};
        if (!g_ptr_array_find_with_equal_func(recipe->sources, file.name, g_str_equal, NULL) &&
            recipe_has_main(recipe, &file))
            return true;
    }
    return program->problem != NULL;
}

static char *describe_failure(const Program *program, const Recipe *chosen)
{
    const Recipe *recipe = program->recipe;
    g_autofree char *error =
        search_first("(?m)^(.*(?:error: |Error: |undefined reference).*)$", program->problem, NULL);
    if (!error)
        return NULL;
    bool has_own_start = recipe->start && fileset_get(recipe->own_files, recipe->start);
    if (!has_own_start && fileset_count(recipe->given) == 0)
        return NULL;
    if (!has_own_start || g_strcmp0(recipe->start, chosen->start) == 0)
        return g_strdup_printf("Your sources do not all build together: %s", error);
    g_autofree char *name = text_label(recipe->start);
    // A script's error has its place on a line of its own.
    g_autofree char *place =
        trace_find_place((TraceSyntax){.frame = "^File \"(?<file>.+)\", line (?<line>\\d+)"},
                         program->problem, recipe->own_files);
    return g_strdup_printf("%s was not run, since it does not build: %s%s%s", name, place ?: "",
                           place ? ": " : "", error);
}

// What does not build may be the real program if it is likelier, or if the best passes nothing.
static char *describe_passed_over(const GPtrArray *entrants, const Entrant *best)
{
    char *sentence = NULL;
    FOR_EACH (const Entrant *, other, entrants) {
        if (sentence || (other == best && g_hash_table_size(best->choice.passed) > 0))
            break;
        if (other->choice.program->problem && !is_a_jumble(other))
            sentence = describe_failure(other->choice.program, best->choice.program->recipe);
    }
    return sentence;
}

static void queue_narrowed(Runner *runner, Entrant *entrant, GPtrArray *recipes, guint place)
{
    const Program *program = entrant->choice.program;
    g_autoptr(GPtrArray) narrowed = narrow_recipes(runner, program);
    entrant->has_parts = narrowed->len > 0 && !program_is_native(program);
    Recipe *partial = partial_recipe(program);
    if (partial)
        g_ptr_array_add(narrowed, partial);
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
    const char *const for_rules[] = {rules_need_declarations(suite->rules) ? "-g2" : NULL, NULL};
    return program_build(runner, recipe, candidates->build, for_rules, error);
}

// Builds and tries the recipe at `index`, and adds after it those that it turns out to hold.
static Entrant *try_candidate(Judge *judge, const Candidates *candidates, GPtrArray *recipes,
                              guint index, GError **error)
{
    Program *program = build(judge->runner, candidates, recipes->pdata[index], error);
    if (!program)
        return NULL;
    Entrant *entrant = g_new(Entrant, 1);
    *entrant = (Entrant){.choice = {.program = program, .passed = g_hash_table_new(NULL, NULL)}};
    if (may_hold_others(program))
        queue_narrowed(judge->runner, entrant, recipes, index + 1);
    if (!program->problem && candidates->named)
        entrant->naming = fit_to_name(program->recipe, candidates->named);
    if (!program->problem && recipes->len > 1 &&
        !run_public_cases(judge, candidates, entrant, error))
        g_clear_pointer(&entrant, entrant_free);
    // Its errors then say more than its verdicts.
    if (entrant && program->recipe->emptied->len > 0 && entrant->is_in_vain)
        g_clear_pointer(&entrant, entrant_free);
    return entrant;
}

static GPtrArray *take_rivals(const Candidates *candidates, GPtrArray *entrants,
                              const Entrant *best)
{
    GPtrArray *rivals = g_ptr_array_new_with_free_func((GDestroyNotify)program_free);
    const char *copy = best->choice.program->recipe->copy;
    for (guint i = 0; candidates->wants_rivals && i < entrants->len; i++) {
        Entrant *other = entrants->pdata[i];
        // Staff can name only one file, so their word settles the copies too.
        bool is_ruled_out =
            best->naming > 0 && g_strcmp0(other->choice.program->recipe->copy, copy) != 0;
        if (other != best && !other->choice.program->problem && !is_ruled_out &&
            compare_entrants(other, best) == 0 &&
            (other->strays == best->strays || candidates->follows_a_tie))
            g_ptr_array_add(rivals, g_steal_pointer(&other->choice.program));
    }
    return rivals;
}

// The last before `best` that still had all the files which it needs.
static Program *take_with_errors(GPtrArray *entrants, const Entrant *best)
{
    Entrant *whole = NULL;
    FOR_EACH (Entrant *, other, entrants) {
        if (other == best)
            break;
        const Program *program = other->choice.program;
        whole = program && program->problem && program->recipe->emptied->len == 0 ? other : whole;
    }
    return whole ? g_steal_pointer(&whole->choice.program) : NULL;
}

bool choose_program(Judge *judge, const Candidates *candidates, Choice *choice, GError **error)
{
    g_autoptr(GPtrArray) recipes =
        plan_recipes(candidates->submitted, candidates->build, candidates->named);
    g_autoptr(GPtrArray) entrants = g_ptr_array_new_with_free_func(entrant_free);
    Entrant *best = NULL;
    g_autoptr(GError) untried = NULL;
    for (guint i = 0; i < MIN(recipes->len, BUILDS_MAX); i++) {
        bool is_settled = best && best->is_perfect;
        if (is_settled && !candidates->wants_rivals && !candidates->named)
            break;
        Entrant *next =
            try_candidate(judge, candidates, recipes, i, untried || is_settled ? NULL : &untried);
        if (!next)
            continue;
        g_ptr_array_add(entrants, next);
        best = !best || is_better(next, best) ? next : best;
    }
    // What the host could not try may be the real program, unless another shows that it is.
    if (!best || (untried && g_hash_table_size(best->choice.passed) == 0)) {
        g_propagate_error(error, g_steal_pointer(&untried));
        return false;
    }
    bool is_partial = best->choice.program->recipe->emptied->len > 0;
    if (!best->is_perfect && !best->choice.program->problem && !is_partial)
        best->choice.passed_over = describe_passed_over(entrants, best);
    best->choice.rivals = take_rivals(candidates, entrants, best);
    best->choice.with_errors = is_partial ? take_with_errors(entrants, best) : NULL;
    best->choice.is_named = best->naming > 0;
    *choice = best->choice;
    best->choice = (Choice){0};
    return true;
}
