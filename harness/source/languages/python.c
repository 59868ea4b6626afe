// Python. Any file may be where a program starts.
#include "base/embed.h"
#include "base/search.h"
#include "source/language.h"
#include "source/languages/drivers.h"
#include "source/plain_error.h"

#include <stdlib.h>

EMBED_TEXT(loop_finder, "harness/source/languages/assets/pegmark_loops.py");

// An exception that nothing caught has passed through the top level. The traceback of one that a
// function has caught and printed starts lower down.
#define TRACEBACK                                                                                  \
    "Traceback \\(most recent call last\\):\\n"                                                    \
    "  File .*, in (?:<module>|_run_module_as_main)\\n(?: .*\\n)*+"
#define GROUP_TRACEBACK "Exception Group Traceback .*\\n(?:  \\|  .*\\n)*+  \\| "
// A script that cannot be read has no traceback.
#define SYNTAX_ERRORS "(?:Syntax|Indentation|Tab)Error"
#define BEFORE_SYNTAX_ERROR "\\A(?: .*\\n)*+(?=" SYNTAX_ERRORS ": )"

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
    "sys.argv[0] = os.environ.pop('PEGMARK_NAME', sys.argv[0])\n"                                  \
    "if os.environ.pop('PEGMARK_LOOP', None): import pegmark_loops\n"
// For a program with relative imports, which is meant for `python -m`.
#define AS_PACKAGE                                                                                 \
    "package = sys.modules['submission'] = type(sys)('submission')\n"                              \
    "package.__path__ = [home]\n"                                                                  \
    "sys.modules['__main__'].__package__ = 'submission'\n"
// For a package of the student's whose folder was not kept, unless the machine has one of its name.
#define LOST_PACKAGE                                                                               \
    "import importlib.util\n"                                                                      \
    "parts = '%s'.split('.')[:%d]\n"                                                               \
    "if parts[0] not in sys.modules and not importlib.util.find_spec(parts[0]):\n"                 \
    "    for name in ('.'.join(parts[:n + 1]) for n in range(len(parts))):\n"                      \
    "        sys.modules[name] = type(sys)(name)\n"                                                \
    "        sys.modules[name].__path__ = [root]\n"
// For a program that may print the traceback of an exception that it has caught.
#define TELLING_OF_NONE                                                                            \
    "import atexit\n"                                                                              \
    "atexit.register(lambda: hasattr(sys, 'last_value') or os.write(2, b'" EXCEPTION_NONE "'))\n"

#define LITERAL                                                                                    \
    "[rbfutRBFUT]{0,2}(?:" CODE_TRIPLE_QUOTED("\"") "|" CODE_TRIPLE_QUOTED("'") "|" CODE_QUOTED(   \
        "\"") "|" CODE_QUOTED("'") ")"

enum {
    IMPORTS_MAX = 100, // that are searched for each call
};

// Appends the words and dots from the token `at` on, and returns the token after them.
static int append_dotted(GString *name, const Code *code, int at)
{
    for (bool wants_word = true;; at++) {
        Token token = code_at(code, at);
        bool is_word = (token.kind == TOKEN_WORD || code_is(code, at, "*")) && wants_word &&
                       !code_is(code, at, "import");
        if (!is_word && !code_is(code, at, "."))
            return at;
        g_string_append_len(name, token.text.data, (gssize)token.text.length);
        wants_word = !is_word;
    }
}

// `import a.b as c, d`, or `from a import (b, c)`. Returns the last token that it has read.
static int add_imports(Source *source, int keyword)
{
    const Code *code = source->code;
    g_autoptr(GString) module = g_string_new(NULL);
    int at = code_is(code, keyword, "from") ? append_dotted(module, code, keyword + 1) : keyword;
    if (!code_is(code, at, "import"))
        return keyword;
    if (module->len > 0 && !g_str_has_suffix(module->str, "."))
        g_string_append_c(module, '.');
    for (at += code_is(code, at + 1, "("); code_is(code, at, "import ( ,");) {
        g_autoptr(GString) name = g_string_new(module->str);
        int first = at + 1;
        at = append_dotted(name, code, first);
        if (at == first)
            break;
        source_add_import(source, g_strdup(name->str), code_between(code, first, at - 1), false);
        at += 2 * code_is(code, at, "as");
    }
    return at;
}

// Whether the statement does more than give something a name.
static bool acts(const Code *code, int first, int end)
{
    if (code_is(code, first, "def async class import from @ pass") ||
        code_at(code, first).kind == TOKEN_LITERAL)
        return false;
    bool assigns = false;
    for (int at = first; at < end; at++) {
        if (code_is(code, at, "input print stdin stdout"))
            return true;
        assigns |= code_is(code, at, "=") && code_at(code, at).parent < 0;
    }
    return !assigns || code_is(code, first, "if for while with try");
}

static void add_statement(Source *source, int first, int end, int *open)
{
    const Code *code = source->code;
    Definition *all = (Definition *)source->definitions->data;
    size_t column = code_column(code, first);
    for (; *open >= 0; *open = all[*open].parent) {
        int keyword = all[*open].name - 1;
        if (code_column(code, keyword - code_is(code, keyword - 1, "async")) < column)
            break;
        all[*open].last = first - 1;
    }
    source->only_defines &= column > 0 || !acts(code, first, end);

    int keyword = first + code_is(code, first, "async"), colon = keyword;
    while (colon < end && !code_is(code, colon, ":"))
        colon = MAX(colon, code_at(code, colon).partner) + 1;
    if (!code_is(code, keyword, "def class") || code_at(code, keyword + 1).kind != TOKEN_WORD)
        return;
    Definition found = {keyword + 1, colon, code->count - 1, *open,
                        code_is(code, keyword, "class")};
    g_array_append_val(source->definitions, found);
    *open = (int)source->definitions->len - 1;
}

static void outline(Source *source)
{
    const Code *code = source->code;
    source->only_defines = true;
    for (int first = 0, end = 0, open = -1; first < code->count; first = ++end) {
        while (end < code->count && code_at(code, end).kind != TOKEN_LINE_END)
            end++;
        add_statement(source, first, end, &open);
    }
    for (int at = 0; (at = code_find(code, at, TOKEN_RUN("from import"))) >= 0; at++)
        at = add_imports(source, at);
    if (search_has("^([Mm]ain|__main__)\\.py$", source->file.name) ||
        code_has(code, TOKEN_RUN("if", "__name__", "==")))
        g_ptr_array_add(source->entries, g_strdup("__main__"));
}

// Courses differ on whether a comprehension is a loop.
static Answer is_loop(const Code *code, int token)
{
    if (!code_is(code, token, "for while"))
        return ANSWER_NO;
    return code_at(code, token).parent < 0 ? ANSWER_YES : ANSWER_PERHAPS;
}

static bool declares(const Source *source, int token)
{
    const Code *code = source->code;
    bool is_parameter = source_names_definition(source, code_at(code, token).parent - 1) &&
                        code_is(code, token - 1, "( , * **");
    return is_parameter || code_is(code, token + 1, "= := +=") ||
           code_is(code, token - 1, "as for lambda");
}

// A lambda that is no sort key may call itself. So may a method such as __len__, unnamed.
static bool hides_calls(const Source *source, int token)
{
    const Code *code = source->code;
    bool is_special = code_is(code, token - 1, "def") && !code_is(code, token, "__init__") &&
                      slice_starts_with(code_at(code, token).text, "__");
    return is_special || code_matches(code, token, TOKEN_RUN("eval exec", "(")) ||
           (code_is(code, token, "lambda") &&
            !code_matches(code, token - 2, TOKEN_RUN("key", "=")));
}

static bool is_imported(const Source *source, int token)
{
    for (guint i = 0; i < MIN(source->imports->len, IMPORTS_MAX); i++)
        if (slice_equal(g_array_index(source->imports, SourceImport, i).typed,
                        code_at(source->code, token).text))
            return true;
    return false;
}

static bool uses(const Source *source, const char *other)
{
    g_autofree char *module = g_path_get_basename(other);
    *strrchr(module, '.') = '\0';
    for (guint i = 0; i < source->imports->len; i++) {
        g_auto(GStrv) parts =
            g_strsplit(g_array_index(source->imports, SourceImport, i).name, ".", -1);
        if (g_strv_contains((const char *const *)parts, module))
            return true;
    }
    return false;
}

static bool may_print_tracebacks(const Recipe *recipe)
{
    for (size_t i = 0; i < fileset_count(recipe->own_files); i++) {
        const File *file = fileset_at(recipe->own_files, i);
        const Source *source =
            recipe_is_code(recipe, file->name) ? recipe_read(recipe, file) : NULL;
        if (source &&
            (source_import_like(source, "traceback*") || source_import_like(source, "logging*")))
            return true;
    }
    return false;
}

// The names of the submission's modules and folders: all, or only those at its top.
static GHashTable *list_modules(const Recipe *recipe, bool is_top_only)
{
    GHashTable *names = string_table_new();
    FOR_EACH_FILE (file, recipe->files)
        if (recipe_is_code(recipe, file->name))
            search_all(is_top_only ? "^([^/.]+)" : "([^/.]+)", file->name, names);
    return names;
}

// A folder around all the files is dropped, though imports may name it, as in `hw.calc`.
static void append_lost_packages(GString *script, const Recipe *recipe)
{
    g_autoptr(GHashTable) top = list_modules(recipe, true), all = list_modules(recipe, false);
    FOR_EACH_FILE (file, recipe->own_files) {
        const GArray *imports =
            recipe_is_code(recipe, file->name) ? recipe_read(recipe, file)->imports : NULL;
        for (guint i = 0; imports && i < MIN(imports->len, IMPORTS_MAX); i++) {
            const char *name = g_array_index(imports, SourceImport, i).name;
            g_auto(GStrv) parts = g_strsplit(name, ".", -1);
            int count = 0;
            while (parts[count] && !g_hash_table_contains(all, parts[count]))
                count++;
            if (count == 0 || !parts[count] || !g_hash_table_contains(top, parts[count]) ||
                !search_has("^\\w[\\w.*]*$", name))
                continue;
            // A stats.py that imports scipy.stats does not mean itself.
            g_autofree char *module = g_strconcat(parts[count], ".py", NULL);
            if (!g_str_equal(module, file->name))
                g_string_append_printf(script, LOST_PACKAGE, name, count);
        }
    }
}

// Only the script that is run has to compile: what it imports fails when it is imported.
static void prepare(Recipe *recipe)
{
    recipe->main = g_strdup(recipe->start);
    g_ptr_array_set_size(recipe->sources, 0);
    g_ptr_array_add(recipe->sources, g_strdup(recipe->start));
    File start = recipe_file(recipe, recipe->start);
    bool is_package = source_import_like(recipe_read(recipe, &start), ".*") != NULL;
    GString *script = g_string_new(SITE_SCRIPT);
    g_string_append(script, is_package ? AS_PACKAGE : "");
    g_string_append(script, may_print_tracebacks(recipe) ? TELLING_OF_NONE : "");
    append_lost_packages(script, recipe);
    recipe_put_text(recipe, SITE "/sitecustomize.py", script);
    recipe_put_text(recipe, SITE "/pegmark_loops.py", g_string_new(loop_finder));
}

static char *diagnose(const Recipe *recipe, const char *message, char **place)
{
    static const PlainError errors[] = {
        {"^expected an indented block",
         "This line must be indented further than the line with the `:` above it."},
        {"^unexpected (?:un)?indent",
         "This line is not indented like the one before it, and no `:` there starts a block."},
        {"^unindent does not match",
         "This line is indented less than the one before it, but lines up with no block above."},
        {"^inconsistent use of tabs",
         "The indentation mixes tabs and spaces, which may look alike: use only spaces."},
        {0},
    };
    // As py_compile puts it.
    g_autoptr(GRegex) regex =
        g_regex_new("(?:Indentation|Tab)Error: (.*) \\(.+, line (\\d+)\\)$", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!recipe->main || !g_regex_match(regex, message, 0, &match))
        return NULL;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    return plain_error_at(recipe, recipe->main, (int)strtol(parts[2], NULL, 10), errors, parts[1],
                          place);
}

const Language LANGUAGE_PYTHON = {
    .name = "python",
    .title = "Python",
    .extensions = {".py", ".PY"},
    .package = "python3",
    .version = {"python3", "--version"},
    .marker_file = "__init__.py",
    .never = "False",
    .page_packs = {"python"},
    // -I keeps a submitted py_compile.py from standing in for the real one.
    .compile = {"python3", "-I", "-S", "-m", "py_compile", "{sources}"},
    // py_compile spends most of its time on its own imports.
    .quick_compile = {"python3", "-I", "-S", "-c",
                      "import sys; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"},
    .run = {"python3", "-B", "{program}/{main}"},
    .empty_program = "pass\n",
    .out_of_memory = "\nMemoryError",
    .uncaught =
        {
            .report = "(?:" TRACEBACK "|" GROUP_TRACEBACK "|" BEFORE_SYNTAX_ERROR ")"
                      "(?<type>[^\\s:]+)(?::(?<message>.*))?$",
            .trace = {"^[ |]+File \"(?<file>.+)\", line (?<line>\\d+)", .innermost_is_last = true},
            .end_of_input = "^EOFError$",
            .syntax_error = "^" SYNTAX_ERRORS "$",
        },
    .allowance = {.cpu_ms = 200, .memory_mb = 16},
    .usual_file = "main.py",
    .is_script = true,
    .environment = {"PYTHONPATH={program}/" SITE, "PEGMARK_NAME={name}"},
    .loop_variable = "PEGMARK_LOOP",
    .stderr_way = "sys.stderr",
    .buffering_words = "fdopen BufferedWriter TextIOWrapper",
    .buffering_advice = "a file object of your own keeps output back until flush()",
    .input_advice = "reading with both input() and another reader of stdin can lose the rest",
    .tokens = {"#[^\\n]*+", LITERAL, .is_indented = true, .templates = "fFtT"},
    .grammar = {is_loop, declares, hides_calls, is_imported, .selectors = ".",
                .constructor = "__init__", .importers = "__import__ import_module",
                .has_strict_scopes = true},
    .calls = &PYTHON_CALLS,
    .outline = outline,
    .uses = uses,
    .prepare = prepare,
    .diagnose = diagnose,
};
