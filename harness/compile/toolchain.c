#include "compile/toolchain.h"

#include "base/text.h"

enum {
    VERSION_BYTES_MAX = 100,
};

Toolchain *toolchain_new(Layers layers)
{
    Toolchain *toolchain = g_new(Toolchain, 1);
    *toolchain = (Toolchain){layers, g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return toolchain;
}

void toolchain_free(Toolchain *toolchain)
{
    if (!toolchain)
        return;
    g_hash_table_unref(toolchain->versions);
    g_free(toolchain);
}

Outcome *toolchain_run(Sandbox *sandbox, const char *const *argv, const FileSet *files,
                       const char *product, GError **error)
{
    Command command = {
        .argv = argv,
        .files = files,
        .collect = (const char *[]){product, NULL},
        .limits = BUILD_LIMITS,
        .file_bytes = BUILD_FILE_BYTES,
        .vast_address_space = true,
    };
    return sandbox_run(sandbox, &command, error);
}

const char *toolchain_version(Toolchain *toolchain, Sandbox *sandbox, const Language *language,
                              GError **error)
{
    const char *known = g_hash_table_lookup(toolchain->versions, language);
    if (known)
        return known;
    g_autoptr(Outcome) outcome = toolchain_run(sandbox, language->version, NULL, NULL, error);
    if (!outcome)
        return NULL;
    const char *program = language->version[0];
    if (!outcome_exited(outcome, 0)) {
        fail(error, FAULT_HOST,
             "%s needs %s, which %s; install it (on Debian: sudo apt-get install %s)",
             language->title, program,
             outcome->end == END_NOT_STARTED ? "is not in /usr/bin or /usr/local/bin"
                                             : "does not start in the sandbox",
             language->package);
        return NULL;
    }

    // The number is the last word: "12.2.0", "javac 17.0.15", "Python 3.11.2".
    GBytes *said = g_bytes_get_size(outcome->output) ? outcome->output : outcome->errors;
    g_autofree char *line = g_strchomp(text_from_bytes(slice_of_bytes(said), VERSION_BYTES_MAX));
    const char *blank = strrchr(line, ' ');
    char *version = g_strconcat(program, " ", blank ? blank + 1 : line, NULL);
    g_hash_table_insert(toolchain->versions, (void *)language, version);
    return version;
}

bool toolchain_check_found(const char *line, const Outcome *outcome, GError **error)
{
    g_autofree char *errors = text_from_bytes(slice_of_bytes(outcome->errors), 4 * KB);
    g_autoptr(GRegex) complaint =
        g_regex_new("(?m)^sh: (?:line )?\\d+: (?:exec: )?(/\\S+|[^\\s/]+): (?:command )?not found$",
                    0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(complaint, errors, 0, &match))
        return true;

    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *call =
        g_strdup_printf("(^|[;&|(\\n])\\s*(exec\\s+|\\w+=\\S*\\s+)*%s(\\s|;|$)", escaped);
    g_autofree char *found = *name == '/' ? NULL : sandbox_find_program(name);
    return found || !g_regex_match_simple(call, line, 0, 0) ||
           fail(error, FAULT_HOST,
                "the suite's commands need %s, which is not among the system's programs; install "
                "it under /usr or /usr/local",
                name);
}

// A name must not be taken for an option, or for an @file of options.
static void add_source(GStrvBuilder *line, const char *name)
{
    g_autofree char *path = g_strconcat(*name == '-' || *name == '@' ? "./" : "", name, NULL);
    g_strv_builder_add(line, path);
}

GStrv toolchain_command_line(const Language *language, const GPtrArray *sources,
                             const GPtrArray *flags)
{
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    for (const char *const *word = language->compile; *word; word++) {
        if (g_str_equal(*word, "{sources}")) {
            for (guint i = 0; i < sources->len; i++)
                add_source(line, sources->pdata[i]);
        } else if (g_str_equal(*word, "{flags}")) {
            for (guint i = 0; i < flags->len; i++)
                g_strv_builder_add(line, flags->pdata[i]);
        } else {
            g_strv_builder_add(line, *word);
        }
    }
    return g_strv_builder_end(line);
}
