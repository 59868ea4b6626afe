#include "author/export/export.h"
#include "apps/cli/console.h"
#include "apps/cli/options.h"
#include "base/disk.h"
#include "base/embed.h"
#include "base/text.h"

#define OWN_PROGRAM "/proc/self/exe"
#define EXECUTABLE_MAX_BYTES (256 * MB)
#define MINUTES_MAX (24 * 60)

// harness/apps/packaging/install.mk makes this from the build host's own libraries.
EMBED_TEXT(licence_notices, "build/NOTICES.txt");

typedef enum {
    TARGET_KIT,
    TARGET_PAGE,
    TARGET_GRADESCOPE,
} ExportTarget;

// The announcement is `wrote`, the path, and `next`.
static const struct {
    const char *name, *usual_out, *wrote, *next;
} targets[] = {
    [TARGET_KIT] = {"student", "kit", "the student kit to ", "Hand out that whole folder."},
    [TARGET_PAGE] = {"page", "site", "the page to ",
                     "Put that whole folder on a web host, and give students its address."},
    [TARGET_GRADESCOPE] = {"gradescope", "autograder.zip", "",
                           "Upload it as the assignment's autograder, and keep it from students."},
};

typedef struct {
    Options *options;
    ExportTarget target;
    char *out, *runtime;
    gboolean allow_leaks;
    int minutes;
    GStrv packages;
} ExportRequest;

static bool check_request(ExportRequest *request, GError **error)
{
    const char *name = request->options->arguments[0];
    while (!g_str_equal(name, targets[request->target].name))
        if (++request->target == G_N_ELEMENTS(targets))
            return fail(error, FAULT_CALLER,
                        "there is no export `%s`; use student, page or gradescope", name);
    if (!request->out || !*request->out)
        return fail(error, FAULT_CALLER, "export needs a place to write to; add --out %s",
                    targets[request->target].usual_out);
    if (request->minutes < 1 || request->minutes > MINUTES_MAX)
        return fail(error, FAULT_CALLER, "--minutes must be from 1 to %d", MINUTES_MAX);
    if (request->target == TARGET_GRADESCOPE
            ? request->allow_leaks
            : request->packages || request->minutes != GRADESCOPE_MINUTES_DEFAULT)
        return fail(error, FAULT_CALLER,
                    "--allow-leaks is for the student kit and the page, and --minutes and "
                    "--package are for Gradescope; see `pegmark export --help`");
    if (request->runtime && request->target != TARGET_PAGE)
        return fail(error, FAULT_CALLER, "--runtime is for the page; see `pegmark export --help`");
    return true;
}

static bool announce(const ExportRequest *request, const Export *export, GError **error)
{
    for (guint i = 0; i < export->remarks->len; i++)
        console_notice("%s", (char *)export->remarks->pdata[i]);
    g_autofree char *out = text_label(request->out);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Wrote %s%s. %s\n", targets[request->target].wrote, out,
                    targets[request->target].next);
    return console_print(text, error);
}

// Where `make page` leaves it, or else where `make install` does.
static char *usual_runtime(void)
{
    g_autofree char *program = disk_resolve(OWN_PROGRAM);
    g_autofree char *built = g_canonicalize_filename("../page", program);
    g_autofree char *mark = g_build_filename(built, PAGE_VERSION_FILE, NULL);
    return g_file_test(mark, G_FILE_TEST_EXISTS)
               ? g_steal_pointer(&built)
               : g_canonicalize_filename("../../share/pegmark/page", program);
}

static bool write_target(const ExportRequest *request, const Export *export, GError **error)
{
    if (request->target == TARGET_KIT)
        return export_student(export, request->out, request->allow_leaks, error);
    if (request->target == TARGET_GRADESCOPE)
        return export_gradescope(export, request->out,
                                 &(GradescopeHost){request->minutes, request->packages}, error);
    g_autofree char *runtime = request->runtime ? g_strdup(request->runtime) : usual_runtime();
    return export_page(export, runtime, request->out, request->allow_leaks, error);
}

static bool write_export(const ExportRequest *request, GError **error)
{
    g_autoptr(Suite) suite = options_load_suite(request->options, SUITE_FOR_GRADING, error);
    Runner *runner = suite ? options_runner(request->options, error) : NULL;
    if (!runner)
        return false;
    g_autoptr(GBytes) pegmark = disk_read(OWN_PROGRAM, EXECUTABLE_MAX_BYTES, error);
    if (!pegmark)
        return false;
    g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
    Export export = {suite, runner, pegmark, licence_notices, remarks};
    return write_target(request, &export, error) && announce(request, &export, error);
}

static int run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    ExportRequest request = {.options = &options, .minutes = GRADESCOPE_MINUTES_DEFAULT};
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &request.out,
         "The kit's or the page's folder, or the zip file for Gradescope", "PATH"},
        {"allow-leaks", 0, 0, G_OPTION_ARG_NONE, &request.allow_leaks,
         "Write the kit or the page even if it gives away something hidden", NULL},
        {"runtime", 0, 0, G_OPTION_ARG_FILENAME, &request.runtime,
         "The page's runtime, if it is not installed with pegmark", "DIR"},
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
    return check_request(&request, error) && write_export(&request, error) ? STATUS_OK
                                                                           : FAULT_CALLER;
}

const Subcommand export_command = {
    .name = "export",
    .arguments = "student|page|gradescope",
    .summary = "Write the student kit, the students' web page or the Gradescope autograder",
    .example = "pegmark export student --out kit\npegmark export page --out site\n"
               "pegmark export gradescope --out autograder.zip",
    .run = run,
};
