#include "author/case_warnings.h"

#include "base/search.h"
#include "source/languages/c_library.h"
#include "suite/saved_text.h"

#define WORD_OF_A_CHECK                                                                            \
    "(?i)assert|expect|check|require|verify|raise|throw$|fail|exit|timeout|score"
#define KEYWORDS_BEFORE_BRACKET                                                                    \
    "bool catch char decltype double float for if int long return short sizeof switch typeid "     \
    "unsigned void while"

void warn_of_unsteadiness(Reference *reference, const Case *test, const Assessment *second)
{
    Remark *remark = summary_add_finding(
        reference->summary, "unsteady", test,
        "A second run of the reference, a second later, differs from the first: %s. Fix its random "
        "seed, or leave what varies out with `ignore_lines` or `replace`.",
        second->reason);
    remark->difference = second->difference;
}

void warn_that_reference_fails(Reference *reference, const Case *test, const Outcome *outcome,
                               const Assessment *assessment)
{
    const char *processes = reference_on_processes(reference, test);
    bool may_record = assessment->difference && !*processes &&
                      !g_str_has_suffix(assessment->mismatch->path ?: "", IMPORTED_ANSWER);
    Remark *remark = summary_add_finding(
        reference->summary, "reference-fails", test, "The reference fails this case: %s.%s%s%s",
        assessment->reason, may_record ? " If the reference is right, run `pegmark record`." : "",
        processes, assessment->difference ? "" : reference_complaint(reference, outcome));
    remark->difference = assessment->difference;
}

// A script's call sees the names of the module that it tests, and so also what that has imported.
static bool is_imported(const Recipe *recipe, const char *name)
{
    File start = recipe_file(recipe, recipe->start);
    const GArray *imports = recipe_read(recipe, &start)->imports;
    for (guint i = 0; i < imports->len; i++) {
        const SourceImport *import = &g_array_index(imports, SourceImport, i);
        if (slice_equal(import->typed, slice_of_string(name)) && !g_str_equal(name, import->name))
            return true;
    }
    return false;
}

// A guess at whether it is a function of some library, which neither pegmark nor the suite brings
// in.
static bool is_included(const Case *test, const Code *call, int at)
{
    bool is_declared =
        (code_at(call, at - 1).kind == TOKEN_WORD && !code_is(call, at - 1, "return else")) ||
        code_is(call, at - 1, "> :: * &");
    return code_is(call, at + 1, "(") && !is_declared &&
           !code_is(call, at, KEYWORDS_BEFORE_BRACKET) && !c_library_supplies(call, at) &&
           !strstr(test->call.setup, "#include") && fileset_count(test->build->files) == 0;
}

static void warn_if_name_is_borrowed(Reference *reference, const Case *test)
{
    const Program *program = test->call.code ? reference_program(reference, test, NULL) : NULL;
    if (!program)
        return;
    const Language *language = program->recipe->language;
    g_autoptr(Code) call = code_read(slice_of_string(test->call.code), &language->tokens);
    g_autoptr(GHashTable) seen = string_table_new();
    for (int at = 0; at < call->count; at++) {
        char *name = slice_to_string(code_at(call, at).text);
        if (!g_hash_table_add(seen, name) || code_at(call, at).kind != TOKEN_WORD ||
            code_is(call, at - 1, ". -> import") || strstr(test->call.setup, name) ||
            g_hash_table_contains(program->defined, name))
            continue;
        if (language->is_script ? is_imported(program->recipe, name)
                                : language->is_native && is_included(test, call, at))
            summary_add_finding(reference->summary, "borrowed-name", test,
                                "The call uses `%s`, which the reference takes from a library and "
                                "a right program may not. Bring it in with `setup`.",
                                name);
    }
}

void warn_if_pass_misleads(Reference *reference, const Case *test)
{
    warn_if_name_is_borrowed(reference, test);
    const char *line = reference_on_processes(reference, test);
    if (*line)
        summary_add_finding(reference->summary, "near-limit", test, "%s", line + strlen("\n"));
}

// As programs commonly print it. They see the time in UTC.
static char *find_today(Slice text)
{
    static const char *const formats[] = {
        "%Y-%m-%d",   "%Y/%m/%d", "%m/%d/%Y",  "%-m/%-d/%Y", "%d/%m/%Y",   "%-d/%-m/%Y",
        "%m/%d/%y",   "%d.%m.%Y", "%d-%m-%Y",  "%m-%d-%Y",   "%B %-d, %Y", "%B %d, %Y",
        "%b %-d, %Y", "%b %d %Y", "%-d %B %Y", "%-d %b %Y",  "%a %b %_d",  "%a %b %d"};
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *today = g_date_time_format(now, formats[i]);
        if (slice_contains(text, today))
            return g_steal_pointer(&today);
    }
    return NULL;
}

// A function of the instructor's may do the checking.
static bool may_check(const Source *source, int token, const GPtrArray *sources)
{
    if (code_at(source->code, token).kind != TOKEN_WORD || source_names_definition(source, token))
        return false;
    g_autofree char *word = slice_to_string(code_at(source->code, token).text);
    for (guint i = 0; i < sources->len; i++)
        if (source_find_definition(sources->pdata[i], word) >= 0)
            return true;
    return search_has(WORD_OF_A_CHECK, word);
}

// A guess from the words of its unit test, since few frameworks count assertions.
static bool seems_to_check_nothing(const Case *test)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free);
    FOR_EACH_FILE (file, test->build->files)
        if (language_of_code(file->name))
            g_ptr_array_add(sources, source_read(file, NULL));
    g_autoptr(Source) source = source_read(test->build->tests, NULL);
    g_autofree char *name = search_first("(\\w+)(?:\\[.*)?$", test->checks.unit_test, NULL);
    int index =
        name && source->language != &LANGUAGE_CXX ? source_find_definition(source, name) : -1;
    const Definition *own = source_definition(source, index);
    // Its annotations lie between the definition before it and its name.
    const Definition *before = source_definition(source, index - 1);
    int first = !own || !before ? 0 : before->last < own->name ? before->last : before->first;
    bool is_whole_file = !own || source_next_definition(source, index + 1, name) >= 0;
    for (int at = is_whole_file ? 0 : first;
         at <= (is_whole_file ? source->code->count : own->last); at++)
        if (!source_import_at(source, at) && may_check(source, at, sources))
            return false;
    return true;
}

void warn_if_fragile(Summary *summary, const Case *test)
{
    Slice input = slice_of_bytes(test->run.input);
    if (slice_contains(input, "\r\n") && !memchr(input.data, '\0', input.length))
        summary_add_finding(
            summary, "carriage-return", test,
            "The input has Windows line ends (CR LF). Programs get the CR too, so a right one that "
            "reads whole lines may fail. Save the input with LF line ends.");
    if (saved_text_has_mark(input))
        summary_add_finding(summary, "byte-order-mark", test,
                            "The input starts with a byte order mark. Programs get it too, so a "
                            "right one may fail. Save the input as UTF-8 without a BOM.");
    if (test->worth.hidden && test->checks.unit_test && !test->build->is_secret)
        summary_add_finding(summary, "test-in-view", test,
                            "This hidden test is in %s, which public cases use too, so students "
                            "can read it. Move it to a file that only hidden cases name.",
                            test->build->tests->name);
    if (test->checks.unit_test && test->worth.points > 0 && !test->checks.memory_check &&
        seems_to_check_nothing(test))
        summary_add_finding(summary, "cannot-fail", test,
                            "This test asserts nothing, so any function that returns passes it. "
                            "Add an assertion: what a test prints or returns does not count.");
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    g_autofree char *today = NULL;
    for (guint i = 0; !today && i < expectations->len; i++)
        today = find_today(slice_of_bytes(((const Expectation *)expectations->pdata[i])->text));
    const CompareRules *rules = test->checks.compare;
    if (today && !slice_contains(input, today) && !rules->replace && !rules->ignore_lines)
        summary_add_finding(summary, "todays-date", test,
                            "The expected text holds today's date, %s, so this case may fail "
                            "tomorrow. Leave it out with `ignore_lines` or `replace`.",
                            today);
}

bool warn_if_silence_passes(Reference *reference, const Case *test, GError **error)
{
    const Checks *checks = &test->checks;
    if (checks->interactor || checks->unit_test || test->call.code || case_is_group(test) ||
        (checks->memory_check && !checks->expect))
        return true;
    g_autoptr(GBytes) nothing = bytes_from_string("");
    Outcome silence = {
        .end = END_EXIT, .output = nothing, .errors = nothing, .files = (FileSet *)test->run.files};
    Assessment assessment;
    if (!reference_assess(reference, test, &silence, &assessment, error))
        return false;
    if (!assessment.reason)
        summary_add_finding(reference->summary, "passes-silence", test,
                            "A program that prints nothing passes this case. Give it an input "
                            "that leads to some output, or make its comparison stricter.");
    return true;
}
