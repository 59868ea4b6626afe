#include "course/gradebook/layout.h"

#include "base/text.h"
#include "course/roster/roster.h"

#define TITLES(...) ((const char *const[]){__VA_ARGS__, NULL})

enum {
    LISTED_MAX_COLUMNS = 30
};

// "55", "55.00" or "55,00", whether or not sheet_points() would find it ambiguous.
static bool is_numeric(const char *text)
{
    return g_ascii_isdigit(*text) && !text[strspn(text, "0123456789.,")];
}

#define BRIGHTSPACE_GRADE " Points Grade"

// The length of "Title" in "Title (123)", "Title [Total Pts: 10] |123" or "Title Points Grade".
static size_t length_without_id(const char *title)
{
    const char *ending = strstr(title, BRIGHTSPACE_GRADE)
                             ?: strchr(title, '|') ? g_strrstr(title, " [")
                                                   : NULL;
    if (ending)
        return (size_t)(ending - title);
    const char *open = g_strrstr(title, " (");
    size_t digits = open ? strspn(open + 2, "0123456789") : 0;
    return digits && g_str_equal(open + 2 + digits, ")") ? (size_t)(open - title) : strlen(title);
}

static const char *const CANVAS_KEYS[] = {
    "ID",           "Student",        "LastName",     "FirstName", "SIS User ID",
    "SIS Login ID", "Integration ID", "Root Account", "Section",
};

static bool is_key(const GradebookLayout *layout, size_t column)
{
    for (size_t i = 0; i < layout->key_count; i++)
        if (layout->keys[i] == column)
            return true;
    return false;
}

static void add_key(GradebookLayout *layout, size_t column)
{
    if (column != NO_COLUMN && !is_key(layout, column) && layout->key_count < GRADEBOOK_MAX_KEYS)
        layout->keys[layout->key_count++] = column;
}

static bool canvas_is_head(const Sheet *sheet, size_t row)
{
    return sheet_find(sheet, row, TITLES("ID")) != NO_COLUMN &&
           sheet_find(sheet, row, TITLES("Student", "LastName", "SIS Login ID")) != NO_COLUMN;
}

// Sorting can move "Points Possible" anywhere. In another language it is known by its place: it has
// numbers, and comes before the first ID.
static size_t canvas_maximum_row(const Sheet *sheet, size_t id_column)
{
    for (size_t row = sheet->head + 1; row < sheet->rows->len; row++)
        if (sheet_find(sheet, row, TITLES("Points Possible")) != NO_COLUMN)
            return row;
    for (size_t row = sheet->head + 1;
         row < sheet->rows->len && !*sheet_text(sheet, row, id_column); row++)
        for (size_t column = sheet_width(sheet, row); column > 0; column--)
            if (is_numeric(sheet_text(sheet, row, column - 1)))
                return row;
    return SIZE_MAX;
}

static void canvas_survey(const Sheet *sheet, GradebookLayout *layout, GArray *candidates)
{
    size_t head = sheet->head;
    layout->id_column = sheet_find(sheet, head, TITLES("ID"));
    layout->name_column = sheet_find(sheet, head, TITLES("Student", "LastName", "SIS Login ID"));
    layout->maximum_row = canvas_maximum_row(sheet, layout->id_column);
    for (size_t i = 0; i < G_N_ELEMENTS(CANVAS_KEYS); i++)
        add_key(layout, sheet_find(sheet, head, TITLES(CANVAS_KEYS[i])));

    size_t width = sheet_width(sheet, head);
    for (size_t column = 0; column < width; column++) {
        const char *title = sheet_text(sheet, head, column);
        if (is_numeric(sheet_text(sheet, layout->maximum_row, column)) ||
            title[length_without_id(title)])
            g_array_append_val(candidates, column);
    }
}

static void take_maximum(GradebookLayout *layout, size_t column, const char *text)
{
    if (text && *text) {
        layout->maximum_column = column;
        g_strlcpy(layout->maximum, text, sizeof layout->maximum);
    }
}

static bool canvas_finish(const Sheet *sheet, GradebookLayout *layout, GError **error G_GNUC_UNUSED)
{
    take_maximum(layout, layout->grade_column,
                 sheet_text(sheet, layout->maximum_row, layout->grade_column));
    return true;
}

// A worksheet is in its teacher's language, so it is known by its shape: "Participant 123" starts
// each row, and the maximum, the same in each row, follows the grade.
static bool is_moodle_maximum(const Sheet *sheet, size_t head, size_t column)
{
    const char *first = sheet_text(sheet, head + 1, column);
    for (size_t row = head + 1; row < sheet->rows->len; row++) {
        const char *grade = sheet_text(sheet, row, column - 1);
        bool is_student = sheet_width(sheet, row) > 1;
        if (is_student &&
            (!g_str_equal(sheet_text(sheet, row, column), first) || (*grade && !is_numeric(grade))))
            return false;
    }
    return is_numeric(first);
}

static bool moodle_is_head(const Sheet *sheet, size_t row)
{
    if (sheet_find(sheet, row, TITLES("Identifier")) != NO_COLUMN)
        return sheet_width(sheet, row) > 1;
    const char *title = sheet_text(sheet, row, 0);
    const char *id = sheet_text(sheet, row + 1, 0);
    const char *digits = strpbrk(id, "0123456789");
    if (!*title || strpbrk(title, "0123456789") || !digits || digits == id || !is_numeric(digits))
        return false;
    for (size_t column = 3; column < sheet_width(sheet, row); column++)
        if (is_moodle_maximum(sheet, row, column))
            return true;
    return false;
}

static void moodle_survey(const Sheet *sheet, GradebookLayout *layout, GArray *candidates)
{
    size_t head = sheet->head;
    size_t identifier = sheet_find(sheet, head, TITLES("Identifier"));
    size_t name = sheet_find(sheet, head, TITLES("Full name"));
    layout->id_column = identifier == NO_COLUMN ? 0 : identifier;
    layout->name_column = name == NO_COLUMN ? layout->id_column + 1 : name;
    add_key(layout, layout->id_column);
    add_key(layout, layout->name_column);
    layout->id_has_prefix = true;
    layout->skips_above_maximum = true;
    layout->locked_column = sheet_find(sheet, head, TITLES("Grade can be changed"));
    layout->comment_column =
        sheet_find(sheet, head,
                   TITLES("Feedback comments", "Feedback als Kommentar",
                          "Feedback par commentaires", "Comentarios de retroalimentación"));
    layout->maximum_row = head + 1;

    size_t grade = sheet_find(sheet, head, TITLES("Grade"));
    if (grade != NO_COLUMN)
        g_array_append_val(candidates, grade);
    size_t width = grade == NO_COLUMN ? sheet_width(sheet, head) : 0;
    for (size_t column = 1; column + 1 < width; column++)
        if (is_moodle_maximum(sheet, head, column + 1))
            g_array_append_val(candidates, column);
}

static bool moodle_finish(const Sheet *sheet, GradebookLayout *layout, GError **error)
{
    for (size_t column = 0; column < layout->grade_column; column++)
        add_key(layout, column);
    size_t scale = sheet_find(sheet, sheet->head, TITLES("Scale"));
    const char *beside = sheet_text(sheet, layout->maximum_row, layout->grade_column + 1);
    // In any language, a scale's words stand on lines of their own where the maximum would.
    if (scale != NO_COLUMN ||
        (strchr(beside, '\n') && layout->comment_column != layout->grade_column + 1))
        return fail_at(error, sheet_place(sheet, sheet->head, MIN(scale, layout->grade_column + 1)),
                       "this assignment is graded on a scale, so Moodle would skip every number; "
                       "set its grade type to \"Point\" and download the worksheet again");
    size_t maximum = sheet_find(sheet, sheet->head, TITLES("Maximum Grade"));
    if (maximum == NO_COLUMN && is_numeric(beside))
        maximum = layout->grade_column + 1;
    take_maximum(layout, maximum, sheet_text(sheet, layout->maximum_row, maximum));
    return true;
}

// The first group of `pattern` in a column's title, or NULL.
static char *find_in_title(const Sheet *sheet, size_t column, const char *pattern)
{
    g_auto(GStrv) parts =
        g_regex_split_simple(pattern, sheet_text(sheet, sheet->head, column), G_REGEX_RAW, 0);
    return parts[0] && parts[1] ? g_strdup(parts[1]) : NULL;
}

// For gradebooks that have a row of titles and nothing else above the students.
static void survey_people(const Sheet *sheet, GradebookLayout *layout,
                          const char *const *key_titles)
{
    layout->id_column = sheet_find(sheet, sheet->head, key_titles);
    layout->name_column = sheet_find(sheet, sheet->head, TITLES("Last Name"));
    layout->first_name_column = sheet_find(sheet, sheet->head, TITLES("First Name"));
    layout->maximum_row = sheet->head;
    for (; *key_titles; key_titles++)
        add_key(layout, sheet_find(sheet, sheet->head, TITLES(*key_titles)));
}

static bool is_blackboard_grade(const char *title)
{
    return g_regex_match_simple("\\|\\d+$", title, G_REGEX_RAW, 0);
}

static bool blackboard_is_head(const Sheet *sheet, size_t row)
{
    if (sheet_find(sheet, row, TITLES("Username")) == NO_COLUMN)
        return false;
    for (size_t column = sheet_width(sheet, row); column > 0; column--)
        if (is_blackboard_grade(sheet_text(sheet, row, column - 1)))
            return true;
    return false;
}

static void blackboard_survey(const Sheet *sheet, GradebookLayout *layout, GArray *candidates)
{
    survey_people(sheet, layout, TITLES("Username", "Student ID"));
    layout->comment_column = sheet_find(sheet, sheet->head, TITLES("Feedback to Learner"));
    layout->comment_format_column = sheet_find(sheet, sheet->head, TITLES("Feedback Format"));
    size_t width = sheet_width(sheet, sheet->head);
    for (size_t column = 0; column < width; column++) {
        const char *title = sheet_text(sheet, sheet->head, column);
        if (is_blackboard_grade(title) && !strstr(title, ": up to ")) // which marks a total
            g_array_append_val(candidates, column);
    }
}

static bool blackboard_finish(const Sheet *sheet, GradebookLayout *layout, GError **error)
{
    g_autofree char *display =
        find_in_title(sheet, layout->grade_column,
                      "\\d (Percentage|Letter|Text|Complete/Incomplete)\\] *\\|\\d+$");
    if (display)
        return fail_at(error, sheet_place(sheet, sheet->head, layout->grade_column),
                       "this column is shown as %s, and would not take points; set its primary "
                       "display to Score and download it again",
                       display);
    g_autofree char *maximum =
        find_in_title(sheet, layout->grade_column, "\\[[^][\\d]*(\\d[\\d.,]*)[^][]*\\] *\\|\\d+$");
    take_maximum(layout, layout->grade_column, maximum);
    return true;
}

static bool brightspace_is_head(const Sheet *sheet, size_t row)
{
    return sheet_find(sheet, row, TITLES("End-of-Line Indicator")) != NO_COLUMN &&
           sheet_find(sheet, row, TITLES("OrgDefinedId", "Username")) != NO_COLUMN;
}

static void brightspace_survey(const Sheet *sheet, GradebookLayout *layout, GArray *candidates)
{
    survey_people(sheet, layout, TITLES("OrgDefinedId", "Username", "Email"));
    size_t width = sheet_width(sheet, sheet->head);
    for (size_t column = 0; column < width; column++)
        if (strstr(sheet_text(sheet, sheet->head, column), BRIGHTSPACE_GRADE))
            g_array_append_val(candidates, column);
}

static bool brightspace_finish(const Sheet *sheet, GradebookLayout *layout, GError **error)
{
    g_autofree char *maximum =
        find_in_title(sheet, layout->grade_column, "<[^>]*?\\bMaxPoints:(\\d[\\d.,]*)");
    take_maximum(layout, layout->grade_column, maximum);
    return strstr(sheet_text(sheet, sheet->head, layout->grade_column), BRIGHTSPACE_GRADE) ||
           fail_at(error, sheet_place(sheet, sheet->head, layout->grade_column),
                   "Brightspace takes no points from this column; export the grades with \"Points "
                   "grade\" ticked");
}

static const struct {
    const char *lms;
    SheetTest *is_head;
    // Fills in what does not depend on the grade's column, and lists the columns it may be.
    void (*survey)(const Sheet *sheet, GradebookLayout *layout, GArray *candidates);
    // Fills in the rest, or refuses a column that takes no points.
    bool (*finish)(const Sheet *sheet, GradebookLayout *layout, GError **error);
} formats[] = {
    {LMS_CANVAS, canvas_is_head, canvas_survey, canvas_finish},
    {LMS_BLACKBOARD, blackboard_is_head, blackboard_survey, blackboard_finish},
    {LMS_BRIGHTSPACE, brightspace_is_head, brightspace_survey, brightspace_finish},
    {LMS_MOODLE, moodle_is_head, moodle_survey, moodle_finish},
};

bool gradebook_layout_is_head(const Sheet *sheet, size_t row)
{
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i].is_head(sheet, row))
            return true;
    return false;
}

static char *folded(const char *text, size_t length)
{
    g_autofree char *part = g_strndup(text, length);
    g_autofree char *spelling = roster_spelling(part);
    return g_utf8_casefold(spelling, -1);
}

// The only one of `columns` that is titled `wanted`, with or without its id, or NO_COLUMN.
static size_t find_titled(const Sheet *sheet, const GArray *columns, const char *wanted)
{
    g_autofree char *key = folded(wanted, strlen(wanted));
    size_t found = NO_COLUMN;
    size_t count = 0;
    for (size_t i = 0; i < columns->len; i++) {
        size_t column = g_array_index(columns, size_t, i);
        const char *title = sheet_text(sheet, sheet->head, column);
        g_autofree char *whole = folded(title, strlen(title));
        g_autofree char *bare = folded(title, length_without_id(title));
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

bool gradebook_layout_find(const Sheet *sheet, const char *column, const char *assignment,
                           GradebookLayout *layout, GError **error)
{
    size_t format = 0;
    while (format + 1 < G_N_ELEMENTS(formats) && !formats[format].is_head(sheet, sheet->head))
        format++;
    *layout = (GradebookLayout){
        .lms = formats[format].lms,
        .first_row = sheet->head + 1,
        .first_name_column = NO_COLUMN,
        .locked_column = NO_COLUMN,
        .comment_column = NO_COLUMN,
        .comment_format_column = NO_COLUMN,
        .maximum_column = NO_COLUMN,
    };
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(size_t));
    formats[format].survey(sheet, layout, candidates);
    layout->grade_column = !column && candidates->len == 1
                               ? g_array_index(candidates, size_t, 0)
                               : find_titled(sheet, candidates, column ? column : assignment);

    // Some columns of grades show no sign of it, such as a new one without a maximum.
    g_autoptr(GArray) others = g_array_new(FALSE, FALSE, sizeof(size_t));
    size_t width = sheet_width(sheet, sheet->head);
    for (size_t other = 0; other < width; other++)
        if (!is_key(layout, other) &&
            !g_str_equal(sheet_text(sheet, layout->maximum_row, other), "(read only)"))
            g_array_append_val(others, other);
    if (layout->grade_column == NO_COLUMN && column)
        layout->grade_column = find_titled(sheet, others, column);
    if (layout->grade_column == NO_COLUMN)
        return fail_to_choose(sheet, candidates->len ? candidates : others, column, error);
    return formats[format].finish(sheet, layout, error);
}
