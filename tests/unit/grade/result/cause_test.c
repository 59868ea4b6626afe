#include "grade/explain/difference/describe.h"
#include "grade/result/difference_cause.h"

#include <criterion/criterion.h>
#include <string.h>

static bool are_alike(Cause one, Cause other, CauseScope scope)
{
    g_autofree char *key = cause_key(&one, scope), *other_key = cause_key(&other, scope);
    return key && g_strcmp0(key, other_key) == 0;
}

static Cause thrown(const char *type, const char *message, const char *place)
{
    return (Cause){CAUSE_EXCEPTION, .subject = (char *)type, .remark = (char *)message,
                   .place = (char *)place};
}

static Cause cause_of_texts(const char *expected, const char *actual)
{
    g_autofree char *sentence = NULL;
    g_autoptr(Difference) difference =
        difference_describe(&(CompareRules){.whitespace = WHITESPACE_EXACT}, "stdout",
                            slice_of_string(expected), slice_of_string(actual), &sentence);
    return difference_cause(difference);
}

Test(cause, is_the_same_for_one_exception_whatever_its_message)
{
    Cause first = thrown("KeyError", "'a'", "a.py:3");
    cr_expect(are_alike(first, thrown("KeyError", "'b'", "a.py:3"), CAUSE_IN_ONE_PROGRAM));
    cr_expect_not(are_alike(first, thrown("KeyError", "'a'", "a.py:9"), CAUSE_IN_ONE_PROGRAM));
    cr_expect(are_alike(first, thrown("KeyError", "'b'", "b.py:9"), CAUSE_IN_ANY_PROGRAM));
    cr_expect_not(are_alike(first, thrown("ValueError", "'a'", "a.py:3"), CAUSE_IN_ANY_PROGRAM));
}

Test(cause, leaves_what_is_one_students_out_of_the_sentence_for_all)
{
    Cause cause = thrown("KeyError", "<{place}>?", "a.py:3");
    g_autofree char *own = cause_describe(&cause, CAUSE_IN_ONE_PROGRAM);
    g_autofree char *general = cause_describe(&cause, CAUSE_IN_ANY_PROGRAM);
    cr_expect_str_eq(own, "The program crashed at a.py:3 with the exception KeyError: <{place}>?");
    cr_expect_str_eq(general, "The program crashed with the exception KeyError.");
}

Test(cause, of_every_kind_has_its_own_name_and_a_whole_sentence)
{
    for (CauseKind kind = CAUSE_UNKNOWN + 1; kind < CAUSE_KINDS; kind++) {
        Cause cause = {kind, (char *)"S", (char *)"D", (char *)"R", (char *)"P", (char *)"O"};
        cr_assert_eq(cause_kind_named(cause_kind_name(kind)), kind);
        g_autofree char *sentence = cause_describe(&cause, CAUSE_IN_ANY_PROGRAM);
        cr_assert(sentence || cause_is_difference(&cause));
        cr_expect(!sentence || !(strpbrk(sentence, "<>{}") || strstr(sentence, "  ") ||
                                 strstr(sentence, " .") || strstr(sentence, "``")),
                  "%s", sentence);
    }
}

Test(cause, of_a_slip_is_the_same_whatever_the_line_holds)
{
    static const struct {
        const char *texts[4];
        CauseKind kind;
    } slips[] = {
        {{"3\n", "3", "a\nyes\n", "a\nyes"}, CAUSE_NO_NEWLINE},
        {{"1 2\n", "1 2 \n", "*\n", "*  \n"}, CAUSE_TRAILING_BLANKS},
        {{"a\n", "a\n\n", "b\nc\n", "b\nc\n\n"}, CAUSE_BLANK_LAST_LINE},
        {{"1\t2\n", "1 2\n", "7\t8\t9\n", "7 8 9\n"}, CAUSE_SPACING},
        {{"1\n2\n", "2\n1", "5\n7\n", "7\n5\n"}, CAUSE_WRONG_ORDER},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_auto(Cause) one = cause_of_texts(slips[i].texts[0], slips[i].texts[1]);
        g_auto(Cause) other = cause_of_texts(slips[i].texts[2], slips[i].texts[3]);
        cr_expect_eq(one.kind, slips[i].kind, "%s", cause_kind_name(slips[i].kind));
        cr_expect(are_alike(one, other, CAUSE_IN_ONE_PROGRAM), "%s", cause_kind_name(one.kind));
    }
}

Test(cause, of_a_wrong_value_is_neither_its_line_end_nor_its_punctuation)
{
    g_auto(Cause) unended = cause_of_texts("3\n", "32770");
    cr_expect_eq(unended.kind, CAUSE_WRONG_LINE);
    static const char *const lines[][3] = {
        {"3\n", "32770", "Line 1 should be \"3\" but is \"32770\"."},
        {"1 2\n", "Input: 1 2\n", "Line 1 should be \"1 2\" but is \"Input: 1 2\"."},
        {"[(1, 2)]\n", "[1, 2]\n", "Line 1 should be \"[(1, 2)]\" but is \"[1, 2]\"."},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *sentence = NULL;
        difference_free(difference_describe(&(CompareRules){.whitespace = WHITESPACE_EXACT},
                                            "stdout", slice_of_string(lines[i][0]),
                                            slice_of_string(lines[i][1]), &sentence));
        cr_expect_str_eq(sentence, lines[i][2]);
    }
}
