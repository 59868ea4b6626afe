#include "author/hunt/coverage.h"

#include "author/hunt/shape.h"

#define SPARE_RUNS 2000

struct Coverage {
    const Atlas *atlas;
    GHashTable *shown, *endings, *typed; // sets of shapes, of shapes and of steps
};

// Adds `shape` to `fresh` unless it has been shown.
static bool is_new(const Coverage *coverage, GHashTable *fresh, uint64_t shape)
{
    return !g_hash_table_contains(coverage->shown, GSIZE_TO_POINTER(shape)) &&
           g_hash_table_add(fresh, GSIZE_TO_POINTER(shape));
}

static uint64_t gain_of(const Coverage *coverage, GHashTable *fresh, const Exchange *exchange)
{
    bool is_idle = atlas_is_idle(coverage->atlas, exchange);
    Slice step = {(const char *)&exchange->step, sizeof exchange->step};
    uint64_t gain = 0;
    if (is_new(coverage, fresh, shape_add(is_idle ? exchange->kind : 0, step, SHAPE_EXACT)))
        gain += is_idle ? GAIN_REFUSAL : GAIN_ACCEPTANCE;
    // A kind of reply that is not new has no new line.
    if (is_new(coverage, fresh, ~exchange->kind))
        for (Slice rest = exchange->reply, line; slice_next_line(&rest, &line);)
            gain +=
                is_new(coverage, fresh, shape_add(SHAPE_EMPTY, line, SHAPE_WORDS)) ? GAIN_LINE : 0;
    return gain;
}

uint64_t coverage_gain(const Coverage *coverage, const Exchange *exchanges, size_t count)
{
    g_autoptr(GHashTable) fresh = g_hash_table_new(NULL, NULL);
    uint64_t gain = 0;
    for (size_t i = 0; i < count; i++)
        gain += gain_of(coverage, fresh, &exchanges[i]);
    return gain;
}

uint64_t coverage_show(Coverage *coverage, const Exchange *exchange)
{
    return gain_of(coverage, coverage->shown, exchange);
}

static gpointer ending_of(const Exchange *last)
{
    return GSIZE_TO_POINTER(shape_add(SHAPE_EMPTY, last->reply, SHAPE_NUMBERLESS));
}

uint64_t coverage_ending_gain(const Coverage *coverage, const Exchange *last)
{
    return g_hash_table_contains(coverage->endings, ending_of(last)) ? 0 : GAIN_ENDING;
}

void coverage_show_ending(Coverage *coverage, const Exchange *last)
{
    g_hash_table_add(coverage->endings, ending_of(last));
}

size_t coverage_endings(const Coverage *coverage)
{
    return g_hash_table_size(coverage->endings);
}

bool coverage_has_typed(const Coverage *coverage, guint32 step)
{
    return g_hash_table_contains(coverage->typed, GUINT_TO_POINTER(step));
}

static bool ever_refuses(const Atlas *atlas)
{
    for (guint i = 0; i < atlas->legs->len; i++) {
        const Leg *leg = &g_array_index(atlas->legs, Leg, i);
        for (size_t j = 0; leg->ends && j < leg->count; j++)
            if (atlas_is_idle(atlas, &leg->exchanges[j]))
                return true;
    }
    return false;
}

static void show_transcript(Coverage *coverage, const Transcript *transcript, bool needs_refusal)
{
    const Script *resets = coverage->atlas->survey->resets;
    bool needs_reset = resets->len > 0;
    for (guint i = 0; i < transcript->exchanges->len; i++) {
        const Exchange *exchange = transcript_at(transcript, i);
        coverage_show(coverage, exchange);
        g_hash_table_add(coverage->typed, GUINT_TO_POINTER(exchange->step));
        needs_reset &= !script_has(resets, exchange->step);
        needs_refusal &= !atlas_is_idle(coverage->atlas, exchange);
        if (transcript->ends && i + 1 == transcript->exchanges->len && !needs_reset &&
            !needs_refusal)
            coverage_show_ending(coverage, exchange);
    }
}

Coverage *coverage_new(const Atlas *atlas)
{
    Coverage *coverage = g_new(Coverage, 1);
    *coverage = (Coverage){atlas, g_hash_table_new(NULL, NULL), g_hash_table_new(NULL, NULL),
                           g_hash_table_new(NULL, NULL)};
    Search *search = atlas->search;
    bool refuses = ever_refuses(atlas);
    size_t spare_runs = SPARE_RUNS;
    for (guint i = 0; i < search->model->cases->len && search_goes_on(search); i++) {
        const Case *test = search->model->cases->pdata[i];
        g_auto(Typing) typing = steps_recognize(search->steps, test->run.input);
        g_autoptr(Transcript) transcript = transcript_new(search, &typing, &spare_runs);
        if (transcript)
            show_transcript(coverage, transcript, refuses);
    }
    return coverage;
}

void coverage_free(Coverage *coverage)
{
    g_hash_table_unref(coverage->shown);
    g_hash_table_unref(coverage->endings);
    g_hash_table_unref(coverage->typed);
    g_free(coverage);
}
