#include "author/verify.h"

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

typedef struct {
    const Suite *suite;
    Reference *reference;
    Summary *summary;
} Verification;

static const Document *document_of(const Suite *suite, const Case *test)
{
    return test->place.file == suite->document->path ? suite->document : suite->hidden_document;
}

static void remark_loss(Summary *summary, const Case *test, const char *key, const char *how)
{
    if (!how)
        return;
    Remark *remark = summary_add_finding(summary, "eaten-text", test, "In `%s`, %s.", key, how);
    g_free(remark->place);
    remark->place = place_format(node_get(test->node, key)->place);
}

static void check_typed_texts(const Verification *verification, const Case *test)
{
    static const char *const keys[] = {"input", "expect", "expect_stderr",
                                       "call",  "setup",  "returns"};
    const Document *document = document_of(verification->suite, test);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        remark_loss(verification->summary, test, keys[i],
                    yaml_loss_certain(document, test->node, keys[i]));
}

static void suspect_typed_text(const Verification *verification, const Case *test,
                               const Expectation *mismatch, const Outcome *outcome)
{
    const Document *document = document_of(verification->suite, test);
    const char *key = expectation_inline_key(test, mismatch);
    Slice printed = slice_of_bytes(outcome_text_for(outcome, test, mismatch));
    if (!yaml_loss_certain(document, test->node, key))
        remark_loss(verification->summary, test, key,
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
            yaml_text_append_node(g_string_append(checks, key->name), setting, NULL, NULL);
    }
    Digest *digest = digest_new();
    digest_add_string(digest, arena_keep(arena, command_sha256(&test->run), g_free));
    digest_add_string(digest, checks->str);
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    for (guint i = 0; i < expectations->len; i++) {
        const Expectation *expectation = expectations->pdata[i];
        digest_add_string(digest, expectation->name);
        if (expectation_has_patterns(test, expectation))
            digest_add(digest, slice_of_bytes(expectation->text));
    }
    return digest_finish(digest);
}

// What can be told without the reference.
static bool check_cases(const Verification *verification, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < verification->suite->cases->len; i++) {
        const Case *test = verification->suite->cases->pdata[i];
        summary_add_case(verification->summary, test);
        check_typed_texts(verification, test);
        remark_if_fragile(verification->summary, test);
        g_autofree char *key = fingerprint(verification->suite, test);
        const char *twin = g_hash_table_lookup(seen, key);
        if (twin)
            summary_add_finding(verification->summary, "duplicate", test,
                                "This case is the same as %s. Change one, or remove it.", twin);
        else
            g_hash_table_insert(seen, g_steal_pointer(&key), test->name);
        if (!remark_if_silence_passes(verification->summary, verification->reference, test, error))
            return false;
    }
    return true;
}

static bool check_rules(const Verification *verification, GError **error)
{
    const Suite *suite = verification->suite;
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    for (guint i = 0; i < MAX(suite->cases->len, 1); i++) {
        const Case *test = suite->cases->len ? suite->cases->pdata[i] : NULL;
        if (test && case_is_group(test))
            continue;
        const Program *program = reference_program(verification->reference, test, error);
        if (!program)
            return false;
        if (!g_ptr_array_find(programs, program, NULL))
            g_ptr_array_add(programs, (void *)program);
    }
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free);
    if (!rule_check_programs(verification->reference->grader.runner, suite, programs, findings,
                             error))
        return false;
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        if (finding->penalty > 0)
            summary_add_finding(verification->summary, "reference-penalized", NULL,
                                "The reference breaks the rule %s at %s:%zu. %s", finding->rule,
                                finding->file, finding->line, finding->message);
    }
    return true;
}

static void check_headroom(const Verification *verification, const Case *test,
                           const FirstRun *first, const Outcome *second)
{
    // The checks of memory have limits of their own.
    if (case_is_group(test) || test->checks.memory_check)
        return;
    Allowance allowance = program_allowance(reference_program(verification->reference, test, NULL));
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
            summary_add_finding(verification->summary, "near-limit", test,
                                "The reference uses %d%% of `limits.%s`, so a right program may "
                                "fail. Raise the limit to at least twice what it needs.",
                                (int)(uses[i].used * 100 / uses[i].limit), uses[i].key);
}

static bool run_first(const Verification *verification, const Case *test, FirstRun *run,
                      GError **error)
{
    g_autoptr(Outcome) outcome = reference_run(verification->reference, test, error);
    g_auto(Assessment) assessment = {0};
    if (!outcome || !reference_assess(verification->reference, test, outcome, &assessment, error))
        return false;
    *run = (FirstRun){!assessment.reason, outcome->cpu_ms,
                      .peak_memory_bytes = outcome->peak_memory_bytes};
    if (run->passed)
        return true;
    if (assessment.difference && !expectation_has_patterns(test, assessment.mismatch)) {
        run->mismatch = assessment.mismatch;
        run->printed = g_bytes_ref(outcome_text_for(outcome, test, assessment.mismatch));
    }
    remark_reference_fails(verification->summary, verification->reference, test, outcome,
                           &assessment);
    if (assessment.mismatch && !assessment.mismatch->path)
        suspect_typed_text(verification, test, assessment.mismatch, outcome);
    return true;
}

static bool run_second(const Verification *verification, const Case *test, const FirstRun *first,
                       GError **error)
{
    g_autoptr(Outcome) outcome = reference_run(verification->reference, test, error);
    g_auto(Assessment) assessment = {0};
    if (!outcome || !reference_assess(verification->reference, test, outcome, &assessment, error))
        return false;
    if (assessment.reason)
        remark_unsteady(verification->summary, test, &assessment);
    else
        check_headroom(verification, test, first, outcome);
    remark_if_processes_lack(verification->summary, verification->reference, test);
    return true;
}

// Recording mends a failed case only if the reference prints the same each time.
static bool run_failed_again(const Verification *verification, const Case *test,
                             const FirstRun *first, GError **error)
{
    g_autoptr(Outcome) outcome = reference_run(verification->reference, test, error);
    if (!outcome)
        return false;
    GBytes *printed = outcome_text_for(outcome, test, first->mismatch);
    Expectation earlier = *first->mismatch;
    earlier.text = first->printed;
    if (!printed || expectation_has_patterns(test, &earlier))
        return true;
    g_auto(Assessment) assessment = {g_strdup("`pegmark record` cannot mend this case"),
                                     .difference = expectation_difference(test, &earlier, printed)};
    if (assessment.difference)
        remark_unsteady(verification->summary, test, &assessment);
    return true;
}

static void first_run_clear(void *run)
{
    g_bytes_unref(((FirstRun *)run)->printed);
}

static bool check_reference(const Verification *verification, GError **error)
{
    if (!verification->suite->reference) {
        summary_add_finding(verification->summary, "no-reference", NULL,
                            "Nothing shows that the cases can be passed. Add `reference:` with "
                            "the path of your solution.");
        return true;
    }
    const GPtrArray *cases = verification->suite->cases;
    if (!check_rules(verification, error))
        return false;

    g_autoptr(GArray) runs = g_array_new(FALSE, TRUE, sizeof(FirstRun));
    g_array_set_clear_func(runs, first_run_clear);
    g_array_set_size(runs, cases->len);
    for (guint i = 0; i < cases->len; i++)
        if (!run_first(verification, cases->pdata[i], &g_array_index(runs, FirstRun, i), error))
            return false;
    reference_let_clock_advance(verification->reference);
    for (guint i = 0; i < cases->len; i++) {
        const FirstRun *first = &g_array_index(runs, FirstRun, i);
        if ((first->passed && !run_second(verification, cases->pdata[i], first, error)) ||
            (first->mismatch && !run_failed_again(verification, cases->pdata[i], first, error)))
            return false;
    }
    return true;
}

Summary *verify_suite(const Suite *suite, Runner *runner, GError **error)
{
    g_autoptr(Summary) summary = summary_new();
    g_autoptr(Reference) reference = reference_new(suite, runner);
    Verification verification = {suite, reference, summary};
    if (!check_cases(&verification, error) || !check_reference(&verification, error))
        return NULL;
    summary_count(summary, suite);
    summary->closing = summary->findings->len > 0
                           ? "The suite needs attention: see the warnings above."
                           : "The suite is sound: the reference earns full marks, twice alike.";
    return g_steal_pointer(&summary);
}
