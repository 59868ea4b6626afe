#include "suite/sections.h"

// The offset of the first {{ that is wrong by itself, or else of the first of all.
static size_t find_culprit(Slice line)
{
    Slice rest = line, literal, part;
    while (rest.length > 0 && pattern_split_template(&rest, &literal, &part)) {
        g_autoptr(Pattern) alone = pattern_from_template(part, PATTERN_WHOLE, NULL);
        if (!alone)
            return part.data - line.data;
    }
    rest = rest.length > 0 ? rest : line;
    return (const char *)memmem(rest.data, rest.length, "{{", 2) - line.data;
}

// Where byte `offset` of `line`, a line of the expected text, was typed.
static Place locate(const Reader *reader, const Expectation *expectation, Slice line, size_t offset)
{
    Slice text = slice_of_bytes(expectation->text);
    Place place = place_of_offset(expectation->path, text, line.data + offset - text.data);
    if (expectation->path)
        return place;
    if (expectation->node->style != STYLE_LITERAL)
        return expectation->place;

    // Beneath a `|`, each line stands as it is, behind the block's indentation.
    Slice rest = reader->document->text, typed = rest;
    place.file = expectation->place.file;
    place.line += expectation->place.line;
    for (size_t number = 0; number < place.line; number++)
        slice_next_line(&rest, &typed);
    const char *found = memmem(typed.data, typed.length, line.data, line.length);
    place.column += found ? found - typed.data : 0;
    return place;
}

static void check_expectation(Reader *reader, const Expectation *expectation)
{
    if (!expectation->text)
        return;
    const void *origin = expectation->path ?: (const void *)expectation->node;
    if (!g_hash_table_add(reader->templates, (void *)origin))
        return;
    Slice rest = slice_of_bytes(expectation->text), line;
    while (!reader->error && slice_next_line(&rest, &line)) {
        if (!pattern_is_template(line))
            continue;
        g_autoptr(GError) cause = NULL;
        g_autoptr(Pattern) pattern = pattern_from_template(line, PATTERN_WHOLE, &cause);
        if (!pattern)
            reader_fail_pattern(reader, locate(reader, expectation, line, find_culprit(line)),
                                cause);
    }
}

void check_templates(Reader *reader, const Case *test)
{
    if (!test->checks.compare->patterns)
        return;
    g_autoptr(GPtrArray) expectations = case_expectations(test);
    FOR_EACH (const Expectation *, expectation, expectations)
        if (!expectation_is_binary(test, expectation))
            check_expectation(reader, expectation);
}
