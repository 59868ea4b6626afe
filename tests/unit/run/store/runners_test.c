#include "fake_runner.h"
#include "run/store/runners.h"
#include "scratch.h"

SCRATCH_SUITE(store_runners);

static bool is_run(const Command *command, const char *toolchain)
{
    FakeRunner fake = FAKE_RUNNER();
    g_autoptr(RunStore) store = run_store_open("store", toolchain);
    g_autoptr(Runner) runner = caching_runner_new(store, &fake.runner, HOST_QUIET);
    g_autoptr(Outcome) outcome = runner_run(runner, command);
    return fake.builds + fake.runs + fake.replays > 0;
}

static FileSet *one_file(const char *name, const char *text)
{
    FileSet *files = fileset_new();
    g_autoptr(GBytes) content = bytes_from_string(text);
    fileset_put(files, name, content);
    return files;
}

Test(store_runners, run_again_when_any_input_of_the_key_changes)
{
    g_autoptr(FileSet) files = one_file("a", "1");
    g_autoptr(FileSet) renamed = one_file("b", "1");
    g_autoptr(FileSet) edited = one_file("a", "2");
    g_autoptr(GBytes) input = bytes_from_string("x");
    const Command first = {
        .argv = (const char *[]){"a", "b", NULL}, .files = files, .program = files};
    cr_assert(is_run(&first, "old"));
    cr_assert_not(is_run(&first, "old"));
    cr_expect(is_run(&first, "new"));

#define VARY(field, value)                                                                         \
    do {                                                                                           \
        Command varied = first;                                                                    \
        varied.field = value;                                                                      \
        cr_expect(is_run(&varied, "old"), #field);                                                 \
        cr_expect_not(is_run(&varied, "old"), #field);                                             \
    } while (0)
    const char *const words[] = {"ab", NULL};
    VARY(argv, words);
    VARY(environment, words);
    VARY(collect, words);
    VARY(input, input);
    VARY(files, renamed);
    VARY(files, edited);
    VARY(program, renamed);
    VARY(program, edited);
    VARY(shared_folder, "/x");
    VARY(limits.cpu_ms, 1);
    VARY(limits.memory_bytes, 1);
    VARY(limits.output_bytes, 1);
    VARY(limits.processes, 1);
    VARY(streams, STREAMS_TERMINAL);
    VARY(is_build, true);
    VARY(unbuffered, true);
    VARY(name, "x");
    VARY(links, files);
    VARY(vast_address_space, true);
}

Test(store_runners, know_an_expected_input_by_its_bytes_like_any_other)
{
    g_autoptr(GBytes) input = bytes_from_string("x");
    Command command = {.input = input};
    cr_assert(is_run(&command, ""));
    g_autoptr(RunStore) store = run_store_open("store", "");
    run_store_expect(store, input);
    g_autoptr(Runner) runner = store_only_runner_new(store);
    g_autoptr(Outcome) outcome = runner_run(runner, &command);
    cr_expect(g_bytes_equal(outcome->output, input));
}
