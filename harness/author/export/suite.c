// Writes a suite out again, by filtering its YAML. No comment, anchor or path of the original comes
// along, and neither do `reference` and `explore`. Each case carries its settings itself, so that a
// default which only hidden cases use stays hidden.
#include "author/export/bundle.h"
#include "base/version.h"
#include "suite/cases.h"
#include "suite/saved_text.h"
#include "suite/yaml_text.h"

// What a line starts with, at each depth.
#define TOP ""
#define NEW_ITEM "  - "
#define IN_ITEM "    "

// A NULL value writes nothing.
static void write_text(GString *yaml, const char *lead, const char *key, const char *value)
{
    if (!value)
        return;
    g_string_append_printf(yaml, "%s%s: ", lead, key);
    yaml_text_append(yaml, slice_of_string(value));
    g_string_append_c(yaml, '\n');
}

// A section without a line in it writes nothing. Frees `body`.
static void write_section(GString *yaml, const char *lead, const char *key, GString *body)
{
    if (body->len > 0)
        g_string_append_printf(yaml, "%s%s:\n%s", lead, key, body->str);
    g_string_free(body, TRUE);
}

// The files that a node lists go into the bundle, and it names them there. Through an anchor, the
// same node may be plain words under another key.
static bool move_files(GString *yaml, const char *key, const Node *node, void *context)
{
    Bundle *bundle = context;
    const FileSet *files = g_str_equal(key, "files")
                               ? g_hash_table_lookup(bundle->export->suite->filesets, node)
                               : NULL;
    g_string_append(yaml, files ? "{}" : "");
    FOR_EACH_FILE (file, files)
        yaml_text_add_pair(yaml, file->name, bundle_add_data(bundle, file->name, file->content));
    return files != NULL;
}

static void write_node(Bundle *bundle, GString *yaml, const char *lead, const char *key,
                       const Node *node)
{
    if (!node)
        return;
    g_string_append_printf(yaml, "%s%s: ", lead, key);
    yaml_text_append_node(yaml, key, node, move_files, bundle);
    g_string_append_c(yaml, '\n');
}

static const char *add_case_text(Bundle *bundle, const char *stem, const char *extension,
                                 GBytes *content)
{
    char *path = arena_printf(bundle->export->arena, "%s%s", stem, extension);
    fileset_put(bundle->files, path, content);
    g_hash_table_add(bundle->case_texts, path);
    return path;
}

static const char *add_expectation(Bundle *bundle, const char *stem, const char *extension,
                                   const Expectation *expectation)
{
    if (!expectation)
        return NULL;
    g_autoptr(GBytes) saved = saved_text_wrap(expectation->text);
    return add_case_text(bundle, stem, extension, saved);
}

static void write_texts(Bundle *bundle, GString *yaml, const Case *test)
{
    const char *stem = bundle_claim(bundle, "cases", test->name);
    if (g_bytes_get_size(test->run.input) > 0 || !(test->checks.unit_test || test->call.code))
        write_text(yaml, IN_ITEM, "input_file",
                   add_case_text(bundle, stem, ".in", test->run.input));
    write_text(yaml, IN_ITEM, "expect_file",
               add_expectation(bundle, stem, ".ans", test->checks.expect));
    write_text(yaml, IN_ITEM, "expect_stderr_file",
               add_expectation(bundle, stem, ".err", test->checks.expect_stderr));
    write_text(yaml, IN_ITEM, "returns_file",
               add_expectation(bundle, stem, ".value", test->checks.returns));
    g_autoptr(GString) written = g_string_new(IN_ITEM "output_files: {}");
    for (guint i = 0; i < test->checks.output_files->len; i++) {
        const Expectation *file = test->checks.output_files->pdata[i];
        g_autofree char *extension = g_strdup_printf(".file%u", i + 1);
        yaml_text_add_pair(written, file->name, add_expectation(bundle, stem, extension, file));
    }
    if (test->checks.output_files->len > 0)
        g_string_append_printf(yaml, "%s\n", written->str);
}

static void write_case(Bundle *bundle, GString *yaml, const Case *test)
{
    // As it was typed, since that is how `needs` has it.
    write_text(yaml, NEW_ITEM, "name",
               test->checks.unit_test ? node_get(test->node, "name")->text : test->name);
    if (test->worth.hidden)
        g_string_append(yaml, IN_ITEM "hidden: true\n");
    const char *checker = test->checks.checker ?: test->checks.interactor;
    if (checker)
        write_text(yaml, IN_ITEM, test->checks.checker ? "checker" : "interactor",
                   g_hash_table_lookup(bundle->checkers, checker));
    bool is_group = case_is_group(test);
    if (!is_group)
        write_texts(bundle, yaml, test);

    static const char *const written[] = {"name", "hidden", "checker", "interactor", NULL};
    for (const CaseKey *key = CASE_KEYS; key->name; key++) {
        // The suite's `build` stays at the top, and a default that does not apply must not become
        // the case's own.
        bool takes_default =
            !is_group && !g_str_equal(key->name, "build") &&
            !((test->checks.unit_test || test->call.code) && g_str_equal(key->name, "args")) &&
            (test->call.code || !g_str_equal(key->name, "setup"));
        if (!key->is_text && !g_strv_contains(written, key->name))
            write_node(bundle, yaml, IN_ITEM, key->name,
                       takes_default
                           ? case_setting(bundle->export->arena, bundle->export->suite, test, key)
                           : node_get(test->node, key->name));
    }
}

static void write_withheld(GString *yaml, const Case *test)
{
    write_text(yaml, NEW_ITEM, "name", test->name);
    g_string_append_printf(yaml, IN_ITEM "points: %s\n", points_format(test->worth.points).text);
    if (!test->worth.hidden)
        g_string_append(yaml, IN_ITEM "hidden: false\n");
    if (test->worth.extra_credit)
        g_string_append(yaml, IN_ITEM "extra_credit: true\n");
}

static void write_cases(Bundle *bundle, GString *yaml, const Suite *suite)
{
    GString *cases = g_string_new(NULL), *withheld = g_string_new(NULL);
    guint next = 0; // the bundle has its cases in the suite's order
    FOR_EACH (const Case *, test, suite->cases)
        if (next < bundle->cases->len && bundle->cases->pdata[next] == test)
            write_case(bundle, cases, bundle->cases->pdata[next++]);
        else
            write_withheld(withheld, test);
    FOR_EACH (const Case *, test, suite->withheld)
        write_withheld(withheld, test);
    write_section(yaml, TOP, "cases", cases);
    write_section(yaml, TOP, "withheld", withheld);
}

void bundle_add_suite(Bundle *bundle)
{
    static const char *const kept[] = {"languages", "required_files", "build", "run",
                                       "rules",     "manual",         "late"};
    const Suite *suite = bundle->export->suite;
    const Node *top = suite->document->root;
    g_autoptr(GString) yaml = g_string_new("# Written by `pegmark export`.\n");
    g_string_append_printf(yaml, "format: %d\n", PEGMARK_FORMAT);
    write_text(yaml, TOP, "name", suite->name);
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        write_node(bundle, yaml, TOP, kept[i], node_get(top, kept[i]));
    if (bundle->audience == BUNDLE_FOR_STAFF)
        write_node(bundle, yaml, TOP, "gradescope", node_get(top, "gradescope"));
    write_cases(bundle, yaml, suite);
    bundle_put_text(bundle, BUNDLE_SUITE, yaml->str);
}
