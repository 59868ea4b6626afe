#include "roster/blackboard.h"

enum {
    NOTE_HEAD_BYTES = 512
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
    return true;
}
