#include "base/embed.h"
#include "export/handout.h"
#include "export/suite.h"

EMBED_TEXT(kit_readme, "harness/export/assets/kit-readme.txt");

static void add_readme(Bundle *kit)
{
    const Suite *suite = kit->export->suite;
    const Language *language =
        suite->build.languages ? language_named(suite->build.languages[0]) : language_at(0);
    g_autoptr(GString) readme = g_string_new(kit_readme);
    g_string_replace(readme, "@PROGRAM@", suite->build.run ? "YOUR_FILES" : language->usual_file,
                     0);
    g_string_replace(readme, "@SUITE@", suite->name, 1);
    bundle_put_text(kit, "README.txt", readme->str);
}

bool export_student(const Export *export, const char *folder, bool allow_leaks, GError **error)
{
    Handout handout = {"kit", folder, allow_leaks};
    g_autoptr(Bundle) kit = bundle_new(export, BUNDLE_FOR_STUDENTS, error);
    if (!kit)
        return false;
    bundle_add_suite(kit);
    if (!handout_review(&handout, kit, error))
        return false;
    add_readme(kit);
    return handout_write(&handout, kit->files, error);
}
