#include "source/source.h"

// Comments, and string and character literals, as C, C++ and Java write them.
#define COMMENT "//[^\\n]*+|/\\*(?:[^*]++|\\*(?!/))*+(?:\\*/)?"
#define LITERAL "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"?|'(?:[^'\\\\\\n]|\\\\.)'"

Slice source_bytes(const File *file)
{
    Slice bytes = slice_of_bytes(file->content);
    return slice_from(bytes, slice_shared_start(bytes, slice_of_string("\xef\xbb\xbf")) / 3 * 3);
}

char *source_read(const File *file, SourcePart part)
{
    Slice content = source_bytes(file);
    g_autofree char *text = g_strndup(content.data, content.length);
    if (part == SOURCE_ALL)
        return g_steal_pointer(&text);
    g_autoptr(GRegex) regex = g_regex_new(COMMENT "|" LITERAL, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start, end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        for (int i = part == SOURCE_CODE || text[start] == '/' ? start : end; i < end; i++)
            text[i] = text[i] == '\n' ? '\n' : ' ';
    }
    return g_steal_pointer(&text);
}

char *source_find(const char *pattern, const char *text, int *offset)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    g_match_info_fetch_pos(match, 0, offset, NULL);
    return g_match_info_fetch(match, g_regex_get_capture_count(regex));
}

void source_find_all(const char *pattern, const char *text, GHashTable *found)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_hash_table_add(found, g_match_info_fetch(match, g_regex_get_capture_count(regex)));
}

bool source_has(const File *file, SourcePart part, const char *pattern)
{
    g_autofree char *text = source_read(file, part);
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

bool source_names(const File *file, SourcePart part, const char *before, const char *name,
                  const char *after)
{
    if (!slice_contains(slice_of_bytes(file->content), name))
        return false;
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *escaped = g_regex_escape_string(valid, -1);
    g_autofree char *pattern = g_strconcat(before, escaped, after, NULL);
    return source_has(file, part, pattern);
}
