#include "grade/explain/explain.h"

#include "base/shell.h"
#include "base/text.h"
#include "grade/explain/call.h"
#include "grade/explain/clues.h"
#include "grade/explain/diagnosis.h"
#include "grade/explain/replay.h"
#include "grade/explain/site.h"
#include "grade/explain/transcript.h"
#include "grade/judge/memory_report.h"
#include "grade/result/difference_cause.h"

enum {
    QUOTED_BYTES_MAX = 2000,
    // Of one submission. Later failures get the plain explanation.
    REPLAYS_MAX = 20,
    CRASH_SITES_MAX = 10,
};

// NULL for nothing.
static char *quote(Slice bytes)
{
    return bytes.length ? text_from_bytes(bytes, QUOTED_BYTES_MAX) : NULL;
}

static char *quote_errors(const FailedCase *failed)
{
    Slice all = slice_of_bytes(failed->outcome->errors);
    g_autofree char *errors =
        quote(memory_report_is_in(failed->outcome) ? memory_report_cut_from(all) : all);
    return errors ? runner_hide_paths(errors) : NULL;
}

static char *reproducing_command(const Case *test, const Explainer *explainer)
{
    g_autoptr(GString) line =
        g_string_new(explainer->check_command ? explainer->check_command : "pegmark check");
    shell_append_word(line, "--case");
    shell_append_word(line, test->name);
    if (test->worth.hidden)
        shell_append_word(line, "--reveal");
    return text_label(line->str);
}

Failure *explain_unrun(const Explainer *explainer, const Case *test, Cause cause)
{
    Failure *failure = g_new(Failure, 1);
    *failure = (Failure){
        .description = quote(slice_of_string(test->description)),
        .cause = cause,
        .diagnosis = cause_describe(&cause, CAUSE_IN_ONE_PROGRAM),
        .reproduce = reproducing_command(test, explainer),
    };
    return failure;
}

static Failure *describe_case(const FailedCase *failed, const Explainer *explainer)
{
    const Case *test = failed->test;
    g_autoptr(GString) args = g_string_new(NULL);
    for (const char *const *arg = test->run.argv; *arg && !test->checks.unit_test; arg++)
        shell_append_word(args, *arg);

    Failure *failure = explain_unrun(explainer, test, (Cause){.kind = CAUSE_UNKNOWN});
    failure->hint = quote(slice_of_string(test->hint));
    failure->input = text_from_bytes(
        slice_of_bytes(test->checks.interactor ? NULL : test->run.input), QUOTED_BYTES_MAX);
    failure->interactor_input =
        test->checks.interactor ? quote(slice_of_bytes(test->run.input)) : NULL;
    failure->command = quote(slice_of_string(test->shell_line));
    failure->args = quote(slice_of_string(args->str));
    failure->stderr_text = quote_errors(failed);
    failure->staff_note = g_strdup(failed->judgement->staff_note);
    failure->details = g_strdup(failed->judgement->details);
    failure->details_title = failure->details ? test->build->framework->title : NULL;
    return failure;
}

static bool passes_when_typed(const FailedCase *failed, const Outcome *typed)
{
    g_auto(Judgement) judgement = {0};
    return g_bytes_get_size(failed->test->run.input) > 0 &&
           failed->judgement->verdict != VERDICT_ERROR &&
           judge_run(failed->judge, failed->test, typed, &judgement, NULL) &&
           judgement.verdict == VERDICT_PASS;
}

// Some runs show their dialogue as they are, and a unit test has none.
static bool wants_replay(const FailedCase *failed)
{
    const Case *test = failed->test;
    return outcome_started(failed->outcome) && !test->checks.interactor &&
           !test->checks.unit_test && (!test->call.code || test->checks.expect) &&
           !case_has_free_prompts(test) && failed->judgement->verdict != VERDICT_MEMORY_ERROR &&
           failed->judgement->verdict != VERDICT_PARTIAL;
}

Failure *explain(Explainer *explainer, const FailedCase *failed)
{
    const Outcome *outcome = failed->outcome;
    g_autoptr(Outcome) typed =
        wants_replay(failed) && explainer->replays++ < REPLAYS_MAX ? replay_run(failed) : NULL;
    const Outcome *replay = typed && replay_reproduces(outcome, typed) ? typed : NULL;
    g_autofree char *site = NULL;
    if (failed->judgement->verdict == VERDICT_CRASH && outcome->end == END_CRASH &&
        explainer->crash_sites++ < CRASH_SITES_MAX)
        site = site_of_crash(failed);
    else if (outcome->end == END_CPU_LIMIT && explainer->crash_sites++ < CRASH_SITES_MAX)
        site = site_of_loop(failed);

    Failure *failure = describe_case(failed, explainer);
    g_autofree char *on_difference = transcript_add(failure, failed, replay);
    failure->clues = clues_find(failed, typed ?: outcome);
    const Outcome *asking = case_has_free_prompts(failed->test) ? outcome : replay;
    failure->cause = typed && !replay && passes_when_typed(failed, typed)
                         ? diagnose_piping(failed)
                         : diagnose(failed, asking, site);
    if (failure->cause.kind == CAUSE_UNKNOWN && failure->difference)
        failure->cause = difference_cause(failure->difference);
    if (failed->test->call.code)
        call_explain(failure, failed);
    failure->diagnosis = cause_is_difference(&failure->cause)
                             ? g_steal_pointer(&on_difference)
                             : cause_describe(&failure->cause, CAUSE_IN_ONE_PROGRAM);
    return failure;
}

// The two differ in a short stretch without a digit or an odd byte, and are mostly the same.
static bool is_reworded(const Row *row)
{
    const RowSide sides[] = {row->expected, row->actual};
    bool is_so = row->kind == ROW_CHANGED;
    for (size_t i = 0; is_so && i < G_N_ELEMENTS(sides); i++) {
        size_t length = sides[i].mark_end - sides[i].mark_start;
        is_so = 2 * length < strlen(sides[i].text) &&
                strcspn(sides[i].text + sides[i].mark_start, G_CSET_DIGITS "\\") >= length;
    }
    // One character for another may be a variable's, as in a grade or on a board.
    return is_so && (row->expected.mark_end - row->expected.mark_start != 1 ||
                     row->actual.mark_end - row->actual.mark_start != 1);
}

bool explain_is_only_wording(const Failure *failure, const Judgement *judgement)
{
    const Difference *difference = failure ? failure->difference : NULL;
    bool is_so = difference && judgement->verdict == VERDICT_WRONG_OUTPUT;
    for (guint i = 0; is_so && i < difference->rows->len; i++) {
        const Row *row = difference->rows->pdata[i];
        is_so = row->kind == ROW_SAME || row->kind == ROW_GAP || is_reworded(row);
    }
    return is_so;
}
