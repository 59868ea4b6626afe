#include "judge/checker.h"

#include "base/text.h"
#include "roster/submission.h"

#define CHECKER_LIMITS                                                                             \
    ((Limits){.cpu_ms = 5000, .memory_bytes = 1024 * MB, .output_bytes = 8 * MB, .processes = 16})
#define FOR_STUDENT "feedback/teammessage.txt"
#define FOR_STAFF "feedback/judgemessage.txt"
#define OWN_FAULT "feedback/judgeerror.txt"
enum {
    EXIT_ACCEPTED = 42,
    EXIT_REJECTED = 43,
    MESSAGE_BYTES_MAX = 1000,
};

Program *checker_build(Runner *runner, const char *path, const char *const *gcc_flags,
                       GError **error)
{
    g_autoptr(Submission) checker = submission_load((char *[]){(char *)path, NULL}, NULL, error);
    if (!checker)
        return NULL;
    static const BuildSettings settings = {0};
    g_autoptr(GPtrArray) recipes = plan_recipes(checker->files, &settings);
    return program_build(runner, recipes->pdata[0], &settings, gcc_flags, error);
}

static Program *checker_of(Judge *judge, const Case *test, GError **error)
{
    Program *checker = g_hash_table_lookup(judge->checkers, test->checks.checker);
    if (!checker && (checker = checker_build(judge->runner, test->checks.checker,
                                             (const char *[]){"-O2", NULL}, error)))
        g_hash_table_insert(judge->checkers, g_strdup(test->checks.checker), checker);
    return checker;
}

static Outcome *run(Runner *runner, const Program *checker, const Case *test, GBytes *output,
                    GError **error)
{
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    GBytes *answer =
        test->checks.expect && test->checks.expect->text ? test->checks.expect->text : nothing;
    g_autoptr(FileSet) files = fileset_new();
    fileset_put(files, "input", test->run.input);
    fileset_put(files, "answer", answer);
    fileset_put(files, "feedback/.keep", nothing);

    Command judging = {
        .argv = (const char *[]){"input", "answer", "feedback/", NULL},
        .input = output,
        .files = files,
        .collect = (const char *[]){FOR_STUDENT, FOR_STAFF, OWN_FAULT, NULL},
        .limits = CHECKER_LIMITS,
    };
    return program_run(runner, checker, &(Case){.run = judging}, error);
}

// NULL if there is nothing but blanks.
static char *message_from(GBytes *bytes)
{
    g_autofree char *message =
        g_strstrip(text_from_bytes(slice_of_bytes(bytes), MESSAGE_BYTES_MAX));
    return *message ? g_steal_pointer(&message) : NULL;
}

static char *describe_fault(const Outcome *outcome)
{
    if (outcome->end == END_EXIT)
        return g_strdup_printf("The checker exited with %d, but must exit with %d to accept or %d "
                               "to reject.",
                               outcome->exit_code, EXIT_ACCEPTED, EXIT_REJECTED);
    if (outcome->end == END_CRASH)
        return g_strdup_printf("The checker crashed (%s).", outcome->reason);
    if (!outcome_started(outcome))
        return g_strdup_printf("The checker could not be started (%s).", outcome->reason);
    bool hung = outcome->end == END_CPU_LIMIT || outcome->end == END_WALL_LIMIT;
    return g_strdup_printf("The checker went past its %s limit.",
                           hung ? "time" : "memory or output");
}

bool checker_judge(Judge *judge, const Case *test, GBytes *output, Judgement *judgement,
                   GError **error)
{
    Program *checker = checker_of(judge, test, error);
    if (!checker)
        return false;
    if (checker->problem) {
        judgement->verdict = VERDICT_ERROR;
        judgement->message = g_strdup("The checker does not build.");
        judgement->staff_note = g_strdup(checker->problem);
        return true;
    }

    g_autoptr(Outcome) outcome = run(judge->runner, checker, test, output, error);
    if (!outcome)
        return false;
    if (outcome_exited(outcome, EXIT_REJECTED)) {
        judgement->verdict = VERDICT_WRONG_OUTPUT;
        judgement->message = message_from(fileset_get(outcome->files, FOR_STUDENT));
        // Many validators write only to the judges, and then that is the one reason there is.
        *(judgement->message ? &judgement->staff_note : &judgement->message) =
            message_from(fileset_get(outcome->files, FOR_STAFF));
    } else if (!outcome_exited(outcome, EXIT_ACCEPTED)) {
        judgement->verdict = VERDICT_ERROR;
        judgement->message = describe_fault(outcome);
        judgement->staff_note = message_from(fileset_get(outcome->files, OWN_FAULT))
                                    ?: message_from(outcome->errors)
                                    ?: message_from(fileset_get(outcome->files, FOR_STAFF));
    }
    return true;
}
