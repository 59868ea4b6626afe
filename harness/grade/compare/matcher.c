#include "grade/compare/matcher.h"

#include "grade/compare/numbers.h"

// Compiled templates are kept for lines that recur, but not all of a long text's.
#define TEMPLATES_KEPT_MAX 1024

// Reading a number is dearer than passing over it.
#define STEPS_PER_NUMBER 100
#define STEPS_PER_DIGIT 8

static bool guard_number(Slice expected, Slice subject, size_t offset, PatternEffort *effort)
{
    Slice actual = {subject.data + offset, number_length_at(subject, offset)};
    if (actual.length == 0)
        return false;
    effort->steps_owed += STEPS_PER_NUMBER + STEPS_PER_DIGIT * (int64_t)actual.length;

    // A pattern just before must not swallow the front of a number: the "-" of -5, the "1." of 1.5.
    for (size_t back = 1; back <= 2 && back <= offset; back++) {
        if (number_length_at(subject, offset - back) > back)
            return false;
    }
    bool is_fraction =
        offset >= 2 && subject.data[offset - 1] == '.' && g_ascii_isdigit(subject.data[offset - 2]);
    return !is_fraction && number_is_within(effort->guard_data, expected, actual);
}

Matcher *matcher_new(const CompareRules *rules)
{
    Matcher *matcher = g_new(Matcher, 1);
    *matcher = (Matcher){
        .rules = rules,
        .effort = {.guard = guard_number, .guard_data = rules},
        .templates =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                                  (GDestroyNotify)pattern_free),
    };
    return matcher;
}

void matcher_free(Matcher *matcher)
{
    g_hash_table_unref(matcher->templates);
    g_free(matcher);
}

// Turns each number in the literal text into a part that takes that very spelling, or any number
// that guard_number() allows.
static GString *loosen_numbers(Slice template)
{
    GString *loose = g_string_new(NULL);
    Slice literal, part;
    while (template.length > 0 && pattern_split_template(&template, &literal, &part)) {
        for (size_t at = 0; at < literal.length;) {
            int length = (int)number_length_at(literal, at);
            const char *here = literal.data + at;
            if (length > 0)
                g_string_append_printf(loose, "{{\\Q%.*s\\E|(?C'%.*s')" NUMBER_REGEX "}}", length,
                                       here, length, here);
            else
                g_string_append_c(loose, *here);
            at += MAX(length, 1);
        }
        g_string_append_len(loose, part.data, (gssize)part.length);
    }
    return g_string_append_len(loose, template.data, (gssize) template.length);
}

static const Pattern *compiled(Matcher *matcher, Slice template)
{
    g_autoptr(GBytes) key = g_bytes_new(template.data, template.length);
    void *pattern;
    if (g_hash_table_lookup_extended(matcher->templates, key, NULL, &pattern))
        return pattern;

    const CompareRules *rules = matcher->rules;
    PatternFlags flags = rules->ignore_letter_case ? PATTERN_CASELESS : PATTERN_ANYWHERE;
    g_autoptr(GString) loose =
        rules->tolerance_kind != TOLERANCE_NONE ? loosen_numbers(template) : NULL;
    pattern =
        pattern_from_template(loose ? (Slice){loose->str, loose->len} : template, flags, NULL);
    if (g_hash_table_size(matcher->templates) >= TEMPLATES_KEPT_MAX)
        g_hash_table_remove_all(matcher->templates);
    g_hash_table_insert(matcher->templates, g_steal_pointer(&key), pattern);
    return pattern;
}

static bool fits_under(Matcher *matcher, Whitespace whitespace, Slice template, Slice actual)
{
    // Letter case is left to PCRE2: folding would turn \D into \d.
    CompareRules spacing = {.whitespace = whitespace};
    g_autoptr(GString) wanted = g_string_new(NULL);
    g_autoptr(GString) printed = g_string_new(NULL);
    line_normalize(&spacing, template, wanted, NULL);
    line_normalize(&spacing, actual, printed, NULL);
    const Pattern *pattern = compiled(matcher, (Slice){wanted->str, wanted->len});
    return pattern &&
           pattern_search(pattern, (Slice){printed->str, printed->len}, &matcher->effort);
}

// A regex may ask for blanks that the rule removes, as "Name: {{.*}}" does of "Name: ". So the
// stricter rules get their turn too, and a looser one never fails what they pass.
static bool fits_template(Matcher *matcher, const LineReader *expected, const LineReader *actual)
{
    static const Whitespace strictest_first[] = {WHITESPACE_EXACT, WHITESPACE_TRAILING,
                                                 WHITESPACE_COLLAPSE, WHITESPACE_IGNORE};
    Whitespace loosest = matcher->rules->whitespace;
    if (loosest == WHITESPACE_EXACT &&
        !slice_equal(line_ending(expected->line), line_ending(actual->line)))
        return false;
    for (const Whitespace *rule = strictest_first; !matcher->effort.gave_up; rule++) {
        if (fits_under(matcher, *rule, expected->text, actual->text))
            return true;
        if (*rule == loosest)
            break;
    }
    return false;
}

bool matcher_accepts(Matcher *matcher, const LineReader *expected, const LineReader *actual)
{
    const CompareRules *rules = matcher->rules;
    if (rules->patterns && pattern_is_template(expected->text))
        return fits_template(matcher, expected, actual);
    NumberPair parting;
    return slice_equal(expected->key, actual->key) ||
           (rules->tolerance_kind != TOLERANCE_NONE &&
            numbers_match(rules, expected->key, actual->key, &parting));
}
