// Which system's a gradebook is, and which of its columns gets the scores.
#include "course/gradebook/gradebook.h"

#include "base/text.h"

enum {
    LISTED_MAX_COLUMNS = 30
};

static bool is_head(const Sheet *sheet, size_t row)
{
    return lms_of_gradebook(sheet, row) != NULL;
}

Sheet *gradebook_read_sheet(const char *path, GError **error)
{
    return sheet_read(path, (SheetTest *[]){is_head, NULL}, LMS_GRADEBOOKS, error);
}

// The only one of `columns` that is titled `wanted`, with or without its id, or NO_COLUMN.
static size_t find_titled(const Sheet *sheet, const Lms *lms, const GArray *columns,
                          const char *wanted)
{
    g_autofree char *key = roster_folded(wanted);
    size_t found = NO_COLUMN, count = 0;
    for (size_t i = 0; i < columns->len; i++) {
        size_t column = g_array_index(columns, size_t, i);
        const char *title = sheet_text(sheet, sheet->head, column);
        g_autofree char *whole = roster_folded(title);
        g_auto(GStrv) parts =
            g_regex_split_simple(lms->gradebook.title_ending ?: "\\n", title, G_REGEX_RAW, 0);
        g_autofree char *bare = roster_folded(parts[0] ?: "");
        if (g_str_equal(key, whole) || g_str_equal(key, bare)) {
            found = column;
            count++;
        }
    }
    return count == 1 ? found : NO_COLUMN;
}

static bool fail_to_choose(const Sheet *sheet, const GArray *columns, const char *wanted,
                           GError **error)
{
    g_autoptr(GString) titles = g_string_new(NULL);
    for (size_t i = 0; i < MIN(columns->len, LISTED_MAX_COLUMNS); i++) {
        g_autofree char *title =
            text_label(sheet_text(sheet, sheet->head, g_array_index(columns, size_t, i)));
        g_string_append_printf(titles, "%s\"%s\"", i ? ", " : "", title);
    }
    g_string_append(titles, columns->len > LISTED_MAX_COLUMNS ? ", …" : "");
    Place place = sheet_place(sheet, sheet->head, 0);
    if (columns->len == 0)
        return fail_at(error, place,
                       "there is no column for grades; create the assignment in the "
                       "LMS and download the gradebook again");
    if (wanted)
        return fail_at(error, place,
                       "no one column of grades is titled \"%s\"; give --column one of %s", wanted,
                       titles->str);
    return fail_at(error, place, "the scores could go in several columns; give --column one of %s",
                   titles->str);
}

bool gradebook_find_layout(const Sheet *sheet, const char *column, const char *assignment,
                           GradebookLayout *layout, GError **error)
{
    const Lms *lms = lms_of_gradebook(sheet, sheet->head);
    *layout = (GradebookLayout){
        .lms = lms,
        .first_row = sheet->head + 1,
        .first_name_column = NO_COLUMN,
        .team_column = NO_COLUMN,
        .locked_column = NO_COLUMN,
        .comment_column = NO_COLUMN,
        .comment_format_column = NO_COLUMN,
        .maximum_column = NO_COLUMN,
    };
    lms->gradebook.survey(sheet, layout);
    // Some columns of grades show no sign of it, such as a new one without a maximum.
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0, width = sheet_width(sheet, sheet->head); i < width; i++) {
        if (lms->gradebook.holds_grades(sheet, layout, i))
            g_array_append_val(candidates, i);
        const char *maximum = sheet_text(sheet, layout->maximum_row, i);
        if (!layout_has_key(layout, i) && g_strcmp0(maximum, lms->gradebook.total_mark) != 0)
            g_array_append_val(others, i);
    }
    layout->grade_column = !column && candidates->len == 1
                               ? g_array_index(candidates, size_t, 0)
                               : find_titled(sheet, lms, candidates, column ?: assignment);
    if (layout->grade_column == NO_COLUMN && column)
        layout->grade_column = find_titled(sheet, lms, others, column);
    if (layout->grade_column == NO_COLUMN)
        return fail_to_choose(sheet, candidates->len ? candidates : others, column, error);
    return lms->gradebook.finish(sheet, layout, error);
}
