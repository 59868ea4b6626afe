#include "class/gradebook.h"

#include "base/text.h"
#include "class/gradebook_layout.h"
#include "class/lookup.h"

#define NOBODY SIZE_MAX

// Scaled scores are rounded to hundredths, which is what gradebooks show.
#define SCALED_STEP (POINTS_ONE / 100)

struct Gradebook {
    Sheet *sheet;
    GradebookLayout layout;
    Points suite_maximum, maximum;
    size_t *owners;     // for each row, an index of the students, or NOBODY
    size_t *row_counts; // for each student
};

static bool is_student_row(const Gradebook *gradebook, size_t row)
{
    const GradebookLayout *layout = &gradebook->layout;
    bool has_id = *sheet_text(gradebook->sheet, row, layout->id_column);
    bool has_name = *sheet_text(gradebook->sheet, row, layout->name_column);
    return row >= layout->first_row && (has_id || (has_name && row != layout->maximum_row));
}

static size_t find_owner(const Gradebook *gradebook, const Lookup *lookup, size_t row,
                         size_t column)
{
    const char *key = sheet_text(gradebook->sheet, row, column);
    if (column == gradebook->layout.id_column && gradebook->layout.id_has_prefix)
        key += strcspn(key, "0123456789");
    size_t student;
    return is_student_row(gradebook, row) && lookup_find(lookup, key, &student) ? student : NOBODY;
}

// One student's number can be another's in a second column, so all numbers are looked up in one:
// the one that knows the most students.
static size_t best_key_column(const Gradebook *gradebook, const Lookup *lookup, size_t students)
{
    size_t best = NO_COLUMN;
    size_t most = 0;
    for (size_t i = 0; i < gradebook->layout.key_count; i++) {
        size_t column = gradebook->layout.keys[i];
        g_autofree bool *seen = g_new0(bool, students);
        size_t known = 0;
        for (size_t row = 0; row < gradebook->sheet->rows->len; row++) {
            size_t owner = find_owner(gradebook, lookup, row, column);
            if (owner != NOBODY && !seen[owner])
                known += seen[owner] = true;
        }
        if (known > most) {
            best = column;
            most = known;
        }
    }
    return best;
}

static bool match_rows(Gradebook *gradebook, const GPtrArray *students, GError **error)
{
    const Sheet *sheet = gradebook->sheet;
    g_autoptr(Lookup) lookup = lookup_new(students, LOOKUP_IDS);
    size_t key_column = best_key_column(gradebook, lookup, students->len);
    if (key_column == NO_COLUMN)
        return fail_at(error, sheet_place(sheet, sheet->head, gradebook->layout.id_column),
                       "no row is of a student of this class, such as \"%s\"; download this "
                       "assignment's gradebook, or name each submission after its student's id",
                       ((const Student *)students->pdata[0])->id);

    gradebook->owners = g_new(size_t, sheet->rows->len);
    gradebook->row_counts = g_new0(size_t, students->len);
    for (size_t row = 0; row < sheet->rows->len; row++) {
        size_t owner = find_owner(gradebook, lookup, row, key_column);
        for (size_t i = 0; owner == NOBODY && i < gradebook->layout.key_count; i++)
            if (strchr(sheet_text(sheet, row, gradebook->layout.keys[i]), '@'))
                owner = find_owner(gradebook, lookup, row, gradebook->layout.keys[i]);
        gradebook->owners[row] = owner;
        if (owner != NOBODY)
            gradebook->row_counts[owner]++;
    }
    return true;
}

static bool read_maximum(Gradebook *gradebook, bool scale, GError **error)
{
    const Sheet *sheet = gradebook->sheet;
    const GradebookLayout *layout = &gradebook->layout;
    gradebook->maximum = gradebook->suite_maximum;
    if (layout->maximum_column == NO_COLUMN)
        return !scale || fail_at(error, sheet_place(sheet, sheet->head, layout->grade_column),
                                 "this column has no maximum to scale to; leave out --scale");
    if (!sheet_points(sheet, layout->maximum_row, layout->maximum_column, &gradebook->maximum,
                      error))
        return false;
    bool can_scale = gradebook->suite_maximum > 0 && gradebook->maximum > 0;
    if (gradebook->maximum == gradebook->suite_maximum || (scale && can_scale))
        return true;
    return fail_at(error, sheet_place(sheet, layout->maximum_row, layout->maximum_column),
                   "the gradebook's maximum is %s and the suite's is %s; change one of them%s",
                   points_format(gradebook->maximum).text,
                   points_format(gradebook->suite_maximum).text,
                   can_scale ? ", or convert the scores with --scale" : "");
}

Gradebook *gradebook_open(const GradebookOptions *options, const Suite *suite,
                          const GPtrArray *students, GError **error)
{
    g_autoptr(Gradebook) gradebook = g_new0(Gradebook, 1);
    gradebook->suite_maximum = suite_max_score(suite);
    gradebook->sheet =
        sheet_read(options->path, (SheetTest *[]){gradebook_layout_is_head, NULL},
                   "give Canvas's gradebook export or Moodle's grading worksheet", error);
    if (!gradebook->sheet ||
        !gradebook_layout_find(gradebook->sheet, options->column, suite->name, &gradebook->layout,
                               error) ||
        !match_rows(gradebook, students, error) || !read_maximum(gradebook, options->scale, error))
        return NULL;
    return g_steal_pointer(&gradebook);
}

void gradebook_free(Gradebook *gradebook)
{
    if (!gradebook)
        return;
    sheet_free(gradebook->sheet);
    FREE_ALL(gradebook->owners, gradebook->row_counts, gradebook);
}

static Points scaled(const Gradebook *gradebook, Points score)
{
    if (gradebook->maximum == gradebook->suite_maximum)
        return score;
    if (score == gradebook->suite_maximum)
        return gradebook->maximum;
    __int128_t step = (__int128_t)gradebook->suite_maximum * SCALED_STEP;
    return (Points)(((__int128_t)score * gradebook->maximum + step / 2) / step) * SCALED_STEP;
}

// The mark that the file's own numbers have, else the one that goes with its delimiter.
static char decimal_mark(const Gradebook *gradebook)
{
    const Sheet *sheet = gradebook->sheet;
    const GradebookLayout *layout = &gradebook->layout;
    const char *mark =
        strpbrk(sheet_text(sheet, layout->maximum_row, layout->maximum_column), ".,");
    for (size_t row = layout->first_row; !mark && row < sheet->rows->len; row++)
        mark = strpbrk(sheet_text(sheet, row, layout->grade_column), ".,");
    return *(mark ? mark : sheet->delimiter == ';' ? "," : ".");
}

static const char *reason_to_leave(const Gradebook *gradebook, size_t row, const GPtrArray *results)
{
    const char *grade = sheet_text(gradebook->sheet, row, gradebook->layout.grade_column);
    size_t owner = gradebook->owners[row];
    if (g_ascii_strcasecmp(grade, "EX") == 0 || g_ascii_strcasecmp(grade, "Excused") == 0)
        return "excused";
    if (owner == NOBODY)
        return "absent from the class";
    if (gradebook->row_counts[owner] > 1)
        return "another row fits the same student";
    if (g_str_equal(sheet_text(gradebook->sheet, row, gradebook->layout.locked_column), "No"))
        return "the grade is locked";
    return ((const Result *)results->pdata[owner])->error ? "no score" : NULL;
}

static void remark_on_row(const Gradebook *gradebook, size_t row, const char *what, const char *why,
                          GPtrArray *remarks)
{
    const Sheet *sheet = gradebook->sheet;
    const char *name = sheet_text(sheet, row, gradebook->layout.name_column);
    const char *who = *name ? name : sheet_text(sheet, row, gradebook->layout.id_column);
    g_autofree char *remark =
        g_strdup_printf("%s: %s (line %zu), %s", what, who, sheet_place(sheet, row, 0).line, why);
    g_ptr_array_add(remarks, text_label(remark));
}

static char *summarize(const Gradebook *gradebook, size_t filled, size_t replaced)
{
    const Sheet *sheet = gradebook->sheet;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s gradebook: %zu score%s in \"%s\"", gradebook->layout.lms, filled,
                    text_plural(filled),
                    sheet_text(sheet, sheet->head, gradebook->layout.grade_column));
    if (gradebook->maximum != gradebook->suite_maximum)
        g_string_append_printf(text, ", scaled from %s to %s",
                               points_format(gradebook->suite_maximum).text,
                               points_format(gradebook->maximum).text);
    if (gradebook->layout.maximum_column == NO_COLUMN)
        g_string_append(text, ", whose maximum the file does not give");
    if (replaced)
        g_string_append_printf(text, "; %zu in place of a different grade", replaced);
    return text_label(text->str);
}

GBytes *gradebook_fill(const Gradebook *gradebook, const GPtrArray *results, GPtrArray *remarks)
{
    const Sheet *sheet = gradebook->sheet;
    const GradebookLayout *layout = &gradebook->layout;
    g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_set_size(cells, (int)sheet->rows->len);
    char mark = decimal_mark(gradebook);
    int summary_index = (int)remarks->len;
    size_t filled = 0;
    size_t replaced = 0;
    for (size_t row = 0; row < sheet->rows->len; row++) {
        if (!is_student_row(gradebook, row))
            continue;
        const char *reason = reason_to_leave(gradebook, row, results);
        if (reason) {
            remark_on_row(gradebook, row, "Left untouched", reason, remarks);
            continue;
        }
        Points score = scaled(gradebook, result_score(results->pdata[gradebook->owners[row]]));
        if (score > gradebook->maximum && layout->skips_above_maximum) {
            remark_on_row(gradebook, row, "Cut to the maximum",
                          "since the import skips a higher grade", remarks);
            score = gradebook->maximum;
        }
        Points earlier;
        replaced +=
            sheet_points(sheet, row, layout->grade_column, &earlier, NULL) && earlier != score;
        filled++;
        cells->pdata[row] = g_strdelimit(g_strdup(points_format(score).text), ".", mark);
    }
    for (size_t i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        bool has_name = result->name && !g_str_equal(result->name, result->student);
        if (gradebook->row_counts[i] == 0)
            g_ptr_array_add(remarks,
                            g_strdup_printf("Missing from the gradebook: %s%s%s", result->student,
                                            has_name ? ", " : "", has_name ? result->name : ""));
    }
    g_ptr_array_insert(remarks, summary_index, summarize(gradebook, filled, replaced));
    return sheet_fill(sheet, layout->grade_column, (char *const *)cells->pdata);
}
