// pytest, which also runs the tests of unittest.
#include "base/embed.h"
#include "run/command.h"
#include "source/frameworks/framework.h"

EMBED_TEXT(pytest_plugin, "harness/source/frameworks/assets/pegmark_pytest.py");

static char *select_test(const File *file, const char *test)
{
    return g_strconcat(COMMAND_PROGRAM "/", file->name, test ? "::" : NULL, test, NULL);
}

// The group is the file's module, and then any classes, with dots between.
static char *name_of(const Source *source, const char *group, const char *name)
{
    size_t module_length = strlen(source->file.name) - strlen(".py");
    g_auto(GStrv) classes =
        g_strsplit(strlen(group) > module_length ? group + module_length + 1 : "", ".", -1);
    g_autofree char *path = g_strjoinv("::", classes);
    return g_strconcat(path, *path ? "::" : "", name, NULL);
}

static bool is_used_by(const Source *source)
{
    const Definition *function;
    for (int i = 0; (function = source_definition(source, i)); i++)
        if (!function->is_type && slice_shared_start(code_at(source->code, function->name).text,
                                                     slice_of_string("test")) == strlen("test"))
            return true;
    return false;
}

// A method may be inherited, so it need not stand in its class.
static bool defines(const Source *source, const char *test)
{
    g_autofree char *plain = g_strndup(test, strcspn(test, "["));
    g_auto(GStrv) parts = g_strsplit(plain, "::", -1);
    bool found = *parts != NULL;
    for (char **part = parts; found && *part; part++) {
        const Definition *named = source_definition(source, source_find_definition(source, *part));
        found = named && (parts[1] || named->parent < 0);
    }
    return found;
}

const Framework FRAMEWORK_PYTEST = {
    .title = "pytest",
    .package = "python3-pytest",
    .language = &LANGUAGE_PYTHON,
    .is_used_by = is_used_by,
    .probe = {"python3", "-I", "-c", "import pytest"},
    .support_name = ".pegmark/pegmark_pytest.py",
    .support_source = pytest_plugin,
    // No file of the student's may configure it.
    .run = {"python3", "-B", "-m", "pytest", "-c", "/dev/null", "--rootdir={program}",
            "--confcutdir={program}", "-pno:cacheprovider", "-ppegmark_pytest", "--tb=short", "-q"},
    .arguments = {"--junitxml=" FRAMEWORK_REPORT},
    .environment = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1"},
    // Of several exceptions, the last is the one that ended the test.
    .thrown =
        "^E +(?!AssertionError|Failed)(?<type>[A-Za-z_][\\w.]*(?:Error|Exception|Exit|Iteration))"
        "(?:: (?<message>.*))?$(?!(?s:.*)^(?:During handling|The above exception))",
    .allowance = {.cpu_ms = 1500, .memory_mb = 48},
    .select = select_test,
    .name_of = name_of,
    .defines = defines,
};
