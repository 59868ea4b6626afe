#include "suite/loading.h"

#define CASE "cases:\n- name: a\n  expect: b\n"

SCRATCH_SUITE(suite_mistakes);

typedef struct {
    const char *yaml, *place, *words;
} Mistake;

static void expect_all(const Mistake *mistakes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        expect_refusal(mistakes[i].yaml, mistakes[i].place, mistakes[i].words);
}

Test(suite_mistakes, bad_yaml_gets_a_place_and_a_cause)
{
    const Mistake mistakes[] = {
        {"cases:\n\t- name: a\n", ":2:1:", "tab"},
        {CASE "\tinput: c\n", ":4:1:", "tab"},
        {"cases:\n- name: a\n\u00a0\u00a0expect: b\n", ":3:1:", "no-break"},
        {CASE "limits:\u00a0{time: 1s}\n", ":4:1:", "no-break"},
        {"name:\u00a0Sums\n\n" CASE, ":1:6:", "no-break"},
        {CASE "  points:\u00a02\n", ":4:10:", "no-break"},
        {"```yaml\n" CASE "```\n", ":1:1:", "Markdown"},
        {CASE "  expect: c\n", ":4:3:", "duplicate key, first given on line 3"},
        {CASE "  hint: Total: 3\n", ":4:14:", "quotes"},
        {CASE "  hint: \"\\d\"\n", ":4:10:", "backslash"},
        {CASE "  hint: 'open\n\n", ":4:9:", "not closed"},
        {CASE "  args: [a\n  hint: b\n", ":4:9:", "not closed"},
        {CASE "  hint: *\n", ":4:10:", "quotes"},
        {CASE "  hint: *nowhere\n", ":4:9:", "anchor"},
        {CASE "  hint: !wow x\n", ":4:9:", "tag"},
        {CASE "  hint: {{x}}\n", ":4:10:", "quotes"},
        {CASE "  hint: [x]\n", ":4:9:", "reads this as a list"},
        {CASE "  hint: é\xe9\n", ":4:10:", "UTF-8"},
        {CASE "  hint: \x1b\n", ":4:9:", "control"},
        {CASE "  <<: 3\n", ":4:3:", "merges"},
        {CASE "---\nname: x\n", ":4:1:", "second"},
        {"cases: &loop [*loop]\n", ":1:15:", "anchor"},
        {"\xff\xfe"
         "c",
         ":1:1:", "UTF-16"},
    };
    expect_all(mistakes, G_N_ELEMENTS(mistakes));
}

Test(suite_mistakes, an_unknown_key_gets_the_nearest_or_its_home)
{
    const Mistake mistakes[] = {
        {CASE "  pionts: 2\n", "cases.yaml:4:3:", "did you mean `points`?"},
        {CASE "  Input: 2\n", ":4:3:", "did you mean `input`?"},
        {CASE "  stdin: 2\n", ":4:3:", "did you mean `input`?"},
        {CASE "  expected_file: f\n", ":4:3:", "did you mean `expect_file`?"},
        {CASE "  time: 2s\n", ":4:3:", "belongs under `limits`"},
        {CASE "points: 2\n", ":4:1:", "belongs in a case"},
        {CASE "build: {run: x}\n", ":4:9:", "belongs at the top"},
        {CASE "limits: {zebra: 1}\n", ":4:10:", "time, memory, output, processes"},
        {CASE "compare: {whitespace: colapse}\n", ":4:23:", "did you mean `collapse`?"},
        {CASE "languages: [cpp]\n", ":4:13:", "did you mean `c++`?"},
        {"format: 2\nnovelty: 1\n", ":1:9:", "newer pegmark"},
    };
    expect_all(mistakes, G_N_ELEMENTS(mistakes));
}

Test(suite_mistakes, a_bad_number_is_never_guessed_at)
{
    const Mistake mistakes[] = {
        {CASE "  points: 2,5\n", ":4:11:", "without a comma"},
        {"cases: [{name: a, expect: b, points: 2,5}]", ":1:40:", "decimals with a point"},
        {CASE "  points: -1\n", ":4:11:", "from 0"},
        {CASE "  points: 0.0001\n", ":4:11:", "3 decimals"},
        {CASE "  points:\n", ":4:10:", "empty"},
        {CASE "  exit_code: 256\n", ":4:14:", "0 to 255"},
        {CASE "  hidden: maybe\n", ":4:11:", "true"},
        {CASE "limits: {time: 2}\n", ":4:16:", "unit"},
        {CASE "limits: {time: 0s}\n", ":4:16:", "1ms"},
        {CASE "limits: {memory: 1e99GB}\n", ":4:18:", "64GB"},
        {CASE "limits: {output: 0x10KB}\n", ":4:18:", "unit"},
        {CASE "compare: {tolerance: nan}\n", ":4:22:", "0.01"},
        {CASE "compare:\n  tolerance: 0,01\n", ":5:14:", "without a comma"},
    };
    expect_all(mistakes, G_N_ELEMENTS(mistakes));
}

Test(suite_mistakes, a_suite_that_makes_no_sense_is_refused)
{
    put("wide.txt", "\xff\xfeh");
    const Mistake mistakes[] = {
        {"", ":1:1:", "no cases"},
        {"name: x\ncases:\n", ":2:1:", "no cases"},
        {"cases:\n  name: a\n", ":2:3:", "dash"},
        {CASE "-\n", ":4:2:", "empty"},
        {CASE "- expect: b\n", ":4:3:", "`name` is missing"},
        {CASE "- {name: a, expect: c}\n", ":4:10:", "first used at cases.yaml:2:9"},
        {CASE "- {name: \"x\\ny\", expect: c}\n", ":4:10:", "line break"},
        {CASE "- {name: idle, input: c}\n", ":4:3:", "expects nothing"},
        {"cases:\n- name: a\n  expect: #1\n", ":3:3:", "starts with #"},
        {CASE "  expect_file: f\n", ":4:3:", "both"},
        {CASE "  input_file: gone.txt\n", ":4:15:", "gone.txt: No such file"},
        {CASE "  input_file: data\\a.txt\n", ":4:15:", "with /"},
        {CASE "  input_file: .\n", ":4:15:", "folder"},
        {CASE "  input_file: /dev/zero\n", ":4:15:", "not a regular file"},
        {CASE "  expect_stderr_file: wide.txt\n", "wide.txt:1:1:", "UTF-16"},
        {CASE "  checker: gone\n", ":4:12:", "No such file"},
        {CASE "  args: a > b\n", ":4:9:", "no shell"},
        {CASE "  files: {../up: wide.txt}\n", ":4:11:", "within the working folder"},
        {CASE "  files: [wide.txt, ./wide.txt]\n", ":4:21:", "clashes"},
        {CASE "  files: {a: wide.txt, a/b: wide.txt}\n", ":4:24:", "clashes"},
        {CASE "hidden_file: gone.yaml\n", ":4:14:", "No such file"},
        {CASE "build: {command: make}\n", ":4:9:", "add `run`"},
        {CASE "withheld: [{name: a}]\n", ":4:19:", "duplicate case name"},
        {CASE "rules: [{name: r}]\n", ":4:9:", "this rule asks for nothing"},
        {CASE "rules: [{name: r, forbid_calls: 'system()'}]\n", ":4:33:", "not one bare name"},
        {CASE "rules: [{name: r, require: loop}]\n", ":4:28:", "recursion"},
        {CASE "compare: {skip_until: '('}\n", ":4:23:", "parenthesis"},
        {CASE "compare: {replace: [{pattern: a, with: $2}]}\n", ":4:40:", ""},
        {CASE "  compare: {order: any}\ncompare: {tolerance: 1}\n", ":4:13:", "ambiguous"},
        {CASE "compare: {patterns: true, whitespace: ignore}\n", ":4:11:", "ambiguous"},
        {CASE "explore: {steps: ['{1..999}{1..999}']}\n", ":4:19:", "limit of 100000"},
        {CASE "explore: {inputs: ['{9..1}']}\n", ":4:20:", "starts with its smaller number"},
        {CASE "explore: {inputs: ['{a|b']}\n", ":4:20:", "never closed"},
        {CASE "explore: {inputs: ['{a,b}']}\n", ":4:20:", "a choice as in {a|b}"},
        {CASE "explore: {inputs: ['{n of {1..9}}']}\n", ":4:20:", "an earlier name"},
        {CASE "explore: {inputs: ['{1..2000 of a}']}\n", ":4:20:", "from 0 to 1000"},
        {CASE "explore: {inputs: ['{999 of {999 of a}}']}\n", ":4:20:", "over 100000 values"},
        {CASE "explore: {inputs: [{stdin: a}]}\n", ":4:21:", "in an item of `inputs`"},
    };
    expect_all(mistakes, G_N_ELEMENTS(mistakes));
}

Test(suite_mistakes, a_bad_pattern_in_expected_text_is_found_at_load)
{
    put("t.txt", "fine {{\\d+}}\nbad {{(}}\n");
    const Mistake mistakes[] = {
        {"compare: {patterns: true}\ncases: [{name: a, expect_file: t.txt}]",
         "t.txt:2:5:", "paren"},
        {"compare: {patterns: true}\ncases:\n- name: a\n  expect: |\n    é\n    é {{[}} {{.}}\n",
         "cases.yaml:6:7:", "no matching }}"},
        {"compare: {patterns: true}\n" CASE "  expect_stderr: '{{(}}'\n", ":5:18:", "paren"},
    };
    expect_all(mistakes, G_N_ELEMENTS(mistakes));
    g_autoptr(Suite) without_patterns = load("cases: [{name: a, expect_file: t.txt}]");
}

Test(suite_mistakes, hidden_text_is_never_quoted)
{
    const char *tails[] = {
        "  MARKER: 1\n",
        "  points: MARKER\n",
        "  input_file: MARKER\n",
        "  files: {/MARKER: x}\n",
        "  hint: *MARKER\n",
        "  hint: !MARKER x\n",
        "  MARKER: 1\n  MARKER: 2\n",
        "  compare: {order: MARKER}\n",
        "  compare: {skip_until: (MARKER}\n",
        "  compare: {patterns: true}\n  expect_stderr: 'MARKER {{(MARKER}}'\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tails); i++) {
        g_autofree char *hidden = g_strconcat(CASE, tails[i], NULL);
        put("hidden.yaml", hidden);
        g_autofree char *in_file = refusal("hidden_file: hidden.yaml\n");
        cr_expect(g_str_has_prefix(in_file, "hidden.yaml:") && !strstr(in_file, "MARKER"), "%s",
                  in_file);
        g_autofree char *marked = g_strconcat(hidden, "  hidden: true\n", NULL);
        g_autofree char *in_main = refusal(marked);
        cr_expect_null(strstr(in_main, "MARKER"), "%s", in_main);
    }
    expect_refusal(CASE "  points: MARKER\n", ":4:11:", "MARKER");
}

Test(suite_mistakes, a_message_cannot_steer_the_terminal)
{
    expect_refusal(CASE "  input_file: \"\\e[2J\"\n", ":4:15:", "\\x1b[2J");
}

Test(suite_mistakes, depth_aliases_and_size_have_limits)
{
    g_autofree char *deep = g_strnfill(40000, '[');
    expect_refusal(deep, ":1:33:", "32 levels");

    g_autoptr(GString) bomb = g_string_new("x-0: &a0 [a, a]\n");
    for (int i = 1; i < 60; i++)
        g_string_append_printf(bomb, "x-%d: &a%d [*a%d, *a%d]\n", i, i, i - 1, i - 1);
    expect_refusal(bomb->str, ":18:", "1000000 values");

    put("huge.txt", "");
    cr_assert_eq(truncate("huge.txt", SUITE_MAX_FILE_BYTES + 1), 0);
    expect_refusal(CASE "  input_file: huge.txt\n", ":4:15:", "limit of 64 MB");
}
