#include "suite/vocabulary.h"

#include "base/text.h"
#include "suite/cases.h"

enum {
    MAX_WORD_LENGTH = 32
};

const Section SECTIONS[SECTION_COUNT] = {
    [SECTION_CASE] = {"case", "in a case"},
    [SECTION_SUITE] = {"suite",
                       "at the top of the suite",
                       {"format", "name", "reference", "hidden_file", "cases", "run", "languages",
                        "required_files", "rules", "explore", "withheld", "gradescope", "manual",
                        "late"},
                       .allows_extensions = true},
    [SECTION_LIMITS] = {"limits", "under `limits`", {"time", "memory", "output", "processes"}},
    [SECTION_COMPARE] = {"compare",
                         "under `compare`",
                         {"skip_until", "ignore_lines", "replace", "whitespace", "blank_lines",
                          "line_breaks", "letter_case", "patterns", "tolerance", "order",
                          "prompts"}},
    [SECTION_BUILD] = {"build", "under `build`", {"flags", "files", "command"}},
    [SECTION_RULE] = {"rule",
                      "in a rule",
                      {"name", "forbid", "forbid_calls", "forbid_imports", "require", "within",
                       "penalty", "penalize_if_named", "message"}},
    [SECTION_REPLACEMENT] = {"replacement", "in an item of `replace`", {"pattern", "with"}},
    [SECTION_EXPLORE] = {"explore", "under `explore`", {"steps", "end", "inputs"}},
    [SECTION_FORM] = {"form", "in an item of `inputs`", {"call", "args", "input", "program"}},
    [SECTION_GRADESCOPE] = {"gradescope", "under `gradescope`", {"hidden_visibility"}},
    [SECTION_MANUAL] = {"manual", "in an item of `manual`", {"name", "points", "description"}},
    [SECTION_LATE] = {"late", "under `late`", {"due", "per_day", "most", "grace", "zone"}},
    [SECTION_WITHHELD] = {"withheld",
                          "in an item of `withheld`",
                          {"name", "points", "hidden", "extra_credit"}},
    [SECTION_HIDDEN_FILE] = {"hidden_file",
                             "at the top of the hidden file",
                             {"format", "cases"},
                             .allows_extensions = true},
};

const char *const WHITESPACE_WORDS[] = {"trailing", "exact", "collapse", "ignore", NULL};
const char *const KEEP_OR_IGNORE_WORDS[] = {"keep", "ignore", NULL};
const char *const ORDER_WORDS[] = {"keep", "any", NULL};
const char *const WAY_WORDS[] = {"text",         "last_text",       "trimmed",    "includes",
                                 "pattern",      "trimmed_pattern", "last_words", "numbers",
                                 "last_numbers", "exit_code",       NULL};
const char *const FORBID_WORDS[] = {"array", "vector", "string", "global", "goto", "loop", NULL};
const char *const REQUIRE_WORDS[] = {"recursion", NULL};
const char *const VISIBILITY_WORDS[] = {"visible", "hidden", "after_due_date", "after_published",
                                        NULL};

const char **section_keys(const Section *section)
{
    GPtrArray *keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    for (const char *const *key = section->own_keys; *key; key++)
        g_ptr_array_add(keys, (char *)*key);
    for (const CaseKey *key = CASE_KEYS; key->name; key++)
        if (section == &SECTIONS[SECTION_CASE] ||
            (section == &SECTIONS[SECTION_SUITE] && key->inherited))
            g_ptr_array_add(keys, (char *)key->name);
    return (const char **)g_ptr_array_free(keys, FALSE);
}

// What other tools call the same things.
static const struct {
    const char *typed, *meant;
} synonyms[] = {
    {"stdin", "input"},
    {"stdout", "expect"},
    {"output", "expect"},
    {"expected_output", "expect"},
    {"stderr", "expect_stderr"},
    {"score", "points"},
    {"weight", "points"},
    {"timeout", "time"},
    {"timeout", "limits"},
    {"tests", "cases"},
    {"arguments", "args"},
    {"solution", "reference"},
    {"title", "name"},
    {"secret", "hidden"},
    {"ignore_case", "letter_case"},
    {"cpp", "c++"},
};

// The one of `words` that `typed` is probably meant to be, or NULL.
static const char *nearest_word(const char *const *words, const char *typed)
{
    g_autofree char *lower = g_ascii_strdown(typed, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(synonyms); i++)
        if (g_str_equal(lower, synonyms[i].typed) && g_strv_contains(words, synonyms[i].meant))
            return synonyms[i].meant;

    const char *nearest = NULL;
    int fewest = (int)strnlen(lower, MAX_WORD_LENGTH) / 4 + 2;
    for (; *words; words++) {
        int edits = text_distance(lower, *words);
        if (edits < fewest) {
            fewest = edits;
            nearest = *words;
        }
    }
    return nearest;
}

char *vocabulary_advise_word(const char *const *words, const char *typed)
{
    const char *nearest = nearest_word(words, typed);
    if (nearest)
        return g_strdup_printf("did you mean `%s`?", nearest);
    g_autofree char *all = g_strjoinv(", ", (char **)words);
    return g_strdup_printf("use one of: %s", all);
}

char *vocabulary_advise_key(const Section *section, const char *typed)
{
    if (strstr(typed, "\u00a0"))
        return g_strdup("it holds a no-break space, so type an ordinary one");
    if (strchr(typed, ':'))
        return g_strdup("put a space after the colon");

    const Section *home = NULL;
    for (size_t i = 0; !home && i < SECTION_COUNT; i++) {
        g_autofree const char **theirs = section_keys(&SECTIONS[i]);
        home = g_strv_contains(theirs, typed) ? &SECTIONS[i] : NULL;
    }
    g_autofree const char **keys = section_keys(section);
    if (!home)
        return vocabulary_advise_word(keys, typed);
    const char *nearest = nearest_word(keys, typed);
    if (nearest)
        return g_strdup_printf("did you mean `%s`? This one belongs %s", nearest, home->where);
    bool is_at_top_too = home != &SECTIONS[SECTION_SUITE] &&
                         g_strv_contains(SECTIONS[SECTION_SUITE].own_keys, typed);
    return is_at_top_too && section != &SECTIONS[SECTION_SUITE]
               ? g_strdup_printf("it belongs %s, or %s", SECTIONS[SECTION_SUITE].where, home->where)
               : g_strdup_printf("it belongs %s", home->where);
}
