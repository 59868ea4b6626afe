#include "awkward_text.h"
#include "suite/document.h"
#include "suite/yaml_text.h"

#include <criterion/criterion.h>

Test(author_yaml_text, quotes_only_where_needed)
{
    const char *rows[][2] = {
        {"acg ida r", "acg ida r"}, {"Case #1", "'Case #1'"}, {"no", "'no'"}, {"010", "'010'"},
        {"a\nb", "\"a\\nb\""},      {"a, b", "'a, b'"},       {"", "''"},     {"Übung", "Übung"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(GString) yaml = g_string_new(NULL);
        yaml_text_append(yaml, slice_of_string(rows[i][0]));
        cr_expect_str_eq(yaml->str, rows[i][1]);
    }
}

Test(author_yaml_text, holds_nul_but_not_invalid_utf8)
{
    cr_expect(yaml_text_can_hold((Slice){"a\0b\0", 4}));
    cr_expect_not(yaml_text_can_hold((Slice){"a\0\xff", 3}));
    cr_expect_not(yaml_text_can_hold((Slice){"\xc3", 1}));
}

Test(author_yaml_text, any_text_reads_back_in_a_block_and_in_a_list)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 3000; round++) {
        g_autoptr(GBytes) bytes = awkward_text(random);
        Slice text = slice_of_bytes(bytes);
        g_autoptr(GString) scalar = g_string_new(NULL);
        yaml_text_append(scalar, text);
        cr_assert_null(strpbrk(scalar->str, "\r\n"), "%s", scalar->str);

        g_autofree char *yaml = g_strdup_printf("a: %s\nb: [%s]\n", scalar->str, scalar->str);
        g_autoptr(GBytes) saved = bytes_from_string(yaml);
        g_autoptr(Arena) arena = arena_new();
        const Document *document = document_parse(arena, "t", saved, NULL);
        cr_assert_not_null(document, "%s", yaml);
        const Node *a = node_get(document->root, "a"), *b = node_get(document->root, "b")->items[0];
        cr_assert(slice_equal((Slice){a->text, a->length}, text), "%s", yaml);
        cr_assert(slice_equal((Slice){b->text, b->length}, text), "%s", yaml);
    }
}
