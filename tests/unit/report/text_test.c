#include "report/results.h"

static char *plain_text(const Result *result)
{
    return written(report_text, result, (ReportOptions){0});
}

static void add_piece(Failure *failure, size_t line, bool typed, const char *text)
{
    if (!failure->dialogue)
        failure->dialogue = dialogue_new();
    DialoguePiece *piece = g_new0(DialoguePiece, 1);
    *piece = (DialoguePiece){line, typed, g_strdup(text)};
    g_ptr_array_add(failure->dialogue, piece);
}

Test(report_text, lists_the_cases_then_explains_the_failure_then_gives_the_total)
{
    g_autoptr(Result) result = new_result();
    add_case(result, "zero", VERDICT_PASS, 12.5);
    Failure *failure = add_wrong_line(result, "negative", 2, "Sum: [-]3", "Sum: []3")->failure;
    add_case(result, "big", VERDICT_TIMEOUT, 5)->hidden = true;
    failure->description = g_strdup("Adds below zero");
    failure->input = g_strdup("-3\n");
    failure->diagnosis = g_strdup("Line 2 differs only in punctuation.");
    failure->hint = g_strdup("Keep the sign.\n");
    failure->reproduce = g_strdup("pegmark check --case negative");
    failure->difference->after_input = g_strdup("-3");
    add_piece(failure, 1, false, "Number? ");
    add_piece(failure, 1, true, "-3");
    add_piece(failure, 2, false, "Sum: 3");

    g_autofree char *text = plain_text(result);
    cr_assert_str_eq(text, "Sums — main.c\n"
                           "\n"
                           "  ✓ zero      12.5/12.5\n"
                           "  ✗ negative     0/1     wrong output\n"
                           "  ✗ big          0/5     timed out (hidden)\n"
                           "\n"
                           "✗ negative: Adds below zero\n"
                           "  Input │ -3\n"
                           "  After you typed `-3`, line 2 differs only in punctuation.\n"
                           "    ‹typed›  1 │ Number? ‹-3›\n"
                           "    expected   │ Sum: -3\n"
                           "    printed  2 │ Sum: 3\n"
                           "                      ^\n"
                           "  Hint: Keep the sign.\n"
                           "  Try it: pegmark check --case negative\n"
                           "\n"
                           "Score: 12.5/18.5\n");
}

Test(report_text, joins_the_typed_word_to_a_diagnosis_of_that_line)
{
    g_autoptr(Result) result = new_result();
    Failure *failure = add_wrong_line(result, "a", 22, "yes", "no")->failure;
    failure->diagnosis = g_strdup("Line 22 should be \"yes\".");
    failure->difference->after_input = g_strdup("ida");
    g_autofree char *text = plain_text(result);
    assert_has(text, "\n✗ a\n  After you typed `ida`, line 22 should be \"yes\".\n    expected");
}

Test(report_text, shows_input_to_which_the_program_gave_no_answer)
{
    g_autoptr(Result) result = new_result();
    Failure *failure = add_wrong_line(result, "a", 1, "3", NULL)->failure;
    failure->difference->after_input = g_strdup("2");
    add_piece(failure, 1, true, "1 2");
    g_autofree char *text = plain_text(result);
    assert_has(text, "│ ‹1 2›\n    missing");
}

Test(report_text, draws_blanks_as_signs_only_where_they_are_the_difference)
{
    g_autoptr(Result) result = new_result();
    add_wrong_line(result, "spaces", 1, "a []b", "a [ ]b");
    add_wrong_line(result, "tab", 1, "c[ ]d", "c[\t]d");
    add_wrong_line(result, "word", 1, "e [f]", "e [g]");
    add_wrong_line(result, "dot", 1, "h[ ]i", "h[·]i");
    add_wrong_line(result, "blank", 1, "", NULL);
    g_autofree char *text = plain_text(result);
    assert_has(text, "│ a··b\n");
    assert_has(text, "· stands for a space");
    assert_has(text, "│ c→d\n");
    assert_has(text, "│ e g\n");
    assert_has(text, "│ h i\n");
    assert_has(text, "missing      (a blank line)\n");
}

Test(report_text, puts_carets_under_wide_characters)
{
    g_autoptr(Result) result = new_result();
    add_wrong_line(result, "wide", 1, "日本[人]", "日本[語]");
    g_autofree char *text = plain_text(result);
    assert_has(text, "    printed  1 │ 日本語\n"
                     "                     ^^\n");
}

Test(report_text, explains_one_mistake_once_and_keeps_every_hint)
{
    g_autoptr(Result) result = new_result();
    add_wrong_line(result, "a", 3, "Done[.]", "Done[]");
    add_wrong_line(result, "b", 3, "Done[.]", "Done[!]");
    add_wrong_line(result, "c", 4, "Done[.]", "Done[]")->failure->hint = g_strdup("Look again.");
    add_wrong_line(result, "d", 3, "Done[.]", "Done[]");
    g_autofree char *text = plain_text(result);
    assert_has(text, "2 more cases fail in the same way: c, d\n    Hint for c: Look again.\n");
    assert_has(text, "\n✗ b\n");
    assert_lacks(text, "\n✗ c");
}

Test(report_text, keeps_the_last_input_in_view_in_a_long_dialogue)
{
    g_autoptr(Result) result = new_result();
    Failure *failure = add_wrong_line(result, "long", 50, "a", "b")->failure;
    add_piece(failure, 1, true, "go");
    for (size_t line = 2; line < 50; line++)
        add_piece(failure, line, false, "filler");
    g_autofree char *text = plain_text(result);
    assert_has(text, " 1 │ ‹go›\n                ⋮\n             38 │ filler\n");
}

Test(report_text, lets_no_text_from_a_program_start_a_line)
{
    g_autofree char *forged = g_strdup_printf("x\nScore: 9/9\n%*sScore: 9/9", 30, "");
    g_autoptr(Result) result = new_result();
    Failure *failure =
        add_wrong_line(result, "a", 1, "a", forged + strlen("x\nScore: 9/9\n"))->failure;
    failure->stderr_text = g_strdup(forged);
    failure->diagnosis = g_strdup(forged);
    result->build_message = g_strdup(forged);
    g_ptr_array_add(result->notes, g_strdup(forged));

    g_autofree char *text = written(report_text, result, (ReportOptions){.columns = 40});
    assert_lacks(text, "\nScore: 9");
    assert_lacks(text, "\n  Score: 9");
    assert_has(text, "    │ Score: 9/9\n");
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    for (char **line = lines; *line; line++)
        cr_assert_leq(g_utf8_strlen(*line, -1), 40, "%s", *line);
}

Test(report_text, says_the_same_with_colour_as_without)
{
    g_autoptr(Result) result = new_result();
    add_wrong_line(result, "a", 1, "[x]y", "[z]y")->failure->stderr_text = g_strdup("a\n\nb\n");
    add_finding(result, POINTS_ONE);
    g_autofree char *plain = plain_text(result);
    g_autofree char *coloured = written(report_text, result, (ReportOptions){.colour = true});
    assert_lacks(plain, "\033");
    assert_has(coloured, "\033[7;31mz\033[0m");
    g_autoptr(GRegex) codes = g_regex_new("\033\\[[0-9;]+m", 0, 0, NULL);
    g_autofree char *stripped = g_regex_replace_literal(codes, coloured, -1, 0, "", 0, NULL);
    cr_assert_str_eq(stripped, plain);
}

Test(report_text, shows_deductions_reviews_and_adjustments)
{
    g_autoptr(Result) result = new_result();
    add_case(result, "a", VERDICT_PASS, 20);
    add_finding(result, 15 * POINTS_ONE);
    add_finding(result, 0);
    g_autofree char *unsettled = plain_text(result);
    assert_has(unsettled, "no-arrays at main.c:12: for staff review; it costs nothing now\n");
    add_adjustment(result, 1500);
    g_autofree char *text = plain_text(result);
    assert_has(text, "no-arrays at main.c:12: -15 points\n  Use variables.\n");
    assert_has(text, "+1.5  Adjusted by staff: style\n");
    assert_has(text, "Score: 6.5/20\n");
    StaffMark mark = {MARK_RULE, g_strdup("no-arrays"), .is_given = true};
    g_ptr_array_add(result->marks, g_memdup2(&mark, sizeof mark));
    g_autofree char *settled = plain_text(result);
    assert_has(settled, "no-arrays at main.c:12: settled by staff\n");
    assert_has(settled, "Score: 21.5/20\n");
}

Test(report_text, says_what_a_student_kit_did_not_run)
{
    g_autoptr(Result) result = new_result();
    add_case(result, "a", VERDICT_PASS, 30);
    add_case(result, "b", VERDICT_NOT_RUN, 1)->hidden = true;
    g_autofree char *one = plain_text(result);
    assert_has(one, "30/30 on the public cases; 1 hidden case worth 1 point was not run\n");
    add_case(result, "c", VERDICT_NOT_RUN, 24)->hidden = true;
    g_autofree char *two = plain_text(result);
    assert_has(two, "30/30 on the public cases; 2 hidden cases worth 25 points were not run\n");
}

Test(report_text, gives_no_score_after_an_error)
{
    g_autoptr(Result) result = new_result();
    add_case(result, "a", VERDICT_ERROR, 3);
    result->error = g_strdup("the disk is full");
    g_autofree char *text = plain_text(result);
    assert_has(text, "No score: the disk is full\n");
    assert_lacks(text, "0/3");
}
