#include "author/author.h"
#include "author/revision.h"
#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/judge/call.h"

static bool store(Revision *revision, const Case *test, const Expectation *expectation,
                  GBytes *printed, GError **error)
{
    if (expectation && expectation->path && edits_include(revision->edits, expectation->path))
        return true; // by an earlier case; confirm() finds out whether that suits this one too
    const char *path = revision_expect(revision, test, expectation, printed, error);
    if (!path)
        return false;
    bool is_renewal = expectation && expectation->text;
    Remark *change =
        summary_add_change(revision->summary, is_renewal ? "renewed" : "recorded", test, path);
    if (is_renewal)
        change->difference = expectation_difference(revision->arena, test, expectation, printed);
    return true;
}

// Why a text that is out of date must be left to its author, or NULL.
static const char *reason_to_leave(const Suite *suite, const Case *test,
                                   const Expectation *expectation)
{
    if (!expectation->text)
        return NULL;
    if (expectation_has_patterns(test, expectation))
        return "holds {{patterns}}, which recording would lose";
    if (expectation->path && g_hash_table_contains(suite->given_paths, expectation->path))
        return "is in a file that programs also get";
    if (!expectation->path &&
        !draft_owns_entry(test->node, expectation_inline_key(test, expectation)))
        return "is shared with other cases through an anchor";
    return NULL;
}

static bool find_out_if_current(Revision *revision, const Case *test,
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
    bool judged =
        judge_run(&revision->reference->grader.judge, &checker_alone, outcome, &judgement, error);
    *is_current = judgement.verdict == VERDICT_PASS;
    return judged;
}

static bool record_expectations(Revision *revision, const Case *test, const Outcome *outcome,
                                GError **error)
{
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    FOR_EACH (const Expectation *, expectation, expectations) {
        bool is_current;
        if (!find_out_if_current(revision, test, expectation, outcome, &is_current, error))
            return false;
        if (is_current)
            continue;
        GBytes *printed = outcome_text_for(outcome, test, expectation);
        const char *reason = reason_to_leave(revision->suite, test, expectation);
        if (reason)
            summary_add_finding(revision->summary, "not-recorded", test,
                                "The expected %s is out of date, but it %s. Change it by hand.",
                                expectation->name, reason)
                ->difference = expectation_difference(revision->arena, test, expectation, printed);
        else if (!store(revision, test, expectation, printed, error))
            return false;
    }
    return true;
}

// Sets `is_done` unless the case is left with only texts to renew.
static bool record_call(Revision *revision, const Case *test, const Outcome *outcome, bool *is_done,
                        GError **error)
{
    g_autofree char *place = place_format(node_get(test->node, "call")->place);
    CallResult result;
    bool needs_result = test->checks.returns || test->checks.raises || !case_grades_something(test);
    if (!needs_result ||
        !reference_call_result(revision->reference, test, outcome, place, &result, error))
        return !needs_result;
    if (case_grades_something(test)) {
        g_auto(Judgement) judgement = {0};
        call_judge(test, outcome, &judgement);
        *is_done = judgement.verdict != VERDICT_PASS && (test->checks.raises || result.exception);
        if (*is_done)
            summary_add_finding(revision->summary, "not-recorded", test,
                                "The reference ends this call with %s. Correct it, or change "
                                "`raises` and `returns` by hand.",
                                result.exception ?: "a value");
    } else if ((*is_done = !result.only_prints)) {
        summary_add_change(revision->summary, "recorded", test,
                           revision_expect_result(revision, test, &result));
    }
    return true;
}

// `runs` leads from the name of each case that was recorded to its Outcome.
static bool record_case(Revision *revision, GHashTable *runs, const Case *test, GError **error)
{
    Summary *summary = revision->summary;
    g_autoptr(Outcome) outcome = reference_run_to_record(revision->reference, test, error);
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
    if (test->call.code && !record_call(revision, test, outcome, &is_done, error))
        return false;
    bool recorded = is_done || (case_grades_something(test)
                                    ? record_expectations(revision, test, outcome, error)
                                    : store(revision, test, NULL, outcome->output, error));
    // NULL stands for a case that is known to fail.
    g_hash_table_insert(runs, test->name,
                        summary->findings->len == findings ? g_steal_pointer(&outcome) : NULL);
    return recorded;
}

static bool is_affected(const Revision *revision, const Case *test)
{
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    bool affected = false;
    FOR_EACH (const Expectation *, expectation, expectations) {
        if (!expectation->text)
            return false;
        affected |= expectation->path && edits_include(revision->edits, expectation->path);
    }
    return affected;
}

// The reference must pass each case that reads a changed file, even one that was not asked for.
static bool confirm(Reference *reference, GHashTable *runs, const Case *test, GError **error)
{
    void *earlier = NULL;
    bool was_run = g_hash_table_lookup_extended(runs, test->name, NULL, &earlier);
    if (was_run && !earlier)
        return true;
    g_autoptr(Outcome) fresh = was_run ? NULL : reference_run(reference, test, error);
    const Outcome *outcome = was_run ? earlier : fresh;
    Assessment assessment;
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
    for (; *names; names++) {
        g_autofree char *label = text_label(*names);
        if (!cases_find(suite->cases, *names))
            return fail(error, FAULT_CALLER,
                        "there is no case named `%s`; name none to record them all", label);
    }
    return true;
}

Summary *record_cases(const char *suite_path, Runner *runner, char *const *names, GError **error)
{
    g_autoptr(Summary) summary = summary_new();
    Revision *revision = revision_open(summary, suite_path, runner, error);
    if (!revision || !check_names(revision->suite, names, error))
        return NULL;
    g_autoptr(GHashTable) runs =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)outcome_free);
    FOR_EACH (const Case *, test, revision->suite->cases) {
        bool is_chosen = !*names || g_strv_contains((const char *const *)names, test->name);
        if (is_chosen && !record_case(revision, runs, test, error))
            return NULL;
    }
    if (!revision_advance(revision, error))
        return NULL;
    FOR_EACH (const Case *, test, revision->suite->cases)
        if (is_affected(revision, test) && !confirm(revision->reference, runs, test, error))
            return NULL;
    if (summary->changes->len == 0)
        summary->closing = "Nothing was changed.";
    return revision_commit(revision, error) ? g_steal_pointer(&summary) : NULL;
}
