#include "grade/rules/names.h"

#include "base/lists.h"

enum {
    ARGUMENTS_MAX = 63, // that are counted
};

// Of variables and mentions there are two, for the bare word and for a member.
typedef struct {
    guint functions, methods;
    const Source *source; // with `definition`, the first that is no method
    const Definition *definition;
    guint64 arities;        // a bit for each number of parameters
    guint64 shared_arities; // those that several functions have
    bool is_type, is_module, is_macro;
    bool is_variable[2];
    bool is_mentioned[2]; // without being called, in a way that might give it a value
} Meaning;

static const Meaning *meaning_of(const Names *names, Slice word)
{
    static const Meaning none;
    g_autofree char *key = slice_to_string(word);
    return g_hash_table_lookup(names->meanings, key) ?: &none;
}

static Meaning *learn(Names *names, Slice word)
{
    g_autofree char *key = slice_to_string(word);
    Meaning *meaning = g_hash_table_lookup(names->meanings, key);
    if (!meaning)
        g_hash_table_insert(names->meanings, g_steal_pointer(&key), meaning = g_new0(Meaning, 1));
    return meaning;
}

bool names_is_member(const Source *source, int token)
{
    return code_is(source->code, token - 1, source->language->grammar.selectors);
}

int names_count_arguments(const Code *code, int token)
{
    int open = MAX(code_type_arguments_end(code, token + 1), token) + 1;
    if (!code_is(code, open, "("))
        return -1;
    int close = code_at(code, open).partner;
    int count = close > open + 1 && !code_matches(code, open + 1, TOKEN_RUN("void self", ")"));
    for (int at = open + 1; at < close && count < ARGUMENTS_MAX; at++) {
        count += code_is(code, at, ",") && !code_matches(code, at - 2, TOKEN_RUN("(", "self"));
        at = MAX(MAX(at, code_at(code, at).partner), code_type_arguments_end(code, at));
    }
    return count;
}

static guint64 arity_bit(const Code *code, int token)
{
    int count = names_count_arguments(code, token);
    return (guint64)1 << MAX(count, 0);
}

static void learn_definition(Names *names, const Source *source, const Definition *definition)
{
    Meaning *meaning = learn(names, code_at(source->code, definition->name).text);
    const Definition *around = source_definition(source, definition->parent);
    bool is_method =
        (around && around->is_type) || code_is(source->code, definition->name - 1, "::");
    meaning->is_type |= definition->is_type;
    meaning->methods += is_method && !definition->is_type;
    meaning->functions += !is_method && !definition->is_type;
    guint64 arity = definition->is_type ? 0 : arity_bit(source->code, definition->name);
    meaning->shared_arities |= meaning->arities & arity;
    meaning->arities |= arity;
    if (!is_method && !meaning->source) {
        meaning->source = source;
        meaning->definition = definition;
    }
}

static void learn_word(Names *names, const Source *source, int at)
{
    const Code *code = source->code;
    const Grammar *grammar = &source->language->grammar;
    bool is_variable = grammar->declares(source, at);
    if (code_is(code, at - 1, "namespace"))
        learn(names, code_at(code, at).text)->is_module = true;
    if (!is_variable && (names_count_arguments(code, at) >= 0 || code_is(code, at - 1, "=")))
        return;
    // Where a bare word may be a member, as in a class's body, it counts as both.
    const Definition *around = source_definition(source, source_definition_around(source, at));
    bool is_member = names_is_member(source, at);
    bool is_both = !grammar->has_strict_scopes || (around && around->is_type);
    Meaning *meaning = learn(names, code_at(code, at).text);
    bool *flags = is_variable ? meaning->is_variable : meaning->is_mentioned;
    flags[is_member] = true;
    flags[!is_member] |= is_both;
}

static void learn_source(Names *names, const Source *source)
{
    const Code *code = source->code;
    g_autofree char *file = g_path_get_basename(source->file.name);
    if (source->language->is_script)
        learn(names, (Slice){file, strcspn(file, ".")})->is_module = true;
    const Definition *definition;
    for (int i = 0; (definition = source_definition(source, i)); i++)
        learn_definition(names, source, definition);
    for (guint i = 0; i < code->directives->len; i++) {
        int first = g_array_index(code->directives, Directive, i).first;
        if (code_is(code->directive_code, first, "define"))
            learn(names, code_at(code->directive_code, first + 1).text)->is_macro = true;
    }
    for (int at = 0; at < code->count; at++)
        if (code_at(code, at).kind == TOKEN_WORD && !source_names_definition(source, at) &&
            !source_import_at(source, at))
            learn_word(names, source, at);
}

Names names_of(GPtrArray *sources)
{
    Names names = {sources, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                   string_table_new()};
    for (guint i = 0; i < sources->len; i++)
        learn_source(&names, sources->pdata[i]);
    return names;
}

void names_clear(Names *names)
{
    g_hash_table_unref(names->meanings);
    g_hash_table_unref(names->uses);
}

guint names_count_functions(const Names *names, Slice name)
{
    const Meaning *meaning = meaning_of(names, name);
    return meaning->functions + meaning->methods;
}

bool names_is_ambiguous(const Names *names, const Code *code, int call)
{
    return meaning_of(names, code_at(code, call).text)->shared_arities & arity_bit(code, call);
}

bool names_has(const Names *names, Slice name)
{
    const Meaning *meaning = meaning_of(names, name);
    return meaning->functions || meaning->methods || meaning->is_type || meaning->is_module ||
           meaning->is_macro || meaning->is_variable[0];
}

bool names_has_module(const Names *names, Slice name)
{
    return meaning_of(names, name)->is_module;
}

static bool has_library_owner(const Names *names, const Source *source, int token)
{
    return names_is_member(source, token) &&
           !names_has(names, code_at(source->code, token - 2).text) &&
           source->language->grammar.is_library(source, token - 2);
}

static Use use_of_member_call(const Names *names, const Source *source, int token)
{
    const Code *code = source->code;
    const Meaning *meaning = meaning_of(names, code_at(code, token).text);
    const Meaning *owner = meaning_of(names, code_at(code, token - 2).text);
    bool is_scoped = owner->is_module || code_is(code, token - 1, "::");
    if ((meaning->methods && (owner->is_type || code_is(code, token - 2, "self cls this"))) ||
        ((meaning->functions || meaning->is_type) && is_scoped))
        return USE_OWN_CALL;
    // Another file's function may come with a module that was renamed.
    bool is_elsewhere = meaning->source && meaning->source != source && source->language->is_script;
    return meaning->methods || meaning->is_type || meaning->is_variable[1] ||
                   meaning->is_mentioned[1] || is_elsewhere
               ? USE_DOUBTFUL_CALL
               : USE_LIBRARY_CALL;
}

static bool uses(const Names *names, const Source *source, const Source *other)
{
    char *pair = g_strdup_printf("%p %p", (void *)source, (void *)other);
    void *is_used;
    if (!g_hash_table_lookup_extended(names->uses, pair, NULL, &is_used))
        is_used = source->language->uses(source, other->file.name) ? (void *)other : NULL;
    g_hash_table_insert(names->uses, pair, is_used);
    return is_used;
}

static bool is_in_scope(const Names *names, const Meaning *meaning, const Source *source, int token)
{
    const Definition *around = source_definition(meaning->source, meaning->definition->parent);
    if (meaning->source != source)
        return !around && uses(names, source, meaning->source);
    return !around || (around->first <= token && token <= around->last);
}

static Use use_of_bare_call(const Names *names, const Source *source, int token)
{
    const Grammar *grammar = &source->language->grammar;
    const Meaning *meaning = meaning_of(names, code_at(source->code, token).text);
    if (grammar->has_strict_scopes && meaning->source)
        return is_in_scope(names, meaning, source, token) ? USE_OWN_CALL : USE_DOUBTFUL_CALL;
    if (!grammar->has_strict_scopes && (meaning->arities || meaning->is_type))
        return !grammar->has_overloads || meaning->is_type ||
                       meaning->arities & arity_bit(source->code, token)
                   ? USE_OWN_CALL
                   : USE_DOUBTFUL_CALL;
    if (meaning->is_macro)
        return USE_OWN_CALL;
    return meaning->is_variable[0] || meaning->is_mentioned[0] ? USE_DOUBTFUL_CALL
                                                               : USE_LIBRARY_CALL;
}

Use names_use(const Names *names, const Source *source, int token)
{
    const Code *code = source->code;
    bool is_call = names_count_arguments(code, token) >= 0;
    bool is_member = names_is_member(source, token);
    if (source_import_at(source, token))
        return code_is(code, token + 1, "as") ? USE_MENTION : USE_DECLARES;
    if (source_names_definition(source, token) || source->language->grammar.declares(source, token))
        return USE_DECLARES;
    if (has_library_owner(names, source, token))
        return is_call ? USE_LIBRARY_CALL : USE_MENTION;
    if (!is_call)
        return meaning_of(names, code_at(code, token).text)->is_variable[is_member] ? USE_VARIABLE
                                                                                    : USE_MENTION;
    return (is_member ? use_of_member_call : use_of_bare_call)(names, source, token);
}
