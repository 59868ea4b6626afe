#include "suite/sections.h"

#include "suite/named_files.h"

char *read_command(Reader *reader, Field field)
{
    char *command = read_string(reader, field);
    if (command && !*command)
        reader_fail(reader, field.node->place, "`%s` is empty; write a command", field.key);
    return command;
}

static void *read_language(Reader *reader, Field item)
{
    GPtrArray *known = arena_array(reader->arena);
    for (size_t i = 0; language_at(i); i++)
        g_ptr_array_add(known, (char *)language_at(i)->name);
    return known->pdata[read_word(reader, item, (void *)known->pdata, 0)];
}

static void *read_required_file(Reader *reader, Field item)
{
    char *name = read_name(reader, item);
    if (name && (!fileset_name_is_safe(name) || strpbrk(name, "\\*")))
        reader_fail(
            reader, item.node->place,
            "%s is not the name of one file within a submission; write a name such as main.c",
            reader_quote(reader, name));
    return name;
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
    Field languages = field(top, "languages");
    build->languages = read_strings(reader, languages, read_language);
    if (languages.node && !build->languages)
        reader_fail(reader, languages.node->place,
                    "`languages` is empty, so nothing could be graded; name some, or remove it");
    build->required_files = read_strings(reader, field(top, "required_files"), read_required_file);
    read_build_keys(reader, field(top, "build"), build);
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
    g_ptr_array_add(reader->suite->builds, build);
    return build;
}

// Calls share a program where they can, but a hidden call never shares one with a public call.
static const BuildSettings *add_call(Reader *reader, Case *test, BuildSettings own)
{
    BuildSettings *shared = NULL;
    for (guint i = 0; !shared && i < reader->suite->builds->len; i++) {
        BuildSettings *build = reader->suite->builds->pdata[i];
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
    GStrv own = read_strings(reader, program, read_required_file);
    if (!own || !own[0] || own[1]) {
        reader_fail(reader, program.node->place, "`program` needs one file; write it as in ex1.py");
        return;
    }
    GPtrArray *all = arena_array(reader->arena);
    g_ptr_array_add(all, build->program = own[0]);
    for (char **name = build->required_files; name && *name; name++)
        if (!g_str_equal(*name, own[0]))
            g_ptr_array_add(all, *name);
    build->required_files = (GStrv)all->pdata;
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
    FOR_EACH (BuildSettings *, build, reader->suite->builds)
        if (reader->error || builds_are_equal(build, &own))
            return build;
    return add_build(reader, own);
}

static void add_contents(GHashTable *contents, const FileSet *files)
{
    FOR_EACH_FILE (file, files)
        g_hash_table_add(contents, file->content);
}

// Students see the name of a hidden case, and a test's parameters are its input and its answer.
static void hide_parameters(Suite *suite)
{
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (const Case *, test, suite->cases)
        g_hash_table_add(names, test->name);
    FOR_EACH (Case *, test, suite->cases) {
        g_autofree char *stem =
            test->worth.hidden && test->checks.unit_test
                ? framework_name_without_values(test->build->framework, test->checks.unit_test,
                                                test->name)
                : NULL;
        for (int number = 1; stem && g_hash_table_contains(names, test->name); number++)
            test->name = arena_printf(suite->arena, "%s #%d", stem, number);
        g_hash_table_add(names, test->name);
    }
}

static void add_flags(GHashTable *flags, const BuildSettings *build)
{
    for (char **flag = build->flags; *flag; flag++)
        g_hash_table_add(flags, *flag);
}

static void mark_secret_builds(Suite *suite)
{
    g_autoptr(GHashTable) open = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) hidden_tests = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) open_flags = g_hash_table_new(g_str_hash, g_str_equal);
    add_contents(open, suite->build.files);
    add_flags(open_flags, &suite->build);
    FOR_EACH (const Case *, test, suite->cases) {
        if (!test->worth.hidden && g_hash_table_add(open, (void *)test->build)) {
            add_contents(open, test->build->files);
            add_flags(open_flags, test->build);
        }
        if (test->worth.hidden && test->build->tests)
            g_hash_table_add(hidden_tests, test->build->tests->content);
    }
    for (guint i = 1; i < suite->builds->len; i++) {
        BuildSettings *build = suite->builds->pdata[i];
        build->has_hidden_tests =
            build->tests && g_hash_table_contains(hidden_tests, build->tests->content);
        build->is_secret = build->has_hidden_calls || (!g_hash_table_contains(open, build) &&
                                                       build->command != suite->build.command);
        FOR_EACH_FILE (file, build->files)
            build->is_secret |= !g_hash_table_contains(open, file->content);
        for (char **flag = build->flags; *flag; flag++)
            build->is_secret |= !g_hash_table_contains(open_flags, *flag);
    }
}

void settle_builds(Suite *suite)
{
    hide_parameters(suite);
    mark_secret_builds(suite);
    const char *first = NULL;
    bool are_several = false;
    FOR_EACH (const BuildSettings *, build, suite->builds) {
        first = first ?: build->program;
        are_several |= build->program && !g_str_equal(build->program, first);
    }
    FOR_EACH (BuildSettings *, build, suite->builds)
        build->has_siblings = are_several;
}
