#include "author/hunt/infer.h"

#include "author/hunt/input.h"

#include <criterion/criterion.h>

typedef struct {
    FormField field;
    const char *examples[3];
    const char *notation;
    const char *command; // a word that the reference tests for, or NULL
} Guess;

static const Guess guesses[] = {
    {FIELD_INPUT, {"3 4\n", "7 2\n"}, "{1..20} {1..20}", NULL},
    {FIELD_INPUT, {"-3 0.25\n"}, "{-20..20} {0.01..20.00}", NULL},
    {FIELD_INPUT, {"3 9 2 4\n", "2 5 1\n"}, "{n=1..6} {n of {1..20}}", NULL},
    {FIELD_INPUT, {"3\r\n9 2 4\r\n8\r\n"}, "{n=1..6}\\n{n of {1..20}}\\n{1..20}", NULL},
    {FIELD_INPUT,
     {"2 3\n9 2 4\n7 1 5\n"},
     "{n=1..6} {n2=1..6}\\n{n lines of {n2 of {1..20}}}",
     NULL},
    {FIELD_INPUT, {"9\n4\n7\n0\n"}, "{1..6 lines of {1..20}}\\n0", NULL},
    {FIELD_INPUT, {"1 + 2\n", "3 - 9 + 5\n"}, "{1..20} {1..6 of {+|-} {1..20}}", NULL},
    {FIELD_INPUT, {"10:30\n", "7:15\n"}, "{1..10}:{1..30}", NULL},
    {FIELD_INPUT, {"09:05\n", "17:45\n"}, "{01..17}:{01..45}", NULL},
    {FIELD_INPUT, {"45 95\n"}, "{1..45} {1..100}", NULL},
    {FIELD_INPUT, {"Añil", "sol"}, "{1..10 from a-zA-Zñ}\\c", NULL},
    {FIELD_INPUT, {"pop\n7\n", "4\npop\npop\n2\n"}, "{1..8 lines of {pop|{1..20}}}", "pop"},
    {FIELD_ARGS, {"-n 4", "-n 9"}, "-n {1..20}", NULL},
    {FIELD_CALL,
     {"f([1, 2, 4, 6, 9], True)"},
     "f([{1..10 sorted by ', ' of {1..20}}], {True|False})",
     NULL},
    {FIELD_CALL,
     {"f((int[]){4, 1, 9}, 3)"},
     "f((int[])\\{{n=1..6 by ', ' of {1..20}}\\}, {n})",
     NULL},
    {FIELD_CALL, {"f('a b', (2, 3))"}, "f('{1..10 from a-z }', ({1..20}, {1..20}))", NULL},
};

Test(infer, finds_counts_lists_sentinels_and_kinds)
{
    for (const Guess *guess = guesses; guess < guesses + G_N_ELEMENTS(guesses); guess++) {
        g_autoptr(Arena) arena = arena_new();
        g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(double));
        g_autoptr(GHashTable) words = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_add(words, (char *)(guess->command ?: ""));
        Constants constants = {none,
                               none,
                               ARENA_VALUES(arena, char),
                               arena_array(arena),
                               words,
                               .reads_numbers = true,
                               .reaches = none};
        g_autoptr(GPtrArray) examples = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
        for (const char *const *example = guess->examples; *example; example++) {
            const char *fields[] = {"", "", "", NULL};
            fields[guess->field] = *example;
            g_ptr_array_add(examples, g_strdupv((char **)fields));
        }
        g_autoptr(GPtrArray) forms = infer_forms(examples, &constants, LISTS_AS_SHOWN);
        cr_assert_eq(forms->len, 1, "%s", guess->notation);
        cr_expect_str_eq(((GStrv)forms->pdata[0])[guess->field], guess->notation);

        const Shape *form = shape_of_form(arena, forms->pdata[0], NULL);
        g_autoptr(Input) first = input_recognize(form, examples->pdata[0]);
        cr_expect(first || strchr(guess->examples[0], '\r'), "%s", guess->notation);
    }
}
