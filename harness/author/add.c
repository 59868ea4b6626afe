// The cases are first drafted with empty expected files. Loading that draft gives them the suite's
// defaults, so that the reference runs exactly as a submission will.
#include "author/add.h"

#include "author/case_warnings.h"
#include "base/text.h"
#include "grade/judge/call.h"

enum {
    MAX_TRANSCRIPT_BYTES = 8000
};

typedef struct {
    const NewCase *wanted;
    const Case *test; // in the revision's suite
    Outcome *outcome; // of the reference, if it was run
} Addition;

static bool check_names(const Suite *suite, const GPtrArray *additions, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Case *, test, suite->cases)
        g_hash_table_add(names, test->name);
    FOR_EACH (const Addition *, addition, additions) {
        const char *name = addition->wanted->name, *mistake = suite_name_mistake(name);
        g_autofree char *label = text_label(name);
        if (mistake)
            return fail(error, FAULT_CALLER, "cannot add `%s`: %s", label, mistake);
        if (!g_hash_table_add(names, (char *)name))
            return fail(error, FAULT_CALLER,
                        "there is already a case named `%s`; choose another name", label);
    }
    return true;
}

static bool draft_cases(Revision *revision, const GPtrArray *additions, bool hidden, GError **error)
{
    const CaseHome *home = NULL;
    GPtrArray *drafted = arena_array(revision->arena);
    FOR_EACH (const Addition *, addition, additions) {
        if (addition->wanted->hidden != hidden)
            continue;
        home = hidden ? revision_hidden_home(revision) : &revision->public_home;
        GStrv entries = new_case_entries(revision, home, addition->wanted, error);
        if (!entries)
            return false;
        g_ptr_array_add(drafted, entries);
    }
    if (home)
        draft_append_cases(home->draft, drafted);
    return !home || edits_make_folder_of(revision->edits, home->file, error);
}

static bool is_as_wanted(const Case *test, const NewCase *wanted)
{
    return test->worth.hidden == wanted->hidden && test->worth.points == wanted->points &&
           (test->checks.expect || wanted->ignores_stdout || wanted->call ||
            test->checks.interactor) &&
           g_strcmp0(test->call.code, wanted->call) == 0 &&
           g_strcmp0(test->description, wanted->description) == 0 &&
           g_strcmp0(test->hint, wanted->hint) == 0 &&
           slice_equal(slice_of_bytes(test->run.input), slice_of_bytes(wanted->input)) &&
           (!wanted->args ||
            g_strv_equal((const char *const *)test->run.argv, (const char *const *)wanted->args));
}

// Loads the draft, and points each addition at its case there.
static bool read_back(Revision *revision, const GPtrArray *additions, GError **error)
{
    if (!revision_advance(revision, error))
        return false;
    GHashTable *by_name = arena_table(revision->arena);
    FOR_EACH (Case *, test, revision->suite->cases)
        g_hash_table_insert(by_name, test->name, test);
    FOR_EACH (Addition *, addition, additions) {
        addition->test = g_hash_table_lookup(by_name, addition->wanted->name);
        if (!addition->test || !is_as_wanted(addition->test, addition->wanted))
            return fail(
                error, FAULT_CALLER,
                "nothing was changed, since case %s would not read back as it was given; add it "
                "by hand",
                addition->wanted->name);
    }
    return true;
}

static bool run(Revision *revision, Addition *addition, const Case *test, GError **error)
{
    Outcome *outcome = reference_run_to_record(revision->reference, test, error);
    return (addition->outcome = arena_keep(revision->arena, outcome, (GDestroyNotify)outcome_free));
}

// A function that prints its answer and returns none is graded by what it prints.
static bool record_call(Revision *revision, Addition *addition, GError **error)
{
    const NewCase *wanted = addition->wanted;
    CallResult result;
    if (!reference_call_result(revision->reference, addition->test, addition->outcome,
                               wanted->origin ?: "--call", &result, error))
        return false;
    if (!result.only_prints)
        revision_expect_result(revision, addition->test, &result);
    if (wanted->ignores_stdout || !(wanted->is_example ? result.prints : result.only_prints))
        return true;
    // Only a case that grades stdout is run so as to show where its input is typed.
    Case printing = *addition->test;
    printing.checks.expect = &(Expectation){0};
    return (!case_has_free_prompts(&printing) || run(revision, addition, &printing, error)) &&
           revision_expect(revision, addition->test, NULL, addition->outcome->output, error);
}

static bool record(Revision *revision, Addition *addition, GError **error)
{
    const Case *test = addition->test;
    if (addition->wanted->expected_file || addition->wanted->has_answers)
        return true;
    if (!run(revision, addition, test, error) ||
        (test->call.code && !record_call(revision, addition, error)))
        return false;
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    FOR_EACH (const Expectation *, expectation, expectations)
        if (!revision_expect(revision, test, expectation,
                             outcome_text_for(addition->outcome, test, expectation), error))
            return false;
    return true;
}

// The first run must pass what was recorded from it. A second run that does not is a warning.
static bool confirm(Reference *reference, const Addition *addition, GError **error)
{
    const Case *test = addition->test;
    Summary *summary = reference->summary;
    Assessment first, second;
    if (!reference_assess(reference, test, addition->outcome, &first, error))
        return false;
    const char *complaint = reference_complaint(reference, addition->outcome);
    if (first.reason)
        return fail(error, FAULT_CALLER,
                    "the reference would fail case %s: %s; correct the input or the reference%s%s",
                    test->name, first.reason, reference_on_processes(reference, test), complaint);

    g_autoptr(Outcome) again = reference_try(reference, test, &second, error);
    if (!again)
        return false;
    if (second.reason)
        warn_of_unsteadiness(reference, test, &second);
    if (addition->outcome->exit_code != 0 && !test->checks.interactor && !test->checks.unit_test &&
        test->checks.exit_code == EXIT_CODE_ANY)
        summary_add_finding(summary, "exit-code", test,
                            "The reference exits with %d. Add `exit_code: %d` to grade that.%s",
                            addition->outcome->exit_code, addition->outcome->exit_code, complaint);
    if (test->checks.expect && !test->checks.expect_stderr &&
        g_bytes_get_size(addition->outcome->output) == 0 &&
        g_bytes_get_size(addition->outcome->errors) > 0 && !test->checks.output_files->len)
        summary_add_finding(summary, "stderr", test,
                            "The reference prints only on stderr, which this case does not grade. "
                            "`add --stderr` records that too.%s",
                            complaint);
    if (test->checks.raises && !addition->wanted->is_example)
        summary_add_finding(summary, "raises", test,
                            "The reference ends this call with %s, so students must too. Remove "
                            "the case if that is not meant.",
                            test->checks.raises);
    if (test->checks.returns && call_returned_nothing(addition->outcome) &&
        !test->checks.memory_check)
        summary_add_finding(summary, "returns-nothing", test,
                            "This call gives no value, so an empty function passes. End it with an "
                            "expression that shows its effect.");
    warn_if_pass_misleads(reference, test);
    return warn_if_silence_passes(reference, test, error);
}

static const char *excerpt(Summary *summary, Slice text)
{
    return arena_take(summary->arena, text_from_bytes(text, MAX_TRANSCRIPT_BYTES));
}

static void add_transcript(Summary *summary, CaseSummary *added, const Case *test,
                           const Outcome *outcome)
{
    added->input = excerpt(summary, slice_of_bytes(test->run.input));
    added->output = excerpt(summary, slice_of_bytes(outcome->output));
    if (test->call.code)
        added->call = excerpt(summary, slice_of_string(test->call.code));
    if (test->checks.returns)
        added->returns = excerpt(summary, slice_of_bytes(test->checks.returns->text));
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    FOR_EACH (const Expectation *, expectation, expectations)
        if (expectation->path)
            summary_add_change(summary, "recorded", test, expectation->path);
}

bool add_to_revision(Revision *revision, const GArray *cases, GError **error)
{
    GPtrArray *additions = arena_array(revision->arena);
    for (guint i = 0; i < cases->len; i++) {
        Addition *addition = ARENA_NEW(revision->arena, Addition);
        addition->wanted = &g_array_index(cases, NewCase, i);
        g_ptr_array_add(additions, addition);
    }
    if (!check_names(revision->suite, additions, error) ||
        !draft_cases(revision, additions, true, error) ||
        !draft_cases(revision, additions, false, error) || !read_back(revision, additions, error))
        return false;
    FOR_EACH (Addition *, addition, additions)
        if (!record(revision, addition, error))
            return false;
    if (!read_back(revision, additions, error))
        return false;

    reference_let_clock_advance(revision->reference);
    FOR_EACH (const Addition *, addition, additions) {
        if (addition->outcome && !confirm(revision->reference, addition, error))
            return false;
        warn_if_fragile(revision->summary, addition->test);
        CaseSummary *added = summary_add_case(revision->summary, addition->test);
        if (additions->len == 1 && addition->outcome && !addition->test->checks.unit_test)
            add_transcript(revision->summary, added, addition->test, addition->outcome);
    }
    return revision_commit(revision, error);
}

// A case that named none could be run on another of a student's files than all the rest.
static void share_program(const Suite *suite, NewCase *wanted)
{
    const char *program = NULL;
    FOR_EACH (const Case *, test, suite->cases) {
        if (!case_is_group(test) && (!test->build->program || test->build->has_siblings))
            return;
        program = program ?: test->build->program;
    }
    g_autofree char *stem = program ? g_strndup(program, strcspn(program, ".")) : NULL;
    if (stem && !wanted->program && !wanted->call && strstr(wanted->shell_line ?: stem, stem))
        wanted->program = program;
}

Summary *add_cases(const char *suite_path, Runner *runner, const GArray *cases, GError **error)
{
    g_autoptr(Summary) summary = summary_new();
    Revision *revision = revision_open(summary, suite_path, runner, error);
    for (guint i = 0; revision && i < cases->len; i++)
        share_program(revision->suite, &g_array_index(cases, NewCase, i));
    return revision && add_to_revision(revision, cases, error) ? g_steal_pointer(&summary) : NULL;
}
