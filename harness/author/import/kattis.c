#include "author/import/kattis.h"

#include "base/disk.h"
#include "base/text.h"
#include "grade/submission/submission.h"

char *kattis_find_package(const char *folder)
{
    g_autofree char *path = g_canonicalize_filename(folder, NULL);
    for (char *data = path + strlen(path); data; data = g_strrstr(path, "/data")) {
        bool is_whole_name = !*data || !data[strlen("/data")] || data[strlen("/data")] == '/';
        *data = '\0';
        g_autofree char *problem = g_build_filename(path, "problem.yaml", NULL);
        if (is_whole_name && g_file_test(problem, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
    return NULL;
}

// From the case's own file, or else from the nearest group that has the key.
static const Node *setting_of(Package *package, const char *stem, const char *key)
{
    g_autofree char *folder = g_path_get_dirname(stem);
    g_autofree char *own = g_strconcat(strrchr(stem, '/') + 1, ".yaml", NULL);
    const Node *found = node_get(package_file(package, folder, own), key);
    for (char *slash; !found && (slash = strrchr(folder, '/')); *slash = '\0') {
        found = node_get(package_group(package, folder), key);
        if (g_str_equal(slash, "/data"))
            break;
    }
    return found;
}

static const char *find_validator(Package *package)
{
    const char *own = package_path(package, package->folder, "output_validator");
    const char *legacy = package_path(package, package->folder, "output_validators");
    bool is_unused = package_says(package, "validation", "default");
    g_autoptr(GDir) folder = legacy && !own && !is_unused ? g_dir_open(legacy, 0, NULL) : NULL;
    g_autoptr(GPtrArray) names = strings_new();
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (*name != '.')
            g_ptr_array_add(names, g_strdup(name));
    text_sort(names);
    if (names->len > 1)
        import_leave_out(
            package->import,
            "A case has one checker here, so of the output validators only %s is used.",
            (char *)names->pdata[0]);
    return own ?: names->len > 0 ? package_path(package, legacy, names->pdata[0]) : NULL;
}

// What the default validator does with these arguments.
static char *comparison_for(Package *package, char **words)
{
    bool minds_case = false, minds_spaces = false;
    const char *absolute = NULL, *relative = NULL;
    for (; *words; words++) {
        bool is_tolerance =
            words[1] &&
            g_regex_match_simple("^float_(absolute_|relative_)?tolerance$", *words, G_REGEX_RAW, 0);
        minds_case |= g_str_equal(*words, "case_sensitive");
        minds_spaces |= g_str_equal(*words, "space_change_sensitive");
        absolute = is_tolerance && !strstr(*words, "relative") ? words[1] : absolute;
        relative = is_tolerance && !strstr(*words, "absolute") ? words[1] : relative;
        if (!is_tolerance && !g_str_equal(*words, "case_sensitive") &&
            !g_str_equal(*words, "space_change_sensitive"))
            import_leave_out(package->import,
                             "The validator's argument `%s` is unknown, and was left out.", *words);
        words += is_tolerance;
    }
    double distance = g_ascii_strtod(absolute ?: "0", NULL),
           percent = 100 * g_ascii_strtod(relative ?: "0", NULL);
    const char *tolerance =
        arena_printf(package->arena, ", tolerance: [%.12g, %.12g%%]", distance, percent);
    return arena_printf(package->arena, "compare: {whitespace: %s%s%s}",
                        minds_spaces ? "exact" : "collapse, line_breaks: ignore",
                        minds_case ? "" : ", letter_case: ignore",
                        absolute || relative ? tolerance : "");
}

static char *limits_of(Package *package)
{
    static const char *const keys[][3] = {
        {"time_limit", "time", "s"}, {"memory", "memory", "MB"}, {"output", "output", "MB"}};
    const Node *limits = package_setting(package, "limits");
    g_autoptr(GString) entry = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *value = package_text(limits, keys[i][0]);
        if (value)
            g_string_append_printf(entry, "%s%s: %.10g%s", entry->len ? ", " : "", keys[i][1],
                                   g_ascii_strtod(value, NULL), keys[i][2]);
        else if (package->folder)
            import_leave_out(package->import,
                             "The package states no %s limit, so the suite's applies.", keys[i][1]);
    }
    return entry->len ? arena_printf(package->arena, "limits: {%s}", entry->str) : NULL;
}

static const char *text_of(Package *package, const char *stem, const char *key,
                           const char *extension)
{
    const Node *node = setting_of(package, stem, key);
    g_autofree char *path = g_strconcat(stem, extension, NULL);
    g_autoptr(GBytes) content = node ? NULL : disk_read(path, MB, NULL);
    return node      ? node->text
           : content ? arena_text(package->arena, slice_trim(slice_of_bytes(content)))
                     : NULL;
}

static void settle_judging(Package *package, const char *validator, const char *stem,
                           NewCase *wanted)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)package_words(
                                     package, package_setting(package, "validator_flags")));
    const Node *own = setting_of(package, stem, "output_validator_args")
                          ?: setting_of(package, stem, "output_validator_flags");
    g_strv_builder_addv(builder, (const char **)package_words(package, own));
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    bool is_interactive = package_says(package, "type", "interactive") ||
                          package_says(package, "validation", "interactive");
    *(is_interactive ? &wanted->interactor : &wanted->checker) = wanted->checker ?: validator;
    if (is_interactive)
        wanted->checker = NULL;
    if (wanted->checker || wanted->interactor)
        new_case_add_entry(package->arena, wanted,
                           new_case_list(package->arena, "checker_args", arguments));
    else if (package->folder || *arguments)
        new_case_add_entry(package->arena, wanted, comparison_for(package, arguments));
}

static void settle_case(Package *package, const char *validator, const char *stem, NewCase *wanted)
{
    Arena *arena = package->arena;
    GStrv args = package_words(package, setting_of(package, stem, "args"));
    wanted->args = *args ? args : wanted->args;
    wanted->hint = wanted->hint ?: text_of(package, stem, "hint", ".hint");
    wanted->description = wanted->description ?: text_of(package, stem, "description", ".desc");
    char *files = arena_printf(arena, ".=%s.files", stem);
    if (g_file_test(files + strlen(".="), G_FILE_TEST_IS_DIR)) {
        wanted->files = arena_strings_with(arena, wanted->files, files);
        wanted->is_imported = true;
    }
    settle_judging(package, validator, stem, wanted);
    new_case_add_entry(arena, wanted, limits_of(package));
    // Its time limits are meant for optimized programs.
    const BuildSettings *build = &package->import->suite->build;
    if (package->folder && !*build->flags && !build->run &&
        (build_allows(build, LANGUAGE_CXX.name) || build_allows(build, LANGUAGE_C.name)))
        new_case_add_entry(arena, wanted, "build: {flags: [-O2]}");
}

static bool check_kind(Package *package, const char *validator)
{
    static const char *const folders[][2] = {
        {"include", "The files that the package adds to each submission, in include/, were left "
                    "out; name them in `build.files`."},
        {"graders", "The package's own grader was left out."},
        {"static_validator", "The static validator was left out."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        if (package_path(package, package->folder, folders[i][0]))
            import_leave_out(package->import, "%s", folders[i][1]);
    if (package_says(package, "validation", "score"))
        import_leave_out(
            package->import,
            "The validator's score.txt counts up to the points of a case. Set those to "
            "the best score that it gives.");
    if (package->import->error)
        return false;
    if (package_says(package, "type", "multi-pass") ||
        package_says(package, "type", "submit-answer"))
        return fail(&package->import->error, FAULT_CALLER,
                    "this problem is multi-pass or submit-answer, which pegmark cannot judge; "
                    "nothing was changed");
    if (!validator && (package_says(package, "type", "interactive") ||
                       package_says(package, "validation", "custom")))
        return fail(
            &package->import->error, FAULT_CALLER,
            "the package needs an output validator, but has none; add it as output_validator/");
    return true;
}

// The validator's files with the constants filled in, or NULL if it names none.
static const FileSet *fill_in_validator(Package *package, const char *validator)
{
    g_autoptr(Submission) loaded =
        validator ? submission_load((char *[]){(char *)validator, NULL}, NULL, NULL) : NULL;
    if (!loaded)
        return NULL;
    FileSet *files = arena_fileset(package->arena);
    FOR_EACH_FILE (file, loaded->files)
        fileset_put(files, file->name, package_fill_in(package, file->content));
    return fileset_equal(files, loaded->files) ? NULL : files;
}

void kattis_settle_cases(Import *import, const char *folder, const GPtrArray *stems)
{
    static const int success = 0;
    Package package = {import, import->arena, folder, arena_table(import->arena)};
    const char *validator = folder ? find_validator(&package) : NULL;
    if (folder && !check_kind(&package, validator))
        return;
    const FileSet *filled = import->model->checker ? NULL : fill_in_validator(&package, validator);
    for (guint i = 0; i < stems->len; i++) {
        NewCase *wanted = &g_array_index(import->cases, NewCase, i);
        settle_case(&package, validator, stems->pdata[i], wanted);
        wanted->checker_files = filled;
        wanted->exit_code = folder ? wanted->exit_code ?: &success : wanted->exit_code;
    }
    if (folder)
        kattis_award_points(&package, stems);
}
