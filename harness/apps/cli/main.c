#include "apps/cli/console.h"
#include "apps/cli/subcommand.h"
#include "base/version.h"
#include "run/sandbox/supervisor.h"

#include <locale.h>
#include <signal.h>

static const Subcommand *const commands[] = {
    &check_command, &grade_command, &add_command,    &record_command, &verify_command,
    &hunt_command,  &init_command,  &export_command, &doctor_command,
};

static int print_help(GError **error)
{
    g_autoptr(GString) help = g_string_new("Usage:\n  pegmark COMMAND [OPTION…]\n\n"
                                           "Run programs on scripted input, compare what they "
                                           "print, and award points.\n\nCommands:\n");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_string_append_printf(help, "  %-8s%s\n", commands[i]->name, commands[i]->summary);
    g_string_append(help, "\nOptions:\n"
                          "  -h, --help  Show this, or after a command its own options\n"
                          "  --version   Show the version\n"
                          "\nExample:\n  pegmark check main.cpp\n");
    console_print(help, error);
    return STATUS_OK;
}

static int dispatch(char **argv, GError **error)
{
    const char *name = argv[0];
    if (!name) {
        print_help(error);
        return FAULT_CALLER;
    }
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help"))
        return print_help(error);
    g_autoptr(GString) version = g_string_new("pegmark " PEGMARK_VERSION "\n");
    if (g_str_equal(name, "--version"))
        return console_print(version, error) ? STATUS_OK : FAULT_HOST;
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(name, commands[i]->name))
            return commands[i]->run(argv, error);

    if (g_file_test(name, G_FILE_TEST_EXISTS))
        fail(error, FAULT_CALLER, "`%s` is no command; to grade it, run `pegmark check %s`", name,
             name);
    else
        fail(error, FAULT_CALLER, "`%s` is no command; see `pegmark --help`", name);
    return FAULT_CALLER;
}

int main(int argc, char **argv)
{
    if (argc < 1)
        return FAULT_CALLER;
    if (g_str_equal(argv[0], SUPERVISOR_NAME))
        supervisor_main();
    // Names in archives are read as UTF-8, whatever the user's locale.
    setlocale(LC_CTYPE, "C.UTF-8");
    // Children are waited for, even if whoever started pegmark ignores theirs.
    signal(SIGCHLD, SIG_DFL);

    g_autoptr(GError) error = NULL;
    int status = dispatch(argv + 1, &error);
    if (!error)
        return status;
    console_error(error);
    return (int)error_fault(error);
}
