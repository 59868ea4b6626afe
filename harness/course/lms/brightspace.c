// Brightspace names each attempt USERID-ASSIGNMENTID - FULL NAME - TIME.
#include "course/lms/lms.h"

#include "base/search.h"
#include "base/text.h"

#include <time.h>

#define INDEX "index.html"
#define START "(?<id>\\d+)-\\d+ - (?<name>.+?) - "
#define GRADE " Points Grade"

// "Sep 20, 2024 1035 PM", also with 10:35 or 10_35.
#define TIME                                                                                       \
    "([A-Z][a-z]{2})[a-z.]* (\\d\\d?), (\\d{4}),? (\\d\\d?)[:_]?(\\d\\d)(?: "                      \
    "|\\xe2\\x80\\xaf)?([AP])M"

// As the digits YYYYMMDDhhmmss, or 0 for a time in another language.
static int64_t read_time(const GRegex *form, const char *when)
{
    g_autofree char *plain =
        g_regex_replace(form, when, -1, 0, "\\1 \\2 \\3 \\4 \\5 \\6M", 0, NULL);
    struct tm fields = {0};
    char digits[sizeof "YYYYMMDDhhmmss"] = "";
    if (g_regex_match(form, when, 0, NULL) && strptime(plain, "%b %d %Y %I %M %p", &fields))
        strftime(digits, sizeof digits, "%Y%m%d%H%M%S", &fields);
    return g_ascii_strtoll(digits, NULL, 10);
}

static bool refine(const Listing *listing, GPtrArray *claims, GError **error)
{
    g_autoptr(GRegex) form = g_regex_new("\\A" TIME "\\z", G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) by_id = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Claim *, claim, claims) {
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

static bool is_head(const Sheet *sheet, size_t row)
{
    return sheet_find(sheet, row, TITLES("End-of-Line Indicator")) != NO_COLUMN &&
           sheet_find(sheet, row, TITLES("OrgDefinedId", "Username")) != NO_COLUMN;
}

static void survey(const Sheet *sheet, GradebookLayout *layout)
{
    layout_survey_people(sheet, layout, TITLES("OrgDefinedId", "Username", "Email"));
}

static bool holds_grades(const Sheet *sheet, const GradebookLayout *layout G_GNUC_UNUSED,
                         size_t column)
{
    return strstr(sheet_text(sheet, sheet->head, column), GRADE);
}

static bool finish(const Sheet *sheet, GradebookLayout *layout, GError **error)
{
    const char *title = sheet_text(sheet, sheet->head, layout->grade_column);
    g_autofree char *maximum = search_first("<[^>]*?\\bMaxPoints:(\\d[\\d.,]*)", title, NULL);
    layout_take_maximum(layout, layout->grade_column, maximum);
    return strstr(title, GRADE) ||
           fail_at(error, sheet_place(sheet, sheet->head, layout->grade_column),
                   "Brightspace takes no points from this column; export the grades with \"Points "
                   "grade\" ticked");
}

const Lms lms_brightspace = {
    .title = "Brightspace",
    .download.patterns = {START "(?<when>" TIME ")(?<file>)/",
                          START "(?<when>" TIME ") - (?<file>[^/]+)/?",
                          START "(?<when>(?:(?! - ).)*\\d{4}(?:(?! - ).)*)(?<file>)/"},
    .download.refine = refine,
    .download.attempts_add_up = true,
    .download.ids = IDS_IN_NO_GRADEBOOK,
    .gradebook = {is_head, survey, holds_grades, finish, .key_prefix = "#",
                  .title_ending = GRADE ".*"},
    .lateness.handed_in = lms_time_from_digits,
    .feedback.name = lms_feedback_in_folder,
};
