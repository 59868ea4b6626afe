#include "author/hunt/pauses.h"

#include "author/hunt/shape.h"
#include "grade/launch/launch.h"

#include <string.h>

// Over fewer steps than this, the number of prompts could be right by chance.
#define MIN_STEPS_BY_PROMPT 8

static guint32 offset_at(const GArray *offsets, size_t index)
{
    return g_array_index(offsets, guint32, index);
}

// False if the reference does not behave on a terminal as it did, or reads all before it replies.
static bool ask_terminal(Search *search, const Typing *typing, GBytes *output, GArray *pauses)
{
    Case test = model_case(search->model, typing->input, NULL);
    test.run.streams = STREAMS_TERMINAL;
    g_autoptr(Outcome) replay = program_run(search->grader->runner, search->reference, &test, NULL);
    if (!replay || !g_bytes_equal(replay->output, output))
        return false;
    size_t size;
    const Turn *turns = g_bytes_get_data(replay->turns, &size);
    for (size_t i = 0; i < size / sizeof(Turn); i++) {
        bool is_past_input = turns[i].input_end == (i ? turns[i - 1].input_end : 0);
        while (pauses->len < typing->starts->len &&
               (is_past_input || turns[i].input_end > offset_at(typing->starts, pauses->len)))
            g_array_append_val(pauses, turns[i].output_offset);
    }
    return pauses->len > 0 && (pauses->len < MIN(typing->starts->len, 3) ||
                               offset_at(pauses, 0) < offset_at(pauses, pauses->len - 1));
}

typedef struct {
    Search *search;
    const Typing *typing;
    Slice output;
    guint32 *pauses;
    Slice prompt; // what the output ends with at every pause that is known
    bool has_prompt;
    size_t *spare_runs;
} Bisection;

// What it prints for the first `count` steps, `times` over, and the end.
static GBytes *output_for_start(Bisection *bisection, size_t count, size_t times)
{
    const Typing *typing = bisection->typing;
    Slice input = slice_of_bytes(typing->input);
    Slice end = slice_from(input, offset_at(typing->starts, typing->script->len));
    GString *start = g_string_new(NULL);
    while (times-- > 0)
        g_string_append_len(start, input.data, offset_at(typing->starts, count));
    g_autoptr(GBytes) shorter =
        g_string_free_to_bytes(g_string_append_len(start, end.data, (gssize)end.length));
    g_autoptr(Outcome) answer = search_answer_to(bisection->search, shorter, PATIENCE_SHORT);
    *bisection->spare_runs -= *bisection->spare_runs > 0;
    return answer ? g_bytes_ref(answer->output) : NULL;
}

// How many bytes they share at their starts, but for a word that they only begin alike.
static size_t shared_words(Slice a, Slice b)
{
    size_t length = slice_shared_start(a, b);
    bool parts = length < a.length && length < b.length;
    while (parts && length > 0 && g_ascii_isalnum(a.data[length - 1]))
        length--;
    return length;
}

static void measure(Bisection *bisection, size_t count, size_t least, size_t most)
{
    g_autoptr(GBytes) so_far = output_for_start(bisection, count, 1);
    size_t shared = shared_words(slice_of_bytes(so_far), bisection->output);
    Slice printed = {bisection->output.data, CLAMP(shared, least, most)};
    bisection->pauses[count] = (guint32)printed.length;
    if (printed.length == 0 || printed.length == bisection->output.length)
        return;
    size_t length =
        bisection->has_prompt ? slice_shared_end(bisection->prompt, printed) : printed.length;
    bisection->prompt = slice_from(printed, printed.length - length);
    bisection->has_prompt = true;
}

// True if the prompt comes once for each step between two known pauses.
static bool split_at_prompts(Bisection *bisection, size_t first, size_t last)
{
    const char *output = bisection->output.data, *end = output + bisection->pauses[last];
    Slice prompt = bisection->prompt;
    size_t step = first;
    for (const char *at = output + bisection->pauses[first]; at < end;) {
        at = prompt.length ? memmem(at, end - at, prompt.data, prompt.length) : NULL;
        if (!at || step == last)
            return false;
        at += prompt.length;
        if (++step < last)
            bisection->pauses[step] = (guint32)(at - output);
    }
    return step == last;
}

// Finds the pauses between two that are known. False if the runs are used up.
static bool bisect(Bisection *bisection, size_t first, size_t last)
{
    guint32 *pauses = bisection->pauses;
    if (last - first >= MIN_STEPS_BY_PROMPT && split_at_prompts(bisection, first, last))
        return true;
    for (size_t i = first + 1; i < last; i++)
        pauses[i] = pauses[first];
    if (last - first < 2 || pauses[first] == pauses[last])
        return true;
    if (*bisection->spare_runs == 0)
        return false;
    size_t middle = (first + last) / 2;
    measure(bisection, middle, pauses[first], pauses[last]);
    return bisect(bisection, first, middle) && bisect(bisection, middle, last);
}

// A terminal that told no more may still have told the first of `pauses`.
static bool ask_shorter_inputs(Bisection bisection, GArray *pauses)
{
    size_t steps = bisection.typing->script->len, length = bisection.output.length;
    bisection.pauses = (guint32 *)g_array_set_size(pauses, (guint)steps + 1)->data;
    if (*bisection.spare_runs == 0)
        return false;
    measure(&bisection, 0, bisection.pauses[0], length);
    // Typing it all again shows where the last reply ends, or else that the program had ended.
    g_autoptr(GBytes) twice = output_for_start(&bisection, steps, 2);
    bool ends = steps > 0 && twice && slice_equal(slice_of_bytes(twice), bisection.output);

    if (steps > 0) {
        size_t last = twice ? shared_words(slice_of_bytes(twice), bisection.output) : length;
        bisection.pauses[steps] = (guint32)MAX(last, bisection.pauses[0]);
    }
    if (!bisect(&bisection, 0, steps))
        return false;
    size_t read = 1;
    while (ends && bisection.pauses[read] < length)
        read++;
    g_array_set_size(pauses, (guint)(ends ? read : steps + 1));
    return true;
}

GArray *pauses_find(Search *search, const Typing *typing, GBytes *output, size_t *spare_runs)
{
    g_autoptr(GArray) pauses = g_array_new(FALSE, TRUE, sizeof(guint32));
    Bisection bisection = {search, typing, slice_of_bytes(output), .spare_runs = spare_runs};
    bool found =
        ask_terminal(search, typing, output, pauses) || ask_shorter_inputs(bisection, pauses);
    return found ? g_steal_pointer(&pauses) : NULL;
}
