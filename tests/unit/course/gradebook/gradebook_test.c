#include "course/gradebook/gradebook.h"
#include "course/sample_class.h"

static GPtrArray *results, *remarks;

static void enter(void)
{
    scratch_enter();
    results = results_new();
    remarks = g_ptr_array_new_with_free_func(g_free);
}

static void leave(void)
{
    g_ptr_array_unref(results);
    g_ptr_array_unref(remarks);
    scratch_leave();
}

TestSuite(gradebook, .init = enter, .fini = leave);

// The filled file, or the error.
static char *fill(const char *file, const char *column, bool scale)
{
    put("g.csv", file);
    put("cases.yaml", "name: Prog 2\ncases: [{name: a, points: 55, input: x, expect: x}]\n");
    g_autoptr(Suite) suite = suite_load("cases.yaml", SUITE_FOR_GRADING, NULL);
    g_autoptr(GPtrArray) students = students_new();
    g_autoptr(GError) error = NULL;
    Roster roster = {.students = students};
    g_autoptr(Arena) arena = arena_new();
    Gradebook *gradebook =
        gradebook_open(arena, &(GradebookOptions){"g.csv", column, .scale = scale}, suite, &error);
    if (!gradebook || !gradebook_take_roster(gradebook, &roster, &error))
        return g_strdup(error->message);
    g_autoptr(GBytes) filled = gradebook_fill(gradebook, results, SHOW_PUBLIC, remarks);
    return g_strndup(slice_of_bytes(filled).data, slice_of_bytes(filled).length);
}

// `form` has <before|after> for each cell that is to change.
static void expect_filling(const char *form, const char *column, bool scale)
{
    g_autoptr(GRegex) cell = g_regex_new("<(.*?)\\|(.*?)>", G_REGEX_RAW, 0, NULL);
    g_autofree char *before = g_regex_replace(cell, form, -1, 0, "\\1", 0, NULL);
    g_autofree char *after = g_regex_replace(cell, form, -1, 0, "\\2", 0, NULL);
    g_autofree char *filled = fill(before, column, scale);
    cr_expect_str_eq(filled, after, "%s", filled);
}

static void expect_refusal(const char *file, const char *column, const char *part)
{
    g_autofree char *message = fill(file, column, false);
    cr_expect(strstr(message, part), "%s", message);
}

Test(gradebook, of_canvas_changes_only_in_the_cells_of_scores)
{
    expect_filling(
        "\xef\xbb\xbfStudent,ID,SIS User ID,Section,Prog 1 (1),Prog 2 (2),Final Score\r\n"
        ",,,,,Manual Posting,\r\n"
        "    Points Possible,,,,10.00,55.00,(read only)\r\n"
        "\"A, Student\",7,102,\"two\nlines\", 9 ,<12|55>,\"\"\r\n\r\n"
        "\"caf\xe9\",102,x,=1+1,,<\"\"|\"37.5\">,3\r\n"
        "Student D,104,y,,,3,\r\n",
        NULL, false);
    cr_expect_str_eq(
        remarks->pdata[0],
        "Canvas gradebook: 2 scores in \"Prog 2 (2)\"; 1 in place of a different grade");
    cr_expect_str_eq(remarks->pdata[1], "A different grade: A, Student (line 4), 12 → 55");
    cr_expect_str_eq(remarks->pdata[2],
                     "Left untouched: Student D (line 8), absent from the class");
    cr_expect_str_eq(remarks->pdata[3], "Missing from the gradebook: 103, Student C");
    cr_expect_eq(remarks->len, 4);
}

Test(gradebook, keeps_the_cells_of_the_excused_and_of_those_without_a_score)
{
    ((Result *)results->pdata[1])->error = g_strdup("the checker failed");
    expect_filling("Student,ID,Section,Lab (1)\nPoints Possible,,,55\n"
                   "A,007,,EX\nB,102,,20\nC,103<|,,0>",
                   NULL, false);
    expect_note(remarks, "A (line 3), excused");
    expect_note(remarks, "B (line 4), no score");
}

Test(gradebook, finds_students_by_the_column_that_knows_most_of_them)
{
    expect_filling("Student,ID,SIS User ID,Section,Lab (1)\nPoints Possible,,,,55\n"
                   "A,102,7,,<|55>\nB,5,102,,<|37.5>\nC,6,103,,\nC too,8,103,,\n",
                   NULL, false);
    expect_note(remarks, "C too (line 6), another row fits the same student");
}

Test(gradebook, is_scaled_only_on_request_and_keeps_its_decimal_comma)
{
    const char *head = "Grades;;;\n\nStudent;ID;Section;Lab (1)\nPoints Possible;;;100,00\n";
    g_autofree char *form = g_strconcat(head, "A;7;;<|100>\nB;102;;<|68,18>\n", NULL);
    expect_filling(form, NULL, true);
    expect_refusal(form, NULL, "g.csv:4:4: the gradebook's maximum is 100 and the suite's is 55");
}

Test(gradebook, of_canvas_may_have_its_columns_moved_and_its_maximum_translated)
{
    const char *form = "Lab (1),Student,ID\n110,Mögliche Punkte,\n<|75>,B,102\n";
    expect_filling(form, NULL, true);
    expect_refusal(form, NULL, "the gradebook's maximum is 110");
}

Test(gradebook, asks_for_the_column_where_several_could_be_meant)
{
    const char *form =
        "Student,ID,Section,Lab (1),Test (2),Score\nPoints Possible,,,55,55,(read only)\n"
        "A,7,,,<|55>,\n";
    expect_refusal(form, NULL, "give --column one of \"Lab (1)\", \"Test (2)\"");
    expect_refusal(form, "Score", "no one column of grades is titled \"Score\"");
    expect_refusal(form, "ID", "no one column of grades is titled \"ID\"");
    expect_filling(form, "test", false);
    expect_filling(form, "Test (2)", false);
}

Test(gradebook, of_moodle_gets_no_grade_that_its_import_would_skip)
{
    Adjustment bonus = {.points = 5000};
    g_ptr_array_add(((Result *)results->pdata[0])->adjustments, g_memdup2(&bonus, sizeof bonus));
    expect_filling(
        "Identifier,\"Full name\",Status,Grade,\"Maximum Grade\",\"Grade can be changed\"\n"
        "\"Participant 7\",A,Submitted,<|55>,55.00,Yes\n"
        "\"Participant 102\",B,Submitted,,55.00,No\n",
        NULL, false);
    expect_note(remarks, "Cut to the maximum: A");
    expect_note(remarks, "B (line 3), the grade is locked");
}

Test(gradebook, of_moodle_is_understood_in_any_language)
{
    expect_filling("ID,\"Vollständiger Name\",Status,Bewertung,Bestwertung,Kommentar\n"
                   "Teilnehmer/in102,B,Abgegeben,<|\"37,5\">,\"55,00\",\n"
                   "Teilnehmer/in103,C,Abgegeben,<\"1,00\"|\"0\">,\"55,00\",gut\n",
                   NULL, false);
}

Test(gradebook, of_another_course_or_kind_is_refused)
{
    expect_refusal("Student,ID,Lab (1)\nA,1,\n", NULL, "no row is of a student of this class");
    expect_refusal("who,what\n102,\n", NULL, "give Canvas's gradebook export");
}
