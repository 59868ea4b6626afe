#include "author/hunt/hunt.h"

#include "author/hunt/answers.h"
#include "author/hunt/dialogue.h"
#include "author/hunt/scratch.h"
#include "author/hunt/traits.h"
#include "author/hunt/values.h"
#include "base/text.h"
#include "run/store/runners.h"

#define SHARE_FOR_INPUTS 0.5 // of the time

// Those that are worth a case come first.
static GPtrArray *make_inputs(Search *search, const GPtrArray *forms, const Constants *constants)
{
    GPtrArray *inputs = inputs_new();
    g_autoptr(GPtrArray) valued = g_ptr_array_new();
    for (guint i = 0; i < forms->len; i++) {
        if (((const Shape *)forms->pdata[i])->is_dialogue)
            dialogue_add_inputs(search, forms->pdata[i], inputs);
        else
            g_ptr_array_add(valued, forms->pdata[i]);
    }
    if (valued->len > 0)
        values_add_inputs(search, valued, constants, inputs);
    for (guint i = 0, wanted = 0; i < inputs->len; i++)
        if (((const Input *)inputs->pdata[i])->purpose)
            g_ptr_array_insert(inputs, (int)wanted++, g_ptr_array_steal_index(inputs, i));
    return inputs;
}

// Whether the suite has a case with this input that grades all that `wanted` does.
static bool suite_has(const Model *model, const Input *input, const Checks *wanted)
{
    for (guint i = 0; i < model->cases->len; i++) {
        const Checks *own = &((const Case *)model->cases->pdata[i])->checks;
        g_auto(GStrv) fields = model_fields_of(model, model->cases->pdata[i]);
        g_autofree char *text = fields ? g_strjoinv("", fields) : NULL;
        if (g_strcmp0(text, input->text) == 0 && (own->expect || own->checker || !wanted->expect) &&
            (own->expect_stderr || !wanted->expect_stderr) &&
            (own->exit_code != EXIT_CODE_ANY || wanted->exit_code == EXIT_CODE_ANY) &&
            own->output_files->len >= wanted->output_files->len)
            return true;
    }
    return false;
}

static void propose(Hunt *hunt, Search *search, Input *input, const char *description)
{
    arena_keep(hunt->arena, g_rc_box_acquire(input), (GDestroyNotify)input_free);
    const Case *test = answer_as_case(search, input, hunt->arena);
    bool is_new = test && !suite_has(search->model, input, &test->checks);
    for (guint i = 0; i < hunt->proposals->len; i++)
        is_new &=
            !g_str_equal(((const Proposal *)hunt->proposals->pdata[i])->input->text, input->text);
    Proposal *proposal = ARENA_NEW(hunt->arena, Proposal);
    *proposal = (Proposal){input, arena_text(hunt->arena, slice_of_string(description)),
                           test ? &test->checks : NULL, &search->model->settings};
    if (is_new)
        g_ptr_array_add(hunt->proposals, proposal);
}

// Takes the first of `left`, and those others about mutants that can share a dialogue with it.
static void propose_finding(Hunt *hunt, Search *search, GPtrArray *left, const Constants *constants)
{
    const HuntFinding *first = g_ptr_array_steal_index(left, 0);
    g_autoptr(Input) input = g_rc_box_acquire(first->input);
    g_autoptr(GPtrArray) caught = g_ptr_array_copy(first->suspects, NULL, NULL);
    for (guint i = 0; !hunt->has_class && input->form->is_dialogue && i < left->len; i++) {
        const HuntFinding *next = left->pdata[i];
        g_autoptr(Input) joined =
            next->input->form == input->form ? dialogue_join(search, input, next->input) : NULL;
        guint before = caught->len;
        g_ptr_array_extend(caught, next->suspects, NULL, NULL);
        if (!joined || !findings_all_fail(search, caught, joined)) {
            g_ptr_array_set_size(caught, (int)before);
            continue;
        }
        input_free(input);
        input = g_steal_pointer(&joined);
        g_ptr_array_remove_index(left, i--);
    }
    g_autoptr(GArray) traits = traits_of(input, "", constants);
    g_autofree char *words = input->form->is_dialogue ? NULL : traits_describe(traits, NULL);
    g_autofree char *cause = hunt->has_class
                                 ? g_strdup_printf("found by hunt in %u of %u submissions",
                                                   caught->len, hunt->suspects->len)
                                 : g_strdup_printf("catches %u mistake%s that hunt planted",
                                                   caught->len, text_plural(caught->len));
    g_autofree char *description = g_strconcat(words ?: "", words ? "; " : "", cause, NULL);
    propose(hunt, search, input, description);
}

// The findings that need a case beside the first `covering` inputs. Of mutants, those are the ones
// that nothing else catches.
static GPtrArray *findings_left(const Hunt *hunt, size_t covering)
{
    GPtrArray *left = g_ptr_array_new();
    g_autoptr(GPtrArray) caught = g_ptr_array_new();
    for (guint i = 0; i < hunt->findings->len; i++) {
        HuntFinding *finding = hunt->findings->pdata[i];
        bool is_needed = hunt->has_class;
        for (guint j = 0; j < finding->suspects->len; j++) {
            const Suspect *suspect = finding->suspects->pdata[j];
            is_needed |=
                suspect->first_failed >= covering && !g_ptr_array_find(caught, suspect, NULL);
        }
        if (!is_needed || finding->is_disputed || finding->input->question)
            continue;
        g_ptr_array_add(left, finding);
        g_ptr_array_extend(caught, finding->failing, NULL, NULL);
    }
    return left;
}

// Without a class: as many of the inputs that are worth a case as leave room for the findings.
static void choose_cases(Hunt *hunt, Search *search, const GPtrArray *inputs,
                         const Constants *constants)
{
    size_t covering = 0;
    while (!hunt->has_class && covering < inputs->len &&
           ((const Input *)inputs->pdata[covering])->purpose)
        covering++;
    g_autoptr(GPtrArray) left = findings_left(hunt, covering);
    // Findings about a dialogue can share a case.
    while (covering > MAX_CASES / 2 &&
           covering + (((const Input *)inputs->pdata[0])->form->is_dialogue ? MIN(left->len, 2)
                                                                            : left->len) >
               MAX_CASES) {
        g_ptr_array_unref(left);
        left = findings_left(hunt, --covering);
    }
    for (size_t i = 0; i < covering; i++)
        propose(hunt, search, inputs->pdata[i], ((const Input *)inputs->pdata[i])->purpose);
    while (left->len > 0 && hunt->proposals->len < MAX_CASES)
        propose_finding(hunt, search, left, constants);
    if (left->len > 0)
        g_ptr_array_add(hunt->notes, g_strdup_printf("One hunt adds at most %d cases, which leaves "
                                                     "out %u finding%s. After --add, hunt again.",
                                                     MAX_CASES, left->len, text_plural(left->len)));
}

static void search_inputs(Hunt *hunt, Search *search)
{
    g_auto(Constants) constants = constants_of(search->reference);
    gint64 deadline_us = search_ration(search, SHARE_FOR_INPUTS);
    answers_learn_habits(search);
    Forms forms = forms_find(search, &constants);
    hunt->forms = forms;
    search->forms = forms.shapes;
    g_autoptr(GPtrArray) inputs = make_inputs(search, forms.shapes, &constants);
    search->deadline_us = deadline_us;
    bool has_answer = false;
    for (guint i = 0; !has_answer && i < inputs->len; i++) {
        g_autoptr(Outcome) answer = answer_to(search, inputs->pdata[i]);
        has_answer = answer && ((const Input *)inputs->pdata[i])->picks->len >
                                   ((const Input *)inputs->pdata[i])->form->is_dialogue;
    }
    if (!has_answer && forms.shapes->len > forms.notations->len && search_goes_on(search) &&
        !search->cut_short)
        fail(&search->error, FAULT_CALLER,
             "%s: the reference crashes, is slow or exits with an error on every input that was "
             "tried; correct `explore`",
             search->grader->suite->path);
    // A class is also tried on what is in question, though nothing comes of that but a finding.
    for (guint i = 0; hunt->has_class && i < forms.questions->len; i++) {
        const GPtrArray *asked = ((const Question *)forms.questions->pdata[i])->inputs;
        for (guint j = 0; j < asked->len; j++)
            g_ptr_array_insert(inputs, (int)MIN(inputs->len, MAX_CASES * (j + 1)),
                               g_rc_box_acquire(asked->pdata[j]));
    }
    hunt->findings = findings_search(search, hunt->suspects, inputs);
    choose_cases(hunt, search, inputs, &constants);
    if (search->is_unsteady)
        g_ptr_array_add(hunt->notes, g_strdup("Some inputs could not be used, since the reference "
                                              "answers them differently each time."));
}

Hunt *hunt_run(const Suite *suite, Runner *runner, const Roster *roster, HuntOptions options,
               GError **error)
{
    Arena *arena = arena_new();
    g_autoptr(Hunt) hunt = g_new(Hunt, 1);
    *hunt = (Hunt){options,
                   arena,
                   roster != NULL,
                   .suspects = arena_array(arena),
                   .findings = arena_array(arena),
                   .proposals = arena_array(arena),
                   .notes = g_ptr_array_new_with_free_func(g_free)};
    const Model *model = arena_keep(arena, model_new(suite), (GDestroyNotify)model_free);
    const char *obstacle = forms_obstacle(suite, model);
    if (obstacle && roster)
        fail(error, FAULT_CALLER, "%s: %s", suite->path, obstacle);
    else if (obstacle)
        g_ptr_array_add(hunt->notes,
                        g_strdup_printf("%c%s.", g_ascii_toupper(*obstacle), obstacle + 1));
    g_autoptr(Scratch) scratch = obstacle && roster ? NULL : scratch_new(error);
    if (!scratch)
        return NULL;
    g_autoptr(RunStore) store = run_store_open(scratch->path, "");
    g_autoptr(Runner) caching = caching_runner_new(store, runner, HOST_QUIET);
    g_auto(Grader) grader = grader_for(suite, runner), stored = grader_for(suite, caching);
    g_autoptr(GRand) random = g_rand_new_with_seed(options.seed);
    Search search = {&grader,        &stored,          scratch->path,           arena,
                     .model = model, .random = random, .effort = options.effort};
    // Where only unit tests run it, the reference need not be a whole program.
    const Case *usual = model->can_judge ? &model->settings : suite->cases->pdata[0];
    search.reference = grader_reference(&stored, usual->build, &search.error);

    if (roster)
        suspects_from_class(&search, roster, hunt->suspects, hunt->notes);
    search.deadline_us = g_get_monotonic_time() + options.time_ms * 1000;
    if (!roster && !search.error)
        hunt->mutants = suspects_from_mutants(&search, hunt->suspects, hunt->notes);
    if (!obstacle && !search.error && (!roster || hunt->suspects->len > 0))
        search_inputs(hunt, &search);
    hunt->cut_short = search.cut_short;
    if (search.error)
        g_propagate_error(error, search.error);
    return search.error ? NULL : g_steal_pointer(&hunt);
}

void hunt_free(Hunt *hunt)
{
    arena_free(hunt->arena);
    g_ptr_array_unref(hunt->notes);
    g_free(hunt);
}

GPtrArray *hunt_unexposed(const Hunt *hunt)
{
    GPtrArray *rest = g_ptr_array_copy(hunt->suspects, NULL, NULL);
    for (guint i = 0; i < hunt->findings->len; i++) {
        const GPtrArray *shown = ((const HuntFinding *)hunt->findings->pdata[i])->suspects;
        for (guint j = 0; j < shown->len; j++)
            g_ptr_array_remove(rest, shown->pdata[j]);
    }
    return rest;
}
