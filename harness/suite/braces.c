// A pattern is first marked up with where each brace and comma leads. Words then come from a walk
// that tries every choice in turn, so nothing is built but the words themselves.
#include "suite/braces.h"

#include <inttypes.h>

enum {
    MAX_RANGE_BOUND = 1000 * 1000 * 1000
};

typedef struct {
    int64_t first, last, stride;
    int width; // to pad to with zeros
    bool letters;
} BraceRange;

typedef enum {
    MARK_TEXT,
    MARK_ESCAPE,
    MARK_RANGE,      // its {
    MARK_LIST,       // its {
    MARK_CHOICE_END, // a comma of a list, or its }
} MarkKind;

typedef struct {
    MarkKind kind;
    size_t close;           // the } of the list or range
    size_t next_choice_end; // for the { and the commas of a list
    BraceRange range;
} Mark;

typedef struct {
    const char *pattern;
    Mark *marks; // one for each byte
    GString *word;
    Expansion *expansion;
} Expander;

static bool parse_bound(const char *text, int64_t *number)
{
    return g_ascii_string_to_signed(text, 10, -MAX_RANGE_BOUND, MAX_RANGE_BOUND, number, NULL);
}

static bool is_padded(const char *number)
{
    number += *number == '-';
    return number[0] == '0' && number[1];
}

static bool is_letter(const char *text)
{
    return g_ascii_isalpha(text[0]) && !text[1];
}

static bool parse_range(const char *start, size_t length, BraceRange *range)
{
    g_autofree char *inside = g_strndup(start, length);
    g_auto(GStrv) parts = g_strsplit(inside, "..", 3);
    int64_t stride = 1;
    if (g_strv_length(parts) < 2 || (parts[2] && !parse_bound(parts[2], &stride)))
        return false;
    if (is_letter(parts[0]) && is_letter(parts[1]))
        *range = (BraceRange){.first = *parts[0], .last = *parts[1], .letters = true};
    else if (!parse_bound(parts[0], &range->first) || !parse_bound(parts[1], &range->last))
        return false;
    if (is_padded(parts[0]) || is_padded(parts[1]))
        range->width = (int)MAX(strlen(parts[0]), strlen(parts[1]));
    range->stride = MAX(imaxabs(stride), 1) * (range->first <= range->last ? 1 : -1);
    return true;
}

// Marks a pair of braces, given that the pairs within it have their `close`.
static void mark_pair(const char *pattern, Mark *marks, size_t open, size_t close)
{
    marks[open].close = close;
    size_t last = open;
    bool nested = false;
    for (size_t at = open + 1; at <= close; at++) {
        if (marks[at].kind == MARK_ESCAPE) {
            at++;
        } else if (pattern[at] == '{') {
            at = marks[at].close;
            nested = true;
        } else if (pattern[at] == ',' || (at == close && last != open)) {
            marks[last].next_choice_end = at;
            marks[at] = (Mark){.kind = MARK_CHOICE_END, .close = close};
            last = at;
        }
    }
    if (last != open)
        marks[open].kind = MARK_LIST;
    else if (!nested && parse_range(pattern + open + 1, close - open - 1, &marks[open].range))
        marks[open].kind = MARK_RANGE;
}

static Mark *mark_up(const char *pattern, size_t length)
{
    Mark *marks = g_new0(Mark, length + 1);
    g_autofree size_t *opens = g_new(size_t, length + 1);
    size_t depth = 0;
    for (size_t at = 0; at < length; at++) {
        if (pattern[at] == '\\' && at + 1 < length && strchr("{},\\", pattern[at + 1]))
            marks[at++].kind = MARK_ESCAPE;
        else if (pattern[at] == '{')
            opens[depth++] = at;
        else if (pattern[at] == '}' && depth > 0)
            mark_pair(pattern, marks, opens[--depth], at);
    }
    return marks;
}

static bool walk_from(Expander *walk, size_t at);

static bool walk_list(Expander *walk, size_t open)
{
    size_t length = walk->word->len;
    for (size_t at = open; at != walk->marks[open].close; at = walk->marks[at].next_choice_end) {
        g_string_truncate(walk->word, length);
        if (!walk_from(walk, at + 1))
            return false;
    }
    return true;
}

static bool walk_range(Expander *walk, const Mark *mark)
{
    const BraceRange *range = &mark->range;
    size_t length = walk->word->len;
    for (int64_t i = 0; i <= (range->last - range->first) / range->stride; i++) {
        int64_t value = range->first + i * range->stride;
        g_string_truncate(walk->word, length);
        if (range->letters)
            g_string_append_c(walk->word, (char)value);
        else
            g_string_append_printf(walk->word, "%0*" PRId64, range->width, value);
        if (!walk_from(walk, mark->close + 1))
            return false;
    }
    return true;
}

// Adds every word that continues the present one from `at`. False past a limit.
static bool walk_from(Expander *walk, size_t at)
{
    for (; walk->pattern[at]; at++) {
        const Mark *mark = &walk->marks[at];
        switch (mark->kind) {
        case MARK_LIST:
            return walk_list(walk, at);
        case MARK_RANGE:
            return walk_range(walk, mark);
        case MARK_CHOICE_END:
            at = mark->close;
            break;
        case MARK_ESCAPE:
        case MARK_TEXT:
            at += mark->kind == MARK_ESCAPE;
            g_string_append_c(walk->word, walk->pattern[at]);
            break;
        }
    }
    Expansion *expansion = walk->expansion;
    expansion->bytes += walk->word->len;
    if (expansion->words->len >= BRACES_MAX_WORDS || expansion->bytes > BRACES_MAX_BYTES)
        return false;
    g_ptr_array_add(expansion->words, g_strdup(walk->word->str));
    return true;
}

bool braces_expand(const char *pattern, Expansion *expansion, GError **error)
{
    size_t length = strlen(pattern);
    if (length > BRACES_MAX_PATTERN_BYTES)
        return fail(error, FAULT_CALLER, "this step is past the limit of %d bytes; split it",
                    BRACES_MAX_PATTERN_BYTES);
    if (!expansion->words)
        expansion->words = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    g_autofree Mark *marks = mark_up(pattern, length);
    g_autoptr(GString) word = g_string_new(NULL);
    return walk_from(&(Expander){pattern, marks, word, expansion}, 0) ||
           fail(error, FAULT_CALLER,
                "the braces expand past the limit of %d steps or %d MB; use smaller ranges",
                BRACES_MAX_WORDS, BRACES_MAX_BYTES >> 20);
}

void expansion_clear(Expansion *expansion)
{
    g_clear_pointer(&expansion->words, g_ptr_array_unref);
}
