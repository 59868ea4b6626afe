// Function cases, from a file of calls or from doctests.
#include "author/import/importer.h"
#include "base/embed.h"
#include "base/search.h"
#include "grade/build/compiler.h"

EMBED_TEXT(doctests_script, "harness/author/assets/doctests.py");

static GHashTable *calls_of_suite(Import *import)
{
    GHashTable *calls = arena_table(import->arena);
    FOR_EACH (const Case *, test, import->suite->cases)
        g_hash_table_add(calls,
                         arena_text(import->arena, slice_trim(slice_of_string(test->call.code))));
    return calls;
}

// Students see a hidden case's name, so that says nothing of its call.
static void add_call(Import *import, GHashTable *known, const char *function, NewCase wanted)
{
    if (!g_hash_table_add(known, (char *)wanted.call))
        return;
    wanted.name = import_numbered_name(
        import, arena_printf(import->arena, "%s-", wanted.hidden ? "hidden" : function), "");
    g_array_append_val(import->cases, wanted);
}

bool import_calls(Import *import, const char *path)
{
    GHashTable *known = calls_of_suite(import);
    Slice rest = slice_of_string(import_text(import, path)), line;
    for (size_t number = 1; slice_next_line(&rest, &line); number++) {
        NewCase wanted = *import->model;
        wanted.call = arena_text(import->arena, slice_trim(line));
        wanted.origin = arena_printf(import->arena, "%s:%zu:1", path, number);
        g_autofree char *function = search_first("([A-Za-z_]\\w{0,60})\\(", wanted.call, NULL);
        if (!search_has("^(#|//|$)", wanted.call))
            add_call(import, known, function ?: "call", wanted);
    }
    return true;
}

static Outcome *list_doctests(Import *import, const char *path, GBytes *examples)
{
    const Suite *suite = import->suite;
    if (!suite->reference)
        return no_result(fail(
            &import->error, FAULT_CALLER,
            "%s: the suite names no reference; add `reference:` with the path of your solution",
            suite->path));
    g_autoptr(Submission) reference =
        submission_load((char *[]){suite->reference, NULL}, NULL, &import->error);
    if (!reference)
        return NULL;
    g_autoptr(FileSet) code = fileset_overlay(reference->files, suite->build.files),
                       files = fileset_new();
    FOR_EACH_FILE (file, code)
        fileset_put(files, arena_printf(import->arena, "reference/%s", file->name), file->content);
    fileset_put_all(files, suite->defaults->run.files);
    g_autofree char *base = g_path_get_basename(path), *name = g_strconcat("examples/", base, NULL);
    fileset_put(files, name, examples);
    const char *const argv[] = {"python3", "-I", "-B", "-c", doctests_script, name, NULL};
    g_autoptr(Outcome) outcome =
        compiler_run(import->reference->grader.runner, argv, files, NULL, &import->error);
    if (!outcome || outcome_exited(outcome, 0))
        return g_steal_pointer(&outcome);
    g_autofree char *words = compiler_describe_failure(outcome);
    return no_result(fail(&import->error, outcome_started(outcome) ? FAULT_CALLER : FAULT_HOST,
                          "cannot read the examples of %s: %s", path, words));
}

// Takes a text that ends with NUL off the front of `rest`.
static const char *next_field(Import *import, Slice *rest)
{
    const char *field =
        arena_text(import->arena, (Slice){rest->data, strnlen(rest->data, rest->length)});
    *rest = slice_from(*rest, MIN(strlen(field) + 1, rest->length));
    return field;
}

bool import_doctests(Import *import, const char *path)
{
    GBytes *examples = import_file(import, path);
    g_autoptr(Outcome) outcome = examples ? list_doctests(import, path, examples) : NULL;
    GHashTable *known = calls_of_suite(import);
    for (Slice rest = slice_of_bytes(outcome ? outcome->output : NULL); rest.length > 0;) {
        NewCase wanted = *import->model;
        const char *function = next_field(import, &rest), *line = next_field(import, &rest);
        wanted.call = next_field(import, &rest);
        wanted.origin = arena_printf(import->arena, "%s:%s:1", path, line);
        wanted.is_example = true;
        const char *obstacle = next_field(import, &rest);
        if (*obstacle)
            import_leave_out(import, "The example at %s:%s was left out, since %s.", path, line,
                             obstacle);
        else
            add_call(import, known, function, wanted);
    }
    return true;
}
