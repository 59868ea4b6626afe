#include "base/shell.h"

#include <string.h>

#define PLAIN_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_./+,:@%"

void shell_append_word(GString *line, const char *word)
{
    gboolean is_plain = *word && word[strspn(word, PLAIN_CHARACTERS)] == '\0';
    g_autofree char *quoted = is_plain ? g_strdup(word) : g_shell_quote(word);
    g_string_append_printf(line, "%s%s", line->len ? " " : "", quoted);
}
