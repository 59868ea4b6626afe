#include "author/export/bundle.h"
#include "base/embed.h"

EMBED_TEXT(kit_readme, "harness/author/export/assets/kit-readme.txt");

// What a student is likely to have called their files.
static char *likely_files(const Suite *suite)
{
    if (suite->build.required_files)
        return g_strjoinv(" ", suite->build.required_files);
    const Language *language = suite->build.languages ? language_named(suite->build.languages[0])
                               : suite->reference     ? language_of_file(suite->reference)
                                                      : NULL;
    bool has_main = !suite_has_shell_line(suite) && !suite->build.has_siblings;
    FOR_EACH (const BuildSettings *, build, suite->builds)
        has_main &= language || !(build->framework || build->calls);
    return g_strdup(has_main ? (language ?: language_at(0))->usual_file : "YOUR_FILES");
}

bool export_student(const Export *export, GError **error)
{
    Bundle *kit = bundle_new(export, BUNDLE_FOR_STUDENTS, error);
    if (!kit || !handout_review(kit, "kit", error))
        return false;
    g_autofree char *files = likely_files(export->suite);
    g_autoptr(GString) readme = g_string_new(kit_readme);
    g_string_replace(readme, "@PROGRAM@", files, 0);
    g_string_replace(readme, "@SUITE@", export->suite->name, 1);
    bundle_put_text(kit, "README.txt", readme->str);
    bundle_add_pegmark(kit);
    return handout_write(export, "kit", kit->files, error);
}
