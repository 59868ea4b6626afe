#include "author/hunt/excerpts.h"

#include <string.h>

#define MAX_CONTEXT_BYTES 200

// A pattern for the text, in which any number may stand for one of its own.
static char *loosen(const char *text, size_t length)
{
    g_autoptr(GRegex) number = g_regex_new("-?\\d+(?:\\\\\\.\\d+)?", G_REGEX_RAW, 0, NULL);
    g_autofree char *exact = g_regex_escape_string(text, (int)length);
    return g_regex_replace_literal(number, exact, -1, 0, "-?[\\d.]+", 0, NULL);
}

// The place is known by the words around it on its line. A whole line is known by how many follow.
static GRegex *place_of(const char *output, const char *start, const char *end)
{
    const char *line = start, *line_end = end + strcspn(end, "\n");
    while (line > output && line[-1] != '\n')
        line--;
    g_autofree char *before = loosen(line, MIN(start - line, MAX_CONTEXT_BYTES));
    g_autofree char *after = loosen(end, MIN(line_end - end, MAX_CONTEXT_BYTES));
    size_t following = slice_count_lines(slice_of_string(line_end + (*line_end == '\n')));
    g_autofree char *pattern = *before || *after
                                   ? g_strdup_printf("^%s(.+?)%s$", before, after)
                                   : g_strdup_printf("^(.+)$(?=\\n?(?:.*\\n){%zu}\\z)", following);
    return g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF, 0, NULL);
}

// The answer tends to follow any echo of the input, so the texts are sought from the end.
GPtrArray *excerpts_places(char *const *texts, Slice output)
{
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    g_autofree char *all = g_utf8_make_valid(output.data, (gssize)output.length);
    g_autofree char *joined = texts ? g_strjoinv("\n", (char **)texts) : g_strdup("");
    g_auto(GStrv) lines = g_strsplit(joined, "\n", -1);
    const char *limit = strchr(all, '\0');
    for (guint i = g_strv_length(lines); i-- > 0;) {
        if (!*g_strstrip(lines[i]))
            continue;
        limit = g_strrstr_len(all, limit - all, lines[i]);
        GRegex *place = limit ? place_of(all, limit, limit + strlen(lines[i])) : NULL;
        if (!place)
            return NULL;
        g_ptr_array_insert(places, 0, place);
    }
    return places->len ? g_steal_pointer(&places) : NULL;
}

GStrv excerpts_take(const GPtrArray *places, Slice output)
{
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    g_autofree char *all = g_utf8_make_valid(output.data, (gssize)output.length);
    int from = 0;
    for (guint i = 0; i < places->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match_full(places->pdata[i], all, -1, from, 0, &match, NULL))
            return NULL;
        g_autofree char *text = g_strstrip(g_match_info_fetch(match, 1));
        if (!*text)
            return NULL;
        g_strv_builder_add(texts, text);
        // The next text may stand on the same line.
        g_match_info_fetch_pos(match, 0, &from, NULL);
        from += i + 1 < places->len && g_str_equal(g_regex_get_pattern(places->pdata[i]),
                                                   g_regex_get_pattern(places->pdata[i + 1]));
    }
    return g_strv_builder_end(texts);
}
