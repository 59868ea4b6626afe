#include "run/outcome.h"

#include <signal.h>

#define OUTCOME_FORMAT "(iiiimsmsxx@ay@ay@" FILESET_VARIANT "@aymvbb)"

Outcome *outcome_new(End end, const char *reason)
{
    Outcome *outcome = g_new(Outcome, 1);
    *outcome = (Outcome){
        .end = end,
        .reason = reason ? g_utf8_make_valid(reason, -1) : NULL,
        .output = g_bytes_new(NULL, 0),
        .errors = g_bytes_new(NULL, 0),
        .files = fileset_new(),
        .turns = g_bytes_new(NULL, 0),
    };
    return outcome;
}

void outcome_free(Outcome *outcome)
{
    if (!outcome)
        return;
    FREE_ALL(outcome->reason, outcome->refused);
    g_bytes_unref(outcome->output);
    g_bytes_unref(outcome->errors);
    g_bytes_unref(outcome->turns);
    g_bytes_unref(outcome->raw_output);
    g_bytes_unref(outcome->own_transcript);
    fileset_free(outcome->files);
    outcome_free(outcome->partner);
    g_free(outcome);
}

void outcome_set_signal(Outcome *outcome, int signal)
{
    static const Crash crashes[] = {
        [SIGSEGV] = CRASH_BAD_ACCESS,     [SIGBUS] = CRASH_BUS,
        [SIGFPE] = CRASH_ARITHMETIC,      [SIGABRT] = CRASH_ABORT,
        [SIGILL] = CRASH_BAD_INSTRUCTION, [SIGKILL] = CRASH_KILLED,
    };
    outcome->end = END_CRASH;
    outcome->exit_code = 0;
    outcome->crash = (size_t)signal < G_N_ELEMENTS(crashes) ? crashes[signal] : CRASH_OTHER;
    outcome->signal = signal;
    outcome->reason = g_strdup(strsignal(signal));
}

bool outcome_exited(const Outcome *outcome, int code)
{
    return outcome->end == END_EXIT && outcome->exit_code == code;
}

bool outcome_crashed(const Outcome *outcome, Crash crash)
{
    return outcome->end == END_CRASH && outcome->crash == crash;
}

bool outcome_started(const Outcome *outcome)
{
    return outcome->end != END_NOT_FOUND && outcome->end != END_NOT_STARTED;
}

const Turn *outcome_turns(const Outcome *outcome, size_t *count)
{
    size_t size = 0;
    const Turn *turns = outcome->turns ? g_bytes_get_data(outcome->turns, &size) : NULL;
    *count = size / sizeof(Turn);
    return turns;
}

bool outcome_may_be_load(const Outcome *outcome)
{
    return outcome->end == END_WALL_LIMIT || outcome_crashed(outcome, CRASH_KILLED) ||
           (outcome->partner && outcome_may_be_load(outcome->partner));
}

GVariant *outcome_to_variant(const Outcome *outcome)
{
    return g_variant_new(OUTCOME_FORMAT, outcome->end, outcome->exit_code, outcome->crash,
                         outcome->signal, outcome->reason, outcome->refused, outcome->cpu_ms,
                         outcome->peak_memory_bytes, bytes_to_variant(outcome->output),
                         bytes_to_variant(outcome->errors), fileset_to_variant(outcome->files),
                         bytes_to_variant(outcome->turns),
                         outcome->partner ? outcome_to_variant(outcome->partner) : NULL,
                         outcome->outlived_partner, outcome->has_all_warnings);
}

Outcome *outcome_from_variant(GVariant *variant)
{
    Outcome *outcome = g_new0(Outcome, 1);
    g_autoptr(GVariant) output = NULL;
    g_autoptr(GVariant) errors = NULL;
    g_autoptr(GVariant) files = NULL;
    g_autoptr(GVariant) turns = NULL;
    g_autoptr(GVariant) partner = NULL;
    gboolean outlived_partner, has_all_warnings;
    g_variant_get(variant, OUTCOME_FORMAT, &outcome->end, &outcome->exit_code, &outcome->crash,
                  &outcome->signal, &outcome->reason, &outcome->refused, &outcome->cpu_ms,
                  &outcome->peak_memory_bytes, &output, &errors, &files, &turns, &partner,
                  &outlived_partner, &has_all_warnings);
    outcome->partner = partner ? outcome_from_variant(partner) : NULL;
    outcome->outlived_partner = outlived_partner;
    outcome->has_all_warnings = has_all_warnings;
    outcome->output = g_variant_get_data_as_bytes(output);
    outcome->errors = g_variant_get_data_as_bytes(errors);
    outcome->files = fileset_from_variant(files);
    // A copy, since within the variant the array need not be aligned.
    outcome->turns = g_bytes_new(g_variant_get_data(turns), g_variant_get_size(turns));
    return outcome;
}
