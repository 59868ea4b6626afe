#include "course/marks/marks.h"

#include "course/marks/mark_sheet.h"
#include "report/class/cells.h"
#include "report/class/tally.h"

struct Marks {
    const Earlier *earlier;
    GPtrArray *items;   // of MarkItem
    GTree *rows;        // of MarkRow, by mark_row_key()
    GPtrArray *changes; // sentences
    GString *displaced;
    bool has_file;
};

static int compare_keys(const void *a, const void *b, void *context G_GNUC_UNUSED)
{
    return strcmp(a, b);
}

static MarkRow *find_row(const Marks *marks, const char *student, const char *item)
{
    g_autofree char *key = mark_row_key(&(MarkRow){(char *)student, .item = (char *)item});
    return g_tree_lookup(marks->rows, key);
}

static char *spell(const MarkRow *row)
{
    bool has_comment = row->comment && *row->comment;
    return g_strdup_printf("%s%s%s%s", points_format(row->value).text, has_comment ? " (" : "",
                           has_comment ? row->comment : "", has_comment ? ")" : "");
}

// `new` is NULL for a mark that is withdrawn.
static void displace(Marks *marks, const MarkRow *old, const MarkRow *new)
{
    g_autofree char *before = spell(old);
    g_autofree char *after = new ? spell(new) : NULL;
    g_ptr_array_add(
        marks->changes,
        new ? g_strdup_printf("Replaced: %s, %s: %s → %s, by %s", old->student, old->item, before,
                              after, new->place)
            : g_strdup_printf("Withdrawn: %s, %s: %s", old->student, old->item, before));
    mark_sheet_append(marks->displaced, old, points_format(old->value).text, NULL);
}

// Takes `row`. One that only repeats a mark leaves it bound to the submission that it was given to.
static void lay_over(Marks *marks, MarkRow *row)
{
    MarkRow *old = find_row(marks, row->student, row->item);
    if (old && mark_rows_agree(old, row)) {
        char *given_to = g_steal_pointer(&old->given_to) ?: g_strdup(row->given_to);
        bool confirms = row->given_to && !g_str_equal(row->given_to, given_to);
        row->confirmed_for = g_strdup(confirms ? row->given_to : old->confirmed_for);
        g_free(row->given_to);
        row->given_to = given_to;
    } else if (old) {
        displace(marks, old, row);
    }
    g_tree_replace(marks->rows, mark_row_key(row), row);
}

static void recall_earlier(Marks *marks, const MarkNames *names)
{
    const GPtrArray *results = marks->earlier->results;
    for (guint i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        for (guint j = 0; j < result->marks->len; j++) {
            const StaffMark *mark = result->marks->pdata[j];
            if (!mark->is_given)
                continue;
            MarkRow *row = g_new(MarkRow, 1);
            *row = (MarkRow){g_strdup(result->student), g_strdup(mark->item), mark->value,
                             g_strdup(mark->comment), .given_to = g_strdup(mark->given_to)};
            mark_row_check(row, names, (Place){RESULTS_JSON, 1, 1});
            lay_over(marks, row);
        }
    }
}

static bool object(const MarkRow *row, GError **error)
{
    g_propagate_error(error, g_error_copy(row->objection));
    return false;
}

typedef enum {
    SHEET_KEPT,
    SHEET_GIVEN,
} SheetOrigin;

// A mark outlives its student's leaving and its item's renaming, in marks.csv and in copies of it.
// One that is out of range there may yet be mended by a sheet of this run.
static bool merge_sheet(Marks *marks, const char *path, SheetOrigin origin, const MarkNames *names,
                        GError **error)
{
    g_autoptr(GPtrArray) rows = mark_sheet_read(path, names, error);
    for (guint i = 0; rows && i < rows->len; i++) {
        const MarkRow *row = rows->pdata[i];
        const MarkRow *old = find_row(marks, row->student, row->item);
        bool is_ours =
            origin == SHEET_KEPT ? row->given_to != NULL : old && mark_rows_agree(old, row);
        if (row->objection && !is_ours)
            return object(row, error);
        lay_over(marks, g_steal_pointer(&rows->pdata[i]));
    }
    return rows != NULL;
}

// Without `applies`, every mark.
static void withdraw(Marks *marks, bool (*applies)(const MarkRow *))
{
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(marks->rows); node; node = g_tree_node_next(node))
        if (!applies || applies(g_tree_node_value(node))) {
            displace(marks, g_tree_node_value(node), NULL);
            g_ptr_array_add(keys, g_tree_node_key(node));
        }
    for (guint i = 0; i < keys->len; i++)
        g_tree_remove(marks->rows, keys->pdata[i]);
}

static bool is_in_no_sheet(const MarkRow *row)
{
    return !row->place;
}

static bool check_ranges(const Marks *marks, GError **error)
{
    for (GTreeNode *node = g_tree_node_first(marks->rows); node; node = g_tree_node_next(node)) {
        const MarkRow *row = g_tree_node_value(node);
        if (row->is_known && row->objection)
            return object(row, error);
    }
    return true;
}

Marks *marks_open(const Suite *suite, const GPtrArray *students, const Earlier *earlier,
                  const char *kept, char *const *sheets, GError **error)
{
    g_autoptr(Marks) marks = g_new(Marks, 1);
    *marks = (Marks){
        .earlier = earlier,
        .items = mark_items(suite),
        .rows = g_tree_new_full(compare_keys, NULL, g_free, (GDestroyNotify)mark_row_free),
        .changes = g_ptr_array_new_with_free_func(g_free),
        .displaced = g_string_new(NULL),
        .has_file = kept != NULL,
    };
    g_autoptr(Lookup) lookup = lookup_new(students, LOOKUP_IDS_AND_NAMES);
    MarkNames names = {students, lookup, marks->items};
    recall_earlier(marks, &names);
    if (kept && !merge_sheet(marks, kept, SHEET_KEPT, &names, error))
        return NULL;
    if (kept || earlier->of_another_suite)
        withdraw(marks, earlier->of_another_suite ? NULL : is_in_no_sheet);
    for (; sheets && *sheets; sheets++)
        if (!merge_sheet(marks, *sheets, SHEET_GIVEN, &names, error))
            return NULL;
    return check_ranges(marks, error) ? g_steal_pointer(&marks) : NULL;
}

void marks_free(Marks *marks)
{
    if (!marks)
        return;
    g_ptr_array_unref(marks->items);
    g_tree_unref(marks->rows);
    g_ptr_array_unref(marks->changes);
    g_string_free(marks->displaced, TRUE);
    g_free(marks);
}

// A sheet that does not say was filled in from the reports as they stood before this run.
static void bind_to_submission(const Marks *marks, MarkRow *row, const Result *result)
{
    const Result *seen = g_hash_table_lookup(marks->earlier->by_student, result->student);
    g_autofree char *current = submission_stamp(result);
    if (g_strcmp0(row->confirmed_for, current) == 0) {
        g_free(row->given_to);
        row->given_to = g_steal_pointer(&current);
    } else if (!row->given_to) {
        row->given_to = submission_stamp(
            seen && !seen->error && !marks->earlier->of_another_suite ? seen : result);
    }
}

static void give_marks(const Marks *marks, Result *result, GPtrArray *remarks)
{
    for (guint i = 0; i < marks->items->len; i++) {
        const MarkItem *item = marks->items->pdata[i];
        MarkRow *row = find_row(marks, result->student, item->name);
        if (!row && item->kind != MARK_MANUAL)
            continue;
        StaffMark *mark = g_new(StaffMark, 1);
        *mark = (StaffMark){item->kind, g_strdup(item->name),
                            .most = item->kind == MARK_MANUAL ? item->most : 0};
        g_ptr_array_add(result->marks, mark);
        if (!row)
            continue;
        bind_to_submission(marks, row, result);
        mark->is_given = true;
        mark->value = row->value;
        mark->comment = g_strdup(row->comment);
        mark->given_to = g_strdup(row->given_to);
        g_autofree char *label = student_label(result);
        if (mark_is_stale(result, mark))
            g_ptr_array_add(
                remarks,
                g_strdup_printf("Check again: %s, %s: %s was given before the submission changed",
                                label, mark->item, points_format(mark->value).text));
    }
}

void marks_apply(Marks *marks, const GPtrArray *results, GPtrArray *remarks)
{
    for (guint i = 0; i < marks->changes->len; i++)
        g_ptr_array_add(remarks, g_strdup(marks->changes->pdata[i]));
    for (guint i = 0; i < results->len; i++)
        give_marks(marks, results->pdata[i], remarks);
    for (GTreeNode *node = g_tree_node_first(marks->rows); node; node = g_tree_node_next(node)) {
        const MarkRow *row = g_tree_node_value(node);
        if (!row->is_known)
            g_ptr_array_add(remarks, g_strdup_printf("Kept, but not counted: %s, %s: the class has "
                                                     "no such student, or the suite no such item",
                                                     row->student, row->item));
    }
}

static bool needs_person(const Result *result, const MarkItem *item)
{
    const StaffMark *mark = result_find_mark(result, item->kind, item->name);
    if (mark)
        return !mark->is_given || mark_is_stale(result, mark);
    for (guint i = 0; item->kind == MARK_RULE && i < result->findings->len; i++) {
        const Finding *finding = result->findings->pdata[i];
        if (g_str_equal(finding->rule, item->name) && finding_awaits_review(result, finding))
            return true;
    }
    return false;
}

GString *marks_sheet(const Marks *marks, const GPtrArray *results)
{
    if (marks->items->len == 0 && g_tree_nnodes(marks->rows) == 0 && !marks->has_file)
        return NULL;
    GString *out = g_string_new(MARK_SHEET_HEADER);
    for (guint i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        g_autofree char *stamp = submission_stamp(result);
        for (guint j = 0; j < marks->items->len; j++) {
            const MarkItem *item = marks->items->pdata[j];
            const MarkRow *row = find_row(marks, result->student, item->name);
            if (row)
                mark_sheet_append(out, row, points_format(row->value).text, result->name);
            if (needs_person(result, item))
                mark_sheet_append(out, &(MarkRow){result->student, item->name, .given_to = stamp},
                                  NULL, result->name);
        }
    }
    for (GTreeNode *node = g_tree_node_first(marks->rows); node; node = g_tree_node_next(node)) {
        const MarkRow *row = g_tree_node_value(node);
        if (!row->is_known)
            mark_sheet_append(out, row, points_format(row->value).text, NULL);
    }
    cells_mark_encoding(out, 0);
    return out;
}

const GString *marks_displaced(const Marks *marks)
{
    return marks->displaced;
}
