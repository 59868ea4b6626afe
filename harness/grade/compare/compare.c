#include "grade/compare/compare.h"

#include "grade/compare/diff.h"
#include "grade/compare/matcher.h"
#include "grade/compare/numbers.h"

static Mismatch mismatch_of(Line expected, Line actual)
{
    return (Mismatch){line_content(expected), line_content(actual), expected.number, actual.number};
}

static bool find_in_any_order(const CompareRules *rules, Slice expected, Slice actual,
                              Mismatch *mismatch)
{
    g_autoptr(Diff) diff = diff_new(rules, expected, actual);
    Line missing = NO_LINE, extra = NO_LINE;
    for (guint i = diff->hunks->len; i-- > 0;) {
        Hunk hunk = g_array_index(diff->hunks, Hunk, i);
        if (hunk.expected.count > 0)
            missing = diff_line(&diff->expected, hunk.expected.start);
        if (hunk.actual.count > 0)
            extra = diff_line(&diff->actual, hunk.actual.start);
    }
    *mismatch = mismatch_of(missing, extra);
    return diff->hunks->len > 0 || diff->gave_up;
}

// Walks both texts in step, and so holds no more than a line of each.
static bool find_in_order(const CompareRules *rules, Slice expected, Slice actual,
                          Mismatch *mismatch)
{
    g_autoptr(Matcher) matcher = matcher_new(rules);
    g_autoptr(LineReader) wanted = line_reader_new(rules, expected, &matcher->effort);
    g_autoptr(LineReader) printed = line_reader_new(rules, actual, &matcher->effort);
    for (;;) {
        bool has_wanted = line_reader_next(wanted), has_printed = line_reader_next(printed);
        bool same = has_wanted && has_printed ? matcher_accepts(matcher, wanted, printed)
                                              : wanted->key.length == 0 && printed->key.length == 0;
        if (!same || matcher->effort.gave_up) {
            *mismatch = mismatch_of(wanted->line, printed->line);
            return true;
        }
        if (!has_wanted && !has_printed)
            return false;
    }
}

// Takes the next word off what is left of the reader's line, or of a later one. Empty at the end.
static Slice take_word(LineReader *reader)
{
    while (reader->key.length == 0 && line_reader_next(reader))
        continue;
    Slice rest = reader->key;
    const char *space = memchr(rest.data, ' ', rest.length);
    Slice word = {rest.data, space ? (size_t)(space - rest.data) : rest.length};
    reader->key = slice_from(rest, word.length + (space != NULL));
    return word;
}

static bool find_by_words(const CompareRules *rules, Slice expected, Slice actual,
                          Mismatch *mismatch)
{
    g_autoptr(Matcher) matcher = matcher_new(rules);
    g_autoptr(LineReader) wanted = line_reader_new(rules, expected, &matcher->effort);
    g_autoptr(LineReader) printed = line_reader_new(rules, actual, &matcher->effort);
    for (;;) {
        Slice word = take_word(wanted), other = take_word(printed);
        NumberPair parting;
        bool same = slice_equal(word, other) || (rules->tolerance_kind != TOLERANCE_NONE &&
                                                 numbers_match(rules, word, other, &parting));
        if (!same || matcher->effort.gave_up) {
            *mismatch = mismatch_of(wanted->line, printed->line);
            return true;
        }
        if (word.length == 0)
            return false;
    }
}

bool compare_find_mismatch(const CompareRules *rules, Slice expected, Slice actual,
                           Mismatch *mismatch)
{
    if (!rules->patterns && slice_equal(expected, actual))
        return false;
    if (rules->ignore_line_breaks)
        return find_by_words(rules, expected, actual, mismatch);
    return (rules->any_order ? find_in_any_order : find_in_order)(rules, expected, actual,
                                                                  mismatch);
}

bool compare_matches(const CompareRules *rules, Slice expected, Slice actual)
{
    Mismatch mismatch;
    return !compare_find_mismatch(rules, expected, actual, &mismatch);
}
