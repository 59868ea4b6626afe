#include "author/hunt/steps.h"

#include <string.h>

#define MAX_SCRIPT_LENGTH 1000

// Without `explore`, nobody has said that programs must cope with long inputs. Scripts are then at
// most twice as long as the longest case, but may always have this many steps.
#define MIN_SCRIPT_LIMIT 16

#define MAX_RECOGNIZED_BYTES 200

Script *script_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(guint32));
}

guint32 script_at(const Script *script, size_t index)
{
    return g_array_index(script, guint32, index);
}

bool script_has(const Script *script, guint32 step)
{
    for (guint i = 0; i < script->len; i++)
        if (script_at(script, i) == step)
            return true;
    return false;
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

GPtrArray *scripts_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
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

static void add_text(Steps *steps, const char *text)
{
    if (g_strcmp0(text, steps->end) == 0 || g_hash_table_contains(steps->numbers, text))
        return;
    char *copy = g_strdup(text);
    g_hash_table_insert(steps->numbers, copy, GUINT_TO_POINTER(steps->texts->len));
    g_ptr_array_add(steps->texts, copy);
}

// Steps are the cases' lines or, where most cases have just one line, their words. The end is the
// step that most cases end with.
static void take_from_cases(Steps *steps, const GPtrArray *cases)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_new_with_free_func(g_free);
    guint one_liners = 0;
    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        Slice bytes = slice_of_bytes(test->run.input);
        if (!g_utf8_validate_len(bytes.data, bytes.length, NULL))
            continue;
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
    int usual = endings->len > 1 ? strings_majority(endings) : -1;
    steps->end = usual < 0 ? NULL : g_strdup(endings->pdata[usual]);
    steps->max_length = CLAMP(2 * longest, MIN_SCRIPT_LIMIT, MAX_SCRIPT_LENGTH);

    for (guint i = 0; i < split->len; i++)
        for (char **part = split->pdata[i]; *part; part++)
            if (**part)
                add_text(steps, *part);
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

Steps *steps_new(const Suite *suite, const Model *model, GError **error)
{
    if (!model->can_judge) {
        fail(error, FAULT_CALLER,
             "%s: no new input can be tried, since no case compares what a program does with what "
             "the reference does; unit tests, interactors and `expect_contains` do not",
             suite->path);
        return NULL;
    }
    g_autoptr(Steps) steps = g_new(Steps, 1);
    *steps = (Steps){
        .texts = g_ptr_array_new_with_free_func(g_free),
        .numbers = g_hash_table_new(g_str_hash, g_str_equal),
        .end = g_strdup(suite->explore.end),
        .separator = '\n',
        .max_length = MAX_SCRIPT_LENGTH,
    };
    for (char **text = suite->explore.steps; text && *text; text++)
        add_text(steps, *text);
    if (!suite->explore.steps)
        take_from_cases(steps, model->cases);

    if (steps->texts->len == 0) {
        fail(error, FAULT_CALLER,
             "%s: there is nothing to type, since no case has both an input and the suite's own "
             "build, args, files, compare and checker; list what may be typed under `explore: "
             "{steps: "
             "[...]}`",
             suite->path);
        return NULL;
    }
    steps->first_spellings = find_first_spellings(steps->texts);
    return g_steal_pointer(&steps);
}

void steps_free(Steps *steps)
{
    g_hash_table_unref(steps->numbers);
    g_ptr_array_unref(steps->texts);
    FREE_ALL(steps->first_spellings, steps->end, steps);
}

static Typing typing_new(void)
{
    return (Typing){NULL, script_new(), g_array_new(FALSE, FALSE, sizeof(guint32))};
}

static void add_start(Typing *typing, size_t offset)
{
    g_array_append_vals(typing->starts, &(guint32){(guint32)offset}, 1);
}

Typing steps_type(const Steps *steps, const Script *script)
{
    Typing typing = typing_new();
    script_add_all(typing.script, script);
    GString *input = g_string_new(NULL);
    for (size_t i = 0; i <= script->len; i++) {
        const char *text = i < script->len ? steps->texts->pdata[script_at(script, i)] : steps->end;
        add_start(&typing, input->len);
        if (text)
            g_string_append(input, text);
        if (text && !g_str_has_suffix(text, "\n"))
            g_string_append_c(input, steps->separator);
    }
    if (input->len > 0)
        input->str[input->len - 1] = '\n';
    typing.input = g_string_free_to_bytes(input);
    return typing;
}

// The longest step that `text` starts with, or else its first word.
static size_t recognize_one(const Steps *steps, Slice text, guint32 *step)
{
    size_t length = 0;
    *step = STEP_UNKNOWN;
    for (size_t end = 1; end <= text.length && (!length || end <= MAX_RECOGNIZED_BYTES); end++) {
        if (end < text.length && !g_ascii_isspace(text.data[end]) && text.data[end - 1] != '\n')
            continue;
        g_autofree char *start = g_strndup(text.data, end);
        gpointer number;
        bool is_step = g_hash_table_lookup_extended(steps->numbers, start, NULL, &number);
        *step = is_step ? GPOINTER_TO_UINT(number) : *step;
        length = is_step || !length ? end : length;
    }
    return length;
}

Typing steps_recognize(const Steps *steps, GBytes *input)
{
    Typing typing = typing_new();
    typing.input = g_bytes_ref(input);
    Slice all = slice_of_bytes(input), rest = slice_trim(all);
    while (rest.length > 0 && !slice_equal(rest, slice_trim(slice_of_string(steps->end)))) {
        size_t start = rest.data - all.data;
        guint32 step;
        size_t length = recognize_one(steps, slice_from(all, start), &step);
        add_start(&typing, start);
        script_add(typing.script, step);
        rest = slice_trim(slice_from(rest, MIN(length, rest.length)));
    }
    add_start(&typing, rest.length ? (size_t)(rest.data - all.data) : all.length);
    return typing;
}

void typing_clear(Typing *typing)
{
    g_bytes_unref(typing->input);
    g_array_unref(typing->script);
    g_array_unref(typing->starts);
}

GBytes *steps_input(const Steps *steps, const Script *script)
{
    g_auto(Typing) typing = steps_type(steps, script);
    return g_bytes_ref(typing.input);
}
