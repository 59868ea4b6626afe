#include "grade/submission/role.h"

#include "base/search.h"
#include "source/language.h"

#include <fnmatch.h>
#include <glib.h>

static const char *const clutter[] = {
    ".*",           "*~",          "*.bak",         "*.dSYM",
    "__MACOSX",     "__pycache__", "CMakeFiles",    "cmake-build-*",
    "node_modules", "venv",        "site-packages", NULL,
};

// A folder of such a name may well be a person's: "j.o".
static const char *const clutter_files[] = {
    "#*#",
    "*.orig",
    "*.swp",
    "*.o",
    "*.gch",
    "*.pyc",
    "*.class",
    "Thumbs.db",
    "desktop.ini",
    "*:Zone.Identifier",
    "activate_this.py",
    NULL,
};

// The first row that fits counts, in any letter case.
static const struct {
    Role role;
    const char *extensions[24];
} extensions[] = {
    {ROLE_ARCHIVE,
     {".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tar", ".tgz", ".tbz2", ".txz", ".zip", ".7z",
      ".rar"}},
    {ROLE_DOCUMENT,
     {".pdf", ".doc",  ".docx", ".odt", ".rtf", ".pages", ".ppt", ".pptx", ".xlsx", ".png",
      ".jpg", ".jpeg", ".heic", ".mov", ".mp4", ".mkv",   ".exe", ".obj",  ".pdb",  ".ilk"}},
    {ROLE_PROSE, {".txt", ".md", ".html", ".csv"}},
};

static bool matches_any(const char *const *globs, const char *name)
{
    for (; *globs; globs++)
        if (fnmatch(*globs, name, 0) == 0)
            return true;
    return false;
}

static bool is_clutter(const char *name)
{
    g_auto(GStrv) parts = g_strsplit(name, "/", -1);
    for (char **part = parts; *part; part++)
        if (matches_any(clutter, *part) || (!part[1] && matches_any(clutter_files, *part)))
            return true;
    return false;
}

static Role role_by_extension(const char *name, size_t *stem_length)
{
    if (language_of_file(name) || language_is_header(name)) {
        *stem_length = strrchr(name, '.') - name;
        return ROLE_SOURCE;
    }
    size_t length = strlen(name);
    for (size_t i = 0; i < G_N_ELEMENTS(extensions); i++)
        for (const char *const *extension = extensions[i].extensions; *extension; extension++) {
            *stem_length = length - MIN(length, strlen(*extension));
            if (g_ascii_strcasecmp(name + *stem_length, *extension) == 0)
                return extensions[i].role;
        }
    *stem_length = length;
    return ROLE_OTHER;
}

Role role_of(const char *name)
{
    size_t stem_length;
    if (is_clutter(name))
        return ROLE_CLUTTER;
    if (g_str_has_suffix(name, "CMakeLists.txt"))
        return ROLE_OTHER;
    return role_by_extension(name, &stem_length);
}

size_t role_stem_length(const char *name)
{
    size_t stem_length;
    role_by_extension(name, &stem_length);
    return stem_length;
}

bool role_is_backup(const char *name)
{
    return strchr(name, '/') &&
           search_has("(?i)(?<![a-z])(old|copy|backups?|bak|orig)(?![a-z]).*/", name);
}
