#include "roster/uploads.h"

#include "roster/role.h"

static char *without_number_before(const char *name, const char *end)
{
    const char *digits = end;
    while (digits > name && g_ascii_isdigit(digits[-1]))
        digits--;
    if (digits == end || *digits == '0' || digits - name < 2 || digits[-1] != '-')
        return NULL;
    return g_strdup_printf("%.*s%s", (int)(digits - 1 - name), name, end);
}

char *upload_original_name(const char *name)
{
    char *original = without_number_before(name, strchrnul(name, '.'));
    const char *last_dot = strrchr(name, '.');
    return original || !last_dot ? original : without_number_before(name, last_dot);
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
