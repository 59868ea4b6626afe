// GitHub Classroom's autograding.json, as its action education/autograding reads it.
#include "author/import/importer.h"
#include "base/search.h"
#include "source/language.h"
#include "suite/yaml_text.h"

#include <jansson.h>
#include <math.h>

// These need the network, or root.
#define INSTALLS                                                                                   \
    "^\\s*(sudo (-\\w+ )*)?(apt(-get)?|pip3?|python3? -m pip|npm|yarn|gem|bundle|conda) "          \
    "(-\\S+ )*(install|update|upgrade|ci|i)\\b"
// A command that builds, and runs nothing of the student's.
#define BUILDS                                                                                     \
    "^\\s*(make( all| build)?|(cmake|g?cc|[cg]\\+\\+|clang(\\+\\+)?|javac) [^;&|\\n]*)\\s*$"

enum {
    MINUTES_MAX = 60,
};

typedef struct {
    Import *import;
    const char *path;
    size_t line;       // of the test that is being read
    const char *setup; // all tests share one folder there, so what built it earlier still counts
    bool has_points;
} Classroom;

static const char *text_at(Classroom *file, const json_t *test, const char *key)
{
    const json_t *value = json_object_get(test, key);
    if (value && !json_is_null(value) && !json_is_string(value))
        import_fail(file->import, file->path, file->line,
                    "the \"%s\" of this test is no text; put it in quotes", key);
    return arena_copy(file->import->arena, json_string_value(value) ?: "");
}

static double number_at(Classroom *file, const json_t *test, const char *key)
{
    const json_t *value = json_object_get(test, key);
    char *end = NULL;
    double number = json_is_string(value) ? g_ascii_strtod(json_string_value(value), &end)
                                          : json_number_value(value);
    bool is_number = end ? !*end : !value || json_is_null(value) || json_is_number(value);
    if (is_number && number >= 0 && number * POINTS_ONE <= POINTS_MAX)
        return number;
    import_fail(file->import, file->path, file->line,
                "the \"%s\" of this test is not a number from 0 to a million; write one", key);
    return 0;
}

static const char *without_installs(Import *import, const char *setup)
{
    g_auto(GStrv) parts = g_regex_split_simple("(&&|;|\\n)", setup, 0, 0);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (guint i = 0, count = g_strv_length(parts); i < count; i += 2) {
        if (search_has(INSTALLS, parts[i]))
            import_leave_out(import,
                             "A build has no network, so `%s` was left out. Install that on the "
                             "machine that grades.",
                             g_strstrip(parts[i]));
        else
            g_string_append_printf(kept, "%s%s", kept->len ? parts[i - 1] : "", parts[i]);
    }
    return arena_text(import->arena, slice_trim((Slice){kept->str, kept->len}));
}

static void read_comparison(Classroom *file, const json_t *test, NewCase *wanted)
{
    Import *import = file->import;
    const char *comparison = text_at(file, test, "comparison"),
               *typed = text_at(file, test, "output");
    bool is_regex = g_str_equal(comparison, "regex"), is_exact = g_str_equal(comparison, "exact");
    if (!search_has("^(regex|exact|included|)$", comparison))
        import_leave_out(
            import,
            "The comparison \"%s\" is unknown, so it is taken for \"included\", as Classroom does.",
            comparison);
    g_autoptr(GString) output = g_string_new(typed);
    g_string_replace(output, "\r\n", "\n", 0);
    const char *text = is_regex ? typed : g_strstrip(output->str);
    g_autoptr(GError) cause = NULL;
    pattern_free(is_regex ? pattern_new(text, PATTERN_ANYWHERE, &cause) : NULL);
    if (cause)
        import_fail(import, file->path, file->line, "the \"output\" of this test: %s",
                    cause->message);
    if (*text || (is_exact && (*typed || *text_at(file, test, "input"))))
        import_add_entry(import, wanted, "expect_any: {%s: %s}",
                         is_regex   ? "trimmed_pattern"
                         : is_exact ? "trimmed"
                                    : "includes",
                         yaml_quote(import->arena, text));
}

static void read_test(Classroom *file, json_t *test)
{
    static const int success = 0;
    Import *import = file->import;
    const char *run = text_at(file, test, "run"), *input = text_at(file, test, "input");
    if (slice_trim(slice_of_string(run)).length == 0)
        import_fail(import, file->path, file->line, "this test has no \"run\"; give it a command");
    NewCase wanted = import_new_case(import, text_at(file, test, "name"));
    if (file->has_points)
        wanted.points = llround(number_at(file, test, "points") * POINTS_ONE);
    wanted.input = arena_keep_bytes(import->arena, bytes_from_string(input));
    wanted.exit_code = &success;

    const char *setup = without_installs(import, text_at(file, test, "setup"));
    file->setup = *setup ? setup : file->setup;
    import_add_entry(import, &wanted, "build: {command: %s}",
                     yaml_quote(import->arena, file->setup));
    wanted.shell_line = run;
    if (search_has(BUILDS, run) && !*input && !*text_at(file, test, "output"))
        file->setup = arena_printf(import->arena, "%s\n%s || true", file->setup, run);
    read_comparison(file, test, &wanted);
    if (!search_has(BUILDS, run) && !*text_at(file, test, "output"))
        import_leave_out(import, "Commands use the student's own copy of the repository, and so of "
                                 "any test file. Name yours in `build.files` to lay them over it.");
    double minutes = number_at(file, test, "timeout") ?: 1;
    import_add_entry(import, &wanted, "limits: {time: %.6gmin}",
                     CLAMP(minutes, 0.001, MINUTES_MAX));
    if (minutes > MINUTES_MAX)
        import_leave_out(import, "A timeout of over %d minutes was cut to that.", MINUTES_MAX);
    g_array_append_val(import->cases, wanted);

    for (void *each = json_object_iter(test); each; each = json_object_iter_next(test, each))
        if (!search_has("^(name|setup|run|input|output|comparison|timeout|points)$",
                        json_object_iter_key(each)))
            import_leave_out(import, "The key \"%s\" is not understood, and was left out.",
                             json_object_iter_key(each));
}

// Jansson keeps no lines, but the tokens of JSON are those of Java.
static void read_tests(Classroom *file, const char *text, const json_t *tests)
{
    g_autoptr(Code) code = code_read(slice_of_string(text), &LANGUAGE_JAVA.tokens);
    int at = code_find(code, 0, TOKEN_RUN("\"tests\"", ":", "[")) + 3;
    for (size_t i = 0; i < json_array_size(tests); i++)
        file->has_points |= json_object_get(json_array_get(tests, i), "points") &&
                            !json_is_null(json_object_get(json_array_get(tests, i), "points"));
    for (size_t i = 0, counted = 0; i < json_array_size(tests) && !file->import->error; i++) {
        for (; counted < code_offset(code, at); counted++)
            file->line += text[counted] == '\n';
        read_test(file, json_array_get(tests, i));
        at = code_at(code, at).partner + 2;
    }
}

bool import_classroom(Import *import, const char *path)
{
    path = import_find(import, path, ".json",
                       (const char *[]){".github/classroom/autograding.json",
                                        "classroom/autograding.json", "autograding.json", NULL});
    const char *text = path ? import_text(import, path) : NULL;
    if (!text)
        return path != NULL;
    json_error_t problem;
    json_t *root = json_loads(text, 0, &problem);
    const json_t *tests = json_object_get(root, "tests");
    if (!root)
        import_fail(import, path, MAX(problem.line, 1), "this is not JSON: %s", problem.text);
    else if (!json_is_array(tests))
        import_fail(import, path, 1, "there is no list \"tests\"; name an autograding.json");
    else
        read_tests(&(Classroom){import, path, 1, "true", false}, text, tests);
    json_decref(root);
    return true;
}
