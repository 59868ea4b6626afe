// Each distinct expected line gets a small integer, its kind. A printed line only looks its kind
// up, so a program cannot flood the table.
#include "grade/compare/diff.h"

#include "grade/compare/matcher.h"

#define KIND_UNEXPECTED 0
#define KEY_CHUNK_BYTES 65536

// So many lines are held, from a little before the first difference.
#define WINDOW_LINES 65536
#define LEAD_LINES 16

// With no more different lines than this, and each about twice, two may be equal by chance.
#define FEW_KINDS 4

// What asking the matcher costs beyond the bytes of the two lines, in comparisons of kinds.
#define MATCHER_COST 100

typedef struct {
    DiffSide *side;
    LineReader *reader;
    size_t capacity;      // of its arrays
    uint32_t *kinds;      // of each line
    uint32_t end;         // the lines from here on are blank ones at the very end
    uint32_t *candidates; // the lines that are worth aligning
} DiffInput;

typedef struct {
    Diff *diff;
    Matcher *matcher;
    bool kinds_decide; // lines are equal just if their kinds are
    uint32_t kind_count;
    DiffInput expected, actual;
    Hunk rest; // what is not aligned yet
} DiffBuilder;

Line diff_line(const DiffSide *side, size_t index)
{
    return index < side->count ? side->lines[index] : NO_LINE;
}

static DiffInput input_new(DiffSide *side, Matcher *matcher, Slice text)
{
    size_t capacity = 1, most = matcher->rules->any_order ? SIZE_MAX : WINDOW_LINES;
    for (size_t i = 0; i < text.length && capacity < most; i++)
        capacity += text.data[i] == '\n';
    LineReader *reader = line_reader_new(matcher->rules, text, &matcher->effort);
    *side = (DiffSide){g_new(Line, capacity), 0, reader->start};
    return (DiffInput){
        side, reader, capacity, g_new(uint32_t, capacity), 0, g_new(uint32_t, capacity)};
}

static void input_clear(DiffInput *input)
{
    line_reader_free(input->reader);
    g_free(input->kinds);
    g_free(input->candidates);
}

static void input_add_current(DiffInput *input, uint32_t kind)
{
    DiffSide *side = input->side;
    side->lines[side->count] = input->reader->line;
    input->kinds[side->count++] = kind;
    if (input->reader->key.length > 0 ||
        (side->count == input->capacity && slice_trim(input->reader->rest).length > 0))
        input->end = side->count;
}

static bool input_next(const DiffInput *input)
{
    return input->side->count < input->capacity && line_reader_next(input->reader);
}

static void input_go_back(const DiffInput *input, const LineReader *earlier)
{
    input->reader->rest = earlier->rest;
    input->reader->last_taken = earlier->last_taken;
}

// Moves both readers to a little before the first difference.
static void skip_equal_start(DiffBuilder *work)
{
    LineReader *expected = work->expected.reader, *actual = work->actual.reader;
    LineReader older[] = {*expected, *actual}, newer[] = {*expected, *actual};
    for (size_t count = 1; line_reader_next(expected) && line_reader_next(actual) &&
                           matcher_accepts(work->matcher, expected, actual);
         count++) {
        if (count % LEAD_LINES == 0) {
            memcpy(older, newer, sizeof older);
            newer[0] = *expected;
            newer[1] = *actual;
        }
    }
    input_go_back(&work->expected, &older[0]);
    input_go_back(&work->actual, &older[1]);
}

static guint key_hash(const void *key)
{
    const Slice *slice = key;
    guint hash = 2166136261; // FNV-1a
    for (size_t i = 0; i < slice->length; i++)
        hash = (hash ^ (guchar)slice->data[i]) * 16777619;
    return hash;
}

static gboolean key_equal(const void *a, const void *b)
{
    return slice_equal(*(const Slice *)a, *(const Slice *)b);
}

// The reader's key, made to last. Most are a part of their line already.
static Slice lasting_key(const LineReader *reader, GStringChunk *copies)
{
    Slice key = reader->key;
    if (key.data != reader->line.data)
        key.data = g_string_chunk_insert_len(copies, key.data, (gssize)key.length);
    return key;
}

// `kinds` is a set of elements of `keys`, whose indexes are the kinds.
static uint32_t kind_of(Slice key, GHashTable *kinds, const Slice *keys)
{
    const Slice *known = g_hash_table_lookup(kinds, &key);
    return known ? (uint32_t)(known - keys) : KIND_UNEXPECTED;
}

static void read_lines(DiffBuilder *work)
{
    g_autoptr(GHashTable) kinds = g_hash_table_new(key_hash, key_equal);
    g_autoptr(GStringChunk) copies = g_string_chunk_new(KEY_CHUNK_BYTES);
    g_autofree Slice *keys = g_new(Slice, work->expected.capacity + 1);
    work->kind_count = KIND_UNEXPECTED + 1;
    for (LineReader *reader = work->expected.reader; input_next(&work->expected);) {
        uint32_t kind = kind_of(reader->key, kinds, keys);
        if (kind == KIND_UNEXPECTED) {
            kind = work->kind_count++;
            keys[kind] = lasting_key(reader, copies);
            g_hash_table_add(kinds, &keys[kind]);
        }
        input_add_current(&work->expected, kind);
        if (work->matcher->rules->patterns && pattern_is_template(reader->text))
            work->kinds_decide = false;
    }
    for (LineReader *reader = work->actual.reader; input_next(&work->actual);)
        input_add_current(&work->actual, kind_of(reader->key, kinds, keys));
}

static bool lines_equal(DiffBuilder *work, uint32_t expected, uint32_t actual, size_t *cost)
{
    if (work->kinds_decide)
        return work->expected.kinds[expected] == work->actual.kinds[actual];
    Line wanted = diff_line(work->expected.side, expected);
    Line printed = diff_line(work->actual.side, actual);
    *cost = MATCHER_COST + wanted.length + printed.length;
    line_reader_revisit(work->expected.reader, wanted);
    line_reader_revisit(work->actual.reader, printed);
    return matcher_accepts(work->matcher, work->expected.reader, work->actual.reader);
}

static bool candidates_equal(void *data, uint32_t expected, uint32_t actual, size_t *cost)
{
    DiffBuilder *work = data;
    return lines_equal(work, work->expected.candidates[expected], work->actual.candidates[actual],
                       cost);
}

static void add_hunk(Diff *diff, Hunk hunk)
{
    if (hunk.expected.count > 0 || hunk.actual.count > 0)
        g_array_append_val(diff->hunks, hunk);
}

static void pair_candidates(void *data, uint32_t expected, uint32_t actual)
{
    DiffBuilder *work = data;
    add_hunk(work->diff, hunk_take_through(&work->rest, work->expected.candidates[expected],
                                           work->actual.candidates[actual]));
}

static uint32_t *count_kinds(const DiffBuilder *work, const DiffInput *input, Range range)
{
    uint32_t *counts = g_new0(uint32_t, work->kind_count);
    for (uint32_t i = range.start; i < range.start + range.count; i++)
        counts[input->kinds[i]]++;
    return counts;
}

// A line that the other side lacks altogether is a difference wherever it stands. Leaving such
// lines out makes a flood of debugging output, or a wholly different text, cost nothing to align.
static Range choose_candidates(const DiffBuilder *work, DiffInput *input, Range range,
                               const DiffInput *other, Range other_range)
{
    g_autofree uint32_t *other_counts = count_kinds(work, other, other_range);
    Range chosen = {0, 0};
    for (uint32_t i = range.start; i < range.start + range.count; i++) {
        if (!work->kinds_decide || other_counts[input->kinds[i]] > 0)
            input->candidates[chosen.count++] = i;
    }
    return chosen;
}

// Whether the one line left of the output is an unfinished start of the next expected line.
static bool ends_within_line(DiffBuilder *work, Hunk rest)
{
    Line last = diff_line(work->actual.side, rest.actual.start);
    if (rest.actual.count != 1 || rest.expected.count < 2 || line_ending(last).length > 0)
        return false;
    line_reader_revisit(work->expected.reader, diff_line(work->expected.side, rest.expected.start));
    line_reader_revisit(work->actual.reader, last);
    Slice wanted = work->expected.reader->key, printed = work->actual.reader->key;
    return slice_equal(printed, (Slice){wanted.data, MIN(wanted.length, printed.length)});
}

static void align_rest(DiffBuilder *work)
{
    Range *expected = &work->rest.expected, *actual = &work->rest.actual;
    size_t cost;
    while (expected->count > 0 && actual->count > 0 &&
           lines_equal(work, expected->start + expected->count - 1,
                       actual->start + actual->count - 1, &cost)) {
        expected->count--;
        actual->count--;
    }
    Hunk candidates = {choose_candidates(work, &work->expected, *expected, &work->actual, *actual),
                       choose_candidates(work, &work->actual, *actual, &work->expected, *expected)};
    align(candidates, candidates_equal, pair_candidates, work);
}

static bool are_few_answers(const DiffBuilder *work)
{
    uint32_t kinds = work->kind_count - 1, count = work->diff->expected.count;
    bool is_so = count == work->diff->actual.count && count < WINDOW_LINES && kinds <= FEW_KINDS &&
                 2 * kinds <= count;
    for (uint32_t i = 0; is_so && i < count; i++)
        is_so = work->actual.kinds[i] != KIND_UNEXPECTED;
    return is_so;
}

static void pair_by_position(DiffBuilder *work, uint32_t first)
{
    size_t cost;
    for (uint32_t i = first; i < work->diff->actual.count; i++)
        if (!lines_equal(work, i, i, &cost))
            add_hunk(work->diff, (Hunk){{i, 1}, {i, 1}});
}

static void diff_in_order(DiffBuilder *work)
{
    Diff *diff = work->diff;
    size_t cost;
    uint32_t same = 0, shorter = MIN(diff->expected.count, diff->actual.count);
    while (same < shorter && lines_equal(work, same, same, &cost))
        same++;
    if (work->matcher->effort.gave_up && !diff->gave_up) {
        diff->gave_up = true;
        diff->gave_up_at = diff_line(&diff->actual, same).number;
    }
    diff->expected.count = MAX(work->expected.end, same);
    diff->actual.count = MAX(work->actual.end, same);

    Hunk rest = {{same, diff->expected.count - same}, {same, diff->actual.count - same}};
    if (rest.expected.count == 0 && rest.actual.count == 0)
        return;
    diff->is_by_position = are_few_answers(work);
    if (diff->is_by_position) {
        pair_by_position(work, same);
        return;
    }
    diff->cut_short = rest.actual.count == 0 || ends_within_line(work, rest);
    work->rest = rest;
    if (!diff->cut_short)
        align_rest(work);
    add_hunk(diff, work->rest);
}

// Where one side has run ahead, its last lines in the window only seem to have no partners.
static void catch_up(DiffBuilder *work)
{
    GArray *hunks = work->diff->hunks;
    Hunk last = hunks->len > 1 ? g_array_index(hunks, Hunk, hunks->len - 1) : (Hunk){0};
    const DiffInput *behind = last.expected.count == 0 ? &work->expected : &work->actual;
    Range gap = behind == &work->expected ? last.expected : last.actual;
    if (hunks->len < 2 || gap.count > 0 || gap.start < WINDOW_LINES)
        return;
    g_array_set_size(hunks, hunks->len - 1);
    for (uint32_t i = 0; i < last.expected.count + last.actual.count; i++)
        work->diff->beyond += !line_reader_next(behind->reader);
}

static void count_beyond(DiffBuilder *work)
{
    catch_up(work);
    LineReader *expected = work->expected.reader, *actual = work->actual.reader;
    for (;;) {
        bool has_expected = line_reader_next(expected), has_actual = line_reader_next(actual);
        if (!has_expected && !has_actual)
            return;
        work->diff->beyond += has_expected && has_actual
                                  ? !matcher_accepts(work->matcher, expected, actual)
                                  : expected->key.length + actual->key.length > 0;
    }
}

// The runs (Range) of lines for which `other` has no partner left. A blank line at the very end
// needs no partner, but may be one.
static GArray *find_unpartnered(const DiffBuilder *work, const DiffInput *input,
                                const DiffInput *other)
{
    g_autofree uint32_t *partners = count_kinds(work, other, (Range){0, other->side->count});
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(Range));
    for (uint32_t i = 0; i < input->end; i++) {
        Range *last = runs->len > 0 ? &g_array_index(runs, Range, runs->len - 1) : NULL;
        if (partners[input->kinds[i]] > 0)
            partners[input->kinds[i]]--;
        else if (last && last->start + last->count == i)
            last->count++;
        else
            g_array_append_vals(runs, &(Range){i, 1}, 1);
    }
    return runs;
}

static void diff_in_any_order(DiffBuilder *work)
{
    g_autoptr(GArray) extra = find_unpartnered(work, &work->actual, &work->expected);
    g_autoptr(GArray) missing = find_unpartnered(work, &work->expected, &work->actual);
    work->diff->expected.count = work->expected.end;
    work->diff->actual.count = work->actual.end;
    for (guint i = 0; i < extra->len; i++)
        add_hunk(work->diff, (Hunk){.actual = g_array_index(extra, Range, i)});
    for (guint i = 0; i < missing->len; i++)
        add_hunk(work->diff, (Hunk){g_array_index(missing, Range, i), {work->actual.end, 0}});
}

static bool lacks_last_newline(Slice text)
{
    return text.length > 0 && text.data[text.length - 1] != '\n';
}

Diff *diff_new(const CompareRules *rules, Slice expected, Slice actual)
{
    Diff *diff = g_new0(Diff, 1);
    diff->hunks = g_array_new(FALSE, FALSE, sizeof(Hunk));
    g_autoptr(Matcher) matcher = matcher_new(rules);
    DiffBuilder work = {diff, matcher, .kinds_decide = rules->tolerance_kind == TOLERANCE_NONE};
    work.expected = input_new(&diff->expected, matcher, expected);
    work.actual = input_new(&diff->actual, matcher, actual);

    // Where any line may come last, the lack of a last newline is the text's, not that line's.
    work.expected.reader->assume_line_ended = work.actual.reader->assume_line_ended =
        rules->any_order && lacks_last_newline(expected) && lacks_last_newline(actual);

    bool is_long =
        !rules->any_order && MAX(work.expected.capacity, work.actual.capacity) == WINDOW_LINES;
    if (is_long)
        skip_equal_start(&work);
    read_lines(&work);
    diff->gave_up = matcher->effort.gave_up;
    diff->gave_up_at = work.actual.reader->gave_up_at;
    (rules->any_order ? diff_in_any_order : diff_in_order)(&work);
    if (is_long)
        count_beyond(&work);
    input_clear(&work.expected);
    input_clear(&work.actual);
    return diff;
}

void diff_free(Diff *diff)
{
    g_array_unref(diff->hunks);
    FREE_ALL(diff->expected.lines, diff->actual.lines, diff);
}
