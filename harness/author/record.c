#include "author/record.h"

#include "author/calls.h"
#include "base/disk.h"
#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/judge/call.h"

typedef struct {
    Revision *revision;
    Summary *summary;
    GHashTable *edited; // the names of the cases whose YAML changes
    GHashTable *runs;   // from the name of each case that was recorded to its Outcome
} Recording;

// Puts `content` into a new file, and names that in the case: in place of `old_key`, if given.
static char *move_into_file(Recording *recording, const Case *test, const char *old_key,
                            GBytes *content)
{
    Revision *revision = recording->revision;
    const CaseHome *home = revision_home_of(revision, test);
    g_hash_table_add(recording->edited, test->name);
    if (g_strcmp0(old_key, "returns") == 0) {
        draft_replace_entry(home->draft, test->node, old_key,
                            call_value_entry(revision, home, test->name, content));
        return g_strdup(home->file);
    }
    bool is_stderr = g_strcmp0(old_key, "expect_stderr") == 0;
    const char *typed =
        revision_file(revision, home, test->name, is_stderr ? ".stderr.txt" : ".txt", content);
    const char *entry = revision_entry(revision, is_stderr ? "expect_stderr_file" : "expect_file",
                                       slice_of_string(typed));
    if (old_key)
        draft_replace_entry(home->draft, test->node, old_key, entry);
    else
        draft_add_entry(home->draft, test->node, entry);
    return suite_path_beside(home->file, typed);
}

static bool store(Recording *recording, const Case *test, const Expectation *expectation,
                  GBytes *printed, GError **error)
{
    Revision *revision = recording->revision;
    g_autoptr(GBytes) content = revision_expected_bytes(test, expectation, printed);
    g_autofree char *path = expectation ? g_strdup(expectation->path) : NULL;
    bool is_renewal = expectation && expectation->text;
    if (!path) {
        path =
            move_into_file(recording, test,
                           expectation ? expectation_inline_key(test, expectation) : NULL, content);
    } else if (edits_include(revision->edits, path)) {
        return true; // by an earlier case; confirm() finds out whether that suits this one too
    } else if (is_renewal) {
        g_autoptr(GBytes) before = disk_read(path, SUITE_MAX_FILE_BYTES, error);
        if (!before)
            return false;
        edits_replace(revision->edits, path, before, content);
    } else {
        edits_create(revision->edits, path, content, revision_home_of(revision, test)->mode);
    }
    Remark *change =
        summary_add_change(recording->summary, is_renewal ? "renewed" : "recorded", test, path);
    if (is_renewal)
        change->difference = expectation_difference(test, expectation, printed);
    return true;
}

// Why a text that is out of date must be left to its author, or NULL.
static const char *reason_to_leave(const Case *test, const Expectation *expectation)
{
    if (!expectation->text)
        return NULL;
    if (expectation_has_patterns(test, expectation))
        return "holds {{patterns}}, which recording would lose";
    if (!expectation->path &&
        !draft_owns_entry(test->node, expectation_inline_key(test, expectation)))
        return "is shared with other cases through an anchor";
    return NULL;
}

static bool find_out_if_current(Recording *recording, const Case *test,
                                const Expectation *expectation, const Outcome *outcome,
                                bool *is_current, GError **error)
{
    Slice printed = slice_of_bytes(outcome_text_for(outcome, test, expectation));
    // An interactor's answer file is its author's, not the reference's.
    *is_current =
        test->checks.interactor && expectation == test->checks.expect && expectation->text;
    if (*is_current || !expectation->text)
        return true;
    if (expectation == test->checks.returns) {
        *is_current = call_returned(test, outcome, expectation->text);
        return true;
    }
    if (!test->checks.checker || expectation != test->checks.expect) {
        *is_current = compare_matches(expectation_rules(test, expectation),
                                      slice_of_bytes(expectation->text), printed);
        return true;
    }
    Case checker_alone = *test;
    checker_alone.checks.expect_stderr = NULL;
    checker_alone.checks.output_files = NULL;
    checker_alone.checks.contains = NULL;
    checker_alone.checks.accepted = NULL;
    checker_alone.checks.exit_code = EXIT_CODE_ANY;
    // A checker may well refuse to work with a stale answer. If it is really broken, it will fail
    // on the new one too.
    g_auto(Judgement) judgement = {0};
    bool judged = judge_run(&recording->revision->reference->grader.judge, &checker_alone, outcome,
                            &judgement, error);
    *is_current = judgement.verdict == VERDICT_PASS;
    return judged;
}

static bool record_expectations(Recording *recording, const Case *test, const Outcome *outcome,
                                GError **error)
{
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    for (guint i = 0; i < expectations->len; i++) {
        const Expectation *expectation = expectations->pdata[i];
        bool is_current;
        if (!find_out_if_current(recording, test, expectation, outcome, &is_current, error))
            return false;
        if (is_current)
            continue;
        GBytes *printed = outcome_text_for(outcome, test, expectation);
        const char *reason = reason_to_leave(test, expectation);
        if (reason)
            summary_add_finding(recording->summary, "not-recorded", test,
                                "The expected %s is out of date, but it %s. Change it by hand.",
                                expectation->name, reason)
                ->difference = expectation_difference(test, expectation, printed);
        else if (!store(recording, test, expectation, printed, error))
            return false;
    }
    return true;
}

// Sets `is_done` unless the case is left with only texts to renew.
static bool record_call(Recording *recording, const Case *test, const Outcome *outcome,
                        bool *is_done, GError **error)
{
    Revision *revision = recording->revision;
    const CaseHome *home = revision_home_of(revision, test);
    g_autofree char *place = place_format(node_get(test->node, "call")->place);
    CallResult result;
    bool needs_result = test->checks.returns || test->checks.raises || !case_grades_something(test);
    if (!needs_result || !call_result_of(revision->arena, test, outcome, place, &result, error))
        return !needs_result;
    if (case_grades_something(test)) {
        g_auto(Judgement) judgement = {0};
        call_judge(test, outcome, &judgement);
        *is_done = judgement.verdict != VERDICT_PASS && (test->checks.raises || result.exception);
        if (*is_done)
            summary_add_finding(recording->summary, "not-recorded", test,
                                "The reference ends this call with %s. Correct it, or change "
                                "`raises` and `returns` by hand.",
                                result.exception ?: "a value");
    } else if ((*is_done = !(result.is_nothing && result.prints))) {
        draft_add_entry(
            home->draft, test->node,
            result.value ? call_value_entry(revision, home, test->name, result.value)
                         : revision_entry(revision, "raises", slice_of_string(result.exception)));
        g_hash_table_add(recording->edited, test->name);
        summary_add_change(recording->summary, "recorded", test, home->file);
    }
    return true;
}

static bool record_case(Recording *recording, const Case *test, GError **error)
{
    Summary *summary = recording->summary;
    g_autoptr(Outcome) outcome =
        reference_run_to_record(recording->revision->reference, test, error);
    if (!outcome)
        return false;
    if (test->checks.exit_code != EXIT_CODE_ANY && outcome->exit_code != test->checks.exit_code) {
        summary_add_finding(summary, "not-recorded", test,
                            "The reference exits with %d, not %d. Correct it or `exit_code` first.",
                            outcome->exit_code, test->checks.exit_code);
        return true;
    }
    guint findings = summary->findings->len;
    bool is_done = false;
    if (test->call.code && !record_call(recording, test, outcome, &is_done, error))
        return false;
    bool recorded = is_done || (case_grades_something(test)
                                    ? record_expectations(recording, test, outcome, error)
                                    : store(recording, test, NULL, outcome->output, error));
    // NULL stands for a case that is known to fail.
    g_hash_table_insert(recording->runs, test->name,
                        summary->findings->len == findings ? g_steal_pointer(&outcome) : NULL);
    return recorded;
}

static bool is_affected(const Recording *recording, const Case *test)
{
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    bool affected = false;
    for (guint i = 0; i < expectations->len; i++) {
        const Expectation *expectation = expectations->pdata[i];
        if (!expectation->text)
            return false;
        affected |=
            expectation->path && edits_include(recording->revision->edits, expectation->path);
    }
    return affected;
}

// The reference must pass each case that reads a changed file, even one that was not asked for.
static bool confirm(Recording *recording, const Case *test, GError **error)
{
    Reference *reference = recording->revision->reference;
    void *earlier = NULL;
    bool was_run = g_hash_table_lookup_extended(recording->runs, test->name, NULL, &earlier);
    if (was_run && !earlier)
        return true;
    g_autoptr(Outcome) fresh = was_run ? NULL : reference_run(reference, test, error);
    const Outcome *outcome = was_run ? earlier : fresh;
    g_auto(Assessment) assessment = {0};
    if (!outcome || !reference_assess(reference, test, outcome, &assessment, error))
        return false;
    return !assessment.reason ||
           fail(error, FAULT_CALLER,
                "nothing was changed, since the reference would fail case %s: %s; %s", test->name,
                assessment.reason,
                assessment.mismatch ? "give each case an expected file of its own"
                                    : "correct the case or the reference");
}

static bool check_names(const Suite *suite, char *const *names, GError **error)
{
    for (; names && *names; names++) {
        g_autofree char *label = text_label(*names);
        if (!cases_find(suite->cases, *names))
            return fail(error, FAULT_CALLER,
                        "there is no case named `%s`; name none to record them all", label);
    }
    return true;
}

Summary *record_cases(const char *suite_path, Runner *runner, char *const *names, GError **error)
{
    g_autoptr(Revision) revision = revision_open(suite_path, runner, error);
    if (!revision || !check_names(revision->suite, names, error))
        return NULL;
    g_autoptr(Summary) summary = summary_new();
    g_autoptr(GHashTable) edited = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) runs =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)outcome_free);
    Recording recording = {revision, summary, edited, runs};
    for (guint i = 0; i < revision->suite->cases->len; i++) {
        const Case *test = revision->suite->cases->pdata[i];
        bool is_chosen = !names || g_strv_contains((const char *const *)names, test->name);
        if (is_chosen && !record_case(&recording, test, error))
            return NULL;
    }

    const Suite *after = revision_preview(revision, edited, error);
    if (!after)
        return NULL;
    for (guint i = 0; i < after->cases->len; i++) {
        const Case *test = after->cases->pdata[i];
        if (is_affected(&recording, test) && !confirm(&recording, test, error))
            return NULL;
    }
    summary_count(summary, after);
    if (summary->changes->len == 0)
        summary->closing = "Nothing was changed.";
    return edits_commit(revision->edits, error) ? g_steal_pointer(&summary) : NULL;
}
