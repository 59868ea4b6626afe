// Keeps docs/suite.schema.json and docs/suite.md in step with the loader.
#include "source/language.h"
#include "suite/vocabulary.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <jansson.h>

static char *read_doc(const char *path)
{
    char *text;
    cr_assert(g_file_get_contents(path, &text, NULL, NULL), "run from the repository's root");
    return text;
}

static json_t *load_schema(void)
{
    g_autofree char *text = read_doc("docs/suite.schema.json");
    return json_loads(text, JSON_REJECT_DUPLICATES, NULL);
}

static json_t *definition_at(json_t *schema, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, "/", 0);
    json_t *value = json_object_get(schema, "definitions");
    for (size_t i = 0; keys[i]; i++)
        value = json_object_get(value, keys[i]);
    cr_assert_not_null(value, "the schema lacks %s", path);
    return value;
}

Test(suite_vocabulary, the_schema_has_exactly_the_keys_of_the_loader)
{
    json_auto_t *schema = load_schema();
    for (const Section *section = SECTIONS; section < SECTIONS + SECTION_COUNT; section++) {
        g_autofree const char **known = section_keys(section);
        json_t *definition = definition_at(schema, section->id);
        json_t *keys = json_object_get(definition, "properties");
        cr_expect_eq(json_object_size(keys), g_strv_length((char **)known), "%s", section->id);
        for (const char *const *key = known; *key; key++)
            cr_expect_not_null(json_object_get(keys, *key), "%s lacks %s", section->id, *key);
        cr_expect(json_is_false(json_object_get(definition, "additionalProperties")));
        cr_expect_eq(!!json_object_get(definition, "patternProperties"),
                     section->allows_extensions);
    }
}

static void expect_words(json_t *schema, const char *path, const char *const *words)
{
    json_t *listed = json_object_get(definition_at(schema, path), "enum");
    cr_assert_eq(json_array_size(listed), g_strv_length((char **)words), "%s", path);
    for (size_t i = 0; words[i]; i++)
        cr_expect_str_eq(json_string_value(json_array_get(listed, i)), words[i]);
}

Test(suite_vocabulary, the_schema_has_exactly_the_words_of_the_loader)
{
    json_auto_t *schema = load_schema();
    expect_words(schema, "compare/properties/whitespace", WHITESPACE_WORDS);
    expect_words(schema, "compare/properties/blank_lines", KEEP_OR_IGNORE_WORDS);
    expect_words(schema, "compare/properties/letter_case", KEEP_OR_IGNORE_WORDS);
    expect_words(schema, "compare/properties/order", ORDER_WORDS);
    expect_words(schema, "gradescope/properties/hidden_visibility", VISIBILITY_WORDS);
    expect_words(schema, "forbid", FORBID_WORDS);
    g_autoptr(GPtrArray) languages = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (size_t i = 0; language_at(i); i++)
        g_ptr_array_add(languages, (char *)language_at(i)->name);
    expect_words(schema, "language", (void *)languages->pdata);
}

Test(suite_vocabulary, the_manual_names_every_key)
{
    g_autofree char *manual = read_doc("docs/suite.md");
    for (const Section *section = SECTIONS; section < SECTIONS + SECTION_COUNT; section++) {
        g_autofree const char **known = section_keys(section);
        for (const char *const *key = known; *key; key++) {
            g_autofree char *as_code = g_strdup_printf("[`.]%s[`.]", *key);
            cr_expect(g_regex_match_simple(as_code, manual, 0, 0), "%s", *key);
        }
    }
}
