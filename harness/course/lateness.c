#include "course/lateness.h"

#include "base/disk.h"
#include "base/sizes.h"
#include "report/class/tally.h"
#include "report/json.h"

// It holds the results of all earlier submissions.
#define METADATA_MAX_BYTES (256 * MB)

static Lateness from_download(const Class *class, const Suite *suite, const Student *student)
{
    GDateTime *due = suite->late ? suite->late->due : NULL;
    g_autoptr(GDateTime) handed_in =
        due ? roster_handed_in(class->roster, student, g_date_time_get_timezone(due)) : NULL;
    if (handed_in)
        return (Lateness){.days = days_late(due, handed_in)};
    return (Lateness){.days = student->late, .is_assumed = student->late};
}

static void remark_on_sources(const Class *class, const Suite *suite, const GPtrArray *results,
                              GPtrArray *remarks)
{
    const Roster *roster = class->roster;
    bool is_canvas = g_strcmp0(roster->lms, LMS_CANVAS) == 0;
    bool has_worksheet = false, takes_points = false;
    for (guint i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        has_worksheet |= result->lateness.source == LATE_BY_WORKSHEET;
        takes_points |= result_total(result, LEDGER_LATE) < 0;
    }
    if (takes_points && (is_canvas || (class->gradebook &&
                                       g_str_equal(gradebook_lms(class->gradebook), LMS_CANVAS))))
        g_ptr_array_add(remarks,
                        g_strdup("Canvas may deduct for lateness as well. Turn off the course's "
                                 "late policy, or remove `late` from the suite."));
    if (is_canvas || has_worksheet || (roster->tells_times && suite->late->due))
        return;
    g_ptr_array_add(
        remarks,
        g_strdup(
            roster->tells_times ? "The suite's `late` has no `due`, so only marks make anyone late."
            : g_strcmp0(roster->lms, LMS_MOODLE) == 0
                ? "Moodle tells who is late only in its worksheet; pass that as --gradebook."
                : "Nothing here tells when work was handed in, so only marks make anyone late."));
}

void lateness_apply(const Class *class, const Suite *suite, const GPtrArray *results,
                    GPtrArray *remarks)
{
    for (guint i = 0; i < results->len; i++) {
        Result *result = results->pdata[i];
        const Student *student = class->roster->students->pdata[i];
        const Result *before = class->earlier->of_another_suite
                                   ? NULL
                                   : g_hash_table_lookup(class->earlier->by_student, student->id);
        bool stands = before && (before->lateness.source == LATE_BY_WORKSHEET ||
                                 (student->is_kept && before->lateness.has_policy));
        result->lateness = stands ? before->lateness : from_download(class, suite, student);
    }
    if (class->gradebook)
        gradebook_read_lateness(class->gradebook, results);
    for (guint i = 0; i < results->len; i++) {
        Result *result = results->pdata[i];
        result_set_late_policy(result, suite->late);
        result->late = result->lateness.days > 0 || result_days_late(result) > 0;
        g_autofree char *label = student_label(result);
        if (result_lateness_is_assumed(result))
            g_ptr_array_add(
                remarks, g_strdup_printf(
                             "Counted as one day late, since it is not known how late: %s", label));
    }
    if (suite->late)
        remark_on_sources(class, suite, results, remarks);
}

static GDateTime *time_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? g_date_time_new_from_iso8601(text, NULL) : NULL;
}

// The latest of the submitters' own dates, which hold their extensions; else the assignment's.
static GDateTime *find_due(const json_t *metadata)
{
    g_autoptr(GDateTime) due = NULL;
    const json_t *users = json_object_get(metadata, "users");
    for (size_t i = 0; i < json_array_size(users); i++) {
        g_autoptr(GDateTime) own =
            time_at(json_object_get(json_array_get(users, i), "assignment"), "due_date");
        if (own && (!due || g_date_time_compare(own, due) > 0)) {
            g_clear_pointer(&due, g_date_time_unref);
            due = g_steal_pointer(&own);
        }
    }
    return due ? g_steal_pointer(&due)
               : time_at(json_object_get(metadata, "assignment"), "due_date");
}

bool lateness_from_metadata(const char *path, const Suite *suite, Result *result, GError **error)
{
    if (!suite->late)
        return true;
    g_autoptr(GBytes) bytes = disk_read(path, METADATA_MAX_BYTES, error);
    if (!bytes)
        return false;
    Slice text = slice_of_bytes(bytes);
    g_autoptr(json_t) metadata = json_loadb(text.data, text.length, JSON_ALLOW_NUL, NULL);
    g_autoptr(GDateTime) handed_in = time_at(metadata, "created_at");
    g_autoptr(GDateTime) due = find_due(metadata);
    if (!handed_in || (!due && !suite->late->due))
        return fail(error, FAULT_CALLER,
                    "%s tells no %s; give Gradescope's submission_metadata.json", path,
                    handed_in ? "due_date" : "created_at");
    result->lateness.days = days_late(due ?: suite->late->due, handed_in);
    result->late = result->lateness.days > 0;
    result_set_late_policy(result, suite->late);
    return true;
}
