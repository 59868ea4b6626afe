// The site is the runtime's files, and suite.json: a kit's suite, with what the page says about it.
// harness/apps/page/site/ reads that.
#include "author/export/bundle.h"
#include "base/disk.h"
#include "base/text.h"
#include "base/version.h"
#include "grade/build/compiler.h"
#include "grade/build/memory_checks.h"
#include "report/json.h"

#define RUNTIME_FILE_MAX_BYTES (256 * MB)
#define PACK ".pack"
#define PYTHON_PACK "python3.%d"
#define HOW_TO_GET_IT                                                                              \
    "install the package pegmark-page, or run `make page` in pegmark's sources; a pegmark that "   \
    "lies elsewhere then needs --runtime with the path of build/page"
enum {
    PACK_DIGITS = 16,
    PYTHON_MINORS = 100,
};

static bool page_takes(const Suite *suite, const Language *language)
{
    return !suite->build.run && build_allows(&suite->build, language->name);
}

static bool needs_pack(const Suite *suite, const char *pack)
{
    const Language *language;
    for (size_t i = 0; (language = language_at(i)); i++)
        if (page_takes(suite, language) && g_strv_contains(language->page_packs, pack))
            return true;
    return g_str_equal(pack, "grader");
}

// Those that the suite allows and the page does or does not run, as in "C++, C or Python".
static char *name_languages(const Suite *suite, bool is_run)
{
    g_autoptr(GPtrArray) titles = g_ptr_array_new();
    const Language *language;
    for (size_t i = 0; (language = language_at(i)); i++)
        if (page_takes(suite, language) && (*language->page_packs != NULL) == is_run)
            g_ptr_array_add(titles, (char *)language->title);
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < titles->len; i++)
        g_string_append_printf(names, "%s%s",
                               i == 0                ? ""
                               : i + 1 < titles->len ? ", "
                                                     : " or ",
                               (char *)titles->pdata[i]);
    return g_string_free(names, FALSE);
}

// What the case needs that a browser lacks, or NULL. `language` is that for the whole suite.
static const char *obstacle(const Suite *suite, const Case *test, const GPtrArray *withheld,
                            const char *language)
{
    FOR_EACH (const Case *, needed, test->worth.needs)
        if (needed->worth.hidden || cases_find(withheld, needed->name))
            return "another case that is left out";
    if (case_is_group(test))
        return NULL;
    if (test->build->run || test->shell_line)
        return "a shell command";
    bool checks_memory = needs_pack(suite, "clang") &&
                         (test->checks.memory_check || memory_checks_are_asked_for(test->build));
    return language                  ? language
           : test->checks.unit_test  ? "a unit test framework"
           : checks_memory           ? "a memory check"
           : test->checks.interactor ? "an interactor"
           : test->checks.checker    ? "a checker"
                                     : NULL;
}

// Moves the public cases that the page cannot run to `shown->withheld`. Returns why, by name.
static json_t *withhold_cases(const Export *export, Suite *shown)
{
    const Suite *suite = export->suite;
    g_autofree char *taken = name_languages(suite, true);
    g_autofree char *language = *taken ? NULL : name_languages(suite, false);
    json_t *reasons = json_object();
    FOR_EACH (Case *, test, suite->cases) {
        const char *needed =
            test->worth.hidden ? NULL : obstacle(suite, test, shown->withheld, language);
        g_ptr_array_add(needed ? shown->withheld : shown->cases, test);
        if (!needed)
            continue;
        g_autofree char *name = text_label(test->name);
        json_object_set_new(reasons, name,
                            json_sprintf("This page cannot run it, since it needs %s.", needed));
        strings_add(export->remarks, "the page will not run the case %s, which needs %s", name,
                    needed);
    }
    g_ptr_array_extend(shown->withheld, suite->withheld, NULL, NULL);
    return reasons;
}

// What the grader holds against a program, and the page does not.
static json_t *list_limits(const Export *export)
{
    static const char *const by_flag[][2] = {
        {"-fsanitize=", "The grader also watches for such things as undefined behaviour, which "
                        "this page cannot. Any case may fail there for that."},
        {"-Werror", "On the grader a warning stops the build, and its compiler warns of some "
                    "things that this page's does not."},
    };
    json_t *limits = json_array();
    for (size_t i = 0; i < G_N_ELEMENTS(by_flag); i++)
        for (char **flag = export->suite->build.flags; *flag; flag++)
            if (g_str_has_prefix(*flag, by_flag[i][0])) {
                json_array_append_new(limits, json_string(by_flag[i][1]));
                strings_add(export->remarks,
                            "the page cannot do as g++ does with %s, and tells students so", *flag);
                break;
            }
    return limits;
}

static json_t *suite_files_to_json(const Bundle *kit)
{
    json_t *files = json_object();
    FOR_EACH_FILE (file, kit->files) {
        Slice content = slice_of_bytes(file->content);
        g_autofree char *base64 = g_base64_encode((const guchar *)content.data, content.length);
        json_object_set_new(files, file->name, json_string(base64));
    }
    return files;
}

static bool check_runtime(const char *runtime, GError **error)
{
    g_autofree char *mark = g_build_filename(runtime, PAGE_VERSION_FILE, NULL);
    g_autofree char *label = text_label(runtime);
    if (disk_holds(mark, slice_of_string(PEGMARK_VERSION "\n")))
        return true;
    return fail(error, FAULT_HOST, "the page's runtime %s %s; " HOW_TO_GET_IT,
                g_file_test(mark, G_FILE_TEST_EXISTS) ? "is for another version of pegmark in"
                                                      : "is not in",
                label);
}

// The runtime has a pack for each Python, such as python3.11.pack. This gives the minor version of
// the oldest that takes all that the grader's does, or else of the newest.
static int choose_python(const char *runtime, int of_grader)
{
    int chosen = 0;
    for (int minor = 0; minor < PYTHON_MINORS && (!chosen || chosen < of_grader); minor++) {
        g_autofree char *path = g_strdup_printf("%s/" PYTHON_PACK PACK, runtime, minor);
        chosen = g_file_test(path, G_FILE_TEST_EXISTS) ? minor : chosen;
    }
    return chosen;
}

// A pack is named after its content, so that a browser can keep it for good. `packs` gets the name.
static bool add_runtime(FileSet *site, json_t *packs, const Export *export, int python,
                        GError **error)
{
    g_autofree char *python_file = g_strdup_printf(PYTHON_PACK PACK, python);
    g_autoptr(GDir) folder = g_dir_open(export->runtime, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *pack = g_str_equal(name, python_file) ? g_strdup("python")
                                : g_str_has_suffix(name, PACK)
                                    ? g_strndup(name, strlen(name) - strlen(PACK))
                                    : NULL;
        if (pack && !needs_pack(export->suite, pack))
            continue;
        g_autofree char *path = g_build_filename(export->runtime, name, NULL);
        g_autoptr(GBytes) content = disk_read(path, RUNTIME_FILE_MAX_BYTES, error);
        if (!content)
            return false;
        g_autofree char *digest =
            pack ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, content) : NULL;
        g_autofree char *file =
            pack ? g_strdup_printf("%s-%.*s" PACK, pack, PACK_DIGITS, digest) : g_strdup(name);
        fileset_put(site, file, content);
        if (pack)
            json_object_set_new(
                packs, pack,
                json_pack("{ss sI}", "file", file, "bytes", (json_int_t)g_bytes_get_size(content)));
    }
    return true;
}

// Returns the minor version of the page's Python, and says so where that is not this machine's,
// which is taken for the grader's.
static int settle_python(const Export *export, json_t *assignment)
{
    g_autofree char *words = page_takes(export->suite, &LANGUAGE_PYTHON)
                                 ? compiler_version(export->runner, &LANGUAGE_PYTHON, NULL)
                                 : NULL;
    const char *version = words ? strchr(words, ' ') + 1 : "";
    json_object_set_new(assignment, "python", json_string(version));
    int of_grader =
        g_str_has_prefix(version, "3.") ? (int)g_ascii_strtoll(version + 2, NULL, 10) : 0;
    int chosen = choose_python(export->runtime, of_grader);
    if (of_grader && chosen != of_grader) {
        json_array_append_new(json_object_get(assignment, "limits"),
                              json_sprintf("This page has Python 3.%d, and the grader 3.%d. What "
                                           "only one of them has may fail on the other.",
                                           chosen, of_grader));
        strings_add(
            export->remarks,
            "the page has Python 3.%d in place of this machine's 3.%d, and tells students so",
            chosen, of_grader);
    }
    return chosen;
}

static bool runs_cases(const Suite *shown)
{
    FOR_EACH (const Case *, test, shown->cases)
        if (!test->worth.hidden && !case_is_group(test))
            return true;
    return false;
}

static json_t *describe_assignment(const Export *export)
{
    g_autofree char *name = text_label(export->suite->name);
    g_autofree char *languages = name_languages(export->suite, true);
    g_autofree char *others = name_languages(export->suite, false);
    if (*languages && *others)
        strings_add(
            export->remarks,
            "the suite allows %s, which the page cannot run; `languages` says what it allows",
            others);
    return json_pack("{ss ss so s{}}", "name", name, "languages", languages, "limits",
                     list_limits(export), "packs");
}

bool export_page(const Export *export, GError **error)
{
    if (!check_runtime(export->runtime, error))
        return false;
    Suite shown = *export->suite;
    shown.cases = arena_array(export->arena);
    shown.withheld = arena_array(export->arena);
    json_t *reasons = withhold_cases(export, &shown);
    g_autoptr(json_t) assignment = describe_assignment(export);
    json_object_set_new(assignment, "not_run", reasons);
    json_object_set_new(assignment, "runs_cases", json_boolean(runs_cases(&shown)));
    int python = settle_python(export, assignment);

    Export of_shown = *export;
    of_shown.suite = &shown;
    Bundle *kit = bundle_new(&of_shown, BUNDLE_FOR_STUDENTS, error);
    if (!kit)
        return false;
    kit->export = export; // a withheld case's checker is still a secret
    g_autoptr(FileSet) site = fileset_new();
    if (!handout_review(kit, "page", error) ||
        !add_runtime(site, json_object_get(assignment, "packs"), export, python, error))
        return false;

    json_object_set_new(assignment, "files", suite_files_to_json(kit));
    GString *text = g_string_new(NULL);
    json_print(text, assignment, JSON_COMPACT | JSON_SORT_KEYS);
    g_autoptr(GBytes) content = g_string_free_to_bytes(text);
    fileset_put(site, "suite.json", content);
    return handout_write(export, "page", site, error);
}
