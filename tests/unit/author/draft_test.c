#include "author/draft.h"
#include "suite/loading.h"

SCRATCH_SUITE(author_draft);

static bool kept(const char *before_yaml, const char *after_yaml, const char *edited_name)
{
    g_autoptr(Suite) before = load_for(SUITE_FOR_RECORDING, before_yaml);
    g_autoptr(Suite) after = load_for(SUITE_FOR_RECORDING, after_yaml);
    g_autoptr(GHashTable) edited = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(edited, (char *)edited_name);
    return draft_kept_the_rest(before, after, edited);
}

Test(author_draft, only_new_cases_and_edited_expectations_may_differ)
{
    const char *before = "name: x\ncases: [{name: a, input: i, expect: e}]";
    cr_expect(kept(before, "name: 'x'\ncases: [{name: a, expect: e, input: i}, {name: b}]", ""));
    cr_expect(kept(before, "name: x\ncases: [{name: a, input: i, expect_file: f}]", "a"));
    cr_expect_not(kept(before, "name: x\ncases: [{name: a, input: i, expect: f}]", ""));
    cr_expect_not(kept(before, "name: x\ncases: [{name: a, input: j, expect: e}]", "a"));
    cr_expect_not(kept(before, "name: x\ncases: [{name: a, input: i, expect: e, points: 2}]", ""));
    cr_expect_not(kept(before, "name: y\ncases: [{name: a, input: i, expect: e}]", ""));
    cr_expect_not(kept(before, "name: x\ncases: [{name: b}]", ""));
}

Test(author_draft, a_block_is_replaced_without_its_surroundings)
{
    g_autoptr(Suite) suite =
        load("cases:\n- name: a\n  expect: |\n    é\n    y\n\n  hint: h # c\n");
    g_autoptr(Draft) draft = draft_new(suite->document);
    draft_replace_entry(draft, case_at(suite, 0)->node, "expect", "expect_file: f");
    draft_add_entry(draft, case_at(suite, 0)->node, "points: 2");
    g_autoptr(GBytes) after = draft_finish(draft);
    cr_expect(holds(after, "cases:\n- name: a\n  expect_file: f\n\n  hint: h # c\n  points: 2\n"));
}

Test(author_draft, a_case_does_not_own_what_it_shares_through_an_anchor)
{
    g_autoptr(Suite) suite = load("cases:\n- &a {name: a, expect: x}\n- {<<: *a, name: b}\n"
                                  "- {name: c, expect: &t x}\n- {name: d, expect: *t}\n"
                                  "- {<<: *a, name: e, expect: own}\n");
    for (guint i = 0; i < 5; i++)
        cr_expect_eq(draft_owns_entry(case_at(suite, i)->node, "expect"), i == 4, "case %u", i);
}
