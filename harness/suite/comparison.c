#include "suite/sections.h"

static Pattern *read_skip_until(Reader *reader, Field field, Pattern *inherited)
{
    const char *source = read_string(reader, field);
    if (!source)
        return inherited;
    bool switched_off = !*source && !node_is_blank(field.node);
    return switched_off ? NULL : read_pattern(reader, field);
}

static void *read_ignored_line(Reader *reader, Field item)
{
    return read_pattern(reader, item);
}

static void *read_replacement(Reader *reader, Field item)
{
    const Node *map = read_section(reader, item, SECTION_REPLACEMENT);
    Replacement *replacement = ARENA_NEW(reader->arena, Replacement);
    replacement->pattern = read_pattern(reader, required_field(reader, map, "pattern"));
    Field with = required_field(reader, map, "with");
    replacement->with = read_string(reader, with);
    g_autoptr(GError) cause = NULL;
    if (!reader->error &&
        !pattern_check_replacement(replacement->pattern, replacement->with, &cause))
        reader_fail_pattern(reader, with.node->place, cause);
    return replacement;
}

static GPtrArray *read_override(Reader *reader, Field list, ItemFunction *read,
                                GPtrArray *inherited)
{
    return list.node ? read_some(reader, list, read) : inherited;
}

static void refuse_ambiguity(Reader *reader, const Node *map, const CompareRules *rules)
{
    if (rules->ignore_line_breaks &&
        (rules->patterns || rules->any_order || rules->whitespace != WHITESPACE_COLLAPSE))
        reader_fail(reader, (node_key(map, "line_breaks") ?: map)->place,
                    "`line_breaks: ignore` compares word by word; give it `whitespace: collapse`, "
                    "and neither `patterns` nor `order: any`");
    const char *by_line = rules->patterns                           ? "patterns"
                          : rules->tolerance_kind != TOLERANCE_NONE ? "tolerance"
                                                                    : NULL;
    if (!by_line || (!rules->any_order && rules->whitespace != WHITESPACE_IGNORE))
        return;
    const Node *key =
        node_key(map, by_line) ?: node_key(map, rules->any_order ? "order" : "whitespace");
    reader_fail(reader, (key ?: map)->place,
                "`%s` together with `%s` is ambiguous; drop one of the two", by_line,
                rules->any_order ? "order: any" : "whitespace: ignore");
}

const CompareRules *read_comparison(Reader *reader, Field section, const CompareRules *inherited)
{
    const Node *map = read_section(reader, section, SECTION_COMPARE);
    if (!map)
        return inherited;
    CompareRules *rules = ARENA_NEW(reader->arena, CompareRules);
    *rules = *inherited;
    rules->skip_until = read_skip_until(reader, field(map, "skip_until"), rules->skip_until);
    rules->ignore_lines =
        read_override(reader, field(map, "ignore_lines"), read_ignored_line, rules->ignore_lines);
    rules->replace = read_override(reader, field(map, "replace"), read_replacement, rules->replace);
    rules->whitespace =
        read_word(reader, field(map, "whitespace"), WHITESPACE_WORDS, (int)rules->whitespace);
    rules->ignore_blank_lines = read_word(reader, field(map, "blank_lines"), KEEP_OR_IGNORE_WORDS,
                                          rules->ignore_blank_lines);
    rules->ignore_letter_case = read_word(reader, field(map, "letter_case"), KEEP_OR_IGNORE_WORDS,
                                          rules->ignore_letter_case);
    rules->patterns = read_boolean(reader, field(map, "patterns"), rules->patterns);
    read_tolerance(reader, field(map, "tolerance"), rules);
    rules->any_order = read_word(reader, field(map, "order"), ORDER_WORDS, rules->any_order);
    rules->ignore_line_breaks = read_word(reader, field(map, "line_breaks"), KEEP_OR_IGNORE_WORDS,
                                          rules->ignore_line_breaks);
    rules->ignore_prompts =
        read_word(reader, field(map, "prompts"), KEEP_OR_IGNORE_WORDS, rules->ignore_prompts);
    refuse_ambiguity(reader, map, rules);
    return rules;
}
