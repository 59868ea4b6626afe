#include "author/hunt/forms.h"

#include "author/hunt/answers.h"
#include "author/hunt/draw.h"
#include "author/hunt/shrink.h"
#include "base/search.h"
#include "base/text.h"

#include <float.h>
#include <string.h>

#define MAX_EXAMPLES 50
#define MAX_EXAMPLE_BYTES 8000 // of all together
#define TRIALS_PER_GUESS 16
#define DRAWS_PER_QUESTION 100
#define RUNS_PER_QUESTION 4
#define MAX_ANSWER_BYTES 60
#define LEAST_DIALOGUE_STEPS 16

// Of GStrv.
static GPtrArray *examples_of(const Model *model)
{
    GPtrArray *examples = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    size_t room = MAX_EXAMPLE_BYTES;
    for (guint i = 0; i < model->examples->len && examples->len < MAX_EXAMPLES; i++) {
        g_auto(GStrv) fields = model_fields_of(model, model->examples->pdata[i]);
        size_t bytes = fields ? strlen(fields[0]) + strlen(fields[1]) + strlen(fields[2]) : 0;
        if (bytes == 0 || bytes > room)
            continue;
        room -= bytes;
        g_ptr_array_add(examples, g_steal_pointer(&fields));
    }
    return examples;
}

const char *forms_obstacle(const Model *model)
{
    g_autoptr(GPtrArray) examples = examples_of(model);
    if (!model->can_judge)
        return "no new input can be tried, since no case compares what a program does with what "
               "the reference does; unit tests and interactors do not";
    FOR_EACH (const Shape *, form, model->explore) {
        const Shape *call = shape_part(form, FIELD_CALL);
        if ((call->kind != SHAPE_ROW || call->parts->len > 0) !=
            (model->settings.build->calls != NULL))
            return "`explore` does not fit the cases: it must have a `call` just if most of them "
                   "do";
    }
    if (examples->len + model->explore->len == 0)
        return "there is nothing to type, since no case has both a short input, args or call and "
               "the suite's own build, compare and checker; describe the inputs under "
               "`explore`";
    return NULL;
}

// NULL if the notations are too large for one.
static Shape *form_of(Search *search, char *const *notations)
{
    Shape *form = shape_of_form(search->arena, (const char *const *)notations, NULL);
    if (form) {
        form->program = search->model->settings.build->program;
        form->notations =
            arena_keep(search->arena, g_strdupv((char **)notations), (GDestroyNotify)g_strfreev);
    }
    return form;
}

static GPtrArray *infer(Search *search, const GPtrArray *examples, ListGuess lists)
{
    GPtrArray *forms = arena_array(search->arena);
    g_autoptr(GPtrArray) all = infer_forms(examples, &search->constants, lists);
    FOR_EACH (char **, notations, all) {
        Shape *form = form_of(search, notations);
        if (form)
            g_ptr_array_add(forms, form);
    }
    return forms;
}

// The share of some inputs of these forms that the reference reads well.
static double share_well_read(Search *search, const GPtrArray *forms)
{
    g_autoptr(GPtrArray) inputs = draw_inputs(search, forms, STRETCH_NONE, TRIALS_PER_GUESS);
    double count = 0;
    for (guint i = 0; i < inputs->len && search_goes_on(search); i++)
        count += answer_reads_all(search, inputs->pdata[i]);
    return count / MAX(inputs->len, 1);
}

static bool has_lone_value(const GPtrArray *examples)
{
    FOR_EACH (char **, fields, examples)
        if (search_has("^\\S+\\s*\\z", fields[FIELD_INPUT]))
            return true;
    return false;
}

// The reference says which guess is right. One that goes beyond the examples must do as well as
// any, and is only made of a reference that reads until its input ends.
static GPtrArray *choose_guess(Search *search, const GPtrArray *examples)
{
    GPtrArray *shown = infer(search, examples, LISTS_AS_SHOWN);
    if (search->model->settings.build->calls)
        return shown;
    double share = share_well_read(search, shown);
    GPtrArray *other = share < 0.5 ? infer(search, examples, LISTS_NONE) : shown;
    if (share < 0.5 && share_well_read(search, other) > 2 * share) {
        // It may ask again until its one value is valid, which only some lists of values will suit.
        if (share > 0 && has_lone_value(examples))
            g_ptr_array_extend(other, shown, NULL, NULL);
        return other;
    }
    for (ListGuess guess = 0; answers_run_out(search) && guess < LISTS_AS_SHOWN; guess++) {
        other = infer(search, examples, guess);
        if (share_well_read(search, other) >= MAX(share, DBL_MIN))
            return other;
    }
    return shown;
}

// A list of commands with a word that ends it.
static void notice_dialogue(Shape *form)
{
    const Shape *input = shape_part(form, FIELD_INPUT);
    bool is_so =
        input->kind == SHAPE_ROW && input->parts->len == 2 &&
        shape_part(form, FIELD_CALL)->parts->len + shape_part(form, FIELD_ARGS)->parts->len == 0 &&
        !*shape_part(form, FIELD_ARGS)->text;
    Shape *list = is_so ? input->parts->pdata[0] : NULL;
    is_so = is_so && list->kind == SHAPE_LIST && shape_part(list, 0)->kind == SHAPE_CHOICE &&
            !list->is_text && slice_trim(slice_of_string(shape_part(input, 1)->text)).length > 0;
    for (guint i = 0; is_so && i < shape_part(list, 0)->parts->len; i++)
        is_so = shape_part(shape_part(list, 0), i)->kind == SHAPE_TEXT;
    form->is_dialogue = is_so;
    if (is_so)
        list->high = MAX(list->high, LEAST_DIALOGUE_STEPS);
}

static bool is_stretched(G_GNUC_UNUSED void *state, const Input *input)
{
    return input->stretch;
}

// It is asked only if the reference has an answer.
static void ask(Search *search, const GPtrArray *shapes, Stretch stretch, GPtrArray *questions)
{
    GPtrArray *inputs = draw_inputs(search, shapes, stretch, DRAWS_PER_QUESTION);
    arena_keep(search->arena, inputs, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < MIN(inputs->len, RUNS_PER_QUESTION) && search_goes_on(search); i++) {
        g_autoptr(Input) input = input_shrink(inputs->pdata[i], SHRINK_ALL, is_stretched, NULL);
        g_autoptr(Outcome) answer = answer_is_fair(search, input) ? answer_to(search, input) : NULL;
        if (!answer)
            continue;
        g_ptr_array_insert(inputs, 0, g_steal_pointer(&input));
        char *text = text_from_bytes(slice_trim(answer_text(answer)), MAX_ANSWER_BYTES);
        Question *question = ARENA_NEW(search->arena, Question);
        *question = (Question){inputs, arena_keep(search->arena, text, g_free)};
        g_ptr_array_add(questions, question);
        return;
    }
}

// With their brackets. They are empty unless it is a function at the top level.
static Slice parameters_of(const Code *code, const Definition *function)
{
    int opening = function && function->parent < 0 && !function->is_type ? function->name + 1 : -1;
    return code_is(code, opening, "(") ? code_between(code, opening, code_at(code, opening).partner)
                                       : slice_of_string("");
}

// A function that neither a case nor the reference calls may be a part of the assignment, or dead
// code. It is tried with the arguments of one that has the same parameters.
static GPtrArray *forms_of_uncalled(Search *search, const Source *source,
                                    const Definition *function, const GPtrArray *forms)
{
    const Code *code = source->code;
    GPtrArray *own = arena_array(search->arena);
    g_autofree char *name = slice_to_string(code_at(code, function->name).text);
    if (code_find(code, code_find(code, 0, TOKEN_RUN(name)) + 1, TOKEN_RUN(name)) >= 0)
        return own;
    FOR_EACH (const Shape *, form, forms) {
        char *const *fields = form->notations;
        g_autofree char *called = g_strndup(*fields, strcspn(*fields, "("));
        const Definition *model = source_definition(source, source_find_definition(source, called));
        if (model == function)
            return arena_array(search->arena);
        g_autofree char *call = g_strconcat(name, *fields + strlen(called), NULL);
        Shape *alike = form_of(search, (char *[]){call, fields[1], fields[2], NULL});
        if (alike && model &&
            slice_equal(parameters_of(code, model), parameters_of(code, function))) {
            alike->is_uncalled = true;
            g_ptr_array_add(own, alike);
        }
    }
    return own;
}

GPtrArray *forms_find(Search *search, GPtrArray *questions)
{
    if (search->model->explore->len > 0)
        return search->model->explore;
    g_autoptr(GPtrArray) examples = examples_of(search->model);
    GPtrArray *forms = choose_guess(search, examples);
    for (Stretch stretch = STRETCH_NONE + 1; stretch < STRETCH_CALL; stretch++)
        ask(search, forms, stretch, questions);
    const FileSet *files = search->reference->recipe->own_files;
    g_autoptr(Source) source =
        fileset_count(files) == 1 ? source_read(fileset_at(files, 0), NULL) : NULL;
    for (guint i = 0; source && i < source->definitions->len; i++)
        ask(search, forms_of_uncalled(search, source, source_definition(source, (int)i), forms),
            STRETCH_CALL, questions);
    if (forms->len == 1)
        notice_dialogue(forms->pdata[0]);
    return forms;
}
