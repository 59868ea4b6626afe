// Python. Any file may be where a program starts.
#include "source/language.h"
#include "source/source.h"

// Python runs this before the program. That so gets its name, and finds its packages from each of
// the folders above it, as an IDE lets it.
#define SITE ".pegmark"
#define SITE_SCRIPT                                                                                \
    "import os, sys\n"                                                                             \
    "root = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))\n"                         \
    "folder = home = os.path.dirname(os.path.abspath(sys.argv[0]))\n"                              \
    "while folder.startswith(root + os.sep) and (folder := os.path.dirname(folder)) != root:\n"    \
    "    sys.path.append(folder)\n"                                                                \
    "sys.path.append(root)\n"                                                                      \
    "sys.argv[0] = os.environ.pop('PEGMARK_NAME', sys.argv[0])\n"
// For a program with relative imports, which is meant for `python -m`.
#define AS_PACKAGE                                                                                 \
    "package = sys.modules['submission'] = type(sys)('submission')\n"                              \
    "package.__path__ = [home]\n"                                                                  \
    "sys.modules['__main__'].__package__ = 'submission'\n"

static bool has_main(const File *file)
{
    return g_regex_match_simple("^([Mm]ain|__main__)\\.py$", file->name, G_REGEX_RAW, 0) ||
           source_has(file, SOURCE_ALL, "(?m)^if\\s+__name__\\s*==");
}

static bool uses(const File *file, const File *other)
{
    g_autofree char *module = g_path_get_basename(other->name);
    *strrchr(module, '.') = '\0';
    return source_names(file, SOURCE_ALL, "(?m)^[ \\t]*(from|import)\\b[^#\\n]*\\b", module, "\\b");
}

// Only the script that is run has to compile: what it imports fails when it is imported.
static void prepare(Recipe *recipe)
{
    recipe->main = g_strdup(recipe->start);
    g_ptr_array_set_size(recipe->sources, 0);
    g_ptr_array_add(recipe->sources, g_strdup(recipe->start));
    File start = recipe_file(recipe, recipe->start);
    bool is_package = source_has(&start, SOURCE_ALL, "(?m)^from \\.");
    g_autoptr(GBytes) script = bytes_from_string(is_package ? SITE_SCRIPT AS_PACKAGE : SITE_SCRIPT);
    fileset_put(recipe->files, SITE "/sitecustomize.py", script);
}

const Language LANGUAGE_PYTHON = {
    .name = "python",
    .title = "Python",
    .extensions = {".py", ".PY"},
    .package = "python3",
    .version = {"python3", "--version"},
    // -I keeps a submitted py_compile.py from standing in for the real one.
    .compile = {"python3", "-I", "-m", "py_compile", "{sources}"},
    .run = {"python3", "-B", "{program}/{main}"},
    .product = "*",
    .empty_program = "pass\n",
    .out_of_memory = "\nMemoryError",
    .uncaught = "(?m)^Traceback .*\\n(?: .*\\n)*+(.+)\\n\\z",
    .allowance = {.cpu_ms = 200, .memory_mb = 16},
    .usual_file = "main.py",
    .is_script = true,
    .environment = {"PYTHONPATH={program}/" SITE, "PEGMARK_NAME={name}"},
    .stderr_way = "sys.stderr",
    .input_advice = "reading with both input() and another reader of stdin can lose the rest",
    .has_main = has_main,
    .uses = uses,
    .prepare = prepare,
};
