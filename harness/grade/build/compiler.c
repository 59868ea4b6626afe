#include "grade/build/compiler.h"

#include "base/search.h"
#include "base/text.h"
#include "grade/build/headers.h"

#define BUILD_LIMITS                                                                               \
    ((Limits){.cpu_ms = 60000, .memory_bytes = 2048 * MB, .output_bytes = 4 * MB, .processes = 128})
enum {
    MESSAGE_BYTES_MAX = 6 * KB,
    VERSION_BYTES_MAX = 100,
};

Outcome *compiler_run(Runner *runner, const char *const *argv, const FileSet *files,
                      const char *product, GError **error)
{
    Command command = {
        .argv = argv,
        .files = files,
        .collect = (const char *[]){product, NULL},
        .limits = BUILD_LIMITS,
        .is_build = true,
        .vast_address_space = true,
    };
    return runner_require(runner, &command, error);
}

// A name must not be taken for an option, or for an @file of options.
static void add_source(GStrvBuilder *line, const char *name)
{
    g_autofree char *path = g_strconcat(*name == '-' || *name == '@' ? "./" : "", name, NULL);
    g_strv_builder_add(line, path);
}

GStrv compiler_flags_and(GStrv flags, const char *const *more)
{
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, flags ? (const char **)flags : (const char *[]){NULL});
    g_strv_builder_addv(all, more ? (const char **)more : (const char *[]){NULL});
    return g_strv_builder_end(all);
}

Outcome *compiler_compile(Runner *runner, const Recipe *recipe, GStrv flags, GError **error)
{
    const Language *language = recipe->language;
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    for (const char *const *word = language->compile; *word; word++) {
        if (g_str_equal(*word, "{sources}")) {
            for (guint i = 0; i < recipe->sources->len; i++)
                add_source(line, recipe->sources->pdata[i]);
        } else if (g_str_equal(*word, "{flags}")) {
            g_strv_builder_addv(line, flags ? (const char **)flags : (const char *[]){NULL});
            if (language->is_native)
                headers_add_folders(line, recipe);
        } else {
            g_strv_builder_add(line, *word);
        }
    }
    g_auto(GStrv) argv = g_strv_builder_end(line);
    Outcome *outcome =
        compiler_run(runner, (const char *const *)argv, recipe->files, language->product, error);
    // A script is only checked, and runs from its sources.
    if (outcome && language->is_script)
        fileset_put_all(outcome->files, recipe->files);
    return outcome;
}

static bool directives_mention(const Code *code, const char *name)
{
    for (guint i = 0; i < code->directives->len; i++) {
        Directive line = g_array_index(code->directives, Directive, i);
        if (line.first <= line.last &&
            slice_contains(code_between(code->directive_code, line.first, line.last), name))
            return true;
    }
    return false;
}

// Adds a file of the recipe to `files`, and with it each that it may include, if only by a macro.
static void add_with_mentioned(FileSet *files, const Recipe *recipe, const char *name)
{
    const FileSet *all = recipe->files;
    GBytes *content = fileset_get(all, name);
    fileset_put(files, name, content);
    for (size_t i = 0; i < fileset_count(all); i++) {
        g_autofree char *base = g_path_get_basename(fileset_at(all, i)->name);
        if (!fileset_get(files, fileset_at(all, i)->name) &&
            directives_mention(recipe_read(recipe, &(File){(char *)name, content})->code, base))
            add_with_mentioned(files, recipe, fileset_at(all, i)->name);
    }
}

Outcome *compiler_compile_alone(Runner *runner, const Recipe *recipe, const char *name, GStrv flags,
                                GError **error)
{
    g_autoptr(Recipe) alone = recipe_new(recipe->given);
    alone->language = recipe->language;
    alone->copy = g_strdup(recipe->copy);
    add_with_mentioned(alone->files, recipe, name);
    for (char **flag = flags; flag && *flag; flag++) {
        const char *included = *flag + strlen("-include") * g_str_has_prefix(*flag, "-include");
        if (fileset_get(recipe->files, included))
            add_with_mentioned(alone->files, recipe, included);
    }
    g_ptr_array_add(alone->sources, g_strdup(name));
    g_auto(GStrv) all_flags = compiler_flags_and(flags, (const char *[]){"-c", NULL});
    return compiler_compile(runner, alone, all_flags, error);
}

char *compiler_version(Runner *runner, const Language *language, GError **error)
{
    g_autoptr(Outcome) outcome = compiler_run(runner, language->version, NULL, NULL, error);
    if (!outcome)
        return NULL;
    const char *program = language->version[0];
    if (!outcome_started(outcome)) {
        fail(error, FAULT_HOST,
             "%s needs %s, which is not in /usr/bin or /usr/local/bin; install it (on Debian: sudo "
             "apt-get install %s)",
             language->title, program, language->package);
        return NULL;
    }
    if (!outcome_exited(outcome, 0)) {
        g_autofree char *words = compiler_describe_failure(outcome);
        fail(error, FAULT_HOST,
             "%s does not start in the sandbox; see whether a limit of this host stops it (ulimit "
             "-Ha). It says: %s",
             program, words);
        return NULL;
    }

    // The number is the last word: "12.2.0", "javac 17.0.15", "Python 3.11.2".
    GBytes *said = g_bytes_get_size(outcome->output) ? outcome->output : outcome->errors;
    g_autofree char *line = g_strchomp(text_from_bytes(slice_of_bytes(said), VERSION_BYTES_MAX));
    const char *blank = strrchr(line, ' ');
    return g_strconcat(program, " ", blank ? blank + 1 : line, NULL);
}

// For one wrong operand, g++ lists every overload of the C++ library, and why each does not fit.
static GString *without_library_notes(Slice said)
{
    GString *kept = g_string_new(NULL);
    g_autoptr(GString) heading = g_string_new(NULL); // what leads up to the next message
    bool is_folding = false;
    for (Slice line; kept->len <= MESSAGE_BYTES_MAX && slice_next_line(&said, &line);) {
        g_autofree char *text = slice_to_string(line);
        bool is_note = *text != ' ' && strstr(text, ": note: ");
        if (search_has("^(In file included| +) from |^/usr/\\S+ +(In|required) ", text)) {
            g_string_append_printf(heading, "%s\n", text);
            is_folding &= !strstr(text, "In instantiation");
            continue;
        }
        if (is_note && !is_folding && search_has("^/usr/\\S*/c\\+\\+/", text)) {
            g_string_append(kept, "(The notes on the C++ library's own code are left out.)\n");
            is_folding = true;
        } else if (!is_note && !search_has("^( |/usr/)|  required ", text)) {
            is_folding = false;
        }
        if (!is_folding)
            g_string_append_c(g_string_append_len(g_string_append(kept, heading->str), line.data,
                                                  (gssize)line.length),
                              '\n');
        g_string_truncate(heading, 0);
    }
    return kept;
}

char *compiler_describe_failure(const Outcome *outcome)
{
    static const char *const reasons[] = {
        [END_EXIT] = "The build failed without a message.",
        [END_CRASH] = "The compiler crashed.",
        [END_NOT_FOUND] = "The compiler did not start.",
        [END_NOT_STARTED] = "The compiler did not start.",
        [END_CPU_LIMIT] = "The build took too long: the limit is 60 s.",
        [END_WALL_LIMIT] = "The build took too long.",
        [END_MEMORY_LIMIT] = "The build needed too much memory: the limit is 2048 MB.",
        [END_OUTPUT_LIMIT] = "The compiler printed too many messages.",
        [END_FILE_LIMIT] = "The build wrote too much: the limit for a file is 128 MB.",
    };
    g_autofree char *output = text_from_bytes(slice_of_bytes(outcome->output), MESSAGE_BYTES_MAX);
    g_autoptr(GString) said = without_library_notes(slice_of_bytes(outcome->errors));
    g_autofree char *errors = text_from_bytes((Slice){said->str, said->len}, MESSAGE_BYTES_MAX);
    g_autofree char *both = g_strconcat(output, errors, NULL);
    g_autofree char *words = runner_hide_paths(g_strstrip(both));
    if (outcome->end == END_EXIT && *words)
        return g_steal_pointer(&words);
    return g_strchomp(g_strconcat(reasons[outcome->end], "\n", words, NULL));
}

Recipe *compiler_control_recipe(const Language *language, const Recipe *failed)
{
    Recipe *control = recipe_new(failed->given);
    control->language = language;
    g_autoptr(GBytes) source = bytes_from_string(language->empty_program);
    g_autoptr(GBytes) digest = bytes_from_string(fileset_sha256(failed->files));
    char *name = g_strconcat("pegmark_probe", language->extensions[0], NULL);
    g_ptr_array_add(control->sources, name);
    fileset_put_all(control->files, failed->given);
    fileset_put(control->files, name, source);
    fileset_put(control->files, "pegmark_probe.for", digest);
    return control;
}
