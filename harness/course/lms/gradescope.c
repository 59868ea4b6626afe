// A Gradescope export names its folders by number, and says in one file who handed each in.
#include "course/lms/gradescope.h"

#include "base/sizes.h"
#include "base/text.h"
#include "course/lms/lms.h"
#include "grade/submission/intake.h"
#include "report/json.h"

#include <yaml.h>

#define GRADESCOPE_INDEX "submission_metadata.yml"

enum {
    INDEX_MAX_DEPTH = 64,
    INDEX_MAX_MB = SUBMISSION_PACKED_MAX_MB,
};

// How deep each thing lies: submission_1: {:submitters: [{:name: ...}], :created_at: ...}
enum {
    DEPTH_FOLDERS = 1,
    DEPTH_FOLDER = 2,
    DEPTH_SUBMITTER = 4
};

typedef struct {
    char *folder, *name, *sid, *email;
    int64_t created_us;
} Submitter;

typedef struct {
    struct {
        bool is_mapping, has_key;
        char *key;
    } levels[INDEX_MAX_DEPTH + 1];
    size_t depth;
    GArray *submitters;
    size_t first_of_folder; // the submitters from here on are of the folder being read
    int64_t created_us;
} Index;

static void submitter_clear(void *data)
{
    Submitter *submitter = data;
    FREE_ALL(submitter->folder, submitter->name, submitter->sid, submitter->email);
}

// Ruby writes "2024-03-10 01:30:00.000000000 -08:00". Gives 0 for what is not a time.
static int64_t parse_time_us(const char *text)
{
    g_autoptr(GString) iso = g_string_new(text);
    const char *zone = strrchr(text, ' ');
    if (zone && zone != strchr(text, ' '))
        g_string_erase(iso, zone - text, 1);
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(iso->str, utc);
    return time ? g_date_time_to_unix(time) * G_USEC_PER_SEC + g_date_time_get_microsecond(time)
                : 0;
}

static bool key_is(const Index *index, size_t depth, const char *key)
{
    return index->levels[depth].has_key && g_str_equal(index->levels[depth].key, key);
}

static bool in_submitter(const Index *index)
{
    return index->depth == DEPTH_SUBMITTER && index->levels[DEPTH_FOLDERS].has_key &&
           key_is(index, DEPTH_FOLDER, ":submitters");
}

static void take_value(Index *index, const char *value)
{
    if (index->depth == DEPTH_FOLDER && key_is(index, DEPTH_FOLDER, ":created_at"))
        index->created_us = parse_time_us(value);
    if (!in_submitter(index) || !*value)
        return;
    Submitter *submitter = &g_array_index(index->submitters, Submitter, index->submitters->len - 1);
    char **field = key_is(index, DEPTH_SUBMITTER, ":name")    ? &submitter->name
                   : key_is(index, DEPTH_SUBMITTER, ":sid")   ? &submitter->sid
                   : key_is(index, DEPTH_SUBMITTER, ":email") ? &submitter->email
                                                              : NULL;
    if (field && !*field)
        *field = g_strdup(value);
}

// Each finished node is a key or a value in turn. `text` is "" for all but a scalar.
static void finish_node(Index *index, const char *text)
{
    if (!index->levels[index->depth].is_mapping)
        return;
    if (index->levels[index->depth].has_key) {
        take_value(index, text);
    } else {
        g_free(index->levels[index->depth].key);
        index->levels[index->depth].key = g_strdup(text);
    }
    index->levels[index->depth].has_key = !index->levels[index->depth].has_key;
}

static void enter(Index *index, bool is_mapping)
{
    index->depth++;
    index->levels[index->depth].is_mapping = is_mapping;
    index->levels[index->depth].has_key = false;
    if (in_submitter(index)) {
        Submitter submitter = {.folder = g_strdup(index->levels[DEPTH_FOLDERS].key)};
        g_array_append_val(index->submitters, submitter);
    }
}

static void leave(Index *index)
{
    if (index->depth == DEPTH_FOLDER) {
        for (; index->first_of_folder < index->submitters->len; index->first_of_folder++)
            g_array_index(index->submitters, Submitter, index->first_of_folder).created_us =
                index->created_us;
        index->created_us = 0;
    }
    index->depth--;
    finish_node(index, "");
}

// The index holds every past result too, so it is read as events and never kept as a tree.
static bool read_events(yaml_parser_t *parser, Index *index, GError **error)
{
    for (yaml_event_type_t type = YAML_NO_EVENT; type != YAML_STREAM_END_EVENT;) {
        yaml_event_t event;
        if (index->depth == INDEX_MAX_DEPTH || !yaml_parser_parse(parser, &event))
            return fail(error, FAULT_CALLER, "%s:%zu: %s; export the submissions again",
                        GRADESCOPE_INDEX, parser->mark.line + 1,
                        parser->problem ? parser->problem : "it is nested too deeply");
        type = event.type;
        if (type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT)
            enter(index, type == YAML_MAPPING_START_EVENT);
        else if (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT)
            leave(index);
        else if (type == YAML_SCALAR_EVENT)
            finish_node(index, (const char *)event.data.scalar.value);
        else if (type == YAML_ALIAS_EVENT)
            finish_node(index, "");
        yaml_event_delete(&event);
    }
    return true;
}

static bool read_index(const Listing *listing, size_t entry, GArray *submitters, GError **error)
{
    g_autoptr(GBytes) bytes = listing->read(entry, INDEX_MAX_MB * MB, listing->context);
    size_t length = slice_of_bytes(bytes).length;
    if (length <= MAGIC_BYTES || length == INDEX_MAX_MB * MB)
        return fail(error, FAULT_CALLER,
                    "%s is empty, unreadable or larger than %d MB; export the submissions again",
                    GRADESCOPE_INDEX, INDEX_MAX_MB);
    Slice text = slice_of_bytes(bytes);
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.data, text.length);
    Index index = {.submitters = submitters};
    bool read = read_events(&parser, &index, error);
    yaml_parser_delete(&parser);
    for (size_t i = 0; i < G_N_ELEMENTS(index.levels); i++)
        g_free(index.levels[i].key);
    return read;
}

// Students type their own ids, and the newer of two with one id would take the other's grade.
static bool check_ids(const GArray *submitters, GError **error)
{
    g_autoptr(GHashTable) owners = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < submitters->len; i++) {
        const Submitter *submitter = &g_array_index(submitters, Submitter, i);
        if (!submitter->sid || !submitter->email)
            continue;
        const char *owner = g_hash_table_lookup(owners, submitter->sid);
        if (owner && g_ascii_strcasecmp(owner, submitter->email) != 0) {
            g_autofree char *who = g_strdup_printf("%s and %s have the same :sid, %s", owner,
                                                   submitter->email, submitter->sid);
            g_autofree char *label = text_label(who);
            return fail(error, FAULT_CALLER, "%s: %s; correct one of them", GRADESCOPE_INDEX,
                        label);
        }
        g_hash_table_insert(owners, submitter->sid, submitter->email);
    }
    return true;
}

// Replaces the claim on each folder with one for each of its submitters, whose id is their
// student id, else their email address. A folder that the index lacks keeps its own name.
static bool refine(const Listing *listing, GPtrArray *claims, GError **error)
{
    size_t index_entry = 0;
    while (!g_str_equal(listing->names->pdata[index_entry], GRADESCOPE_INDEX))
        index_entry++;
    g_autoptr(GArray) submitters = g_array_new(FALSE, FALSE, sizeof(Submitter));
    g_array_set_clear_func(submitters, submitter_clear);
    if (!read_index(listing, index_entry, submitters, error) || !check_ids(submitters, error))
        return false;

    g_autoptr(GHashTable) folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < claims->len; i++)
        g_hash_table_insert(folders, g_strdup(((Claim *)claims->pdata[i])->id), claims->pdata[i]);
    for (size_t i = 0; i < submitters->len; i++) {
        const Submitter *submitter = &g_array_index(submitters, Submitter, i);
        const char *id = submitter->sid ? submitter->sid : submitter->email;
        if (!id && !submitter->name)
            continue;
        Claim *folder = g_hash_table_lookup(folders, submitter->folder);
        Claim *claim = claim_new(folder ? folder->entry : NO_ENTRY);
        claim->id = g_strdup(id ? id : submitter->name);
        claim->name = g_strdup(submitter->name);
        claim->file = g_strdup("");
        claim->attempt = submitter->created_us;
        claim->upload = folder ? folder->upload : 0;
        g_ptr_array_add(claims, claim);
        if (folder)
            g_clear_pointer(&folder->id, g_free);
    }
    g_ptr_array_add(claims, claim_new(index_entry));
    return true;
}

static GDateTime *time_from_unix_us(int64_t attempt, GTimeZone *zone G_GNUC_UNUSED)
{
    return g_date_time_new_from_unix_utc(attempt / G_USEC_PER_SEC);
}

const Lms lms_gradescope = {
    .title = "Gradescope",
    .download.patterns = {"(?<id>submission_(?<upload>\\d+))/(?<file>)"},
    .download.index_file = GRADESCOPE_INDEX,
    .download.refine = refine,
    .lateness.handed_in = time_from_unix_us,
};

static GDateTime *time_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? g_date_time_new_from_iso8601(text, NULL) : NULL;
}

// The latest of the submitters' own dates, which hold their extensions; else the assignment's.
static GDateTime *find_due(const json_t *metadata)
{
    g_autoptr(GDateTime) due = NULL;
    const json_t *users = json_object_get(metadata, "users");
    for (size_t i = 0; i < json_array_size(users); i++) {
        g_autoptr(GDateTime) own =
            time_at(json_object_get(json_array_get(users, i), "assignment"), "due_date");
        if (own && (!due || g_date_time_compare(own, due) > 0)) {
            g_clear_pointer(&due, g_date_time_unref);
            due = g_steal_pointer(&own);
        }
    }
    return due ? g_steal_pointer(&due)
               : time_at(json_object_get(metadata, "assignment"), "due_date");
}

void gradescope_read_times(Slice metadata, GDateTime **handed_in, GDateTime **due)
{
    g_autoptr(json_t) object = json_loadb(metadata.data, metadata.length, JSON_ALLOW_NUL, NULL);
    *handed_in = time_at(object, "created_at");
    *due = find_due(object);
}
