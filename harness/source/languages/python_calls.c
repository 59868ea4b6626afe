// One driver serves every call, which it reads when it runs.
#include "base/embed.h"
#include "source/languages/drivers.h"

EMBED_TEXT(python_driver, "harness/source/languages/assets/pegmark_calls.py");

#define DRIVER ".pegmark/pegmark_calls.py"

static void add_driver(Recipe *recipe, G_GNUC_UNUSED const CallSet *calls, const GPtrArray *files)
{
    GString *names = g_string_new(NULL);
    FOR_EACH (const char *, name, files)
        g_string_append_c(g_string_append(names, name), '\0');
    g_autoptr(GBytes) called = g_string_free_to_bytes(names),
                      driver = bytes_from_string(python_driver);
    fileset_put(recipe->files, ".pegmark/called", called);
    fileset_put(recipe->files, DRIVER, driver);
}

const CallDriver PYTHON_CALLS = {
    .add_driver = add_driver,
    .main = DRIVER,
    .nothing = "None",
    .one = "True",
    .zero = "False",
    .has_two_quotes = true,
    .throws = "raise",
};
