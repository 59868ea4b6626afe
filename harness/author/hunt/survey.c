#include "author/hunt/survey.h"

#include "author/hunt/resets.h"
#include "author/hunt/shape.h"

// A group of no more steps than this is not set aside as dull.
#define FEW_STEPS 64
#define SAMPLED_STEPS 15
#define MAX_STEPS_FOR_SLIPS 200
#define STEPS_PER_JOB 256
#define SHARE_OF_TIME 0.25

// The shape of a reply that was never given.
#define REFUSED 0

typedef struct {
    GBytes *silence;      // the reference's answer to no steps at all
    GBytes *usual_answer; // its answer to a step with the commonest reply, or NULL
    uint64_t usual_shape;
} Baseline;

static uint64_t shape_of_reply(const Baseline *baseline, GBytes *answer)
{
    Slice reply = reply_between(slice_of_bytes(baseline->silence), slice_of_bytes(answer));
    return answer ? shape_add(SHAPE_EMPTY, reply, SHAPE_WORDS) : REFUSED;
}

static GBytes *answer_to_range(Search *search, guint32 first, guint32 count)
{
    g_autoptr(Script) script = script_new();
    for (guint32 i = 0; i < count; i++)
        script_add(script, first + i);
    return search_output(search, script);
}

// Whether `answer` is the usual one, with the reply in it repeated `count` times.
static bool is_usual_throughout(const Baseline *baseline, GBytes *answer, guint32 count)
{
    if (!answer || !baseline->usual_answer)
        return false;
    Slice usual = slice_of_bytes(baseline->usual_answer);
    Slice reply = reply_between(slice_of_bytes(baseline->silence), usual);
    size_t start = reply.data - usual.data;
    uint64_t shape = shape_add(SHAPE_EMPTY, (Slice){usual.data, start}, SHAPE_WORDS);
    for (guint32 i = 1; i < count; i++)
        shape = shape_add(shape, reply, SHAPE_WORDS);
    shape = shape_add(shape, (Slice){reply.data, usual.length - start}, SHAPE_WORDS);
    return shape == shape_add(SHAPE_EMPTY, slice_of_bytes(answer), SHAPE_WORDS);
}

// Typing many steps in one run clears them all at once if each gets the usual reply.
static void find_shapes(Search *search, const Baseline *baseline, guint32 first, guint32 count,
                        GVariantBuilder *shapes)
{
    bool in_time = search_goes_on(search);
    bool fits = count <= search->steps->max_length;
    g_autoptr(GBytes) answer = in_time && fits ? answer_to_range(search, first, count) : NULL;
    if (!in_time || is_usual_throughout(baseline, answer, count)) {
        for (guint32 i = 0; i < count; i++)
            g_variant_builder_add(shapes, "t", baseline->usual_shape);
    } else if (count == 1) {
        g_variant_builder_add(shapes, "t", shape_of_reply(baseline, answer));
    } else {
        find_shapes(search, baseline, first, count / 2, shapes);
        find_shapes(search, baseline, first + count / 2, count - count / 2, shapes);
    }
}

static GVariant *survey_job(Search *search, const void *baseline, size_t index)
{
    guint32 first = (guint32)index * STEPS_PER_JOB;
    GVariantBuilder shapes;
    g_variant_builder_init(&shapes, G_VARIANT_TYPE("at"));
    find_shapes(search, baseline, first, MIN(STEPS_PER_JOB, search->steps->texts->len - first),
                &shapes);
    return g_variant_builder_end(&shapes);
}

static void guess_usual_reply(Search *search, Baseline *baseline)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(search->seed);
    uint64_t shapes[SAMPLED_STEPS];
    size_t most_votes = 0;
    for (size_t i = 0; i < SAMPLED_STEPS && search_goes_on(search); i++) {
        guint32 step = g_rand_int(random) % search->steps->texts->len;
        g_autoptr(GBytes) answer = answer_to_range(search, step, 1);
        shapes[i] = shape_of_reply(baseline, answer);
        size_t votes = 0;
        for (size_t j = 0; j <= i; j++)
            votes += shapes[j] == shapes[i];
        if (answer && votes > most_votes) {
            most_votes = votes;
            g_bytes_unref(baseline->usual_answer);
            baseline->usual_answer = g_bytes_ref(answer);
            baseline->usual_shape = shapes[i];
        }
    }
}

static GPtrArray *group_steps(const GPtrArray *results)
{
    GPtrArray *groups = scripts_new();
    g_autoptr(GHashTable) by_shape = g_hash_table_new(g_int64_hash, g_int64_equal);
    guint32 step = 0;
    for (guint i = 0; i < results->len; i++) {
        size_t count;
        const uint64_t *shapes =
            g_variant_get_fixed_array(results->pdata[i], &count, sizeof *shapes);
        for (size_t j = 0; j < count; j++) {
            Script *group = g_hash_table_lookup(by_shape, &shapes[j]);
            if (!group) {
                g_ptr_array_add(groups, group = script_new());
                g_hash_table_insert(by_shape, (gpointer)&shapes[j], group);
            }
            script_add(group, step++);
        }
    }
    return groups;
}

static bool differ_in_one_place(const char *a, const char *b)
{
    for (; *a && *a == *b; a++)
        b++;
    return *a && *b && g_str_equal(a + 1, b + 1);
}

static Script *find_slips(const Steps *steps, const Script *lively, const Script *dull)
{
    Script *slips = script_new();
    for (guint i = 0; i < dull->len; i++) {
        bool near = false;
        for (guint j = 0; !near && j < MIN(lively->len, MAX_STEPS_FOR_SLIPS); j++)
            near = differ_in_one_place(steps->texts->pdata[script_at(dull, i)],
                                       steps->texts->pdata[script_at(lively, j)]);
        if (near)
            script_add(slips, script_at(dull, i));
    }
    return slips;
}

Survey *survey_new(Search *search)
{
    Baseline baseline = {.silence = search_silence(search)};
    guess_usual_reply(search, &baseline);
    size_t jobs = (search->steps->texts->len + STEPS_PER_JOB - 1) / STEPS_PER_JOB;
    g_autoptr(GPtrArray) results =
        search_map(search, (Jobs){"Trying the steps", jobs, survey_job, &baseline, SHARE_OF_TIME});
    g_bytes_unref(baseline.silence);
    g_bytes_unref(baseline.usual_answer);

    GPtrArray *groups = group_steps(results);
    guint largest = 0;
    for (guint i = 0; i < groups->len; i++)
        if (((Script *)groups->pdata[i])->len > ((Script *)groups->pdata[largest])->len)
            largest = i;
    bool has_dull = groups->len > 1 && ((Script *)groups->pdata[largest])->len > FEW_STEPS;
    Script *dull = has_dull ? g_ptr_array_steal_index(groups, largest) : script_new();
    Script *lively = script_new();
    for (guint i = 0; i < groups->len; i++)
        script_add_all(lively, groups->pdata[i]);
    Script *resets = resets_find(search, lively), *onward = script_new();
    for (guint i = 0; i < lively->len; i++)
        if (!script_has(resets, script_at(lively, i)))
            script_add(onward, script_at(lively, i));
    Survey *survey = g_new(Survey, 1);
    *survey =
        (Survey){dull, find_slips(search->steps, lively, dull), lively, groups, resets, onward};
    return survey;
}

void survey_free(Survey *survey)
{
    g_array_unref(survey->dull);
    g_array_unref(survey->lively);
    g_ptr_array_unref(survey->groups);
    g_array_unref(survey->resets);
    g_array_unref(survey->slips);
    g_array_unref(survey->onward);
    g_free(survey);
}
