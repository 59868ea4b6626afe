#include "author/hunt/deviations.h"

#include "author/hunt/shape.h"

typedef struct {
    Search *search;
    const Survey *survey;
    GHashTable *repertoire; // the lines that the reference is known to print, by their words
} Merging;

static uint64_t words_of(const char *line)
{
    return shape_add(SHAPE_EMPTY, slice_of_string(line), SHAPE_WORDS);
}

static GHashTable *gather_repertoire(const Model *model, const GPtrArray *examples)
{
    GHashTable *lines = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < examples->len; i++)
        g_hash_table_add(lines,
                         GSIZE_TO_POINTER(words_of(((Example *)examples->pdata[i])->expected)));
    for (guint i = 0; i < model->cases->len; i++) {
        g_autoptr(GPtrArray) texts = case_expectations(model->cases->pdata[i]);
        for (guint j = 0; j < texts->len; j++)
            for (Slice rest = slice_of_bytes(((Expectation *)texts->pdata[j])->text), line;
                 slice_next_line(&rest, &line);)
                g_hash_table_add(lines,
                                 GSIZE_TO_POINTER(shape_add(SHAPE_EMPTY, line, SHAPE_WORDS)));
    }
    return lines;
}

// A checker's reason, without what it quotes of the input and without numbers.
static uint64_t gist_of(const Steps *steps, const Example *example)
{
    static const char separators[] = " \t\n\"'`()[],.:;";
    g_autoptr(GBytes) bytes = steps_input(steps, example->script);
    Slice input = slice_of_bytes(bytes);
    g_autofree char *typed = g_strndup(input.data, input.length);
    g_auto(GStrv) typed_words = g_strsplit_set(typed, separators, -1);
    g_auto(GStrv) words = g_strsplit_set(example->diagnosis, separators, -1);
    uint64_t gist = SHAPE_EMPTY;
    for (char **word = words; *word; word++)
        if (!g_strv_contains((const char *const *)typed_words, *word))
            gist = shape_add(gist, slice_of_string(*word), SHAPE_WORDS);
    return gist;
}

static bool has_other_words(const Example *example)
{
    return example->difference && words_of(example->expected) != words_of(example->actual);
}

// On many steps, one of the reference's replies comes in the place of another.
static bool picks_wrong_reply(const Merging *merging, const Example *example)
{
    return example->is_widespread && example->is_in_step && has_other_words(example) &&
           g_hash_table_contains(merging->repertoire, GSIZE_TO_POINTER(words_of(example->actual)));
}

static bool share_a_line(const Example *a, const Example *b)
{
    uint64_t expected = words_of(a->expected), actual = words_of(a->actual);
    return expected == words_of(b->expected) || expected == words_of(b->actual) ||
           actual == words_of(b->expected) || actual == words_of(b->actual);
}

static bool are_one_mistake(const Merging *merging, const Example *earlier, const Example *later)
{
    size_t shared = 0, count = later->subjects->len;
    for (guint i = 0; i < count; i++)
        shared += g_ptr_array_find(earlier->subjects, later->subjects->pdata[i], NULL);
    if (earlier->verdict != later->verdict)
        return false;
    // The same crash, or a checker's same reason, about another input.
    const Steps *steps = merging->search->steps;
    if (!earlier->difference && !later->difference)
        return shared == count && gist_of(steps, earlier) == gist_of(steps, later);
    // The same wrong line on another step, such as a move and its reverse.
    bool has_same_lines = earlier->signature == later->signature;
    if (has_same_lines && has_other_words(later) && shared == count &&
        shared == earlier->subjects->len)
        return true;
    // Checks in another order.
    return picks_wrong_reply(merging, earlier) && picks_wrong_reply(merging, later) &&
           (has_same_lines || (shared > 0 && share_a_line(earlier, later)));
}

static void add_subjects(GPtrArray *subjects, const GPtrArray *more)
{
    for (guint i = 0; i < more->len; i++)
        if (!g_ptr_array_find(subjects, more->pdata[i], NULL))
            g_ptr_array_add(subjects, more->pdata[i]);
}

bool deviations_join(Search *search, const Survey *survey, Script *script, const Script *more,
                     const GPtrArray *subjects)
{
    guint before = script->len;
    if (survey->resets->len > 0 && before > 0)
        script_add(script, script_at(survey->resets, 0));
    script_add_all(script, more);
    if (script->len <= search->steps->max_length && subjects_all_fail(search, subjects, script))
        return true;
    g_array_set_size(script, before);
    return false;
}

// It takes the example only if one input can stand for them all.
static bool try_to_merge(const Merging *merging, Deviation *deviation, Example *example)
{
    bool is_related = false;
    for (guint i = 0; !is_related && i < deviation->examples->len; i++)
        is_related = are_one_mistake(merging, deviation->examples->pdata[i], example);
    if (!is_related)
        return false;
    g_autoptr(GPtrArray) subjects = g_ptr_array_copy(deviation->subjects, NULL, NULL);
    add_subjects(subjects, example->subjects);
    if (!deviations_join(merging->search, merging->survey, deviation->script, example->script,
                         subjects) &&
        subjects->len > deviation->subjects->len)
        return false;
    add_subjects(deviation->subjects, example->subjects);
    g_ptr_array_add(deviation->examples, example);
    return true;
}

static Deviation *deviation_new(Example *example)
{
    Deviation *deviation = g_new0(Deviation, 1);
    deviation->examples = g_ptr_array_new_with_free_func((GDestroyNotify)example_free);
    g_ptr_array_add(deviation->examples, example);
    deviation->subjects = g_ptr_array_copy(example->subjects, NULL, NULL);
    deviation->script = script_copy(example->script);
    return deviation;
}

void deviation_free(Deviation *deviation)
{
    g_ptr_array_unref(deviation->examples);
    g_ptr_array_unref(deviation->subjects);
    g_array_unref(deviation->script);
    g_free(deviation);
}

static int compare_subjects(gconstpointer left, gconstpointer right)
{
    const Subject *a = *(Subject *const *)left, *b = *(Subject *const *)right;
    return (int)a->number - (int)b->number;
}

static int compare_urgency(gconstpointer left, gconstpointer right)
{
    const Deviation *a = *(Deviation *const *)left, *b = *(Deviation *const *)right;
    if (a->standing != b->standing)
        return (int)a->standing - (int)b->standing;
    if (a->full_marks != b->full_marks)
        return (int)b->full_marks - (int)a->full_marks;
    return (int)b->subjects->len - (int)a->subjects->len;
}

void deviations_merge(Search *search, const Survey *survey, GPtrArray *examples,
                      GPtrArray *deviations)
{
    g_autoptr(GHashTable) repertoire = gather_repertoire(search->model, examples);
    Merging merging = {search, survey, repertoire};
    while (examples->len > 0) {
        Example *example = g_ptr_array_steal_index(examples, 0);
        bool is_merged = false;
        for (guint i = 0; survey && !is_merged && i < deviations->len; i++)
            is_merged = try_to_merge(&merging, deviations->pdata[i], example);
        if (!is_merged)
            g_ptr_array_add(deviations, deviation_new(example));
    }
    g_ptr_array_unref(examples);

    for (guint i = 0; i < deviations->len; i++) {
        Deviation *deviation = deviations->pdata[i];
        g_ptr_array_sort(deviation->subjects, compare_subjects);
        deviation->standing = STANDING_FAILS_EVERY_CASE;
        for (guint j = 0; j < deviation->subjects->len; j++) {
            Standing standing = ((const Subject *)deviation->subjects->pdata[j])->standing;
            deviation->standing = MIN(deviation->standing, standing);
            deviation->full_marks += standing == STANDING_FULL_MARKS;
        }
    }
    g_ptr_array_sort(deviations, compare_urgency);
}
