#include "course/marks/history.h"

#include "base/digest.h"
#include "base/disk.h"
#include "base/sizes.h"
#include "base/version.h"
#include "report/json.h"

#define HISTORY_MAX_BYTES GB

enum {
    ID_DIGITS = 12
};

static const char *const EFFECT_NAMES[] = {[DECISION_COUNTS] = "counts",
                                           [DECISION_CONFLICTS] = "conflicts",
                                           [DECISION_REPEATS] = "repeats"};

// `key` must outlive `lists`.
static void lists_add(History *history, GHashTable *lists, const char *key, const void *item)
{
    if (!g_hash_table_contains(lists, key))
        g_hash_table_insert(lists, (char *)key, arena_array(history->arena));
    g_ptr_array_add(g_hash_table_lookup(lists, key), (void *)item);
}

static const GPtrArray *lists_get(GHashTable *lists, const char *key)
{
    static const GPtrArray none = {0};
    return g_hash_table_lookup(lists, key) ?: &none;
}

History *history_new(Arena *arena)
{
    History *history = ARENA_NEW(arena, History);
    *history = (History){
        .text =
            arena_keep(arena, g_string_new(NULL), (GDestroyNotify)g_autoptr_cleanup_gstring_free),
        .decisions = arena_array(arena),
        .records = arena_array(arena),
        .arena = arena,
        .by_id = arena_table(arena),
        .by_key = arena_table(arena),
        .by_student = arena_table(arena),
        .submissions = arena_table(arena),
    };
    return history;
}

const char *history_keep(History *history, const char *text)
{
    return text && *text ? arena_copy(history->arena, text) : NULL;
}

static char *record_key(const char *student, const char *item, const char *part)
{
    g_autofree char *folded = g_utf8_casefold(item, -1);
    return g_strconcat(student, "\n", folded, "\n", part, NULL);
}

static MarkRecord *make_record(History *history, const char *student, const Decision *decision)
{
    g_autofree char *key = record_key(student, decision->item, decision->part);
    MarkRecord *record = g_hash_table_lookup(history->by_key, key);
    if (record)
        return record;
    record = ARENA_NEW(history->arena, MarkRecord);
    *record = (MarkRecord){student, decision->item, decision->part, arena_array(history->arena),
                           .rivals = arena_array(history->arena)};
    g_hash_table_insert(history->by_key, (char *)history_keep(history, key), record);
    g_ptr_array_add(history->records, record);
    lists_add(history, history->by_student, student, record);
    return record;
}

static void replay(MarkRecord *record, const Decision *decision)
{
    g_ptr_array_add(record->decisions, (void *)decision);
    if (decision->effect == DECISION_REPEATS)
        return;
    for (guint i = record->rivals->len; i-- > 0;) {
        const Decision *rival = record->rivals->pdata[i];
        if (decision->settles || decisions_agree(rival, decision) ||
            (rival->draft && g_strcmp0(rival->draft, decision->draft) == 0))
            g_ptr_array_remove_index(record->rivals, i);
    }
    record->latest = decision;
    if (decision->effect == DECISION_COUNTS)
        record->current = decision;
    else
        g_ptr_array_add(record->rivals, (void *)decision);
}

static const char *take_text(History *history, const json_t *string)
{
    g_autofree char *safe = json_text(string);
    return history_keep(history, safe);
}

static const char *text_at(History *history, const json_t *object, const char *key)
{
    return take_text(history, json_object_get(object, key));
}

static bool take_decision(History *history, const json_t *object)
{
    const json_t *list = json_object_get(object, "students");
    const char **students = arena_take(history->arena, g_new0(char *, json_array_size(list) + 1));
    for (size_t i = 0; i < json_array_size(list); i++)
        students[i] = take_text(history, json_array_get(list, i));
    Decision *decision = ARENA_NEW(history->arena, Decision);
    g_ptr_array_add(history->decisions, decision);
    *decision = (Decision){
        .students = students,
        .item = text_at(history, object, "item"),
        .part = text_at(history, object, "part"),
        .value = text_at(history, object, "value"),
        .comment = text_at(history, object, "comment"),
        .submission = text_at(history, object, "submission"),
        .settles = json_is_true(json_object_get(object, "settles")),
        .file = text_at(history, object, "file"),
        .line = (size_t)json_integer_value(json_object_get(object, "line")),
        .sheet = text_at(history, object, "sheet"),
        .seen = text_at(history, object, "seen"),
        .draft = text_at(history, object, "draft"),
        .revision = (int)json_integer_value(json_object_get(object, "revision")),
        .is_listed = json_is_true(json_object_get(object, "listed")),
        .id = text_at(history, object, "id"),
        .number = history->decisions->len,
    };
    while (g_strcmp0(json_string_at(object, "effect"), EFFECT_NAMES[decision->effect]) != 0)
        if (decision->effect++ == DECISION_REPEATS)
            return false;
    if (!decision->id || !decision->item || !*students)
        return false;
    g_hash_table_insert(history->by_id, (char *)decision->id, decision);
    for (; *students; students++)
        replay(make_record(history, *students, decision), decision);
    return true;
}

// Lines that are read and lines that are added both come through here.
static bool take_line(History *history, const json_t *object)
{
    const char *name = text_at(history, object, "assignment");
    const char *student = text_at(history, object, "student");
    const char *stamp = text_at(history, object, "graded");
    if (name) {
        history->first_name = history->first_name ?: name;
        history->name = name;
        return json_integer_value(json_object_get(object, "format")) == PEGMARK_FORMAT;
    }
    if (!student || !stamp)
        return take_decision(history, object);
    lists_add(history, history->submissions, student, stamp);
    return true;
}

// Takes `object`.
static void append(History *history, json_t *object)
{
    g_autoptr(json_t) line = object;
    json_print(history->text, line, JSON_COMPACT);
    g_string_append_c(history->text, '\n');
    take_line(history, line);
}

History *history_read(Arena *arena, const char *path, GError **error)
{
    History *history = history_new(arena);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return history;
    g_autoptr(GBytes) bytes = disk_read(path, HISTORY_MAX_BYTES, error);
    if (!bytes)
        return NULL;
    Slice rest = slice_of_bytes(bytes), line;
    for (size_t number = 1; slice_next_line(&rest, &line); number++) {
        g_autoptr(json_t) object = json_loadb(line.data, line.length, 0, NULL);
        if (!take_line(history, object) || !history->name)
            return no_result(
                fail(error, FAULT_CALLER,
                     "%s:%zu: this line is damaged, or from a newer pegmark; restore the file",
                     path, number));
        g_string_append_c(g_string_append_len(history->text, line.data, (gssize)line.length), '\n');
    }
    return history;
}

void history_set_name(History *history, const char *name)
{
    if (g_strcmp0(history->name, name) != 0)
        append(history, json_pack("{si ss}", "format", PEGMARK_FORMAT, "assignment", name));
}

size_t history_submission_rank(const History *history, const char *student, const char *stamp)
{
    const GPtrArray *stamps = lists_get(history->submissions, student);
    size_t rank = stamps->len;
    while (rank > 0 && g_strcmp0(stamps->pdata[rank - 1], stamp) != 0)
        rank--;
    return rank;
}

void history_add_submission(History *history, const char *student, const char *stamp)
{
    size_t count = lists_get(history->submissions, student)->len;
    if (count == 0 || history_submission_rank(history, student, stamp) < count)
        append(history, json_pack("{ss ss}", "student", student, "graded", stamp));
}

// It follows from what went before for this one mark, and so not from the order of other marks.
static char *make_id(const Decision *decision, const MarkRecord *record)
{
    const Decision *before = record ? record->decisions->pdata[record->decisions->len - 1] : NULL;
    const char *fields[] = {before ? before->id : NULL,
                            decision->students[0],
                            decision->item,
                            decision->part,
                            decision->value,
                            decision->comment,
                            decision->submission};
    Digest *digest = digest_new();
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        digest_add_string(digest, fields[i]);
    char *id = digest_finish(digest);
    id[ID_DIGITS] = '\0';
    return id;
}

const Decision *history_add(History *history, const Decision *decision)
{
    const MarkRecord *record =
        history_record(history, decision->students[0], decision->item, decision->part);
    bool counts = decision->effect == DECISION_COUNTS;
    g_autofree char *id = make_id(decision, record);
    json_t *students = json_array();
    for (const char *const *student = decision->students; *student; student++)
        json_array_append_new(students, json_string(*student));
    append(history,
           json_pack("{ss so ss ss* ss? ss* ss* ss ss* so* ss* so* ss* ss* ss* so* so*}", "id", id,
                     "students", students, "item", decision->item, "part", decision->part, "value",
                     decision->value, "comment", decision->comment, "submission",
                     decision->submission, "effect", EFFECT_NAMES[decision->effect], "replaces",
                     counts && record && record->current ? record->current->id : NULL, "settles",
                     counts && decision->settles ? json_true() : NULL, "file", decision->file,
                     "line", decision->line ? json_integer((json_int_t)decision->line) : NULL,
                     "sheet", decision->sheet, "seen", decision->seen, "draft", decision->draft,
                     "revision", decision->draft ? json_integer(decision->revision) : NULL,
                     "listed", decision->is_listed ? json_true() : NULL));
    return history->decisions->pdata[history->decisions->len - 1];
}

const Decision *history_decision(const History *history, const char *id)
{
    return id ? g_hash_table_lookup(history->by_id, id) : NULL;
}

const MarkRecord *history_record(const History *history, const char *student, const char *item,
                                 const char *part)
{
    g_autofree char *key = record_key(student, item, part);
    return g_hash_table_lookup(history->by_key, key);
}

const GPtrArray *history_records(const History *history, const char *student)
{
    return lists_get(history->by_student, student);
}

const Decision *record_current_at(const MarkRecord *record, size_t length)
{
    for (guint i = record ? record->decisions->len : 0; i-- > 0;) {
        const Decision *decision = record->decisions->pdata[i];
        if (decision->effect == DECISION_COUNTS && decision->number <= length)
            return decision;
    }
    return NULL;
}

const Decision *record_mark(const MarkRecord *record)
{
    return record && record->current && record->current->value ? record->current : NULL;
}

bool decisions_agree(const Decision *a, const Decision *b)
{
    return g_strcmp0(a ? a->value : NULL, b ? b->value : NULL) == 0 &&
           g_strcmp0(a ? a->comment : NULL, b ? b->comment : NULL) == 0;
}

char *decision_spell(const Decision *decision)
{
    if (!decision || !decision->value)
        return g_strdup("no mark");
    return decision->comment ? g_strdup_printf("%s (%s)", decision->value, decision->comment)
                             : g_strdup(decision->value);
}

char *decision_source(const Decision *decision)
{
    if (!decision->file)
        return g_strdup("an earlier grading");
    return decision->line ? g_strdup_printf("%s:%zu", decision->file, decision->line)
                          : g_strdup(decision->file);
}
