#include "course/marks/merge.h"
#include "course/sample_class.h"

TestSuite(adjustments, .init = scratch_enter, .fini = scratch_leave);

// "id points note" for each adjustment, or the error.
static char *apply(const char *file)
{
    put("a.csv", file);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) students = students_new();
    put("cases.yaml", "cases: [{name: a, input: x, expect: x}]\n");
    g_autoptr(Suite) suite = suite_load("cases.yaml", SUITE_FOR_GRADING, NULL);
    g_autoptr(Arena) arena = arena_new();
    ResultsFolder *folder = results_folder_open(arena, "results", CLASS_PREVIEW, NULL);
    Earlier *earlier = earlier_read(folder, false, NULL);
    Roster roster = {.students = students};
    Marks *marks = marks_new(history_new(arena), suite, &roster, earlier);
    MarkSheet *sheet = adjust_sheet_read(arena, "a.csv", &error);
    if (!sheet || !merge_adjustments(marks, sheet, &error))
        return g_strdup(error->message);
    g_autoptr(GPtrArray) results = results_new();
    marks_apply(marks, results);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        for (size_t j = 0; j < result->adjustments->len; j++) {
            const Adjustment *adjustment = result->adjustments->pdata[j];
            g_string_append_printf(text, "%s %s %s|", result->student,
                                   points_format(adjustment->points).text, adjustment->note ?: "-");
        }
    }
    return g_string_free(text, FALSE);
}

Test(adjustments, are_the_same_however_the_file_was_saved)
{
    const char *files[] = {
        "student,points,note\n007,-2.5,\"late, \"\"é\"\"\"\n102,1,\n",
        "\xef\xbb\xbfStudent;Points;Note\r\n7;-2,5;late, \"é\"\r\n;;\r\n102;+1;\r\n",
        "Lab 2,2024\r\rNote\tID\tPoints\rlate, \"é\"\t007\t−2.50\r\t102.0\t1",
        "sep=;\nstudent ; points ; note;;\n student a ; -2,5 ; late, \"é\"\n103;;\n102\u00a0;'+1",
        "student,score,adjustment,note\n007,5,-2.5,\"late, \"\"é\"\"\"\n102,5,1,\n103,5,0,\n",
        "007,\"-2,5\",\"late, \"\"é\"\"\"\nSample U\xcc\x88nïcode,1\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *applied = apply(files[i]);
        cr_expect_str_eq(applied, "007 -2.5 late, \"é\"|102 1 -|", "%zu: %s", i, applied);
    }
}

Test(adjustments, of_one_student_add_up_and_keep_their_notes_as_text)
{
    g_autofree char *applied = apply("103,1,\"two\r\nlines\"\n103,2,\033[2J\n");
    cr_expect_str_eq(applied, "103 1 two\nlines|103 2 \\x1b[2J|");
}

Test(adjustments, name_the_place_and_the_cause_of_what_is_wrong_or_ambiguous)
{
    const char *faults[][2] = {
        {"student,points\r\n\r\n999,1\r\n", "a.csv:3:1: \"999\" names no one student"},
        {"student,points,note\n102,-2,5\n", "a.csv:2:2: this row has only digits as its note"},
        {"student,points,note\n102,-2,5,late\n", "a.csv:2:2: this row has"},
        {"student;points\n102;1.250\n", "a.csv:2:2: \"1.250\" could have a thousands mark"},
        {"student,points\n102,10%\n", "a.csv:2:2: \"10%\" is not a number"},
        {"student,points,note\n102,,late\n", "a.csv:2:1: this row has a comment but no value"},
        {"student,points,note\n102,1,caf\xe9\n", "a.csv:2:3: this cell is not in UTF-8"},
        {"student,points,note\n102,1,\"open\n103,2,\"x\"\n", "a.csv:2:3: this cell's quotes"},
        {"\xff\xfes", "a.csv:1:1: this file is saved as UTF-16"},
        {"student,name,points\n102,Student C,1\n", "a.csv:2:1: the id is 102, but the rest"},
        {"", "a.csv:1:1: there is no header row"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree char *message = apply(faults[i][0]);
        cr_expect(g_str_has_prefix(message, faults[i][1]), "%s", message);
    }
}
