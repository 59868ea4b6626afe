// All that reads source code without compiling it: the choice of a program, leading includes, unit
// tests, rules and planted mistakes. A byte 1 ends each file, whose first line is its name.
#include "author/hunt/mutate/mutation.h"
#include "grade/build/plan.h"
#include "grade/rules/rules.h"
#include "host/leading_headers.h"
#include "source/frameworks/framework.h"

#define MAX_NAME_BYTES 40

static FileSet *files_from(Slice text)
{
    FileSet *files = fileset_new();
    for (Slice line; slice_next_line(&text, &line);) {
        const char *end = memchr(text.data, 1, text.length);
        size_t length = end ? (size_t)(end - text.data) : text.length;
        g_autofree char *name = g_strndup(line.data, MIN(line.length, MAX_NAME_BYTES));
        g_autoptr(GBytes) content = g_bytes_new(text.data, length);
        if (g_regex_match_simple("^(\\w+/)?[\\w -]+\\.\\w+$", name, G_REGEX_RAW, 0))
            fileset_put(files, name, content);
        text = slice_from(text, length + (end != NULL));
    }
    return files;
}

static void try_plans(const FileSet *files)
{
    g_autoptr(FileSet) given = fileset_new();
    BuildSettings settings = {.flags = (char *[]){NULL}, .files = given};
    g_autoptr(GPtrArray) recipes = plan_recipes(files, &settings, NULL);
    g_assert(recipes->len >= 1 && recipes->len <= CANDIDATES_MAX);
    const Recipe *first = recipes->pdata[0];
    if (first->kind == RECIPE_SOURCES)
        g_ptr_array_unref(leading_headers(first->files, first->sources));
}

static void try_mutations(const FileSet *files)
{
    g_autoptr(GArray) mutations = mutations_list(files, NULL);
    for (guint i = 0; i < mutations->len; i++) {
        const Mutation *mutation = &g_array_index(mutations, Mutation, i);
        g_autoptr(GBytes) changed = mutation_apply(mutation);
        g_assert(g_bytes_get_size(changed) + mutation->original.length ==
                 g_bytes_get_size(mutation->file->content) + strlen(mutation->replacement));
        FREE_ALL(mutation_before(mutation), mutation_after(mutation));
    }
}

static void try_rules(const FileSet *files)
{
    Rule rule = {(char *)"all", FORBID_LOOP | FORBID_GOTO,
                 .forbid_calls = (char *[]){(char *)"main", (char *)"std::sort", NULL},
                 .forbid_imports = (char *[]){(char *)"java.util.List", (char *)"os", NULL},
                 .requires_recursion = true};
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    g_ptr_array_add(rules, &rule);
    g_ptr_array_unref(rules_apply(rules, &(RuleEvidence){.sources = files}));
}

static void try_outline(const Source *source)
{
    const Definition *definition;
    for (int i = 0; (definition = source_definition(source, i)); i++)
        g_assert(definition->parent < i && definition->name < definition->first &&
                 definition->last < source->code->count);
    for (int at = 0; at < source->code->count; at++)
        g_assert(code_quoted(source->code, at).length <= code_at(source->code, at).text.length);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(FileSet) files = files_from((Slice){size ? (const char *)data : "", size});
    try_plans(files);
    try_mutations(files);
    try_rules(files);
    for (size_t i = 0; i < fileset_count(files); i++) {
        g_autoptr(Source) source = source_read(fileset_at(files, i), NULL);
        if (source)
            try_outline(source);
    }
    const char *test = "Stack.Push";
    framework_find_tests(files, &test);
    return 0;
}
