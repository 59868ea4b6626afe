#include "export/export.h"
#include "base/disk.h"
#include "base/embed.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/options.h"

#define EXECUTABLE_MAX_BYTES (256 * MB)
#define MINUTES_MAX (24 * 60)

// harness/packaging/install.mk makes this from the build host's own libraries.
EMBED_TEXT(licence_notices, "build/NOTICES.txt");

typedef struct {
    Options *options;
    bool is_kit;
    char *out;
    gboolean allow_leaks;
    int minutes;
    GStrv packages;
} ExportRequest;

static bool check_request(const ExportRequest *request, GError **error)
{
    const char *target = request->options->arguments[0];
    if (!request->is_kit && !g_str_equal(target, "gradescope"))
        return fail(error, FAULT_CALLER, "there is no export `%s`; use student or gradescope",
                    target);
    if (!request->out || !*request->out)
        return fail(error, FAULT_CALLER, "export needs a place to write to; add --out %s",
                    request->is_kit ? "kit" : "autograder.zip");
    if (request->minutes < 1 || request->minutes > MINUTES_MAX)
        return fail(error, FAULT_CALLER, "--minutes must be from 1 to %d", MINUTES_MAX);
    if (request->is_kit ? request->packages || request->minutes != GRADESCOPE_MINUTES_DEFAULT
                        : request->allow_leaks)
        return fail(error, FAULT_CALLER,
                    "--allow-leaks is for the student kit, and --minutes and --package are for "
                    "Gradescope; see `pegmark export --help`");
    return true;
}

static bool announce(const ExportRequest *request, const Export *export, GError **error)
{
    for (guint i = 0; i < export->remarks->len; i++)
        console_notice("%s", (char *)export->remarks->pdata[i]);
    g_autofree char *out = text_label(request->out);
    g_autoptr(GString) text = g_string_new(NULL);
    if (request->is_kit)
        g_string_printf(text, "Wrote the student kit to %s. Hand out that whole folder.\n", out);
    else
        g_string_printf(text,
                        "Wrote %s. Upload it as the assignment's autograder, and keep it from "
                        "students.\n",
                        out);
    return console_print(text, error);
}

static bool write_export(const ExportRequest *request, GError **error)
{
    g_autoptr(Suite) suite = options_load_suite(request->options, SUITE_FOR_GRADING, error);
    Runner *runner = suite ? options_runner(request->options, error) : NULL;
    if (!runner)
        return false;
    g_autoptr(GBytes) pegmark = disk_read("/proc/self/exe", EXECUTABLE_MAX_BYTES, error);
    if (!pegmark)
        return false;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    Export export = {suite, runner, pegmark, licence_notices, remarks};
    GradescopeHost host = {request->minutes, request->packages};
    bool written = request->is_kit
                       ? export_student(&export, request->out, request->allow_leaks, error)
                       : export_gradescope(&export, request->out, &host, error);
    return written && announce(request, &export, error);
}

static int run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    ExportRequest request = {.options = &options, .minutes = GRADESCOPE_MINUTES_DEFAULT};
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &request.out,
         "The kit's folder, or the zip file for Gradescope", "PATH"},
        {"allow-leaks", 0, 0, G_OPTION_ARG_NONE, &request.allow_leaks,
         "Write the kit even if it gives away something hidden", NULL},
        {"minutes", 0, 0, G_OPTION_ARG_INT, &request.minutes,
         "Gradescope's autograder timeout (default: " G_STRINGIFY(GRADESCOPE_MINUTES_DEFAULT) ")",
         "N"},
        {"package", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &request.packages,
         "Have Gradescope install this too; may be given again", "NAME"},
        {0},
    };
    Syntax syntax = {&export_command, entries, NULL, 1, 1};
    if (!options_parse(&options, &syntax, argv, error))
        return FAULT_CALLER;
    request.is_kit = g_str_equal(options.arguments[0], "student");
    return check_request(&request, error) && write_export(&request, error) ? STATUS_OK
                                                                           : FAULT_CALLER;
}

const Subcommand export_command = {
    .name = "export",
    .arguments = "student|gradescope",
    .summary = "Write the student kit (a folder) or the Gradescope autograder (a zip)",
    .example = "pegmark export student --out kit\npegmark export gradescope --out autograder.zip",
    .run = run,
};
