#include "author/export/bundle.h"

#include "grade/judge/checker.h"

#define NAME_MAX_BYTES 100

void bundle_put_text(Bundle *bundle, const char *path, const char *text)
{
    g_autoptr(GBytes) content = bytes_from_string(text);
    fileset_put(bundle->files, path, content);
}

FileSet *bundle_build_files(const Bundle *bundle)
{
    FileSet *all = arena_fileset(bundle->export->arena);
    fileset_put_all(all, bundle->export->suite->build.files);
    for (guint i = 0; i < bundle->cases->len; i++) {
        const Case *test = bundle->cases->pdata[i];
        const FileSet *files = g_hash_table_lookup(
            bundle->export->suite->filesets, node_get(node_get(test->node, "build"), "files"));
        FOR_EACH_FILE (file, files) {
            GBytes *namesake = fileset_get(all, file->name);
            g_autofree char *name = namesake && namesake != file->content
                                        ? g_strdup_printf("case %u/%s", i + 1, file->name)
                                        : g_strdup(file->name);
            fileset_put(all, name, file->content);
        }
    }
    return all;
}

static char *portable_name(const char *name)
{
    // Windows keeps these for devices, with any extension.
    bool is_device = g_regex_match_simple("^(con|prn|aux|nul|com\\d|lpt\\d)(\\.|$)", name,
                                          G_REGEX_CASELESS, G_REGEX_MATCH_DEFAULT);
    GString *portable = g_string_new(is_device ? "_" : "");
    for (const char *at = name; *at && portable->len < NAME_MAX_BYTES; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool is_inside = at > name && at[1];
        bool is_fine = g_unichar_isalnum(character) || (is_inside && strchr(".-+", *at));
        g_string_append_unichar(portable, is_fine ? character : '_');
    }
    return g_string_free(portable, FALSE);
}

char *bundle_claim(Bundle *bundle, const char *folder, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *portable = portable_name(valid);
    g_autofree char *path = g_build_filename(folder, portable, NULL);
    size_t number = string_table_count(bundle->taken, g_utf8_casefold(path, -1));
    // No portable name has a "~", so a numbered one clashes with none.
    Arena *arena = bundle->export->arena;
    return number == 1 ? arena_copy(arena, path)
                       : arena_printf(arena, "%s/%zu~%s", folder, number, portable);
}

const char *bundle_add_data(Bundle *bundle, const char *name, GBytes *content)
{
    char *path = g_hash_table_lookup(bundle->data, content);
    if (!path) {
        g_autofree char *base = g_path_get_basename(name);
        path = bundle_claim(bundle, "files", base);
        g_hash_table_insert(bundle->data, content, path);
        fileset_put(bundle->files, path, content);
    }
    return path;
}

int bundle_file_mode(const File *file)
{
    return language_is_executable(slice_of_bytes(file->content)) ? 0755 : 0644;
}

// The checker as machine code, borrowed; NULL for a script, and for Java, whose classes are as good
// as source.
static GBytes *machine_code(const Recipe *recipe, const FileSet *built)
{
    if (recipe->kind == RECIPE_SOURCES)
        return recipe->language->is_native ? fileset_at(built, 0)->content : NULL;
    GBytes *executable = recipe->main ? fileset_get(recipe->files, recipe->main) : NULL;
    return language_is_machine_code(slice_of_bytes(executable)) ? executable : NULL;
}

static void add_checker_sources(Bundle *bundle, const char *folder, const Recipe *recipe)
{
    FOR_EACH_FILE (file, recipe->files) {
        g_autofree char *path = g_build_filename(folder, file->name, NULL);
        fileset_put(bundle->files, path, file->content);
    }
    if (recipe->language)
        g_ptr_array_add(bundle->languages, (void *)recipe->language);
}

static bool add_checker(Bundle *bundle, const char *source, GError **error)
{
    const Export *export = bundle->export;
    const char *const for_any_host[] = {"-O2", "-static", "-s", NULL};
    g_autoptr(Program) checker = checker_build(export->runner, source, for_any_host, error);
    if (!checker)
        return false;
    if (checker->problem)
        return fail(error, FAULT_HOST, "the checker %s does not build: %s", source,
                    checker->problem);

    const Recipe *recipe = checker->recipe;
    GBytes *code = machine_code(recipe, checker->files);
    char *path = NULL;
    if (code || bundle->audience == BUNDLE_FOR_STAFF)
        path = bundle_claim(bundle, "checkers", "checker");
    g_hash_table_insert(bundle->checkers, (char *)source, path);

    if (code)
        fileset_put(bundle->files, path, code);
    else if (path)
        add_checker_sources(bundle, path, recipe);
    else
        strings_add(export->remarks,
                    "the checker %s cannot be handed out without its source, so "
                    "the kit only names the cases that it judges; write it in "
                    "C or C++ to let students run them",
                    source);
    if (code && recipe->kind == RECIPE_EXECUTABLE)
        strings_add(export->remarks,
                    "the checker %s is copied as it is; name its sources "
                    "instead to have it linked for any Linux",
                    source);
    return true;
}

static bool choose_cases(Bundle *bundle, GError **error)
{
    const GPtrArray *cases = bundle->export->suite->cases;
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    FOR_EACH (const Case *, test, cases) {
        bool can_run = !test->worth.hidden || bundle->audience == BUNDLE_FOR_STAFF;
        FOR_EACH (const Case *, needed, test->worth.needs)
            can_run &= g_hash_table_contains(chosen, needed);
        const char *checker = test->checks.checker ?: test->checks.interactor;
        if (can_run && checker && !g_hash_table_contains(bundle->checkers, checker) &&
            !add_checker(bundle, checker, error))
            return false;
        if (can_run && (!checker || g_hash_table_lookup(bundle->checkers, checker)) &&
            g_hash_table_add(chosen, (void *)test))
            g_ptr_array_add(bundle->cases, (void *)test);
    }
    return true;
}

Bundle *bundle_new(const Export *export, Audience audience, GError **error)
{
    Arena *arena = export->arena;
    Bundle *bundle = ARENA_NEW(arena, Bundle);
    *bundle = (Bundle){
        .export = export,
        .audience = audience,
        .files = arena_fileset(arena),
        .cases = arena_array(arena),
        .case_texts = arena_table(arena),
        .checkers = arena_table(arena),
        .languages = arena_array(arena),
        .taken = arena_keep(arena, string_table_new(), (GDestroyNotify)g_hash_table_unref),
        .data = arena_table_by(arena, g_bytes_hash, g_bytes_equal),
    };
    if (!choose_cases(bundle, error))
        return NULL;
    bundle_add_suite(bundle);
    return bundle;
}

void bundle_add_pegmark(Bundle *bundle)
{
    fileset_put(bundle->files, "pegmark", bundle->export->pegmark);
    bundle_put_text(bundle, "NOTICES.txt", bundle->export->notices);
}
