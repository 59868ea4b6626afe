#include "sandbox/command.h"

#include <signal.h>

enum {
    WALL_PER_CPU = 3,
    WALL_EXTRA_MS = 1000,
};

void outcome_free(Outcome *outcome)
{
    if (!outcome)
        return;
    g_bytes_unref(outcome->output);
    g_bytes_unref(outcome->errors);
    g_bytes_unref(outcome->turns);
    fileset_free(outcome->files);
    g_free(outcome);
}

bool outcome_exited(const Outcome *outcome, int code)
{
    return outcome->end == END_EXIT && outcome->code == code;
}

bool outcome_may_be_load(const Outcome *outcome)
{
    return outcome->end == END_WALL_LIMIT ||
           (outcome->end == END_SIGNAL && outcome->code == SIGKILL);
}

GVariant *outcome_to_variant(const Outcome *outcome)
{
    return g_variant_new("(iixx@ay@ay@" FILESET_VARIANT "@ay)", outcome->end, outcome->code,
                         outcome->cpu_ms, outcome->peak_memory_bytes,
                         bytes_to_variant(outcome->output), bytes_to_variant(outcome->errors),
                         fileset_to_variant(outcome->files), bytes_to_variant(outcome->turns));
}

Outcome *outcome_from_variant(GVariant *variant)
{
    Outcome *outcome = g_new0(Outcome, 1);
    g_autoptr(GVariant) output = NULL;
    g_autoptr(GVariant) errors = NULL;
    g_autoptr(GVariant) files = NULL;
    g_autoptr(GVariant) turns = NULL;
    g_variant_get(variant, "(iixx@ay@ay@" FILESET_VARIANT "@ay)", &outcome->end, &outcome->code,
                  &outcome->cpu_ms, &outcome->peak_memory_bytes, &output, &errors, &files, &turns);
    outcome->output = g_variant_get_data_as_bytes(output);
    outcome->errors = g_variant_get_data_as_bytes(errors);
    outcome->files = fileset_from_variant(files);
    // A copy, since within the variant the array need not be aligned.
    outcome->turns = g_bytes_new(g_variant_get_data(turns), g_variant_get_size(turns));
    return outcome;
}

int64_t limits_wall_ms(const Limits *limits)
{
    return WALL_PER_CPU * limits->cpu_ms + WALL_EXTRA_MS;
}

int64_t limits_file_bytes(const Limits *limits)
{
    return MAX(limits->output_bytes, MB);
}
