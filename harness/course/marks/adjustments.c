#include "course/marks/adjustments.h"

#include "base/text.h"
#include "course/csv/sheet.h"
#include "course/roster/lookup.h"
#include "report/class/tally.h"

enum {
    NOTE_MAX_BYTES = 2000
};

static const char *const STUDENT_TITLES[] = {"student", "student id", "id", "name", NULL};
static const char *const POINTS_TITLES[] = {"points", "adjustment", NULL};
static const char *const NOTE_TITLES[] = {"note", "notes", "comment", "comments", "reason", NULL};

typedef struct {
    size_t student;
    Adjustment adjustment;
} Item;

struct Adjustments {
    Sheet *sheet;
    GArray *items;
};

typedef struct {
    size_t first_row, width;
    size_t student, points, note;
} Columns;

static bool is_header(const Sheet *sheet, size_t row)
{
    return sheet_find(sheet, row, STUDENT_TITLES) != NO_COLUMN &&
           sheet_find(sheet, row, POINTS_TITLES) != NO_COLUMN;
}

static bool starts_without_header(const Sheet *sheet, size_t row)
{
    Points points;
    return row == 0 && sheet_points(sheet, row, 1, &points, NULL);
}

static Columns find_columns(const Sheet *sheet)
{
    size_t head = sheet->head;
    if (!is_header(sheet, head))
        return (Columns){.first_row = head, .width = 3, .student = 0, .points = 1, .note = 2};
    return (Columns){
        .first_row = head + 1,
        .width = sheet_width(sheet, head),
        .student = sheet_find(sheet, head, STUDENT_TITLES),
        .points = sheet_find(sheet, head, POINTS_TITLES),
        .note = sheet_find(sheet, head, NOTE_TITLES),
    };
}

static bool read_row(Adjustments *adjustments, size_t row, const Columns *columns,
                     const Lookup *lookup, GPtrArray *strangers, GError **error)
{
    const Sheet *sheet = adjustments->sheet;
    const char *student = sheet_text(sheet, row, columns->student);
    const char *note = sheet_text(sheet, row, columns->note);
    Item item = {0};
    if (!sheet_check_text(sheet, row, columns->student, error) ||
        !sheet_check_shape(sheet, row, columns->width, columns->points, columns->note, error))
        return false;
    // A list of the whole class, filled in for some, has such rows; so has a repeated header.
    bool is_blank = !*sheet_text(sheet, row, columns->points) && !*note;
    if (is_header(sheet, row) ||
        (is_blank && (!*student || lookup_find(lookup, student, &item.student))))
        return true;

    if (!lookup_find(lookup, student, &item.student)) {
        g_autofree char *label = text_label(student);
        Place place = sheet_place(sheet, row, columns->student);
        if (!strangers)
            return fail_at(error, place,
                           "\"%.300s\" names no one student of this class; use the \"student\" "
                           "column of grades.csv",
                           label);
        g_ptr_array_add(strangers, g_strdup_printf("%s:%zu: \"%s\" is not in this class, so this "
                                                   "adjustment is not used",
                                                   place.file, place.line, label));
        return true;
    }
    if (!sheet_points(sheet, row, columns->points, &item.adjustment.points, error))
        return false;
    if (item.adjustment.points == 0 && !*note)
        return true;
    item.adjustment.note = sheet_note(sheet, row, columns->note, NOTE_MAX_BYTES);
    g_array_append_val(adjustments->items, item);
    return true;
}

static void item_clear(void *item)
{
    g_free(((Item *)item)->adjustment.note);
}

Adjustments *adjustments_read(const char *path, const GPtrArray *students, GPtrArray *strangers,
                              GError **error)
{
    g_autoptr(Adjustments) adjustments = g_new(Adjustments, 1);
    adjustments->items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_array_set_clear_func(adjustments->items, item_clear);
    adjustments->sheet = sheet_read(path, (SheetTest *[]){is_header, starts_without_header, NULL},
                                    "start with the row student,points,note", error);
    if (!adjustments->sheet)
        return NULL;

    g_autoptr(Lookup) lookup = lookup_new(students, LOOKUP_IDS_AND_NAMES);
    Columns columns = find_columns(adjustments->sheet);
    for (size_t row = columns.first_row; row < adjustments->sheet->rows->len; row++)
        if (!read_row(adjustments, row, &columns, lookup, strangers, error))
            return NULL;
    return g_steal_pointer(&adjustments);
}

void adjustments_free(Adjustments *adjustments)
{
    if (!adjustments)
        return;
    sheet_free(adjustments->sheet);
    g_array_unref(adjustments->items);
    g_free(adjustments);
}

void adjustments_apply(const Adjustments *adjustments, const GPtrArray *results)
{
    for (size_t i = 0; i < adjustments->items->len; i++) {
        const Item *item = &g_array_index(adjustments->items, Item, i);
        Adjustment *copy = g_new(Adjustment, 1);
        *copy = (Adjustment){item->adjustment.points, g_strdup(item->adjustment.note)};
        g_ptr_array_add(((Result *)results->pdata[item->student])->adjustments, copy);
    }
}

Slice adjustments_file(const Adjustments *adjustments)
{
    return slice_of_bytes(adjustments->sheet->bytes);
}

static void name_dropped(const Result *before, const Result *after, GPtrArray *remarks)
{
    g_autofree bool *is_matched = g_new0(bool, after->adjustments->len + 1);
    for (guint i = 0; i < before->adjustments->len; i++) {
        const Adjustment *old = before->adjustments->pdata[i];
        guint match = 0;
        for (; match < after->adjustments->len; match++) {
            const Adjustment *new = after->adjustments->pdata[match];
            if (!is_matched[match] && new->points == old->points &&
                g_str_equal(new->note ?: "", old->note ?: ""))
                break;
        }
        is_matched[match] = true;
        if (match < after->adjustments->len)
            continue;
        g_autofree char *label = student_label(before);
        g_ptr_array_add(
            remarks, g_strdup_printf("Dropped: %s, %s%s%s", label, points_format(old->points).text,
                                     old->note && *old->note ? ", " : "", old->note ?: ""));
    }
}

static void name_settled(const Result *before, const Result *after, GPtrArray *remarks)
{
    if (after->adjustments->len == 0 || (before && before->adjustments->len > 0))
        return;
    const char *named = NULL;
    for (guint i = 0; i < after->findings->len; i++) {
        const Finding *finding = after->findings->pdata[i];
        if (!finding->review || result_find_mark(after, MARK_RULE, finding->rule) ||
            g_strcmp0(named, finding->rule) == 0)
            continue;
        named = finding->rule;
        g_autofree char *label = student_label(after);
        g_ptr_array_add(remarks, g_strdup_printf("Settles the review of %s for %s", named, label));
    }
}

void adjustments_compare(GHashTable *earlier, const GPtrArray *results, GPtrArray *remarks)
{
    for (guint i = 0; i < results->len; i++) {
        const Result *after = results->pdata[i];
        const Result *before = g_hash_table_lookup(earlier, after->student);
        if (before)
            name_dropped(before, after, remarks);
        name_settled(before, after, remarks);
    }
}
