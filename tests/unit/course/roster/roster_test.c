#include "course/roster/roster.h"
#include "handing_in.h"

TestSuite(roster, .init = scratch_enter, .fini = scratch_leave);

static KnownIds known;

// `expected` has "id=name" for each student, with "!" for the late, joined by "|".
static Roster *open_class(const char *path, const char *expected)
{
    g_autoptr(GError) error = NULL;
    Roster *roster = roster_open(path, ROSTER_KNOWN_FILES, NULL, known, &error);
    cr_assert(roster, "%s", error ? error->message : "");
    g_autoptr(GString) found = g_string_new(NULL);
    for (size_t i = 0; i < roster->students->len; i++) {
        const Student *student = roster->students->pdata[i];
        g_string_append_printf(found, "%s%s", i ? "|" : "", student->id);
        if (!g_str_equal(student->id, student->name))
            g_string_append_printf(found, "=%s", student->name);
        g_string_append(found, student->late ? "!" : "");
    }
    cr_assert_str_eq(found->str, expected);
    return roster;
}

static Submission *load(const Roster *roster, size_t index, const char *expected_files)
{
    Submission *submission = roster_load(roster, roster->students->pdata[index], NULL);
    cr_assert(submission);
    expect_files(submission, expected_files);
    return submission;
}

static void expect_content(const Submission *submission, const char *name, const char *content)
{
    cr_expect(slice_equal(slice_of_bytes(fileset_get(submission->files, name)),
                          slice_of_string(content)));
}

static void expect_refusal(const char *path, const char *part)
{
    g_autoptr(GError) error = NULL;
    cr_assert_null(roster_open(path, ROSTER_KNOWN_FILES, NULL, known, &error));
    cr_expect_eq(error_fault(error), FAULT_CALLER);
    cr_expect(strstr(error->message, part), "%s", error->message);
}

Test(roster, finds_the_same_plain_class_in_a_folder_a_zip_and_a_tar)
{
    put("class/j.o/src/main.c", "folder");
    put("class/a.b.cpp", "file");
    put("class/script.v2", "#!/bin/sh");
    put("class/Zoe\xcc\x88.py", "");
    put("class/notes.txt", "");
    put("class/.DS_Store", "");
    put("main.c", "packed");
    shell("mkdir class/empty; tar czf class/packed.tar.gz main.c; zip -qr wrapped.zip class;"
          "tar cJf flat.tar.xz -C class .");
    const char *paths[] = {"class", "wrapped.zip", "flat.tar.xz"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(Roster) roster = open_class(paths[i], "Zoë|a.b|empty|j.o|packed|script.v2");
        cr_expect_null(roster->lms);
        expect_note(roster->notes, "notes.txt was left out");
        expect_note(roster->notes, ".DS_Store was left out");
        g_autoptr(Submission) empty = load(roster, 2, "");
        g_autoptr(Submission) folder = load(roster, 3, "main.c");
        expect_content(folder, "main.c", "folder");
        g_autoptr(Submission) packed = load(roster, 4, "main.c");
        expect_content(packed, "main.c", "packed");
    }
}

Test(roster, tells_an_only_student_from_a_wrapping_folder)
{
    put("class/student-a/prog.c", "");
    put("student-b/main.c", "");
    shell("zip -qr a.zip class; zip -qr b.zip student-b");
    roster_free(open_class("class", "student-a"));
    roster_free(open_class("a.zip", "student-a"));
    roster_free(open_class("b.zip", "student-b"));
    put("class/student-a/other.c", "");
    shell("zip -qr c.zip class");
    g_autoptr(Roster) doubtful = open_class("c.zip", "student-a");
    expect_note(doubtful->notes, "student-a counts as one student");
}

Test(roster, refuses_two_entries_of_one_name_an_empty_class_and_a_cut_download)
{
    shell("mkdir -p class/a none; touch class/a.c; seq 99999 >class/b.c; zip -qr whole.zip class;"
          "head -c 9000 whole.zip >cut.zip; zip -qr -P word locked.zip class");
    expect_refusal("class", "a and a.c would both be the student \"a\"");
    expect_refusal("none", "holds no submissions");
    expect_refusal("cut.zip", "damaged");
    expect_refusal("locked.zip", "password");
}

Test(roster, lets_a_bad_entry_cost_only_its_own_student)
{
    shell("mkdir -p class/a class/b class/c; cd class; touch a/main.c b/x.c evil; echo no >d.zip;"
          "truncate -s 9M c/main.c; ln -s a/main.c e.c;"
          "tar czPf ../class.tgz --transform 's,b/x,b/../../x,;s,evil,../evil,' *");
    g_autoptr(Roster) roster = open_class("class.tgz", "a|b|c|d|e");
    expect_note(roster->notes, "../evil was left out: its path leads out");
    g_autoptr(Submission) sound = load(roster, 0, "main.c");
    cr_expect_null(sound->problem);
    g_autoptr(Submission) escaping = load(roster, 1, "");
    expect_note(escaping->notes, "../../x.c was left out: its path leads out");
    g_autoptr(Submission) oversized = load(roster, 2, "");
    cr_expect(strstr(oversized->problem, "larger than the limit"));
    g_autoptr(Submission) corrupt = load(roster, 3, "");
    cr_expect(strstr(corrupt->problem, "damaged"));
    g_autoptr(Submission) link = load(roster, 4, "");
    expect_note(link->notes, "it is a link");
}

Test(roster, gives_no_submission_at_all_for_a_file_that_the_download_damaged)
{
    put("a.c", "intact");
    put("b.c", "flipped");
    shell("zip -q0 class.zip a.c b.c; sed -i s/flipped/flopped/ class.zip");
    g_autoptr(Roster) roster = open_class("class.zip", "a|b");
    g_autoptr(Submission) intact = load(roster, 0, "a.c");
    g_autoptr(GError) error = NULL;
    cr_assert_null(roster_load(roster, roster->students->pdata[1], &error));
    cr_expect_eq(error_fault(error), FAULT_HOST);
}

Test(roster, reads_canvas_names_and_undoes_their_renames)
{
    put("class/sample_ünï_LATE_101_9001_main-1.cpp",
        "#include \"board.h\"\n# include \"great-13.h\"");
    put("class/sample_ünï_LATE_101_10003_board-2.h", "new");
    put("class/sample_ünï_LATE_101_9004_great-13.h", "");
    put("class/b2_99_5_lab_1_2_x-7.c", "old");
    put("class/b2_99_6_lab_1_2_x-7-1.c", "new");
    put("class/LATE_anon_7Qx_8_main.c", "");
    put("class/c_300_text.html", "");
    put("class/._c_301_1_main.c", "");
    put("class/by-mail.c", "");
    shell("cd class; zip -qr ../submissions.zip .");
    g_autoptr(Roster) roster =
        open_class("submissions.zip", "99=b2|101=sample_ünï!|300=c|7Qx!|by-mail");
    cr_expect_str_eq(roster->lms->title, "Canvas");
    expect_note(roster->notes, "by-mail.c is not named like the rest");
    g_autoptr(Submission) twice = load(roster, 0, "lab_1_2_x-7-1.c lab_1_2_x-7.c");
    expect_content(twice, "lab_1_2_x-7.c", "old");
    g_autoptr(Submission) renamed = load(roster, 1, "board.h great-13.h main.cpp");
    expect_content(renamed, "board.h", "new");
    expect_note(renamed->notes, "main-1.cpp was renamed to main.cpp");
}

Test(roster, undoes_only_the_renames_that_canvas_makes)
{
    put("class/a_1_11_part-1.c", "");
    put("class/a_1_12_part-2.c", "");
    put("class/a_1_13_lab-8.c", "");
    put("class/a_1_14_main.c++-1", "");
    put("class/a_1_15_Main-0f8fad5b-d9cb-469f-a165-70867728950e.java", "");
    g_autoptr(Roster) roster = open_class("class", "1=a");
    submission_free(load(roster, 0, "Main.java lab-8.c main.c++ part-1.c part-2.c"));
}

static GHashTable *set_of(const char *id)
{
    GHashTable *set = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(set, (char *)id);
    return set;
}

Test(roster, tells_canvas_ids_from_the_numbers_in_the_names_of_groups_and_files)
{
    put("groups/team_3_101_9001_a.c", "");
    put("groups/team_3_101_9002_b.c", "");
    put("groups/team_3_101_9003_c.c", "");
    put("groups/team_2_1_LATE_102_9004_1_a.c", "");
    g_autoptr(GHashTable) enrolled = known.enrolled = set_of("102");
    roster_free(open_class("groups", "101=team_3|102=team_2_1!"));
    put("class/a_101_9001_20260302_main.c", "");
    put("class/a_101_9005_notes.txt", "");
    put("class/b_102_9002_main.c", "");
    put("class/c_103_9003_102_9002_main.c", "");
    put("class/cs_101_104_9004_main.c", "");
    roster_free(open_class("class", "101=a|102=b|103=c|104=cs_101"));
}

Test(roster, lets_the_gradebook_decide_a_canvas_id_and_reports_the_doubt_without_one)
{
    put("class/team_3_101_9001_a.c", "");
    g_autoptr(Roster) alone = open_class("class", "3=team");
    expect_note(alone->notes, "could also be 101");

    g_autoptr(GHashTable) second = known.graded = set_of("101");
    g_autoptr(Roster) again = open_class("class", "101=team_3");
    expect_note(again->notes, "could also be 3");

    g_autoptr(GHashTable) first = known.enrolled = set_of("3");
    g_autoptr(Roster) decided = open_class("class", "3=team");
    cr_expect_eq(decided->notes->len, 0);
}

Test(roster, keeps_the_numbers_of_data_files_that_a_source_opens)
{
    put("class/a_1_11_main.py", "open('level-1.txt'); open(\"level-2.txt\") # words-1.txt");
    put("class/a_1_12_level-1.txt", "");
    put("class/a_1_13_level-2.txt", "");
    put("class/a_1_14_words-1.txt", "");
    g_autoptr(Roster) roster = open_class("class", "1=a");
    submission_free(load(roster, 0, "level-1.txt level-2.txt main.py words.txt"));
}

Test(roster, blames_a_cut_archive_and_not_the_file_in_it)
{
    shell("mkdir class; seq 99999 >main.c; zip -q whole.zip main.c;"
          "head -c 9000 whole.zip >class/a.zip");
    g_autoptr(Roster) roster = open_class("class", "a");
    g_autoptr(Submission) cut = load(roster, 0, "");
    cr_expect(g_str_has_prefix(cut->problem, "a.zip cannot be used"), "%s", cut->problem);
}

Test(roster, unpacks_a_large_upload_whose_extension_canvas_renamed)
{
    put("main.c", "packed");
    shell("head -c 3M /dev/urandom >film.mp4; tar czf a_1_2_work.tar-1.gz film.mp4 main.c;"
          "zip -q0 class.zip a_1_2_work.tar-1.gz");
    g_autoptr(Roster) roster = open_class("class.zip", "1=a");
    g_autoptr(Submission) submission = load(roster, 0, "main.c");
    expect_content(submission, "main.c", "packed");
}

Test(roster, is_not_misled_by_one_upload_that_is_named_as_in_another_system)
{
    put("class/a_1_11_x_5_assignsubmission_file_main.c", "");
    put("class/b_2_12_x_attempt_2024-01-10-08-00-00_main.c", "");
    roster_free(open_class("class", "1=a|2=b"));
}

Test(roster, does_not_take_a_date_in_plain_names_for_canvas_ids)
{
    put("class/lab_2024_01_a.c", "");
    put("class/lab_2024_01_b.c", "");
    roster_free(open_class("class", "lab_2024_01_a|lab_2024_01_b"));
}

Test(roster, reads_moodle_folders_and_flat_files)
{
    put("class/Sample Ünïcode_12_assignsubmission_file/main.c", "");
    put("class/Sample Ünïcode_12_assignsubmission_onlinetext/onlinetext.html", "");
    put("class/Student_B_13_assignsubmission_file_/main-1.c", "");
    put("class/Student C_14_assignsubmission_file_main.c", "");
    put("class/Student C_14_assignsubmission_file_my_board.h", "");
    g_autoptr(Roster) roster = open_class("class", "12=Sample Ünïcode|13=Student_B|14=Student C");
    g_autoptr(Submission) first = load(roster, 0, "main.c onlinetext.html");
    g_autoptr(Submission) second = load(roster, 1, "main-1.c");
    g_autoptr(Submission) third = load(roster, 2, "main.c my_board.h");
}

Test(roster, takes_the_newest_blackboard_attempt_that_has_files)
{
    put("class/Lab_1_2_a_b_attempt_2024-01-09-23-00-00_old.c", "");
    put("class/Lab_1_2_a_b_attempt_2024-01-10-08-00-00_new.c", "");
    put("class/Lab_1_2_a_b_attempt_2024-01-11-08-00-00.txt", "Comment: none");
    put("class/Lab_1_2_ac_attempt_2024-01-10-08-00-00.txt", "");
    g_autoptr(Roster) roster = open_class("class", "a_b|ac");
    g_autoptr(Submission) newest = load(roster, 0, "new.c");
    expect_note(newest->notes, "old.c was left out: there is a newer attempt");
    g_autoptr(Submission) none = load(roster, 1, "");
}

Test(roster, learns_from_a_blackboard_note_where_the_username_starts)
{
    put("class/Lab_s_1_attempt_2024-01-10-08-00-00.txt",
        "Name: Student A (s_1)\r\nAssignment: Lab");
    put("class/Lab_s_2_attempt_2024-01-10-08-00-00_main.c", "");
    roster_free(open_class("class", "s_1=Student A|s_2"));
}

Test(roster, credits_each_member_of_a_gradescope_group_with_their_newest_submission)
{
    put("class/export/submission_metadata.yml",
        "---\nsubmission_1:\n  :submitters:\n  - :name: Student A\n    :sid: '007'\n"
        "  - :name: Student B\n    :sid:\n    :email: b@example.org\n"
        "  :created_at: 2024-03-10 01:30:00.000000000 -08:00\n"
        "  :history:\n  - :submitters:\n    - :name: Left The Group\n"
        "submission_2:\n  :created_at: &1 2024-03-10 09:00:00.000000000 Z\n"
        "  :submitters:\n  - :name: Student A\n    :sid: '007'\n");
    put("class/export/submission_1/group.c", "");
    put("class/export/submission_2/alone.c", "");
    put("class/export/submission_3/unlisted.c", "");
    shell("cd class; zip -qr ../export.zip export");
    const char *paths[] = {"class", "export.zip"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(Roster) roster =
            open_class(paths[i], "007=Student A|b@example.org=Student B|submission_3");
        cr_expect_eq(roster->notes->len, 0);
        g_autoptr(Submission) first = load(roster, 0, "group.c");
        g_autoptr(Submission) second = load(roster, 1, "group.c");
    }
}

Test(roster, blames_the_download_when_it_lacks_the_newest_submission_that_it_lists)
{
    put("class/submission_1/main.c", "");
    put("class/submission_metadata.yml",
        "submission_1:\n  :created_at: 2024-03-10 09:00:00 Z\n  :submitters: [{':sid': a}, "
        "{':sid': b}]\n"
        "submission_2:\n  :created_at: 2024-03-09 09:00:00 Z\n  :submitters: [{':sid': a}]\n"
        "submission_3:\n  :created_at: 2024-03-11 09:00:00 Z\n  :submitters: [{':sid': b}]\n");
    g_autoptr(Roster) roster = open_class("class", "a|b");
    submission_free(load(roster, 0, "main.c"));
    g_autoptr(GError) error = NULL;
    cr_assert_null(roster_load(roster, roster->students->pdata[1], &error));
    cr_expect_eq(error_fault(error), FAULT_HOST);
}

Test(roster, refuses_a_gradescope_index_that_is_broken_or_gives_two_people_one_id)
{
    put("class/submission_1/main.c", "");
    put("class/submission_metadata.yml", "submission_1: [\n");
    expect_refusal("class", "submission_metadata.yml:2");
    put("class/submission_metadata.yml",
        "submission_1:\n  :submitters:\n  - :sid: 1\n    :email: a@example.org\n"
        "  - :sid: 1\n    :email: b@example.org\n");
    expect_refusal("class", "have the same :sid");
}
