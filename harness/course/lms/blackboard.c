#include "course/lms/blackboard.h"

#include "base/fileset.h"
#include "base/sizes.h"

enum {
    NOTE_HEAD_BYTES = 512,
    NOTE_MAX_BYTES = 2 * MB,
};

// A note starts "Name: FULL NAME (USERNAME)". Gives the length of the title and its underscore,
// or 0 if the note does not tell.
static size_t read_note(const Listing *listing, const GRegex *heading, Claim *note)
{
    g_autoptr(GBytes) bytes = listing->read(note->entry, NOTE_HEAD_BYTES, listing->context);
    Slice head = slice_of_bytes(bytes);
    g_autofree char *text = g_strndup(head.data, head.length);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(heading, text, 0, &match))
        return 0;
    g_autofree char *username = g_match_info_fetch(match, 2);
    g_autofree char *ending = g_strconcat("_", username, NULL);
    if (!g_str_has_suffix(note->id, ending))
        return 0;
    note->name = g_match_info_fetch(match, 1);
    return strlen(note->id) - strlen(username);
}

// How much all ids share, up to an underscore that is not the end of any.
static size_t shared_length(const GPtrArray *claims)
{
    const char *first = ((const Claim *)claims->pdata[0])->id;
    size_t length = strlen(first);
    for (size_t i = 0; i < claims->len; i++) {
        const char *id = ((const Claim *)claims->pdata[i])->id;
        size_t same = 0;
        while (same < length && id[same] == first[same] && id[same + 1])
            same++;
        length = same;
    }
    while (length > 0 && first[length - 1] != '_')
        length--;
    return length;
}

// The values of the tab-indented lines that end a note: for each file its original name, then its
// stored one. What students write stands further up, and so cannot pass for such a list.
static GPtrArray *listed_names(Slice note)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (Slice line; slice_next_line(&note, &line);) {
        const char *colon = memchr(line.data, ':', line.length);
        Slice value = slice_trim(slice_from(line, colon ? (size_t)(colon + 1 - line.data) : 0));
        if (colon && line.data[0] == '\t')
            g_ptr_array_add(names, g_strndup(value.data, value.length));
        else if (value.length > 0 || colon)
            g_ptr_array_set_size(names, 0);
    }
    return names;
}

typedef struct {
    const Listing *listing;
    GPtrArray *claims;
    GHashTable *entries;     // from a name to its index, plus 1
    Claim **by_entry;        // NULL for an entry that is nobody's yet
    GHashTable *file_counts; // from attempt_key() to how many files bear that prefix
} NoteReader;

static char *attempt_key(const Claim *claim)
{
    return g_strdup_printf("%s %jd", claim->id, (intmax_t)claim->attempt);
}

static Claim *claim_for(NoteReader *reader, const Claim *note, size_t entry)
{
    Claim *claim = claim_new(entry);
    claim->id = g_strdup(note->id);
    claim->attempt = note->attempt;
    g_ptr_array_add(reader->claims, claim);
    return claim;
}

static void follow_list(NoteReader *reader, const Claim *note)
{
    g_autoptr(GBytes) bytes =
        reader->listing->read(note->entry, NOTE_MAX_BYTES, reader->listing->context);
    g_autoptr(GPtrArray) names = listed_names(slice_of_bytes(bytes));
    g_autofree char *key = attempt_key(note);
    size_t present = GPOINTER_TO_SIZE(g_hash_table_lookup(reader->file_counts, key));
    const char *missing = NULL;
    for (size_t i = 0; i + 1 < names->len; i += 2) {
        const char *original = names->pdata[i];
        original = strrchr(original, '/') ? strrchr(original, '/') + 1 : original;
        size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(reader->entries, names->pdata[i + 1]));
        if (!fileset_name_is_safe(original) || strlen(original) > NAME_MAX)
            continue;
        if (!found) {
            missing = original;
            continue;
        }
        Claim **claim = &reader->by_entry[found - 1];
        if (!*claim) {
            *claim = claim_for(reader, note, found - 1);
            present++;
        } else if (!(*claim)->file || !g_str_equal((*claim)->id, note->id)) {
            continue;
        }
        g_free((*claim)->file);
        (*claim)->file = g_strdup(original);
    }
    // An archiver may have respelled a name, so a file is missing only if the count is short too.
    if (missing && present < names->len / 2)
        claim_for(reader, note, NO_ENTRY)->file = g_strdup(missing);
}

static void follow_lists(const Listing *listing, GPtrArray *claims)
{
    g_autoptr(GHashTable) entries = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree Claim **by_entry = g_new0(Claim *, listing->names->len);
    for (size_t i = 0; i < listing->names->len; i++)
        g_hash_table_insert(entries, listing->names->pdata[i], GSIZE_TO_POINTER(i + 1));
    size_t named = claims->len;
    for (size_t i = 0; i < named; i++) {
        Claim *claim = by_entry[((Claim *)claims->pdata[i])->entry] = claims->pdata[i];
        char *key = attempt_key(claim);
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, key)) + (claim->file != NULL);
        g_hash_table_insert(counts, key, GSIZE_TO_POINTER(count));
    }
    NoteReader reader = {listing, claims, entries, by_entry, counts};
    for (size_t i = 0; i < named; i++)
        if (!((const Claim *)claims->pdata[i])->file)
            follow_list(&reader, claims->pdata[i]);
}

bool blackboard_refine(const Listing *listing, GPtrArray *claims, GError **error G_GNUC_UNUSED)
{
    g_autoptr(GRegex) heading =
        g_regex_new("\\A[^:\\n]*: *([^\\n]*?) *\\(([^()\\n]+)\\)\\s", G_REGEX_RAW, 0, NULL);
    // Usernames can share a start too, which only a note reveals.
    size_t title_length = shared_length(claims);
    for (size_t i = 0; i < claims->len; i++) {
        Claim *claim = claims->pdata[i];
        size_t told = claim->file ? 0 : read_note(listing, heading, claim);
        if (told)
            title_length = MIN(title_length, told);
    }
    for (size_t i = 0; i < claims->len; i++) {
        char *id = ((Claim *)claims->pdata[i])->id;
        memmove(id, id + title_length, strlen(id + title_length) + 1);
    }
    follow_lists(listing, claims);
    return true;
}
