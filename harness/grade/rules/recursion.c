// A graph has a node for each name of a function. It is drawn once with the calls that are certain,
// and once with all that might be made.
#include "grade/rules/recursion.h"

typedef struct {
    guint open_calls;   // those that it makes, and that may yet lead into a cycle
    GPtrArray *callers; // of FunctionNode, once for each call
} FunctionNode;

static void node_free(void *node)
{
    g_ptr_array_unref(((FunctionNode *)node)->callers);
    g_free(node);
}

static FunctionNode *node_for(GHashTable *graph, Slice name)
{
    g_autofree char *key = slice_to_string(name);
    FunctionNode *node = g_hash_table_lookup(graph, key);
    if (!node) {
        node = g_memdup2(&(FunctionNode){0, g_ptr_array_new()}, sizeof *node);
        g_hash_table_insert(graph, g_steal_pointer(&key), node);
    }
    return node;
}

// As a call names it.
static Slice name_of(const Source *source, const Definition *function)
{
    const Definition *class = source_definition(source, function->parent);
    bool is_constructor =
        class && code_is(source->code, function->name, source->language->grammar.constructor ?: "");
    return code_at(source->code, (is_constructor ? class : function)->name).text;
}

// Of functions that share a name, one can be told only by a number of parameters of its own.
static bool is_certain(const Names *names, const Source *source, const Definition *caller, int call)
{
    const Code *code = source->code;
    Slice name = code_at(code, call).text;
    return !source_is_conditional(source, name.data) &&
           (names_count_functions(names, name) < 2 ||
            (slice_equal(name, name_of(source, caller)) &&
             names_count_arguments(code, call) == names_count_arguments(code, caller->name) &&
             !names_is_ambiguous(names, code, call)));
}

static void add_calls(GHashTable *graph, const Names *names, const Source *source, Answer at_least)
{
    for (int at = 0; at < source->code->count; at++) {
        Token token = code_at(source->code, at);
        const Definition *caller = source_definition(source, source_definition_around(source, at));
        if (token.kind != TOKEN_WORD || !caller || caller->is_type || !names_has(names, token.text))
            continue;
        Use use = names_use(names, source, at);
        if (at_least == ANSWER_YES ? use != USE_OWN_CALL || !is_certain(names, source, caller, at)
                                   : use != USE_OWN_CALL && use != USE_DOUBTFUL_CALL)
            continue;
        FunctionNode *from = node_for(graph, name_of(source, caller));
        from->open_calls++;
        g_ptr_array_add(node_for(graph, token.text)->callers, from);
    }
}

// Takes away the functions that call nothing, again and again. What is left leads into a cycle.
static bool reaches_cycle(const Names *names, const char *function, Answer at_least)
{
    g_autoptr(GHashTable) graph = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, node_free);
    for (guint i = 0; i < names->sources->len; i++)
        add_calls(graph, names, names->sources->pdata[i], at_least);
    g_autoptr(GPtrArray) ended = g_ptr_array_new();
    GHashTableIter each;
    g_hash_table_iter_init(&each, graph);
    for (void *node; g_hash_table_iter_next(&each, NULL, &node);)
        if (((FunctionNode *)node)->open_calls == 0)
            g_ptr_array_add(ended, node);
    for (guint i = 0; i < ended->len; i++) {
        const GPtrArray *callers = ((FunctionNode *)ended->pdata[i])->callers;
        for (guint j = 0; j < callers->len; j++)
            if (--((FunctionNode *)callers->pdata[j])->open_calls == 0)
                g_ptr_array_add(ended, callers->pdata[j]);
    }
    return function ? node_for(graph, slice_of_string(function))->open_calls > 0
                    : ended->len < g_hash_table_size(graph);
}

// A function that is handed on, or named in a macro, may be called from anywhere.
static bool has_unseen_calls(const Names *names, const Source *source)
{
    const Code *code = source->code, *aside = code->directive_code;
    for (int at = 0; at < code->count; at++) {
        Token token = code_at(code, at);
        bool is_function = token.kind == TOKEN_WORD && names_count_functions(names, token.text) > 0;
        if (source->language->grammar.hides_calls(source, at) ||
            (is_function && names_use(names, source, at) == USE_MENTION))
            return true;
    }
    for (int at = 0; at < aside->count; at++)
        if (names_count_functions(names, code_at(aside, at).text) > 0)
            return true;
    return false;
}

Answer recursion_find(const Names *names, const char *function)
{
    if (reaches_cycle(names, function, ANSWER_YES))
        return ANSWER_YES;
    for (guint i = 0; i < names->sources->len; i++)
        if (has_unseen_calls(names, names->sources->pdata[i]))
            return ANSWER_PERHAPS;
    return reaches_cycle(names, function, ANSWER_PERHAPS) ? ANSWER_PERHAPS : ANSWER_NO;
}
