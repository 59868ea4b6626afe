#include "report/class/tally.h"

#include "report/feedback.h"
#include "report/mistake.h"

// A case is suspect when this share of those who ran it, and this many, make one mistake in it.
#define SUSPECT_PERCENT 80
#define SUSPECT_MIN_STUDENTS 3

bool program_ran(Verdict verdict)
{
    return verdict != VERDICT_BUILD_FAILED && verdict != VERDICT_NO_SUBMISSION &&
           verdict != VERDICT_BLOCKED && verdict_has_score(verdict);
}

bool counts_in_pass_rate(Verdict verdict)
{
    return program_ran(verdict) || verdict == VERDICT_BLOCKED;
}

static CaseTally *count_case(Tally *tally, const CaseResult *graded)
{
    CaseTally *counts = g_hash_table_lookup(tally->by_name, graded->name);
    if (!counts) {
        counts = g_new(CaseTally, 1);
        *counts = (CaseTally){.sample = graded, .index = tally->cases->len};
        g_ptr_array_add(tally->cases, counts);
        tally->extra_points += graded->extra_credit ? graded->max_score : 0;
        g_hash_table_insert(tally->by_name, graded->name, counts);
    }
    counts->ran += counts_in_pass_rate(graded->verdict);
    counts->passed += graded->verdict == VERDICT_PASS;
    return counts;
}

static void mistake_free(void *data)
{
    SharedMistake *mistake = data;
    g_array_unref(mistake->students);
    g_array_unref(mistake->cases);
    g_array_unref(mistake->places);
    g_free(mistake);
}

// Finds a tally's mistakes and their places while it is being made.
typedef struct {
    GHashTable *mistakes; // by key
    GHashTable *places;   // by the case's index and the key: an index into SharedMistake.places
} MistakeIndex;

static SharedMistake *find_mistake(Tally *tally, MistakeIndex *index, const char *key,
                                   const CaseResult *graded)
{
    SharedMistake *mistake = g_hash_table_lookup(index->mistakes, key);
    if (!mistake) {
        mistake = g_new(SharedMistake, 1);
        *mistake = (SharedMistake){graded, g_array_new(FALSE, FALSE, sizeof(guint)),
                                   g_array_new(FALSE, FALSE, sizeof(guint)),
                                   g_array_new(FALSE, FALSE, sizeof(MistakePlace))};
        g_ptr_array_add(tally->mistakes, mistake);
        g_hash_table_insert(index->mistakes, g_strdup(key), mistake);
    }
    return mistake;
}

static MistakePlace *find_place(SharedMistake *mistake, MistakeIndex *index, const char *key,
                                const CaseTally *counts)
{
    char *place_key = g_strdup_printf("%zu %s", counts->index, key);
    void *position = GUINT_TO_POINTER(mistake->places->len);
    void *known;
    if (g_hash_table_lookup_extended(index->places, place_key, NULL, &known))
        position = known;
    else
        g_array_append_vals(mistake->places, &(MistakePlace){counts, .first_line = SIZE_MAX}, 1);
    g_hash_table_insert(index->places, place_key, position);
    return &g_array_index(mistake->places, MistakePlace, GPOINTER_TO_UINT(position));
}

static void count_mistake(Tally *tally, MistakeIndex *index, guint student,
                          const CaseResult *graded, const CaseTally *counts)
{
    g_autofree char *key = mistake_key(graded);
    if (!key || !program_ran(graded->verdict))
        return;
    SharedMistake *mistake = find_mistake(tally, index, key, graded);
    GArray *students = mistake->students;
    if (students->len == 0 || g_array_index(students, guint, students->len - 1) != student) {
        g_array_append_val(students, student);
        g_array_append_vals(mistake->cases, &(guint){(guint)counts->index}, 1);
    }

    MistakePlace *place = find_place(mistake, index, key, counts);
    size_t line = mistake_line(graded);
    place->students++;
    place->first_line = MIN(place->first_line, line);
    place->last_line = MAX(place->last_line, line);
}

static void mark_suspects(const SharedMistake *mistake)
{
    for (guint i = 0; i < mistake->places->len; i++) {
        MistakePlace *place = &g_array_index(mistake->places, MistakePlace, i);
        place->suspect = place->students >= SUSPECT_MIN_STUDENTS &&
                         place->students * 100 >= place->in->ran * SUSPECT_PERCENT;
    }
}

static int more_students_first(const void *a, const void *b)
{
    return (int)(*(SharedMistake *const *)b)->students->len -
           (int)(*(SharedMistake *const *)a)->students->len;
}

static int lower_points_first(const void *a, const void *b)
{
    return (*(const Points *)a > *(const Points *)b) - (*(const Points *)a < *(const Points *)b);
}

static Points unmarked_points(const Result *result)
{
    Points points = 0;
    for (guint i = 0; i < result->marks->len; i++) {
        const StaffMark *mark = result->marks->pdata[i];
        points += mark->is_given ? 0 : mark->most;
    }
    return points;
}

static void count_scores(Tally *tally, const GPtrArray *results)
{
    Points sum = 0;
    for (guint i = 0; i < results->len; i++) {
        const Result *result = results->pdata[i];
        Points max_score = result_max_score(result);
        tally->max_score = MAX(tally->max_score, max_score);
        if (result->error)
            continue;
        Points score = result_score(result), unmarked = unmarked_points(result);
        tally->unmarked_points = MAX(tally->unmarked_points, unmarked);
        g_array_append_val(tally->scores, score);
        tally->full_marks += score >= max_score;
        sum += score;
    }
    guint count = tally->scores->len;
    if (count == 0)
        return;
    g_array_sort(tally->scores, lower_points_first);
    const Points *scores = &g_array_index(tally->scores, Points, 0);
    const Points hundredth = POINTS_ONE / 100;
    tally->mean = (sum / count + hundredth / 2) / hundredth * hundredth;
    tally->median = (scores[(count - 1) / 2] + scores[count / 2]) / 2;
}

Tally *tally_new(const GPtrArray *results)
{
    Tally *tally = g_new0(Tally, 1);
    tally->scores = g_array_new(FALSE, FALSE, sizeof(Points));
    tally->cases = g_ptr_array_new_with_free_func(g_free);
    tally->mistakes = g_ptr_array_new_with_free_func(mistake_free);
    tally->by_name = g_hash_table_new(g_str_hash, g_str_equal);
    count_scores(tally, results);

    g_autoptr(GHashTable) mistakes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint student = 0; student < results->len; student++) {
        const GPtrArray *cases = ((const Result *)results->pdata[student])->cases;
        for (guint i = 0; i < cases->len; i++)
            count_mistake(tally, &(MistakeIndex){mistakes, places}, student, cases->pdata[i],
                          count_case(tally, cases->pdata[i]));
    }
    for (guint i = 0; i < tally->mistakes->len; i++)
        mark_suspects(tally->mistakes->pdata[i]);
    g_ptr_array_sort(tally->mistakes, more_students_first);
    return tally;
}

void tally_free(Tally *tally)
{
    g_array_unref(tally->scores);
    g_ptr_array_unref(tally->cases);
    g_ptr_array_unref(tally->mistakes);
    g_hash_table_unref(tally->by_name);
    g_free(tally);
}

int case_pass_percent(const CaseTally *counts)
{
    if (counts->passed == 0 || counts->passed == counts->ran)
        return counts->passed ? 100 : 0;
    int rounded = (int)((counts->passed * 100 + counts->ran / 2) / counts->ran);
    return CLAMP(rounded, 1, 99);
}

const CaseResult **tally_align(const Tally *tally, const Result *result)
{
    const CaseResult **aligned = g_new0(const CaseResult *, tally->cases->len);
    for (guint i = 0; i < result->cases->len; i++) {
        const CaseResult *graded = result->cases->pdata[i];
        const CaseTally *counts = g_hash_table_lookup(tally->by_name, graded->name);
        aligned[counts->index] = graded;
    }
    return aligned;
}

char *mistake_headline(const SharedMistake *mistake, char quote)
{
    size_t line = mistake_line(mistake->sample);
    for (guint i = 0; i < mistake->places->len; i++) {
        const MistakePlace *place = &g_array_index(mistake->places, MistakePlace, i);
        if (place->first_line != line || place->last_line != line)
            line = 0;
    }
    return mistake_describe(mistake->sample, mistake->students->len, line, quote);
}

char *mistake_place_warning(const MistakePlace *place)
{
    return g_strdup_printf("%zu of %zu students fail %s in the same way; check the case, and what "
                           "the assignment says about it",
                           place->students, place->in->ran, place->in->sample->name);
}

const char *student_trouble(const Result *result)
{
    if (result->error)
        return "no score";
    const CaseResult *first = result->cases->len ? result->cases->pdata[0] : NULL;
    if (first && result->build_message)
        return verdict_words(first->verdict);
    return NULL;
}

char *student_label(const Result *result)
{
    if (!result->name || !*result->name || g_str_equal(result->name, result->student))
        return g_strdup(result->student);
    return g_strdup_printf("%s (%s)", result->name, result->student);
}

bool student_needs_review(const Result *result)
{
    for (guint i = 0; i < result->findings->len; i++)
        if (finding_awaits_review(result, result->findings->pdata[i]))
            return true;
    return false;
}

const char *student_bypass(const Result *result)
{
    for (guint i = 0; i < result->cases->len; i++) {
        const Failure *failure = ((const CaseResult *)result->cases->pdata[i])->failure;
        if (failure && (failure->cause.kind == CAUSE_TESTS_BYPASSED ||
                        failure->cause.kind == CAUSE_MEMORY_CHECK_BYPASSED))
            return failure->diagnosis;
    }
    return NULL;
}

const char *student_status(const Result *result)
{
    if (!result->error && result_has_conflict(result))
        return "conflict";
    if (!result->error && result_program_is_in_doubt(result))
        return "program in doubt";
    if (student_bypass(result))
        return "checks bypassed";
    if (!result->error && result_is_unmarked(result))
        return "unmarked";
    if (result_has_stale_mark(result))
        return "changed since marked";
    return student_trouble(result) ?: student_needs_review(result) ? "review" : NULL;
}
