#include "grade/explain/difference/diagnosis.h"

#include "base/text.h"
#include "grade/compare/compare.h"
#include "grade/explain/difference/contrast.h"

#include <string.h>

#define QUOTED_MAX_BYTES 96

// The parts that sentences are made of.
typedef struct {
    const DiffEvidence *evidence;
    LineChange first;
    bool is_stdout;
    char *output;            // "the output", "out.txt"
    char *line;              // "line 3", "line 3 of out.txt"
    char *expected, *actual; // the first differing lines, quoted
    Contrast contrast;
} SentenceParts;

static char *quote(MarkedLine line)
{
    line.bytes.length = MAX(trim_end(line.bytes).length, line.end);
    if (trim_end(line.bytes).length == 0)
        return g_strdup("a blank line");
    g_autofree char *text = marked_excerpt(line, QUOTED_MAX_BYTES).text;
    return g_strdup_printf("\"%s\"", text);
}

static char *name_line(const SentenceParts *words, size_t number)
{
    return words->is_stdout ? g_strdup_printf("line %zu", number)
                            : g_strdup_printf("line %zu of %s", number, words->output);
}

static char *pattern_gave_up(const SentenceParts *words)
{
    if (!words->evidence->diff->gave_up)
        return NULL;
    if (words->first.actual.number == 0)
        return g_strdup_printf("a pattern of this case takes too long on the text expected for %s; "
                               "tell your instructor",
                               words->output);
    return g_strdup_printf("%s is too long or too repetitive to be checked against this case's "
                           "patterns",
                           words->line);
}

static char *nothing_printed(const SentenceParts *words)
{
    if (words->evidence->actual.length > 0)
        return NULL;
    if (words->is_stdout)
        return g_strdup("the program printed nothing");
    return g_strdup_printf("the program wrote nothing to %s", words->output);
}

static char *never_started(const SentenceParts *words)
{
    if (!words->evidence->never_started)
        return NULL;
    g_autofree char *nearest =
        words->first.actual.number == 0
            ? g_strdup("")
            : g_strdup_printf("; the nearest is %s, %s", words->line, words->actual);
    return g_strdup_printf("checking starts at a line like %s, but no line of %s matches it%s",
                           words->expected, words->output, nearest);
}

static char *started_late(const SentenceParts *words)
{
    const Diff *diff = words->evidence->diff;
    if (diff->expected.start.number > 0 || diff->actual.start.number <= 1)
        return NULL;
    g_autofree char *line = name_line(words, diff->actual.start.number);
    g_autofree char *text = quote((MarkedLine){line_content(diff->actual.start), 0, 0});
    return g_strdup_printf("%s, %s, is not expected, and makes checking skip the lines before it",
                           line, text);
}

static char *wrong_order(const SentenceParts *words)
{
    const DiffEvidence *evidence = words->evidence;
    CompareRules rules = *evidence->rules;
    if (rules.any_order || rules.patterns || rules.tolerance_kind != TOLERANCE_NONE ||
        evidence->diff->expected.count != evidence->diff->actual.count ||
        evidence->diff->beyond > 0 || evidence->diff->is_by_position)
        return NULL;
    // A blank line in the wrong place is better told as one that is missing or extra.
    Line moved = words->first.actual.number > 0 ? words->first.actual : words->first.expected;
    // How lines end is a lesser matter, and may have changed with their order.
    rules.whitespace =
        rules.whitespace == WHITESPACE_EXACT ? WHITESPACE_TRAILING : rules.whitespace;
    if (trim_end(line_content(moved)).length == 0 || words->contrast.kind == CONTRAST_LINE_ENDING ||
        compare_matches(&rules, evidence->expected, evidence->actual))
        return NULL;
    rules.any_order = true;
    if (!compare_matches(&rules, evidence->expected, evidence->actual))
        return NULL;
    return g_strdup_printf("the right lines are there, but in the wrong order from %s on",
                           words->line);
}

static char *stopped_early(const SentenceParts *words)
{
    const Diff *diff = words->evidence->diff;
    if (!diff->cut_short)
        return NULL;
    const char *subject = words->is_stdout ? "the output" : "the text";
    if (words->first.actual.number > 0)
        return g_strdup_printf("%s stopped early, in %s, which should be %s with more lines "
                               "after it",
                               subject, words->line, words->expected);
    size_t count = words->evidence->changes.count;
    if (count == 1)
        return g_strdup_printf("%s stopped early: %s is missing, and should be %s", subject,
                               words->line, words->expected);
    return g_strdup_printf("%s stopped early: %zu lines are missing, starting with %s as %s",
                           subject, count, words->expected, words->line);
}

static char *line_missing(const SentenceParts *words)
{
    const DiffEvidence *evidence = words->evidence;
    if (words->first.actual.number > 0)
        return NULL;
    g_autofree char *where = evidence->rules->any_order ? g_strconcat("from ", words->output, NULL)
                             : words->first.position < evidence->diff->actual.count
                                 ? g_strconcat("before ", words->line, NULL)
                                 : g_strconcat("at the end of ", words->output, NULL);
    if (evidence->changes.run > 1)
        return g_strdup_printf("%zu lines are missing %s, starting with %s", evidence->changes.run,
                               where, words->expected);
    if (words->expected[0] != '"')
        return g_strdup_printf("a blank line is missing %s", where);
    return g_strdup_printf("a line is missing %s: %s", where, words->expected);
}

static char *line_extra(const SentenceParts *words)
{
    size_t run = words->evidence->changes.run;
    if (words->first.expected.number > 0)
        return NULL;
    if (run > 1)
        return g_strdup_printf("there are %zu extra lines from %s on, starting with %s", run,
                               words->line, words->actual);
    if (words->actual[0] != '"')
        return g_strdup_printf("%s is an extra blank line", words->line);
    return g_strdup_printf("%s is an extra line: %s", words->line, words->actual);
}

static char *marked_text(MarkedLine marked)
{
    return text_from_bytes((Slice){marked.bytes.data + marked.start, marked.end - marked.start},
                           QUOTED_MAX_BYTES);
}

static char *number_off(const SentenceParts *words)
{
    const CompareRules *rules = words->evidence->rules;
    if (words->contrast.kind != CONTRAST_NUMBER)
        return NULL;
    bool relative = rules->tolerance_kind == TOLERANCE_RELATIVE;
    g_autofree char *expected = marked_text(words->contrast.expected);
    g_autofree char *actual = marked_text(words->contrast.actual);
    g_autofree char *share =
        rules->or_share > 0 ? g_strdup_printf(" or %.10g%%", rules->or_share * 100) : NULL;
    return g_strdup_printf("the number %s in %s should be %s, within a tolerance of %.10g%s",
                           actual, words->line, expected, rules->tolerance * (relative ? 100 : 1),
                           relative ? "%" : share ?: "");
}

static char *line_wrong(const SentenceParts *words)
{
    static const char *const slips[] = {
        [OVERLOOK_SPACING] = "spacing",
        [OVERLOOK_LETTER_CASE] = "letter case (capital and small letters)",
        [OVERLOOK_PUNCTUATION] = "punctuation",
        [OVERLOOK_SPACING | OVERLOOK_LETTER_CASE] = "spacing and letter case",
        [OVERLOOK_SPACING | OVERLOOK_PUNCTUATION] = "spacing and punctuation",
        [OVERLOOK_LETTER_CASE | OVERLOOK_PUNCTUATION] = "letter case and punctuation",
        [OVERLOOK_ALL] = "spacing, letter case and punctuation",
    };
    const Contrast *contrast = &words->contrast;
    if (contrast->kind == CONTRAST_PATTERN)
        return g_strdup_printf("%s is %s, which does not fit the pattern %s", words->line,
                               words->actual, words->expected);
    if (contrast->kind == CONTRAST_LINE_ENDING)
        return g_strdup_printf("%s differs only in how it ends: %s", words->line, contrast->note);
    const char *note = contrast->note_is_on_endings ? NULL : contrast->note;
    const char *how = contrast->endings_differ ? "in how it ends, and in" : "only in";
    if (contrast->kind == CONTRAST_SLIP && contrast->overlook == OVERLOOK_SPACING && note)
        return g_strdup_printf("%s differs %s spacing: %s", words->line, how, note);
    if (contrast->kind == CONTRAST_SLIP)
        return g_strdup_printf("%s differs %s %s: it should be %s but is %s", words->line, how,
                               slips[contrast->overlook], words->expected, words->actual);
    return g_strdup_printf("%s should be %s but is %s%s%s", words->line, words->expected,
                           words->actual, note ? ": " : "", note ?: "");
}

// Each gives a sentence without its capital and full stop, or NULL if it does not apply. The first
// that applies is taken, and the last always does.
static char *(*const diagnoses[])(const SentenceParts *) = {
    pattern_gave_up, nothing_printed, never_started, started_late, wrong_order,
    stopped_early,   line_missing,    line_extra,    number_off,   line_wrong,
};

static CauseKind finding_of(const SentenceParts *words, char *(*diagnosis)(const SentenceParts *))
{
    const Contrast *contrast = &words->contrast;
    if (diagnosis == nothing_printed)
        return words->is_stdout ? CAUSE_NOTHING_PRINTED : CAUSE_NOTHING_WRITTEN;
    if (diagnosis == line_extra &&
        words->first.position + 1 == words->evidence->diff->actual.count &&
        trim_end(line_content(words->first.actual)).length == 0)
        return CAUSE_BLANK_LAST_LINE;
    if (diagnosis != line_wrong)
        return diagnosis == wrong_order ? CAUSE_WRONG_ORDER : CAUSE_UNKNOWN;
    if (contrast->kind == CONTRAST_LINE_ENDING && line_ending(words->first.actual).length == 0)
        return CAUSE_NO_NEWLINE;
    if (contrast->kind != CONTRAST_SLIP || contrast->overlook != OVERLOOK_SPACING)
        return CAUSE_UNKNOWN;
    return slice_equal(line_content(words->first.expected),
                       trim_end(line_content(words->first.actual)))
               ? CAUSE_TRAILING_BLANKS
               : CAUSE_SPACING;
}

char *difference_diagnose(const DiffEvidence *evidence, CauseKind *finding)
{
    const CompareRules *rules = evidence->rules;
    LineChange first = evidence->changes.first[0];
    SentenceParts words = {evidence, first, .is_stdout = strcmp(evidence->source, "stdout") == 0};
    words.output = g_strdup(words.is_stdout ? "the output" : evidence->source);
    words.line = name_line(&words, change_line_number(evidence->diff, first));
    words.contrast = contrast_of(rules, first.expected, first.actual);
    words.expected = quote(words.contrast.expected);
    words.actual = quote(words.contrast.actual);

    g_autofree char *clause = NULL;
    for (size_t i = 0; !clause; i++) {
        clause = diagnoses[i](&words);
        *finding = finding_of(&words, diagnoses[i]);
    }
    clause[0] = g_ascii_toupper(clause[0]);

    contrast_clear(&words.contrast);
    g_free(words.output);
    g_free(words.line);
    g_free(words.expected);
    g_free(words.actual);
    return g_strconcat(clause, ".", NULL);
}
