#include "grade/result/cause.h"

#include <string.h>

#define AT "< at {place}>"
#define SHOULD "{subject} <should {remark}, but >returns "
#define ON_LOAD "Before any function is called, your code outside them "
#define CRASHED "The program crashed" AT
#define KEPT_READING "The program kept reading after its input ended"

// In a sentence, {subject} stands for that member of the cause. A part between < and > is left out
// if the cause lacks a member that it names, and so is a full stop after a member that has its own.
static const struct {
    const char *name, *sentence;
} kinds[CAUSE_KINDS] = {
    [CAUSE_UNKNOWN] = {"unknown", NULL},

    [CAUSE_WRONG_LINE] = {"wrong-line", NULL},
    [CAUSE_MISSING_LINE] = {"missing-line", NULL},
    [CAUSE_EXTRA_LINE] = {"extra-line", NULL},
    [CAUSE_SPACING] = {"spacing", NULL},
    [CAUSE_TRAILING_BLANKS] = {"trailing-blanks", "A line< of {subject}> has blanks at its end."},
    [CAUSE_NO_NEWLINE] = {"no-newline", "The last line< of {subject}> lacks its newline."},
    [CAUSE_BLANK_LAST_LINE] = {"blank-last-line",
                               "There is an extra blank line at the end< of {subject}>."},
    [CAUSE_WRONG_ORDER] = {"wrong-order", "The lines< of {subject}> are in the wrong order."},
    [CAUSE_NOTHING_PRINTED] = {"nothing-printed", "The program printed nothing."},
    [CAUSE_NOTHING_WRITTEN] = {"nothing-written", "The program wrote nothing to {subject}."},

    [CAUSE_TEXT_NOT_FOUND] =
        {"text-not-found", "The output should hold `{subject}`< after `{detail}`>, but does not."},
    [CAUSE_WRONG_TEXT] = {"wrong-text", "The output should have \"{subject}\"< in line {remark}>, "
                                        "but has \"{detail}\"."},
    [CAUSE_WRONG_END] = {"wrong-end", "The output should end with \"{subject}\", but does not."},
    [CAUSE_WRONG_WORDS] = {"wrong-words", "The last words of the output should be \"{subject}\"<, "
                                          "but are \"{detail}\">."},
    [CAUSE_WRONG_NUMBERS] = {"wrong-numbers", "The <{remark} >numbers in the output should be "
                                              "\"{subject}\"<, but are \"{detail}\">."},
    [CAUSE_NO_MATCH] = {"no-match",
                        "The output should match the pattern `{subject}`, but does not."},
    [CAUSE_WRONG_BYTES] = {"wrong-bytes",
                           "{subject} first differs at offset {detail}.< {remark}.>"},
    [CAUSE_WRONG_EXIT] = {"wrong-exit",
                          "The program exited with code {detail}, but should exit with {subject}."},
    [CAUSE_FILE_NOT_WRITTEN] = {"file-not-written",
                                "The program did not write the file {subject}."},
    [CAUSE_FILE_MISNAMED] =
        {"file-misnamed",
         "The program wrote {detail}, but the file must be named {subject}: " CAUSE_ON_FILE_NAMES
         "."},
    [CAUSE_WENT_TO_STDERR] =
        {"went-to-stderr",
         "The program wrote to stderr< (as {remark} does)> what belongs on stdout."},
    [CAUSE_INPUT_LOST] = {"input-lost", "The program passes when its input is typed, but here all "
                                        "of it is there at once<: {remark}>."},
    [CAUSE_NO_PROMPT] =
        {"no-prompt",
         "The program read <{remark} >without asking for it; print a prompt first, in any words."},
    [CAUSE_DOES_NOT_ASK] =
        {"does-not-ask",
         "The program should ask for more input here, and would get {subject}, but it does not."},
    [CAUSE_ASKS_TOO_SOON] =
        {"asks-too-soon",
         "The program asks for input, and gets {subject}, where it should not ask yet."},

    [CAUSE_CHECKER_MESSAGE] = {"checker-message", "{subject}"},
    [CAUSE_REJECTED] = {"rejected", "The {detail} did not accept the output in case {subject}."},
    [CAUSE_PARTLY_ACCEPTED] = {"partly-accepted",
                               "Case {subject} earns only a part of its points<: {remark}>."},

    [CAUSE_WRONG_VALUE] = {"wrong-value", SHOULD "{detail}."},
    [CAUSE_NO_VALUE] = {"no-value", SHOULD
                        "{detail}, as a function does when it reaches no `return` with a value."},
    [CAUSE_VALUE_PRINTED] =
        {"value-printed",
         "{subject} prints its answer<, but should {remark}>; give the answer back with `return`."},
    [CAUSE_VALUE_AS_TEXT] =
        {"value-as-text",
         SHOULD "the text {detail}; return the value itself, not a text that spells it."},
    [CAUSE_VALUE_NOT_TEXT] = {"value-not-text", SHOULD "{detail}, which is not a text."},
    [CAUSE_TEXTLESS_VALUE] = {"textless-value", SHOULD
                              "something of the type `{detail}`, which has no text to compare."},
    [CAUSE_ENDLESS_VALUE] =
        {"endless-value",
         "The call returns a value that is too long to show, or that contains itself."},
    [CAUSE_FUNCTION_MISSING] = {"function-missing",
                                "This case needs `{subject}`, which is never defined<; you have "
                                "`{remark}` at {place}, so check its spelling>."},
    [CAUSE_FUNCTION_OUT_OF_REACH] = {"function-out-of-reach",
                                     "This case needs `{subject}`, and cannot reach yours" AT
                                     "; check what it stands within."},
    [CAUSE_PARAMETERS] = {"parameters", "The function< `{subject}`> takes other parameters than "
                                        "this case gives it<; yours is `{remark}` at {place}>."},
    [CAUSE_EXCEPTION_IN_CALL] = {"exception-in-call",
                                 "The call was stopped by the exception {subject}" AT
                                 "< ({remark})><, but should end with {detail}>."},
    [CAUSE_CALL_READS] = {"call-reads", "The function reads input" AT
                                        ", but there is none; it gets its values as parameters."},
    [CAUSE_EXIT_IN_CALL] =
        {"exit-in-call",
         "The program exited before the call returned; a function must return, not exit."},
    [CAUSE_INPUT_ON_LOAD] = {"input-on-load", ON_LOAD "asks for input" AT "; " CAUSE_GUARD_IT "."},
    [CAUSE_EXIT_ON_LOAD] = {"exit-on-load", ON_LOAD "ends the program" AT "; " CAUSE_GUARD_IT "."},
    [CAUSE_EXCEPTION_ON_LOAD] = {"exception-on-load",
                                 ON_LOAD "is stopped by the exception {subject}" AT
                                         "< ({remark})>; mend it, " CAUSE_GUARD_IT "."},

    [CAUSE_ASSERTION] = {"assertion", "The test {subject} failed< at {detail}>."},
    [CAUSE_EXCEPTION_IN_TEST] = {"exception-in-test",
                                 "The test {subject} was stopped by the exception {detail}" AT
                                 "< ({remark})>."},
    [CAUSE_TEST_NOT_STARTED] = {"test-not-started",
                                "The test could not start<: {subject}>" AT "< ({remark})>."},
    [CAUSE_TEST_NOT_RUN] = {"test-not-run", "The test {subject} did not run."},
    [CAUSE_TEST_SKIPPED] = {"test-skipped", "The test {subject} was skipped< ({remark})>."},
    [CAUSE_TESTS_BYPASSED] = {"tests-bypassed",
                              "With this code the test framework no longer fails a test that "
                              "cannot pass, so no pass counts; remove what changes the framework."},
    [CAUSE_EXIT_IN_TEST] = {"exit-in-test",
                            "The program exited< with code {subject}> before the test was over; a "
                            "function that is tested must return, not exit."},
    [CAUSE_UNDEFINED] = {"undefined", "This test needs `{subject}`, which is never defined."},

    [CAUSE_EXCEPTION] = {"exception", CRASHED " with the exception {subject}<: {remark}>."},
    [CAUSE_SYNTAX_ERROR] = {"syntax-error",
                            "The program's source cannot be read" AT ": {subject}< ({remark})>."},
    [CAUSE_READ_PAST_END] = {"read-past-end",
                             KEPT_READING ", which stopped it with {subject}" AT "."},
    [CAUSE_SEGMENTATION_FAULT] = {"segmentation-fault", CRASHED
                                  " with a segmentation fault: it used memory that is not its own, "
                                  "as a bad index, a bad pointer or endless recursion does."},
    [CAUSE_BUS_ERROR] = {"bus-error",
                         CRASHED " with a bus error: it used memory through a bad pointer."},
    [CAUSE_ARITHMETIC_ERROR] = {"arithmetic-error",
                                CRASHED " with an arithmetic error: it divided a whole number by "
                                        "zero, or took a remainder by it."},
    [CAUSE_ABORT] =
        {"abort", CRASHED
         " with an abort: an assert failed, it called abort(), or it damaged its own memory."},
    [CAUSE_ILLEGAL_INSTRUCTION] =
        {"illegal-instruction", CRASHED
         " with an illegal instruction, as when a function ends without returning its value."},
    [CAUSE_KILLED] = {"killed", CRASHED " with a kill signal, which it sent itself or which came "
                                        "because the machine ran out of memory."},
    [CAUSE_SIGNAL] = {"signal", CRASHED " with signal {subject} ({detail})."},

    [CAUSE_LEAK] = {"leak", "The program leaks memory: what it allocates" AT
                            " is never freed<; {remark} bytes are lost in all>."},
    [CAUSE_HEAP_OVERFLOW] = {"heap-overflow", "The program goes outside an allocated block" AT
                                              ", past its end or before its start."},
    [CAUSE_BAD_INDEX] = {"bad-index", "The program uses an index that is outside its array" AT "."},
    [CAUSE_EMPTY_CONTAINER] = {"empty-container",
                               "The program asks for an item of something that is empty" AT "."},
    [CAUSE_USE_AFTER_FREE] = {"use-after-free", "The program uses memory after it was freed" AT
                                                "<; it was freed at {origin}>."},
    [CAUSE_USE_AFTER_SCOPE] =
        {"use-after-scope",
         "The program uses a variable after its function or block has ended" AT "."},
    [CAUSE_DOUBLE_FREE] = {"double-free", "The program frees the same memory twice" AT
                                          "<; it was freed at {origin}>."},
    [CAUSE_BAD_FREE] = {"bad-free", "The program frees something that it did not allocate" AT "."},
    [CAUSE_MISMATCHED_FREE] =
        {"mismatched-free",
         "The program frees memory in the wrong way (malloc needs free, new needs delete, new[] "
         "needs delete[], and a base class a virtual destructor)" AT "."},
    [CAUSE_STACK_OVERFLOW] = {"stack-overflow",
                              "The program runs out of stack" AT
                              ", as endless recursion or a huge local array does."},
    [CAUSE_NULL_POINTER] = {"null-pointer", "The program follows a null pointer" AT "."},
    [CAUSE_OVERLAP] = {"overlap", "The program copies between two places that overlap" AT "."},
    [CAUSE_BAD_ACCESS] = {"bad-access", "The program uses memory that is not its own" AT "."},
    [CAUSE_MEMORY_REPORT_LOST] = {"memory-report-lost",
                                  "The check of the program's memory did not end well, and its "
                                  "report was lost; leave stderr open."},
    [CAUSE_MEMORY_CHECK_BYPASSED] = {"memory-check-bypassed",
                                     "The program's memory could not be checked; leave the "
                                     "sanitizer on, and end with return or exit(), not _exit()."},

    [CAUSE_TOO_SLOW] =
        {"too-slow",
         "The program was stopped after {subject}: it is stuck in a loop, or too slow.< It "
         "runs {place} over and over.>"},
    [CAUSE_SLOW_OR_READING] = {"slow-or-reading",
                               "The program was stopped after {subject}: it is too slow, or it "
                               "kept reading after its input ended."},
    [CAUSE_READING_LOOP] = {"reading-loop",
                            KEPT_READING "<, and was stopped after {subject}><, and printed text "
                                         "like `{remark}` over and over>; stop when a read fails."},
    [CAUSE_PRINTING_LOOP] =
        {"printing-loop",
         "The program is stuck in a loop that prints <text like `{remark}` >over and over."},
    [CAUSE_ENDLESS_DIALOGUE] = {"endless-dialogue",
                                "The program kept the dialogue going until it was stopped<, and "
                                "printed text like `{remark}` over and over>."},
    [CAUSE_WAITING] = {"waiting",
                       "The program was stopped because it sat waiting or sleeping for too long."},
    [CAUSE_BOTH_WAITING] =
        {"both-waiting",
         "The program was stopped because it sat waiting for too long; it may be waiting for a "
         "reply to something that it has not printed as a whole line."},
    [CAUSE_MEMORY_LIMIT] = {"memory-limit",
                            "The program used more than the limit of {subject} of memory."},
    [CAUSE_OUTPUT_LIMIT] = {"output-limit",
                            "The program printed more than the limit of {subject}< on {detail}>."},
    [CAUSE_FILE_LIMIT] = {"file-limit",
                          "The program wrote a file larger than the limit of {subject}."},

    [CAUSE_NO_INTERPRETER] = {"no-interpreter",
                              "The program could not be started: the interpreter that it names is "
                              "not here, or its #! line has a Windows line end."},
    [CAUSE_NO_LIBRARIES] =
        {"no-libraries",
         "The program needs libraries that this machine lacks; hand in its source files instead."},
    [CAUSE_NOT_STARTED] = {"not-started", "The program could not be started: {subject}."},
    [CAUSE_BUILD_ERROR] = {"build-error", "The program does not build for this case: {subject}"},
    [CAUSE_BUILD_MISTAKE] = {"build-mistake", "<{place}: >{subject}"},
    [CAUSE_BLOCKED] = {"blocked", "This case counts only once you pass {subject}."},
};

Cause cause_copy(const Cause *cause)
{
    return (Cause){cause->kind,
                   g_strdup(cause->subject),
                   g_strdup(cause->detail),
                   g_strdup(cause->remark),
                   g_strdup(cause->place),
                   g_strdup(cause->origin)};
}

void cause_clear(Cause *cause)
{
    FREE_ALL(cause->subject, cause->detail, cause->remark, cause->place, cause->origin);
    *cause = (Cause){0};
}

const char *cause_kind_name(CauseKind kind)
{
    return kinds[kind].name;
}

CauseKind cause_kind_named(const char *name)
{
    for (CauseKind kind = CAUSE_UNKNOWN; kind < CAUSE_KINDS; kind++)
        if (g_strcmp0(name, kinds[kind].name) == 0)
            return kind;
    return CAUSE_UNKNOWN;
}

bool cause_is_difference(const Cause *cause)
{
    return cause->kind >= CAUSE_WRONG_LINE && cause->kind <= CAUSE_NOTHING_WRITTEN;
}

// It borrows from `cause`.
static Cause within(CauseScope scope, const Cause *cause)
{
    return scope == CAUSE_IN_ONE_PROGRAM
               ? *cause
               : (Cause){cause->kind, .subject = cause->subject, .detail = cause->detail};
}

char *cause_key(const Cause *cause, CauseScope scope)
{
    Cause seen = within(scope, cause);
    // No safe text holds the separator.
    return cause->kind == CAUSE_UNKNOWN
               ? NULL
               : g_strjoin("\x1f", cause_kind_name(seen.kind), seen.subject ?: "",
                           seen.detail ?: "", seen.place ?: "", NULL);
}

// `mark` is where a name in braces starts.
static const char *member_at(const char *mark, const Cause *cause)
{
    const char *const members[][2] = {{"{subject}", cause->subject},
                                      {"{detail}", cause->detail},
                                      {"{remark}", cause->remark},
                                      {"{place}", cause->place},
                                      {"{origin}", cause->origin}};
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        if (g_str_has_prefix(mark, members[i][0]))
            return members[i][1];
    return NULL;
}

char *cause_describe(const Cause *cause, CauseScope scope)
{
    const char *at = kinds[cause->kind].sentence;
    if (!at)
        return NULL;
    Cause seen = within(scope, cause);
    GString *sentence = g_string_new(NULL);
    size_t part_start = 0;
    for (bool is_whole = true; *at; at++) {
        if (*at == '<') {
            part_start = sentence->len;
            is_whole = true;
        } else if (*at == '>') {
            g_string_truncate(sentence, is_whole ? sentence->len : part_start);
        } else if (*at == '{') {
            const char *member = member_at(at, &seen);
            is_whole &= member != NULL;
            g_string_append(sentence, member ?: "");
            at = strchr(at, '}');
        } else if (*at != '.' || sentence->len == 0 ||
                   !strchr(".?!", sentence->str[sentence->len - 1])) {
            g_string_append_c(sentence, *at);
        }
    }
    return g_string_free(sentence, FALSE);
}
