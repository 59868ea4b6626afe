#include "grade/judge/checker.h"

#include "base/text.h"
#include "grade/build/build.h"
#include "grade/build/compiler.h"
#include "grade/launch/launch.h"
#include "grade/submission/submission.h"

#define CHECKER_LIMITS                                                                             \
    ((Limits){.cpu_ms = 5000, .memory_bytes = 1024 * MB, .output_bytes = 8 * MB, .processes = 16})
#define FOR_STUDENT "feedback/teammessage.txt"
#define FOR_STAFF "feedback/judgemessage.txt"
#define SHARE "feedback/score_multiplier.txt"
#define SCORE "feedback/score.txt"
#define OWN_FAULT "feedback/judgeerror.txt"
enum {
    EXIT_ACCEPTED = 42,
    EXIT_REJECTED = 43,
    MESSAGE_BYTES_MAX = 1000,
    LONG_DIALOGUE_LINES = 1000,
    SPOKEN_TO_OFTEN = 10,
};

Program *checker_build(Runner *runner, const char *path, const char *const *gcc_flags,
                       GError **error)
{
    g_autoptr(Submission) checker = submission_load((char *[]){(char *)path, NULL}, NULL, error);
    if (!checker)
        return NULL;
    // A folder may bring its own scripts, `build` and `run`.
    static const BuildSettings settings = {.is_for_staff = true};
    static const BuildSettings by_script = {
        .command = (char *)"./build", .run = (char *)"./run", .is_for_staff = true};
    const BuildSettings *chosen =
        language_is_executable(slice_of_bytes(fileset_get(checker->files, "build"))) ? &by_script
                                                                                     : &settings;
    g_autoptr(GPtrArray) recipes = plan_recipes(checker->files, chosen, NULL);
    return program_build(runner, recipes->pdata[0], chosen, gcc_flags, error);
}

static Program *checker_of(Judge *judge, const Case *test, GError **error)
{
    const char *path = test->checks.checker ?: test->checks.interactor;
    Program *checker = g_hash_table_lookup(judge->checkers, path);
    if (!checker &&
        (checker = checker_build(judge->runner, path, (const char *[]){"-O2", NULL}, error)))
        g_hash_table_insert(judge->checkers, g_strdup(path), checker);
    return checker;
}

// The checker's own case.
typedef struct {
    Case call;
    GStrv arguments;
    FileSet *files;
} CheckerCall;

static CheckerCall consultation_of(const Case *test, GBytes *output)
{
    static const char *const feedback[] = {FOR_STUDENT, FOR_STAFF, OWN_FAULT, SHARE, SCORE, NULL};
    g_autoptr(GBytes) nothing = g_bytes_new(NULL, 0);
    FileSet *files = fileset_new();
    fileset_put(files, "input", test->run.input);
    fileset_put(files, "answer",
                (test->checks.expect ? test->checks.expect->text : NULL) ?: nothing);
    fileset_put(files, "feedback/.keep", nothing);
    GStrv arguments =
        compiler_flags_and((GStrv)(const char *[]){"input", "answer", "feedback/", NULL},
                           (const char *const *)test->checks.checker_args);
    Command command = {.argv = (const char *const *)arguments,
                       .input = output,
                       .files = files,
                       .collect = feedback,
                       .limits = CHECKER_LIMITS};
    return (CheckerCall){{.run = command}, arguments, files};
}

static void consultation_clear(CheckerCall *consultation)
{
    g_strfreev(consultation->arguments);
    fileset_free(consultation->files);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CheckerCall, consultation_clear)

// NULL if there is nothing but blanks.
static char *message_from(GBytes *bytes)
{
    g_autofree char *message =
        g_strstrip(text_from_bytes(slice_of_bytes(bytes), MESSAGE_BYTES_MAX));
    return *message ? g_steal_pointer(&message) : NULL;
}

static char *describe_fault(const char *role, const Outcome *outcome)
{
    if (outcome->end == END_EXIT)
        return g_strdup_printf("The %s exited with %d, but must exit with %d to accept or %d "
                               "to reject.",
                               role, outcome->exit_code, EXIT_ACCEPTED, EXIT_REJECTED);
    if (outcome->end == END_CRASH)
        return g_strdup_printf("The %s crashed (%s).", role, outcome->reason);
    if (!outcome_started(outcome))
        return g_strdup_printf("The %s could not be started (%s).", role, outcome->reason);
    bool hung = outcome->end == END_CPU_LIMIT || outcome->end == END_WALL_LIMIT;
    return g_strdup_printf("The %s went past its %s limit.", role,
                           hung ? "time" : "memory or output");
}

static const char *role_in(const Case *test)
{
    return test->checks.checker ? "checker" : "interactor";
}

// False if it does not build, which is then the judgement.
static bool is_usable(const Program *checker, const Case *test, Judgement *judgement)
{
    if (!checker->problem)
        return true;
    *judgement = (Judgement){VERDICT_ERROR,
                             .message = g_strdup_printf("The %s does not build.", role_in(test)),
                             .staff_note = g_strdup(checker->problem), .is_settled = true};
    checker_name_cause(test, judgement);
    return false;
}

static void take_reason(const Outcome *outcome, Judgement *judgement)
{
    judgement->message = message_from(fileset_get(outcome->files, FOR_STUDENT));
    // Many validators write only to the judges, and then that is the one reason there is.
    *(judgement->message ? &judgement->staff_note : &judgement->message) =
        message_from(fileset_get(outcome->files, FOR_STAFF));
}

void checker_name_cause(const Case *test, Judgement *judgement)
{
    // With no reason given, nothing shows that two cases fail alike.
    if (judgement->message)
        judgement->cause = (Cause){CAUSE_CHECKER_MESSAGE, .subject = g_strdup(judgement->message)};
    else if (judgement->verdict == VERDICT_PARTIAL)
        judgement->cause = (Cause){CAUSE_PARTLY_ACCEPTED, .subject = text_label(test->name),
                                   .remark = g_strdup_printf("%.3g%%", 100 * judgement->share)};
    else
        judgement->cause = (Cause){CAUSE_REJECTED, .subject = text_label(test->name),
                                   .detail = g_strdup(role_in(test))};
}

// A score counts up to the case's points, which may have been rounded by a thousandth.
static void take_share(const Case *test, const Outcome *outcome, Judgement *judgement)
{
    bool is_score = !fileset_get(outcome->files, SHARE);
    g_autofree char *written = message_from(fileset_get(outcome->files, is_score ? SCORE : SHARE));
    char *end = NULL;
    double number = g_ascii_strtod(written ?: "", &end), points = (double)test->worth.points;
    judgement->share = !is_score                          ? judgement_round_share(number)
                       : number * POINTS_ONE + 1 > points ? 1
                                                          : number * POINTS_ONE / points;
    if (!written || *end || !(number >= 0 && judgement->share <= 1)) {
        judgement->verdict = VERDICT_ERROR;
        judgement->message =
            g_strdup_printf("The %s's %s.", role_in(test),
                            is_score ? "score.txt must hold a number that is not negative"
                                     : "score_multiplier.txt must hold a number from 0 to 1");
    } else if (judgement->share < 1) {
        judgement->is_partial = true;
        take_reason(outcome, judgement);
    }
}

static void take_verdict(const Case *test, const Outcome *outcome, Judgement *judgement)
{
    cause_clear(&judgement->cause);
    if (outcome_exited(outcome, EXIT_REJECTED)) {
        judgement->verdict = VERDICT_WRONG_OUTPUT;
        take_reason(outcome, judgement);
    } else if (!outcome_exited(outcome, EXIT_ACCEPTED)) {
        judgement->verdict = VERDICT_ERROR;
        judgement->message = describe_fault(role_in(test), outcome);
        judgement->staff_note = message_from(fileset_get(outcome->files, OWN_FAULT)) ?: message_from(outcome->errors) ?: message_from(fileset_get(outcome->files, FOR_STAFF));
    } else if (fileset_get(outcome->files, SHARE) || fileset_get(outcome->files, SCORE)) {
        take_share(test, outcome, judgement);
    }
    if (judgement->verdict == VERDICT_WRONG_OUTPUT || judgement->verdict == VERDICT_ERROR)
        checker_name_cause(test, judgement);
    judgement->is_settled = judgement->verdict == VERDICT_ERROR;
}

bool checker_judge(Judge *judge, const Case *test, GBytes *output, Judgement *judgement,
                   GError **error)
{
    Program *checker = checker_of(judge, test, error);
    if (!checker || !is_usable(checker, test, judgement))
        return checker != NULL;
    g_auto(CheckerCall) consultation = consultation_of(test, output);
    g_autoptr(Outcome) outcome = program_run(judge->runner, checker, &consultation.call, error);
    if (outcome)
        take_verdict(test, outcome, judgement);
    return outcome != NULL;
}

Outcome *interactor_run(Judge *judge, const Program *program, const Case *test, GError **error)
{
    Program *interactor = checker_of(judge, test, error);
    if (!interactor || interactor->problem)
        return interactor ? outcome_new(END_EXIT, NULL) : NULL;
    g_auto(CheckerCall) consultation = consultation_of(test, NULL);
    Limits *limits = &consultation.call.run.limits;
    limits->output_bytes = MAX(limits->output_bytes, test->run.limits.output_bytes);
    return program_converse(judge->runner, program, test, interactor, &consultation.call, error);
}

// Whether the interactor reached a limit only by answering a program that would not stop. One that
// floods of its own accord is not spoken to in the second half of all that it prints.
static bool is_worn_out(const Case *test, const Outcome *outcome)
{
    const Outcome *interactor = outcome->partner;
    if (interactor->end != END_OUTPUT_LIMIT && interactor->end != END_CPU_LIMIT)
        return false;
    size_t count;
    const Turn *heard = outcome_turns(interactor, &count);
    int64_t limit = MAX(CHECKER_LIMITS.output_bytes, test->run.limits.output_bytes);
    return outcome->end == END_OUTPUT_LIMIT ||
           slice_count_lines(slice_of_bytes(outcome->output)) >= LONG_DIALOGUE_LINES ||
           (count >= SPOKEN_TO_OFTEN && heard[count - 1].output_offset > limit / 2);
}

bool interactor_judge(Judge *judge, const Case *test, const Outcome *outcome, Judgement *judgement,
                      GError **error)
{
    Program *interactor = checker_of(judge, test, error);
    if (!interactor || !is_usable(interactor, test, judgement) || !outcome->partner)
        return interactor != NULL;
    if (is_worn_out(test, outcome)) {
        *judgement = (Judgement){outcome->partner->end == END_CPU_LIMIT ? VERDICT_TIMEOUT
                                                                        : VERDICT_OUTPUT_LIMIT,
                                 .cause = {.kind = CAUSE_ENDLESS_DIALOGUE}, .is_settled = true};
        return true;
    }
    bool has_rejected = outcome_exited(outcome->partner, EXIT_REJECTED);
    bool is_broken = !has_rejected && !outcome_exited(outcome->partner, EXIT_ACCEPTED);
    // An interactor that fails on losing its partner has been failed by the program.
    if (judgement->verdict == VERDICT_PASS ||
        ((has_rejected || is_broken) && outcome->outlived_partner) ||
        (is_broken && outcome->partner->end != END_EXIT && outcome->end == END_WALL_LIMIT))
        take_verdict(test, outcome->partner, judgement);
    judgement->is_settled |= has_rejected && outcome->outlived_partner;
    return true;
}
