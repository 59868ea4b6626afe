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

// The announcement is `wrote`, the path, and `next`.
typedef struct {
    Exporter *write;
    const char *name, *usual_out, *wrote, *next;
} ExportTarget;

static const ExportTarget targets[] = {
    {export_student, "student", "kit", "the student kit to ", "Hand out that whole folder."},
    {export_page, "page", "site", "the page to ",
     "Put that whole folder on a web host, and give students its address."},
    {export_gradescope, "gradescope", "autograder.zip", "",
     "Upload it as the assignment's autograder, and keep it from students."},
};

static const ExportTarget *find_target(const char *name, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++)
        if (g_str_equal(name, targets[i].name))
            return &targets[i];
    return no_result(fail(error, FAULT_CALLER,
                          "there is no export `%s`; use student, page or gradescope", name));
}

static bool check_options(const ExportTarget *target, const Export *export, GError **error)
{
    if (!export->out || !*export->out)
        return fail(error, FAULT_CALLER, "export needs a place to write to; add --out %s",
                    target->usual_out);
    if (export->minutes < 1 || export->minutes > MINUTES_MAX)
        return fail(error, FAULT_CALLER, "--minutes must be from 1 to %d", MINUTES_MAX);
    if (target->write == export_gradescope
            ? export->allow_leaks
            : export->packages || export->minutes != GRADESCOPE_MINUTES_DEFAULT)
        return fail(error, FAULT_CALLER,
                    "--allow-leaks is for the student kit and the page, and --minutes and "
                    "--package are for Gradescope; see `pegmark export --help`");
    return !export->runtime || target->write == export_page ||
           fail(error, FAULT_CALLER, "--runtime is for the page; see `pegmark export --help`");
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

static bool write_export(const ExportTarget *target, Export export, const Options *options,
                         GError **error)
{
    g_autoptr(Suite) suite = options_load_suite(options, SUITE_FOR_GRADING, error);
    g_autoptr(GPtrArray) remarks = export.remarks = strings_new();
    export.suite = suite;
    export.arena = options->arena;
    export.runtime = export.runtime ?: arena_take(export.arena, usual_runtime());
    export.runner = suite ? options_runner(options, error) : NULL;
    g_autoptr(GBytes) pegmark = export.pegmark =
        export.runner ? disk_read(OWN_PROGRAM, EXECUTABLE_MAX_BYTES, error) : NULL;
    if (!pegmark || !target->write(&export, error))
        return false;
    FOR_EACH (const char *, remark, remarks)
        console_notice("%s", remark);
    g_autofree char *out = text_label(export.out);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Wrote %s%s. %s\n", target->wrote, out, target->next);
    return console_print(text, error);
}

static int run(char **argv, GError **error)
{
    g_auto(Options) options = {0};
    Export export = {.notices = licence_notices, .minutes = GRADESCOPE_MINUTES_DEFAULT};
    const GOptionEntry entries[] = {
        TEXT_OPTION("out", &export.out, "PATH",
                    "The kit's or the page's folder, or the zip file for Gradescope"),
        FLAG_OPTION("allow-leaks", &export.allow_leaks,
                    "Write the kit or the page even if it gives away something hidden"),
        TEXT_OPTION("runtime", &export.runtime, "DIR",
                    "The page's runtime, if it is not installed with pegmark"),
        OPTION(INT, "minutes", &export.minutes, "N",
               "Gradescope's autograder timeout (default: " G_STRINGIFY(
                   GRADESCOPE_MINUTES_DEFAULT) ")"),
        LIST_OPTION("package", &export.packages, "NAME", "Have Gradescope install this too"),
        {0},
    };
    Syntax syntax = {&export_command, entries, NULL, 1, 1};
    if (!options_parse(&options, &syntax, argv, error))
        return FAULT_CALLER;
    const ExportTarget *target = find_target(options.arguments[0], error);
    return target && check_options(target, &export, error) &&
                   write_export(target, export, &options, error)
               ? STATUS_OK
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
