#include "grade/explain/clues.h"

#include "base/lists.h"
#include "base/search.h"
#include "base/text.h"
#include "grade/build/build_diagnosis.h"

#include <inttypes.h>

// Libraries try these, and do without them.
#define OPTIONAL_CALLS "^(clone3|openat2|pidfd_open|[gs]et_mempolicy|mbind|sched_\\w+|prlimit64)$"
#define IPC_CALLS "^(shm|msg|sem|mq_|memfd)"
enum {
    CLUES_MAX = 4,
    NAMES_MAX = 2000,
    NAME_BYTES_MAX = 255,
};

// What code may use that needs a person at a screen, or Windows.
static const struct {
    const char *words, *reason;
} absent[] = {
    {"getpass console", "needs a keyboard, but here input comes only on standard input"},
    {"JOptionPane JFrame tkinter turtle",
     "needs a screen, but here there is only standard input and output"},
    {"msvcrt winsound winreg win32api win32con win32gui win32com",
     "exists only on Windows, but programs are run on Linux here"},
};

static void add(GPtrArray *clues, char *clue)
{
    if (clue && clues->len < CLUES_MAX &&
        !g_ptr_array_find_with_equal_func(clues, clue, g_str_equal, NULL))
        g_ptr_array_add(clues, clue);
    else
        g_free(clue);
}

// Of Source, borrowed: the student's code.
static GPtrArray *read_sources(const Recipe *recipe)
{
    GPtrArray *sources = g_ptr_array_new();
    FOR_EACH_FILE (file, recipe->own_files)
        if (recipe->language ? recipe_is_code(recipe, file->name) : !!language_of_code(file->name))
            g_ptr_array_add(sources, (Source *)recipe_read(recipe, file));
    return sources;
}

// As it is to be named, if the token is such a thing; else NULL.
static char *name_absent(const Code *code, int at, const char *words)
{
    if (words == absent->words && slice_equal(code_quoted(code, at), slice_of_string("/dev/tty")))
        return g_strdup("/dev/tty");
    if (!code_is(code, at, words))
        return NULL;
    if (code_is(code, at, "turtle") && !code_is(code, at - 1, "import from"))
        return NULL;
    if (code_is(code, at, "console"))
        return code_is(code, at - 2, "System") ? g_strdup("System.console") : NULL;
    return slice_to_string(code_at(code, at).text);
}

static void add_about_absent(GPtrArray *clues, const Code *code)
{
    for (size_t i = 0; i < G_N_ELEMENTS(absent); i++) {
        g_autofree char *name = NULL;
        for (int at = 0; !name && at < code->count; at++)
            name = name_absent(code, at, absent[i].words);
        add(clues, name ? g_strdup_printf("`%s` %s.", name, absent[i].reason) : NULL);
    }
}

// Whether the failure may come of output that was not there yet when the program read.
static bool may_need_flush(const FailedCase *failed)
{
    return failed->test->checks.interactor
               ? failed->outcome->end == END_WALL_LIMIT
               : case_has_free_prompts(failed->test) && failed->judgement->mismatch;
}

static void add_about_buffering(GPtrArray *clues, const Source *source)
{
    const Language *language = source->language;
    for (int at = 0; language->buffering_words && at < source->code->count; at++)
        if (code_is(source->code, at, language->buffering_words))
            add(clues, g_strdup_printf("Flush what you print before you read: %s.",
                                       language->buffering_advice));
}

// Whether a name in the code has `call` in it, as ServerSocket has socket.
static bool names_call(const GPtrArray *sources, const char *call)
{
    FOR_EACH (const Source *, source, sources)
        for (int at = 0; at < source->code->count; at++) {
            Token token = code_at(source->code, at);
            g_autofree char *lower = g_ascii_strdown(token.text.data, (gssize)token.text.length);
            if (token.kind == TOKEN_WORD && strstr(lower, call))
                return true;
        }
    return false;
}

// What a text in the source may have to do with one of the case's files.
static char *compare_with_given(const char *typed, const File *given, const FileSet *own_files)
{
    g_autofree char *label = text_label(typed), *name = text_label(given->name);
    GBytes *own = fileset_get(own_files, typed);
    if (g_str_equal(typed, given->name))
        return own && !g_bytes_equal(own, given->content)
                   ? g_strdup_printf("Your own %s was set aside: this case gives the program its "
                                     "own file of that name.",
                                     name)
                   : NULL;
    if (fileset_names_are_alike(typed, given->name))
        return g_strdup_printf(
            "The program names the file %s, but it is called %s: " CAUSE_ON_FILE_NAMES ".", label,
            name);
    g_autofree char *base = search_first("[/\\\\]([^/\\\\ ]+)$", typed, NULL);
    if (base && fileset_names_are_alike(base, given->name))
        return g_strdup_printf(
            "The program names the file %s, but here it lies in the working folder; open it as %s.",
            label, name);
    return NULL;
}

static void add_about_name(GPtrArray *clues, const FailedCase *failed, const char *literal)
{
    const Recipe *recipe = failed->program->recipe;
    const FileSet *given = failed->test->run.files;
    g_autoptr(GString) path = g_string_new(literal + 2 * g_str_has_prefix(literal, "./"));
    g_string_replace(path, "\\\\", "\\", 0);
    const char *typed = path->str;
    bool is_given = fileset_get(given, typed) != NULL;
    for (size_t i = 0; i < fileset_count(given); i++)
        if (!is_given || g_str_equal(typed, fileset_at(given, i)->name))
            add(clues, compare_with_given(typed, fileset_at(given, i), recipe->own_files));

    const char *const *written = failed->test->run.collect;
    if (is_given || (written && g_strv_contains(written, typed)))
        return;
    FOR_EACH_FILE (own, recipe->own_files) {
        if (!fileset_names_are_alike(own->name, typed) || language_of_file(typed) ||
            language_is_header(typed))
            continue;
        g_autofree char *label = text_label(own->name);
        add(clues, compare_with_given(typed, own, NULL));
        if (recipe->kind != RECIPE_COMMAND)
            add(clues, g_strdup_printf("Your file %s was set aside: the working folder holds only "
                                       "the files that a case brings.",
                                       label));
    }
}

static void add_about_files(GPtrArray *clues, const FailedCase *failed, const Code *code)
{
    if (fileset_count(failed->test->run.files) == 0 &&
        fileset_count(failed->program->recipe->own_files) == 1)
        return;
    for (int names = 0; code; code = code->directive_code)
        for (int at = 0; at < code->count && names < NAMES_MAX; at++) {
            g_autofree char *literal = slice_to_string(code_quoted(code, at));
            if (!*literal || strlen(literal) > NAME_BYTES_MAX)
                continue;
            names++;
            add_about_name(clues, failed, literal);
        }
}

// A runtime makes calls of its own, which may be refused with no harm. One counts if the student's
// code has its name, or if the program complains or came as machine code.
static void add_about_calls(GPtrArray *clues, const FailedCase *failed, const Outcome *typed,
                            const GPtrArray *sources)
{
    int64_t processes = failed->test->run.limits.processes;
    const Recipe *recipe = failed->program->recipe;
    bool is_suspect =
        recipe->kind == RECIPE_EXECUTABLE &&
        language_is_machine_code(slice_of_bytes(fileset_get(recipe->files, recipe->main)));
    for (GBytes *const *said = (GBytes *[]){typed->errors, typed->output, NULL}; *said; said++)
        is_suspect |= slice_contains(slice_of_bytes(*said), "not implemented") ||
                      slice_contains(slice_of_bytes(*said), "not permitted");
    g_auto(GStrv) calls = g_strsplit(typed->refused + 1, " ", -1);
    for (char **call = calls; *call; call++) {
        bool is_meant =
            search_has("^\\w+$", *call) &&
            (names_call(sources, *call) || (is_suspect && !search_has(OPTIONAL_CALLS, *call)));
        if (g_str_equal(*call, REFUSED_PROCESS))
            add(clues,
                g_strdup_printf("The program tried to start another process or thread, as system() "
                                "does, but this case allows %" PRId64 " (`limits.processes`).",
                                processes));
        else if (is_meant)
            add(clues, g_strdup_printf("The program made the system call `%s`, which %s.", *call,
                                       processes == 1 && search_has(IPC_CALLS, *call)
                                           ? "is only for cases that allow several processes"
                                           : "the grader does not allow"));
    }
}

static bool went_to_stdout(const FailedCase *failed)
{
    const Expectation *due = failed->test->checks.expect_stderr;
    g_autofree char *message = slice_to_string(slice_trim(slice_of_bytes(due ? due->text : NULL)));
    return *message && failed->judgement->mismatch &&
           g_bytes_get_size(failed->outcome->errors) == 0 &&
           slice_contains(slice_of_bytes(failed->outcome->output), message);
}

static void add_about_empty_files(GPtrArray *clues, const FailedCase *failed)
{
    const Outcome *outcome = failed->outcome;
    FOR_EACH (const Expectation *, file, failed->test->checks.output_files) {
        g_autofree char *text = slice_to_string(slice_trim(slice_of_bytes(file->text)));
        g_autofree char *name = text_label(file->name);
        if (*text && slice_of_bytes(fileset_get(outcome->files, file->name)).length == 0 &&
            slice_contains(slice_of_bytes(outcome->output), text))
            add(clues, g_strdup_printf("The program printed on stdout what belongs in %s.", name));
    }
}

GPtrArray *clues_find(const FailedCase *failed, const Outcome *typed)
{
    g_autoptr(GPtrArray) clues = strings_new();
    g_autoptr(GPtrArray) sources = read_sources(failed->program->recipe);
    FOR_EACH (const Source *, source, sources) {
        if (!outcome_exited(failed->outcome, 0))
            add_about_absent(clues, source->code);
        add_about_files(clues, failed, source->code);
        if (may_need_flush(failed))
            add_about_buffering(clues, source);
    }
    if (failed->program->undefined && failed->outcome->end == END_CRASH) {
        g_autofree char *names = text_list(failed->program->undefined);
        add(clues, g_strdup_printf("The tests use what the program never defines: %s.", names));
    }
    if (typed->refused)
        add_about_calls(clues, failed, typed, sources);
    Slice output = slice_of_bytes(failed->outcome->output);
    if (failed->test->checks.checker && output.length == 0 && outcome_exited(failed->outcome, 0))
        add(clues, g_strdup("The program printed nothing."));
    add_about_empty_files(clues, failed);
    if (went_to_stdout(failed))
        add(clues, g_strdup("The program printed on stdout a message that belongs on stderr."));
    if (!g_utf8_validate_len(output.data, output.length, NULL) ||
        slice_contains(slice_of_bytes(failed->outcome->errors), "SyntaxError"))
        add(clues, build_diagnose_encoding(failed->program->recipe));
    return clues->len > 0 ? g_steal_pointer(&clues) : NULL;
}
