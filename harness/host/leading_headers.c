#include "host/leading_headers.h"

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
#define INCLUDE "#[ \\t]*include[ \\t]*"
#define LINE_END "[ \\t\\r]*\\n"
// A guard that starts with _ may be one of the system's.
#define GUARD "#pragma once|#ifndef (?<guard>[A-Za-z]\\w*_H\\w*)\\s+#define \\k<guard>"
#define STEP                                                                                       \
    "\\G\\s*(" INCLUDE "<((?<slow>" SLOW ")|" QUICK ")>|" INCLUDE "\"(?<own>[\\w.-]+)\"|" GUARD    \
    ")" LINE_END
enum {
    DEPTH_MAX = 4,
};

static bool has(GPtrArray *headers, const char *name)
{
    return g_ptr_array_find_with_equal_func(headers, name, g_str_equal, NULL);
}

static bool has_namesake(const FileSet *files, const char *header)
{
    for (size_t i = 0; i < fileset_count(files); i++) {
        const char *name = fileset_at(files, i)->name;
        size_t extra = strlen(name) - strlen(header);
        if (g_str_has_suffix(name, header) && (extra == 0 || name[extra - 1] == '/'))
            return true;
    }
    return false;
}

static void add_leading(GPtrArray *headers, const FileSet *files, const char *name, int depth)
{
    g_autofree char *text =
        source_read(&(File){NULL, fileset_get(files, name)}, SOURCE_UNCOMMENTED);
    g_autofree char *whole = source_read(&(File){NULL, fileset_get(files, name)}, SOURCE_ALL);
    g_autoptr(GRegex) step = g_regex_new(STEP, G_REGEX_RAW | G_REGEX_NO_AUTO_CAPTURE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(step, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *slow = g_match_info_fetch_named(match, "slow");
        g_autofree char *own = g_match_info_fetch_named(match, "own");
        int start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        // A comment that ends in a backslash swallows the next line.
        if (memchr(whole + start, '\\', (size_t)(end - start)) &&
            g_regex_match_simple("//.*\\\\\\s*\\n", whole + start, G_REGEX_RAW, 0))
            return;
        if (own && *own) {
            if (depth < DEPTH_MAX && !strchr(name, '/') && fileset_get(files, own))
                add_leading(headers, files, own, depth + 1);
            return;
        }
        if (slow && *slow && has_namesake(files, slow))
            return;
        if (slow && *slow && !has(headers, slow))
            g_ptr_array_add(headers, g_steal_pointer(&slow));
    }
}

GPtrArray *leading_headers(const FileSet *files, const GPtrArray *sources)
{
    GPtrArray *shared = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < sources->len; i++) {
        g_autoptr(GPtrArray) own = i > 0 ? g_ptr_array_new_with_free_func(g_free) : NULL;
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
