#include "grade/build/memory_checks.h"

#include "base/embed.h"
#include "base/search.h"

#define ASKS_FOR_IT "-fsanitize=[\\w,-]*(address|leak)"
#define OPTIONS                                                                                    \
    "allocator_may_return_null=1:handle_sigfpe=0:verify_asan_link_order=0:print_legend=0:"         \
    "quarantine_size_mb=32"
// How it exits after a report.
#define MEMORY_EXIT_CODE 86
// The frames that are kept after their return are searched at each call, so they are few.
#define REPORTING                                                                                  \
    "detect_stack_use_after_return=1:max_uar_stack_size_log=16:"                                   \
    "exitcode=" G_STRINGIFY(MEMORY_EXIT_CODE) ":stack_trace_format='" MEMORY_FRAME_MARK "%s:%l'"
#define SWITCH "^(__)?no_(sanitize|address_safety)|^__[al]san_"
#define CONTROL_MARK "<pegmark: the planted leak was found>"
#define LOST_REPORT "\n==ERROR: AddressSanitizer\n"

EMBED_TEXT(around_main, "harness/grade/build/assets/around_main.h");

static bool asks(const char *text)
{
    return text && g_regex_match_simple(ASKS_FOR_IT, text, G_REGEX_RAW, 0);
}

bool memory_checks_are_asked_for(const BuildSettings *settings)
{
    bool is_asked = asks(settings->command);
    for (char **flag = settings->flags; flag && *flag; flag++)
        is_asked |= asks(*flag);
    for (size_t i = 0; settings->command && i < fileset_count(settings->files); i++)
        is_asked |= slice_contains(slice_of_bytes(fileset_at(settings->files, i)->content),
                                   "-fsanitize=address");
    return is_asked;
}

// Whether a statement here is one of the function with this body, and not of a lambda or a class.
static bool is_statement_of(const Code *code, int at, int body)
{
    int brace = code_at(code, at).parent;
    for (; brace > body; brace = code_at(code, brace).parent)
        if (!code_is(code, brace - 1, "; { } : else do try") &&
            !code_is(code, code_at(code, brace - 1).partner - 1, "if for while switch catch"))
            return false;
    return brace == body && code_is(code, at - 1, "; { } : ) else");
}

// Only a return runs the destructors of main's variables, and so tells their blocks from lost ones.
static void return_for_exit(Recipe *recipe, const char *name)
{
    const Source *source = recipe_read_as_built(recipe, name);
    const Definition *main = source_definition(source, source_find_definition(source, "main"));
    const Code *code = source->code;
    if (!main || main->parent >= 0 || source_find_definition(source, "exit") >= 0)
        return;
    GString *text = g_string_new_len(code->text.data, (gssize)code->text.length);
    for (int at = main->last; at > main->first; at--) {
        int first = code_matches(code, at - 2, TOKEN_RUN("std", "::")) ? at - 2 : at;
        if (!code_matches(code, at, TOKEN_RUN("exit", "(", "0 EXIT_SUCCESS", ")", ";")) ||
            !is_statement_of(code, first, main->first))
            continue;
        g_string_insert(text, (gssize)code_offset(code, at + 4) + 1, "}");
        g_string_insert(text, (gssize)code_offset(code, first),
                        "{ bool pegmark_may_return(void); if (pegmark_may_return()) return 0; ");
    }
    recipe_put_text(recipe, name, text);
}

Recipe *memory_checks_recipe(const Recipe *recipe)
{
    Recipe *checked = recipe_copy(recipe);
    for (guint i = 0; i < recipe->sources->len; i++)
        if (recipe->language == &LANGUAGE_CXX &&
            language_of_file(recipe->sources->pdata[i]) == &LANGUAGE_CXX)
            return_for_exit(checked, recipe->sources->pdata[i]);
    g_autofree char *name = g_strconcat("pegmark_start", recipe->language->extensions[0], NULL);
    g_autoptr(GBytes) source = bytes_from_string(around_main);
    recipe_add_source(checked, name, source);
    return checked;
}

GStrv memory_checks_environment(GStrv environment, bool finds_leaks)
{
    const char *own = g_environ_getenv(environment, "ASAN_OPTIONS");
    g_autofree char *options = g_strconcat(OPTIONS, finds_leaks ? ":" REPORTING : ":detect_leaks=0",
                                           own ? ":" : NULL, own, NULL);
    return g_environ_setenv(environment, "ASAN_OPTIONS", options, TRUE);
}

GStrv memory_checks_hold_nothing_back(GStrv environment)
{
    g_autofree char *options =
        g_strconcat(g_environ_getenv(environment, "ASAN_OPTIONS"), ":quarantine_size_mb=1", NULL);
    return g_environ_setenv(environment, "ASAN_OPTIONS", options, TRUE);
}

static bool switches_them_off(const Recipe *recipe)
{
    g_autoptr(GPtrArray) names = recipe_files_in_use(recipe);
    for (guint i = 0; i < names->len; i++) {
        File file = {names->pdata[i], fileset_get(recipe->own_files, names->pdata[i])};
        Slice content = slice_of_bytes(file.content);
        if (!slice_contains(content, "san") && !slice_contains(content, "no_address"))
            continue;
        for (const Code *code = recipe_read(recipe, &file)->code; code; code = code->directive_code)
            for (int at = 0; at < code->count; at++) {
                g_autofree char *word = slice_to_string(code_at(code, at).text);
                if (strchr(word, '_') && search_has(SWITCH, word))
                    return true;
            }
    }
    return false;
}

// There is one for each time that a `run` line starts the program.
static GString *without_marks(Slice errors)
{
    GString *rest = g_string_new(NULL);
    for (const char *mark;
         (mark = memmem(errors.data, errors.length, CONTROL_MARK, strlen(CONTROL_MARK)));) {
        g_string_append_len(rest, errors.data, mark - errors.data);
        errors = slice_from(errors, (size_t)(mark - errors.data) + strlen(CONTROL_MARK));
    }
    return g_string_append_len(rest, errors.data, (gssize)errors.length);
}

void memory_checks_take_control(const Program *program, const Case *test, Outcome *outcome)
{
    Slice errors = slice_of_bytes(outcome->errors);
    GString *rest = without_marks(errors);
    bool has_mark = rest->len < errors.length, staff_allow_leaks = false;
    for (const char *const *variable = test->run.environment; variable && *variable; variable++)
        staff_allow_leaks |= search_has("^[AL]SAN_OPTIONS=.*detect_leaks=(0|false)", *variable);
    bool is_silent = outcome->end == END_EXIT && !slice_contains(errors, "==ERROR: ");
    bool code_is_own = has_mark && !test->shell_line && !program->settings->run;
    if (is_silent && outcome->exit_code == MEMORY_EXIT_CODE && !code_is_own)
        g_string_append(rest, LOST_REPORT);
    else if (is_silent && program_is_native(program) &&
             ((!has_mark && !staff_allow_leaks) || switches_them_off(program->recipe)))
        g_string_append(rest, MEMORY_BYPASSED);
    g_bytes_unref(outcome->errors);
    outcome->errors = g_string_free_to_bytes(rest);
}
