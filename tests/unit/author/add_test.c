// These cases bring their expected text, so no reference is run.
#include "author/add.h"
#include "awkward_text.h"
#include "base/system/disk_space.h"
#include "suite/loading.h"

#define OLD "name: old\n    expect: x"
#define NEW(indent) "name: new\n" indent "points: 1\n" indent "expect_file: expected/new.txt\n"
#define NEW_IN_FLOW "{name: new, points: 1, expect_file: expected/new.txt}"

SCRATCH_SUITE(author_add);

static bool try_add(NewCase wanted, GError **error)
{
    g_autoptr(GBytes) expected = bytes_from_string("out\n");
    wanted.expected_file = wanted.expected_file ?: expected;
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(NewCase));
    g_autoptr(Summary) summary =
        add_cases("cases.yaml", 0, g_array_append_val(cases, wanted), error);
    return summary;
}

static void add(NewCase wanted)
{
    g_autoptr(GError) error = NULL;
    bool added = try_add(wanted, &error);
    cr_assert(added, "%s", error ? error->message : "");
}

static void expect_file(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "%s", path);
    cr_expect(g_str_equal(text, expected), "wanted:\n%s\ngot:\n%s", expected, text);
}

static void expect_addition(const char *before, const char *after)
{
    put("cases.yaml", before);
    add((NewCase){.name = "new", .points = POINTS_ONE});
    expect_file("cases.yaml", after);
    cr_assert(disk_remove(AT_FDCWD, "expected"));
}

static char *as_saved_on_windows(const char *text)
{
    GString *saved = g_string_append(g_string_new("\xef\xbb\xbf"), text);
    g_string_replace(saved, "\n", "\r\n", 0);
    return g_string_free(saved, FALSE);
}

Test(author_add, a_case_follows_the_layout_and_leaves_all_else_alone)
{
    const char *rows[][2] = {
        {"# é\n", "# é\ncases:\n  - " NEW("    ")},
        {"name: é\n# end\n", "name: é\ncases:\n  - " NEW("    ") "# end\n"},
        {"cases: # none\nname: x\n", "cases: # none\n  - " NEW("    ") "name: x\n"},
        {"name: x\ncases:", "name: x\ncases:\n  - " NEW("    ")},
        {"cases: [] # none\n", "cases: # none\n  - " NEW("    ")},
        {"cases:\n  - " OLD, "cases:\n  - " OLD "\n  - " NEW("    ")},
        {"cases:\n  - " OLD " # a\n    # b\n\n# c\nname: x\n",
         "cases:\n  - " OLD " # a\n    # b\n  - " NEW("    ") "\n# c\nname: x\n"},
        {"cases:\n-   " OLD "\n...\n", "cases:\n-   " OLD "\n-   " NEW("    ") "...\n"},
        {"cases: &all\n- {name: a}\n\n- {name: b}\n",
         "cases: &all\n- {name: a}\n\n- {name: b}\n\n- " NEW("  ")},
        {"x-a: &a {name: a}\ncases:\n- *a\nname: x\n",
         "x-a: &a {name: a}\ncases:\n- *a\n- " NEW("  ") "name: x\n"},
        {"cases:\n- name: a\n  expect: |\n    # x\n\nname: x\n",
         "cases:\n- name: a\n  expect: |\n    # x\n- " NEW("  ") "\nname: x\n"},
        {"cases:\n- name: a\n  expect: |+\n    x\n\nname: x\n",
         "cases:\n- name: a\n  expect: |+\n    x\n\n- " NEW("  ") "name: x\n"},
        {"cases:\n- name: a\n  expect: |\n    x",
         "cases:\n- name: a\n  expect: |-\n    x\n- " NEW("  ")},
        {"cases: [{name: a}, # é\n]\n", "cases: [{name: a}, " NEW_IN_FLOW ", # é\n]\n"},
        {"{\"cases\": []}\n", "{\"cases\": [" NEW_IN_FLOW "]}\n"},
        {"{name: x}\n", "{name: x, cases: [" NEW_IN_FLOW "]}\n"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        expect_addition(rows[i][0], rows[i][1]);
        g_autofree char *before = as_saved_on_windows(rows[i][0]);
        g_autofree char *after = as_saved_on_windows(rows[i][1]);
        expect_addition(before, after);
    }
}

Test(author_add, a_hidden_case_leaves_only_the_hidden_files_name_in_the_public_one)
{
    put("cases.yaml", "name: x\n\n# The cases.\ncases:\n  - " OLD "\n");
    put("hidden.yaml", "somebody else's");
    g_autoptr(GBytes) input = bytes_from_string("MARKER\n");
    add((NewCase){.name = "h", .hidden = true, .input = input});
    expect_file("cases.yaml",
                "name: x\nhidden_file: hidden-2.yaml\n\n# The cases.\ncases:\n  - " OLD "\n");
    expect_file("hidden.yaml", "somebody else's");
    expect_file("hidden-2.yaml", "cases:\n  - name: h\n    points: 0\n    input: MARKER\n"
                                 "    expect_file: hidden/h.txt\n");
}

Test(author_add, files_go_beside_those_of_their_kind_and_never_over_another)
{
    put("cases.yaml",
        "hidden_file: staff/more.yaml\ncases:\n- {name: a, expect_file: out/a-b.txt}\n");
    add((NewCase){.name = "../A b!"});
    add((NewCase){.name = "?", .hidden = true});
    expect_file("out/a-b-2.txt", "out\n");
    expect_file("staff/hidden/case.txt", "out\n");
}

Test(author_add, a_checker_is_named_from_the_file_that_holds_the_case)
{
    put("cases.yaml", "hidden_file: not/yet/there.yaml\n");
    put("judge/main.c", "");
    add((NewCase){.name = "a", .hidden = true, .checker = "judge/"});
    expect_file("not/yet/there.yaml",
                "cases:\n  - name: a\n    points: 0\n"
                "    expect_file: hidden/a.txt\n    checker: '../../judge'\n");
}

Test(author_add, a_suite_that_would_not_load_is_not_written)
{
    const char *yaml = "cases: [{name: a}]\nwithheld: [{name: new}]\n";
    put("cases.yaml", yaml);
    cr_expect_not(try_add((NewCase){.name = "new"}, NULL));
    expect_file("cases.yaml", yaml);
    cr_expect_neq(access("expected", F_OK), 0);
}

static char *awkward_string(GRand *random)
{
    g_autoptr(GBytes) text = awkward_text(random);
    return g_strndup(slice_of_bytes(text).data, g_bytes_get_size(text));
}

Test(author_add, any_case_reads_back_as_it_was_given)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 300; round++) {
        if (round % 10 == 0)
            put("cases.yaml", round % 20 ? "cases: [{name: a, expect: b}]" : "name: x\r\n");
        g_autofree char *middle = awkward_string(random), *hint = awkward_string(random);
        g_autofree char *first = awkward_string(random), *second = awkward_string(random);
        g_autofree char *name = g_strdup_printf("%s%d", middle, round);
        g_autoptr(GBytes) typed = awkward_text(random);
        g_autoptr(GBytes) input =
            round % 3 ? input_as_typed(slice_of_bytes(typed)) : g_bytes_ref(typed);
        char *args[] = {first, second, NULL};
        NewCase wanted = {.name = name,
                          .hint = hint,
                          .points = round,
                          .hidden = round % 4 == 0,
                          .input = input,
                          .args = args};
        if (suite_name_mistake(name)) {
            cr_assert_not(try_add(wanted, NULL));
            wanted.name = name + strlen(middle);
        }
        add(wanted);

        g_autoptr(Suite) suite = suite_load("cases.yaml", SUITE_FOR_GRADING, NULL);
        const Case *test = cases_find(suite->cases, wanted.name);
        cr_assert(test && g_bytes_equal(test->run.input, input) &&
                  holds(test->checks.expect->text, "out\n"));
        cr_assert(g_strv_equal((void *)test->run.argv, (void *)args) &&
                  g_str_equal(test->hint, hint));
        cr_assert(test->worth.points == round && test->worth.hidden == wanted.hidden);
    }
}
