// The reverse of report/page_json.c.
#include "report/class/page_data.h"

#include "base/text.h"
#include "report/json.h"

struct PageData {
    json_t *data;
    GHashTable *students; // from an id to their object
};

PageData *page_data_read(Slice html)
{
    PageData *page = g_new(PageData, 1);
    *page = (PageData){.students = g_hash_table_new(g_str_hash, g_str_equal)};
    const char *start = memmem(html.data, html.length, PAGE_DATA_START, strlen(PAGE_DATA_START));
    Slice rest = slice_from(html, start ? (size_t)(start - html.data) + strlen(PAGE_DATA_START)
                                        : html.length);
    page->data = json_loadb(rest.data, rest.length, JSON_DISABLE_EOF_CHECK, NULL);
    const json_t *students = json_object_get(page->data, "students");
    for (size_t i = 0; i < json_array_size(students); i++) {
        json_t *student = json_array_get(students, i);
        const char *id = json_string_value(json_object_get(student, "student"));
        g_hash_table_insert(page->students, (char *)(id ?: ""), student);
    }
    return page;
}

void page_data_free(PageData *page)
{
    g_hash_table_unref(page->students);
    json_decref(page->data);
    g_free(page);
}

// The file may have been edited, so its strings are made safe again.
static Slice slice_at(const json_t *array, size_t index)
{
    return slice_of_string(json_string_value(json_array_get(array, index)));
}

static RowSide read_side(const json_t *parts)
{
    if (!json_is_array(parts))
        return (RowSide){0};
    GString *text = g_string_new(NULL);
    RowSide side;
    text_append(text, slice_at(parts, 0));
    side.mark_start = text->len;
    text_append(text, slice_at(parts, 1));
    side.mark_end = text->len;
    text_append(text, slice_at(parts, 2));
    side.text = g_string_free(text, FALSE);
    return side;
}

static Row read_row(const json_t *value)
{
    if (json_is_array(value))
        return (Row){ROW_SAME, (size_t)json_integer_value(json_array_get(value, 0)),
                     .expected.text = text_from_bytes(slice_at(value, 1), SIZE_MAX),
                     .actual.text = text_from_bytes(slice_at(value, 1), SIZE_MAX)};
    const char *note = json_string_value(json_object_get(value, "note"));
    Row row = {
        .line = (size_t)json_integer_value(json_object_get(value, "line")),
        .expected = read_side(json_object_get(value, "expected")),
        .actual = read_side(json_object_get(value, "actual")),
        .note = note ? text_from_bytes(slice_of_string(note), SIZE_MAX) : NULL,
    };
    if (row.expected.text)
        row.kind = row.actual.text ? ROW_CHANGED : ROW_MISSING;
    else
        row.kind = row.actual.text ? ROW_EXTRA : ROW_GAP;
    return row;
}

static void restore_difference(const json_t *object, Difference *difference)
{
    const json_t *rows = json_object_get(object, "rows");
    difference->shows_input = json_is_true(json_object_get(object, "shows_input"));
    g_ptr_array_set_size(difference->rows, 0);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        Row row = read_row(json_array_get(rows, i));
        g_ptr_array_add(difference->rows, g_memdup2(&row, sizeof row));
        difference->shown += row.kind != ROW_SAME && row.kind != ROW_GAP;
    }
    difference->count =
        difference->shown + (size_t)json_integer_value(json_object_get(object, "more"));
}

static void restore_dialogue(const json_t *pieces, Failure *failure)
{
    failure->dialogue = dialogue_new();
    for (size_t i = 0; i < json_array_size(pieces); i++) {
        const json_t *parts = json_array_get(pieces, i);
        DialoguePiece piece = {.line = (size_t)json_integer_value(json_array_get(parts, 0)),
                               .typed = json_is_true(json_array_get(parts, 1)),
                               .text = text_from_bytes(slice_at(parts, 2), SIZE_MAX)};
        g_ptr_array_add(failure->dialogue, g_memdup2(&piece, sizeof piece));
    }
}

// A killed run may have left a page that is newer than results.json.
static bool is_same_failure(const json_t *object, const Failure *failure)
{
    g_autoptr(json_t) gist = failure_to_json(failure);
    return object &&
           json_equal(json_object_get(object, "difference"), json_object_get(gist, "difference")) &&
           json_equal(json_object_get(object, "diagnosis"), json_object_get(gist, "diagnosis"));
}

void page_data_restore(const PageData *page, Result *result)
{
    const json_t *cases = json_object_get(json_object_get(page->data, "overview"), "cases");
    const json_t *runs =
        json_object_get(g_hash_table_lookup(page->students, result->student), "runs");
    g_autoptr(GHashTable) failures = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(cases, i), "name"));
        const json_t *number = json_array_get(json_array_get(runs, i), 2);
        if (name && json_is_integer(number))
            g_hash_table_insert(failures, (char *)name,
                                json_array_get(json_object_get(page->data, "failures"),
                                               (size_t)json_integer_value(number)));
    }
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *graded = result->cases->pdata[i];
        const json_t *object = g_hash_table_lookup(failures, graded->name);
        if (!graded->failure || !is_same_failure(object, graded->failure))
            continue;
        if (graded->failure->difference)
            restore_difference(object, graded->failure->difference);
        if (json_object_get(object, "dialogue"))
            restore_dialogue(json_object_get(object, "dialogue"), graded->failure);
    }
}
