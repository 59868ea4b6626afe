#include "grade/build/shell_line.h"

#include "base/search.h"
#include "base/text.h"
#include "grade/build/compiler.h"

#define FILTERS                                                                                    \
    "sort|head|tail|grep|sed|awk|tr|cut|uniq|wc|cat|tee|rev|tac|fold|nl|od|xxd|hexdump|diff|cmp|"  \
    "jq|\\w+sum"
// A pipeline ends as its first stage that failed, unless a later one only stopped reading from
// that.
#define PIPELINE_END                                                                               \
    "\nfor s in \"${PIPESTATUS[@]}\"; do ((s && s != 141)) && exit $s; done; exit 0"

enum {
    SIGNAL_BASE = 128,
    SIGNAL_MAX = 31,
};

// One plain command can take the shell's place. Anything more needs the shell to stay.
static bool needs_shell(const char *line)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(line));
    return strpbrk(trimmed, ";&|(){}\n") || memchr(trimmed, '=', strcspn(trimmed, " ")) ||
           search_has("^(!|[:.#]|exit|cd|command|type)(\\s|$)", trimmed);
}

// The line with what is quoted or escaped blanked out, so that offsets stay.
static char *without_quoted(const char *line)
{
    char *bare = g_strdup(line);
    for (char *at = bare, quote = 0; *at; at++) {
        bool escapes = *at == '\\' && quote != '\'' && at[1];
        bool is_quoted = quote || escapes || *at == '\'' || *at == '"';
        if (escapes)
            *at++ = '_';
        else if (quote ? *at == quote : is_quoted)
            quote = (char)(quote ? 0 : *at);
        *at = (char)(is_quoted ? '_' : *at);
    }
    return bare;
}

void shell_line_add(GStrvBuilder *argv, const char *start, const char *line, bool has_arguments)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(line));
    g_autofree char *bare = without_quoted(trimmed);
    int end = (int)strlen(bare);
    g_free(search_first("(?:\\s*(?<!\\|)\\|\\s*(?:" FILTERS ")(?: (?:[^|;&\\n]|>&)*)?)*[\\s;]*$",
                        bare, &end));
    bool is_pipeline =
        g_regex_match_simple("(?<!\\|)\\|(?!\\|)([^;&)}\\n]|>&)*;?$", bare, G_REGEX_RAW, 0);
    bool places_arguments = strstr(line, "$@") != NULL;
    g_autofree char *script =
        g_strdup_printf("%s%s%.*s%s%s%s", start, needs_shell(line) ? "" : "exec ", end, trimmed,
                        has_arguments && !places_arguments ? " \"$@\"" : "", trimmed + end,
                        is_pipeline ? PIPELINE_END : "");
    g_strv_builder_add_many(argv, is_pipeline ? "bash" : "sh", "-c", script, "sh", NULL);
}

void shell_line_interpret(const char *line, int expected, Outcome *outcome)
{
    int signal = outcome->exit_code - SIGNAL_BASE;
    if (signal > 0 && signal <= SIGNAL_MAX && needs_shell(line) &&
        (outcome->exit_code != expected ||
         slice_contains(slice_of_bytes(outcome->errors), strsignal(signal))))
        outcome_set_signal(outcome, signal);
}

static bool calls(const char *line, const char *name)
{
    g_autofree char *unquoted = without_quoted(line);
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *call =
        g_strdup_printf("(^|[;&|(\\n])\\s*(exec\\s+|\\w+=\\S*\\s+)*+%s(\\s|;|$)", escaped);
    return !strstr(line, "PATH=") && g_regex_match_simple(call, unquoted, 0, 0);
}

bool shell_line_check_found(Runner *runner, const char *line, const Outcome *outcome,
                            GError **error)
{
    if (!slice_contains(slice_of_bytes(outcome->errors), "not found"))
        return true;
    g_autofree char *errors = text_from_bytes(slice_of_bytes(outcome->errors), 4 * KB);
    g_autofree char *name =
        search_first("(?m)^sh: (?:line )?\\d+: (?:exec: )?(/[\\w./+-]+|[a-zA-Z][\\w.+-]*): "
                     "(?:command )?not found$",
                     errors, NULL);
    if (!name || !calls(line, name))
        return true;
    const char *const argv[] = {"sh", "-c", "command -v \"$0\"", name, NULL};
    g_autoptr(Outcome) lookup = compiler_run(runner, argv, NULL, NULL, error);
    return lookup &&
           (outcome_exited(lookup, 0) ||
            fail(error, FAULT_HOST,
                 "the suite's commands need %s, which is not among the system's programs; install "
                 "it under /usr or /usr/local",
                 name));
}
