#include "suite/cases.h"

#include "suite/named_files.h"
#include "suite/saved_text.h"
#include "suite/sections.h"

enum {
    MAX_EXIT_CODE = 255,
    MAX_VARIABLE_BYTES = 64 * KB,
};

static const Limits default_limits = {
    .cpu_ms = 2000, .memory_bytes = 256 * MB, .output_bytes = MB, .processes = 1};
static const CompareRules default_comparison;

static char *read_case_name(Reader *reader, Field typed, const Node *map)
{
    char *name = read_name(reader, typed);
    if (!name)
        return NULL;
    const Node *earlier = g_hash_table_lookup(reader->names, name);
    if (earlier) {
        g_autofree char *where = place_format(earlier->place);
        reader_fail(reader, typed.node == earlier ? map->place : typed.node->place,
                    "duplicate case name `%s`, first used at %s; rename one of the two", name,
                    where);
    }
    g_hash_table_insert(reader->names, name, (void *)typed.node);
    return name;
}

static Expectation *new_expectation(Reader *reader, const char *name, const Node *node)
{
    Expectation *expectation = ARENA_NEW(reader->arena, Expectation);
    expectation->name = arena_copy(reader->arena, name);
    expectation->place = node->place;
    expectation->node = node;
    return expectation;
}

static Expectation *read_expected_file(Reader *reader, const char *name, Field file)
{
    Expectation *expectation = new_expectation(reader, name, file.node);
    GBytes *saved = read_recorded_file(reader, file, &expectation->path);
    Slice text;
    if (saved &&
        saved_text_open_expected(expectation->path, slice_of_bytes(saved), &text, &reader->error)) {
        size_t mark_length = g_bytes_get_size(saved) - text.length;
        expectation->text = arena_keep_bytes(
            reader->arena, g_bytes_new_from_bytes(saved, mark_length, text.length));
    }
    return expectation;
}

static Expectation *read_expected_text(Reader *reader, const char *name, Field text,
                                       const Case *test)
{
    if (node_is_blank(text.node))
        reader_fail(reader, node_key(test->node, text.key)->place,
                    "`%s` is empty; write \"\" to expect no output, and put a text that starts "
                    "with # in quotes",
                    text.key);
    Expectation *expectation = new_expectation(reader, name, text.node);
    expectation->text = read_bytes(reader, text);
    return expectation;
}

static GBytes *read_typed_input(Reader *reader, Field text)
{
    return arena_keep_bytes(reader->arena,
                            input_as_typed(slice_of_bytes(read_bytes(reader, text))));
}

static const char *const *read_environment(Reader *reader, Field section,
                                           const char *const *inherited)
{
    const Node *map = section.node;
    if (map->kind != NODE_MAP && !node_is_blank(map))
        reader_fail(reader, map->place,
                    "`env` needs names with values; write it as in {NAME: value}");
    GStrv variables = g_strdupv((GStrv)inherited);
    for (size_t i = 0; i < map->count && !reader->error; i++) {
        const Node *name = map->keys[i];
        const char *value = read_string(reader, (Field){section.key, map->items[i]});
        if (name->length == 0 ||
            strspn(name->text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_") < name->length)
            reader_fail(reader, name->place,
                        "%s cannot name a variable; use letters, digits and _, and a colon before "
                        "its value",
                        reader_quote(reader, name->text));
        else if (value && strlen(value) > MAX_VARIABLE_BYTES)
            reader_fail(reader, name->place,
                        "this value is past the limit of 64 KB; put it in a file");
        else if (value)
            variables = g_environ_setenv(variables, name->text, value, TRUE);
    }
    return (const char *const *)arena_take_strings(reader->arena, variables);
}

static void add_output_file(Reader *reader, char *name, Field path, void *output_files)
{
    g_ptr_array_add(output_files, read_expected_file(reader, name, path));
}

static void read_output_files(Reader *reader, Field list, Case *test)
{
    GPtrArray *files = test->checks.output_files = arena_array(reader->arena);
    read_named_files(reader, list, add_output_file, files);
    GPtrArray *names = arena_array(reader->arena);
    FOR_EACH (const Expectation *, file, files)
        g_ptr_array_add(names, file->name);
    test->run.collect = (const char **)names->pdata;
}

// Defines the reader of a key that sets one member of `test` from `value`.
#define READS(key, member, expression)                                                             \
    static void read_##key##_key(Reader *reader, Field value, Case *test)                          \
    {                                                                                              \
        test->member = expression;                                                                 \
    }

// clang-format off
READS(name, name, read_case_name(reader, value, test->node))
READS(description, description, read_string(reader, value))
READS(hint, hint, read_string(reader, value))
READS(points, worth.points, read_points(reader, value, POINTS_ONE))
READS(input, run.input, read_typed_input(reader, value))
READS(input_file, run.input, read_file(reader, value))
READS(args, run.argv, (const char *const *)read_arguments(reader, value, NULL))
READS(files, run.files, read_fileset(reader, value))
READS(env, run.environment, read_environment(reader, value, test->run.environment))
READS(limits, run.limits, read_limits(reader, value, test->run.limits))
READS(expect, checks.expect, read_expected_text(reader, "stdout", value, test))
READS(expect_file, checks.expect, read_expected_file(reader, "stdout", value))
READS(stderr, checks.expect_stderr, read_expected_text(reader, "stderr", value, test))
READS(stderr_file, checks.expect_stderr, read_expected_file(reader, "stderr", value))
READS(exit_code, checks.exit_code, (int)read_integer(reader, value, 0, MAX_EXIT_CODE, 0))
READS(checker, checks.checker, read_checker(reader, value))
READS(interactor, checks.interactor, read_checker(reader, value))
READS(checker_args, checks.checker_args, read_arguments(reader, value, NULL))
READS(contains, checks.contains, read_strings(reader, value, read_sought_text))
READS(call, call.code, read_string(reader, value))
READS(setup, call.setup, read_string(reader, value) ?: "")
READS(returns, checks.returns, read_expected_text(reader, CALL_VALUE, value, test))
READS(returns_file, checks.returns, read_expected_file(reader, CALL_VALUE, value))
READS(raises, checks.raises, read_name(reader, value))
READS(any, checks.accepted, read_some(reader, value, read_accepted))
READS(run, shell_line, read_command(reader, value))
READS(test, checks.unit_test, read_string(reader, value))
READS(memory_check, checks.memory_check, read_boolean(reader, value, false))
READS(needs, worth.needs, read_some(reader, value, read_needed_case))
READS(extra_credit, worth.extra_credit, read_boolean(reader, value, false))
READS(compare, checks.compare, read_comparison(reader, value, test->checks.compare))
// clang-format on

const CaseKey CASE_KEYS[] = {
    {"name", .read = read_name_key},
    {"description", .read = read_description_key},
    {"hint", .read = read_hint_key},
    {"points", .read = read_points_key},
    {"hidden", .read = NULL}, // read before all else, since it decides what a message may quote
    {"extra_credit", .read = read_extra_credit_key},
    {"needs", .read = read_needs_key, .is_check = true},
    {"build", .inherited = INHERIT_BY_KEY, .is_check = true}, // read last, since `test` bears on it
    {"program", .is_check = true},                            // a part of the build
    {"run", .read = read_run_key, .is_check = true},
    {"test", .read = read_test_key, .is_check = true},
    {"setup", .read = read_setup_key, .inherited = INHERIT_WHOLE, .is_check = true},
    {"call", .read = read_call_key, .is_check = true},
    {"returns", .read = read_returns_key, .is_text = true},
    {"returns_file", .read = read_returns_file_key, .is_text = true, .excludes = "returns"},
    {"raises", .read = read_raises_key, .is_check = true},
    {"input", .read = read_input_key, .is_text = true},
    {"input_file", .read = read_input_file_key, .is_text = true, .excludes = "input"},
    {"args", .read = read_args_key, .inherited = INHERIT_WHOLE},
    {"files", .read = read_files_key, .inherited = INHERIT_WHOLE},
    {"env", .read = read_env_key, .inherited = INHERIT_BY_KEY},
    {"expect", .read = read_expect_key, .is_text = true},
    {"expect_file", .read = read_expect_file_key, .is_text = true, .excludes = "expect"},
    {"expect_stderr", .read = read_stderr_key, .is_text = true},
    {"expect_stderr_file", .read = read_stderr_file_key, .is_text = true,
     .excludes = "expect_stderr"},
    {"output_files", .read = read_output_files, .is_text = true},
    {"exit_code", .read = read_exit_code_key, .is_check = true},
    {"checker", .read = read_checker_key, .inherited = INHERIT_WHOLE, .is_check = true},
    {"interactor", .read = read_interactor_key, .inherited = INHERIT_WHOLE, .is_check = true},
    {"checker_args", .read = read_checker_args_key, .inherited = INHERIT_WHOLE, .is_check = true},
    {"expect_contains", .read = read_contains_key, .is_check = true},
    {"expect_any", .read = read_any_key, .is_check = true},
    {"memory_check", .read = read_memory_check_key, .inherited = INHERIT_WHOLE, .is_check = true},
    {"compare", .read = read_compare_key, .inherited = INHERIT_BY_KEY, .is_check = true},
    {"limits", .read = read_limits_key, .inherited = INHERIT_BY_KEY},
    {NULL},
};

Case *read_case_defaults(Reader *reader, const Node *suite)
{
    Case *defaults = ARENA_NEW(reader->arena, Case);
    *defaults = (Case){
        .name = arena_copy(reader->arena, ""),
        .place = {reader->document->path, 1, 1},
        .build = reader->suite->builds->pdata[0],
        .run = {.argv = ARENA_NEW(reader->arena, const char *),
                .input = arena_keep_bytes(reader->arena, bytes_from_string("")),
                .limits = default_limits},
        .checks = {.output_files = arena_array(reader->arena),
                   .exit_code = EXIT_CODE_ANY,
                   .compare = &default_comparison},
        .call.setup = "",
        .worth.points = POINTS_ONE,
    };
    for (const CaseKey *key = CASE_KEYS; key->name; key++)
        if (key->inherited && key->read && node_get(suite, key->name))
            key->read(reader, field(suite, key->name), defaults);
    return defaults;
}

static void read_keys(Reader *reader, const Node *map, Case *test)
{
    test->node = map;
    test->place = map->place;
    required_field(reader, map, "name");
    for (const CaseKey *key = CASE_KEYS; key->name; key++) {
        Field value = field(map, key->name);
        if (value.node && key->excludes && node_get(map, key->excludes))
            reader_fail(reader, node_key(map, key->name)->place,
                        "this case has both `%s` and `%s`; keep one", key->excludes, key->name);
        if (value.node && key->read)
            key->read(reader, value, test);
    }
    test->build = read_case_build(reader, test);
    settle_kind(reader, test);
    if (reader->purpose == SUITE_FOR_GRADING && !case_grades_something(test))
        reader_fail(reader, map->place,
                    "this case expects nothing, so any program would pass it; add %s, or run "
                    "`pegmark record`",
                    test->call.code ? "`returns`, `raises` or `expect`"
                                    : "`expect`, `expect_file` or `checker`");
    check_templates(reader, test);
}

static void *read_case(Reader *reader, Field item)
{
    bool in_hidden_file = reader->secret;
    Case *test = ARENA_NEW(reader->arena, Case);
    *test = *reader->suite->defaults;
    test->worth.hidden = read_boolean(reader, field(item.node, "hidden"), false) || in_hidden_file;
    reader->secret = test->worth.hidden;
    const Node *map = read_section(reader, item, SECTION_CASE);
    if (map)
        read_keys(reader, map, test);
    g_hash_table_insert(reader->cases, test->name ?: reader->suite->defaults->name, test);
    reader->secret = in_hidden_file;
    return test;
}

const Node *case_setting(Arena *arena, const Suite *suite, const Case *test, const CaseKey *key)
{
    const Node *own = node_get(test->node, key->name);
    const Node *inherited = key->inherited ? node_get(suite->document->root, key->name) : NULL;
    if (!own || !inherited || key->inherited != INHERIT_BY_KEY)
        return own ?: inherited;
    Node *merged = ARENA_NEW(arena, Node);
    merged->kind = NODE_MAP;
    merged->keys = arena_take(arena, g_new(Node *, own->count + inherited->count));
    merged->items = arena_take(arena, g_new(Node *, own->count + inherited->count));
    for (size_t i = 0; i < own->count + inherited->count; i++) {
        const Node *name = i < own->count ? own->keys[i] : inherited->keys[i - own->count];
        if (node_get(merged, name->text))
            continue;
        merged->keys[merged->count] = name;
        merged->items[merged->count++] =
            node_get(own, name->text) ?: node_get(inherited, name->text);
    }
    return merged;
}

GPtrArray *read_cases(Reader *reader, Field list)
{
    if (field_count(list) > 0 && list.node->kind != NODE_LIST)
        reader_fail(reader, list.node->place,
                    "`cases` must be a list; start each case with a dash, as in `- name: first`");
    return read_list(reader, list, read_case);
}

void *read_withheld_case(Reader *reader, Field item)
{
    const Node *map = read_section(reader, item, SECTION_WITHHELD);
    Case *withheld = ARENA_NEW(reader->arena, Case);
    withheld->name = read_case_name(reader, required_field(reader, map, "name"), map);
    withheld->worth.points = read_points(reader, field(map, "points"), POINTS_ONE);
    withheld->worth.hidden = read_boolean(reader, field(map, "hidden"), true);
    withheld->worth.extra_credit = read_boolean(reader, field(map, "extra_credit"), false);
    return withheld;
}
