#include "source/trace.h"

#include "base/text.h"

static bool ends_in_path(const char *whole, const char *end)
{
    return g_str_has_suffix(whole, end) && strlen(whole) > strlen(end) &&
           whole[strlen(whole) - strlen(end) - 1] == '/';
}

// A frame has the path at which a file lay, or only its last part.
static const char *find_file(const FileSet *files, const char *path)
{
    const char *found = NULL;
    for (size_t i = 0; !g_str_has_prefix(path, "/usr/") && i < fileset_count(files); i++) {
        const char *name = fileset_at(files, i)->name;
        if (g_str_equal(name, path))
            return name;
        if ((ends_in_path(path, name) || ends_in_path(name, path)) &&
            (!found || strlen(name) > strlen(found)))
            found = name;
    }
    return found;
}

char *trace_find_place(TraceSyntax syntax, const char *trace, const FileSet *files)
{
    g_autoptr(GRegex) regex = g_regex_new(syntax.frame, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    char *place = NULL;
    for (g_regex_match(regex, trace, 0, &match);
         g_match_info_matches(match) && (!place || syntax.innermost_is_last);
         g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch_named(match, "file");
        g_autofree char *line = g_match_info_fetch_named(match, "line");
        const char *name = find_file(files, path);
        if (!name || *line == '0')
            continue;
        g_autofree char *label = text_label(name);
        g_free(place);
        place = g_strdup_printf("%s:%s", label, line);
    }
    return place;
}
