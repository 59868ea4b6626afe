#include "course/gradebook/gradebook.h"

#include "base/text.h"
#include "course/gradebook/handing_back.h"

// Scaled scores are rounded to hundredths, which is what gradebooks show.
#define SCALED_STEP (POINTS_ONE / 100)

static bool read_maximum(Gradebook *gradebook, bool scale, GError **error)
{
    const Sheet *sheet = gradebook->sheet;
    const GradebookLayout *layout = &gradebook->layout;
    gradebook->maximum = gradebook->suite_maximum;
    if (layout->maximum_column == NO_COLUMN)
        return !scale || fail_at(error, sheet_place(sheet, sheet->head, layout->grade_column),
                                 "this column has no maximum to scale to; leave out --scale");
    Place place = sheet_place(sheet, layout->maximum_row, layout->maximum_column);
    if (!sheet_points(sheet, place, layout->maximum, &gradebook->maximum, error))
        return false;
    bool can_scale = gradebook->suite_maximum > 0 && gradebook->maximum > 0;
    if (gradebook->maximum == gradebook->suite_maximum || (scale && can_scale))
        return true;
    return fail_at(
        error, place, "the gradebook's maximum is %s and the suite's is %s; change one of them%s",
        points_format(gradebook->maximum).text, points_format(gradebook->suite_maximum).text,
        can_scale ? ", or convert the scores with --scale" : "");
}

Gradebook *gradebook_open(Arena *arena, const GradebookOptions *options, const Suite *suite,
                          GError **error)
{
    Gradebook *gradebook = ARENA_NEW(arena, Gradebook);
    *gradebook = (Gradebook){
        arena,
        arena_keep(arena, gradebook_read_sheet(options->path, error), (GDestroyNotify)sheet_free),
        .suite_maximum = suite_full_score(suite), .zero_missing = options->zero_missing};
    if (!gradebook->sheet ||
        !gradebook_find_layout(gradebook->sheet, options->column, suite->name, &gradebook->layout,
                               error) ||
        !read_maximum(gradebook, options->scale, error))
        return NULL;
    gradebook->ids = gradebook_row_ids(arena, gradebook->sheet, &gradebook->layout);
    return gradebook;
}

bool gradebook_take_roster(Gradebook *gradebook, const Roster *roster, GError **error)
{
    gradebook->roster = roster;
    gradebook->owners = arena_take(
        gradebook->arena, gradebook_match(gradebook->sheet, &gradebook->layout, roster, error));
    gradebook->rows = arena_take(gradebook->arena, g_new0(size_t, roster->students->len));
    for (size_t row = 0; gradebook->owners && row < gradebook->sheet->rows->len; row++)
        if (gradebook->owners[row].student != NOBODY)
            gradebook->rows[gradebook->owners[row].student] = row;
    return gradebook->owners != NULL;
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
    const char *mark = strpbrk(layout->maximum, ".,");
    for (size_t row = layout->first_row; !mark && row < sheet->rows->len; row++)
        mark = strpbrk(sheet_text(sheet, row, layout->grade_column), ".,");
    return *(mark ? mark : sheet->delimiter == ';' ? "," : ".");
}

static const char *grade_in(const Gradebook *gradebook, size_t row)
{
    return sheet_text(gradebook->sheet, row, gradebook->layout.grade_column);
}

// Whether the cell holds no grade.
static bool is_blank(const char *grade)
{
    return !*grade || g_str_equal(grade, "-");
}

static const char *reason_to_leave(const Gradebook *gradebook, size_t row, const GPtrArray *results)
{
    const char *grade = grade_in(gradebook, row);
    size_t owner = gradebook->owners[row].student;
    if (g_ascii_strcasecmp(grade, "EX") == 0 || g_ascii_strcasecmp(grade, "Excused") == 0)
        return "excused";
    if (gradebook->owners[row].doubt || (owner == NOBODY && !gradebook->zero_missing))
        return gradebook->owners[row].doubt ?: "absent from the class";
    if (g_str_equal(sheet_text(gradebook->sheet, row, gradebook->layout.locked_column), "No"))
        return "the grade is locked";
    if (owner == NOBODY)
        return is_blank(grade) ? NULL : "absent from the class, but not without a grade";
    const Result *result = results->pdata[owner];
    return result->error ? "no score" : result_is_unmarked(result) ? "unmarked" : NULL;
}

static void remark_on_row(const Gradebook *gradebook, size_t row, const char *what, const char *why,
                          GPtrArray *remarks)
{
    const Sheet *sheet = gradebook->sheet;
    g_autofree char *name = gradebook_row_name(sheet, &gradebook->layout, row);
    const char *who = *name ? name : sheet_text(sheet, row, gradebook->layout.id_column);
    g_autofree char *remark =
        g_strdup_printf("%s: %s (line %zu), %s", what, who, sheet_place(sheet, row, 0).line, why);
    g_ptr_array_add(remarks, text_label(remark));
}

static char *summarize(const Gradebook *gradebook, size_t filled, size_t replaced)
{
    const Sheet *sheet = gradebook->sheet;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s gradebook: %zu score%s in \"%s\"", gradebook->layout.lms->title,
                    filled, text_plural(filled), grade_in(gradebook, sheet->head));
    if (gradebook->maximum != gradebook->suite_maximum)
        g_string_append_printf(text, ", scaled from %s to %s",
                               points_format(gradebook->suite_maximum).text,
                               points_format(gradebook->maximum).text);
    if (gradebook->layout.maximum_column == NO_COLUMN)
        g_string_append(text, ", whose maximum the file does not give");
    if (replaced)
        g_string_append_printf(text, "; %zu in place of a different grade", replaced);
    if (gradebook->layout.comment_column != NO_COLUMN)
        g_string_append_printf(text, "; feedback in \"%s\"",
                               sheet_text(sheet, sheet->head, gradebook->layout.comment_column));
    return text_label(text->str);
}

typedef struct {
    const Gradebook *gradebook;
    Disclosure disclosure;
    char decimal_mark;
    GPtrArray *remarks;
    size_t filled, replaced;
} GradebookWriter;

static void remark_on_earlier_grade(GradebookWriter *filling, size_t row, Points score)
{
    const Gradebook *gradebook = filling->gradebook;
    const char *held = grade_in(gradebook, row);
    Points earlier;
    bool is_number = sheet_points(gradebook->sheet, (Place){0}, held, &earlier, NULL);
    if (is_blank(held) || g_strv_contains(gradebook->layout.lms->gradebook.placeholders, held) ||
        (is_number && earlier == score))
        return;
    filling->replaced++;
    g_autofree char *values = g_strdup_printf(
        "%.100s → %s", is_number ? points_format(earlier).text : held, points_format(score).text);
    remark_on_row(gradebook, row, "A different grade", values, filling->remarks);
}

static void fill_row(GradebookWriter *filling, size_t row, const Result *result)
{
    const Gradebook *gradebook = filling->gradebook;
    const GradebookLayout *layout = &gradebook->layout;
    Points score = scaled(gradebook, result_score(result));
    if (score > gradebook->maximum && layout->lms->gradebook.skips_above_maximum) {
        remark_on_row(gradebook, row, "Cut to the maximum", "since the import skips a higher grade",
                      filling->remarks);
        score = gradebook->maximum;
    }
    remark_on_earlier_grade(filling, row, score);
    PointsText spelled = points_format(score);
    sheet_edit(gradebook->sheet, row, layout->grade_column,
               g_strdelimit(spelled.text, ".", filling->decimal_mark));
    if (layout->comment_column == NO_COLUMN)
        return;
    g_autofree char *comment = feedback_comment(
        result, filling->disclosure, sheet_text(gradebook->sheet, row, layout->comment_column));
    sheet_edit(gradebook->sheet, row, layout->comment_column, comment);
    if (layout->comment_format_column != NO_COLUMN)
        sheet_edit(gradebook->sheet, row, layout->comment_format_column, "HTML");
}

static bool is_kept(const Gradebook *gradebook, size_t student)
{
    return ((const Student *)gradebook->roster->students->pdata[student])->is_kept;
}

// Why a row without a submission may have handed something in all the same, or NULL.
static char *reason_against_zeros(const Gradebook *gradebook)
{
    const Lms *lms = gradebook->roster->lms;
    bool has_sure_ids = lms == gradebook->layout.lms && lms->download.ids == IDS_SHARED;
    for (size_t i = 0; i < gradebook->roster->students->len; i++) {
        const Student *student = gradebook->roster->students->pdata[i];
        size_t row = gradebook->rows[i];
        if (student->is_in_doubt || (!row && (student->is_plain || !has_sure_ids)))
            return g_strdup("since a submission that fits no row may be theirs");
        g_autofree char *name = gradebook_row_name(gradebook->sheet, &gradebook->layout, row);
        if (lms && lms->download.hides_members && !student->is_plain &&
            !(row && names_are_alike(name, student->name)))
            return g_strdup_printf(
                "who may be in a group such as %s, whose members %s does not list", student->name,
                lms->title);
    }
    return NULL;
}

static void remark_on_missing(const Gradebook *gradebook, const GPtrArray *results,
                              GPtrArray *remarks)
{
    for (size_t i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        bool has_name = result->name && !g_str_equal(result->name, result->student);
        if (!gradebook->rows[i] && !is_kept(gradebook, i))
            strings_add(remarks, "Missing from the gradebook: %s%s%s", result->student,
                        has_name ? ", " : "", has_name ? result->name : "");
    }
}

GBytes *gradebook_fill(const Gradebook *gradebook, const GPtrArray *results, Disclosure disclosure,
                       GPtrArray *remarks)
{
    const Sheet *sheet = gradebook->sheet;
    GradebookWriter filling = {gradebook, disclosure, decimal_mark(gradebook), .remarks = remarks};
    g_autofree char *against_zeros = reason_against_zeros(gradebook);
    bool is_for_some = false;
    for (size_t i = 0; i < results->len; i++)
        is_for_some |= is_kept(gradebook, i);
    int summary_index = (int)remarks->len;
    for (size_t row = 0; row < sheet->rows->len; row++) {
        size_t owner = gradebook->owners[row].student;
        if (!gradebook_is_student_row(sheet, &gradebook->layout, row))
            continue;
        // The file may be older than the others' grades, and would take those back.
        if (owner == NOBODY ? is_for_some && !gradebook->owners[row].doubt
                            : is_kept(gradebook, owner)) {
            sheet_drop_row(gradebook->sheet, row);
            continue;
        }
        const char *reason = reason_to_leave(gradebook, row, results);
        if (!reason && owner == NOBODY)
            reason = against_zeros;
        filling.filled += !reason;
        if (reason) {
            remark_on_row(gradebook, row, "Left untouched", reason, remarks);
        } else if (owner != NOBODY) {
            fill_row(&filling, row, results->pdata[owner]);
        } else {
            sheet_edit(gradebook->sheet, row, gradebook->layout.grade_column, "0");
            remark_on_row(gradebook, row, "Given 0", "who handed in nothing", remarks);
        }
    }
    remark_on_missing(gradebook, results, remarks);
    if (gradebook->layout.lms->gradebook.upload_advice)
        g_ptr_array_add(remarks, g_strdup(gradebook->layout.lms->gradebook.upload_advice));
    g_ptr_array_insert(remarks, summary_index,
                       summarize(gradebook, filling.filled, filling.replaced));
    return sheet_fill(gradebook->sheet);
}

// A team is as late as its least late member.
void gradebook_read_lateness(const Gradebook *gradebook, const LatePolicy *policy,
                             const GPtrArray *results)
{
    const LmsLateness *told = &gradebook->layout.lms->lateness;
    if (!told->of_row)
        return;
    g_autofree bool *is_told = g_new0(bool, results->len);
    for (size_t row = 0; row < gradebook->sheet->rows->len; row++) {
        RowOwner owner = gradebook->owners[row];
        if (owner.student == NOBODY || owner.doubt || is_kept(gradebook, owner.student))
            continue;
        Result *result = results->pdata[owner.student];
        Lateness lateness = told->of_row(gradebook->sheet, &gradebook->layout, row, policy);
        if (lateness.source != LATE_BY_WORKSHEET)
            continue;
        bool is_dated = result->lateness.source == LATE_BY_TIME && result->lateness.days > 0;
        if (is_told[owner.student] ? lateness.days < result->lateness.days : !is_dated)
            result->lateness = lateness;
        is_told[owner.student] = !is_dated;
    }
}
