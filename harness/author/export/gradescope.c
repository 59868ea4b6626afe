#include "author/export/bundle.h"
#include "base/embed.h"
#include "base/sizes.h"
#include "base/system/transaction.h"
#include "base/system/zip.h"
#include "grade/submission/submission.h"
#include "report/report.h"

#include <inttypes.h>
#include <sys/utsname.h>

// Grading is stopped this long before Gradescope's own timeout, which would leave no message.
#define RESERVE_SECONDS 30

// For building, and for explaining the first failures.
#define OVERHEAD_SECONDS 60
#define EXPLAINED_CASES 20

#define LONGEST_MINUTES 40
#define USUAL_MEMORY_MB 768

// The default image's own JDK is 11, which lacks records and text blocks.
#define JAVA_VERSION "17"

EMBED_TEXT(gradescope_setup, "harness/author/export/assets/setup.sh");
EMBED_TEXT(gradescope_run, "harness/author/export/assets/run_autograder");

// setup.sh grades it once, and then deletes it.
static bool add_reference(Bundle *bundle, GError **error)
{
    char *path = bundle->export->suite->reference;
    if (!path || !g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(Submission) reference = submission_load((char *[]){path, NULL}, NULL, error);
    FOR_EACH_FILE (file, reference ? reference->files : NULL)
        fileset_put(bundle->files, arena_printf(bundle->export->arena, "reference/%s", file->name),
                    file->content);
    return reference != NULL;
}

static bool add_setup(Bundle *bundle, char *const *packages, GError **error)
{
    const Suite *suite = bundle->export->suite;
    g_autoptr(GString) needs = g_string_new(NULL);
    const Language *language;
    for (size_t i = 0; (language = language_at(i)); i++) {
        if (!build_allows(&suite->build, language->name) &&
            !g_ptr_array_find(bundle->languages, language, NULL))
            continue;
        if (language == &LANGUAGE_JAVA)
            g_string_append(needs,
                            "need_java " JAVA_VERSION " openjdk-" JAVA_VERSION "-jdk-headless\n");
        else
            g_string_append_printf(needs, "need %s %s\n", language->package, language->version[0]);
    }
    FOR_EACH (const BuildSettings *, build, suite->builds) {
        g_auto(GStrv) names =
            g_strsplit(build->framework ? build->framework->package ?: "" : "", " ", -1);
        for (char **name = names; *name; name++)
            if (!strstr(needs->str, *name))
                g_string_append_printf(needs, "need %s\n", *name);
        if (build->command && !strstr(needs->str, "need make"))
            g_string_append(needs, "need make make\n");
        // Tests of C programs are C++.
        if (build->framework && build->framework->language->is_native &&
            !strstr(needs->str, "need g++"))
            g_string_append(needs, "need g++ g++\n");
    }
    if (suite->late && (suite->late->zone || suite->late->lacks_zones))
        g_string_append(needs, "[[ -d /usr/share/zoneinfo/America ]] || need tzdata\n");
    for (; packages && *packages; packages++) {
        if (!g_ascii_isalnum(**packages) ||
            (*packages)[strspn(*packages, G_CSET_a_2_z G_CSET_DIGITS "+.-")])
            return fail(error, FAULT_CALLER,
                        "`%s` is not the name of an Ubuntu package; give --package once for each",
                        *packages);
        g_string_append_printf(needs, "need %s\n", *packages);
    }
    g_autoptr(GString) script = g_string_new(gradescope_setup);
    g_string_replace(script, "# @NEEDS@\n", needs->str, 1);
    bundle_put_text(bundle, "setup.sh", script->str);
    return true;
}

static void add_runner(Bundle *bundle, int seconds)
{
    g_autofree char *number = g_strdup_printf("%d", seconds);
    g_autoptr(GString) script = g_string_new(gradescope_run);
    g_string_replace(script, "@SECONDS@", number, 1);
    g_string_replace(script, "@NOT_GRADED@", GRADESCOPE_NOT_GRADED, 1);
    bundle_put_text(bundle, "run_autograder", script->str);
}

// For a program that hangs in every case.
static int64_t slowest_grading_seconds(const Suite *suite)
{
    int64_t total_ms = 0;
    int explained = 0;
    FOR_EACH (const Case *, test, suite->cases) {
        int runs = !test->worth.hidden && explained++ < EXPLAINED_CASES ? 2 : 1;
        total_ms += runs * limits_wall_ms(&test->run.limits);
    }
    return total_ms / 1000 + OVERHEAD_SECONDS;
}

static void remark_on_limits(const Export *export)
{
    const Suite *suite = export->suite;
    int allowed = MIN(export->minutes, LONGEST_MINUTES);
    if (export->minutes > allowed)
        strings_add(export->remarks,
                    "Gradescope allows at most %d minutes, so the autograder stops by then",
                    allowed);
    int64_t minutes = (slowest_grading_seconds(suite) + RESERVE_SECONDS + 59) / 60;
    if (minutes > allowed)
        strings_add(export->remarks,
                    "a program that hangs in every case could take %" PRId64
                    " minutes, and gets no score after %d; lower limits.time%s",
                    minutes, allowed,
                    minutes > LONGEST_MINUTES
                        ? ""
                        : ", or raise Gradescope's timeout and pass it as --minutes");
    int64_t most_bytes = 0;
    FOR_EACH (const Case *, test, suite->cases)
        most_bytes = MAX(most_bytes, test->run.limits.memory_bytes);
    if (most_bytes > USUAL_MEMORY_MB * MB)
        strings_add(export->remarks,
                    "limits.memory is more than the %d MB that Gradescope's container has "
                    "at first; lower it, or choose a larger container",
                    USUAL_MEMORY_MB);
}

static void remark_on_host(const Export *export)
{
    const Suite *suite = export->suite;
    if (suite->build.languages && build_allows(&suite->build, "java"))
        strings_add(export->remarks, "setup.sh installs Java " JAVA_VERSION
                                     ", unless the image has a newer one; for Java "
                                     "21, add --package openjdk-21-jdk-headless");
    if (suite_has_shell_line(suite) && !export->packages)
        strings_add(export->remarks,
                    "setup.sh cannot tell what the suite's own commands need; name "
                    "any further Ubuntu packages with --package");
    if (suite->withheld->len > 0)
        strings_add(export->remarks,
                    "this suite is a student kit's, so the zip lacks the hidden cases");
    struct utsname machine;
    if (uname(&machine) == 0 && !g_str_equal(machine.machine, "x86_64"))
        strings_add(export->remarks, "the zip's pegmark runs only on %s machines", machine.machine);
}

bool export_gradescope(const Export *export, GError **error)
{
    const char *path = export->out;
    if (!g_str_has_suffix(path, ".zip") || g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, FAULT_CALLER, "%s is no zip file; write --out autograder.zip", path);
    Bundle *bundle = bundle_new(export, BUNDLE_FOR_STAFF, error);
    if (!bundle || !add_setup(bundle, export->packages, error) || !add_reference(bundle, error))
        return false;
    bundle_add_pegmark(bundle);
    add_runner(bundle, MIN(export->minutes, LONGEST_MINUTES) * 60 - RESERVE_SECONDS);
    remark_on_limits(export);
    remark_on_host(export);
    g_autoptr(GBytes) zip = zip_of_files(bundle->files, bundle_file_mode, error);
    g_autoptr(Transaction) transaction = transaction_new(NULL);
    return zip &&
           transaction_write(transaction, path, slice_of_bytes(zip), 0600, FILE_PRECIOUS, error) &&
           transaction_commit(transaction, error);
}
