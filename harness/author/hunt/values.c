#include "author/hunt/values.h"

#include "author/hunt/answers.h"
#include "author/hunt/draw.h"
#include "author/hunt/shrink.h"
#include "author/hunt/traits.h"
#include "base/search.h"

#include <string.h>

#define LEAST_DRAWS 100
#define DRAWS_PER_EFFORT 15
#define LEAST_KEPT 20
#define KEPT_PER_EFFORT 5
#define MAX_RANKED 100
#define MAX_REPLY_BYTES 48
#define USUAL_IN 30 // a word is usual if so many answers all have it
// An answer is short enough up to this size, or a few times that of the longest case's.
#define SHORT_OUTPUT_BYTES 300
#define OUTPUT_FACTOR 4
// An input of this size must show twice as much as the shortest.
#define COSTLY_BYTES 40

typedef struct {
    bool is_short;               // there is an answer, and it is
    char words[MAX_REPLY_BYTES]; // its last that are the reference's own, and not the input's
} AnswerSummary;

static void summarize(Search *search, const Input *input, AnswerSummary *reply)
{
    g_autoptr(Outcome) answer = search_goes_on(search) ? answer_to(search, input) : NULL;
    reply->is_short = answer && answer_text(answer).length <=
                                    MAX(SHORT_OUTPUT_BYTES, OUTPUT_FACTOR * search->longest_output);
    if (!reply->is_short)
        return;
    g_autofree char *text = slice_to_string(answer_text(answer));
    g_auto(GStrv) words = g_strsplit(g_strcanon(text, G_CSET_a_2_z G_CSET_A_2_Z, ' '), " ", -1);
    for (guint i = g_strv_length(words); i-- > 0;) {
        g_autofree char *more = g_strchomp(g_strconcat(words[i], " ", reply->words, NULL));
        if (g_hash_table_contains(search->constants.spoken, words[i]) &&
            !strcasestr(input->text, words[i]) && !strstr(reply->words, words[i]) &&
            strlen(more) < sizeof reply->words)
            g_strlcpy(reply->words, more, sizeof reply->words);
    }
}

// Prompts and labels are in every answer, and so tell nothing of any.
static void forget_usual_words(Search *search, const GPtrArray *inputs)
{
    g_autoptr(GHashTable) counts = string_table_new();
    size_t answers = 0;
    for (guint i = 0; i < MIN(inputs->len, USUAL_IN) && search_goes_on(search); i++) {
        g_autoptr(Outcome) answer = answer_to(search, inputs->pdata[i]);
        g_autofree char *text = answer ? slice_to_string(answer_text(answer)) : NULL;
        g_auto(GStrv) words = answer ? search_each("([A-Za-z]+)", text) : NULL;
        answers += answer != NULL;
        for (char **word = words; word && *word; word++)
            if (GPOINTER_TO_SIZE(g_hash_table_lookup(counts, *word)) == answers - 1)
                string_table_count(counts, g_strdup(*word));
    }
    GHashTableIter each;
    g_hash_table_iter_init(&each, counts);
    for (void *word, *count; g_hash_table_iter_next(&each, &word, &count);)
        if (GPOINTER_TO_SIZE(count) == answers)
            g_hash_table_remove(search->constants.spoken, word);
}

static void summarize_job(Search *search, const void *inputs, size_t index, void *result)
{
    summarize(search, ((const GPtrArray *)inputs)->pdata[index], result);
}

static GArray *traits_with_answer(Search *search, const Input *input)
{
    AnswerSummary reply = {0};
    summarize(search, input, &reply);
    return traits_of(input, reply.words, &search->constants);
}

static unsigned gain_of(const GArray *traits, GHashTable *shown)
{
    unsigned gain = 0;
    for (guint i = 0; i < traits->len; i++)
        gain += gists_have(shown, TRAIT(traits, i).key) ? 0 : TRAIT(traits, i).weight;
    return gain;
}

static void show(GHashTable *shown, const GArray *traits)
{
    for (guint i = 0; i < traits->len; i++)
        gists_add(shown, TRAIT(traits, i).key);
}

typedef struct {
    Search *search;
    const GArray *wanted;
    GHashTable *shown;
} Shortening;

static bool shows_as_much(void *state, const Input *input)
{
    const Shortening *shortening = state;
    g_autoptr(GArray) traits = traits_with_answer(shortening->search, input);
    g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
    show(own, traits);
    for (guint i = 0; i < shortening->wanted->len; i++) {
        Gist key = TRAIT(shortening->wanted, i).key;
        if (!gists_have(own, key) && !gists_have(shortening->shown, key))
            return false;
    }
    return true;
}

// As short as it can be with the traits that are new, unless each try would cost a build.
static Input *make_case(Search *search, Input *input, const GArray *traits, GHashTable *shown)
{
    bool compiles =
        search->model->settings.build->calls && !search->reference->recipe->language->is_script;
    g_autoptr(Input) shrunk = compiles ? NULL
                                       : input_shrink(input, SHRINK_LENGTHS, shows_as_much,
                                                      &(Shortening){search, traits, shown});
    Input *best = shrunk && shrunk != input && answer_is_fair(search, shrunk) ? shrunk : input;
    g_autoptr(GArray) own = traits_with_answer(search, best);
    best->purpose = traits_describe(own, shown) ?: traits_describe(own, NULL);
    show(shown, own);
    return g_rc_box_acquire(best);
}

static guint find_best(const GPtrArray *drawn, const GPtrArray *traits, GHashTable *shown)
{
    guint best = 0;
    double most = 0;
    for (guint i = 0; i < drawn->len; i++) {
        double gain = gain_of(traits->pdata[i], shown) /
                      (double)(COSTLY_BYTES + strlen(((const Input *)drawn->pdata[i])->text));
        best = gain > most ? i : best;
        most = MAX(most, gain);
    }
    return best;
}

void values_add_inputs(Search *search, const GPtrArray *forms, GPtrArray *inputs)
{
    g_autoptr(GPtrArray) all = model_inputs(search->model, forms), drawn = g_ptr_array_new();
    guint cases = all->len;
    g_ptr_array_extend_and_steal(all, draw_inputs(search, forms, STRETCH_NONE,
                                                  LEAST_DRAWS + DRAWS_PER_EFFORT * search->effort));
    search_expect(search, all);
    forget_usual_words(search, all);
    g_autofree AnswerSummary *replies = search_map(
        search, (Jobs){"Making inputs", all->len, summarize_job, all, sizeof(AnswerSummary)});
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) traits = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint i = 0; i < all->len; i++) {
        g_autoptr(GArray) own = traits_of(all->pdata[i], replies[i].words, &search->constants);
        if (i < cases) {
            show(shown, own);
        } else if (replies[i].is_short) {
            g_ptr_array_add(drawn, all->pdata[i]);
            g_ptr_array_add(traits, g_steal_pointer(&own));
        }
    }

    for (size_t kept = 0; drawn->len > 0 && kept < LEAST_KEPT + KEPT_PER_EFFORT * search->effort &&
                          search_goes_on(search);) {
        guint best = kept < MAX_RANKED ? find_best(drawn, traits, shown) : drawn->len - 1;
        Input *input = g_ptr_array_steal_index(drawn, best);
        g_autoptr(GArray) own = g_ptr_array_steal_index(traits, best);
        bool is_wanted = kept < MAX_CASES && gain_of(own, shown) > 1;
        if (is_wanted && !answer_is_fair(search, input))
            continue;
        g_ptr_array_add(inputs,
                        is_wanted ? make_case(search, input, own, shown) : g_rc_box_acquire(input));
        show(shown, own);
        kept++;
    }
}
