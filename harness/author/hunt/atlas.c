#include "author/hunt/atlas.h"

#include <math.h>

#define WALKS_PER_EFFORT 6
#define SHORT_WALK_STEPS 32
#define SCRIPTS_PER_JOB 6
#define SPARE_RUNS_PER_JOB 100
#define SHARE_OF_TIME 0.25

#define KINDS_TESTED_ALONE 24
#define TESTS_PER_KIND 3
#define MAX_STATES_COMPARED 2000
#define MAX_BYTES_COMPARED 1000

// The key in `idle` that stands for every kind that is not there.
#define OTHER_KINDS 0

// Halves a script until there is a transcript of it. The next starts from twice that length.
static GVariant *transcribe_job(Search *search, const void *state, size_t index)
{
    const GPtrArray *scripts = state;
    GVariantBuilder transcripts;
    g_variant_builder_init(&transcripts, G_VARIANT_TYPE("a" TRANSCRIPT_VARIANT));
    size_t spare_runs = SPARE_RUNS_PER_JOB, first = index * SCRIPTS_PER_JOB;
    guint longest = G_MAXUINT;
    for (size_t i = first; i < MIN(first + SCRIPTS_PER_JOB, scripts->len); i++) {
        g_autoptr(Script) script = script_without(scripts->pdata[i], longest, SIZE_MAX);
        g_autoptr(Transcript) transcript = NULL;
        while (!transcript && script->len > 0 && spare_runs > 1 && search_goes_on(search)) {
            g_auto(Typing) typing = steps_type(search->steps, script);
            transcript = transcript_new(search, &typing, &spare_runs);
            if (!transcript)
                longest = 2 * g_array_set_size(script, script->len / 2)->len;
        }
        if (transcript)
            g_variant_builder_add_value(&transcripts, transcript_to_variant(transcript));
    }
    return g_variant_builder_end(&transcripts);
}

static void add_legs(Atlas *atlas, const Transcript *transcript)
{
    for (size_t start = 0, end = 0, all = transcript->exchanges->len; start < all; start = ++end) {
        while (end < all &&
               !script_has(atlas->survey->resets, transcript_at(transcript, end)->step))
            end++;
        Leg leg = {transcript_at(transcript, start), end - start, end == all && transcript->ends};
        g_array_append_vals(atlas->legs, &leg, leg.count > 0);
    }
}

static uint64_t key_of(const Atlas *atlas, const Exchange *exchange)
{
    return g_hash_table_contains(atlas->idle, GSIZE_TO_POINTER(exchange->kind)) ? exchange->kind
                                                                                : OTHER_KINDS;
}

bool atlas_is_idle(const Atlas *atlas, const Exchange *exchange)
{
    return g_hash_table_lookup(atlas->idle, GSIZE_TO_POINTER(key_of(atlas, exchange)));
}

// Whether leaving out those steps takes only their replies out of the output.
static bool changes_nothing(const Atlas *atlas, Search *search, const Transcript *transcript,
                            uint64_t key)
{
    g_autoptr(Script) rest = script_new();
    g_autoptr(GString) predicted = g_string_new(NULL);
    Slice output = slice_of_bytes(transcript->output);
    for (guint i = 0; i < transcript->exchanges->len; i++) {
        const Exchange *exchange = transcript_at(transcript, i);
        if (key_of(atlas, exchange) != key) {
            script_add(rest, exchange->step);
            continue;
        }
        g_string_append_len(predicted, output.data, exchange->reply.data - output.data);
        output = slice_from(output, exchange->reply.data + exchange->reply.length - output.data);
    }
    g_string_append_len(predicted, output.data, (gssize)output.length);
    g_autoptr(GBytes) printed = search_output(search, rest);
    return printed && slice_equal(slice_of_bytes(printed), (Slice){predicted->str, predicted->len});
}

// A change shows in the replies that follow it, so the test takes the transcripts with most of
// them.
static bool is_idle_kind(const Atlas *atlas, Search *search, uint64_t key)
{
    size_t count = atlas->transcripts->len;
    g_autofree size_t *followers = g_new0(size_t, count);
    for (size_t i = 0; i < count; i++) {
        const Transcript *transcript = atlas->transcripts->pdata[i];
        for (guint j = 0; !followers[i] && j < transcript->exchanges->len; j++)
            if (key_of(atlas, transcript_at(transcript, j)) == key)
                followers[i] = transcript->exchanges->len - j;
    }
    for (size_t tests = 0; tests < MIN(TESTS_PER_KIND, count); tests++) {
        size_t best = 0;
        for (size_t i = 0; i < count; i++)
            best = followers[i] > followers[best] ? i : best;
        if (followers[best] == 0)
            return tests > 0;
        if (!search_goes_on(search) ||
            !changes_nothing(atlas, search, atlas->transcripts->pdata[best], key))
            return false;
        followers[best] = 0;
    }
    return true;
}

typedef struct {
    const Atlas *atlas;
    const GPtrArray *keys;
} IdleTests;

static GVariant *idle_job(Search *search, const void *state, size_t index)
{
    const IdleTests *tests = state;
    return g_variant_new_boolean(
        is_idle_kind(tests->atlas, search, GPOINTER_TO_SIZE(tests->keys->pdata[index])));
}

static int compare_frequency(gconstpointer left, gconstpointer right, gpointer counts)
{
    size_t a = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, *(gpointer const *)left));
    size_t b = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, *(gpointer const *)right));
    return (a < b) - (a > b);
}

static void find_idle_kinds(Atlas *atlas)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (guint i = 0; i < atlas->transcripts->len; i++) {
        const Transcript *transcript = atlas->transcripts->pdata[i];
        for (guint j = 0; j < transcript->exchanges->len; j++) {
            gpointer kind = GSIZE_TO_POINTER(transcript_at(transcript, j)->kind);
            size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, kind));
            if (g_hash_table_insert(counts, kind, GSIZE_TO_POINTER(count + 1)))
                g_ptr_array_add(keys, kind);
        }
    }
    g_ptr_array_sort_with_data(keys, compare_frequency, counts);
    g_ptr_array_set_size(keys, (int)MIN(keys->len, KINDS_TESTED_ALONE));
    g_ptr_array_add(keys, GSIZE_TO_POINTER(OTHER_KINDS));

    g_hash_table_remove_all(atlas->idle);
    for (guint i = 0; i < keys->len; i++)
        g_hash_table_insert(atlas->idle, keys->pdata[i], NULL);
    Jobs jobs = {"Sorting the replies", keys->len, idle_job, &(IdleTests){atlas, keys},
                 SHARE_OF_TIME};
    g_autoptr(GPtrArray) results = search_map(atlas->search, jobs);
    for (guint i = 0; i < results->len; i++)
        g_hash_table_insert(atlas->idle, keys->pdata[i],
                            GINT_TO_POINTER(g_variant_get_boolean(results->pdata[i])));
}

void atlas_add(Atlas *atlas, const GPtrArray *scripts)
{
    size_t jobs = (scripts->len + SCRIPTS_PER_JOB - 1) / SCRIPTS_PER_JOB;
    g_autoptr(GPtrArray) results = search_map(
        atlas->search, (Jobs){"Reading the replies", jobs, transcribe_job, scripts, SHARE_OF_TIME});
    for (guint i = 0; i < results->len; i++) {
        for (size_t j = 0; j < g_variant_n_children(results->pdata[i]); j++) {
            g_autoptr(GVariant) variant = g_variant_get_child_value(results->pdata[i], j);
            Transcript *transcript = transcript_from_variant(variant);
            g_ptr_array_add(atlas->transcripts, transcript);
            add_legs(atlas, transcript);
        }
    }
    find_idle_kinds(atlas);
}

Atlas *atlas_new(Search *search, const Survey *survey, size_t effort)
{
    Atlas *atlas = g_new(Atlas, 1);
    *atlas =
        (Atlas){search, survey, g_ptr_array_new_with_free_func((GDestroyNotify)transcript_free),
                g_array_new(FALSE, FALSE, sizeof(Leg)), g_hash_table_new(NULL, NULL)};
    g_autoptr(GRand) random = g_rand_new_with_seed(search->seed);
    g_autoptr(GPtrArray) walks = scripts_new();
    size_t length =
        MAX(search->steps->max_length / 3, MIN(SHORT_WALK_STEPS, search->steps->max_length));
    while (walks->len < WALKS_PER_EFFORT * effort) {
        Script *walk = script_new();
        while (walk->len < length)
            script_add(walk, script_at(survey->onward, g_rand_int(random) % survey->onward->len));
        g_ptr_array_add(walks, walk);
    }
    atlas_add(atlas, walks);
    return atlas;
}

void atlas_free(Atlas *atlas)
{
    g_ptr_array_unref(atlas->transcripts);
    g_array_unref(atlas->legs);
    g_hash_table_unref(atlas->idle);
    g_free(atlas);
}

size_t atlas_before_dead_end(const Atlas *atlas, const Leg *leg)
{
    for (size_t count = leg->count; count > 0; count--)
        if (!atlas_is_idle(atlas, &leg->exchanges[count - 1]))
            return count - 1;
    return leg->count;
}

Script *atlas_path(const Atlas *atlas, const Leg *leg, size_t count)
{
    Script *path = script_new();
    for (size_t i = 0; i < count; i++)
        if (!atlas_is_idle(atlas, &leg->exchanges[i]))
            script_add(path, leg->exchanges[i].step);
    return path;
}

Script *atlas_without_idle(const Atlas *atlas, Search *search, const Script *script)
{
    g_auto(Typing) typing = steps_type(search->steps, script);
    g_autoptr(Transcript) transcript = transcript_new(search, &typing, &(size_t){0});
    if (!transcript)
        return NULL;
    Leg whole = {(const Exchange *)transcript->exchanges->data, transcript->exchanges->len, false};
    return atlas_path(atlas, &whole, whole.count);
}

// A state, known by the reply to the step that led to it.
typedef struct {
    const Leg *leg;
    size_t index;
    double crowding; // how much it is like the states that were chosen
} Landmark;

static double likeness(const Landmark *one, const Landmark *other)
{
    Slice a = one->leg->exchanges[one->index].reply, b = other->leg->exchanges[other->index].reply;
    int unlike = a.length != b.length;
    for (size_t i = 0; i < MIN(MIN(a.length, b.length), MAX_BYTES_COMPARED); i++)
        unlike += a.data[i] != b.data[i];
    return ldexp(1, -unlike);
}

GPtrArray *atlas_states(const Atlas *atlas, size_t count)
{
    g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(Landmark));
    for (guint i = 0; i < atlas->legs->len; i++) {
        const Leg *leg = &g_array_index(atlas->legs, Leg, i);
        for (size_t j = 0; j + leg->ends < leg->count && array->len < MAX_STATES_COMPARED; j++)
            if (!atlas_is_idle(atlas, &leg->exchanges[j]))
                g_array_append_vals(array, &(Landmark){leg, j, 0}, 1);
    }

    GPtrArray *paths = scripts_new();
    Landmark *all = (Landmark *)array->data;
    while (paths->len < MIN(count, array->len)) {
        Landmark *best = all;
        for (guint i = 0; i < array->len; i++)
            best = all[i].crowding < best->crowding ? &all[i] : best;
        for (guint i = 0; i < array->len; i++)
            all[i].crowding += likeness(&all[i], best);
        best->crowding = INFINITY;
        g_ptr_array_add(paths, atlas_path(atlas, best->leg, best->index + 1));
    }
    return paths;
}
