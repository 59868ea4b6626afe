#include "author/hunt/example.h"

#include "author/hunt/transcript.h"
#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/compare/prompts.h"
#include "grade/explain/difference/describe.h"

#define MAX_OUTPUT_BYTES_SHOWN 2000
#define MAX_STEPS_IN_PLACE 8
#define MAX_ROWS 3
#define SPARE_RUNS 40

// `text` as far as `line`, or the next line that is not blank. `number` 0 stands for no line.
static Slice text_through(Slice text, Slice line, size_t number)
{
    if (number == 0)
        return text;
    Slice rest = slice_from(text, line.data - text.data);
    while (slice_next_line(&rest, &line) && slice_trim(line).length == 0)
        continue;
    return (Slice){text.data, text.length - rest.length};
}

// With free prompts, the last line before the difference on which something was typed.
static const Row *find_typed_row(const GPtrArray *rows)
{
    const Row *typed = NULL;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = rows->pdata[i];
        if (row->kind != ROW_SAME && row->kind != ROW_GAP)
            break;
        typed = prompts_typed_in(slice_of_string(row->actual.text)).length ? row : typed;
    }
    return typed;
}

// Only the rows where the texts part. What follows is mostly an after-effect.
static void keep_first_rows(Difference *difference, const CompareRules *rules, Slice expected,
                            Slice actual, const Mismatch *lines)
{
    g_autofree char *diagnosis = NULL;
    g_autoptr(Difference) start =
        rules->any_order
            ? NULL
            : difference_describe(rules, difference->source,
                                  text_through(expected, lines->expected, lines->expected_number),
                                  text_through(actual, lines->actual, lines->actual_number),
                                  &diagnosis);
    if (start) {
        g_ptr_array_set_size(difference->rows, 0);
        while (start->rows->len > 0)
            g_ptr_array_add(difference->rows, g_ptr_array_steal_index(start->rows, 0));
        difference->line = start->line;
    }
    const Row *typed = rules->ignore_prompts ? find_typed_row(difference->rows) : NULL;
    for (guint kept = 0; kept < difference->rows->len;) {
        const Row *row = difference->rows->pdata[kept];
        if (row == typed || (row->kind != ROW_SAME && row->kind != ROW_GAP && kept < MAX_ROWS))
            kept++;
        else
            g_ptr_array_remove_index(difference->rows, kept);
    }
    difference->count = difference->shown = difference->rows->len;
}

// Up to the difference both programs printed the same, so the reference's transcript serves.
static void add_dialogue(Search *search, Example *example, const Symptom *symptom,
                         const Mismatch *lines)
{
    g_auto(Typing) typing = steps_type(search->steps, example->script);
    size_t spare_runs = SPARE_RUNS;
    g_autoptr(Transcript) transcript = transcript_new(search, &typing, &spare_runs);
    if (!transcript || !g_bytes_equal(transcript->output, symptom->expected))
        return;
    const char *output = slice_of_bytes(transcript->output).data;
    Slice expected = slice_of_bytes(symptom->expected);
    const char *parting = output + expected.length;
    if (lines->expected_number)
        parting = output + (lines->expected.data - expected.data) +
                  slice_shared_start(lines->expected, lines->actual);
    size_t count = 0;
    while (count < transcript->exchanges->len &&
           transcript_at(transcript, count)->reply.data <= parting)
        count++;
    if (count == 0)
        return;

    const char *typed_at = transcript_at(transcript, count - 1)->reply.data, *at = typed_at;
    while (at > output && at[-1] != '\n')
        at--;
    size_t line = example->difference->line;
    for (const char *byte = typed_at; byte < parting && line > 1; byte++)
        line -= *byte == '\n';
    example->dialogue = dialogue_new();
    for (size_t i = count - MIN(count, MAX_STEPS_IN_PLACE); i < count; i++) {
        const Exchange *exchange = transcript_at(transcript, i);
        if (exchange->reply.data < at)
            continue;
        dialogue_add(example->dialogue, line, false, (Slice){at, exchange->reply.data - at});
        dialogue_add(example->dialogue, line, true,
                     slice_trim(slice_of_string(search->steps->texts->pdata[exchange->step])));
        at = exchange->reply.data;
    }
    const DialoguePiece *last = example->dialogue->pdata[example->dialogue->len - 1];
    example->difference->after_input = g_strdup(last->text);
}

Example *example_new(Search *search, const Script *script, const Symptom *symptom)
{
    Example *example = g_new(Example, 1);
    *example = (Example){script_copy(script),
                         symptom->signature,
                         .subjects = g_ptr_array_new(),
                         .verdict = symptom->verdict,
                         .is_rejected = symptom->is_rejected,
                         .diagnosis = g_strdup(symptom->reason)};
    Slice expected = slice_of_bytes(symptom->expected), actual = slice_of_bytes(symptom->actual);
    const CompareRules *rules = search->model->settings.checks.compare;
    Mismatch lines;
    if (!example->diagnosis && compare_find_mismatch(rules, expected, actual, &lines)) {
        example->difference =
            difference_describe(rules, symptom->source, expected, actual, &example->diagnosis);
        example->is_in_step = slice_count_lines(expected) - lines.expected_number ==
                              slice_count_lines(actual) - lines.actual_number;
        keep_first_rows(example->difference, rules, expected, actual, &lines);
        if (g_str_equal(symptom->source, "stdout") && !rules->any_order)
            add_dialogue(search, example, symptom, &lines);
        expected = slice_of_string(example->difference->expected);
        actual = slice_of_string(example->difference->actual);
    }
    example->expected = text_from_bytes(expected, MAX_OUTPUT_BYTES_SHOWN);
    example->actual = text_from_bytes(actual, MAX_OUTPUT_BYTES_SHOWN);
    return example;
}

void example_free(Example *example)
{
    g_array_unref(example->script);
    g_ptr_array_unref(example->subjects);
    g_clear_pointer(&example->difference, difference_free);
    g_clear_pointer(&example->dialogue, g_ptr_array_unref);
    FREE_ALL(example->diagnosis, example->expected, example->actual, example);
}
