// The top of a suite, and its small sections.
#include "base/digest.h"
#include "base/version.h"
#include "suite/braces.h"
#include "suite/builds.h"
#include "suite/cases.h"
#include "suite/marking.h"
#include "suite/named_files.h"
#include "suite/numbers.h"
#include "suite/shape.h"

// Comes before the check of the keys: a newer suite is likely to have keys that are unknown here.
static const Node *read_top(Reader *reader, const Document *document, SectionId section)
{
    reader->document = document;
    Field format = field(document->root, "format");
    int64_t number = read_integer(reader, format, 1, G_MAXINT, PEGMARK_FORMAT);
    if (number > PEGMARK_FORMAT)
        reader_fail(reader, format.node->place,
                    "this suite has format %d, and pegmark " PEGMARK_VERSION
                    " reads formats up to %d; install a newer pegmark",
                    (int)number, PEGMARK_FORMAT);
    return read_section(reader, (Field){"", document->root}, section);
}

// NULL if the key is absent.
static GStrv read_code_names(Reader *reader, Field list, const char *shape, const char *example)
{
    size_t count = field_count(list);
    if (list.node && count == 0)
        reader_fail(reader, list.node->place, "`%s` is empty; write a list such as [%s]", list.key,
                    example);
    GStrv names = count ? arena_keep(reader->arena, g_new0(char *, count + 1), g_free) : NULL;
    for (size_t i = 0; i < count; i++) {
        Field item = field_item(list, i);
        names[i] = read_string(reader, item);
        if (names[i] && !g_regex_match_simple(shape, names[i], G_REGEX_DOLLAR_ENDONLY, 0))
            reader_fail(reader, item.node->place,
                        "%s is not one bare name; write a list such as [%s]",
                        reader_quote(reader, names[i]), example);
    }
    return names;
}

static void *read_rule(Reader *reader, Field item)
{
    const Node *map = read_section(reader, item, SECTION_RULE);
    Rule *rule = ARENA_NEW(reader->arena, Rule);
    rule->name = read_name(reader, required_field(reader, map, "name"));
    Field forbid = field(map, "forbid");
    for (size_t i = 0; i < field_count(forbid); i++)
        rule->forbid |= 1 << read_word(reader, field_item(forbid, i), FORBID_WORDS, 0);
    if (forbid.node && !rule->forbid)
        reader_fail(reader, forbid.node->place, "`forbid` is empty; write a list such as [array]");
    rule->forbid_calls = read_code_names(reader, field(map, "forbid_calls"),
                                         "^\\w+((\\.|::)\\w+)*$", "system, Arrays.sort");
    rule->forbid_imports = read_code_names(reader, field(map, "forbid_imports"),
                                           "^\\w[\\w./+-]*(\\.\\*)?$", "string.h, java.util.*");
    rule->within = read_code_names(reader, field(map, "within"), "^\\w+$", "search");
    Field require = field(map, "require");
    for (size_t i = 0; i < field_count(require); i++)
        rule->requires_recursion = read_word(reader, field_item(require, i), REQUIRE_WORDS, 0) == 0;
    if (map && !forbid.node && !rule->forbid_calls && !rule->forbid_imports &&
        !rule->requires_recursion)
        reader_fail(reader, map->place,
                    "this rule asks for nothing; add `forbid`, `forbid_calls`, `forbid_imports` or "
                    "`require`");
    rule->penalty = read_points(reader, field(map, "penalty"), 0);
    rule->penalize_if_named = read_pattern(reader, field(map, "penalize_if_named"));
    rule->message = read_string(reader, field(map, "message"));
    return rule;
}

static GPtrArray *read_rules(Reader *reader, Field list)
{
    GPtrArray *rules = read_list(reader, list, read_rule);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < rules->len && !reader->error; i++) {
        const Rule *rule = rules->pdata[i];
        if (!g_hash_table_add(names, rule->name))
            reader_fail(reader, field_item(list, i).node->place,
                        "duplicate rule name `%s`; rename one of the two", rule->name);
    }
    return rules;
}

// A text alone describes the `input`.
static void *read_form(Reader *reader, Field item)
{
    const Node *map = item.node->kind == NODE_MAP ? read_section(reader, item, SECTION_FORM) : NULL;
    const char *notations[FIELD_COUNT];
    for (FormField i = 0; i < FIELD_COUNT; i++)
        notations[i] =
            read_string(reader, !map && i == FIELD_INPUT ? item : field(map, FIELD_KEYS[i]));
    g_autoptr(GError) cause = NULL;
    Shape *form = shape_of_form(reader->arena, notations, &cause);
    if (cause)
        reader_fail(reader, item.node->place, "%s", cause->message);
    else
        form->program = read_string(reader, field(map, "program"));
    return form;
}

static GPtrArray *read_explore(Reader *reader, Field section)
{
    const Node *map = read_section(reader, section, SECTION_EXPLORE);
    const char *end = read_string(reader, field(map, "end"));
    Field steps = field(map, "steps");
    if (steps.node && field_count(steps) == 0)
        reader_fail(reader, steps.node->place, "`steps` is empty; list some, or remove it");
    g_auto(Expansion) expansion = {0};
    for (size_t i = 0; i < field_count(steps); i++) {
        Field step = field_item(steps, i);
        const char *pattern = read_string(reader, step);
        g_autoptr(GError) cause = NULL;
        if (pattern && !braces_expand(pattern, &expansion, &cause))
            reader_fail(reader, step.node->place, "%s", cause->message);
    }
    GPtrArray *forms = read_list(reader, field(map, "inputs"), read_form);
    if (expansion.words && !reader->error)
        g_ptr_array_insert(forms, 0, shape_of_dialogue(reader->arena, expansion.words, end));
    return forms;
}

static const char *read_hidden_visibility(Reader *reader, Field section)
{
    const Node *map = read_section(reader, section, SECTION_GRADESCOPE);
    return VISIBILITY_WORDS[read_word(reader, field(map, "hidden_visibility"), VISIBILITY_WORDS,
                                      0)];
}

static char *read_suite_name(Reader *reader, Field field)
{
    if (field.node && !node_is_blank(field.node))
        return read_name(reader, field);
    return arena_keep(reader->arena, suite_default_name(reader->document->path), g_free);
}

static void read_hidden_file(Reader *reader, Field file, Suite *suite)
{
    suite->hidden_file = read_path(reader, file);
    if (!suite->hidden_file || reader_awaits_file(reader, suite->hidden_file))
        return;
    suite->hidden_document = read_document(reader, file);
    if (!suite->hidden_document)
        return;
    reader->secret = true;
    const Node *top = read_top(reader, suite->hidden_document, SECTION_HIDDEN_FILE);
    g_ptr_array_extend(suite->cases, read_cases(reader, field(top, "cases")), NULL, NULL);
}

static void read_suite(Reader *reader, Suite *suite)
{
    const Node *top = reader->top = read_top(reader, suite->document, SECTION_SUITE);
    suite->name = read_suite_name(reader, field(top, "name"));
    suite->reference = read_path(reader, field(top, "reference"));
    read_suite_build(reader, top, suite);
    reader->defaults = suite->defaults = read_case_defaults(reader, top);
    suite->cases = read_cases(reader, field(top, "cases"));
    suite->withheld = read_withheld_cases(reader, field(top, "withheld"));
    suite->rules = read_rules(reader, field(top, "rules"));
    read_marking(reader, top, suite);
    suite->explore = read_explore(reader, field(top, "explore"));
    suite->hidden_visibility = read_hidden_visibility(reader, field(top, "gradescope"));
    read_hidden_file(reader, field(top, "hidden_file"), suite);
    if (!reader->error) {
        mark_secret_builds(suite);
        mark_sibling_programs(suite);
    }

    const Node *cases = node_key(top, "cases");
    if (reader->purpose == SUITE_FOR_GRADING && suite->cases->len + suite->withheld->len == 0)
        reader_fail(reader, cases ? cases->place : suite->defaults->place,
                    "the suite has no cases; write one under `cases:`, or run `pegmark add`");
}

Suite *suite_load(const char *path, SuitePurpose purpose, GError **error)
{
    return suite_load_draft(path, purpose, NULL, error);
}

Suite *suite_load_draft(const char *path, SuitePurpose purpose, GHashTable *drafts, GError **error)
{
    g_autoptr(Suite) suite = g_new0(Suite, 1);
    suite->arena = arena_new();
    suite->path = arena_text(suite->arena, slice_of_string(path));
    g_auto(Reader) reader;
    reader_init(&reader, suite->arena, purpose);
    reader.drafts = drafts;
    suite->document = reader_open(&reader, path);
    if (suite->document)
        read_suite(&reader, suite);
    if (reader.error) {
        g_propagate_error(error, g_steal_pointer(&reader.error));
        return NULL;
    }
    suite->paths = reader.paths;
    suite->filesets = reader.filesets;
    suite->sha256 =
        arena_keep(suite->arena, digest_finish(g_steal_pointer(&reader.digest)), g_free);
    return g_steal_pointer(&suite);
}
