#include "course/lms/uploads.h"

#include "grade/submission/role.h"

#define SUFFIX "-(?:[1-7]|[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})"

char *upload_original_name(const char *name)
{
    // Before all extensions, before the last, or at the end of what Canvas takes to have none.
    static const char *const forms[] = {"^([^.]+?)" SUFFIX "(\\..*)$",
                                        "^(.+?)" SUFFIX "(\\.[^.]*|)$"};
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_auto(GStrv) parts = g_regex_split_simple(forms[i], name, G_REGEX_RAW, 0);
        if (g_strv_length(parts) > 2)
            return g_strconcat(parts[1], parts[2], NULL);
    }
    return NULL;
}

bool upload_is_needed_as(const char *name, const char *user, Slice content)
{
    Role role = role_of(user);
    if (role != ROLE_SOURCE)
        return role == ROLE_OTHER && slice_contains(content, name);
    // Only in quotes: a comment may well name the file as it was downloaded again.
    g_autofree char *quoted = g_strconcat("\"", name, "\"", NULL);
    if (role_of(name) != ROLE_SOURCE)
        return slice_contains(content, quoted) ||
               slice_contains(content, g_strdelimit(quoted, "\"", '\''));
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strdup_printf(
        "^(?:\\xef\\xbb\\xbf)?[ \\t]*+#[ \\t]*+include[ \\t]*+[\"<](?:\\./)?%s[\">]", escaped);
    g_autoptr(GRegex) include = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    return include &&
           g_regex_match_full(include, content.data, (gssize)content.length, 0, 0, NULL, NULL);
}
