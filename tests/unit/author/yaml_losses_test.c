#include "author/yaml_losses.h"

#include <criterion/criterion.h>

typedef struct {
    const char *yaml, *printed;
    const char *surely, *perhaps; // a word of each message, or NULL for none
} Example;

static bool says(const char *message, const char *word)
{
    return word ? message && strstr(message, word) : !message;
}

Test(yaml_losses, finds_what_yaml_dropped_and_nothing_else)
{
    const Example examples[] = {
        {"expect: Case #1\n", "", "comment", "comment"},
        {"expect: 5 # the sum\n", "", NULL, "comment"},
        {"expect: 'Case #1' #note\n", "", NULL, NULL},
        {"expect: C#\n", "", NULL, NULL},
        {"expect: &x y\n", "", "anchor", NULL},
        {"expect: &x y\nother: *x\n", "", NULL, NULL},
        {"expect: |\n    #\n   ###\n", "", "row", NULL},
        {"expect: |\r\n    #\r\n\r\n   ###\r\n", "", "row", NULL},
        {"expect: |\n  #\n  ###\n# a comment\n", "", NULL, NULL},
        {"expect:\n  one\n  two\n", "", NULL, "joined"},
        {"expect: >\n  one\n  two\n", "", NULL, "joined"},
        {"expect: >\n  one\n", "", NULL, NULL},
        {"expect: \"one\\ntwo\"\n", "", NULL, NULL},
        {"expect: |\n    a\n     b\n", "  a\n   b\n", NULL, "blanks"},
        {"expect: |2\n    a\n     b\n", "  a\n   c\n", NULL, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(examples); i++) {
        const Example *example = &examples[i];
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(GBytes) saved = bytes_from_string(example->yaml);
        const Document *document = document_parse(arena, "t", saved, NULL);
        cr_assert_not_null(document, "%s", example->yaml);
        Slice printed = slice_of_string(example->printed);
        cr_expect(says(yaml_loss_certain(document, document->root, "expect"), example->surely),
                  "%s", example->yaml);
        cr_expect(
            says(yaml_loss_possible(document, document->root, "expect", printed), example->perhaps),
            "%s", example->yaml);
    }
}
