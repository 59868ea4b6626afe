#include "hunt/steps.h"

#include <string.h>

#define MAX_SCRIPT_LENGTH 1000

// Without `explore`, nobody has said that programs must cope with long inputs. Scripts are then at
// most twice as long as the longest case, but may always have this many steps.
#define MIN_SCRIPT_LIMIT 16

Script *script_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(guint32));
}

guint32 script_at(const Script *script, size_t index)
{
    return g_array_index(script, guint32, index);
}

void script_add(Script *script, guint32 step)
{
    g_array_append_val(script, step);
}

void script_add_all(Script *script, const Script *more)
{
    g_array_append_vals(script, more->data, more->len);
}

Script *script_copy(const Script *script)
{
    return g_array_copy((Script *)script);
}

Script *script_without(const Script *script, size_t start, size_t count)
{
    Script *rest = script_new();
    for (size_t i = 0; i < script->len; i++)
        if (i < start || i - start >= count)
            script_add(rest, script_at(script, i));
    return rest;
}

GVariant *script_to_variant(const Script *script)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, script->data, script->len,
                                     sizeof(guint32));
}

Script *script_from_variant(GVariant *variant)
{
    size_t length;
    const guint32 *steps = g_variant_get_fixed_array(variant, &length, sizeof *steps);
    return g_array_append_vals(script_new(), steps, (guint)length);
}

// The index of the string that more than half of `strings` equal, or -1. NULL is a value too.
static int find_majority(const GPtrArray *strings)
{
    guint leader = 0, lead = 0, votes = 0;
    for (guint i = 0; i < strings->len; i++) {
        leader = lead == 0 ? i : leader;
        lead += g_strcmp0(strings->pdata[i], strings->pdata[leader]) == 0 ? 1 : -1;
    }
    for (guint i = 0; i < strings->len; i++)
        votes += g_strcmp0(strings->pdata[i], strings->pdata[leader]) == 0;
    return votes > strings->len / 2 ? (int)leader : -1;
}

// The suite's defaults, with the checker that most cases have.
static Case choose_model(const Suite *suite)
{
    g_autoptr(GPtrArray) checkers = g_ptr_array_new();
    for (guint i = 0; i < suite->cases->len; i++)
        g_ptr_array_add(checkers, ((const Case *)suite->cases->pdata[i])->checks.checker);
    int usual = find_majority(checkers);
    Case model = *suite->defaults;
    if (!model.checks.checker && usual >= 0)
        model.checks.checker = checkers->pdata[usual];
    return model;
}

// The input of a case with settings of its own may mean nothing without them.
static bool lends_steps(const Case *test, const Case *model)
{
    Command run = test->run;
    run.input = model->run.input;
    run.limits = model->run.limits;
    run.collect = NULL;
    g_autofree char *own = command_sha256(&run), *usual = command_sha256(&model->run);
    Slice input = slice_of_bytes(test->run.input);
    return g_str_equal(own, usual) && test->checks.compare == model->checks.compare &&
           g_strcmp0(test->checks.checker, model->checks.checker) == 0 &&
           g_utf8_validate_len(input.data, input.length, NULL);
}

static void add_text(Steps *steps, GHashTable *known, const char *text)
{
    if (g_strcmp0(text, steps->end) == 0 || g_hash_table_contains(known, text))
        return;
    char *copy = g_strdup(text);
    g_ptr_array_add(steps->texts, copy);
    g_hash_table_add(known, copy);
}

// Steps are the cases' lines or, where most cases have just one line, their words. The end is the
// step that most cases end with.
static void take_from_cases(Steps *steps, GHashTable *known, const GPtrArray *cases)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    guint one_liners = 0;
    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        if (!lends_steps(test, &steps->model))
            continue;
        Slice bytes = slice_of_bytes(test->run.input);
        char *input = g_strchomp(g_strndup(bytes.data, bytes.length));
        one_liners += !strchr(input, '\n');
        g_ptr_array_add(inputs, input);
    }
    steps->separator = one_liners > inputs->len / 2 ? ' ' : '\n';

    g_autoptr(GPtrArray) split = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_autoptr(GPtrArray) endings = g_ptr_array_new();
    size_t longest = 0;
    for (guint i = 0; i < inputs->len; i++) {
        GStrv parts =
            g_strsplit_set(inputs->pdata[i], steps->separator == ' ' ? " \t\n" : "\n", -1);
        guint count = g_strv_length(parts);
        g_ptr_array_add(split, parts);
        g_ptr_array_add(endings, count ? parts[count - 1] : NULL);
        longest = MAX(longest, count);
    }
    int usual = endings->len > 1 ? find_majority(endings) : -1;
    steps->end = usual < 0 ? NULL : g_strdup(endings->pdata[usual]);
    steps->max_length = CLAMP(2 * longest, MIN_SCRIPT_LIMIT, MAX_SCRIPT_LENGTH);

    for (guint i = 0; i < split->len; i++)
        for (char **part = split->pdata[i]; *part; part++)
            if (**part)
                add_text(steps, known, *part);
}

static guint32 *find_first_spellings(const GPtrArray *texts)
{
    guint32 *firsts = g_new(guint32, texts->len);
    g_autoptr(GHashTable) by_letters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint32 i = 0; i < texts->len; i++) {
        g_autoptr(GString) letters = g_string_ascii_down(g_string_new(texts->pdata[i]));
        g_string_replace(letters, " ", "", 0);
        const guint32 *first = g_hash_table_lookup(by_letters, letters->str);
        firsts[i] = first ? *first : i;
        if (!first)
            g_hash_table_insert(by_letters, g_strdup(letters->str), &firsts[i]);
    }
    return firsts;
}

Steps *steps_new(const Suite *suite, GError **error)
{
    g_autoptr(Steps) steps = g_new(Steps, 1);
    *steps = (Steps){
        .texts = g_ptr_array_new_with_free_func(g_free),
        .end = g_strdup(suite->explore.end),
        .separator = '\n',
        .max_length = MAX_SCRIPT_LENGTH,
        .model = choose_model(suite),
    };
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **text = suite->explore.steps; text && *text; text++)
        add_text(steps, known, *text);
    if (!suite->explore.steps)
        take_from_cases(steps, known, suite->cases);

    if (steps->texts->len == 0) {
        fail(error, FAULT_CALLER,
             "%s: there is nothing to type, since no case has both an input and the suite's own "
             "args, files, compare and checker; list what may be typed under `explore: {steps: "
             "[...]}`",
             suite->path);
        return NULL;
    }
    steps->first_spellings = find_first_spellings(steps->texts);
    return g_steal_pointer(&steps);
}

void steps_free(Steps *steps)
{
    g_ptr_array_unref(steps->texts);
    FREE_ALL(steps->first_spellings, steps->end, steps);
}

GBytes *steps_input(const Steps *steps, const Script *script)
{
    GString *input = g_string_new(NULL);
    for (size_t i = 0; i < script->len + (steps->end != NULL); i++) {
        const char *text = i < script->len ? steps->texts->pdata[script_at(script, i)] : steps->end;
        g_string_append(input, text);
        if (!g_str_has_suffix(text, "\n"))
            g_string_append_c(input, steps->separator);
    }
    if (input->len > 0)
        input->str[input->len - 1] = '\n';
    return g_string_free_to_bytes(input);
}
