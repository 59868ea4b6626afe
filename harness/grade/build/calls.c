#include "grade/build/calls.h"

#include "base/lists.h"
#include "base/search.h"
#include "grade/build/compiler.h"

#include <stdlib.h>

void calls_add_words(const CallSet *calls, const Language *language, GHashTable *words)
{
    g_autofree char *text = call_set_text(calls);
    g_autoptr(Code) code = code_read(slice_of_string(text), &language->tokens);
    for (int at = 0; at < code->count; at++)
        if (code_at(code, at).kind == TOKEN_WORD)
            g_hash_table_add(words, slice_to_string(code_at(code, at).text));
}

// Whether the file defines one of `words`. With `takes`, those are then removed.
static bool defines_any(const Recipe *recipe, const File *file, GHashTable *words, bool takes)
{
    const Source *source = recipe_is_code(recipe, file->name) ? recipe_read(recipe, file) : NULL;
    bool found = false;
    const Definition *definition;
    for (int i = 0; source && (definition = source_definition(source, i)); i++) {
        g_autofree char *name = slice_to_string(code_at(source->code, definition->name).text);
        found |= takes ? g_hash_table_remove(words, name) : g_hash_table_contains(words, name);
    }
    return found;
}

// Sources come before headers, which they most likely include. Any file is better than none.
void calls_add_starts(const Recipe *recipe, const CallSet *calls, GPtrArray *names)
{
    g_autoptr(GHashTable) words = string_table_new();
    calls_add_words(calls, recipe->language, words);
    for (int round = 0; round < 4 && names->len == 0; round++)
        FOR_EACH_FILE (file, recipe->own_files) {
            bool wants_header = round % 2 == 1, wants_definition = round < 2;
            if (recipe_is_code(recipe, file->name) &&
                language_is_header(file->name) == wants_header &&
                (!wants_definition || defines_any(recipe, file, words, false)))
                g_ptr_array_add(names, file->name);
        }
}

// The start, and then each file that defines something which the calls still lack.
static GPtrArray *list_called_files(const Recipe *recipe, const CallSet *calls)
{
    g_autoptr(GHashTable) lacking = string_table_new();
    calls_add_words(calls, recipe->language, lacking);
    GPtrArray *files = g_ptr_array_new();
    g_ptr_array_add(files, recipe->start);
    for (guint i = 0; i < files->len; i++) {
        File added = recipe_file(recipe, files->pdata[i]);
        defines_any(recipe, &added, lacking, true);
        for (size_t j = 0; recipe->language->is_native && j < fileset_count(recipe->own_files); j++)
            if (recipe->language->uses(recipe_read(recipe, &added),
                                       fileset_at(recipe->own_files, j)->name))
                defines_any(recipe, fileset_at(recipe->own_files, j), lacking, true);
        for (size_t j = 0; i + 1 == files->len && j < fileset_count(recipe->own_files); j++)
            if (defines_any(recipe, fileset_at(recipe->own_files, j), lacking, false))
                g_ptr_array_add(files, fileset_at(recipe->own_files, j)->name);
    }
    return files;
}

static void add_defined(GHashTable *defined, const Source *source, bool is_setup)
{
    const Definition *definition;
    for (int i = 0; (definition = source_definition(source, i)); i++)
        g_hash_table_add(defined, slice_to_string(code_at(source->code, definition->name).text));
    for (const Code *code = source->code; code; code = code->directive_code)
        for (int at = 0; at < code->count; at++) {
            // The setup's variables are mostly data, which any function may be given.
            bool is_assigned = code_is(code, at + 1, "=") && code_at(code, at).parent < 0 &&
                               (!is_setup || code_at(code, at + 2).kind == TOKEN_WORD);
            if (is_assigned || code_is(code, at - 1, "define as"))
                g_hash_table_add(defined, slice_to_string(code_at(code, at).text));
        }
}

// The names that the submission, the instructor's files and the setup give a meaning to.
static GHashTable *list_defined(const Recipe *recipe, const CallSet *calls)
{
    GHashTable *defined = string_table_new();
    FOR_EACH_FILE (file, recipe->files)
        if (recipe_is_code(recipe, file->name))
            add_defined(defined, recipe_read(recipe, file), false);
    g_autoptr(GBytes) text = bytes_from_string(calls->setup);
    g_autoptr(Source) setup = source_read(&(File){(char *)"", text}, recipe->language);
    add_defined(defined, setup, true);
    return defined;
}

// A call that names nothing of the submission's would get the library's function of that name, and
// pass for a student who has written no `sum` or `strlen`. Returns the first function that it
// calls.
static char *find_only_library(const char *call, GHashTable *defined, const Language *language)
{
    g_autoptr(Code) code = code_read(slice_of_string(call), &language->tokens);
    int called = -1;
    for (int at = 0; at < code->count; at++) {
        g_autofree char *word = slice_to_string(code_at(code, at).text);
        if (code_at(code, at).kind != TOKEN_WORD)
            continue;
        if (g_hash_table_contains(defined, word))
            return NULL;
        bool is_called =
            code_is(code, at + 1, "(") || code_matches(code, at - 1, TOKEN_RUN("new", "", "<"));
        if (is_called && !code_is(code, at - 1, ". -> ::") && called < 0 &&
            !code_is(code, at, "for while if switch sizeof print"))
            called = at;
    }
    return called < 0 ? NULL : slice_to_string(code_at(code, called).text);
}

static void leave_out(Program *program, CallSet *calls, guint number, GBytes *report)
{
    program->unmade_calls->pdata[number] = report;
    calls->codes->pdata[number] = NULL;
}

static GBytes *report_on_errors(const char *errors, const CallDriver *driver)
{
    g_autofree char *missing = search_first(driver->missing, errors, NULL);
    g_autofree char *mismatch = missing ? NULL : search_first(driver->mismatch, errors, NULL);
    return call_report_write(missing    ? CALL_MISSING
                             : mismatch ? CALL_MISMATCH
                                        : CALL_UNCOMPILED,
                             missing ?: mismatch ?: "", errors);
}

// What follows the mention of a call is about it, up to the mention of another. Returns whether
// any call was at fault.
static bool leave_out_failed(Program *program, CallSet *calls, const Outcome *failed)
{
    g_autoptr(GHashTable) said =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    g_autofree char *text = slice_to_string(slice_of_bytes(failed->errors));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GPtrArray *about = NULL;
    for (char **line = lines; *line; line++) {
        const char *place = g_ascii_isspace(**line) ? NULL : strstr(*line, CALL_PLACE);
        guint number = place ? (guint)strtoul(place + strlen(CALL_PLACE), NULL, 10) : G_MAXUINT;
        if (number < calls->codes->len &&
            !(about = g_hash_table_lookup(said, GUINT_TO_POINTER(number))))
            g_hash_table_insert(said, GUINT_TO_POINTER(number),
                                about = g_ptr_array_new_null_terminated(1, NULL, TRUE));
        if (about)
            g_ptr_array_add(about, *line);
    }
    bool has_left_out = false;
    for (guint i = 0; i < calls->codes->len; i++) {
        about = calls->codes->pdata[i] ? g_hash_table_lookup(said, GUINT_TO_POINTER(i)) : NULL;
        g_autofree char *errors = about ? g_strjoinv("\n", (char **)about->pdata) : NULL;
        if (!errors || !search_has("error: |undefined reference", errors))
            continue;
        leave_out(program, calls, i, report_on_errors(errors, program->recipe->language->calls));
        has_left_out = true;
    }
    return has_left_out;
}

// Within a driver, a brace that is never closed would be reported in code that the student cannot
// see.
static Outcome *find_own_error(Runner *runner, const Program *program, const GPtrArray *files)
{
    g_auto(GStrv) flags =
        compiler_flags_and(program->flags, (const char *[]){"-fsyntax-only", NULL});
    for (guint i = 0; i < files->len; i++) {
        g_autoptr(Outcome) alone =
            compiler_compile_alone(runner, program->recipe, files->pdata[i], flags, NULL);
        if (alone && outcome_exited(alone, 1))
            return g_steal_pointer(&alone);
    }
    return NULL;
}

// A submission while it is built with its driver.
typedef struct {
    Runner *runner;
    Program *program;
    const Recipe *recipe;
    const GPtrArray *files; // those that the calls need
} DriverBuild;

static Outcome *compile_driver(const DriverBuild *build, const CallSet *calls, GError **error)
{
    g_autoptr(Recipe) driven = recipe_copy(build->recipe);
    driven->language->calls->add_driver(driven, calls, build->files);
    return compiler_compile(build->runner, driven, build->program->flags, error);
}

// Takes the outcome of compiling all the calls after `setup`, and goes on without those at fault.
static Outcome *compile_the_rest(const DriverBuild *build, const char *setup, Outcome *outcome,
                                 GError **error)
{
    Program *program = build->program;
    g_autoptr(GPtrArray) codes = g_ptr_array_copy(program->settings->calls->codes, NULL, NULL);
    CallSet calls = {setup, codes};
    g_ptr_array_set_size(program->unmade_calls, 0);
    g_ptr_array_set_size(program->unmade_calls, (int)codes->len);
    while (outcome && outcome_exited(outcome, 1) && leave_out_failed(program, &calls, outcome)) {
        outcome_free(outcome);
        outcome = compile_driver(build, &calls, error);
    }
    return outcome;
}

// Whether the text names something of the submission's, and not just as a member.
static bool uses_submission(const Recipe *recipe, const char *text)
{
    g_autoptr(Code) code = code_read(slice_of_string(text), &recipe->language->tokens);
    g_autoptr(GHashTable) words = string_table_new();
    for (int at = 0; at < code->count; at++)
        if (!code_is(code, at - 1, ". ->"))
            g_hash_table_add(words, slice_to_string(code_at(code, at).text));
    FOR_EACH_FILE (file, recipe->own_files)
        if (defines_any(recipe, file, words, false))
            return true;
    return false;
}

// The calls may lean on what the reference includes, and a right program may include less. A call
// that uses nothing of the submission's gets no help, since the library would stand in for that.
static char *widen_setup(const DriverBuild *build)
{
    const CallSet *calls = build->program->settings->calls;
    const Recipe *recipe = build->recipe;
    if (!recipe->language->calls->widen_setup)
        return NULL;
    bool is_used_by_setup = uses_submission(recipe, calls->setup);
    g_autoptr(GPtrArray) helped = g_ptr_array_new();
    FOR_EACH (char *, code, calls->codes)
        if (is_used_by_setup || uses_submission(recipe, code))
            g_ptr_array_add(helped, code);
    return recipe->language->calls->widen_setup(&(CallSet){calls->setup, helped}, recipe->language,
                                                build->program->defined);
}

Outcome *calls_compile(Runner *runner, Program *program, const Recipe *recipe, GError **error)
{
    const CallSet *calls = program->settings->calls;
    program->unmade_calls = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_ptr_array_set_size(program->unmade_calls, (int)calls->codes->len);
    program->defined = list_defined(recipe, calls);
    g_autoptr(GPtrArray) files = list_called_files(recipe, calls);
    DriverBuild build = {runner, program, recipe, files};
    g_autoptr(Outcome) plain = compile_driver(&build, calls, error);
    if (!plain || !outcome_exited(plain, 1) || !recipe->language->calls->missing)
        return g_steal_pointer(&plain);
    Outcome *own = recipe->language->is_native ? find_own_error(runner, program, files) : NULL;
    if (own)
        return own;

    // The library's headers may clash with the submission, which then has to do without them.
    g_autofree char *wider = widen_setup(&build);
    if (wider) {
        Outcome *first = compile_driver(&build, &(CallSet){wider, calls->codes}, error);
        g_autoptr(Outcome) helped = compile_the_rest(&build, wider, first, error);
        if (!helped || !outcome_exited(helped, 1))
            return g_steal_pointer(&helped);
    }
    return compile_the_rest(&build, calls->setup, g_steal_pointer(&plain), error);
}

GBytes *calls_report_unmade(const Program *program, const char *call, guint number)
{
    const Recipe *recipe = program->recipe;
    g_autofree char *name = find_only_library(call, program->defined, recipe->language);
    GBytes *known = recipe->language->is_script ? NULL : program->unmade_calls->pdata[number];
    return name ? call_report_write(CALL_MISSING, name, "") : known ? g_bytes_ref(known) : NULL;
}
