#include "host/leading_headers.h"

#include "base/lists.h"
#include "base/search.h"
#include "base/text.h"
#include "source/source.h"

#define SLOW                                                                                       \
    "(io|f|s|i|o)stream|iomanip|algorithm|array|bitset|chrono|cmath|complex|deque|filesystem|"     \
    "functional|iterator|list|"                                                                    \
    "(unordered_)?(map|set)|memory|numeric|optional|queue|random|regex|stack|string|thread|tuple|" \
    "variant|vector|"                                                                              \
    "bits/stdc\\+\\+\\.h|gtest/gtest\\.h"
// These may stand among them. Any other header might define a macro that they heed.
#define QUICK                                                                                      \
    "c(assert|ctype|errno|float|limits|std(def|int|io|lib)|string|time)|exception|limits|"         \
    "stdexcept|utility|"                                                                           \
    "(assert|ctype|limits|math|std(bool|int|io|lib)|string|time|unistd)\\.h"
enum {
    DEPTH_MAX = 4,
};

static bool has(GPtrArray *headers, const char *name)
{
    return g_ptr_array_find_with_equal_func(headers, name, g_str_equal, NULL);
}

// How many directives at `index` make an include guard. One that starts with _ may be the system's.
static guint guard_length(const Code *code, guint index)
{
    const Code *lines = code->directive_code;
    Directive line = g_array_index(code->directives, Directive, index);
    g_autofree char *name = slice_to_string(code_at(lines, line.last).text);
    if (line.last != line.first + 1)
        return 0;
    if (code_matches(lines, line.first, TOKEN_RUN("pragma", "once")))
        return 1;
    bool is_guard = index + 1 < code->directives->len && *name != '_' && strstr(name, "_H") &&
                    code_matches(lines, line.first, TOKEN_RUN("ifndef", name, "define", name));
    Directive next = g_array_index(code->directives, Directive, index + is_guard);
    return is_guard && next.place == 0 && next.last == line.last + 2 ? 2 : 0;
}

static void add_leading(GPtrArray *headers, const FileSet *files, const char *name, int depth)
{
    g_autoptr(Source) source = source_read(&(File){(char *)name, fileset_get(files, name)}, NULL);
    const Code *code = source ? source->code : NULL;
    for (guint i = 0, imported = 0;
         code && i < code->directives->len && imported < source->imports->len;) {
        Directive line = g_array_index(code->directives, Directive, i);
        const SourceImport *include = &g_array_index(source->imports, SourceImport, imported);
        guint guard = guard_length(code, i);
        bool is_that_include =
            line.first < line.last &&
            include->typed.data <= code_at(code->directive_code, line.last).text.data + 1;
        if (line.place > 0 || (!guard && !is_that_include))
            return;
        i += MAX(guard, 1);
        if (guard)
            continue;
        imported++;
        if (include->is_quoted && depth < DEPTH_MAX && !strchr(name, '/') &&
            !strchr(include->name, '/') && fileset_get(files, include->name))
            add_leading(headers, files, include->name, depth + 1);
        if (include->is_quoted || !search_has("^(" SLOW "|" QUICK ")$", include->name))
            return;
        if (search_has("^(" SLOW ")$", include->name) && !has(headers, include->name))
            g_ptr_array_add(headers, g_strdup(include->name));
    }
}

GPtrArray *leading_headers(const FileSet *files, const GPtrArray *sources)
{
    GPtrArray *shared = strings_new();
    for (guint i = 0; i < sources->len; i++) {
        g_autoptr(GPtrArray) own = i > 0 ? strings_new() : NULL;
        add_leading(own ?: shared, files, sources->pdata[i], 0);
        for (guint j = shared->len; own && j-- > 0;)
            if (!has(own, shared->pdata[j]))
                g_ptr_array_remove_index(shared, j);
    }
    // Leaving out what another one includes anyway lets more programs share a list.
    for (guint i = shared->len; i-- > 0;) {
        const char *header = shared->pdata[i];
        if ((has(shared, "bits/stdc++.h") && !strchr(header, '/')) ||
            (has(shared, "iostream") && g_str_equal(header, "string")))
            g_ptr_array_remove_index(shared, i);
    }
    text_sort(shared);
    return shared;
}
