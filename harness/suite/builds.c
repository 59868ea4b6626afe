#include "suite/builds.h"

#include "suite/named_files.h"

char *read_command(Reader *reader, Field field)
{
    char *command = read_string(reader, field);
    if (command && !*command)
        reader_fail(reader, field.node->place, "`%s` is empty; write a command", field.key);
    return command;
}

static GStrv read_languages(Reader *reader, Field list)
{
    if (!list.node)
        return NULL;
    size_t count = field_count(list);
    if (count == 0)
        reader_fail(reader, list.node->place,
                    "`languages` is empty, so nothing could be graded; name some, or remove it");
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (size_t i = 0; language_at(i); i++)
        g_ptr_array_add(known, (char *)language_at(i)->name);
    GStrv names = arena_keep(reader->arena, g_new0(char *, count + 1), g_free);
    for (size_t i = 0; i < count; i++)
        names[i] = known->pdata[read_word(reader, field_item(list, i), (void *)known->pdata, 0)];
    return names;
}

static GStrv read_required_files(Reader *reader, Field list)
{
    size_t count = field_count(list);
    GStrv names = count ? arena_keep(reader->arena, g_new0(char *, count + 1), g_free) : NULL;
    for (size_t i = 0; i < count; i++) {
        Field item = field_item(list, i);
        names[i] = read_name(reader, item);
        if (names[i] && (!fileset_name_is_safe(names[i]) || strpbrk(names[i], "\\*")))
            reader_fail(
                reader, item.node->place,
                "%s is not the name of one file within a submission; write a name such as main.c",
                reader_quote(reader, names[i]));
    }
    return names;
}

static void read_build_keys(Reader *reader, Field section, BuildSettings *build)
{
    const Node *map = read_section(reader, section, SECTION_BUILD);
    build->flags = read_arguments(reader, field(map, "flags"), build->flags);
    if (node_get(map, "files") || !build->files)
        build->files = read_fileset(reader, field(map, "files"));
    build->command = read_command(reader, field(map, "command")) ?: build->command;
    if (node_get(map, "command") && !build->run && !build->is_for_shell)
        reader_fail(reader, node_key(map, "command")->place,
                    "`build.command` does not say how to start the program; add `run` beside "
                    "`build`, as in `run: ./a.out`");
}

void read_suite_build(Reader *reader, const Node *top, Suite *suite)
{
    BuildSettings *build = &suite->build;
    build->flags = ARENA_NEW(reader->arena, char *);
    build->run = read_command(reader, field(top, "run"));
    build->languages = read_languages(reader, field(top, "languages"));
    build->required_files = read_required_files(reader, field(top, "required_files"));
    read_build_keys(reader, field(top, "build"), build);
    reader->builds = suite->builds = arena_array(reader->arena);
    g_ptr_array_add(suite->builds, build);
}

static void find_tests(Reader *reader, Case *test, BuildSettings *build)
{
    build->tests = framework_find_tests(build->files, (const char **)&test->checks.unit_test);
    g_autoptr(Source) source = build->tests ? source_read(build->tests, NULL) : NULL;
    build->framework = framework_of(source);
    Place place = node_get(test->node, "test")->place;
    if (!build->tests)
        reader_fail(reader, place,
                    "`test` needs a file of " FRAMEWORK_TITLES
                    " tests in `build.files`; add it there, or use `pegmark add --tests FILE`");
    else if (!*test->checks.unit_test)
        reader_fail(reader, place, "`test` names no test; write its id");
}

static BuildSettings *add_build(Reader *reader, BuildSettings settings)
{
    BuildSettings *build = ARENA_NEW(reader->arena, BuildSettings);
    *build = settings;
    g_ptr_array_add(reader->builds, build);
    return build;
}

// Calls share a program where they can, but a hidden call never shares one with a public call.
static const BuildSettings *add_call(Reader *reader, Case *test, BuildSettings own)
{
    BuildSettings *shared = NULL;
    for (guint i = 0; !shared && i < reader->builds->len; i++) {
        BuildSettings *build = reader->builds->pdata[i];
        own.calls = build->calls;
        if (build->calls && build->has_hidden_calls == test->worth.hidden &&
            g_str_equal(build->calls->setup, test->call.setup) && builds_are_equal(build, &own))
            shared = build;
    }
    if (!shared) {
        own.calls = ARENA_NEW(reader->arena, CallSet);
        *own.calls = (CallSet){test->call.setup, arena_array(reader->arena)};
        own.has_hidden_calls = test->worth.hidden;
        shared = add_build(reader, own);
    }
    test->call.number = shared->calls->codes->len;
    g_ptr_array_add(shared->calls->codes, test->call.code);
    return shared;
}

// It becomes the first of the required files, which is where a program starts.
static void read_program(Reader *reader, Field program, BuildSettings *build)
{
    GStrv own = read_required_files(reader, program);
    if (!own || !own[0] || own[1]) {
        reader_fail(reader, program.node->place, "`program` needs one file; write it as in ex1.py");
        return;
    }
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_add(all, build->program = own[0]);
    for (char **name = build->required_files; name && *name; name++)
        if (!g_str_equal(*name, own[0]))
            g_strv_builder_add(all, *name);
    build->required_files =
        arena_keep(reader->arena, g_strv_builder_end(all), (GDestroyNotify)g_strfreev);
}

const BuildSettings *read_case_build(Reader *reader, Case *test)
{
    BuildSettings own = *test->build;
    own.is_for_shell = test->shell_line && !own.run;
    if (node_get(test->node, "program"))
        read_program(reader, field(test->node, "program"), &own);
    if (node_get(test->node, "build"))
        read_build_keys(reader, field(test->node, "build"), &own);
    if (test->checks.unit_test && !reader->error)
        find_tests(reader, test, &own);
    if (test->call.code && !reader->error)
        return add_call(reader, test, own);
    for (guint i = 0; i < reader->builds->len; i++)
        if (reader->error || builds_are_equal(reader->builds->pdata[i], &own))
            return reader->builds->pdata[i];
    return add_build(reader, own);
}

static void add_contents(GHashTable *contents, const FileSet *files)
{
    for (size_t i = 0; i < fileset_count(files); i++)
        g_hash_table_add(contents, fileset_at(files, i)->content);
}

// Students see the name of a hidden case, and a test's parameters are its input and its answer.
static void hide_parameters(Suite *suite)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < suite->cases->len; i++)
        g_hash_table_add(names, ((Case *)suite->cases->pdata[i])->name);
    for (guint i = 0; i < suite->cases->len; i++) {
        Case *test = suite->cases->pdata[i];
        g_autofree char *stem =
            test->worth.hidden && test->checks.unit_test
                ? framework_name_without_values(test->build->framework, test->checks.unit_test,
                                                test->name)
                : NULL;
        for (int number = 1; stem && g_hash_table_contains(names, test->name); number++)
            test->name = arena_keep(suite->arena, g_strdup_printf("%s #%d", stem, number), g_free);
        g_hash_table_add(names, test->name);
    }
}

void mark_secret_builds(Suite *suite)
{
    hide_parameters(suite);
    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) hidden_tests = g_hash_table_new(NULL, NULL);
    add_contents(open, suite->build.files);
    for (guint i = 0; i < suite->cases->len; i++) {
        const Case *test = suite->cases->pdata[i];
        if (!test->worth.hidden && g_hash_table_add(open, (void *)test->build))
            add_contents(open, test->build->files);
        if (test->worth.hidden && test->build->tests)
            g_hash_table_add(hidden_tests, test->build->tests->content);
    }
    for (guint i = 1; i < suite->builds->len; i++) {
        BuildSettings *build = suite->builds->pdata[i];
        build->has_hidden_tests =
            build->tests && g_hash_table_contains(hidden_tests, build->tests->content);
        build->is_secret = build->has_hidden_calls || (!g_hash_table_contains(open, build) &&
                                                       build->command != suite->build.command);
        for (size_t j = 0; j < fileset_count(build->files); j++)
            build->is_secret |= !g_hash_table_contains(open, fileset_at(build->files, j)->content);
    }
}

void mark_sibling_programs(Suite *suite)
{
    const char *first = NULL;
    bool are_several = false;
    for (guint i = 0; i < suite->builds->len; i++) {
        const char *program = ((const BuildSettings *)suite->builds->pdata[i])->program;
        first = first ?: program;
        are_several |= program && !g_str_equal(program, first);
    }
    for (guint i = 0; i < suite->builds->len; i++)
        ((BuildSettings *)suite->builds->pdata[i])->has_siblings = are_several;
}
