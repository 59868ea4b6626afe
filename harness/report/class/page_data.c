// The reverse of report/page_json.c.
#include "report/class/page_data.h"

#include "base/text.h"

json_t *page_data_read(Slice html)
{
    const char *start = memmem(html.data, html.length, PAGE_DATA_START, strlen(PAGE_DATA_START));
    Slice rest = slice_from(html, start ? (size_t)(start - html.data) + strlen(PAGE_DATA_START)
                                        : html.length);
    json_t *page = json_loadb(rest.data, rest.length, JSON_DISABLE_EOF_CHECK, NULL);
    json_t *by_id = json_object(), *student;
    size_t i;
    json_array_foreach (json_object_get(page, "students"), i, student)
        json_object_set(by_id, json_string_at(student, "student"), student);
    json_object_set_new(page, "students", by_id);
    return page;
}

static RowSide read_side(const json_t *parts)
{
    if (!json_is_array(parts))
        return (RowSide){0};
    GString *text = g_string_new(NULL);
    size_t ends[3];
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        text_append(text, slice_of_string(json_string_value(json_array_get(parts, i))));
        ends[i] = text->len;
    }
    return (RowSide){g_string_free(text, FALSE), ends[0], ends[1]};
}

static Row read_row(const json_t *value)
{
    if (json_is_array(value))
        return (Row){ROW_SAME, (size_t)json_integer_value(json_array_get(value, 0)),
                     .expected.text = json_text(json_array_get(value, 1)) ?: g_strdup(""),
                     .actual.text = json_text(json_array_get(value, 1)) ?: g_strdup("")};
    Row row = {
        .line = (size_t)json_integer_value(json_object_get(value, "line")),
        .expected = read_side(json_object_get(value, "expected")),
        .actual = read_side(json_object_get(value, "actual")),
        .note = json_text(json_object_get(value, "note")),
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
                               .text = json_text(json_array_get(parts, 2)) ?: g_strdup("")};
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

void page_data_restore(const json_t *page, Result *result)
{
    const json_t *cases = json_object_get(json_object_get(page, "overview"), "cases");
    const json_t *runs = json_object_get(
        json_object_get(json_object_get(page, "students"), result->student), "runs");
    g_autoptr(GHashTable) failures = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(cases, i), "name"));
        const json_t *number = json_array_get(json_array_get(runs, i), 2);
        if (name && json_is_integer(number))
            g_hash_table_insert(failures, (char *)name,
                                json_array_get(json_object_get(page, "failures"),
                                               (size_t)json_integer_value(number)));
    }
    FOR_EACH (const CaseResult *, graded, result->cases) {
        const json_t *object = g_hash_table_lookup(failures, graded->name);
        if (!graded->failure || !is_same_failure(object, graded->failure))
            continue;
        if (graded->failure->difference)
            restore_difference(object, graded->failure->difference);
        if (json_object_get(object, "dialogue"))
            restore_dialogue(json_object_get(object, "dialogue"), graded->failure);
    }
}
