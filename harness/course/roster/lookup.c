#include "course/roster/lookup.h"

struct Lookup {
    const GPtrArray *students;
    GHashTable *exact, *loose; // to an index of `students`, or NOBODY for a key that fits several
};

static char *loose_key(const char *text)
{
    text += *text == '\''; // grades.csv puts it before what could start a formula
    size_t digits = strspn(text, "0123456789");
    const char *rest = text + digits;
    if (digits == 0 || (*rest && (*rest != '.' || rest[1 + strspn(rest + 1, "0")])))
        return g_utf8_casefold(text, -1);
    size_t zeros = strspn(text, "0");
    return g_strdup_printf("0%.*s", (int)(digits - zeros), text + zeros);
}

static void add_loose(Lookup *lookup, const char *text, size_t index)
{
    char *key = loose_key(text);
    void *present;
    if (g_hash_table_lookup_extended(lookup->loose, key, NULL, &present) &&
        GPOINTER_TO_SIZE(present) != index)
        index = NOBODY;
    g_hash_table_insert(lookup->loose, key, GSIZE_TO_POINTER(index));
}

Lookup *lookup_new(const GPtrArray *students, LookupKeys keys)
{
    Lookup *lookup = g_new(Lookup, 1);
    *lookup = (Lookup){students, g_hash_table_new(g_str_hash, g_str_equal), string_table_new()};
    for (size_t i = 0; i < students->len; i++) {
        const Student *student = students->pdata[i];
        g_hash_table_insert(lookup->exact, student->id, GSIZE_TO_POINTER(i));
        add_loose(lookup, student->id, i);
        if (keys == LOOKUP_IDS_AND_NAMES)
            add_loose(lookup, student->name, i);
    }
    return lookup;
}

void lookup_free(Lookup *lookup)
{
    g_hash_table_unref(lookup->exact);
    g_hash_table_unref(lookup->loose);
    g_free(lookup);
}

size_t lookup_index(const Lookup *lookup, const char *text)
{
    g_autofree char *spelling = roster_spelling(text);
    g_autofree char *key = loose_key(spelling);
    void *found;
    bool is_known = g_hash_table_lookup_extended(lookup->exact, spelling, NULL, &found) ||
                    g_hash_table_lookup_extended(lookup->loose, key, NULL, &found);
    return is_known ? GPOINTER_TO_SIZE(found) : NOBODY;
}

Student *lookup_student(const Lookup *lookup, const char *text)
{
    size_t index = lookup_index(lookup, text);
    return index == NOBODY ? NULL : lookup->students->pdata[index];
}

bool lookup_knows(const Lookup *lookup, const char *text)
{
    g_autofree char *spelling = roster_spelling(text);
    g_autofree char *key = loose_key(spelling);
    return g_hash_table_contains(lookup->loose, key);
}
