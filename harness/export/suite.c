#include "export/suite.h"

#include "base/version.h"
#include "suite/saved_text.h"
#include "suite/vocabulary.h"
#include "suite/yaml_text.h"

#include <inttypes.h>

// What a line starts with, at each depth.
#define TOP ""
#define IN_SECTION "  "
#define NEW_ITEM "  - "
#define IN_ITEM "    "
#define IN_ITEM_SECTION "      "

static void append_scalar(GString *yaml, const char *text)
{
    yaml_text_append(yaml, slice_of_string(text));
}

// A NULL value writes nothing.
static void write_text(GString *yaml, const char *lead, const char *key, const char *value)
{
    if (!value)
        return;
    g_string_append_printf(yaml, "%s%s: ", lead, key);
    append_scalar(yaml, value);
    g_string_append_c(yaml, '\n');
}

// Nor does an empty list.
static void write_list(GString *yaml, const char *lead, const char *key, char *const *values)
{
    if (!values || !*values)
        return;
    g_string_append_printf(yaml, "%s%s: ", lead, key);
    yaml_text_append_list(yaml, values);
    g_string_append_c(yaml, '\n');
}

// Nor a section without a line in it. Frees `body`.
static void write_section(GString *yaml, const char *lead, const char *key, GString *body)
{
    if (body->len > 0)
        g_string_append_printf(yaml, "%s%s:\n%s", lead, key, body->str);
    g_string_free(body, TRUE);
}

static void append_named_file(GString *body, const char *lead, const char *name, const char *path)
{
    g_string_append_printf(body, "%s  ", lead);
    append_scalar(body, name);
    g_string_append(body, ": ");
    append_scalar(body, path);
    g_string_append_c(body, '\n');
}

static void write_files(Bundle *bundle, GString *yaml, const char *lead, const FileSet *files)
{
    GString *body = g_string_new(NULL);
    for (size_t i = 0; i < fileset_count(files); i++) {
        const File *file = fileset_at(files, i);
        append_named_file(body, lead, file->name,
                          bundle_add_data(bundle, file->name, file->content));
    }
    write_section(yaml, lead, "files", body);
}

static void append_size(GString *yaml, const char *key, int64_t bytes)
{
    bool is_whole = bytes % MB == 0;
    g_string_append_printf(yaml, "%s: %" PRId64 "%s, ", key, is_whole ? bytes / MB : bytes,
                           is_whole ? "MB" : "B");
}

static void write_limits(GString *yaml, const Limits *limits)
{
    g_string_append_printf(yaml, IN_ITEM "limits: {time: %" PRId64 "ms, ", limits->cpu_ms);
    append_size(yaml, "memory", limits->memory_bytes);
    append_size(yaml, "output", limits->output_bytes);
    g_string_append_printf(yaml, "processes: %" PRId64 "}\n", limits->processes);
}

static void write_pattern_lists(GString *yaml, const CompareRules *rules)
{
    GString *ignored = g_string_new(NULL), *replaced = g_string_new(NULL);
    for (guint i = 0; rules->ignore_lines && i < rules->ignore_lines->len; i++) {
        g_string_append(ignored, IN_ITEM_SECTION NEW_ITEM);
        append_scalar(ignored, pattern_source(rules->ignore_lines->pdata[i]));
        g_string_append_c(ignored, '\n');
    }
    for (guint i = 0; rules->replace && i < rules->replace->len; i++) {
        const Replacement *replacement = rules->replace->pdata[i];
        write_text(replaced, IN_ITEM_SECTION NEW_ITEM, "pattern",
                   pattern_source(replacement->pattern));
        write_text(replaced, IN_ITEM_SECTION IN_ITEM, "with", replacement->with);
    }
    write_section(yaml, IN_ITEM_SECTION, "ignore_lines", ignored);
    write_section(yaml, IN_ITEM_SECTION, "replace", replaced);
}

static void write_comparison(GString *yaml, const CompareRules *rules)
{
    const char *lead = IN_ITEM_SECTION;
    GString *body = g_string_new(NULL);
    if (rules->skip_until)
        write_text(body, lead, "skip_until", pattern_source(rules->skip_until));
    write_pattern_lists(body, rules);
    if (rules->whitespace != WHITESPACE_TRAILING)
        write_text(body, lead, "whitespace", WHITESPACE_WORDS[rules->whitespace]);
    write_text(body, lead, "blank_lines", rules->ignore_blank_lines ? "ignore" : NULL);
    write_text(body, lead, "letter_case", rules->ignore_letter_case ? "ignore" : NULL);
    write_text(body, lead, "order", rules->any_order ? "any" : NULL);
    if (rules->patterns)
        g_string_append_printf(body, "%spatterns: true\n", lead);
    // Fifteen digits give back any decimal that was typed with no more than that.
    if (rules->tolerance_kind == TOLERANCE_ABSOLUTE)
        g_string_append_printf(body, "%stolerance: %.15g\n", lead, rules->tolerance);
    if (rules->tolerance_kind == TOLERANCE_RELATIVE)
        g_string_append_printf(body, "%stolerance: %.15g%%\n", lead, rules->tolerance * 100);
    write_section(yaml, IN_ITEM, "compare", body);
}

// The result is borrowed.
static const char *add_case_text(Bundle *bundle, const char *stem, const char *extension,
                                 GBytes *content)
{
    char *path = g_strconcat(stem, extension, NULL);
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
    g_autofree char *stem = bundle_claim(bundle, "cases", test->name);
    write_text(yaml, IN_ITEM, "input_file", add_case_text(bundle, stem, ".in", test->input));
    write_text(yaml, IN_ITEM, "expect_file", add_expectation(bundle, stem, ".ans", test->expect));
    write_text(yaml, IN_ITEM, "expect_stderr_file",
               add_expectation(bundle, stem, ".err", test->expect_stderr));
    GString *written = g_string_new(NULL);
    for (guint i = 0; i < test->output_files->len; i++) {
        const Expectation *file = test->output_files->pdata[i];
        g_autofree char *extension = g_strdup_printf(".file%u", i + 1);
        append_named_file(written, IN_ITEM, file->name,
                          add_expectation(bundle, stem, extension, file));
    }
    write_section(yaml, IN_ITEM, "output_files", written);
}

static void write_name_and_points(GString *yaml, const char *name, Points points)
{
    write_text(yaml, NEW_ITEM, "name", name);
    g_string_append_printf(yaml, IN_ITEM "points: %s\n", points_format(points).text);
}

static void write_case(Bundle *bundle, GString *yaml, const Case *test)
{
    write_name_and_points(yaml, test->name, test->points);
    if (test->hidden)
        g_string_append(yaml, IN_ITEM "hidden: true\n");
    write_text(yaml, IN_ITEM, "description", test->description);
    write_text(yaml, IN_ITEM, "hint", test->hint);
    write_list(yaml, IN_ITEM, "args", test->args);
    write_files(bundle, yaml, IN_ITEM, test->files);
    write_texts(bundle, yaml, test);
    if (test->exit_code != EXIT_CODE_ANY)
        g_string_append_printf(yaml, IN_ITEM "exit_code: %d\n", test->exit_code);
    if (test->checker)
        write_text(yaml, IN_ITEM, "checker", g_hash_table_lookup(bundle->checkers, test->checker));
    write_comparison(yaml, test->compare);
    write_limits(yaml, &test->limits);
}

static void write_withheld(GString *yaml, const WithheldCase *test)
{
    write_name_and_points(yaml, test->name, test->points);
    if (!test->hidden)
        g_string_append(yaml, IN_ITEM "hidden: false\n");
}

static void write_cases(Bundle *bundle, GString *yaml, const Suite *suite)
{
    GString *cases = g_string_new(NULL), *withheld = g_string_new(NULL);
    guint next = 0; // the bundle has its cases in the suite's order
    for (guint i = 0; i < suite->cases->len; i++) {
        const Case *test = suite->cases->pdata[i];
        if (next < bundle->cases->len && bundle->cases->pdata[next] == test)
            write_case(bundle, cases, bundle->cases->pdata[next++]);
        else
            write_withheld(withheld, &(WithheldCase){test->name, test->points, test->hidden});
    }
    for (guint i = 0; i < suite->withheld->len; i++)
        write_withheld(withheld, suite->withheld->pdata[i]);
    write_section(yaml, TOP, "cases", cases);
    write_section(yaml, TOP, "withheld", withheld);
}

static void write_rule(GString *yaml, const Rule *rule)
{
    write_text(yaml, NEW_ITEM, "name", rule->name);
    g_autoptr(GPtrArray) forbidden = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (size_t bit = 0; FORBID_WORDS[bit]; bit++) {
        if (rule->forbid & 1u << bit)
            g_ptr_array_add(forbidden, (char *)FORBID_WORDS[bit]);
    }
    write_list(yaml, IN_ITEM, "forbid", (char **)forbidden->pdata);
    g_string_append_printf(yaml, IN_ITEM "penalty: %s\n", points_format(rule->penalty).text);
    if (rule->penalize_if_named)
        write_text(yaml, IN_ITEM, "penalize_if_named", pattern_source(rule->penalize_if_named));
    write_text(yaml, IN_ITEM, "message", rule->message);
}

static void write_build(Bundle *bundle, GString *yaml, const BuildSettings *settings)
{
    GString *build = g_string_new(NULL);
    write_list(build, IN_SECTION, "flags", settings->flags);
    write_files(bundle, build, IN_SECTION, settings->files);
    write_text(build, IN_SECTION, "command", settings->command);
    write_list(yaml, TOP, "languages", settings->languages);
    write_section(yaml, TOP, "build", build);
    write_text(yaml, TOP, "run", settings->run);
}

void bundle_add_suite(Bundle *bundle)
{
    const Suite *suite = bundle->export->grader->suite;
    g_autoptr(GString) yaml = g_string_new("# Written by `pegmark export`.\n");
    g_string_append_printf(yaml, "format: %d\n", PEGMARK_FORMAT);
    write_text(yaml, TOP, "name", suite->name);
    write_build(bundle, yaml, &suite->build);
    if (bundle->audience == BUNDLE_FOR_STAFF)
        write_text(yaml, "gradescope:\n" IN_SECTION, "hidden_visibility", suite->hidden_visibility);
    write_cases(bundle, yaml, suite);
    GString *rules = g_string_new(NULL);
    for (guint i = 0; i < suite->rules->len; i++)
        write_rule(rules, suite->rules->pdata[i]);
    write_section(yaml, TOP, "rules", rules);
    bundle_put_text(bundle, BUNDLE_SUITE, yaml->str);
}
