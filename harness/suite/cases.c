#include "suite/cases.h"

#include "suite/comparison.h"
#include "suite/named_files.h"
#include "suite/numbers.h"
#include "suite/saved_text.h"
#include "suite/templates.h"

enum {
    MAX_EXIT_CODE = 255
};

static const Limits default_limits = {
    .cpu_ms = 2000, .memory_bytes = 256 * MB, .output_bytes = MB, .processes = 1};
static const CompareRules default_comparison;

// The keys that a suite and a case both have.
static void read_settings(Reader *reader, const Node *map, Case *test)
{
    test->args = read_arguments(reader, field(map, "args"), test->args);
    test->files = read_fileset(reader, field(map, "files"), test->files);
    test->limits = read_limits(reader, field(map, "limits"), test->limits);
    test->compare = read_comparison(reader, field(map, "compare"), test->compare);
    test->checker = read_checker(reader, field(map, "checker"), test->checker);
}

Case *read_case_defaults(Reader *reader, const Node *suite)
{
    Case *defaults = ARENA_NEW(reader->arena, Case);
    *defaults = (Case){
        .name = arena_text(reader->arena, slice_of_string("")),
        .points = POINTS_ONE,
        .place = {reader->document->path, 1, 1},
        .input = arena_keep_bytes(reader->arena, bytes_from_string("")),
        .args = ARENA_NEW(reader->arena, char *),
        .limits = default_limits,
        .output_files = arena_array(reader->arena),
        .exit_code = EXIT_CODE_ANY,
        .compare = &default_comparison,
    };
    read_settings(reader, suite, defaults);
    return defaults;
}

static char *read_case_name(Reader *reader, const Node *map)
{
    Field typed = required_field(reader, map, "name");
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

static void refuse_both(Reader *reader, const Node *map, Field text, Field file)
{
    if (text.node && file.node)
        reader_fail(reader, node_key(map, file.key)->place,
                    "this case has both `%s` and `%s`; keep one", text.key, file.key);
}

static GBytes *read_input(Reader *reader, const Node *map, GBytes *fallback)
{
    Field text = field(map, "input"), file = field(map, "input_file");
    refuse_both(reader, map, text, file);
    GBytes *typed = read_bytes(reader, text);
    if (!typed)
        return read_file(reader, file) ?: fallback;
    return arena_keep_bytes(reader->arena, input_as_typed(slice_of_bytes(typed)));
}

static Expectation *new_expectation(Reader *reader, const char *name, const Node *node)
{
    Expectation *expectation = ARENA_NEW(reader->arena, Expectation);
    expectation->name = arena_text(reader->arena, slice_of_string(name));
    expectation->place = node->place;
    expectation->node = node;
    return expectation;
}

static Expectation *read_expected_file(Reader *reader, const char *name, Field file)
{
    Expectation *expectation = new_expectation(reader, name, file.node);
    expectation->path = read_path(reader, file);
    if (!expectation->path || reader_awaits_file(reader, expectation->path))
        return expectation;
    GBytes *saved = read_file(reader, file);
    Slice text;
    if (saved &&
        saved_text_open_expected(expectation->path, slice_of_bytes(saved), &text, &reader->error)) {
        size_t mark_length = g_bytes_get_size(saved) - text.length;
        expectation->text = arena_keep_bytes(
            reader->arena, g_bytes_new_from_bytes(saved, mark_length, text.length));
    }
    return expectation;
}

static Expectation *read_expectation(Reader *reader, const Node *map, const char *name,
                                     const char *text_key, const char *file_key)
{
    Field text = field(map, text_key), file = field(map, file_key);
    refuse_both(reader, map, text, file);
    if (!text.node)
        return file.node ? read_expected_file(reader, name, file) : NULL;
    if (node_is_blank(text.node))
        reader_fail(reader, node_key(map, text_key)->place,
                    "`%s` is empty; write \"\" to expect no output, and put a text that starts "
                    "with # in quotes",
                    text_key);
    Expectation *expectation = new_expectation(reader, name, text.node);
    expectation->text = read_bytes(reader, text);
    return expectation;
}

static void add_output_file(Reader *reader, char *name, Field path, void *output_files)
{
    g_ptr_array_add(output_files, read_expected_file(reader, name, path));
}

static void read_expectations(Reader *reader, const Node *map, Case *test)
{
    test->expect = read_expectation(reader, map, "stdout", "expect", "expect_file");
    test->expect_stderr =
        read_expectation(reader, map, "stderr", "expect_stderr", "expect_stderr_file");
    Field output_files = field(map, "output_files");
    if (output_files.node) {
        test->output_files = arena_array(reader->arena);
        read_named_files(reader, output_files, add_output_file, test->output_files);
    }
    test->exit_code =
        (int)read_integer(reader, field(map, "exit_code"), 0, MAX_EXIT_CODE, EXIT_CODE_ANY);

    if (reader->purpose == SUITE_FOR_GRADING && !case_grades_something(test))
        reader_fail(reader, map->place,
                    "this case expects nothing, so any program would pass it; add `expect`, "
                    "`expect_file` or `checker`, or run `pegmark record`");
}

static void *read_case(Reader *reader, Field item)
{
    bool in_hidden_file = reader->secret;
    Case *test = ARENA_NEW(reader->arena, Case);
    *test = *reader->defaults;
    test->hidden = read_boolean(reader, field(item.node, "hidden"), false) || in_hidden_file;
    reader->secret = test->hidden;
    const Node *map = read_section(reader, item, SECTION_CASE);
    if (map) {
        test->node = map;
        test->place = map->place;
        test->name = read_case_name(reader, map);
        test->description = read_string(reader, field(map, "description"));
        test->hint = read_string(reader, field(map, "hint"));
        test->points = read_points(reader, field(map, "points"), test->points);
        test->input = read_input(reader, map, test->input);
        read_settings(reader, map, test);
        read_expectations(reader, map, test);
        check_templates(reader, test);
    }
    reader->secret = in_hidden_file;
    return test;
}

GPtrArray *read_cases(Reader *reader, Field list)
{
    if (field_count(list) > 0 && list.node->kind != NODE_LIST)
        reader_fail(reader, list.node->place,
                    "`cases` must be a list; start each case with a dash, as in `- name: first`");
    return read_list(reader, list, read_case);
}

static void *read_withheld_case(Reader *reader, Field item)
{
    const Node *map = read_section(reader, item, SECTION_WITHHELD);
    WithheldCase *withheld = ARENA_NEW(reader->arena, WithheldCase);
    withheld->name = read_case_name(reader, map);
    withheld->points = read_points(reader, field(map, "points"), POINTS_ONE);
    withheld->hidden = read_boolean(reader, field(map, "hidden"), true);
    return withheld;
}

GPtrArray *read_withheld_cases(Reader *reader, Field list)
{
    return read_list(reader, list, read_withheld_case);
}
