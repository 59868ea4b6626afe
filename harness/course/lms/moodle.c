// Moodle names a folder NAME_ID_assignsubmission_file, for a participant or a team. It tells
// lateness only in its worksheet: "Submitted for grading - 2 days 3 hours late".
#include "base/search.h"
#include "course/lms/lms.h"
#include "grade/result/marking.h"

#include <time.h>

#define ENDING "_assignsubmission_[a-z]+_?(?<file>[^/]*)/?"
#define UNIT "(\\d{1,4}) (year|day|hour|min|sec)s?"

enum {
    HOUR_S = 60 * 60,
    DAY_S = 24 * HOUR_S,
};

// A worksheet is in its teacher's language, so it is known by its shape: "Participant 123" starts
// each row, and the maximum, the same in each row, follows the grade.
static bool is_maximum(const Sheet *sheet, size_t head, size_t column)
{
    const char *first = sheet_text(sheet, head + 1, column);
    for (size_t row = head + 1; row < sheet->rows->len; row++) {
        const char *grade = sheet_text(sheet, row, column - 1);
        bool is_student = sheet_width(sheet, row) > 1;
        if (is_student && (!g_str_equal(sheet_text(sheet, row, column), first) ||
                           (*grade && !looks_numeric(grade))))
            return false;
    }
    return looks_numeric(first);
}

static bool is_head(const Sheet *sheet, size_t row)
{
    if (sheet_find(sheet, row, TITLES("Identifier")) != NO_COLUMN)
        return sheet_width(sheet, row) > 1;
    const char *title = sheet_text(sheet, row, 0);
    const char *id = sheet_text(sheet, row + 1, 0);
    const char *digits = strpbrk(id, "0123456789");
    if (!*title || strpbrk(title, "0123456789") || !digits || digits == id ||
        !looks_numeric(digits))
        return false;
    for (size_t column = 3; column < sheet_width(sheet, row); column++)
        if (is_maximum(sheet, row, column))
            return true;
    return false;
}

static void survey(const Sheet *sheet, GradebookLayout *layout)
{
    size_t head = sheet->head;
    size_t identifier = sheet_find(sheet, head, TITLES("Identifier"));
    size_t name = sheet_find(sheet, head, TITLES("Full name"));
    layout->id_column = identifier == NO_COLUMN ? 0 : identifier;
    layout->name_column = name == NO_COLUMN ? layout->id_column + 1 : name;
    layout_add_key(layout, layout->id_column);
    layout_add_key(layout, layout->name_column);
    layout->has_foreign_titles = identifier == NO_COLUMN;
    layout->team_column = sheet_find(sheet, head, TITLES("Group"));
    layout->locked_column = sheet_find(sheet, head, TITLES("Grade can be changed"));
    layout->comment_column =
        sheet_find(sheet, head,
                   TITLES("Feedback comments", "Feedback als Kommentar",
                          "Feedback par commentaires", "Comentarios de retroalimentación"));
    layout->maximum_row = head + 1;
    layout->grade_column = sheet_find(sheet, head, TITLES("Grade"));
}

static bool holds_grades(const Sheet *sheet, const GradebookLayout *layout, size_t column)
{
    return layout->grade_column == NO_COLUMN
               ? column > 0 && is_maximum(sheet, sheet->head, column + 1)
               : column == layout->grade_column;
}

static bool finish(const Sheet *sheet, GradebookLayout *layout, GError **error)
{
    for (size_t column = 0; column < layout->grade_column; column++)
        layout_add_key(layout, column);
    size_t scale = sheet_find(sheet, sheet->head, TITLES("Scale"));
    const char *beside = sheet_text(sheet, layout->maximum_row, layout->grade_column + 1);
    // In any language, a scale's words stand on lines of their own where the maximum would.
    if (scale != NO_COLUMN ||
        (strchr(beside, '\n') && layout->comment_column != layout->grade_column + 1))
        return fail_at(error, sheet_place(sheet, sheet->head, MIN(scale, layout->grade_column + 1)),
                       "this assignment is graded on a scale, so Moodle would skip every number; "
                       "set its grade type to \"Point\" and download the worksheet again");
    size_t maximum = sheet_find(sheet, sheet->head, TITLES("Maximum Grade"));
    if (maximum == NO_COLUMN && looks_numeric(beside))
        maximum = layout->grade_column + 1;
    layout_take_maximum(layout, maximum, sheet_text(sheet, layout->maximum_row, maximum));
    return true;
}

// 0 if `part` is no English lateness.
static int64_t english_seconds(const char *part)
{
    static const int64_t unit_s[] = {
        ['y'] = 365 * DAY_S, ['d'] = DAY_S, ['h'] = HOUR_S, ['m'] = 60, ['s'] = 1};
    g_auto(GStrv) words =
        g_regex_split_simple("^" UNIT "(?: " UNIT ")? late$()", part, G_REGEX_RAW, 0);
    int64_t seconds = 0;
    for (guint i = 1; i < 5 && i + 1 < g_strv_length(words) && *words[i]; i += 2)
        seconds += g_ascii_strtoll(words[i], NULL, 10) * unit_s[(int)*words[i + 1]];
    return seconds;
}

// The other part with numbers is an extension, whose date has a year.
static bool is_foreign_duration(const char *part)
{
    return search_has("^(?!.*\\d{4})(?!.*(?:early|overdue)).*\\d ?[^\\d ]", part);
}

// "Monday, 9 March 2026, 9:00 AM", or that with the month first; else NULL.
static GDateTime *read_time(const char *text, GTimeZone *zone)
{
    struct tm at = {0};
    if (!strptime(text, "%A, %d %B %Y, %I:%M %p", &at) &&
        !strptime(text, "%A, %B %d, %Y, %I:%M %p", &at))
        return NULL;
    return g_date_time_new(zone, at.tm_year + 1900, at.tm_mon + 1, at.tm_mday, at.tm_hour,
                           at.tm_min, 0);
}

// A status says "1 day late" for a whole hour, and knows no change of daylight time. So the clock
// decides, unless the two disagree, as for a worksheet in another time zone.
static int64_t count_days(const char *status, int64_t seconds, const char *modified,
                          const LatePolicy *policy)
{
    int64_t days = (seconds + DAY_S - 1) / DAY_S;
    if (!policy || !policy->due)
        return days;
    GTimeZone *zone = g_date_time_get_timezone(policy->due);
    g_autofree char *until = search_first("Extension granted until: (.*)", status, NULL);
    g_autoptr(GDateTime) due = until ? read_time(until, zone) : g_date_time_ref(policy->due);
    g_autoptr(GDateTime) handed_in = read_time(modified, zone);
    if (!due || !handed_in)
        return days;
    int64_t untold_s = g_date_time_difference(handed_in, due) / G_TIME_SPAN_SECOND - seconds;
    return untold_s > -60 && untold_s < HOUR_S ? MAX(1, lateness_at(policy, due, handed_in).days)
                                               : days;
}

static Lateness read_status(const char *status, const char *modified, const LatePolicy *policy)
{
    g_auto(GStrv) parts = g_strsplit(status, " - ", -1);
    for (guint i = 1; parts[0] && parts[i]; i++) {
        int64_t seconds = english_seconds(parts[i]);
        if (seconds > (policy ? policy->grace_s : 0))
            return (Lateness){count_days(status, seconds, modified, policy),
                              .source = LATE_BY_WORKSHEET};
        if (!seconds && is_foreign_duration(parts[i]) && !strpbrk(parts[0], "0123456789"))
            return (Lateness){1, .is_assumed = true, .source = LATE_BY_WORKSHEET};
    }
    return (Lateness){.source = LATE_BY_WORKSHEET};
}

// A duration in another language tells only that the submission is late.
static Lateness lateness_of_row(const Sheet *sheet, const GradebookLayout *layout, size_t row,
                                const LatePolicy *policy)
{
    const char *modified = sheet_text(
        sheet, row, sheet_find(sheet, sheet->head, TITLES("Last modified (submission)")));
    size_t status = sheet_find(sheet, sheet->head, TITLES("Status", "Statut", "Estado"));
    // Of someone whose work is here, only a worksheet from before it says that.
    if (g_str_has_prefix(sheet_text(sheet, row, status), "No submission"))
        return (Lateness){0};
    Lateness lateness = read_status(sheet_text(sheet, row, status), modified, policy);
    for (size_t column = layout->id_column + 1;
         status == NO_COLUMN && !lateness.days && column < layout->grade_column; column++)
        lateness = read_status(sheet_text(sheet, row, column), modified, policy);
    return lateness;
}

static bool holds_files(const Claim *claim G_GNUC_UNUSED, const char *entry)
{
    return !strstr(entry, "_assignsubmission_onlinetext");
}

const Lms lms_moodle = {
    .title = "Moodle",
    .download.patterns = {"(?<name>.*?)_(?<id>\\d+)" ENDING,
                          "(?<id>.+?)" ENDING}, // the team of those who are in no group
    .download.ids = IDS_OF_TEAMS,
    .gradebook = {is_head, survey, holds_grades, finish, .numbers_ids = true,
                  .skips_above_maximum = true,
                  .upload_advice = "When you upload the worksheet, tick \"Allow updating records "
                                   "that have been modified more recently in Moodle than in the "
                                   "spreadsheet\". Moodle skips such rows otherwise."},
    .lateness.of_row = lateness_of_row,
    .lateness.untold_advice =
        "Moodle tells who is late only in its worksheet; pass that as --gradebook.",
    .feedback = {lms_feedback_in_folder, holds_files},
};
