#include "course/lms/layout.h"

bool looks_numeric(const char *text)
{
    return g_ascii_isdigit(*text) && !text[strspn(text, "0123456789.,")];
}

bool layout_has_key(const GradebookLayout *layout, size_t column)
{
    for (size_t i = 0; i < layout->key_count; i++)
        if (layout->keys[i] == column)
            return true;
    return false;
}

void layout_add_key(GradebookLayout *layout, size_t column)
{
    if (column != NO_COLUMN && !layout_has_key(layout, column) &&
        layout->key_count < GRADEBOOK_MAX_KEYS)
        layout->keys[layout->key_count++] = column;
}

void layout_survey_people(const Sheet *sheet, GradebookLayout *layout,
                          const char *const *key_titles)
{
    layout->id_column = sheet_find(sheet, sheet->head, key_titles);
    layout->name_column = sheet_find(sheet, sheet->head, TITLES("Last Name"));
    layout->first_name_column = sheet_find(sheet, sheet->head, TITLES("First Name"));
    layout->maximum_row = sheet->head;
    for (; *key_titles; key_titles++)
        layout_add_key(layout, sheet_find(sheet, sheet->head, TITLES(*key_titles)));
}

char *layout_find_in_title(const Sheet *sheet, const GradebookLayout *layout, const char *pattern)
{
    const char *title = sheet_text(sheet, sheet->head, layout->grade_column);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, title, G_REGEX_RAW, 0);
    return parts[0] && parts[1] ? g_strdup(parts[1]) : NULL;
}

void layout_take_maximum(GradebookLayout *layout, size_t column, const char *text)
{
    if (text && *text) {
        layout->maximum_column = column;
        g_strlcpy(layout->maximum, text, sizeof layout->maximum);
    }
}
