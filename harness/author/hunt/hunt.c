#include "author/hunt/hunt.h"

#include "author/hunt/answers.h"
#include "author/hunt/dialogue.h"
#include "author/hunt/traits.h"
#include "author/hunt/values.h"
#include "base/text.h"
#include "run/store/runners.h"

#include <stdio.h>

#define SHARE_FOR_INPUTS 0.5 // of the time
#define INPUTS_PER_QUESTION 10

// Those that are worth a case come first.
static GPtrArray *make_inputs(Search *search, const GPtrArray *forms)
{
    GPtrArray *inputs = inputs_new();
    g_autoptr(GPtrArray) valued = g_ptr_array_new();
    FOR_EACH (Shape *, form, forms) {
        if (form->is_dialogue)
            dialogue_add_inputs(search, form, inputs);
        else
            g_ptr_array_add(valued, form);
    }
    values_add_inputs(search, valued, inputs);
    if (inputs->len == 0 && search->model->explore->len > 0 && search_goes_on(search) &&
        !search->cut_short && !search->is_unsteady)
        fail(&search->error, FAULT_CALLER,
             "%s: the reference crashes, is slow or exits with an error on every input that was "
             "tried, or does not read just that; correct `explore`",
             search->grader->suite->path);
    return inputs;
}

// Whether the suite has a case with this input that grades all that `wanted` does.
static bool suite_has(const Model *model, const Input *input, const Checks *wanted)
{
    for (guint i = 0; i < model->cases->len; i++) {
        const Checks *own = &((const Case *)model->cases->pdata[i])->checks;
        g_auto(GStrv) fields = model_fields_of(model, model->cases->pdata[i]);
        if (fields && g_strv_equal((const char **)fields, (const char **)input->fields) &&
            (own->expect || own->checker || !wanted->expect) &&
            (own->expect_stderr || !wanted->expect_stderr) &&
            (own->exit_code != EXIT_CODE_ANY || wanted->exit_code == EXIT_CODE_ANY) &&
            own->output_files->len >= wanted->output_files->len)
            return true;
    }
    return false;
}

// False if there is no room for it.
static bool propose(Hunt *hunt, Search *search, Input *input, const char *description)
{
    FOR_EACH (const Proposal *, earlier, hunt->proposals)
        if (earlier->test->build == search->model->settings.build &&
            g_str_equal(earlier->input->text, input->text))
            return true;
    if (hunt->proposals->len == hunt->room)
        return false;
    Proposal *proposal = ARENA_NEW(hunt->arena, Proposal);
    *proposal =
        (Proposal){arena_keep(hunt->arena, g_rc_box_acquire(input), (GDestroyNotify)input_free),
                   arena_text(hunt->arena, slice_of_string(description)),
                   answer_as_case(search, input, hunt->arena)};
    if (proposal->test && !suite_has(search->model, input, &proposal->test->checks))
        g_ptr_array_add(hunt->proposals, proposal);
    return true;
}

// Takes the first of `left`, and those others about mutants that can share a dialogue with it.
static void propose_finding(Hunt *hunt, Search *search, GPtrArray *left)
{
    const HuntFinding *first = g_ptr_array_steal_index(left, 0);
    Input *input = first->whole;
    g_autoptr(GPtrArray) caught = g_ptr_array_copy(first->suspects, NULL, NULL);
    for (guint i = 0; !hunt->has_class && i < left->len; i++) {
        const HuntFinding *next = left->pdata[i];
        g_ptr_array_extend(caught, next->suspects, NULL, NULL);
        Input *joined = findings_join(search, input, next->whole, caught);
        if (joined)
            g_ptr_array_remove_index(left, i--);
        else
            g_ptr_array_set_size(caught, (int)(caught->len - next->suspects->len));
        input = joined ?: input;
    }
    g_autoptr(GArray) traits = traits_of(input, "", &search->constants);
    g_autofree char *words = input->form->is_dialogue ? NULL : traits_describe(traits, NULL);
    g_autofree char *cause = hunt->has_class
                                 ? g_strdup_printf("found by hunt in %u of %u submissions",
                                                   caught->len, hunt->suspects->len)
                                 : g_strdup_printf("catches %u mistake%s that hunt planted",
                                                   caught->len, text_plural(caught->len));
    g_autofree char *description = g_strconcat(words ?: "", words ? "; " : "", cause, NULL);
    propose(hunt, search, input, description);
}

// Without a class, the inputs that are worth a case anyway come first if they catch a mutant, and
// last if they do not. A finding then needs a case only for what those miss.
static void choose_cases(Hunt *hunt, Search *search, const GPtrArray *findings,
                         const GPtrArray *inputs)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    FOR_EACH (HuntFinding *, finding, findings) {
        bool is_needed = hunt->has_class;
        for (guint j = 0; !hunt->has_class && j < finding->suspects->len; j++) {
            Input *input = ((const Suspect *)finding->suspects->pdata[j])->first_failed;
            is_needed |= !input || !input->purpose || !propose(hunt, search, input, input->purpose);
        }
        if (is_needed && !finding->is_disputed && !finding->input->stretch)
            g_ptr_array_add(left, finding);
    }
    while (left->len > 0 && hunt->proposals->len < hunt->room)
        propose_finding(hunt, search, left);
    if (left->len > 0)
        strings_add(hunt->notes,
                    "One hunt adds at most %d cases, which leaves "
                    "out %u finding%s. After --add, hunt again.",
                    MAX_CASES, left->len, text_plural(left->len));
    for (guint i = 0; !hunt->has_class && i < inputs->len; i++) {
        Input *input = inputs->pdata[i];
        if (input->purpose)
            propose(hunt, search, input, input->purpose);
    }
}

static void hunt_program(Hunt *hunt, Search *search)
{
    search->reference =
        grader_reference(search->stored, search->model->settings.build, &search->error);
    GPtrArray *suspects = suspects_to_search(search, hunt->suspects, hunt->notes);
    if (search->error || (hunt->has_class && suspects->len == 0))
        return;
    search->constants = constants_of(search->reference, search->arena);
    search->resets = ARENA_VALUES(search->arena, int64_t);
    gint64 deadline_us = search_ration(search, SHARE_FOR_INPUTS);
    search->calls = NULL;
    answers_learn(search);
    GPtrArray *questions = arena_array(search->arena), *forms = forms_find(search, questions);
    g_autoptr(GPtrArray) inputs = make_inputs(search, forms);
    search->deadline_us = deadline_us;
    // A class is also tried on what is in question, though nothing comes of that but a finding.
    FOR_EACH (const Question *, question, hunt->has_class ? questions : NULL)
        for (guint i = 0; i < MIN(question->inputs->len, INPUTS_PER_QUESTION); i++)
            g_ptr_array_insert(inputs, (int)MIN(inputs->len, MAX_CASES * (i + 1)),
                               g_rc_box_acquire(question->inputs->pdata[i]));
    GPtrArray *findings = findings_search(search, suspects, inputs);
    choose_cases(hunt, search, findings, inputs);
    g_ptr_array_extend(hunt->findings, findings, NULL, NULL);
    g_ptr_array_extend(hunt->questions, questions, NULL, NULL);
    if (search->model->explore->len == 0)
        g_ptr_array_extend(hunt->inferred, forms, NULL, NULL);
}

// Each gets an even share of the time and of the cases that are left.
static void hunt_programs(Hunt *hunt, Search *search, const GPtrArray *models)
{
    g_autoptr(GPtrArray) tried = g_ptr_array_new(), others = g_ptr_array_new();
    for (guint i = 0, left = models->len; left > 0 && !search->error; i++, left--) {
        search->model = models->pdata[i];
        hunt->room = hunt->proposals->len + (MAX_CASES - hunt->proposals->len + left - 1) / left;
        gint64 deadline_us = search_ration(search, 1.0 / left);
        hunt_program(hunt, search);
        search->deadline_us = deadline_us;
        g_ptr_array_extend(tried, search->model->cases, NULL, NULL);
    }
    if (search->is_unsteady)
        strings_add(hunt->notes, "Some inputs could not be used, since the reference "
                                 "answers them differently each time.");
    FOR_EACH (Case *, test, search->grader->suite->cases)
        if (!case_is_group(test) && !g_ptr_array_find(tried, test, NULL))
            g_ptr_array_add(others, test->name);
    g_autofree char *names = text_list(others);
    if (*names)
        strings_add(hunt->notes,
                    "No new input was tried for these cases, which have settings of their "
                    "own or nothing to vary: %s.",
                    names);
}

// The models that have something to type. If there is none, that fails a hunt with a class.
static GPtrArray *choose_models(Hunt *hunt, Search *search)
{
    const Suite *suite = search->grader->suite;
    GPtrArray *all = models_of(suite, search->arena), *models = arena_array(search->arena);
    size_t forms = 0;
    FOR_EACH (Model *, model, all) {
        forms += model->explore->len;
        if (!forms_obstacle(model))
            g_ptr_array_add(models, model);
    }
    hunt->has_inputs = models->len > 0;
    search->model = hunt->has_inputs ? models->pdata[0] : all->pdata[0];
    const char *obstacle = forms < suite->explore->len
                               ? "`explore` names a `program` that no case has"
                               : forms_obstacle(search->model);
    if (obstacle && (hunt->has_class || hunt->has_inputs))
        fail(&search->error, FAULT_CALLER, "%s: %s", suite->path, obstacle);
    else if (obstacle)
        strings_add(hunt->notes, "%c%s.", g_ascii_toupper(*obstacle), obstacle + 1);
    return models;
}

static void search_all_suspects(Hunt *hunt, Search *search, const Roster *roster)
{
    const GPtrArray *models = choose_models(hunt, search);
    // Where only unit tests run it, the reference need not be a whole program.
    const Model *model = search->model;
    const Case *usual =
        model->can_judge ? &model->settings : search->grader->suite->cases->pdata[0];
    const Program *reference =
        search->error ? NULL : grader_reference(search->stored, usual->build, &search->error);
    if (!reference)
        return;
    if (roster)
        suspects_from_class(search, roster, hunt->suspects, hunt->notes);
    search->deadline_us = g_get_monotonic_time() + hunt->options.time_ms * 1000;
    const Language *language =
        model->can_judge && !usual->build->has_siblings ? reference->recipe->language : NULL;
    if (!roster)
        hunt->caught = suspects_from_mutants(search, language, hunt->suspects, hunt->notes);
    if (hunt->has_inputs)
        hunt_programs(hunt, search, models);
    hunt->cut_short = search->cut_short;
    FOR_EACH (Suspect *, suspect, hunt->suspects)
        if (!suspect->is_found)
            g_ptr_array_add(hunt->unexposed, suspect);
}

// A shell that removes the folder once its input is closed, however this process ends.
static FILE *start_janitor(const char *folder)
{
    g_autofree char *quoted = g_shell_quote(folder);
    g_autofree char *script =
        g_strconcat("trap '' HUP INT TERM; read -r _; /bin/rm -rf -- ", quoted, NULL);
    return popen(script, "we");
}

Hunt *hunt_run(const Suite *suite, Runner *runner, const Roster *roster, HuntOptions options,
               GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("pegmark-hunt-XXXXXX", error);
    if (!folder)
        return NULL;
    Arena *arena = arena_new();
    g_autoptr(Hunt) hunt = g_new(Hunt, 1);
    *hunt = (Hunt){options,
                   arena,
                   roster != NULL,
                   .inferred = arena_array(arena),
                   .questions = arena_array(arena),
                   .suspects = arena_array(arena),
                   .findings = arena_array(arena),
                   .proposals = arena_array(arena),
                   .unexposed = arena_array(arena),
                   .notes = strings_new()};
    FILE *janitor = start_janitor(folder);
    g_autoptr(RunStore) store = run_store_open(folder, "");
    g_autoptr(Runner) caching = caching_runner_new(store, runner, HOST_QUIET);
    g_auto(Grader) grader = grader_for(suite, runner), stored = grader_for(suite, caching);
    g_autoptr(GRand) random = g_rand_new_with_seed(options.seed);
    Search search = {&grader, &stored, arena, .random = random, .effort = options.effort};
    search_all_suspects(hunt, &search, roster);
    g_clear_pointer(&janitor, pclose);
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
