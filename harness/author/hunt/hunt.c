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
static GPtrArray *make_inputs(Search *search, const Forms *forms)
{
    GPtrArray *inputs = inputs_new();
    g_autoptr(GPtrArray) valued = g_ptr_array_new();
    for (guint i = 0; i < forms->shapes->len; i++) {
        Shape *form = forms->shapes->pdata[i];
        if (form->is_dialogue)
            dialogue_add_inputs(search, form, inputs);
        else
            g_ptr_array_add(valued, form);
    }
    values_add_inputs(search, valued, inputs);
    if (inputs->len == 0 && forms->shapes->len > forms->notations->len && search_goes_on(search) &&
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
    for (guint i = 0; i < hunt->proposals->len; i++)
        if (g_str_equal(((const Proposal *)hunt->proposals->pdata[i])->input->text, input->text))
            return true;
    if (hunt->proposals->len == MAX_CASES)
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
static void choose_cases(Hunt *hunt, Search *search, const GPtrArray *inputs)
{
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (guint i = 0; i < hunt->findings->len; i++) {
        HuntFinding *finding = hunt->findings->pdata[i];
        bool is_needed = hunt->has_class;
        for (guint j = 0; !hunt->has_class && j < finding->suspects->len; j++) {
            Input *input = ((const Suspect *)finding->suspects->pdata[j])->first_failed;
            is_needed |= !input || !input->purpose || !propose(hunt, search, input, input->purpose);
        }
        if (is_needed && !finding->is_disputed && !finding->input->stretch)
            g_ptr_array_add(left, finding);
    }
    while (left->len > 0 && hunt->proposals->len < MAX_CASES)
        propose_finding(hunt, search, left);
    if (left->len > 0)
        g_ptr_array_add(hunt->notes, g_strdup_printf("One hunt adds at most %d cases, which leaves "
                                                     "out %u finding%s. After --add, hunt again.",
                                                     MAX_CASES, left->len, text_plural(left->len)));
    for (guint i = 0; !hunt->has_class && i < inputs->len; i++) {
        Input *input = inputs->pdata[i];
        if (input->purpose)
            propose(hunt, search, input, input->purpose);
    }
}

static void search_inputs(Hunt *hunt, Search *search)
{
    search->constants = constants_of(search->reference, search->arena);
    gint64 deadline_us = search_ration(search, SHARE_FOR_INPUTS);
    answers_learn(search);
    hunt->forms = forms_find(search);
    g_autoptr(GPtrArray) inputs = make_inputs(search, &hunt->forms);
    search->deadline_us = deadline_us;
    // A class is also tried on what is in question, though nothing comes of that but a finding.
    for (guint i = 0; hunt->has_class && i < hunt->forms.questions->len; i++) {
        const GPtrArray *asked = ((const Question *)hunt->forms.questions->pdata[i])->inputs;
        for (guint j = 0; j < MIN(asked->len, INPUTS_PER_QUESTION); j++)
            g_ptr_array_insert(inputs, (int)MIN(inputs->len, MAX_CASES * (j + 1)),
                               g_rc_box_acquire(asked->pdata[j]));
    }
    hunt->findings = findings_search(search, hunt->suspects, inputs);
    choose_cases(hunt, search, inputs);
    if (search->is_unsteady)
        g_ptr_array_add(hunt->notes, g_strdup("Some inputs could not be used, since the reference "
                                              "answers them differently each time."));
    g_autofree char *others = text_list(search->model->others);
    if (*others)
        g_ptr_array_add(hunt->notes,
                        g_strdup_printf("Only the program and the settings that most cases share "
                                        "were hunted. No new input was tried for: %s.",
                                        others));
}

static void search_all_suspects(Hunt *hunt, Search *search, const Roster *roster)
{
    // Where only unit tests run it, the reference need not be a whole program.
    const Case *usual = search->model->can_judge ? &search->model->settings
                                                 : search->grader->suite->cases->pdata[0];
    search->reference = grader_reference(search->stored, usual->build, &search->error);
    if (roster)
        suspects_from_class(search, roster, hunt->suspects, hunt->notes);
    search->deadline_us = g_get_monotonic_time() + hunt->options.time_ms * 1000;
    if (!roster && !search->error)
        hunt->caught = suspects_from_mutants(search, hunt->suspects, hunt->notes);
    if (hunt->has_inputs && !search->error && (!roster || hunt->suspects->len > 0))
        search_inputs(hunt, search);
    hunt->cut_short = search->cut_short;
    for (guint i = 0; i < hunt->suspects->len; i++)
        if (!((const Suspect *)hunt->suspects->pdata[i])->is_found)
            g_ptr_array_add(hunt->unexposed, hunt->suspects->pdata[i]);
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
    Arena *arena = arena_new();
    const Model *model = model_new(suite, arena);
    const char *obstacle = forms_obstacle(suite, model);
    g_autoptr(Hunt) hunt = g_new(Hunt, 1);
    *hunt = (Hunt){options,
                   arena,
                   roster != NULL,
                   !obstacle,
                   forms_new(arena),
                   .suspects = arena_array(arena),
                   .findings = arena_array(arena),
                   .proposals = arena_array(arena),
                   .unexposed = arena_array(arena),
                   .notes = g_ptr_array_new_with_free_func(g_free)};
    if (obstacle && roster)
        fail(error, FAULT_CALLER, "%s: %s", suite->path, obstacle);
    else if (obstacle)
        g_ptr_array_add(hunt->notes,
                        g_strdup_printf("%c%s.", g_ascii_toupper(*obstacle), obstacle + 1));
    g_autofree char *folder =
        obstacle && roster ? NULL : g_dir_make_tmp("pegmark-hunt-XXXXXX", error);
    if (!folder)
        return NULL;
    FILE *janitor = start_janitor(folder);
    g_autoptr(RunStore) store = run_store_open(folder, "");
    g_autoptr(Runner) caching = caching_runner_new(store, runner, HOST_QUIET);
    g_auto(Grader) grader = grader_for(suite, runner), stored = grader_for(suite, caching);
    g_autoptr(GRand) random = g_rand_new_with_seed(options.seed);
    Search search = {&grader,
                     &stored,
                     arena,
                     model,
                     .random = random,
                     .effort = options.effort,
                     .resets = ARENA_VALUES(arena, int64_t)};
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
