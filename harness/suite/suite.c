#include "suite/suite.h"

#include "base/text.h"

void suite_free(Suite *suite)
{
    if (suite)
        arena_free(suite->arena);
}

static bool calls_are_equal(const CallSet *a, const CallSet *b)
{
    if (!a || !b || a == b)
        return a == b;
    bool are_equal = g_str_equal(a->setup, b->setup) && a->codes->len == b->codes->len;
    for (guint i = 0; are_equal && i < a->codes->len; i++)
        are_equal = g_str_equal(a->codes->pdata[i], b->codes->pdata[i]);
    return are_equal;
}

bool builds_are_equal(const BuildSettings *a, const BuildSettings *b)
{
    return a == b ||
           (g_strv_equal((const char *const *)a->flags, (const char *const *)b->flags) &&
            g_strcmp0(a->command, b->command) == 0 && g_strcmp0(a->program, b->program) == 0 &&
            a->is_for_shell == b->is_for_shell && a->framework == b->framework &&
            (!a->tests || g_str_equal(a->tests->name, b->tests->name)) &&
            calls_are_equal(a->calls, b->calls) && fileset_equal(a->files, b->files));
}

bool build_allows(const BuildSettings *settings, const char *language)
{
    return !settings->languages ||
           g_strv_contains((const char *const *)settings->languages, language);
}

const Case *cases_find(const GPtrArray *cases, const char *name)
{
    FOR_EACH (const Case *, test, cases)
        if (g_str_equal(test->name, name))
            return test;
    return NULL;
}

Points suite_max_score(const Suite *suite)
{
    Points total = 0;
    FOR_EACH (const Case *, test, suite->cases) {
        const Worth *worth = &test->worth;
        total += worth->extra_credit ? 0 : worth->points;
    }
    return total;
}

bool suite_has_shell_line(const Suite *suite)
{
    bool has_one = suite->build.run != NULL;
    FOR_EACH (BuildSettings *, build, suite->builds)
        has_one |= build->is_for_shell;
    return has_one;
}

// A case that only inherits `memory_check` has yet to be recorded.
static bool checks_a_run(const Case *test)
{
    const Checks *checks = &test->checks;
    return checks->expect || checks->expect_stderr || checks->output_files->len > 0 ||
           checks->returns || checks->raises || checks->checker || checks->interactor ||
           checks->contains || checks->accepted || checks->unit_test ||
           checks->exit_code != EXIT_CODE_ANY ||
           (checks->memory_check && node_get(test->node, "memory_check"));
}

bool case_grades_something(const Case *test)
{
    return checks_a_run(test) || case_is_group(test);
}

bool case_is_group(const Case *test)
{
    static const char *const keys[] = {"name",   "description", "hint",         "points",
                                       "hidden", "needs",       "extra_credit", NULL};
    bool is_group = test->worth.needs != NULL;
    for (size_t i = 0; is_group && i < test->node->count; i++)
        is_group = g_strv_contains(keys, test->node->keys[i]->text);
    return is_group;
}

bool case_has_free_prompts(const Case *test)
{
    const Checks *checks = &test->checks;
    return checks->compare && checks->compare->ignore_prompts && !checks->checker &&
           !checks->interactor && (checks->expect || (!checks_a_run(test) && !test->call.code));
}

// Text in an old encoding has no control characters, and mostly ASCII.
bool expectation_is_binary(const Case *test, const Expectation *expectation)
{
    if (expectation == test->checks.expect || expectation == test->checks.expect_stderr ||
        expectation == test->checks.returns)
        return false;
    Slice bytes = slice_of_bytes(expectation->text);
    size_t high = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        guchar byte = (guchar)bytes.data[i];
        if (byte < '\a' || (byte > '\r' && byte < ' ' && byte != '\033'))
            return true;
        high += byte >= 0x80;
    }
    return 3 * high > bytes.length && !g_utf8_validate_len(bytes.data, bytes.length, NULL);
}

const CompareRules *expectation_rules(const Case *test, const Expectation *expectation)
{
    static const CompareRules byte_for_byte = {.whitespace = WHITESPACE_EXACT};
    return expectation_is_binary(test, expectation) ? &byte_for_byte : test->checks.compare;
}

GPtrArray *case_expectations(const Case *test)
{
    GPtrArray *all = g_ptr_array_new();
    if (test->checks.expect)
        g_ptr_array_add(all, test->checks.expect);
    if (test->checks.expect_stderr)
        g_ptr_array_add(all, test->checks.expect_stderr);
    if (test->checks.returns)
        g_ptr_array_add(all, test->checks.returns);
    g_ptr_array_extend(all, test->checks.output_files, NULL, NULL);
    return all;
}

const char *expectation_inline_key(const Case *test, const Expectation *expectation)
{
    return expectation == test->checks.expect    ? "expect"
           : expectation == test->checks.returns ? "returns"
                                                 : "expect_stderr";
}

GBytes *input_as_typed(Slice typed)
{
    GString *input = g_string_new_len(typed.data, (gssize)typed.length);
    if (typed.length > 0 && typed.data[typed.length - 1] != '\n')
        g_string_append_c(input, '\n');
    return g_string_free_to_bytes(input);
}

const char *suite_name_mistake(const char *name)
{
    // Persian words and emoji need these two joiners, which are harmless.
    g_autoptr(GString) visible = g_string_new(name);
    g_string_replace(visible, "\u200c", "", 0);
    g_string_replace(visible, "\u200d", "", 0);
    g_autofree char *label = text_label(visible->str);
    if (visible->len == 0)
        return "the name is empty; write one, in quotes if it starts with #";
    if (!g_str_equal(label, visible->str))
        return "the name holds a line break, a tab or an invisible character; remove that";
    if (*name == ' ' || g_str_has_suffix(name, " "))
        return "the name starts or ends with a space; remove that";
    if (g_utf8_strlen(name, -1) > SUITE_MAX_NAME_CHARACTERS)
        return "the name is past the limit of 200 characters; shorten it";
    return NULL;
}

char *suite_default_name(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *folder = g_path_get_dirname(absolute);
    g_autofree char *name = g_path_get_basename(folder);
    return suite_name_mistake(name) ? g_strdup("Assignment") : g_steal_pointer(&name);
}

char *suite_path_beside(const char *file, const char *typed)
{
    const char *slash = strrchr(file, '/');
    int folder_length = slash && !g_path_is_absolute(typed) ? (int)(slash + 1 - file) : 0;
    return g_strdup_printf("%.*s%s", folder_length, file, typed);
}
