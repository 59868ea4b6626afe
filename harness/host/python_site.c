#include "host/python_site.h"

#include "source/language.h"
#include "source/source.h"

#define HARMLESS                                                                                   \
    "^import (math|string|sys)[ \\t\\r]*$|^from (math|string) import |"                            \
    "\\bsys\\.(exit|std(in|out|err))\\b|__name__|__main__"
// What `site` defines, what could find it out, and what goes by addresses. They count even in a
// comment or a text.
#define TELLING                                                                                    \
    "\\b(exit|quit|help|copyright|credits|license|"                                                \
    "import|sys|eval|exec|globals|locals|vars|dir|getattr|breakpoint|class)\\b|__|"                \
    "\\b(id|hash)\\s*\\("

static size_t count_modules(const FileSet *files)
{
    size_t count = 0;
    for (size_t i = 0; i < fileset_count(files); i++)
        count += language_of_file(fileset_at(files, i)->name) == &LANGUAGE_PYTHON;
    return count;
}

static bool has_own_settings(const char *const *environment)
{
    for (; environment && *environment; environment++)
        if (g_str_has_prefix(*environment, "PYTHON") &&
            !g_str_has_prefix(*environment, "PYTHONPATH=" COMMAND_PROGRAM "/."))
            return true;
    return false;
}

bool python_can_skip_site(const Command *command)
{
    const char *const *argv = command->argv, *const *usual = LANGUAGE_PYTHON.run;
    if (!g_str_equal(argv[0], usual[0]) || g_strcmp0(argv[1], usual[1]) != 0 || !argv[2] ||
        !g_str_has_prefix(argv[2], COMMAND_PROGRAM "/"))
        return false;
    File script = {NULL, fileset_get(command->program, argv[2] + strlen(COMMAND_PROGRAM "/"))};
    // The second is pegmark's own sitecustomize.py.
    bool is_alone = count_modules(command->program) == 2 && count_modules(command->links) == 0;
    return script.content && is_alone && !command->partner &&
           !has_own_settings(command->environment) &&
           !source_has(&script, SOURCE_ALL, "(?m)(?:" HARMLESS ")(*SKIP)(*FAIL)|" TELLING);
}
