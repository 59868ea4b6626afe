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
        counts = ARENA_NEW(tally->arena, CaseTally);
        *counts = (CaseTally){.sample = graded, .index = tally->cases->len};
        g_ptr_array_add(tally->cases, counts);
        tally->extra_points += graded->extra_credit ? graded->max_score : 0;
        g_hash_table_insert(tally->by_name, graded->name, counts);
    }
    counts->ran += counts_in_pass_rate(graded->verdict);
    counts->passed += graded->verdict == VERDICT_PASS;
    return counts;
}

static GArray *new_array(Tally *tally, guint item_size)
{
    return arena_keep(tally->arena, g_array_new(FALSE, FALSE, item_size),
                      (GDestroyNotify)g_array_unref);
}

// `index` leads from a mistake's key to it, and from that and a case to its place there.
static void count_mistake(Tally *tally, GHashTable *index, guint student, const CaseResult *graded,
                          const CaseTally *counts)
{
    g_autofree char *key = mistake_key(graded);
    if (!key || !program_ran(graded->verdict))
        return;
    SharedMistake *mistake = g_hash_table_lookup(index, key);
    if (!mistake) {
        mistake = ARENA_NEW(tally->arena, SharedMistake);
        *mistake = (SharedMistake){graded, new_array(tally, sizeof(guint)),
                                   new_array(tally, sizeof(guint)), arena_array(tally->arena)};
        g_ptr_array_add(tally->mistakes, mistake);
        g_hash_table_insert(index, g_strdup(key), mistake);
    }
    GArray *students = mistake->students;
    if (students->len == 0 || g_array_index(students, guint, students->len - 1) != student) {
        g_array_append_val(students, student);
        g_array_append_vals(mistake->cases, &(guint){(guint)counts->index}, 1);
    }

    g_autofree char *place_key = g_strdup_printf("%zu %s", counts->index, key);
    MistakePlace *place = g_hash_table_lookup(index, place_key);
    if (!place) {
        place = ARENA_NEW(tally->arena, MistakePlace);
        *place = (MistakePlace){counts, .first_line = SIZE_MAX};
        g_ptr_array_add(mistake->places, place);
        g_hash_table_insert(index, g_steal_pointer(&place_key), place);
    }
    size_t line = mistake_line(graded);
    place->students++;
    place->first_line = MIN(place->first_line, line);
    place->last_line = MAX(place->last_line, line);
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
    FOR_EACH (const StaffMark *, mark, result->marks)
        points += mark->is_given ? 0 : mark->most;
    return points;
}

Points highest_maximum(const GPtrArray *results)
{
    Points highest = 0;
    FOR_EACH (const Result *, result, results)
        highest = MAX(highest, result_max_score(result));
    return highest;
}

static void count_scores(Tally *tally, const GPtrArray *results)
{
    Points sum = 0;
    tally->max_score = highest_maximum(results);
    FOR_EACH (const Result *, result, results) {
        if (result->error)
            continue;
        Points score = result_score(result), unmarked = unmarked_points(result);
        tally->unmarked_points = MAX(tally->unmarked_points, unmarked);
        g_array_append_val(tally->scores, score);
        tally->full_marks += score >= result_max_score(result);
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
    Arena *arena = arena_new();
    Tally *tally = ARENA_NEW(arena, Tally);
    *tally = (Tally){.cases = arena_array(arena),
                     .mistakes = arena_array(arena),
                     .by_name = arena_table(arena),
                     .arena = arena};
    tally->scores = new_array(tally, sizeof(Points));
    count_scores(tally, results);
    g_autoptr(GHashTable) index = string_table_new();
    for (guint student = 0; student < results->len; student++)
        FOR_EACH (const CaseResult *, graded, ((const Result *)results->pdata[student])->cases)
            count_mistake(tally, index, student, graded, count_case(tally, graded));
    g_ptr_array_sort(tally->mistakes, more_students_first);
    return tally;
}

void tally_free(Tally *tally)
{
    arena_free(tally->arena);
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
    FOR_EACH (const CaseResult *, graded, result->cases) {
        const CaseTally *counts = g_hash_table_lookup(tally->by_name, graded->name);
        aligned[counts->index] = graded;
    }
    return aligned;
}

char *mistake_headline(const SharedMistake *mistake, char quote)
{
    size_t line = mistake_line(mistake->sample);
    FOR_EACH (const MistakePlace *, place, mistake->places)
        if (place->first_line != line || place->last_line != line)
            line = 0;
    return mistake_describe(mistake->sample, mistake->students->len, line, quote);
}

char *mistake_place_warning(const MistakePlace *place)
{
    if (place->students < SUSPECT_MIN_STUDENTS ||
        place->students * 100 < place->in->ran * SUSPECT_PERCENT)
        return NULL;
    return g_strdup_printf("%zu of %zu students fail %s in the same way; check the case, and what "
                           "the assignment says about it",
                           place->students, place->in->ran, place->in->sample->name);
}

const char *student_trouble(const Result *result)
{
    if (result->error)
        return "no score";
    return result->build_message ? verdict_words(build_verdict(result)) : NULL;
}

char *student_label(const Result *result)
{
    if (!result->name || !*result->name || g_str_equal(result->name, result->student))
        return g_strdup(result->student);
    return g_strdup_printf("%s (%s)", result->name, result->student);
}

bool student_needs_review(const Result *result)
{
    FOR_EACH (const Finding *, finding, result->findings)
        if (finding_awaits_review(result, finding))
            return true;
    return false;
}

const char *student_bypass(const Result *result)
{
    FOR_EACH (const CaseResult *, graded, result->cases) {
        const Failure *failure = graded->failure;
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
