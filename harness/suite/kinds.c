#include "suite/sections.h"

static const struct {
    const char *key, *excluded[16];
} exclusions[] = {
    {"test",
     {"run", "args", "expect", "expect_file", "expect_contains", "expect_any", "expect_stderr",
      "expect_stderr_file", "output_files", "exit_code", "checker", "interactor"}},
    {"interactor", {"checker", "expect_contains", "expect_any"}},
    {"call", {"test", "run", "args", "checker", "interactor"}},
    {"raises", {"returns", "returns_file"}},
};

void *read_needed_case(Reader *reader, Field item)
{
    const char *name = read_string(reader, item);
    Case *needed = name ? g_hash_table_lookup(reader->cases, name) : NULL;
    if (name && !needed)
        reader_fail(reader, item.node->place,
                    "no earlier case is named %s; a case can need only those above it, so correct "
                    "the name or the order",
                    reader_quote(reader, name));
    return needed;
}

void *read_sought_text(Reader *reader, Field item)
{
    char *text = read_string(reader, item);
    if (text && slice_trim(slice_of_string(text)).length == 0)
        reader_fail(reader, item.node->place,
                    "this text is blank, so any output holds it; write one, in quotes if it "
                    "starts with #");
    return text;
}

void *read_accepted(Reader *reader, Field item)
{
    Accepted *accepted = ARENA_NEW(reader->arena, Accepted);
    if (item.node->kind != NODE_MAP || item.node->count != 1) {
        reader_fail(reader, item.node->place,
                    "an item of `expect_any` needs one way and its text; write it as in "
                    "{numbers: 1 2.5}");
        return accepted;
    }
    accepted->way = read_word(reader, (Field){item.key, item.node->keys[0]}, WAY_WORDS, 0);
    Field value = {WAY_WORDS[accepted->way], item.node->items[0]};
    accepted->text = read_string(reader, value);
    if (!accepted->text || node_is_blank(value.node))
        reader_fail(reader, item.node->place, "`%s` is empty; write a text, in quotes", value.key);
    else if (accepted->way == WAY_PATTERN || accepted->way == WAY_TRIMMED_PATTERN)
        accepted->pattern = read_pattern(reader, value);
    else if (accepted->way == WAY_EXIT_CODE)
        accepted->exit_code = (int)read_integer(reader, value, 0, G_MAXUINT8, 0);
    return accepted;
}

// Where the key stands: in the case, or else at the top of the suite.
static Place place_of(const Reader *reader, const Case *test, const char *key)
{
    const Node *typed = node_key(test->node, key) ?: node_key(reader->suite->document->root, key);
    return typed ? typed->place : test->place;
}

static bool is_set(const Case *test, const char *key)
{
    const Node *value = node_get(test->node, key);
    bool can_be_switched_off = g_str_equal(key, "checker") || g_str_equal(key, "interactor");
    return value && !(can_be_switched_off && value->length == 0);
}

static void refuse_exclusions(Reader *reader, const Case *test)
{
    for (size_t i = 0; i < G_N_ELEMENTS(exclusions); i++)
        for (const char *const *other = exclusions[i].excluded;
             *other && is_set(test, exclusions[i].key); other++)
            if (is_set(test, *other))
                reader_fail(reader, place_of(reader, test, *other),
                            "this case has both `%s` and `%s`; keep one", exclusions[i].key,
                            *other);
    if (test->checks.checker && test->checks.interactor)
        reader_fail(reader, place_of(reader, test, "interactor"),
                    "a case cannot have both `checker` and `interactor`, since an interactor "
                    "judges too; keep one");
    if (test->checks.unit_test && test->build->run)
        reader_fail(
            reader, place_of(reader, test, "test"),
            "`test` does not go with `run`, since pegmark starts the test itself; remove one");
}

static void check_memory_check(Reader *reader, const Case *test)
{
    const BuildSettings *build = test->build;
    const Node *reference = node_get(reader->suite->document->root, "reference");
    const Language *language = build->framework ? build->framework->language
                               : reference && reference->text && !build->languages
                                   ? language_of_file(reference->text)
                                   : NULL;
    Place place = place_of(reader, test, "memory_check");
    if (build->run || build->command)
        reader_fail(reader, place,
                    "`memory_check` does not go with `run`, since pegmark builds the checks in; "
                    "remove one, or put valgrind in the `run` line");
    bool allows_native = false;
    for (size_t i = 0; language_at(i); i++)
        allows_native |= language_at(i)->is_native && build_allows(build, language_at(i)->name);
    if ((language && !language->is_native) || !allows_native)
        reader_fail(reader, place,
                    "`memory_check` is for C and C++, and this is for another language; remove it");
}

static void check_prompts(Reader *reader, const Case *test)
{
    const Expectation *expected = test->checks.expect;
    if (expected && reader->purpose == SUITE_FOR_GRADING && g_bytes_get_size(test->run.input) > 0 &&
        !slice_contains(slice_of_bytes(expected->text), TYPED_OPEN))
        reader_fail(reader, expected->place,
                    "with `prompts: ignore`, the expected text must show where each line of input "
                    "is typed, as in `Height: " TYPED_OPEN "4" TYPED_CLOSE
                    "`; run `pegmark record`");
}

static void check_call(Reader *reader, const Case *test)
{
    for (const char *const *key =
             (const char *[]){"returns", "returns_file", "raises", "setup", NULL};
         *key; key++)
        if (!test->call.code && is_set(test, *key))
            reader_fail(reader, place_of(reader, test, *key),
                        "`%s` needs a `call`; add one, or remove it", *key);
    if (test->call.code && slice_trim(slice_of_string(test->call.code)).length == 0)
        reader_fail(reader, place_of(reader, test, "call"),
                    "`call` is empty; write one, in quotes if it starts with #");
    if (test->call.code && test->build->run)
        reader_fail(
            reader, place_of(reader, test, "call"),
            "`call` does not go with `run`, since pegmark makes the call itself; remove one");
}

void settle_kind(Reader *reader, Case *test)
{
    Checks *checks = &test->checks;
    bool runs_nothing = case_is_group(test);
    bool has_own_judge = runs_nothing || checks->unit_test || test->call.code;
    if (has_own_judge || is_set(test, "interactor"))
        checks->checker = NULL;
    if (has_own_judge || is_set(test, "checker"))
        checks->interactor = NULL;
    checks->memory_check &= !runs_nothing;
    refuse_exclusions(reader, test);
    check_call(reader, test);
    if (checks->memory_check)
        check_memory_check(reader, test);
    if (case_has_free_prompts(test))
        check_prompts(reader, test);
}
