// The top of a suite, and its small sections.
#include "base/digest.h"
#include "base/version.h"
#include "suite/braces.h"
#include "suite/named_files.h"
#include "suite/sections.h"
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
    return arena_take(reader->arena, suite_default_name(reader->document->path));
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
    const Node *top = read_top(reader, suite->document, SECTION_SUITE);
    suite->name = read_suite_name(reader, field(top, "name"));
    suite->reference = read_path(reader, field(top, "reference"));
    read_suite_build(reader, top, suite);
    suite->defaults = read_case_defaults(reader, top);
    suite->cases = read_cases(reader, field(top, "cases"));
    suite->withheld = read_list(reader, field(top, "withheld"), read_withheld_case);
    read_marking(reader, top, suite);
    suite->explore = read_explore(reader, field(top, "explore"));
    suite->hidden_visibility = read_hidden_visibility(reader, field(top, "gradescope"));
    read_hidden_file(reader, field(top, "hidden_file"), suite);
    if (!reader->error)
        settle_builds(suite);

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
    Arena *arena = arena_new();
    g_autoptr(Suite) suite = ARENA_NEW(arena, Suite);
    *suite = (Suite){arena_copy(arena, path),
                     .builds = arena_array(arena),
                     .paths = arena_array(arena),
                     .given_paths = arena_table(arena),
                     .filesets = arena_table_by(arena, NULL, NULL),
                     .arena = arena};
    Reader reader = {
        .suite = suite,
        .arena = arena,
        .purpose = purpose,
        .drafts = drafts,
        .patterns = arena_table(arena),
        .contents = arena_table(arena),
        .spellings = arena_table(arena),
        .templates = arena_table_by(arena, NULL, NULL),
        .names = arena_table(arena),
        .cases = arena_table(arena),
        .digest = digest_new(),
    };
    suite->document = reader_open(&reader, path);
    if (suite->document)
        read_suite(&reader, suite);
    suite->sha256 = arena_take(arena, digest_finish(reader.digest));
    if (!reader.error)
        return g_steal_pointer(&suite);
    g_propagate_error(error, reader.error);
    return NULL;
}
