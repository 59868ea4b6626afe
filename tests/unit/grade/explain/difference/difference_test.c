#include "grade/explain/difference/describe.h"

#include "grade/compare/samples.h"

#include <criterion/criterion.h>

typedef struct {
    Difference *difference;
    char *diagnosis;
} Description;

static Description describe(const CompareRules *rules, const char *source, Slice expected,
                            Slice actual)
{
    char *diagnosis;
    Difference *difference = kept(difference_describe(rules, source, expected, actual, &diagnosis));
    cr_assert_not_null(difference);
    return (Description){difference, kept(diagnosis)};
}

static void append_side(GString *out, char sign, RowSide side)
{
    if (!side.text)
        return;
    size_t start = out->len + 2;
    g_string_append_printf(out, " %c%s", sign, side.text);
    if (side.mark_end > side.mark_start) {
        g_string_insert_c(out, (gssize)(start + side.mark_end), ']');
        g_string_insert_c(out, (gssize)(start + side.mark_start), '[');
    }
}

// As in "1 =a|2 -[b] +[c]|...", with the marks in brackets.
static const char *rows(const CompareRules *rules, Slice expected, Slice actual)
{
    const GPtrArray *all = describe(rules, "stdout", expected, actual).difference->rows;
    GString *out = kept(g_string_new(NULL));
    for (guint i = 0; i < all->len; i++) {
        const Row *row = all->pdata[i];
        g_string_append(out, i > 0 ? "|" : "");
        if (row->kind == ROW_GAP)
            g_string_append(out, "...");
        else
            g_string_append_printf(out, "%zu", row->line);
        if (row->kind != ROW_SAME)
            append_side(out, '-', row->expected);
        append_side(out, row->kind == ROW_SAME ? '=' : '+', row->actual);
    }
    return out->str;
}

static const char *note(const CompareRules *rules, Slice expected, Slice actual)
{
    const Row *row = describe(rules, "stdout", expected, actual).difference->rows->pdata[0];
    return row->note ?: "";
}

#define SAME(got, wanted) cr_expect_str_eq(got, wanted, "got: %s", got)
#define ROWS(rules, expected, actual, wanted)                                                      \
    SAME(rows(rules, BYTES(expected), BYTES(actual)), wanted)
#define NOTE(rules, expected, actual, wanted)                                                      \
    SAME(note(rules, BYTES(expected), BYTES(actual)), wanted)
#define SAYS(rules, expected, actual, wanted)                                                      \
    SAME(describe(rules, "stdout", BYTES(expected), BYTES(actual)).diagnosis, wanted)

Test(difference, one_missing_line_is_one_difference)
{
    Description got = describe(DEFAULTS, "stdout", BYTES("a\nb\nc\nd\n"), BYTES("a\nc\nd\n"));
    cr_expect(got.difference->count == 1 && got.difference->line == 2 && !got.difference->actual);
    SAME(got.difference->expected, "b");
    ROWS(DEFAULTS, "a\nb\nc\nd\n", "a\nc\nd\n", "1 =a|2 -b|2 =c|3 =d");
}

Test(difference, lines_are_numbered_as_printed_and_distant_ones_left_out)
{
    ROWS(RULES(.skip_until = regex("^1")), "1\n2\n3\n4\nx\n5\n6\n7\n8\n9\n10\n11\n12\n13\n",
         "hi\n1\n2\n3\n4\ny\n5\n6\n7\n8\n9\n10\nz\n11\n12\n13\n",
         "4 =3|5 =4|6 -[x] +[y]|7 =5|8 =6|...|11 =9|12 =10|13 +z|14 =11|15 =12");
}

Test(difference, a_wrong_line_is_paired_with_the_one_it_resembles)
{
    ROWS(DEFAULTS, "Total: 5\n", "debug\nTotal: 6\n", "1 +debug|2 -Total: [5] +Total: [6]");
    ROWS(DEFAULTS, "\nA b\nc\n", "a b\nC\nd\n", "1 -|1 -[A] b +[a] b|2 -[c] +[C]|3 +d");
    ROWS(RULES(.any_order = true), "one\ntwo\nsix\n", "Two\none\n",
         "1 -[t]wo +[T]wo|2 =one|3 -six");
}

Test(difference, marks_leave_out_what_the_rules_forgive)
{
    ROWS(RULES(.whitespace = WHITESPACE_COLLAPSE, .ignore_letter_case = true), "a b 1 c\n",
         " A  B 2  C \r\n", "1 -a b [1] c + A  B [2]  C ");
    ROWS(RULES(WITHIN(0.1)), "1.0 2.0 3\n", "1.01 2.5 3\n", "1 -1.0 [2.0] 3 +1.01 [2.5] 3");
    ROWS(DEFAULTS, "aéb", "aèb", "1 -a[é]b +a[è]b");
}

Test(difference, a_long_line_is_cut_around_the_difference)
{
    const char *tail = repeated("", "é", 5000, "").data;
    Slice expected = repeated("", "é", 5000, kept(g_strconcat("1", tail, NULL)));
    Slice actual = repeated("", "é", 5000, kept(g_strconcat("2", tail, NULL)));
    const char *shown = rows(DEFAULTS, expected, actual);
    cr_expect(g_pattern_match_simple("1 -…é*é[1]é*é… +…é*é[2]é*é…", shown), "%s", shown);
    cr_expect_lt(strlen(shown), 400);
}

Test(difference, a_flood_is_counted_but_not_shown)
{
    Difference *got =
        describe(DEFAULTS, "stdout", BYTES("a\n"), repeated("a\n", "b\n", 50000, "")).difference;
    cr_expect(got->count == 50000 && got->shown == 8 && got->rows->len == 9);
}

Test(difference, gaps_that_look_alike_are_spelled_out)
{
    NOTE(DEFAULTS, "a: 1", "a:\t1", "expected a space but found a tab after \"a:\"");
    NOTE(DEFAULTS, "  a", "   a", "expected 2 spaces but found 3 spaces at the start of the line");
    NOTE(EXACT, "a\n", "a \t\n",
         "expected no space but found a space, then a tab at the end of the line");
    NOTE(DEFAULTS, "a b", "a\u00a0b",
         "expected a space but found a no-break space (U+00A0) after \"a\"");
    NOTE(DEFAULTS, "a", "\ufeffa",
         "expected no space but found a byte order mark (U+FEFF) at the start of the line");
    NOTE(DEFAULTS, "42", "42\0", "expected no space but found a NUL byte at the end of the line");
    NOTE(EXACT, "a\n", "a", "expected a newline (\\n) but found no newline at the end of the line");
    NOTE(EXACT, "a\n", "a\r\n",
         "expected a newline (\\n) but found a carriage return and a newline (\\r\\n) at the end "
         "of the line");
}

Test(difference, characters_that_look_alike_are_named)
{
    NOTE(DEFAULTS, "it's", "it’s",
         "expected the straight quote \"'\" but found the curly quote \"’\" (U+2019)");
    NOTE(DEFAULTS, "top", "tоp", "expected \"o\" but found the Cyrillic letter \"о\" (U+043E)");
    NOTE(DEFAULTS, "N0", "NO", "expected the digit zero \"0\" but found the capital letter \"O\"");
    NOTE(DEFAULTS, "\\x1b[1m", "\033[1m",
         "expected the backslash \"\\\" but found a real escape character");
    NOTE(DEFAULTS, "café", "caf\xe9",
         "expected \"é\" (U+00E9) but found the byte 0xE9 (not UTF-8)");
    NOTE(DEFAULTS, "café", "cafe\u0301",
         "expected U+00E9 but found U+0065 U+0301, the same letter and accent stored in another "
         "way");
    NOTE(RULES(.replace = replacing("\\d+", "N")), "1 s", "25\u00a0s",
         "expected a space but found a no-break space (U+00A0) after \"N\"");
}

Test(difference, a_plain_difference_needs_no_note)
{
    NOTE(DEFAULTS, "sum 5", "sum 6", "");
    NOTE(DEFAULTS, "да", "нет", "");
    NOTE(DEFAULTS, "sum", "sum 6", "");
}

Test(diagnosis, names_a_slip)
{
    SAYS(DEFAULTS, "a\nSum: 5\n", "a\nSum:5\n",
         "Line 2 differs only in spacing: expected a space but found no space after \"Sum:\".");
    SAYS(DEFAULTS, "Done", "done",
         "Line 1 differs only in letter case (capital and small letters): it should be \"Done\" "
         "but is \"done\".");
    SAYS(DEFAULTS, "Done.", "Done!",
         "Line 1 differs only in punctuation: it should be \"Done.\" but is \"Done!\".");
    SAYS(EXACT, "a\n", "a",
         "Line 1 differs only in how it ends: expected a newline (\\n) but found no newline at the "
         "end of the line.");
}

Test(diagnosis, does_not_call_a_sign_a_point_or_a_drawing_punctuation)
{
    SAYS(DEFAULTS, "-5", "5", "Line 1 should be \"-5\" but is \"5\".");
    SAYS(DEFAULTS, "1.5", "15", "Line 1 should be \"1.5\" but is \"15\".");
    SAYS(DEFAULTS, "# . #", ". # #", "Line 1 should be \"# . #\" but is \". # #\".");
}

Test(diagnosis, names_missing_extra_and_misplaced_lines)
{
    SAYS(DEFAULTS, "a\n\nb\n", "a\nb\n", "A blank line is missing before line 2.");
    SAYS(DEFAULTS, "a\nb\n", "a\n\nb\n", "Line 2 is an extra blank line.");
    SAYS(DEFAULTS, "a\nb\nc\n", "a\nc\n", "A line is missing before line 2: \"b\".");
    SAYS(DEFAULTS, "a\n", "a\nb\n", "Line 2 is an extra line: \"b\".");
    SAYS(DEFAULTS, "a\nb\nc\n", "c\n", "2 lines are missing before line 1, starting with \"a\".");
    SAYS(DEFAULTS, "c\n", "a\nb\nc\n",
         "There are 2 extra lines from line 1 on, starting with \"a\".");
    SAYS(DEFAULTS, "a\nb\nc\n", "a\nc\nb\n",
         "The right lines are there, but in the wrong order from line 2 on.");
    SAYS(RULES(.any_order = true), "a\nb\n", "b\n", "A line is missing from the output: \"a\".");
}

Test(diagnosis, takes_few_answers_by_position)
{
    SAYS(DEFAULTS, "yes\nno\nyes\nno\n", "no\nyes\nno\nyes\n",
         "Line 1 should be \"yes\" but is \"no\".");
    ROWS(DEFAULTS, "y\nn\nn\ny\nn\n", "y\nn\ny\nn\nn\n", "1 =y|2 =n|3 -[n] +[y]|4 -[y] +[n]|5 =n");
    SAYS(DEFAULTS, "y\nn\ny\nn\n", "hi\ny\nn\ny\n", "Line 1 is an extra line: \"hi\".");
}

Test(diagnosis, never_blames_line_breaks_that_do_not_count)
{
    const CompareRules *rules =
        RULES(.whitespace = WHITESPACE_COLLAPSE, .ignore_line_breaks = true);
    ROWS(rules, "1 2 3 4\n", "1\n\n2\n9\n4\n", "1 =1|3 =2|4 -[3] +[9]|5 =4");
    ROWS(rules, "1\n2\n3\n", "1 9 3\n", "1 -1 [2] 3 +1 [9] 3");
    ROWS(rules, "1 2\n3\n", "1\n2 9\n", "1 =1|2 -2 [3] +2 [9]");
    ROWS(rules, "1 2 3\n4 5\n", "1 3\n4 5\n", "1 -1 [2 ]3 +1 3|2 =4 5");
    SAYS(rules, "1 2 3\n", "1\n2\n",
         "The output stopped early: line 3 is missing, and should be \"3\".");
    ROWS(rules, "a b\nc d\n", "oh\na b\nc d\n", "1 +oh|2 =a b|3 =c d");
    SAYS(rules, "1 2\n", "1\n2\n3\n", "Line 3 is an extra line: \"3\".");
}

Test(diagnosis, names_both_tolerances)
{
    SAYS(RULES(.tolerance_kind = TOLERANCE_ABSOLUTE, .tolerance = 0.5, .or_share = 0.01), "1000\n",
         "1020\n", "The number 1020 in line 1 should be 1000, within a tolerance of 0.5 or 1%.");
}

Test(difference, marks_leave_out_what_is_masked)
{
    const CompareRules *rules = RULES(.replace = replacing("\\d+ ms", "T"));
    ROWS(rules, "in 5 ms: 17", "in 12 ms: 18", "1 -in 5 ms: 1[7] +in 12 ms: 1[8]");
    ROWS(rules, "17 in 5 ms", "18 in 12 ms", "1 -1[7] in 5 ms +1[8] in 12 ms");
    ROWS(rules, "in 5 ms.", "in 5 s.", "1 -in [5 ms]. +in [5 s].");
}

Test(difference, the_mark_of_typed_input_gets_no_note)
{
    NOTE(RULES(.ignore_prompts = true), "Age: «4»\n", "Age: 4\n", "");
}

Test(diagnosis, tells_when_the_output_stopped)
{
    SAYS(DEFAULTS, "a\n", "", "The program printed nothing.");
    SAYS(DEFAULTS, "a\nb\n", "a\n",
         "The output stopped early: line 2 is missing, and should be \"b\".");
    SAYS(DEFAULTS, "a\n\nb\nc\n", "a\n\n",
         "The output stopped early: 2 lines are missing, starting with \"b\" as line 3.");
    SAYS(DEFAULTS, "Move: no\nb\nMove:\n", "Move: ",
         "The output stopped early, in line 1, which should be \"Move: no\" with more lines after "
         "it.");
}

Test(diagnosis, shows_the_line_nearest_to_skip_until_and_not_the_greeting)
{
    const CompareRules *rules = RULES(.skip_until = regex("^Board Position$"));
    SAYS(rules, "Hi\nBoard Position\n1\n", "Welcome\nBoard Positon\n1\n",
         "Checking starts at a line like \"Board Position\", but no line of the output matches it; "
         "the nearest is line 2, \"Board Positon\".");
    ROWS(rules, "Board Position\n", "Welcome\nBoard Position \n",
         "2 -Board Position +Board Position[ ]");
    ROWS(rules, "Board Position\n", "Welcome\n", "2 -Board Position");
    SAYS(rules, "a\nb\n", "a\nBoard Position\nb\n",
         "Line 2, \"Board Position\", is not expected, and makes checking skip the lines before "
         "it.");
}

Test(diagnosis, names_the_number_or_pattern_that_is_not_met)
{
    SAYS(RULES(.tolerance_kind = TOLERANCE_RELATIVE, .tolerance = 0.01), "1.0 and 200\n",
         "1.001 and 203\n", "The number 203 in line 1 should be 200, within a tolerance of 1%.");
    SAYS(RULES(.patterns = true), "{{\\d+}} ms\n", "x ms\n",
         "Line 1 is \"x ms\", which does not fit the pattern \"{{\\d+}} ms\".");
    SAME(describe(RULES(.ignore_lines = list_of(regex("^(a+)+$"))), "stdout", BYTES("b\n"),
                  repeated("b\n", "a", 60, "!\n"))
             .diagnosis,
         "Line 2 is too long or too repetitive to be checked against this case's patterns.");
}

Test(diagnosis, names_a_file_or_stderr)
{
    SAME(describe(DEFAULTS, "out.txt", BYTES("1"), BYTES("2")).diagnosis,
         "Line 1 of out.txt should be \"1\" but is \"2\".");
    SAME(describe(DEFAULTS, "stderr", BYTES("1"), BYTES("")).diagnosis,
         "The program wrote nothing to stderr.");
}

// The lines 1 to 300,000, without those from `gap_start` to `gap_end`, and with `odd` misspelled.
static GString *long_text(int gap_start, int gap_end, int odd)
{
    GString *text = g_string_new(NULL);
    for (int number = 1; number <= 300000; number++)
        if (number < gap_start || number > gap_end)
            g_string_append_printf(text, number == odd ? "%d?\n" : "%d\n", number);
    return text;
}

static void expect_in_long_text(int gap_start, int gap_end, int odd, size_t line, size_t count)
{
    g_autoptr(GString) expected = long_text(0, 0, 0), actual = long_text(gap_start, gap_end, odd);
    g_autofree char *diagnosis = NULL;
    g_autoptr(Difference) difference =
        difference_describe(&(CompareRules){0}, "stdout", slice_of_string(expected->str),
                            slice_of_string(actual->str), &diagnosis);
    cr_expect(difference->line == line && difference->count == count, "line %zu, %zu in all",
              difference->line, difference->count);
}

Test(difference, is_found_and_counted_anywhere_in_a_long_text)
{
    expect_in_long_text(0, 0, 250000, 250000, 1);
    expect_in_long_text(5, 7, 0, 5, 3);
    expect_in_long_text(100000, 100001, 299999, 100000, 3);
    expect_in_long_text(11, 300000, 0, 11, 299990);
}
