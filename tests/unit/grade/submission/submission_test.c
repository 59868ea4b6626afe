#include "handing_in.h"

TestSuite(submission, .init = scratch_enter, .fini = scratch_leave);

#define LOAD(...) submission_load((char *[]){__VA_ARGS__, NULL}, NULL, NULL)
#define ELF "\177ELF program"

Test(submission, leaves_clutter_out_without_a_word)
{
    const char *names[] = {"main.c",
                           "Makefile",
                           "main.c~",
                           "._main.c",
                           ".git/x.c",
                           "main.o",
                           "report.PDF",
                           "__MACOSX/main.c",
                           "#main.c#",
                           "build/CMakeFiles/id.c",
                           "env/bin/activate_this.py"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename("work", names[i], NULL);
        put(path, "text");
    }
    put("work/a.out", ELF);
    shell("truncate -s 300M work/video.mp4");
    g_autoptr(Submission) submission = LOAD("work");
    expect_files(submission, "Makefile main.c");
    cr_expect_eq(submission->notes->len, 0);
    cr_expect_null(submission->problem);
}

Test(submission, says_what_it_left_out_when_no_program_remains)
{
    put("work/report.pdf", "%PDF");
    g_autoptr(Submission) submission = LOAD("work");
    expect_files(submission, "");
    expect_note(submission->notes, "report.pdf was left out");
}

Test(submission, knows_an_executable_by_its_content)
{
    put("work/prog.exe", ELF);
    put("work/windows.exe", "MZ program");
    g_autoptr(Submission) submission = LOAD("work");
    expect_files(submission, "prog.exe");
}

Test(submission, keeps_the_layout_of_typed_files_below_their_common_folder)
{
    put(".hidden/src/main.c", "");
    put(".hidden/src2/board.h", "");
    g_autoptr(Submission) submission =
        LOAD(".hidden/src/main.c", "./.hidden/src2/board.h", ".hidden/src/main.c");
    expect_files(submission, "src/main.c src2/board.h");
    cr_expect_eq(submission->notes->len, 0);
}

Test(submission, follows_a_typed_link_but_none_inside)
{
    put("secret.c", "secret");
    put("work/main.c", "");
    shell("ln -s work typed; ln -s ../secret.c work/x.c; ln -s .. work/up; mkfifo work/pipe.c");
    g_autoptr(Submission) submission = LOAD("typed");
    expect_files(submission, "main.c");
    expect_note(submission->notes, "x.c was left out: it is a link");
    expect_note(submission->notes, "pipe.c was left out: it is not a regular file");
}

Test(submission, skips_what_is_excluded_unless_it_is_typed)
{
    put("main.c", "");
    put("reference/model.c", "");
    g_autoptr(GPtrArray) excluded = g_ptr_array_new();
    g_ptr_array_add(excluded, "reference");
    g_autoptr(Submission) here = submission_load((char *[]){".", NULL}, excluded, NULL);
    expect_files(here, "main.c");
    g_autoptr(Submission) typed = submission_load((char *[]){"reference", NULL}, excluded, NULL);
    expect_files(typed, "model.c");
}

Test(submission, unpacks_nested_archives_and_removes_their_wrapping)
{
    put("a/b/Makefile", "");
    put("a/b/src/größe.c", "");
    put("a/README.txt", "");
    shell("tar czf inner.tar.gz ./a; mkdir c; mv inner.tar.gz c; zip -qr outer.ZIP c");
    g_autoptr(Submission) submission = LOAD("outer.ZIP");
    expect_files(submission, "Makefile a/README.txt src/größe.c");
}

Test(submission, stops_at_the_limit_of_nesting)
{
    put("main.c", "");
    shell("zip -q 1.zip main.c; zip -q 2.zip 1.zip; zip -q 3.zip 2.zip; zip -q 4.zip 3.zip");
    g_autoptr(Submission) within = LOAD("3.zip");
    expect_files(within, "main.c");
    g_autoptr(Submission) beyond = LOAD("4.zip");
    expect_files(beyond, "");
    expect_note(beyond->notes, "1.zip was left out: it lies too deep");
}

Test(submission, prefers_sources_to_an_archive_beside_them)
{
    put("work/main.c", "");
    put("work/old.zip", "not even a zip");
    g_autoptr(Submission) submission = LOAD("work");
    expect_files(submission, "main.c");
    expect_note(submission->notes, "old.zip was left out");
    cr_expect_null(submission->problem);
}

Test(submission, makes_a_damaged_archive_its_problem)
{
    shell("seq 9999 >main.c; zip -q whole.zip main.c; head -c 900 whole.zip >cut.zip; : >none.zip");
    g_autoptr(Submission) cut = LOAD("cut.zip");
    cr_expect(strstr(cut->problem, "damaged"));
    g_autoptr(Submission) none = LOAD("none.zip");
    cr_expect(strstr(none->problem, "none.zip cannot be used"));
}

Test(submission, takes_no_path_that_leaves_its_archive_or_could_not_be_written)
{
    shell("mkdir in; touch out.c in/main.c in/x in/y; cd in; ln -s /etc/passwd link.c;"
          "tar cPf ../a.tar --transform 's,^y,x/y,' main.c ../out.c link.c x y");
    g_autoptr(Submission) submission = LOAD("a.tar");
    expect_files(submission, "main.c x");
    expect_note(submission->notes, "../out.c was left out: its path leads out of the archive");
    expect_note(submission->notes, "link.c was left out: it is a link");
    expect_note(submission->notes, "x/y was left out: another file");
}

Test(submission, is_spoilt_by_an_oversized_source_but_not_by_oversized_data)
{
    shell("mkdir a b; touch a/main.c; truncate -s 9M a/data.bin b/main.c");
    g_autoptr(Submission) data = LOAD("a");
    expect_files(data, "main.c");
    expect_note(data->notes, "data.bin was left out: it is larger than the limit of 2 MB");
    g_autoptr(Submission) source = LOAD("b");
    cr_expect_str_eq(source->problem, "main.c cannot be used: it is larger than the limit of 8 MB");
}

Test(submission, refuses_an_archive_that_unpacks_to_too_much)
{
    shell("truncate -s 2G big.dat; tar cSf bomb.tar big.dat");
    g_autoptr(Submission) submission = LOAD("bomb.tar");
    cr_expect_str_eq(submission->problem, "bomb.tar cannot be used: it is too large when unpacked");
}

Test(submission, blames_the_caller_for_a_missing_path)
{
    g_autoptr(GError) error = NULL;
    cr_expect_null(submission_load((char *[]){"absent.c", NULL}, NULL, &error));
    cr_expect_eq(error_fault(error), FAULT_CALLER);
}
