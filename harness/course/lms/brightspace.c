#include "course/lms/brightspace.h"

#include "base/text.h"

#define INDEX "index.html"

static const char MONTHS[] = "JanFebMarAprMayJunJulAugSepOctNovDec";

// As TIME_ON_THE_WALL, or 0 for a time in another language.
static int64_t read_time(const GRegex *form, const char *when)
{
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, when, 0, &match))
        return 0;
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const char *month = strstr(MONTHS, parts[1]);
    if (!month)
        return 0;
    const int64_t fields[] = {
        g_ascii_strtoll(parts[3], NULL, 10),
        (month - MONTHS) / 3 + 1,
        g_ascii_strtoll(parts[2], NULL, 10),
        g_ascii_strtoll(parts[4], NULL, 10) % 12 + (*parts[6] == 'P' ? 12 : 0),
        g_ascii_strtoll(parts[5], NULL, 10),
        0,
    };
    int64_t digits = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        digits = digits * 100 + fields[i];
    return digits;
}

bool brightspace_refine(const Listing *listing, GPtrArray *claims, GError **error)
{
    g_autoptr(GRegex) form = g_regex_new("\\A" BRIGHTSPACE_TIME "\\z", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < claims->len; i++) {
        Claim *claim = claims->pdata[i];
        claim->attempt = claim->upload = read_time(form, claim->when);
        const Claim *other = g_hash_table_lookup(by_id, claim->id);
        if (other && (!other->attempt || !claim->attempt)) {
            g_autofree char *label = text_label(listing->names->pdata[claim->entry]);
            return fail(error, FAULT_CALLER,
                        "%s is one of several attempts, whose times pegmark cannot read; download "
                        "with Brightspace set to English (United States), or keep only the newest",
                        label);
        }
        g_hash_table_insert(by_id, claim->id, claim);
    }
    for (size_t i = 0; i < listing->names->len; i++)
        if (g_str_equal(listing->names->pdata[i], INDEX))
            g_ptr_array_add(claims, claim_new(i));
    return true;
}
