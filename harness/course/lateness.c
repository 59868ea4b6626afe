#include "course/lateness.h"

#include "base/disk.h"
#include "base/sizes.h"
#include "base/text.h"
#include "report/class/tally.h"
#include "report/json.h"

// It holds the results of all earlier submissions.
#define METADATA_MAX_BYTES (256 * MB)

static Lateness from_download(const Class *class, const Student *student)
{
    GDateTime *due = class->suite->late ? class->suite->late->due : NULL;
    g_autoptr(GDateTime) handed_in =
        due ? roster_handed_in(class->roster, student, g_date_time_get_timezone(due)) : NULL;
    if (handed_in)
        return lateness_at(class->suite->late, due, handed_in);
    return (Lateness){.days = student->late, .is_assumed = student->late};
}

// What a worksheet has told is about the work as it then was.
static bool is_handed_in_anew(const Class *class, const Student *student, const Result *result)
{
    const Result *before = earlier_result(class->earlier, student->id);
    return before && !student->replacement && !result->error && !before->error &&
           g_strcmp0(before->submission_sha256, result->submission_sha256) != 0;
}

static void remark_on_untold(const Class *class, const GPtrArray *results, GPtrArray *remarks)
{
    g_autoptr(GPtrArray) untold = strings_new();
    for (guint i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        bool is_outdated = !class->gradebook &&
                           is_handed_in_anew(class, class->roster->students->pdata[i], result);
        if ((result->lateness.source != LATE_BY_WORKSHEET || is_outdated) &&
            !result_find_mark(result, MARK_LATE, NULL))
            g_ptr_array_add(untold, student_label(result));
    }
    g_autofree char *names = text_list(untold);
    if (*names)
        strings_add(
            remarks,
            "No worksheet has told how late this work is, so pass a new one as --gradebook: %s",
            names);
}

static void remark_on_sources(const Class *class, const GPtrArray *results, GPtrArray *remarks)
{
    LmsLateness download = class->roster->lms ? class->roster->lms->lateness : (LmsLateness){0};
    bool has_worksheet = false, takes_points = false;
    FOR_EACH (const Result *, result, results) {
        has_worksheet |= result->lateness.source == LATE_BY_WORKSHEET;
        takes_points |= result_total(result, LEDGER_LATE) < 0;
    }
    const char *advice =
        class->gradebook ? class->gradebook->layout.lms->lateness.penalty_advice : NULL;
    if (takes_points && (advice || download.penalty_advice))
        g_ptr_array_add(remarks, g_strdup(advice ?: download.penalty_advice));
    if (download.is_in_names || (download.handed_in && class->suite->late->due))
        return;
    if (has_worksheet) {
        remark_on_untold(class, results, remarks);
        return;
    }
    advice = download.handed_in ? "The suite's `late` has no `due`, so only marks make anyone late."
                                : download.untold_advice;
    advice =
        advice ?: "Nothing here tells when work was handed in, so only marks make anyone late.";
    strings_add(remarks, "%s", advice);
}

void lateness_apply(const Class *class, const GPtrArray *results, GPtrArray *remarks)
{
    for (guint i = 0; i < results->len; i++) {
        Result *result = results->pdata[i];
        const Student *student = class->roster->students->pdata[i];
        const Result *before = earlier_result(class->earlier, student->id);
        // Newer work is at least as late as the older was.
        bool is_told = before && before->lateness.source == LATE_BY_WORKSHEET &&
                       (before->lateness.days > 0 || !is_handed_in_anew(class, student, result));
        bool stands = is_told || (before && student->is_kept && before->lateness.has_policy);
        result->lateness = stands ? before->lateness : from_download(class, student);
    }
    if (class->gradebook)
        gradebook_read_lateness(class->gradebook, class->suite->late, results);
    FOR_EACH (Result *, result, results) {
        result_set_late_policy(result, class->suite->late);
        result->late = result->lateness.days > 0 || result_days_late(result) > 0;
        g_autofree char *label = student_label(result);
        if (result_lateness_is_assumed(result))
            strings_add(remarks, "Counted as one day late, since it is not known how late: %s",
                        label);
    }
    if (class->suite->late)
        remark_on_sources(class, results, remarks);
}

bool lateness_check_zone(const Suite *suite, GError **error)
{
    return !suite->late || !suite->late->lacks_zones ||
           fail(error, FAULT_HOST,
                "this machine knows no time zones, which `late.zone` needs; install the package "
                "tzdata");
}

static GDateTime *time_at(const json_t *object, const char *key)
{
    return g_date_time_new_from_iso8601(json_string_at(object, key) ?: "", NULL);
}

// The latest of the submitters' own dates, which hold their extensions; else the assignment's.
static GDateTime *find_due(const json_t *metadata)
{
    GDateTime *due = NULL;
    const json_t *users = json_object_get(metadata, "users");
    for (size_t i = 0; i < json_array_size(users); i++) {
        g_autoptr(GDateTime) own =
            time_at(json_object_get(json_array_get(users, i), "assignment"), "due_date");
        if (own && (!due || g_date_time_compare(own, due) > 0)) {
            g_clear_pointer(&due, g_date_time_unref);
            due = g_steal_pointer(&own);
        }
    }
    return due ?: time_at(json_object_get(metadata, "assignment"), "due_date");
}

bool lateness_from_metadata(const char *path, const Suite *suite, Result *result, GError **error)
{
    if (!suite->late)
        return true;
    g_autoptr(GBytes) bytes =
        lateness_check_zone(suite, error) ? disk_read(path, METADATA_MAX_BYTES, error) : NULL;
    if (!bytes)
        return false;
    Slice text = slice_of_bytes(bytes);
    g_autoptr(json_t) metadata = json_loadb(text.data, text.length, JSON_ALLOW_NUL, NULL);
    g_autoptr(GDateTime) handed_in = time_at(metadata, "created_at"), due = find_due(metadata);
    if (!handed_in || (!due && !suite->late->due))
        return fail(error, FAULT_CALLER,
                    "%s tells no %s; give Gradescope's submission_metadata.json", path,
                    handed_in ? "due_date" : "created_at");
    result->lateness = lateness_at(suite->late, due ?: suite->late->due, handed_in);
    result->late = result->lateness.days > 0;
    result_set_late_policy(result, suite->late);
    return true;
}
