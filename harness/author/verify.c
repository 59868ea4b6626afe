#include "author/author.h"
#include "author/case_warnings.h"
#include "author/yaml_losses.h"
#include "base/digest.h"
#include "grade/launch/invocation.h"
#include "grade/rule_check.h"
#include "suite/cases.h"
#include "suite/yaml_text.h"

// Students' programs are slower and larger than the reference, and so may the grading host be.
enum {
    HEADROOM_FACTOR = 2
};

typedef struct {
    bool passed;
    int64_t cpu_ms, peak_memory_bytes;
    const Expectation *mismatch; // a plain text that it failed, or NULL
    GBytes *printed;             // in place of `mismatch`
} FirstRun;

static const Document *document_of(const Suite *suite, const Case *test)
{
    return test->place.file == suite->document->path ? suite->document : suite->hidden_document;
}

static void remark_loss(Summary *summary, const Case *test, const char *key, const char *how)
{
    if (!how)
        return;
    Remark *remark = summary_add_finding(summary, "eaten-text", test, "In `%s`, %s.", key, how);
    remark->place = arena_take(summary->arena, place_format(node_get(test->node, key)->place));
}

static void check_typed_texts(Reference *reference, const Case *test)
{
    static const char *const keys[] = {"input", "expect", "expect_stderr",
                                       "call",  "setup",  "returns"};
    const Document *document = document_of(reference->grader.suite, test);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        remark_loss(reference->summary, test, keys[i],
                    yaml_loss_certain(document, test->node, keys[i]));
}

static void suspect_typed_text(Reference *reference, const Case *test, const Expectation *mismatch,
                               const Outcome *outcome)
{
    const Document *document = document_of(reference->grader.suite, test);
    const char *key = expectation_inline_key(test, mismatch);
    Slice printed = slice_of_bytes(outcome_text_for(outcome, test, mismatch));
    if (!yaml_loss_certain(document, test->node, key))
        remark_loss(reference->summary, test, key,
                    yaml_loss_possible(document, test->node, key, printed));
}

// Two cases are the same if they run alike and grade the same things in the same way. Their
// expected texts count only where two that differ can both be right.
static char *fingerprint(const Suite *suite, const Case *test)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(GString) checks = g_string_new(NULL);
    for (const CaseKey *key = CASE_KEYS; key->name; key++) {
        const Node *setting = key->is_check ? case_setting(arena, suite, test, key) : NULL;
        if (setting)
            yaml_text_append_node(g_string_append(checks, key->name), key->name, setting, NULL,
                                  NULL);
    }
    Digest *digest = digest_new();
    digest_add_string(digest, arena_take(arena, command_sha256(&test->run)));
    digest_add_string(digest, checks->str);
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    FOR_EACH (const Expectation *, expectation, expectations) {
        digest_add_string(digest, expectation->name);
        if (expectation_has_patterns(test, expectation))
            digest_add(digest, slice_of_bytes(expectation->text));
    }
    return digest_finish(digest);
}

// What can be told without the reference.
static bool check_cases(Reference *reference, GError **error)
{
    g_autoptr(GHashTable) seen = string_table_new();
    FOR_EACH (const Case *, test, reference->grader.suite->cases) {
        summary_add_case(reference->summary, test);
        check_typed_texts(reference, test);
        warn_if_fragile(reference->summary, test);
        g_autofree char *key = fingerprint(reference->grader.suite, test);
        const char *twin = g_hash_table_lookup(seen, key);
        if (twin)
            summary_add_finding(reference->summary, "duplicate", test,
                                "This case is the same as %s. Change one, or remove it.", twin);
        else
            g_hash_table_insert(seen, g_steal_pointer(&key), test->name);
        if (!warn_if_silence_passes(reference, test, error))
            return false;
    }
    return true;
}

static bool check_rules(Reference *reference, GError **error)
{
    const Suite *suite = reference->grader.suite;
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    for (guint i = 0; i < MAX(suite->cases->len, 1); i++) {
        const Case *test = suite->cases->len ? suite->cases->pdata[i] : NULL;
        if (test && case_is_group(test))
            continue;
        const Program *program = reference_program(reference, test, error);
        if (!program)
            return false;
        if (!g_ptr_array_find(programs, program, NULL))
            g_ptr_array_add(programs, (void *)program);
    }
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    if (!rule_check_programs(reference->grader.runner, suite, programs, findings, error))
        return false;
    FOR_EACH (const Finding *, finding, findings)
        if (finding->penalty > 0)
            summary_add_finding(reference->summary, "reference-penalized", NULL,
                                "The reference breaks the rule %s at %s:%zu. %s", finding->rule,
                                finding->file, finding->line, finding->message);
    return true;
}

static void check_headroom(Reference *reference, const Case *test, const FirstRun *first,
                           const Outcome *second)
{
    // The checks of memory have limits of their own.
    if (case_is_group(test) || test->checks.memory_check)
        return;
    Allowance allowance = program_allowance(reference_program(reference, test, NULL));
    size_t output_bytes = MAX(g_bytes_get_size(second->output), g_bytes_get_size(second->errors));
    // The lesser of two runs, since a busy host can only add to either.
    const struct {
        const char *key;
        int64_t used, limit;
    } uses[] = {
        {"time", MIN(first->cpu_ms, second->cpu_ms) - allowance.cpu_ms, test->run.limits.cpu_ms},
        {"memory",
         MIN(first->peak_memory_bytes, second->peak_memory_bytes) - allowance.memory_mb * MB,
         test->run.limits.memory_bytes},
        {"output", (int64_t)output_bytes, test->run.limits.output_bytes},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(uses); i++)
        if (uses[i].used * HEADROOM_FACTOR > uses[i].limit)
            summary_add_finding(reference->summary, "near-limit", test,
                                "The reference uses %d%% of `limits.%s`, so a right program may "
                                "fail. Raise the limit to at least twice what it needs.",
                                (int)(uses[i].used * 100 / uses[i].limit), uses[i].key);
}

static bool run_first(Reference *reference, const Case *test, FirstRun *run, GError **error)
{
    Assessment assessment;
    g_autoptr(Outcome) outcome = reference_try(reference, test, &assessment, error);
    if (!outcome)
        return false;
    *run = (FirstRun){!assessment.reason, outcome->cpu_ms,
                      .peak_memory_bytes = outcome->peak_memory_bytes};
    if (run->passed)
        return true;
    if (assessment.difference && !expectation_has_patterns(test, assessment.mismatch)) {
        run->mismatch = assessment.mismatch;
        run->printed =
            arena_keep_bytes(reference->summary->arena,
                             g_bytes_ref(outcome_text_for(outcome, test, assessment.mismatch)));
    }
    warn_that_reference_fails(reference, test, outcome, &assessment);
    if (assessment.mismatch && !assessment.mismatch->path)
        suspect_typed_text(reference, test, assessment.mismatch, outcome);
    return true;
}

static bool run_second(Reference *reference, const Case *test, const FirstRun *first,
                       GError **error)
{
    Assessment assessment;
    g_autoptr(Outcome) outcome = reference_try(reference, test, &assessment, error);
    if (!outcome)
        return false;
    if (assessment.reason)
        warn_of_unsteadiness(reference, test, &assessment);
    else
        check_headroom(reference, test, first, outcome);
    warn_if_pass_misleads(reference, test);
    return true;
}

// Recording mends a failed case only if the reference prints the same each time.
static bool run_failed_again(Reference *reference, const Case *test, const FirstRun *first,
                             GError **error)
{
    g_autoptr(Outcome) outcome = reference_run(reference, test, error);
    if (!outcome)
        return false;
    GBytes *printed = outcome_text_for(outcome, test, first->mismatch);
    Expectation earlier = *first->mismatch;
    earlier.text = first->printed;
    if (!printed || expectation_has_patterns(test, &earlier))
        return true;
    Assessment assessment = {
        "`pegmark record` cannot mend this case",
        .difference = expectation_difference(reference->summary->arena, test, &earlier, printed)};
    if (assessment.difference)
        warn_of_unsteadiness(reference, test, &assessment);
    return true;
}

static bool check_reference(Reference *reference, GError **error)
{
    if (!reference->grader.suite->reference) {
        summary_add_finding(reference->summary, "no-reference", NULL,
                            "Nothing shows that the cases can be passed. Add `reference:` with "
                            "the path of your solution.");
        return true;
    }
    const GPtrArray *cases = reference->grader.suite->cases;
    if (!check_rules(reference, error))
        return false;

    g_autofree FirstRun *runs = g_new0(FirstRun, cases->len);
    for (guint i = 0; i < cases->len; i++)
        if (!run_first(reference, cases->pdata[i], &runs[i], error))
            return false;
    reference_let_clock_advance(reference);
    for (guint i = 0; i < cases->len; i++) {
        const FirstRun *first = &runs[i];
        if ((first->passed && !run_second(reference, cases->pdata[i], first, error)) ||
            (first->mismatch && !run_failed_again(reference, cases->pdata[i], first, error)))
            return false;
    }
    return true;
}

Summary *verify_suite(const char *suite_path, Runner *runner, GError **error)
{
    g_autoptr(Summary) summary = summary_new();
    const Suite *suite =
        arena_keep(summary->arena, suite_load(suite_path, SUITE_FOR_GRADING, error),
                   (GDestroyNotify)suite_free);
    Reference *reference = reference_new(summary, suite, runner);
    if (!suite || !check_cases(reference, error) || !check_reference(reference, error))
        return NULL;
    summary_count(summary, suite);
    summary->closing = summary->findings->len > 0
                           ? "The suite needs attention: see the warnings above."
                           : "The suite is sound: the reference earns full marks, twice alike.";
    return g_steal_pointer(&summary);
}
