#include "grade/checker.h"

#include "base/digest.h"
#include "base/text.h"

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

Program *checker_build(const Grader *grader, const char *path, CheckerLinking linking,
                       GError **error)
{
    static const char *const flags[][4] = {
        [CHECKER_FOR_THIS_HOST] = {"-O2"},
        [CHECKER_FOR_ANY_HOST] = {"-O2", "-static", "-s"},
    };
    g_autoptr(Submission) checker = submission_load((char *[]){(char *)path, NULL}, NULL, error);
    if (!checker)
        return NULL;
    static const BuildSettings settings = {0};
    ProgramSource source = {checker->files, &settings, flags[linking], false};
    return program_open(&grader->workshop, &source, error);
}

static Program *checker_of(Grader *grader, const Case *test, GError **error)
{
    Program *checker = g_hash_table_lookup(grader->checkers, test->checker);
    if (!checker && (checker = checker_build(grader, test->checker, CHECKER_FOR_THIS_HOST, error)))
        g_hash_table_insert(grader->checkers, g_strdup(test->checker), checker);
    return checker;
}

static Outcome *run(const Grader *grader, Program *checker, const Case *test, GBytes *output,
                    GError **error)
{
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    GBytes *answer = test->expect && test->expect->text ? test->expect->text : nothing;
    g_autoptr(FileSet) files = fileset_new();
    fileset_put(files, "input", test->input);
    fileset_put(files, "answer", answer);
    fileset_put(files, "feedback/.keep", nothing);

    g_autofree char *key = NULL;
    const char *case_key = grader_trial(grader, test).key;
    if (case_key) {
        GChecksum *digest = digest_new();
        digest_add_string(digest, case_key);
        digest_add(digest, slice_of_bytes(answer));
        digest_add(digest, slice_of_bytes(output));
        key = digest_finish(digest);
    }
    static const char *const args[] = {"input", "answer", "feedback/", NULL};
    Trial trial = {
        .input = output,
        .args = (char *const *)args,
        .files = files,
        .collect = (const char *[]){FOR_STUDENT, FOR_STAFF, OWN_FAULT, NULL},
        .limits = CHECKER_LIMITS,
        .key = key,
    };
    return program_run(checker, &trial, error);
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
                               outcome->code, EXIT_ACCEPTED, EXIT_REJECTED);
    if (outcome->end == END_SIGNAL)
        return g_strdup_printf("The checker crashed (%s).", g_strsignal(outcome->code));
    if (outcome->end == END_NOT_STARTED)
        return g_strdup_printf("The checker could not be started (%s).", g_strerror(outcome->code));
    bool hung = outcome->end == END_CPU_LIMIT || outcome->end == END_WALL_LIMIT;
    return g_strdup_printf("The checker went past its %s limit.",
                           hung ? "time" : "memory or output");
}

bool checker_judge(Grader *grader, const Case *test, GBytes *output, Judgement *judgement,
                   GError **error)
{
    Program *checker = checker_of(grader, test, error);
    if (!checker)
        return false;
    if (program_problem(checker)) {
        judgement->verdict = VERDICT_ERROR;
        judgement->message = g_strdup("The checker does not build.");
        judgement->staff_note = g_strdup(program_problem(checker));
        return true;
    }

    g_autoptr(Outcome) outcome = run(grader, checker, test, output, error);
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
