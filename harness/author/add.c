// The cases are first drafted with empty expected files. Loading that draft gives them the suite's
// defaults, so that the reference runs exactly as a submission will.
#include "author/add.h"

#include "author/call_setup.h"
#include "author/calls.h"
#include "author/case_warnings.h"
#include "author/new_case.h"
#include "base/text.h"
#include "suite/yaml_text.h"

enum {
    MAX_TRANSCRIPT_BYTES = 8000
};

typedef struct {
    const NewCase *wanted;
    const Case *test; // in the latest preview
    Outcome *outcome; // of the reference, if it was run
} Addition;

static void addition_clear(void *addition)
{
    g_clear_pointer(&((Addition *)addition)->outcome, outcome_free);
}

static bool check_names(const Suite *suite, const GArray *cases, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < suite->cases->len; i++)
        g_hash_table_add(names, ((Case *)suite->cases->pdata[i])->name);
    for (guint i = 0; i < cases->len; i++) {
        const char *name = g_array_index(cases, NewCase, i).name;
        g_autofree char *label = text_label(name);
        const char *mistake = suite_name_mistake(name);
        if (mistake)
            return fail(error, FAULT_CALLER, "cannot add `%s`: %s", label, mistake);
        if (!g_hash_table_add(names, (char *)name))
            return fail(error, FAULT_CALLER,
                        "there is already a case named `%s`; choose another name", label);
    }
    return true;
}

static bool draft_cases(Revision *revision, const GArray *cases, bool hidden, GError **error)
{
    const CaseHome *home = NULL;
    g_autoptr(GPtrArray) drafted = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    for (guint i = 0; i < cases->len; i++) {
        const NewCase *wanted = &g_array_index(cases, NewCase, i);
        if (wanted->hidden != hidden)
            continue;
        home = hidden ? revision_hidden_home(revision) : &revision->public_home;
        GStrv entries = new_case_entries(revision, home, wanted, error);
        if (!entries)
            return false;
        g_ptr_array_add(drafted, entries);
    }
    if (home)
        draft_append_cases(home->draft, drafted);
    return !home || edits_make_folder_of(revision->edits, home->file, error);
}

// Loads the draft, and points each addition at its case there.
static const Suite *read_back(Revision *revision, GArray *additions, GError **error)
{
    const Suite *after = revision_preview(revision, NULL, error);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; after && i < after->cases->len; i++)
        g_hash_table_insert(by_name, ((Case *)after->cases->pdata[i])->name,
                            after->cases->pdata[i]);
    for (guint i = 0; after && i < additions->len; i++) {
        Addition *addition = &g_array_index(additions, Addition, i);
        addition->test = g_hash_table_lookup(by_name, addition->wanted->name);
        if (!addition->test || !new_case_reads_back(addition->wanted, addition->test)) {
            fail(error, FAULT_CALLER,
                 "nothing was changed, since case %s would not read back as it was given; add it "
                 "by hand",
                 addition->wanted->name);
            return NULL;
        }
    }
    return after;
}

static bool record_output(Revision *revision, Addition *addition, GError **error)
{
    const Case *test = addition->test;
    addition->outcome = reference_run_to_record(revision->reference, test, error);
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    for (guint i = 0; addition->outcome && i < expectations->len; i++) {
        const Expectation *expectation = expectations->pdata[i];
        if (expectation == test->checks.returns)
            continue;
        g_autoptr(GBytes) content = revision_expected_bytes(
            test, expectation, outcome_text_for(addition->outcome, test, expectation));
        edits_create(revision->edits, expectation->path, content,
                     revision_home_of(revision, test)->mode);
    }
    return addition->outcome;
}

// The first run must pass what was recorded from it. A second run that does not is a warning.
static bool confirm(Reference *reference, const Addition *addition, Summary *summary,
                    GError **error)
{
    const Case *test = addition->test;
    g_auto(Assessment) first = {0};
    if (!reference_assess(reference, test, addition->outcome, &first, error))
        return false;
    g_autofree char *complaint = reference_complaint(addition->outcome);
    if (first.reason)
        return fail(error, FAULT_CALLER,
                    "the reference would fail case %s: %s; correct the input or the reference%s%s",
                    test->name, first.reason, reference_on_processes(reference, test), complaint);

    g_autoptr(Outcome) again = reference_run(reference, test, error);
    g_auto(Assessment) second = {0};
    if (!again || !reference_assess(reference, test, again, &second, error))
        return false;
    if (second.reason)
        remark_unsteady(summary, test, &second);
    if (addition->outcome->exit_code != 0 && !test->checks.interactor && !test->checks.unit_test &&
        test->checks.exit_code == EXIT_CODE_ANY)
        summary_add_finding(summary, "exit-code", test,
                            "The reference exits with %d. Add `exit_code: %d` to grade that.%s",
                            addition->outcome->exit_code, addition->outcome->exit_code, complaint);
    if (test->checks.raises && !addition->wanted->is_example)
        summary_add_finding(summary, "raises", test,
                            "The reference ends this call with %s, so students must too. Remove "
                            "the case if that is not meant.",
                            test->checks.raises);
    if (test->checks.returns && addition->wanted->result->is_nothing && !test->checks.memory_check)
        summary_add_finding(summary, "returns-nothing", test,
                            "This call gives no value, so an empty function passes. End it with an "
                            "expression that shows its effect.");
    remark_if_processes_lack(summary, reference, test);
    return remark_if_silence_passes(summary, reference, test, error);
}

static void summarize(Summary *summary, const Addition *addition, bool with_transcript)
{
    const Case *test = addition->test;
    CaseSummary *added = summary_add_case(summary, test);
    if (!with_transcript || !addition->outcome || test->checks.unit_test)
        return;
    added->input = text_from_bytes(slice_of_bytes(test->run.input), MAX_TRANSCRIPT_BYTES);
    added->output =
        text_from_bytes(slice_of_bytes(addition->outcome->output), MAX_TRANSCRIPT_BYTES);
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    for (guint i = 0; i < expectations->len; i++) {
        const Expectation *expectation = expectations->pdata[i];
        if (expectation->path)
            summary_add_change(summary, "recorded", test, expectation->path);
    }
    if (test->call.code)
        added->call = text_from_bytes(slice_of_string(test->call.code), MAX_TRANSCRIPT_BYTES);
    if (test->checks.returns)
        added->returns =
            text_from_bytes(slice_of_bytes(test->checks.returns->text), MAX_TRANSCRIPT_BYTES);
}

// Of Addition, with the cases drafted.
static GArray *draft_all(Revision *revision, const GArray *cases, GError **error)
{
    g_autoptr(GArray) additions = g_array_new(FALSE, FALSE, sizeof(Addition));
    g_array_set_clear_func(additions, addition_clear);
    for (guint i = 0; i < cases->len; i++)
        g_array_append_vals(additions, &(Addition){.wanted = &g_array_index(cases, NewCase, i)}, 1);
    return revision && check_names(revision->suite, cases, error) &&
                   draft_cases(revision, cases, true, error) &&
                   draft_cases(revision, cases, false, error) &&
                   read_back(revision, additions, error)
               ? g_steal_pointer(&additions)
               : NULL;
}

static void add_setup(Arena *arena, const Suite *suite, NewCase *wanted)
{
    g_autofree char *setup = wanted->call ? call_setup_for(suite, wanted->call) : NULL;
    if (!setup)
        return;
    g_autoptr(GString) entry = g_string_new("setup: ");
    yaml_text_append(entry, slice_of_string(g_strchomp(setup)));
    new_case_add_entry(arena, wanted, entry->str);
}

// What a function case expects depends on how its call ends. A draft that is thrown away finds out.
static bool evaluate_calls(Arena *arena, const char *suite_path, Runner *runner, GArray *cases,
                           GError **error)
{
    bool has_calls = false;
    for (guint i = 0; i < cases->len; i++)
        has_calls |= g_array_index(cases, NewCase, i).call != NULL;
    if (!has_calls)
        return true;
    g_autoptr(Revision) revision = revision_open(suite_path, runner, error);
    if (!revision)
        return false;
    for (guint i = 0; i < cases->len; i++)
        add_setup(arena, revision->suite, &g_array_index(cases, NewCase, i));
    g_autoptr(GArray) additions = draft_all(revision, cases, error);
    for (guint i = 0; additions && i < cases->len; i++) {
        NewCase *wanted = &g_array_index(cases, NewCase, i);
        Addition *addition = &g_array_index(additions, Addition, i);
        if (!wanted->call)
            continue;
        CallResult *result = ARENA_NEW(arena, CallResult);
        wanted->result = result;
        addition->outcome = reference_run_to_record(revision->reference, addition->test, error);
        if (!addition->outcome || !call_result_of(arena, addition->test, addition->outcome,
                                                  wanted->origin ?: "--call", result, error))
            return false;
    }
    return additions != NULL;
}

Summary *add_cases(const char *suite_path, Runner *runner, const GArray *cases, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GArray) evaluated = g_array_copy((GArray *)cases);
    if (!evaluate_calls(arena, suite_path, runner, evaluated, error))
        return NULL;
    g_autoptr(Revision) revision = revision_open(suite_path, runner, error);
    g_autoptr(GArray) additions = draft_all(revision, evaluated, error);
    if (!additions)
        return NULL;

    for (guint i = 0; i < additions->len; i++) {
        Addition *addition = &g_array_index(additions, Addition, i);
        if (!addition->wanted->expected_file && !addition->wanted->has_answers &&
            !record_output(revision, addition, error))
            return NULL;
    }
    const Suite *after = read_back(revision, additions, error);
    if (!after)
        return NULL;

    g_autoptr(Summary) summary = summary_new();
    reference_let_clock_advance(revision->reference);
    for (guint i = 0; i < additions->len; i++) {
        const Addition *addition = &g_array_index(additions, Addition, i);
        if (addition->outcome && !confirm(revision->reference, addition, summary, error))
            return NULL;
        remark_if_fragile(summary, addition->test);
        summarize(summary, addition, additions->len == 1);
    }
    summary_count(summary, after);
    return edits_commit(revision->edits, error) ? g_steal_pointer(&summary) : NULL;
}
