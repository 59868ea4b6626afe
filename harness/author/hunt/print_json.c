#include "author/hunt/print.h"
#include "base/text.h"
#include "base/version.h"

// An input is valid UTF-8, and a script that reads this needs it exactly.
static json_t *with_input(json_t *object, const Input *input)
{
    json_object_set_new(object, "input", json_string(input->fields[FIELD_INPUT]));
    json_t *args = input->args ? json_array() : NULL;
    for (char **arg = input->args; arg && *arg; arg++)
        json_array_append_new(args, json_string(*arg));
    if (args)
        json_object_set_new(object, "args", args);
    if (*input->fields[FIELD_CALL])
        json_object_set_new(object, "call", json_string(input->fields[FIELD_CALL]));
    if (input->form->program)
        json_object_set_new(object, "program", json_string(input->form->program));
    return object;
}

static json_t *students_to_json(const GPtrArray *suspects)
{
    json_t *names = json_array();
    for (guint i = 0; i < suspects->len; i++) {
        const Student *student = ((const Suspect *)suspects->pdata[i])->student;
        if (student)
            json_array_append_new(names, json_string(student->id));
    }
    return names;
}

static json_t *mutant_to_json(const void *suspect)
{
    static const char *const kinds[] = {[MUTATION_CHANGED] = "changed",
                                        [MUTATION_DROPPED] = "dropped",
                                        [MUTATION_SWAPPED] = "swapped"};
    const Mutation *mutation = ((const Suspect *)suspect)->mutation;
    g_autofree char *file = text_label(mutation->file->name);
    g_autofree char *before = mutation_before(mutation), *after = mutation_after(mutation);
    return json_pack("{s:s, s:I, s:s, s:s, s:s}", "file", file, "line",
                     (json_int_t)mutation_line(mutation), "kind", kinds[mutation->kind], "before",
                     before, "after", after);
}

static json_t *example_to_json(const void *item)
{
    const HuntFinding *finding = item;
    const Failure *failure = finding->shown.failure;
    return with_input(json_pack("{s:o, s:s, s:s, s:s, s:s, s:s*}", "students",
                                students_to_json(finding->suspects), "expected",
                                finding->shown.expected, "actual", finding->shown.actual, "verdict",
                                verdict_name(finding->shown.verdict), "diagnosis",
                                failure->diagnosis ?: verdict_words(finding->shown.verdict),
                                "source", failure->difference ? failure->difference->source : NULL),
                      finding->input);
}

static json_t *finding_to_json(const void *item)
{
    const HuntFinding *finding = item;
    json_t *object = example_to_json(finding),
           *merged = json_list(finding->merged, example_to_json);
    g_autoptr(GPtrArray) full_marks = suspects_with(finding->suspects, STANDING_FULL_MARKS);
    json_object_set_new(object, "full_marks", students_to_json(full_marks));
    with_input(object, finding->whole);
    if (finding->merged->len > 0)
        json_array_insert_new(merged, 0, example_to_json(finding));
    json_object_set_new(object, "merged", merged);
    if (finding->input->stretch)
        json_object_set_new(object, "question",
                            json_string(STRETCH_WORDS[finding->input->stretch]));
    if (((const Suspect *)finding->suspects->pdata[0])->mutation)
        json_object_set_new(object, "changes", json_list(finding->suspects, mutant_to_json));
    else
        json_object_set_new(object, "disputed", json_boolean(finding->is_disputed));
    return object;
}

static json_t *question_to_json(const void *item)
{
    const Question *question = item;
    const Input *input = question->inputs->pdata[0];
    return with_input(json_pack("{s:s, s:s}", "about", STRETCH_WORDS[input->stretch], "expected",
                                question->answer),
                      input);
}

static json_t *notation_to_json(const void *item)
{
    const Shape *form = item;
    char *const *fields = form->notations;
    json_t *object = json_pack("{s:s*}", "program", form->program);
    for (FormField field = 0; field < FIELD_COUNT; field++)
        if (*fields[field])
            json_object_set_new(object, FIELD_KEYS[field], json_string(fields[field]));
    return object;
}

static json_t *note_to_json(const void *note)
{
    return json_string(note);
}

static json_t *proposal_to_json(const void *item)
{
    const Proposal *proposal = item;
    return with_input(json_pack("{s:s}", "description", proposal->description), proposal->input);
}

json_t *hunt_to_json(const Hunt *hunt)
{
    json_int_t caught = (json_int_t)hunt->caught, suspects = hunt->suspects->len,
               same = hunt->unexposed->len;
    json_t *document =
        json_pack("{s:i, s:o, s:I, s:I, s:b, s:o, s:o, s:o, s:o}", "format", PEGMARK_FORMAT,
                  "findings", json_list(hunt->findings, finding_to_json), "seed",
                  (json_int_t)hunt->options.seed, "searched", hunt->has_class ? suspects : 0,
                  "cut_short", hunt->cut_short, "notes", json_list(hunt->notes, note_to_json),
                  "inferred", json_list(hunt->inferred, notation_to_json), "questions",
                  json_list(hunt->questions, question_to_json), "proposed",
                  json_list(hunt->proposals, proposal_to_json));
    if (!hunt->has_class)
        json_object_update_new(document, json_pack("{s:{s:I, s:I, s:I, s:I}, s:o}", "mutants",
                                                   "made", caught + suspects, "caught", caught,
                                                   "found", suspects - same, "same", same, "same",
                                                   json_list(hunt->unexposed, mutant_to_json)));
    return document;
}
