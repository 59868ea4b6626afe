// PCRE2's own match limit starts afresh at each position of the subject, so it bounds nothing.
// Instead a callout before every item of a pattern charges for the item and for the bytes passed
// since the last one. There is no JIT, whose stack is small and whose presence depends on the host.
#include "base/pattern.h"

#include <string.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

// A step is about as dear as passing over one byte.
#define STEPS_PER_ITEM 8
#define STEPS_EARNED_PER_BYTE 256
#define STEPS_OWED_MAX 100000000
#define HEAP_MAX_KB (64 * 1024)
#define REPLACEMENT_GROWTH_MAX_BYTES ((size_t)16 * 1024 * 1024)

// PCRE2 skips over invalid UTF-8 in ways that let junk pass. So each stray byte (0x80 and up)
// becomes the private-use character STAND_IN + byte, and so does each byte of a real such one.
#define STAND_IN 0x10ff00

struct Pattern {
    char *source;
    pcre2_code *code;
    bool has_back_references;
};

static bool is_stand_in(gunichar character)
{
    return character >= STAND_IN + 0x80;
}

// `bytes` as valid UTF-8. If that takes a copy, `*copy` owns it.
static Slice encode(Slice bytes, GString **copy)
{
    const char *end = bytes.data + bytes.length, *copied = bytes.data;
    for (const char *at = bytes.data; at < end;) {
        if ((guchar)*at < 0x80) {
            at++;
            continue;
        }
        gunichar character = g_utf8_get_char_validated(at, end - at);
        if (g_unichar_validate(character) && !is_stand_in(character)) {
            at = g_utf8_next_char(at);
            continue;
        }
        if (!*copy)
            *copy = g_string_sized_new(bytes.length);
        g_string_append_len(*copy, copied, at - copied);
        g_string_append_unichar(*copy, STAND_IN + (guchar)*at);
        copied = ++at;
    }
    if (!*copy)
        return bytes;
    g_string_append_len(*copy, copied, end - copied);
    return (Slice){(*copy)->str, (*copy)->len};
}

static void decode(Slice valid, GString *bytes)
{
    g_string_truncate(bytes, 0);
    for (const char *at = valid.data; at < valid.data + valid.length; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (is_stand_in(character))
            g_string_append_c(bytes, (char)(character - STAND_IN));
        else
            g_string_append_len(bytes, at, g_utf8_next_char(at) - at);
    }
}

typedef struct {
    int code;
    size_t offset;
} Problem;

static bool fail_pcre2(GError **error, Problem problem, const char *what)
{
    PCRE2_UCHAR reason[256];
    pcre2_get_error_message(problem.code, reason, sizeof reason);
    if (problem.offset == PCRE2_UNSET)
        return fail(error, FAULT_CALLER, "%s in the %s", reason, what);
    return fail(error, FAULT_CALLER, "%s at character %zu of the %s", reason, problem.offset, what);
}

static Pattern *compile(Slice source, PatternFlags flags, Problem *problem)
{
    uint32_t options =
        PCRE2_UTF | PCRE2_DOLLAR_ENDONLY | PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT;
    if (flags & PATTERN_WHOLE)
        options |= PCRE2_ANCHORED | PCRE2_ENDANCHORED;
    if (flags & PATTERN_CASELESS)
        options |= PCRE2_CASELESS;

    pcre2_code *code = pcre2_compile((PCRE2_SPTR)source.data, source.length, options,
                                     &problem->code, &problem->offset, NULL);
    if (!code)
        return NULL;
    uint32_t highest_reference;
    pcre2_pattern_info(code, PCRE2_INFO_BACKREFMAX, &highest_reference);
    Pattern *pattern = g_new(Pattern, 1);
    *pattern = (Pattern){g_strndup(source.data, source.length), code, highest_reference > 0};
    return pattern;
}

Pattern *pattern_new(const char *source, PatternFlags flags, GError **error)
{
    Problem problem;
    Pattern *pattern = compile(slice_of_string(source), flags, &problem);
    if (!pattern)
        fail_pcre2(error, problem, "pattern");
    return pattern;
}

void pattern_free(Pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_code_free(pattern->code);
    g_free(pattern->source);
    g_free(pattern);
}

bool pattern_is_template(Slice line)
{
    return slice_contains(line, "{{");
}

// Just past the `}}` that ends a regex, or NULL. Braces of its own, as in \d{2} or [}], do not.
static const char *find_part_end(const char *at, const char *end)
{
    size_t depth = 0;
    bool in_class = false;
    for (; end - at >= 2; at++) {
        if (*at == '\\')
            at++;
        else if (in_class || *at == '[')
            in_class = *at != ']';
        else if (*at == '{')
            depth++;
        else if (*at == '}' && depth > 0)
            depth--;
        else if (*at == '}' && at[1] == '}')
            return at + 2;
    }
    return NULL;
}

bool pattern_split_template(Slice *rest, Slice *literal, Slice *part)
{
    const char *end = rest->data + rest->length;
    const char *open = memmem(rest->data, rest->length, "{{", 2), *close = end;
    if (open) {
        while (end - open > 2 && open[2] == '{')
            open++;
        close = find_part_end(open + 2, end);
        if (!close)
            return false;
    } else {
        open = end;
    }
    *literal = (Slice){rest->data, (size_t)(open - rest->data)};
    *part = (Slice){open, (size_t)(close - open)};
    *rest = (Slice){close, (size_t)(end - close)};
    return true;
}

Pattern *pattern_from_template(Slice line, PatternFlags flags, GError **error)
{
    g_autoptr(GString) copy = NULL;
    g_autoptr(GString) source = g_string_new(NULL);
    for (Slice rest = encode(line, &copy), literal, part; rest.length > 0;) {
        if (!pattern_split_template(&rest, &literal, &part)) {
            fail(error, FAULT_CALLER,
                 "a {{ has no matching }}; close it, or write {{\\{\\{}} for two plain braces");
            return NULL;
        }
        for (size_t i = 0; i < literal.length; i++) {
            if (g_ascii_ispunct(literal.data[i]))
                g_string_append_c(source, '\\');
            g_string_append_c(source, literal.data[i]);
        }
        if (part.length > 0) {
            g_string_append(source, "(?:");
            g_string_append_len(source, part.data + 2, (gssize)part.length - 4);
            g_string_append(source, "\\E)");
        }
    }
    Problem problem;
    Pattern *pattern = compile((Slice){source->str, source->len}, flags | PATTERN_WHOLE, &problem);
    if (!pattern)
        fail_pcre2(error, (Problem){problem.code, PCRE2_UNSET}, "{{pattern}}");
    return pattern;
}

// One call of PCRE2.
typedef struct {
    const Pattern *pattern;
    PatternEffort *effort;
    Slice subject;
    GString *subject_copy;
    size_t position;
    pcre2_match_context *context;
    pcre2_match_data *match;
} Attempt;

static int charge(pcre2_callout_block *at, void *data)
{
    Attempt *attempt = data;
    PatternEffort *effort = attempt->effort;
    int64_t moved = (int64_t)at->current_position - (int64_t)attempt->position;
    attempt->position = at->current_position;
    effort->steps_owed += STEPS_PER_ITEM + ABS(moved);

    // A back reference that fails has read up to a whole group without moving.
    for (uint32_t i = 1; attempt->pattern->has_back_references && i < at->capture_top; i++)
        effort->steps_owed += (int64_t)(at->offset_vector[2 * i + 1] - at->offset_vector[2 * i]);

    if (effort->steps_owed > STEPS_OWED_MAX)
        return PCRE2_ERROR_CALLOUT;
    if (!at->callout_string || !effort->guard)
        return 0;
    Slice argument = {(const char *)at->callout_string, at->callout_string_length};
    return !effort->guard(argument, attempt->subject, at->current_position, effort);
}

static void attempt_start(Attempt *attempt, const Pattern *pattern, Slice subject,
                          PatternEffort *effort)
{
    *attempt = (Attempt){.pattern = pattern, .effort = effort};
    attempt->subject = encode(subject, &attempt->subject_copy);
    attempt->context = pcre2_match_context_create(NULL);
    attempt->match = pcre2_match_data_create_from_pattern(pattern->code, NULL);
    pcre2_set_callout(attempt->context, charge, attempt);
    pcre2_set_heap_limit(attempt->context, HEAP_MAX_KB);
    effort->steps_owed -= STEPS_EARNED_PER_BYTE * ((int64_t)subject.length + 1);
}

static void attempt_finish(Attempt *attempt, int status)
{
    attempt->effort->gave_up = status < 0 && status != PCRE2_ERROR_NOMATCH;
    pcre2_match_data_free(attempt->match);
    pcre2_match_context_free(attempt->context);
    if (attempt->subject_copy)
        g_string_free(attempt->subject_copy, TRUE);
}

bool pattern_search(const Pattern *pattern, Slice subject, PatternEffort *effort)
{
    if (effort->gave_up)
        return false;
    Attempt attempt;
    attempt_start(&attempt, pattern, subject, effort);
    int status =
        pcre2_match(pattern->code, (PCRE2_SPTR)attempt.subject.data, attempt.subject.length, 0,
                    PCRE2_NO_UTF_CHECK, attempt.match, attempt.context);
    attempt_finish(&attempt, status);
    return status >= 0;
}

bool pattern_matches(const Pattern *pattern, Slice subject)
{
    return pattern_search(pattern, subject, &(PatternEffort){0});
}

// Fills at most `*length` bytes of `replaced`. Then `*length` is what was used or is needed, or
// the offset of a mistake in `with`.
static int substitute(Attempt *attempt, Slice with, char *replaced, size_t *length)
{
    uint32_t options = PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_UNSET_EMPTY |
                       PCRE2_SUBSTITUTE_OVERFLOW_LENGTH | PCRE2_NO_UTF_CHECK;
    return pcre2_substitute(attempt->pattern->code, (PCRE2_SPTR)attempt->subject.data,
                            attempt->subject.length, 0, options, attempt->match, attempt->context,
                            (PCRE2_SPTR)with.data, with.length, (PCRE2_UCHAR *)replaced, length);
}

bool pattern_check_replacement(const Pattern *pattern, const char *with, GError **error)
{
    // A replacement is only parsed after a match, so it is tried on a twin that always matches.
    g_autofree char *source = g_strconcat(pattern->source, "\\E\n|", NULL);
    g_autoptr(Pattern) twin = pattern_new(source, PATTERN_ANYWHERE, error);
    if (!twin)
        return false;
    Attempt attempt;
    PatternEffort effort = {0};
    attempt_start(&attempt, twin, slice_of_string(""), &effort);
    char replaced[1];
    size_t length = sizeof replaced;
    int status = substitute(&attempt, slice_of_string(with), replaced, &length);
    attempt_finish(&attempt, status);
    return status >= 0 || status == PCRE2_ERROR_NOMEMORY ||
           fail_pcre2(error, (Problem){status, length}, "replacement");
}

void pattern_replace(const Pattern *pattern, const char *with, GString *text, PatternEffort *effort)
{
    if (effort->gave_up)
        return;
    g_autoptr(GString) copy = NULL;
    Slice replacement = encode(slice_of_string(with), &copy);
    Attempt attempt;
    attempt_start(&attempt, pattern, (Slice){text->str, text->len}, effort);

    size_t length = 2 * (attempt.subject.length + replacement.length) + 1;
    g_autofree char *replaced = g_malloc(length);
    int status = substitute(&attempt, replacement, replaced, &length);
    if (status == PCRE2_ERROR_NOMEMORY &&
        length <= attempt.subject.length + REPLACEMENT_GROWTH_MAX_BYTES) {
        replaced = g_realloc(replaced, length);
        status = substitute(&attempt, replacement, replaced, &length);
    }
    if (status > 0)
        decode((Slice){replaced, length}, text);
    attempt_finish(&attempt, status);
}
