#include "course/lms/lms.h"

#include "grade/submission/role.h"

// Where several fit equally well, the first counts.
static const Lms *const by_download[] = {&lms_gradescope, &lms_moodle, &lms_blackboard,
                                         &lms_brightspace, &lms_canvas};
static const Lms *const by_gradebook[] = {&lms_canvas, &lms_blackboard, &lms_brightspace,
                                          &lms_moodle};

Claim *claim_new(size_t entry)
{
    Claim *claim = g_new0(Claim, 1);
    claim->entry = entry;
    return claim;
}

void claim_free(void *data)
{
    Claim *claim = data;
    g_strfreev(claim->other_ids);
    FREE_ALL(claim->id, claim->name, claim->file, claim->when, claim);
}

// NULL if the group took no part in the match.
static char *fetch(const GMatchInfo *match, const char *group)
{
    int start = -1;
    g_match_info_fetch_named_pos(match, group, &start, NULL);
    return start < 0 ? NULL : g_match_info_fetch_named(match, group);
}

// The group's digits as one number, so that a date and time sorts too.
static int64_t fetch_number(const GMatchInfo *match, const char *group)
{
    g_autofree char *text = fetch(match, group);
    int64_t number = 0;
    for (const char *at = text; at && *at && number < INT64_MAX / 10; at++)
        if (g_ascii_isdigit(*at))
            number = number * 10 + (*at - '0');
    return number;
}

static Claim *parse_name(const GPtrArray *patterns, const Listing *listing, size_t entry)
{
    const char *name = listing->names->pdata[entry];
    // What macOS and editors put beside a file has that file's name in its own.
    if (name[0] == '.' || strlen(name) > NAME_MAX + 1)
        return NULL;
    for (size_t i = 0; i < patterns->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(patterns->pdata[i], name, 0, &match))
            continue;
        g_autofree char *late = fetch(match, "late");
        Claim *claim = claim_new(entry);
        claim->id = fetch(match, "id");
        claim->name = fetch(match, "name");
        claim->file = fetch(match, "file");
        claim->when = fetch(match, "when");
        claim->late = late != NULL;
        claim->attempt = fetch_number(match, "attempt");
        claim->upload = fetch_number(match, "upload");
        return claim;
    }
    return NULL;
}

// Numbers that many names share, as in lab_2024_01_NAME, are not the ids of an upload.
static size_t count_uploads(const GPtrArray *claims)
{
    g_autoptr(GHashTable) seen = string_table_new();
    size_t count = 0;
    FOR_EACH (const Claim *, claim, claims)
        count +=
            g_hash_table_add(seen, g_strdup_printf("%s %jd", claim->id, (intmax_t)claim->upload)) &&
            g_hash_table_add(seen, g_strconcat(claim->id, "/", claim->file, NULL));
    return count;
}

// Adds the claims that `lms` would make, and tells whether to believe them.
static bool try_system(const LmsDownload *lms, const Listing *listing, GPtrArray *claims)
{
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (const char *const *pattern = lms->patterns; *pattern; pattern++) {
        g_autofree char *whole = g_strdup_printf("\\A(?:%s)\\z", *pattern);
        g_ptr_array_add(patterns, g_regex_new(whole, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL));
    }

    size_t others = 0;
    bool has_index = !lms->index_file;
    for (size_t i = 0; i < listing->names->len; i++) {
        const char *name = listing->names->pdata[i];
        has_index = has_index || g_str_equal(name, lms->index_file);
        Claim *claim = parse_name(patterns, listing, i);
        if (claim) {
            g_ptr_array_add(claims, claim);
        } else {
            Role role = role_of(name);
            others += role != ROLE_CLUTTER && role != ROLE_DOCUMENT && role != ROLE_PROSE;
        }
    }
    if (lms->reread)
        lms->reread(listing, claims);
    size_t uploads = count_uploads(claims);
    return has_index && uploads > (lms->needs_majority ? others + claims->len - uploads : 0);
}

// Students choose the ends of these names, so one that fits another system must not decide.
bool lms_claim(const Listing *listing, const Lms **lms, GPtrArray *claims, GError **error)
{
    *lms = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(by_download); i++) {
        g_autoptr(GPtrArray) rival = g_ptr_array_new_with_free_func(claim_free);
        if (try_system(&by_download[i]->download, listing, rival) && rival->len > claims->len) {
            *lms = by_download[i];
            g_ptr_array_set_size(claims, 0);
            g_ptr_array_extend_and_steal(claims, g_steal_pointer(&rival));
        }
    }
    return !*lms || !(*lms)->download.refine || (*lms)->download.refine(listing, claims, error);
}

const Lms *lms_of_gradebook(const Sheet *sheet, size_t row)
{
    for (size_t i = 0; i < G_N_ELEMENTS(by_gradebook); i++)
        if (by_gradebook[i]->gradebook.is_head(sheet, row))
            return by_gradebook[i];
    return NULL;
}

GDateTime *lms_time_from_digits(int64_t attempt, GTimeZone *zone)
{
    const int64_t time_of_day = 1000000;
    g_autofree char *text = g_strdup_printf("%08jdT%06jd", (intmax_t)(attempt / time_of_day),
                                            (intmax_t)(attempt % time_of_day));
    return g_date_time_new_from_iso8601(text, zone);
}

// A flat download has the folder's name as a prefix.
char *lms_feedback_in_folder(const Claim *claim, const char *entry)
{
    size_t length = strlen(entry) - strlen(claim->file);
    while (*claim->file && length > 0 && strchr("_- ", entry[length - 1]))
        length--;
    return g_strdup_printf("%.*s/" FEEDBACK_FILE, (int)length, entry);
}

bool looks_numeric(const char *text)
{
    return g_ascii_isdigit(*text) && !text[strspn(text, "0123456789.,")];
}

bool layout_has_key(const GradebookLayout *layout, size_t column)
{
    for (size_t i = 0; i < layout->key_count; i++)
        if (layout->keys[i] == column)
            return true;
    return false;
}

void layout_add_key(GradebookLayout *layout, size_t column)
{
    if (column != NO_COLUMN && !layout_has_key(layout, column) &&
        layout->key_count < GRADEBOOK_MAX_KEYS)
        layout->keys[layout->key_count++] = column;
}

void layout_survey_people(const Sheet *sheet, GradebookLayout *layout,
                          const char *const *key_titles)
{
    layout->id_column = sheet_find(sheet, sheet->head, key_titles);
    layout->name_column = sheet_find(sheet, sheet->head, TITLES("Last Name"));
    layout->first_name_column = sheet_find(sheet, sheet->head, TITLES("First Name"));
    layout->maximum_row = sheet->head;
    for (; *key_titles; key_titles++)
        layout_add_key(layout, sheet_find(sheet, sheet->head, TITLES(*key_titles)));
}

void layout_take_maximum(GradebookLayout *layout, size_t column, const char *text)
{
    if (text && *text) {
        layout->maximum_column = column;
        g_strlcpy(layout->maximum, text, sizeof layout->maximum);
    }
}
