// Random texts made of what YAML, shells and terminals treat specially.
#pragma once

#include <glib.h>

static inline GBytes *awkward_text(GRand *random)
{
    static const char *const pieces[] = {
        "a",      "Z",      "0",  "no", "010",  " ",        "  ", "\t", "\n",   "\r\n",
        "\r",     "#",      " #", ":",  ": ",   "-",        "- ", "?",  ",",    "[",
        "]",      "{",      "}",  "'",  "\"",   "\\",       "&",  "*",  "!",    "|",
        ">",      "%",      "@",  "`",  "---",  "...",      "<<", "é",  "\x1b", "\u2028",
        "\ufeff", "\u00a0", "😀",  "~",  "\x7f", "\xc2\x85", ""};
    GString *text = g_string_new(NULL);
    for (int count = g_rand_int_range(random, 0, 7); count > 0; count--) {
        const char *piece = pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))];
        g_string_append_len(text, piece, MAX((gssize)strlen(piece), 1)); // "" stands for NUL
    }
    return g_string_free_to_bytes(text);
}
