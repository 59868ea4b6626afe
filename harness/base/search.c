#include "base/search.h"

bool search_has(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

char *search_first(const char *pattern, const char *text, int *offset)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    g_match_info_fetch_pos(match, 0, offset, NULL);
    return g_match_info_fetch(match, g_regex_get_capture_count(regex));
}

GStrv search_each(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *found = g_ptr_array_new();
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, g_regex_get_capture_count(regex)));
    g_ptr_array_add(found, NULL);
    return (GStrv)g_ptr_array_free(found, FALSE);
}

void search_all(const char *pattern, const char *text, GHashTable *found)
{
    g_autofree char **each = search_each(pattern, text);
    for (char **one = each; *one; one++)
        g_hash_table_add(found, *one);
}
