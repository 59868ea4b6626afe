#include "author/hunt/print.h"
#include "base/text.h"
#include "base/version.h"

// Steps are valid UTF-8, and a script that reads this needs the input exactly.
static json_t *input_to_json(const Hunt *hunt, const Script *script)
{
    g_autoptr(GBytes) bytes = steps_input(hunt->steps, script);
    Slice input = slice_of_bytes(bytes);
    return json_stringn(input.data, input.length);
}

static json_t *students_to_json(const GPtrArray *subjects)
{
    json_t *names = json_array();
    for (guint i = 0; i < subjects->len; i++) {
        const Student *student = ((const Subject *)subjects->pdata[i])->student;
        if (student)
            json_array_append_new(names, json_string(student->id));
    }
    return names;
}

static json_t *mutant_to_json(const void *subject)
{
    static const char *const kinds[] = {[MUTATION_CHANGED] = "changed",
                                        [MUTATION_DROPPED] = "dropped",
                                        [MUTATION_SWAPPED] = "swapped"};
    const Mutation *mutation = ((const Subject *)subject)->mutation;
    g_autofree char *file = text_label(mutation->file->name);
    g_autofree char *before = mutation_before(mutation), *after = mutation_after(mutation);
    return json_pack("{s:s, s:I, s:s, s:s, s:s}", "file", file, "line",
                     (json_int_t)mutation_line(mutation), "kind", kinds[mutation->kind], "before",
                     before, "after", after);
}

static json_t *example_to_json(const Hunt *hunt, const Example *example, const Script *script,
                               const GPtrArray *subjects)
{
    return json_pack("{s:o, s:o, s:s, s:s, s:s, s:s, s:s*}", "input", input_to_json(hunt, script),
                     "students", students_to_json(subjects), "expected", example->expected,
                     "actual", example->actual, "verdict", verdict_name(example->verdict),
                     "diagnosis", example->diagnosis, "source",
                     example->difference ? example->difference->source : NULL);
}

static json_t *deviation_to_json(const Hunt *hunt, const Deviation *deviation)
{
    const GPtrArray *examples = deviation->examples;
    json_t *finding =
        example_to_json(hunt, examples->pdata[0], deviation->script, deviation->subjects);
    g_autoptr(GPtrArray) full_marks = subjects_with(deviation->subjects, STANDING_FULL_MARKS);
    json_object_set_new(finding, "full_marks", students_to_json(full_marks));
    json_t *parts = json_array();
    for (guint i = 0; examples->len > 1 && i < examples->len; i++) {
        const Example *example = examples->pdata[i];
        json_array_append_new(parts,
                              example_to_json(hunt, example, example->script, example->subjects));
    }
    json_object_set_new(finding, "merged", parts);
    if (hunt->mutants)
        json_object_set_new(finding, "changes", json_list(deviation->subjects, mutant_to_json));
    return finding;
}

static json_t *note_to_json(const void *note)
{
    return json_string(note);
}

static json_t *proposal_to_json(const void *item)
{
    const Proposal *proposal = item;
    Slice input = slice_of_bytes(proposal->input);
    return json_pack("{s:s, s:s%}", "description", proposal->description, "input", input.data,
                     input.length);
}

static void add_mutants(json_t *document, const Hunt *hunt)
{
    g_autoptr(GPtrArray) same = hunt_unexposed(hunt);
    json_object_set_new(document, "mutants",
                        json_pack("{s:I, s:I, s:I, s:I}", "made", (json_int_t)hunt->mutants->made,
                                  "caught", (json_int_t)hunt->mutants->caught, "found",
                                  (json_int_t)(hunt->subjects->len - same->len), "same",
                                  (json_int_t)same->len));
    json_object_set_new(document, "same", json_list(same, mutant_to_json));
}

json_t *hunt_to_json(const Hunt *hunt)
{
    json_t *findings = json_array();
    for (guint i = 0; i < hunt->deviations->len; i++)
        json_array_append_new(findings, deviation_to_json(hunt, hunt->deviations->pdata[i]));
    json_t *document =
        json_pack("{s:i, s:o, s:I, s:I, s:b, s:o, s:o}", "format", PEGMARK_FORMAT, "findings",
                  findings, "seed", (json_int_t)hunt->options.seed, "searched",
                  (json_int_t)(hunt->mutants ? 0 : hunt->subjects->len), "cut_short",
                  hunt->cut_short, "notes", json_list(hunt->notes, note_to_json), "proposed",
                  json_list(hunt->proposals, proposal_to_json));
    if (hunt->mutants)
        add_mutants(document, hunt);
    return document;
}
