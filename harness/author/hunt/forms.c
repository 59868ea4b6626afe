#include "author/hunt/forms.h"

#include "author/hunt/answers.h"
#include "author/hunt/draw.h"
#include "author/hunt/shrink.h"
#include "base/text.h"

#include <string.h>

#define MAX_EXAMPLES 50
#define MAX_EXAMPLE_BYTES 8000 // of all together
#define TRIALS_PER_GUESS 16
#define DRAWS_PER_QUESTION 100
#define INPUTS_PER_QUESTION 8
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

const char *forms_obstacle(const Suite *suite, const Model *model)
{
    g_autoptr(GPtrArray) examples = examples_of(model);
    if (!model->can_judge)
        return "no new input can be tried, since no case compares what a program does with what "
               "the reference does; unit tests and interactors do not";
    for (guint i = 0; i < suite->explore->len; i++) {
        const Shape *call = shape_part(suite->explore->pdata[i], FIELD_CALL);
        if ((call->kind != SHAPE_ROW || call->parts->len > 0) !=
            (model->settings.build->calls != NULL))
            return "`explore` does not fit the cases: it must have a `call` just if most of them "
                   "do";
    }
    if (examples->len + suite->explore->len == 0)
        return "there is nothing to type, since no case has both a short input, args or call and "
               "the "
               "suite's own build, files, compare and checker; describe the inputs under `explore`";
    return NULL;
}

static Forms infer(Search *search, const GPtrArray *examples, const Constants *constants,
                   ListGuess lists, Stretch stretch)
{
    Forms forms = {arena_array(search->arena), infer_forms(examples, constants, lists, stretch),
                   arena_array(search->arena)};
    arena_keep(search->arena, forms.notations, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < forms.notations->len;) {
        Shape *form = shape_of_form(search->arena, forms.notations->pdata[i], NULL);
        if (form)
            g_ptr_array_insert(forms.shapes, (int)i++, form);
        else
            g_ptr_array_remove_index(forms.notations, i);
    }
    return forms;
}

static bool are_same(const Forms *a, const Forms *b)
{
    bool is_so = a->notations->len == b->notations->len;
    for (guint i = 0; is_so && i < a->notations->len; i++)
        is_so = g_strv_equal(a->notations->pdata[i], b->notations->pdata[i]);
    return is_so;
}

static size_t count_well_read(Search *search, const Forms *forms, const Constants *constants)
{
    size_t count = 0;
    for (size_t i = 0; forms->shapes->len && i < TRIALS_PER_GUESS && search_goes_on(search); i++) {
        g_autoptr(Input) input = draw_input(search, forms->shapes, constants);
        count += input && answer_reads_all(search, input);
    }
    return count;
}

// The reference says which guess is right. One that goes beyond the examples must do as well as
// any, and is only made of a reference that reads until its input ends.
static ListGuess choose_lists(Search *search, const GPtrArray *examples, const Constants *constants)
{
    if (search->model->settings.build->calls)
        return LISTS_AS_SHOWN;
    Forms shown = infer(search, examples, constants, LISTS_AS_SHOWN, STRETCH_NONE);
    Forms timid = infer(search, examples, constants, LISTS_NONE, STRETCH_NONE);
    size_t score = count_well_read(search, &shown, constants);
    if (2 * score < TRIALS_PER_GUESS && count_well_read(search, &timid, constants) > 2 * score)
        return LISTS_NONE;
    for (ListGuess guess = 0; search->habits.runs_out && guess < LISTS_AS_SHOWN; guess++) {
        Forms bold = infer(search, examples, constants, guess, STRETCH_NONE);
        if (!are_same(&bold, &shown) && count_well_read(search, &bold, constants) >= MAX(score, 1))
            return guess;
    }
    return LISTS_AS_SHOWN;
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

// The text of a function's parameters, if it is at the top level and has them in brackets.
static Slice parameters_of(const Source *source, const Definition *function)
{
    int opening = function->name + 1;
    return function->parent < 0 && !function->is_type && code_is(source->code, opening, "(")
               ? code_between(source->code, opening, code_at(source->code, opening).partner)
               : slice_of_string("");
}

// A function that nothing in the reference uses is there to be called. Where it has the parameters
// of one that an example calls, it gets that example's arguments.
static void add_uncalled(Search *search, GPtrArray *examples)
{
    const FileSet *files = search->reference->recipe->own_files;
    g_autoptr(Source) source =
        fileset_count(files) == 1 ? source_read(fileset_at(files, 0), NULL) : NULL;
    guint count = examples->len;
    for (guint i = 0; source && i < source->definitions->len; i++) {
        const Definition *other = source_definition(source, (int)i);
        g_autofree char *name = slice_to_string(code_at(source->code, other->name).text);
        bool is_used = *name == '_' || source_find_call(source, other->last, name) >= 0 ||
                       code_find(source->code, 0, TOKEN_RUN(name)) < other->name;
        for (guint j = 0; j < count; j++)
            is_used |= g_str_has_prefix(((GStrv)examples->pdata[j])[FIELD_CALL], name);
        for (guint j = 0; !is_used && j < count; j++) {
            GStrv fields = examples->pdata[j];
            const char *arguments = fields[FIELD_CALL] + strcspn(fields[FIELD_CALL], "(");
            g_autofree char *called = g_strndup(fields[FIELD_CALL], arguments - fields[FIELD_CALL]);
            const Definition *model =
                source_definition(source, source_find_definition(source, called));
            g_autofree char *call = g_strconcat(name, arguments, NULL);
            if (model && parameters_of(source, other).length > 2 &&
                slice_equal(parameters_of(source, model), parameters_of(source, other)))
                g_ptr_array_add(examples, g_strdupv((char *[]){call, fields[1], fields[2], NULL}));
        }
    }
}

static bool lies_beyond(void *shapes, const Input *input)
{
    g_autoptr(Input) known = input_recognize(shapes, (const char *const *)input->fields);
    return !known;
}

// It is asked only if the reference has an answer.
static void ask(Search *search, const Forms *forms, const Forms *wider, const Constants *constants,
                const char *kind)
{
    Question *question = ARENA_NEW(search->arena, Question);
    *question = (Question){
        kind, arena_keep(search->arena, inputs_new(), (GDestroyNotify)g_ptr_array_unref), NULL};
    for (size_t i = 0; i < DRAWS_PER_QUESTION && question->inputs->len < INPUTS_PER_QUESTION; i++) {
        g_autoptr(Input) drawn = draw_input(search, wider->shapes, constants);
        if (drawn && lies_beyond(forms->shapes, drawn) && (drawn->question = kind))
            g_ptr_array_add(question->inputs, g_steal_pointer(&drawn));
    }
    for (guint i = 0; i < MIN(question->inputs->len, RUNS_PER_QUESTION) && search_goes_on(search);
         i++) {
        g_autoptr(Input) input =
            input_shrink(question->inputs->pdata[i], SHRINK_ALL, lies_beyond, forms->shapes);
        g_autoptr(Outcome) answer = answer_is_fair(search, input) ? answer_to(search, input) : NULL;
        if (!answer)
            continue;
        input->question = kind;
        g_ptr_array_insert(question->inputs, 0, g_steal_pointer(&input));
        question->answer =
            arena_keep(search->arena,
                       text_from_bytes(slice_trim(answer_text(answer)), MAX_ANSWER_BYTES), g_free);
        g_ptr_array_add(forms->questions, question);
        return;
    }
}

Forms forms_find(Search *search, const Constants *constants)
{
    static const char *const kinds[STRETCH_COUNT] = {
        [STRETCH_NEGATIVE] = "a negative number", [STRETCH_ZERO] = "the number 0",
        [STRETCH_ONE] = "the number 1",           [STRETCH_EMPTY] = "an empty list or text",
        [STRETCH_UNSORTED] = "an unsorted list",  [STRETCH_TIE] = "a tie between two records",
        [STRETCH_CAPITAL] = "a capital letter",
    };
    GPtrArray *explore = search->grader->suite->explore;
    if (explore->len > 0)
        return (Forms){explore, arena_array(search->arena), arena_array(search->arena)};
    g_autoptr(GPtrArray) examples = examples_of(search->model);
    search->habits.lacks_newlines = true;
    for (guint i = 0; i < examples->len; i++)
        search->habits.lacks_newlines &=
            !g_str_has_suffix(((GStrv)examples->pdata[i])[FIELD_INPUT], "\n");
    add_uncalled(search, examples);
    ListGuess lists = choose_lists(search, examples, constants);
    Forms forms = infer(search, examples, constants, lists, STRETCH_NONE);
    for (Stretch stretch = STRETCH_NONE + 1; stretch < STRETCH_COUNT; stretch++) {
        Forms wider = infer(search, examples, constants, lists, stretch);
        if (wider.shapes->len > 0 && !are_same(&wider, &forms))
            ask(search, &forms, &wider, constants, kinds[stretch]);
    }
    if (forms.shapes->len == 1)
        notice_dialogue(forms.shapes->pdata[0]);
    return forms;
}
