#include "author/hunt/shrink.h"

#include <criterion/criterion.h>

static char *shrunk(const char *letters, ScriptTest *test)
{
    g_autoptr(Script) script = script_new();
    for (; *letters; letters++)
        script_add(script, *letters);
    g_autoptr(Script) shortest = script_shrink(script, test, NULL);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < shortest->len; i++)
        g_string_append_c(text, (char)script_at(shortest, i));
    return g_string_free(text, FALSE);
}

static bool spells_bug(void *state G_GNUC_UNUSED, const Script *script)
{
    const char *missing = "bug";
    for (guint i = 0; *missing && i < script->len; i++)
        missing += script_at(script, i) == (guint32)*missing;
    return !*missing;
}

static bool is_balanced_and_marked(void *state G_GNUC_UNUSED, const Script *script)
{
    int depth = 0;
    bool marked = false;
    for (guint i = 0; i < script->len; i++) {
        depth += (script_at(script, i) == '(') - (script_at(script, i) == ')');
        marked |= script_at(script, i) == '!';
    }
    return marked && depth == 0;
}

Test(shrink, keeps_only_the_steps_that_matter)
{
    g_autofree char *noise = g_strnfill(300, '.');
    g_autofree char *letters = g_strjoin(noise, "g", "b", "u", "g", "b", NULL);
    g_autofree char *shortest = shrunk(letters, spells_bug);
    cr_assert_str_eq(shortest, "bug");
}

Test(shrink, drops_steps_that_can_only_go_together)
{
    g_autofree char *shortest = shrunk("((!))", is_balanced_and_marked);
    cr_assert_str_eq(shortest, "!");
}
