#include "grade/judge/call.h"

#include "base/search.h"
#include "base/text.h"
#include "grade/build/build_diagnosis.h"
#include "grade/compare/compare.h"
#include "grade/launch/call.h"

enum {
    QUOTED_BYTES_MAX = 100,
    DETAILS_BYTES_MAX = 2000,
};

static const Language *language_of(const Outcome *outcome)
{
    g_autofree char *name =
        slice_to_string(slice_of_bytes(fileset_get(outcome->files, CALL_LANGUAGE)));
    return language_named(name);
}

static Slice without_final_newlines(GBytes *bytes)
{
    Slice text = slice_of_bytes(bytes);
    while (text.length > 0 &&
           (text.data[text.length - 1] == '\n' || text.data[text.length - 1] == '\r'))
        text.length--;
    return text;
}

CompareRules call_value_rules(const Case *test)
{
    CompareRules rules = *test->checks.compare;
    rules.skip_until = NULL;
    rules.ignore_lines = NULL;
    rules.ignore_prompts = false;
    return rules;
}

static bool are_equal(const Case *test, const Language *language, Slice expected, Slice actual)
{
    CompareRules rules = call_value_rules(test);
    if (compare_matches(&rules, expected, actual))
        return true;
    g_autofree char *plain_expected = call_plain_value(expected, language);
    g_autofree char *plain_actual = call_plain_value(actual, language);
    return !memchr(actual.data, '\0', actual.length) &&
           compare_matches(&rules, slice_of_string(plain_expected), slice_of_string(plain_actual));
}

bool call_returned(const Case *test, const Outcome *outcome, GBytes *expected)
{
    GBytes *value = fileset_get(outcome->files, CALL_VALUE);
    return value && are_equal(test, language_of(outcome), without_final_newlines(expected),
                              without_final_newlines(value));
}

bool call_returned_nothing(const Outcome *outcome)
{
    return slice_equal(slice_of_bytes(fileset_get(outcome->files, CALL_VALUE)),
                       slice_of_string(language_of(outcome)->calls->nothing));
}

// On one line.
static char *quote(Slice text)
{
    g_autofree char *short_text = text_from_bytes(text, QUOTED_BYTES_MAX);
    return text_label(short_text);
}

// Without its namespace or package.
static const char *bare_name(const char *type)
{
    for (const char *mark; (mark = strpbrk(type, ".:")) && mark < type + strcspn(type, "<");)
        type = mark + 1;
    return type;
}

// An exception counts as each type that it derives from.
static bool is_raised(const Case *test, const CallReport *report)
{
    g_auto(GStrv) types = g_strsplit(report->name, "\t", -1);
    for (char **type = types; test->checks.raises && *type; type++)
        if (g_str_equal(bare_name(*type), bare_name(test->checks.raises)))
            return true;
    return false;
}

// What stands between the quotes, if the whole value is one string.
static bool is_quoted(Slice value, Slice *inner)
{
    bool is_so = value.length >= 2 && (*value.data == '"' || *value.data == '\'') &&
                 value.data[value.length - 1] == *value.data;
    *inner = is_so ? (Slice){value.data + 1, value.length - 2} : value;
    return is_so;
}

static bool has_printed(const Case *test, const Outcome *outcome, Slice expected)
{
    Slice rest = slice_of_bytes(outcome->output), line, last = rest, bare;
    while (slice_next_line(&rest, &line))
        last = line;
    is_quoted(expected, &bare);
    return last.length > 0 && (are_equal(test, language_of(outcome), expected, last) ||
                               are_equal(test, language_of(outcome), bare, last));
}

static CauseKind kind_of_wrong_value(const Case *test, const Outcome *outcome, Slice actual)
{
    if (!test->checks.returns)
        return CAUSE_WRONG_VALUE;
    const Language *language = language_of(outcome);
    Slice expected = without_final_newlines(test->checks.returns->text), inner;
    if (call_returned_nothing(outcome))
        return has_printed(test, outcome, expected) ? CAUSE_VALUE_PRINTED : CAUSE_NO_VALUE;
    bool wants_text = is_quoted(expected, &inner);
    if (wants_text && are_equal(test, language, inner, actual))
        return CAUSE_VALUE_NOT_TEXT;
    return !wants_text && is_quoted(actual, &inner) && are_equal(test, language, expected, inner)
               ? CAUSE_VALUE_AS_TEXT
               : CAUSE_WRONG_VALUE;
}

static Cause cause_of_value(const Case *test, const Outcome *outcome, const CallReport *report)
{
    const Language *language = language_of(outcome);
    Slice statements, expression;
    call_split(test->call.code, language, &statements, &expression);
    g_autofree char *wanted =
        quote(test->checks.returns ? without_final_newlines(test->checks.returns->text)
                                   : slice_of_string(test->checks.raises));
    bool is_textless = report->ending == CALL_TEXTLESS;
    return (Cause){
        is_textless ? CAUSE_TEXTLESS_VALUE : kind_of_wrong_value(test, outcome, report->text),
        .subject = quote(expression),
        .detail = quote(is_textless ? slice_of_string(report->name) : report->text),
        .remark = g_strconcat(test->checks.returns ? "return" : language->calls->throws, " ",
                              wanted, NULL),
    };
}

// NULL for nothing.
static char *quote_any(Slice text)
{
    return text.length > 0 ? quote(text) : NULL;
}

static Cause cause_of_exception(const Case *test, const Outcome *outcome, const CallReport *report)
{
    g_autofree char *type = g_strndup(report->name, strcspn(report->name, "\t"));
    const char *end_of_input = language_of(outcome)->uncaught.end_of_input;
    // Java has one type for the end of the input and for an empty queue.
    bool reads = language_of(outcome)->is_script && end_of_input &&
                 g_bytes_get_size(test->run.input) == 0 && search_has(end_of_input, type);
    return (Cause){
        !report->is_loaded ? CAUSE_EXCEPTION_ON_LOAD
        : reads            ? CAUSE_CALL_READS
                           : CAUSE_EXCEPTION_IN_CALL,
        .subject = quote(slice_of_string(type)),
        .detail = report->is_loaded ? quote_any(slice_of_string(test->checks.raises)) : NULL,
        .remark = quote_any(report->text),
    };
}

static Cause cause_of(const Case *test, const Outcome *outcome, const CallReport *report)
{
    switch (report->ending) {
    case CALL_RETURNED:
    case CALL_TEXTLESS:
        return cause_of_value(test, outcome, report);
    case CALL_RAISED:
        return cause_of_exception(test, outcome, report);
    case CALL_ENDLESS:
        return (Cause){.kind = CAUSE_ENDLESS_VALUE};
    case CALL_READ:
        return (Cause){.kind = CAUSE_INPUT_ON_LOAD};
    case CALL_EXITED:
        return (Cause){.kind = CAUSE_EXIT_ON_LOAD};
    case CALL_MISSING:
    case CALL_MISMATCH:
        return (Cause){report->ending == CALL_MISSING ? CAUSE_FUNCTION_MISSING : CAUSE_PARAMETERS,
                       .subject = quote_any(slice_of_string(report->name))};
    case CALL_UNCOMPILED: {
        g_autofree char *errors = text_from_bytes(report->text, DETAILS_BYTES_MAX);
        return (Cause){CAUSE_BUILD_ERROR, .subject = build_first_error(errors)};
    }
    case CALL_UNFINISHED:
        break;
    }
    return (Cause){.kind = report->is_loaded ? CAUSE_EXIT_IN_CALL : CAUSE_EXIT_ON_LOAD};
}

static bool is_as_expected(const Case *test, const Outcome *outcome, const CallReport *report)
{
    const Checks *checks = &test->checks;
    if (checks->raises)
        return report->ending == CALL_RAISED && report->is_loaded && is_raised(test, report);
    if (checks->returns)
        return call_returned(test, outcome, checks->returns->text);
    if (report->ending == CALL_UNFINISHED)
        return report->is_loaded && checks->exit_code != EXIT_CODE_ANY;
    return report->ending == CALL_RETURNED || report->ending == CALL_TEXTLESS ||
           report->ending == CALL_ENDLESS;
}

void call_judge(const Case *test, const Outcome *outcome, Judgement *judgement)
{
    g_auto(CallReport) report = call_report_read(fileset_get(outcome->files, CALL_REPORT));
    bool is_decided = judgement->verdict != VERDICT_PASS &&
                      !(outcome->end == END_FILE_LIMIT && report.ending == CALL_ENDLESS);
    if (is_decided || is_as_expected(test, outcome, &report))
        return;
    judgement->verdict = report.ending == CALL_RAISED       ? VERDICT_CRASH
                         : report.ending == CALL_ENDLESS    ? VERDICT_OUTPUT_LIMIT
                         : report.ending == CALL_UNCOMPILED ? VERDICT_BUILD_FAILED
                                                            : VERDICT_WRONG_OUTPUT;
    judgement->cause = cause_of(test, outcome, &report);
    judgement->cause.place = quote_any(slice_of_string(report.place));
    judgement->is_settled = true;
}
