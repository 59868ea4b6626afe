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

void search_all(const char *pattern, const char *text, GHashTable *found)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_add(found, g_match_info_fetch(match, g_regex_get_capture_count(regex)));
}
