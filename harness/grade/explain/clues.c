#include "grade/explain/clues.h"

#include "base/text.h"
#include "grade/build/build_diagnosis.h"
#include "source/source.h"

#include <inttypes.h>

#define QUOTED_NAME "(?|\"([^\"\\n]{1,255})\"|'([^'\\n]{2,255})')"
// Libraries try these, and do without them.
#define OPTIONAL_CALLS "^(clone3|openat2|pidfd_open|[gs]et_mempolicy|mbind|sched_\\w+|prlimit64)$"
#define IPC_CALLS "^(shm|msg|sem|mq_|memfd)"
enum {
    CLUES_MAX = 4,
    NAMES_MAX = 2000,
};

// What code may use that needs a person at a screen, or Windows.
static const struct {
    const char *pattern, *reason;
} absent[] = {
    {"(System\\.console|getpass\\.getpass|/dev/tty)\\b",
     "needs a keyboard, but here input comes only on standard input"},
    {"\\b(JOptionPane|JFrame|tkinter|turtle)\\b",
     "needs a screen, but here there is only standard input and output"},
    {"(?:import|from) +(msvcrt|winsound|winreg|win32\\w+)\\b",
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

// All the student's code as one text.
static char *read_code(const Recipe *recipe)
{
    GString *code = g_string_new(NULL);
    for (size_t i = 0; i < fileset_count(recipe->own_files); i++) {
        const File *file = fileset_at(recipe->own_files, i);
        Slice text = source_bytes(file);
        if (language_of_file(file->name) || language_is_header(file->name))
            g_string_append_c(
                g_string_append_len(code, text.data, (gssize)strnlen(text.data, text.length)),
                '\n');
    }
    return g_string_free(code, FALSE);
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
            "The program names the file %s, but it is called %s: " CLUE_ON_NAMES ".", label, name);
    g_autofree char *base = source_find("[/\\\\]([^/\\\\ ]+)$", typed, NULL);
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
    for (size_t i = 0; i < fileset_count(recipe->own_files); i++) {
        const File *own = fileset_at(recipe->own_files, i);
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

static void add_about_files(GPtrArray *clues, const FailedCase *failed, const char *code)
{
    if (fileset_count(failed->test->run.files) == 0 &&
        fileset_count(failed->program->recipe->own_files) == 1)
        return;
    g_autoptr(GRegex) quoted = g_regex_new(QUOTED_NAME, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(quoted, code, 0, &match);
    for (int i = 0; i < NAMES_MAX && g_match_info_matches(match);
         i++, g_match_info_next(match, NULL)) {
        g_autofree char *literal = g_match_info_fetch(match, 1);
        add_about_name(clues, failed, literal);
    }
}

// A runtime makes calls of its own, which may be refused with no harm. One counts if the student's
// code has its name, or if the program complains.
static void add_about_calls(GPtrArray *clues, const FailedCase *failed, const Outcome *typed,
                            const char *code)
{
    int64_t processes = failed->test->run.limits.processes;
    bool complains = false;
    for (GBytes *const *said = (GBytes *[]){typed->errors, typed->output, NULL}; *said; said++)
        complains |= slice_contains(slice_of_bytes(*said), "not implemented") ||
                     slice_contains(slice_of_bytes(*said), "not permitted");
    g_auto(GStrv) calls = g_strsplit(typed->refused + 1, " ", -1);
    for (char **call = calls; *call; call++) {
        bool is_meant =
            g_regex_match_simple("^\\w+$", *call, 0, 0) &&
            (g_regex_match_simple(*call, code, G_REGEX_RAW | G_REGEX_CASELESS, 0) ||
             ((complains || !*code) && !g_regex_match_simple(OPTIONAL_CALLS, *call, 0, 0)));
        if (g_str_equal(*call, REFUSED_PROCESS))
            add(clues,
                g_strdup_printf("The program tried to start another process or thread, as system() "
                                "does, but this case's limit is %" PRId64 " process%s.",
                                processes, processes == 1 ? "" : "es"));
        else if (is_meant)
            add(clues,
                g_strdup_printf("The program made the system call `%s`, which %s.", *call,
                                processes == 1 && g_regex_match_simple(IPC_CALLS, *call, 0, 0)
                                    ? "is only for cases that allow several processes"
                                    : "the grader does not allow"));
    }
}

GPtrArray *clues_find(const FailedCase *failed, const Outcome *typed)
{
    g_autoptr(GPtrArray) clues = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *code = read_code(failed->program->recipe);
    for (size_t i = 0; i < G_N_ELEMENTS(absent) && !outcome_exited(failed->outcome, 0); i++) {
        g_autofree char *name = source_find(absent[i].pattern, code, NULL);
        add(clues, name ? g_strdup_printf("`%s` %s.", name, absent[i].reason) : NULL);
    }
    add_about_files(clues, failed, code);
    if (failed->program->undefined && failed->outcome->end == END_CRASH) {
        g_autofree char *names = text_list(failed->program->undefined);
        add(clues, g_strdup_printf("The tests use what the program never defines: %s.", names));
    }
    if (typed->refused)
        add_about_calls(clues, failed, typed, code);
    Slice output = slice_of_bytes(failed->outcome->output);
    if (!g_utf8_validate_len(output.data, output.length, NULL) ||
        slice_contains(slice_of_bytes(failed->outcome->errors), "SyntaxError"))
        add(clues, build_diagnose_encoding(failed->program->recipe));
    return clues->len > 0 ? g_steal_pointer(&clues) : NULL;
}
