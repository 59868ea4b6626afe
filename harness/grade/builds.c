#include "grade/builds.h"

#include "base/lists.h"
#include "base/text.h"

static void choice_free(void *choice)
{
    choice_clear(choice);
    g_free(choice);
}

const Choice *builds_find(const GPtrArray *choices, const Case *test)
{
    for (guint i = 0; i < choices->len; i++)
        if (((const Choice *)choices->pdata[i])->program->settings == test->build)
            return choices->pdata[i];
    return NULL;
}

const Program *builds_first_program(const GPtrArray *choices)
{
    for (guint i = 0; i < choices->len; i++)
        if (!((const Choice *)choices->pdata[i])->program->problem)
            return ((const Choice *)choices->pdata[i])->program;
    return NULL;
}

static void add_new(GPtrArray *texts, char *text)
{
    if (g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
        g_free(text);
    else
        g_ptr_array_add(texts, text);
}

static char *describe_program(const Program *program, GPtrArray *sources)
{
    if (program->settings->run)
        return text_label(program->settings->run);
    if (program->settings->has_siblings && sources->len > 0)
        return text_list(sources);
    if (sources->len < 2)
        return sources->len ? text_label(sources->pdata[0]) : NULL;
    g_autofree char *first = g_ptr_array_steal_index(sources, 0);
    g_autofree char *start = text_label(first);
    g_autofree char *others = text_list(sources);
    return g_strdup_printf("%s with %s", start, others);
}

static bool might_be_a_program(const Recipe *recipe, const File *file)
{
    if (recipe->kind == RECIPE_EXECUTABLE)
        return language_is_executable(slice_of_bytes(file->content));
    return recipe->kind == RECIPE_SOURCES && language_is_program_file(file->name);
}

// The student's files that no program so far is made of, although each might have been one.
static GPtrArray *list_set_aside(const GPtrArray *choices, GPtrArray *used)
{
    const Program *first = builds_first_program(choices);
    GPtrArray *names = g_ptr_array_new();
    if (!first || first->settings->program)
        return names;
    const FileSet *files = first->recipe->own_files;
    FOR_EACH_FILE (file, files)
        if (might_be_a_program(first->recipe, file) &&
            !g_ptr_array_find_with_equal_func(used, file->name, g_str_equal, NULL))
            g_ptr_array_add(names, file->name);
    return names;
}

static void note_entry(const Recipe *recipe, Result *result)
{
    File start = {recipe->start,
                  recipe->start ? fileset_get(recipe->own_files, recipe->start) : NULL};
    if (recipe->kind != RECIPE_SOURCES || !start.content ||
        recipe_read(recipe, &start)->entries->len < 2)
        return;
    g_autofree char *file = text_label(start.name), *class = text_label(recipe->main);
    add_new(
        result->notes,
        g_strdup_printf("%s has several classes with a main, and %s was started.", file, class));
}

// Adds its sources to `used`, and to the result's notes what had to be mended or passed over.
static void note_choice(const Choice *choice, GPtrArray *used, Result *result)
{
    const Program *program = choice->program;
    const GPtrArray *notes = program->recipe->notes;
    for (guint i = 0; !program->settings->is_secret && i < notes->len; i++)
        add_new(result->notes, g_strdup(notes->pdata[i]));
    if (choice->passed_over && !program->settings->is_secret)
        add_new(result->notes, g_strdup(choice->passed_over));
    if (!program->problem && !program->settings->is_secret && !program->settings->calls)
        note_entry(program->recipe, result);
    result->compiler = result->compiler ?: g_strdup(program->compiler);
    g_autoptr(GPtrArray) sources = program->problem ? NULL : recipe_own_sources(program->recipe);
    for (guint i = 0; sources && i < sources->len; i++)
        add_new(used, g_strdup(sources->pdata[i]));
}

static void report_programs(const GPtrArray *choices, GPtrArray *used, Result *result)
{
    g_autoptr(GPtrArray) set_aside = list_set_aside(choices, used);
    for (guint i = 0; i < set_aside->len; i++)
        g_ptr_array_add(result->set_aside, text_label(set_aside->pdata[i]));
    result->program = describe_program(builds_first_program(choices), used);
    g_autofree char *names = text_list(set_aside);
    if (result->program && set_aside->len > 0)
        g_ptr_array_add(result->notes,
                        g_strdup_printf("%s was run, and %s %s set aside.", result->program, names,
                                        set_aside->len == 1 ? "was" : "were"));
}

// Where every message is secret, the student's files alone may show their mistake.
static bool report_failure(Grader *grader, const Submission *submission, const Program *first,
                           Result *result, GError **error)
{
    bool is_secret = first->settings->is_secret && !first->recipe->problem;
    g_autoptr(Program) alone = is_secret ? grader_build(grader, submission, error) : NULL;
    const Program *shown = is_secret ? alone : first;
    if (!shown)
        return false;
    bool tells = shown->problem && !(is_secret && g_str_equal(shown->problem, RECIPE_NO_MAIN));
    result->build_message =
        g_strdup(tells ? shown->problem
                       : "It does not build with the files of the hidden cases. Check that its "
                         "names and types are those that the assignment asks for.");
    Cause mistake = {CAUSE_BUILD_MISTAKE, .subject = shown->diagnosis, .place = shown->place};
    if (tells && shown->diagnosis)
        result->build_cause = cause_copy(&mistake);
    return true;
}

static bool has_hidden(const GPtrArray *cases)
{
    for (guint i = 0; i < cases->len; i++)
        if (((const Case *)cases->pdata[i])->worth.hidden)
            return true;
    return false;
}

GPtrArray *builds_make(Grader *grader, const Submission *submission, const GPtrArray *cases,
                       bool is_for_staff, Result *result, GError **error)
{
    g_autoptr(GPtrArray) choices = g_ptr_array_new_with_free_func(choice_free);
    g_autoptr(GPtrArray) used = strings_new();
    Candidates candidates = {grader->suite, .submitted = submission->files,
                             .named = submission->program,
                             .wants_rivals = is_for_staff && has_hidden(cases)};
    bool has_named = false;
    for (int is_secret = 0; is_secret <= 1; is_secret++) {
        FOR_EACH (const Case *, test, cases) {
            if (test->build->is_secret != is_secret || case_is_group(test) ||
                builds_find(choices, test))
                continue;
            g_autoptr(GPtrArray) set_aside = list_set_aside(choices, used);
            Choice *choice = g_new0(Choice, 1);
            g_ptr_array_add(choices, choice);
            candidates.build = test->build;
            candidates.set_aside = set_aside;
            if (!choose_program(&grader->judge, &candidates, choice, error) ||
                (choice->program->problem && !grader_check_build(grader, choice->program, error)))
                return NULL;
            note_choice(choice, used, result);
            candidates.follows_a_tie |= choice->rivals->len > 0;
            has_named |= choice->is_named;
        }
    }
    if (submission->program && !has_named)
        g_ptr_array_add(
            result->notes,
            g_strdup_printf(
                "Staff asked for %s to be run, but no program that builds is made of it.",
                submission->program));
    if (builds_first_program(choices))
        report_programs(choices, used, result);
    else if (choices->len > 0 &&
             !report_failure(grader, submission, ((Choice *)choices->pdata[0])->program, result,
                             error))
        return NULL;
    return g_steal_pointer(&choices);
}

// A case that cannot be tried counts as a difference: a person then looks.
static bool fares_otherwise(Judge *judge, const Program *rival, const GPtrArray *cases,
                            const Result *result)
{
    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        const CaseResult *graded = result->cases->pdata[i];
        if (!test->worth.hidden || test->build != rival->settings || case_is_group(test) ||
            graded->verdict == VERDICT_BLOCKED)
            continue;
        g_autoptr(Outcome) outcome = judge_run_program(judge, rival, test, NULL);
        g_auto(Judgement) judgement = {0};
        if (!outcome || !judge_run(judge, test, outcome, &judgement, NULL) ||
            judgement_points(&judgement, test) != graded->score ||
            (judgement.verdict == VERDICT_PASS) != (graded->verdict == VERDICT_PASS))
            return true;
    }
    return false;
}

void builds_note_doubt(Grader *grader, const GPtrArray *choices, const GPtrArray *cases,
                       Result *result)
{
    FOR_EACH (const Choice *, choice, choices) {
        FOR_EACH (const Program *, rival, choice->rivals) {
            if (!fares_otherwise(&grader->judge, rival, cases, result))
                continue;
            add_new(result->program_in_doubt, choice_name_apart(choice->program, rival));
            add_new(result->program_in_doubt, choice_name_apart(rival, choice->program));
        }
    }
}
