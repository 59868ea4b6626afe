#include "suite/loading.h"
#include "suite/shape.h"

#define ONE_CASE "cases: [{name: a, expect: b}]\n"

SCRATCH_SUITE(suite_load);

Test(suite_load, the_smallest_suite_gets_the_defaults)
{
    g_autoptr(Suite) suite = load("cases:\n  - name: a\n    input: 1 2\n    expect: '3'\n");
    const Case *test = case_at(suite, 0);
    cr_expect(holds(test->run.input, "1 2\n") && holds(test->checks.expect->text, "3"));
    cr_expect(test->worth.points == 1000 && !test->worth.hidden &&
              test->checks.exit_code == EXIT_CODE_ANY);
    cr_expect(test->run.limits.cpu_ms == 2000 && test->run.limits.memory_bytes == 256 << 20);
    cr_expect(test->run.limits.output_bytes == 1 << 20 && test->run.limits.processes == 1);
    cr_expect(test->checks.compare->whitespace == WHITESPACE_TRAILING && !test->run.argv[0]);
    cr_expect(test->place.line == 2 && test->place.column == 5);
    cr_expect_str_eq(suite->hidden_visibility, "visible");
}

Test(suite_load, scalars_stay_as_typed)
{
    g_autoptr(Suite) suite = load("cases: [{name: no, input: 010, expect: 12.10, args: [~, 1e3]}]");
    const Case *test = case_at(suite, 0);
    cr_expect_str_eq(test->name, "no");
    cr_expect(holds(test->run.input, "010\n") && holds(test->checks.expect->text, "12.10"));
    cr_expect(g_strv_equal((void *)test->run.argv, (const char *[]){"~", "1e3", NULL}));
}

Test(suite_load, a_bom_crlf_and_document_marks_change_nothing)
{
    g_autoptr(Suite) suite =
        load("\xef\xbb\xbf---\r\ncases:\r\n- name: é\r\n  input: |\r\n    1\r\n"
             "    2\r\n  expect: x\r\n---\r\n");
    cr_expect_str_eq(case_at(suite, 0)->name, "é");
    cr_expect(holds(case_at(suite, 0)->run.input, "1\n2\n"));
}

Test(suite_load, own_keys_beat_merged_ones_and_earlier_merges_beat_later)
{
    g_autoptr(Suite) suite = load("x-a: &a {points: 2, hint: first, expect: x}\n"
                                  "x-b: &b {points: 3, input: merged}\n"
                                  "cases:\n- {hint: own, <<: [*a, *b], name: n}\n");
    const Case *test = case_at(suite, 0);
    cr_expect(test->worth.points == 2000 && holds(test->run.input, "merged\n"));
    cr_expect_str_eq(test->hint, "own");
}

Test(suite_load, a_case_overrides_limits_and_compare_key_by_key_and_lists_whole)
{
    put("a.txt", "A");
    put("data/b.txt", "B");
    put("judge.c", "");
    g_autoptr(Suite) suite = load(
        "cases:\n- {name: inherits}\n"
        "- {name: overrides, expect: x, limits: {time: 1.5 s}, args: [], files: [data/b.txt],\n"
        "   checker: '', compare: {letter_case: keep, skip_until: '', tolerance: none}}\n"
        "limits: {time: 500ms, memory: 1gb}\nargs: -n 'a b'\nfiles: {in/c: a.txt}\n"
        "checker: judge.c\n"
        "compare: {whitespace: collapse, letter_case: ignore, skip_until: x, tolerance: 2%}\n");
    const Case *first = case_at(suite, 0), *second = case_at(suite, 1);
    cr_expect(first->run.limits.cpu_ms == 500 && second->run.limits.cpu_ms == 1500);
    cr_expect_eq(second->run.limits.memory_bytes, 1 << 30);
    cr_expect(g_strv_equal((void *)first->run.argv, (const char *[]){"-n", "a b", NULL}));
    cr_expect(holds(fileset_get(first->run.files, "in/c"), "A") && first->checks.checker);
    cr_expect(first->checks.compare->ignore_letter_case && first->checks.compare->skip_until);
    cr_expect(first->checks.compare->tolerance_kind == TOLERANCE_RELATIVE);
    cr_expect_float_eq(first->checks.compare->tolerance, 0.02, 1e-12);
    cr_expect(fileset_count(second->run.files) == 1 &&
              holds(fileset_get(second->run.files, "b.txt"), "B"));
    cr_expect(!second->run.argv[0] && !second->checks.checker &&
              !second->checks.compare->skip_until);
    cr_expect(second->checks.compare->tolerance_kind == TOLERANCE_NONE);
    cr_expect(second->checks.compare->whitespace == WHITESPACE_COLLAPSE);
    cr_expect_not(second->checks.compare->ignore_letter_case);
}

Test(suite_load, reads_the_remaining_keys)
{
    put("driver.c", "int main;");
    put("out.txt", "O");
    g_autoptr(Suite) suite =
        load("format: 1\nname: 'Prog 2: x'\nreference: ref\nlanguages: [C, c++]\nrun: ./go\n"
             "build: {flags: -Wall -O2, files: driver.c, command: make}\n"
             "withheld: [{name: w, points: 2.5}]\ngradescope: {hidden_visibility: after_due_date}\n"
             "explore: {steps: ['{A..B}{1,2}', R], end: X}\n"
             "rules: [{name: r, forbid: [array, global], penalty: 15, penalize_if_named: b}]\n"
             "cases:\n- {name: a, expect_stderr: E, output_files: {o: out.txt}, exit_code: 3,\n"
             "   compare: {ignore_lines: [a, b], replace: [{pattern: (a), with: $1}], order: any,\n"
             "             blank_lines: ignore}}\n");
    cr_expect(g_strv_equal((void *)suite->build.languages, (const char *[]){"c", "c++", NULL}));
    cr_expect(g_strv_equal((void *)suite->build.flags, (const char *[]){"-Wall", "-O2", NULL}));
    const Shape *dialogue = shape_part(suite->explore->pdata[0], FIELD_INPUT);
    const Shape *steps = shape_part(shape_part(dialogue, 0), 0);
    const char *const lines[] = {"A1\n", "A2\n", "B1\n", "B2\n", "R\n"};
    cr_assert_eq(steps->parts->len, G_N_ELEMENTS(lines));
    for (guint i = 0; i < steps->parts->len; i++)
        cr_expect_str_eq(shape_part(steps, i)->text, lines[i]);
    cr_expect_str_eq(shape_part(dialogue, 1)->text, "X\n");
    cr_expect(holds(fileset_get(suite->build.files, "driver.c"), "int main;"));
    cr_expect_str_eq(suite->hidden_visibility, "after_due_date");
    cr_expect_eq(((Case *)suite->withheld->pdata[0])->worth.points, 2500);
    const Rule *rule = suite->rules->pdata[0];
    cr_expect(rule->forbid == (FORBID_ARRAY | FORBID_GLOBAL) && rule->penalty == 15000);
    const Case *test = case_at(suite, 0);
    cr_expect(!test->checks.expect && holds(test->checks.expect_stderr->text, "E") &&
              test->checks.exit_code == 3);
    cr_expect(holds(((Expectation *)test->checks.output_files->pdata[0])->text, "O"));
    cr_expect(test->checks.compare->ignore_lines->len == 2 &&
              test->checks.compare->replace->len == 1);
    cr_expect(test->checks.compare->any_order && test->checks.compare->ignore_blank_lines);
    cr_expect_eq(suite_max_score(suite), 1000);
}

Test(suite_load, run_needs_no_build_command)
{
    g_autoptr(Suite) suite = load("run: sh main.sh\n" ONE_CASE);
    cr_expect(suite->build.run && !suite->build.command);
}

Test(suite_load, the_hidden_file_is_all_hidden_and_its_paths_are_its_own)
{
    put("secret/more.yaml", "cases: [{name: h, hidden: false, expect_file: h.txt}]");
    put("secret/h.txt", "H");
    g_autoptr(Suite) suite = load("hidden_file: secret/more.yaml\nlimits: {time: 1s}\n" ONE_CASE);
    const Case *test = case_at(suite, 1);
    cr_expect(test->worth.hidden && holds(test->checks.expect->text, "H") &&
              test->run.limits.cpu_ms == 1000);
    cr_expect_eq(suite->paths->len, 3);
}

Test(suite_load, expected_files_lose_a_bom_but_input_files_keep_every_byte)
{
    put("t.txt", "\xef\xbb\xbfhi\r");
    g_autoptr(Suite) suite = load("cases: [{name: a, input_file: t.txt, expect_file: t.txt}]");
    cr_expect(holds(case_at(suite, 0)->checks.expect->text, "hi\r"));
    cr_expect(holds(case_at(suite, 0)->run.input, "\xef\xbb\xbfhi\r"));
}

Test(suite_load, a_shared_file_is_held_once)
{
    put("t.txt", "text");
    g_autoptr(Suite) suite =
        load("cases: [{name: a, expect_file: t.txt}, {name: b, expect_file: t.txt}]");
    cr_expect_eq(g_bytes_get_data(case_at(suite, 0)->checks.expect->text, NULL),
                 g_bytes_get_data(case_at(suite, 1)->checks.expect->text, NULL));
}

Test(suite_load, the_digest_follows_expected_files_and_the_checker)
{
    const char *yaml = "checker: judge\ncases: [{name: a, expect_file: t.txt}]";
    put("t.txt", "1");
    put("judge/main.c", "1");
    g_autoptr(Suite) first = load(yaml);
    g_autoptr(Suite) same = load(yaml);
    put("t.txt", "2");
    g_autoptr(Suite) other_text = load(yaml);
    put("judge/main.c", "2");
    g_autoptr(Suite) other_checker = load(yaml);
    cr_expect_str_eq(first->sha256, same->sha256);
    cr_expect_str_neq(first->sha256, other_text->sha256);
    cr_expect_str_neq(other_text->sha256, other_checker->sha256);
}

Test(suite_load, recording_tolerates_what_it_is_about_to_write)
{
    g_autoptr(Suite) suite = load_for(
        SUITE_FOR_RECORDING, "hidden_file: h.yaml\ncases: [{name: a, expect_file: a}, {name: b}]");
    cr_expect(!case_at(suite, 0)->checks.expect->text && !case_at(suite, 1)->checks.expect);
    g_autoptr(Suite) empty = load_for(SUITE_FOR_RECORDING, "# nothing yet\n");
    cr_expect_eq(empty->cases->len, 0);
}

Test(suite_load, names_may_hold_blanks_quotes_and_slashes)
{
    g_autoptr(Suite) suite = load("cases: [{name: \"-Übung 1/2: it's $x\", expect: b}]");
    cr_expect_not_null(cases_find(suite->cases, "-Übung 1/2: it's $x"));
    cr_expect_null(cases_find(suite->cases, "b"));
    cr_expect_null(suite_name_mistake("👩\u200d🔬"));
    cr_expect_not_null(suite_name_mistake("a\u202eb"));
}
