#include "hunt/transcript.h"

#include "hunt/shape.h"

#define SPARE_RUNS_FOR_ENDING 40

// Below, `asked` holds for each step how much had been printed when the reference came to read it.
// One more follows if it read on after the last step.

static guint32 asked_at(const GArray *asked, size_t index)
{
    return g_array_index(asked, guint32, index);
}

// False if the reference does not behave on a terminal as it did, or reads all before it replies.
static bool ask_terminal(Search *search, const Typing *typing, GBytes *output, GArray *asked)
{
    g_autoptr(Outcome) replay = search_run(search, search->reference, typing->input, PATIENCE_SHORT,
                                           STREAMS_TERMINAL, NULL);
    if (!replay || !g_bytes_equal(replay->output, output))
        return false;
    size_t size;
    const Turn *turns = g_bytes_get_data(replay->turns, &size);
    for (size_t i = 0; i < size / sizeof(Turn); i++) {
        bool is_past_input = turns[i].input_end == (i ? turns[i - 1].input_end : 0);
        while (asked->len < typing->starts->len &&
               (is_past_input || turns[i].input_end > asked_at(typing->starts, asked->len)))
            g_array_append_val(asked, turns[i].output_offset);
    }
    return asked->len > 0 && (asked->len < MIN(typing->starts->len, 3) ||
                              asked_at(asked, 0) < asked_at(asked, asked->len - 1));
}

// The first `count` steps, `times` over, and the end.
static GBytes *output_for_start(Search *search, const Typing *typing, size_t count, size_t times)
{
    Slice input = slice_of_bytes(typing->input);
    Slice end = slice_from(input, asked_at(typing->starts, typing->script->len));
    GString *start = g_string_new(NULL);
    while (times-- > 0)
        g_string_append_len(start, input.data, asked_at(typing->starts, count));
    g_autoptr(GBytes) shorter =
        g_string_free_to_bytes(g_string_append_len(start, end.data, (gssize)end.length));
    g_autoptr(Outcome) answer = search_answer_to(search, shorter, PATIENCE_SHORT);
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

static void ask_step_by_step(Search *search, const Typing *typing, GBytes *output, GArray *asked)
{
    g_array_set_size(asked, 0);
    g_autoptr(GBytes) twice = output_for_start(search, typing, typing->script->len, 2);
    bool ends = twice && g_bytes_equal(twice, output);
    guint32 printed = 0;
    for (size_t count = 0; count < typing->starts->len; count++) {
        g_autoptr(GBytes) so_far = output_for_start(search, typing, count, 1);
        if (ends && so_far && count > 0 && g_bytes_equal(so_far, output))
            break;
        printed =
            MAX(printed, (guint32)shared_words(slice_of_bytes(so_far), slice_of_bytes(output)));
        g_array_append_val(asked, printed);
    }
}

static Transcript *transcript_start(GBytes *output, bool ends)
{
    Transcript *transcript = g_new(Transcript, 1);
    *transcript =
        (Transcript){g_bytes_ref(output), g_array_new(FALSE, FALSE, sizeof(Exchange)), ends};
    return transcript;
}

static void add_exchange(Transcript *transcript, guint32 step, size_t start, size_t end)
{
    Slice reply = {slice_of_bytes(transcript->output).data + start, end - start};
    Exchange exchange = {step, reply, shape_add(SHAPE_EMPTY, reply, SHAPE_WORDS)};
    g_array_append_val(transcript->exchanges, exchange);
}

Transcript *transcript_new(Search *search, const Typing *typing, size_t *spare_runs)
{
    g_autoptr(Outcome) answer = search_answer_to(search, typing->input, PATIENCE_SHORT);
    if (!answer)
        return NULL;
    g_autoptr(GArray) asked = g_array_new(FALSE, FALSE, sizeof(guint32));
    if (!ask_terminal(search, typing, answer->output, asked)) {
        if (*spare_runs < typing->starts->len)
            return NULL;
        *spare_runs -= typing->starts->len;
        ask_step_by_step(search, typing, answer->output, asked);
    }
    size_t length = g_bytes_get_size(answer->output);
    Transcript *transcript = transcript_start(answer->output, asked->len <= typing->script->len);
    for (size_t i = 0; i < MIN(asked->len, typing->script->len); i++)
        add_exchange(transcript, script_at(typing->script, i), MIN(asked_at(asked, i), length),
                     i + 1 < asked->len ? MIN(asked_at(asked, i + 1), length) : length);
    return transcript;
}

void transcript_free(Transcript *transcript)
{
    g_bytes_unref(transcript->output);
    g_array_unref(transcript->exchanges);
    g_free(transcript);
}

const Exchange *transcript_at(const Transcript *transcript, size_t index)
{
    return &g_array_index(transcript->exchanges, Exchange, index);
}

bool reference_ends_on(Search *search, const Typing *typing)
{
    g_autoptr(Transcript) transcript =
        transcript_new(search, typing, &(size_t){SPARE_RUNS_FOR_ENDING});
    return transcript && transcript->ends;
}

bool reference_ends_every_case(Search *search)
{
    const GPtrArray *cases = search->model->cases;
    bool ends = cases->len > 0 && !search->steps->end;
    for (guint i = 0; ends && i < cases->len; i++) {
        g_auto(Typing) typing =
            steps_recognize(search->steps, ((const Case *)cases->pdata[i])->run.input);
        ends = reference_ends_on(search, &typing);
    }
    return ends;
}

GVariant *transcript_to_variant(const Transcript *transcript)
{
    GVariantBuilder exchanges;
    g_variant_builder_init(&exchanges, G_VARIANT_TYPE("a(uuu)"));
    for (guint i = 0; i < transcript->exchanges->len; i++) {
        const Exchange *exchange = transcript_at(transcript, i);
        guint32 start = (guint32)(exchange->reply.data - slice_of_bytes(transcript->output).data);
        g_variant_builder_add(&exchanges, "(uuu)", exchange->step, start,
                              start + (guint32)exchange->reply.length);
    }
    return g_variant_new("(@aya(uuu)b)", bytes_to_variant(transcript->output), &exchanges,
                         transcript->ends);
}

Transcript *transcript_from_variant(GVariant *variant)
{
    g_autoptr(GVariant) bytes = NULL;
    g_autoptr(GVariantIter) each = NULL;
    gboolean ends;
    g_variant_get(variant, "(@aya(uuu)b)", &bytes, &each, &ends);
    g_autoptr(GBytes) output = g_variant_get_data_as_bytes(bytes);
    Transcript *transcript = transcript_start(output, ends);
    for (guint32 step, start, end; g_variant_iter_next(each, "(uuu)", &step, &start, &end);)
        add_exchange(transcript, step, start, end);
    return transcript;
}
