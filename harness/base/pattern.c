#include "base/pattern.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct Pattern {
    char *source;
    pcre2_code *code;
    pcre2_match_data *match;
};

static bool fail_pcre2(GError **error, int code, const char *what, size_t offset)
{
    PCRE2_UCHAR reason[256];
    pcre2_get_error_message(code, reason, sizeof reason);
    return fail(error, FAULT_CALLER, "%s at character %zu of the %s", reason, offset, what);
}

Pattern *pattern_new(const char *source, PatternFlags flags, GError **error)
{
    uint32_t options = PCRE2_UTF | PCRE2_DOLLAR_ENDONLY;
    if (flags & PATTERN_WHOLE)
        options |= PCRE2_ANCHORED | PCRE2_ENDANCHORED;
    if (flags & PATTERN_CASELESS)
        options |= PCRE2_CASELESS;

    int problem;
    size_t offset;
    pcre2_code *code =
        pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, options, &problem, &offset, NULL);
    if (!code) {
        fail_pcre2(error, problem, "pattern", offset);
        return NULL;
    }
    Pattern *pattern = g_new(Pattern, 1);
    *pattern = (Pattern){g_strdup(source), code, pcre2_match_data_create_from_pattern(code, NULL)};
    return pattern;
}

void pattern_free(Pattern *pattern)
{
    if (!pattern)
        return;
    pcre2_match_data_free(pattern->match);
    pcre2_code_free(pattern->code);
    g_free(pattern->source);
    g_free(pattern);
}

const char *pattern_source(const Pattern *pattern)
{
    return pattern->source;
}

bool pattern_matches(const Pattern *pattern, Slice subject)
{
    g_autofree char *valid = g_utf8_make_valid(subject.data, (gssize)subject.length);
    return pcre2_match(pattern->code, (PCRE2_SPTR)valid, PCRE2_ZERO_TERMINATED, 0, 0,
                       pattern->match, NULL) >= 0;
}

bool pattern_check_replacement(const Pattern *pattern, const char *with, GError **error)
{
    // A replacement is only parsed after a match, so it is tried on a twin that always matches.
    g_autofree char *source = g_strconcat(pattern->source, "\\E\n|", NULL);
    g_autoptr(Pattern) twin = pattern_new(source, PATTERN_ANYWHERE, error);
    if (!twin)
        return false;
    PCRE2_UCHAR replaced[1];
    size_t length = sizeof replaced;
    int status =
        pcre2_substitute(twin->code, (PCRE2_SPTR) "", 0, 0,
                         PCRE2_SUBSTITUTE_UNSET_EMPTY | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH, NULL,
                         NULL, (PCRE2_SPTR)with, PCRE2_ZERO_TERMINATED, replaced, &length);
    return status >= 0 || status == PCRE2_ERROR_NOMEMORY ||
           fail_pcre2(error, status, "replacement", length);
}
