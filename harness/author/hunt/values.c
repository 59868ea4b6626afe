#include "author/hunt/values.h"

#include "author/hunt/answers.h"
#include "author/hunt/draw.h"
#include "author/hunt/shrink.h"
#include "author/hunt/traits.h"

#include <string.h>

#define LEAST_DRAWS 100
#define DRAWS_PER_EFFORT 15
#define LEAST_KEPT 20
#define KEPT_PER_EFFORT 5
#define MAX_RANKED 100
#define MAX_REPLY_BYTES 40
// An answer is short enough up to this size, or a few times that of the longest case's.
#define SHORT_OUTPUT_BYTES 300
#define OUTPUT_FACTOR 4
// An input of this size must show twice as much as the shortest.
#define COSTLY_BYTES 40

typedef struct {
    Search *search;
    const Constants *constants;
    GHashTable *words; // those in the reference
    GHashTable *shown; // the keys of traits
    GArray *wanted;    // while shrinking: the traits that were chosen
} Choosing;

static GStrv words_in(Slice text)
{
    g_autofree char *letters = g_malloc0(text.length + 1);
    for (size_t i = 0; i < text.length; i++)
        letters[i] =
            g_ascii_isalpha(text.data[i]) && !(i && text.data[i - 1] == '\\') ? text.data[i] : ' ';
    return g_strsplit(letters, " ", -1);
}

static GHashTable *words_of_reference(const Search *search)
{
    GHashTable *all = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const FileSet *files = search->reference->recipe->files;
    for (size_t i = 0; i <= fileset_count(files); i++) {
        g_autofree GStrv words =
            words_in(i < fileset_count(files) ? slice_of_bytes(fileset_at(files, i)->content)
                                              : slice_of_string("True False None true false null"));
        for (char **word = words; *word; word++)
            g_hash_table_add(all, *word);
    }
    return all;
}

// Its last words that are the reference's own, and not made of the input.
static char *reply_in(const Choosing *choosing, const Input *input, Slice output)
{
    g_auto(GStrv) words = words_in(output);
    GString *reply = g_string_new(NULL);
    for (guint i = g_strv_length(words); i-- > 0 && reply->len < MAX_REPLY_BYTES;) {
        bool is_typed = strlen(words[i]) > 1 ? strcasestr(input->text, words[i]) != NULL
                                             : strpbrk(input->fields[FIELD_INPUT],
                                                       G_CSET_a_2_z G_CSET_A_2_Z) != NULL;
        if (*words[i] && !is_typed && !strstr(reply->str, words[i]) &&
            g_hash_table_contains(choosing->words, words[i]))
            g_string_prepend(g_string_prepend(reply, reply->len ? " " : ""), words[i]);
    }
    return g_string_free(reply, FALSE);
}

// NULL unless the reference has a short answer.
static GArray *traits_with_answer(const Choosing *choosing, const Input *input)
{
    Search *search = choosing->search;
    g_autoptr(Outcome) answer = search_goes_on(search) ? answer_to(search, input) : NULL;
    Slice output = answer ? answer_text(answer) : slice_of_string("");
    if (!answer ||
        output.length > MAX(SHORT_OUTPUT_BYTES, OUTPUT_FACTOR * search->habits.longest_output))
        return NULL;
    g_autofree char *reply = reply_in(choosing, input, output);
    return traits_of(input, reply, choosing->constants);
}

static unsigned gain_of(const GArray *traits, GHashTable *shown)
{
    unsigned gain = 0;
    for (const Trait *trait = (Trait *)traits->data; trait < (Trait *)traits->data + traits->len;
         trait++)
        gain += gists_have(shown, trait->key) ? 0 : trait->weight;
    return gain;
}

static void show(GHashTable *shown, const GArray *traits)
{
    for (guint i = 0; traits && i < traits->len; i++)
        gists_add(shown, g_array_index(traits, Trait, i).key);
}

static bool shows_as_much(void *state, const Input *input)
{
    const Choosing *choosing = state;
    g_autoptr(GHashTable) own = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) traits = traits_with_answer(choosing, input);
    show(own, traits);
    for (guint i = 0; i < choosing->wanted->len; i++) {
        Gist key = g_array_index(choosing->wanted, Trait, i).key;
        if (!gists_have(own, key) && !gists_have(choosing->shown, key))
            return false;
    }
    return true;
}

// NULL if it is not fair.
static Input *make_case(Choosing *choosing, Input *input, GArray *traits)
{
    if (!answer_is_fair(choosing->search, input))
        return NULL;
    choosing->wanted = traits;
    g_autoptr(Input) shrunk = search_compiles_calls(choosing->search)
                                  ? g_rc_box_acquire(input)
                                  : input_shrink(input, SHRINK_LENGTHS, shows_as_much, choosing);
    Input *best = shrunk == input || answer_is_fair(choosing->search, shrunk) ? shrunk : input;
    g_autoptr(GArray) own = traits_with_answer(choosing, best);
    g_autoptr(GArray) plain = traits_of(best, "", choosing->constants);
    best->purpose =
        own ? traits_describe(own, choosing->shown) ?: traits_describe(plain, NULL) : NULL;
    show(choosing->shown, own);
    return g_rc_box_acquire(best);
}

static void show_cases(Choosing *choosing, const GPtrArray *forms)
{
    const Model *model = choosing->search->model;
    for (guint i = 0; i < model->cases->len; i++) {
        g_auto(GStrv) fields = model_fields_of(model, model->cases->pdata[i]);
        g_autoptr(Input) input = fields ? input_recognize(forms, (const char **)fields) : NULL;
        g_autoptr(GArray) traits = input ? traits_with_answer(choosing, input) : NULL;
        show(choosing->shown, traits);
    }
}

static GPtrArray *draw_inputs(Search *search, const GPtrArray *forms, const Constants *constants)
{
    GPtrArray *drawn = inputs_new();
    g_autoptr(GHashTable) texts = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < LEAST_DRAWS + DRAWS_PER_EFFORT * search->effort; i++) {
        g_autoptr(Input) input = draw_input(search, forms, constants);
        if (input && !g_hash_table_contains(texts, input->text) &&
            g_hash_table_add(texts, input->text))
            g_ptr_array_add(drawn, g_steal_pointer(&input));
    }
    answers_prepare(search, drawn);
    return drawn;
}

// Once nothing is new, they come in the order in which they were drawn.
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

void values_add_inputs(Search *search, const GPtrArray *forms, const Constants *constants,
                       GPtrArray *inputs)
{
    g_autoptr(GHashTable) shown = g_hash_table_new(NULL, NULL), words = words_of_reference(search);
    Choosing choosing = {search, constants, words, shown, NULL};
    show_cases(&choosing, forms);
    g_autoptr(GPtrArray) drawn = draw_inputs(search, forms, constants);
    g_autoptr(GPtrArray) traits = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    while (traits->len < drawn->len) {
        GArray *own = traits_with_answer(&choosing, drawn->pdata[traits->len]);
        if (own)
            g_ptr_array_add(traits, own);
        else
            g_ptr_array_remove_index_fast(drawn, traits->len);
    }

    for (size_t kept = 0; drawn->len > 0 && kept < LEAST_KEPT + KEPT_PER_EFFORT * search->effort &&
                          search_goes_on(search);) {
        guint best = kept < MAX_RANKED ? find_best(drawn, traits, shown) : drawn->len - 1;
        g_autoptr(Input) input = g_ptr_array_steal_index(drawn, best);
        g_autoptr(GArray) own = g_ptr_array_steal_index(traits, best);
        Input *chosen = kept < MAX_CASES && gain_of(own, shown) > 1
                            ? make_case(&choosing, input, own)
                            : g_rc_box_acquire(input);
        if (!chosen)
            continue;
        show(shown, chosen->purpose ? NULL : own);
        g_ptr_array_add(inputs, chosen);
        kept++;
    }
}
