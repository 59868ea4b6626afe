#include "author/calls.h"

#include "base/disk.h"
#include "base/embed.h"
#include "base/search.h"
#include "base/text.h"
#include "grade/build/compiler.h"
#include "grade/judge/call.h"
#include "suite/saved_text.h"
#include "suite/yaml_text.h"

#include <stdlib.h>

EMBED_TEXT(doctests_script, "harness/author/assets/doctests.py");

enum {
    INLINE_VALUE_BYTES_MAX = 200,
};

// New cases, while they are being named.
typedef struct {
    Arena *arena;
    const NewCase *model;
    const char *path;
    GArray *cases;
    GHashTable *calls, *names; // that are taken
    GHashTable *counts;        // from the stem of a name to its last number
} CallList;

static GHashTable *kept_table(Arena *arena)
{
    return arena_keep(arena, g_hash_table_new(g_str_hash, g_str_equal),
                      (GDestroyNotify)g_hash_table_unref);
}

static const Suite *start_list(CallList *list, const char *suite_path, GError **error)
{
    Arena *arena = list->arena;
    Suite *suite = suite_load(suite_path, SUITE_FOR_RECORDING, error);
    if (!suite)
        return NULL;
    arena_keep(arena, suite, (GDestroyNotify)suite_free);
    list->cases = arena_keep(arena, g_array_new(FALSE, FALSE, sizeof(NewCase)),
                             (GDestroyNotify)g_array_unref);
    list->calls = kept_table(arena);
    list->names = kept_table(arena);
    list->counts = kept_table(arena);
    for (guint i = 0; i < suite->cases->len; i++) {
        const Case *test = suite->cases->pdata[i];
        g_hash_table_add(list->names, test->name);
        if (test->call.code)
            g_hash_table_add(list->calls,
                             arena_text(arena, slice_trim(slice_of_string(test->call.code))));
    }
    return suite;
}

// Students see a hidden case's name, so that says nothing of its call.
static NewCase *add_call(CallList *list, const char *function, size_t line, Slice call)
{
    char *code = arena_text(list->arena, call);
    if (!g_hash_table_add(list->calls, code))
        return NULL;
    char *stem =
        arena_text(list->arena, slice_of_string(list->model->hidden ? "hidden" : function));
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(list->counts, stem));
    NewCase wanted = *list->model;
    do
        wanted.name = arena_keep(list->arena, g_strdup_printf("%s-%u", stem, ++number), g_free);
    while (!g_hash_table_add(list->names, (char *)wanted.name));
    g_hash_table_insert(list->counts, stem, GUINT_TO_POINTER(number));
    wanted.call = code;
    wanted.origin = arena_keep(list->arena, g_strdup_printf("%s:%zu:1", list->path, line), g_free);
    g_array_append_val(list->cases, wanted);
    return &g_array_index(list->cases, NewCase, list->cases->len - 1);
}

static GArray *finish_list(const CallList *list, GError **error)
{
    if (list->cases->len == 0)
        fail(error, FAULT_CALLER, "%s holds no call that the suite lacks; nothing was changed",
             list->path);
    return list->cases->len > 0 ? list->cases : NULL;
}

GArray *cases_for_calls(Arena *arena, const char *suite_path, const char *path,
                        const NewCase *model, GError **error)
{
    CallList list = {arena, model, .path = path};
    GBytes *saved = arena_keep_bytes(arena, disk_read(path, SUITE_MAX_FILE_BYTES, error));
    Slice rest, line;
    if (!saved || !saved_text_open_expected(path, slice_of_bytes(saved), &rest, error) ||
        !start_list(&list, suite_path, error))
        return NULL;
    for (size_t number = 1; slice_next_line(&rest, &line); number++) {
        g_autofree char *call = slice_to_string(slice_trim(line));
        g_autofree char *function = search_first("([A-Za-z_]\\w{0,60})\\(", call, NULL);
        if (!search_has("^(#|//|$)", call))
            add_call(&list, function ?: "call", number, slice_of_string(call));
    }
    return finish_list(&list, error);
}

bool file_may_hold_doctests(const char *path)
{
    g_autoptr(GBytes) content = disk_read(path, SUITE_MAX_FILE_BYTES, NULL);
    return slice_contains(slice_of_bytes(content), ">>> ") &&
           (!language_of_code(path) || language_of_code(path)->is_script);
}

static Outcome *list_doctests(Runner *runner, const Suite *suite, const char *path, GError **error)
{
    if (!suite->reference) {
        fail(error, FAULT_CALLER,
             "%s: the suite names no reference; add `reference:` with the path of your solution",
             suite->path);
        return NULL;
    }
    g_autoptr(Submission) reference =
        submission_load((char *[]){suite->reference, NULL}, NULL, error);
    g_autoptr(GBytes) examples = reference ? disk_read(path, SUITE_MAX_FILE_BYTES, error) : NULL;
    if (!examples)
        return NULL;
    g_autoptr(FileSet) code = fileset_overlay(reference->files, suite->build.files),
                       files = fileset_new();
    for (size_t i = 0; i < fileset_count(code); i++) {
        g_autofree char *name = g_strconcat("reference/", fileset_at(code, i)->name, NULL);
        fileset_put(files, name, fileset_at(code, i)->content);
    }
    fileset_put_all(files, suite->defaults->run.files);
    g_autofree char *base = g_path_get_basename(path), *name = g_strconcat("examples/", base, NULL);
    fileset_put(files, name, examples);
    const char *const argv[] = {"python3", "-I", "-B", "-c", doctests_script, name, NULL};
    g_autoptr(Outcome) outcome = compiler_run(runner, argv, files, NULL, error);
    if (!outcome || outcome_exited(outcome, 0))
        return g_steal_pointer(&outcome);
    g_autofree char *words = compiler_describe_failure(outcome);
    fail(error, outcome_started(outcome) ? FAULT_CALLER : FAULT_HOST,
         "cannot read the examples of %s: %s", path, words);
    return NULL;
}

GArray *cases_for_doctests(Arena *arena, const char *suite_path, Runner *runner, const char *path,
                           const NewCase *model, GPtrArray *left_out, GError **error)
{
    CallList list = {arena, model, .path = path};
    const Suite *suite = start_list(&list, suite_path, error);
    g_autoptr(Outcome) outcome = suite ? list_doctests(runner, suite, path, error) : NULL;
    if (!outcome)
        return NULL;
    Slice rest = slice_of_bytes(outcome->output);
    for (const char *end; rest.length > 0;) {
        const char *fields[4] = {"", "", "", ""};
        for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
            end = memchr(rest.data, '\0', rest.length);
            fields[i] = end ? rest.data : "";
            rest = slice_from(rest, end ? (size_t)(end + 1 - rest.data) : rest.length);
        }
        NewCase *added = *fields[3] ? NULL
                                    : add_call(&list, fields[0], strtoul(fields[1], NULL, 10),
                                               slice_of_string(fields[2]));
        if (added)
            added->is_example = true;
        if (*fields[3])
            g_ptr_array_add(
                left_out, arena_keep(arena,
                                     g_strdup_printf("The example at %s:%s was left out, since %s.",
                                                     path, fields[1], fields[3]),
                                     g_free));
    }
    if (list.cases->len == 0 && left_out->len > 0) {
        fail(error, FAULT_CALLER, "nothing was changed. %s", (char *)left_out->pdata[0]);
        return NULL;
    }
    return finish_list(&list, error);
}

bool call_result_of(Arena *arena, const Case *test, const Outcome *outcome, const char *place,
                    CallResult *result, GError **error)
{
    g_auto(CallReport) report = call_report_read(fileset_get(outcome->files, CALL_REPORT));
    *result = (CallResult){.prints = g_bytes_get_size(outcome->output) > 0};
    GBytes *value = fileset_get(outcome->files, CALL_VALUE);
    if (value)
        result->value = arena_keep_bytes(arena, revision_expected_bytes(test, NULL, value));
    if (report.ending == CALL_RAISED && report.is_loaded)
        result->exception = arena_text(arena, (Slice){report.name, strcspn(report.name, "\t")});
    result->is_nothing = value && call_returned_nothing(outcome);
    if (result->value || result->exception)
        return true;
    if (report.ending == CALL_TEXTLESS) {
        g_autofree char *type = text_label(report.name);
        return fail(
            error, FAULT_CALLER,
            "%s: the call gives a value of the type `%s`, which has no text of its own; end "
            "the call with a part of it, or give the type a text",
            place, type);
    }
    Case expecting = *test;
    expecting.checks.raises = (char *)"";
    g_auto(Judgement) judgement = {0};
    call_judge(&expecting, outcome, &judgement);
    g_autofree char *words = cause_describe(&judgement.cause, CAUSE_IN_ONE_PROGRAM);
    return fail(error, FAULT_CALLER,
                "%s: the reference cannot evaluate the call; correct one of the two. %s", place,
                words);
}

const char *call_value_entry(Revision *revision, const CaseHome *home, const char *case_name,
                             GBytes *value)
{
    Slice text = slice_of_bytes(value);
    if (text.length <= INLINE_VALUE_BYTES_MAX && yaml_text_can_hold(text))
        return revision_entry(revision, "returns", text);
    const char *typed = revision_file(revision, home, case_name, ".value.txt", value);
    return revision_entry(revision, "returns_file", slice_of_string(typed));
}
