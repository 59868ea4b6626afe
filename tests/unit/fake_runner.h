// A runner that starts no process. It "compiles" a source to itself, unless that holds "error".
// A program then behaves as its source says: it echoes its input, or has "crash" or "hang" in it.
#pragma once

#include "run/implementation.h"

typedef struct {
    Runner runner;
    int builds, runs, replays;
    bool lacks_compiler, lacks_terminal, compiles_nothing, starts_nothing;
} FakeRunner;

static inline bool any_file_has(const FileSet *files, const char *text)
{
    for (size_t i = 0; i < fileset_count(files); i++)
        if (slice_contains(slice_of_bytes(fileset_at(files, i)->content), text))
            return true;
    return false;
}

static inline Outcome *fake_exit(int code, GBytes *output)
{
    Outcome *outcome = outcome_new(END_EXIT, NULL);
    outcome->exit_code = code;
    g_bytes_unref(outcome->output);
    outcome->output = output;
    return outcome;
}

static inline Outcome *fake_build(FakeRunner *fake, const Command *command)
{
    if (fake->lacks_compiler)
        return outcome_new(END_NOT_FOUND, "no such file");
    if (!command->files)
        return fake_exit(0, bytes_from_string("1.0"));
    fake->builds++;
    if (fake->compiles_nothing || any_file_has(command->files, "error"))
        return fake_exit(1, bytes_from_string("it has an error"));
    Outcome *outcome = fake_exit(0, bytes_from_string(""));
    fileset_put(outcome->files, "a.out", fileset_at(command->files, 0)->content);
    return outcome;
}

static inline Outcome *fake_run(Runner *runner, const Command *command)
{
    FakeRunner *fake = (FakeRunner *)runner;
    if (command->is_build)
        return fake_build(fake, command);
    ++*(command->streams == STREAMS_PIPES ? &fake->runs : &fake->replays);
    if (command->streams != STREAMS_PIPES && fake->lacks_terminal)
        return outcome_new(END_UNAVAILABLE, "no terminal");
    if (fake->starts_nothing)
        return outcome_new(END_NOT_STARTED, "not allowed");
    if (any_file_has(command->program, "hang"))
        return outcome_new(END_WALL_LIMIT, NULL);
    if (any_file_has(command->program, "crash")) {
        Outcome *outcome = outcome_new(END_CRASH, "a crash");
        outcome->crash = CRASH_ARITHMETIC;
        return outcome;
    }
    Slice input = slice_of_bytes(command->input);
    return fake_exit(0, g_bytes_new(input.data, input.length));
}

#define FAKE_RUNNER(...) ((FakeRunner){.runner.run = fake_run, __VA_ARGS__})
