#include "author/hunt/proposal.h"

#include "author/hunt/symptom.h"

static void proposal_free(gpointer data)
{
    Proposal *proposal = data;
    g_array_unref(proposal->script);
    g_bytes_unref(proposal->input);
    demands_clear(&proposal->demands);
    outcome_free(proposal->answer);
    FREE_ALL(proposal->description, proposal);
}

GPtrArray *proposals_new(void)
{
    return g_ptr_array_new_with_free_func(proposal_free);
}

// Whether `own` grades all that `wanted` does.
static bool grades_as_much(const Checks *own, const Checks *wanted)
{
    return (own->expect || own->checker || !wanted->expect) &&
           (own->expect_stderr || !wanted->expect_stderr) &&
           (own->exit_code != EXIT_CODE_ANY || wanted->exit_code == EXIT_CODE_ANY) &&
           own->output_files->len >= wanted->output_files->len;
}

static bool is_known(const Proposal *proposal, const GPtrArray *cases, const GPtrArray *proposals)
{
    for (guint i = 0; i < cases->len; i++) {
        const Case *test = cases->pdata[i];
        if (g_bytes_equal(test->run.input, proposal->input) &&
            grades_as_much(&test->checks, &proposal->demands.checks))
            return true;
    }
    for (guint i = 0; i < proposals->len; i++)
        if (g_bytes_equal(((const Proposal *)proposals->pdata[i])->input, proposal->input))
            return true;
    return false;
}

void proposals_add(GPtrArray *proposals, Search *search, const Script *script,
                   const char *description)
{
    Outcome *answer = search_answer(search, script, PATIENCE_FULL);
    if (!answer)
        return;
    Proposal *proposal = g_new(Proposal, 1);
    *proposal = (Proposal){script_copy(script), steps_input(search->steps, script),
                           g_strdup(description), answer, model_demands(search->model, answer)};
    // A case must grade something, even where only a crash would fail it.
    Checks *checks = &proposal->demands.checks;
    if (proposal->demands.expectations->len == 0)
        checks->exit_code = answer->exit_code;
    g_auto(Symptom) change =
        symptom_of(search, search->reference, script, answer, PATIENCE_FULL, (Overlooking){0});
    search->is_unsteady |= change.signature != SIGNATURE_NONE;
    if (change.signature != SIGNATURE_NONE || is_known(proposal, search->model->cases, proposals))
        proposal_free(proposal);
    else
        g_ptr_array_add(proposals, proposal);
}
