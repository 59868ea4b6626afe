#include "author/hunt/transcript.h"

#include "author/hunt/pauses.h"
#include "author/hunt/shape.h"

#define SPARE_RUNS_FOR_ENDING 40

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
    g_autoptr(GArray) array =
        answer ? pauses_find(search, typing, answer->output, spare_runs) : NULL;
    if (!array)
        return NULL;
    const guint32 *pauses = (const guint32 *)array->data;
    size_t length = g_bytes_get_size(answer->output);
    Transcript *transcript = transcript_start(answer->output, array->len <= typing->script->len);
    for (size_t i = 0; i < MIN(array->len, typing->script->len); i++)
        add_exchange(transcript, script_at(typing->script, i), MIN(pauses[i], length),
                     i + 1 < array->len ? MIN(pauses[i + 1], length) : length);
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
