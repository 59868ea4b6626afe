#include "course/lms/lms.h"

#include "course/lms/blackboard.h"
#include "course/lms/brightspace.h"
#include "course/lms/canvas.h"
#include "course/lms/gradescope.h"
#include "grade/submission/role.h"

// A file in a folder that is named as in the download. A flat download has that name as a prefix.
static char *feedback_in_folder(const Claim *claim, const char *entry)
{
    size_t length = strlen(entry) - strlen(claim->file);
    while (*claim->file && length > 0 && strchr("_- ", entry[length - 1]))
        length--;
    return g_strdup_printf("%.*s/" FEEDBACK_FILE, (int)length, entry);
}

#define MOODLE_ENDING "_assignsubmission_[a-z]+_?(?<file>[^/]*)/?"
#define BRIGHTSPACE_START "(?<id>\\d+)-\\d+ - (?<name>.+?) - "

// The one that claims the most entries counts, and of equals the first.
static const Lms systems[] = {
    {
        .title = "Gradescope",
        .patterns = {"(?<id>submission_(?<upload>\\d+))/(?<file>)"},
        .index_file = GRADESCOPE_INDEX,
        .refine = gradescope_refine,
        .time_kind = TIME_UNIX_US,
    },
    {
        .title = LMS_MOODLE,
        .patterns = {"(?<name>.*?)_(?<id>\\d+)" MOODLE_ENDING,
                     "(?<id>.+?)" MOODLE_ENDING}, // the team of those who are in no group
        .feedback_name = feedback_in_folder,
    },
    {
        .title = LMS_BLACKBOARD,
        .patterns = {"(?<id>.+?)_attempt_(?<attempt>\\d{4}(?:-\\d\\d){5})"
                     "(?:\\.txt|_(?<file>[^/]+)/?)"},
        .refine = blackboard_refine,
        .time_kind = TIME_ON_THE_WALL,
    },
    {
        .title = LMS_BRIGHTSPACE,
        .patterns = {BRIGHTSPACE_START "(?<when>" BRIGHTSPACE_TIME ")(?<file>)/",
                     BRIGHTSPACE_START "(?<when>" BRIGHTSPACE_TIME ") - (?<file>[^/]+)/?",
                     BRIGHTSPACE_START "(?<when>(?:(?! - ).)*\\d{4}(?:(?! - ).)*)(?<file>)/"},
        .refine = brightspace_refine,
        .attempts_add_up = true,
        .time_kind = TIME_ON_THE_WALL,
        .feedback_name = feedback_in_folder,
    },
    {
        .title = LMS_CANVAS,
        .patterns = {"(?<late>LATE_)?anon_(?<id>[[:alnum:]]+)_(?<upload>\\d+)_(?<file>[^/]+)/?",
                     "(?<name>.*?)(?<late>_LATE)?_(?<id>\\d+)_(?<upload>\\d+)_(?<file>[^/]+)/?",
                     "(?<name>.*?)(?<late>_LATE)?_(?<id>\\d+)_(?<file>(?:text|link)\\.html)"},
        .reread = canvas_reread,
        .needs_majority = true,
        .renames_uploads = true,
        .feedback_name = canvas_feedback_name,
    },
};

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
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t count = 0;
    for (size_t i = 0; i < claims->len; i++) {
        const Claim *claim = claims->pdata[i];
        count +=
            g_hash_table_add(seen, g_strdup_printf("%s %jd", claim->id, (intmax_t)claim->upload)) &&
            g_hash_table_add(seen, g_strconcat(claim->id, "/", claim->file, NULL));
    }
    return count;
}

// Adds the claims that `lms` would make, and tells whether to believe them.
static bool try_system(const Lms *lms, const Listing *listing, GPtrArray *claims)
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
    for (size_t i = 0; i < G_N_ELEMENTS(systems); i++) {
        g_autoptr(GPtrArray) rival = g_ptr_array_new_with_free_func(claim_free);
        if (try_system(&systems[i], listing, rival) && rival->len > claims->len) {
            *lms = &systems[i];
            g_ptr_array_set_size(claims, 0);
            g_ptr_array_extend_and_steal(claims, g_steal_pointer(&rival));
        }
    }
    return !*lms || !(*lms)->refine || (*lms)->refine(listing, claims, error);
}
