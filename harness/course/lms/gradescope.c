// A Gradescope export names its folders by number, and says in one file who handed each in.

#include "base/sizes.h"
#include "course/lms/lms.h"
#include "grade/submission/intake.h"
#include "report/json.h"

#include <yaml.h>

#define GRADESCOPE_INDEX "submission_metadata.yml"

enum {
    INDEX_MAX_DEPTH = 64,
    DEPTH_OF_FOLDERS = 2, // within the stream and its document
    INDEX_MAX_MB = SUBMISSION_PACKED_MAX_MB,
};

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

// The next node, or NULL where a list or map ends or `parser` has a problem. The index holds every
// past result too, so of a folder only what is needed is kept:
// submission_1: {:submitters: [{:name: …, :sid: …, :email: …}], :created_at: …}
static json_t *read_node(yaml_parser_t *parser, int depth)
{
    yaml_event_t event;
    if (depth == INDEX_MAX_DEPTH)
        parser->problem = "it is nested too deeply";
    if (parser->problem || !yaml_parser_parse(parser, &event))
        return NULL;
    yaml_event_type_t type = event.type;
    bool is_list = type == YAML_STREAM_START_EVENT || type == YAML_DOCUMENT_START_EVENT ||
                   type == YAML_SEQUENCE_START_EVENT;
    json_t *node = is_list                            ? json_array()
                   : type == YAML_MAPPING_START_EVENT ? json_object()
                   : type == YAML_ALIAS_EVENT         ? json_null()
                   : type == YAML_SCALAR_EVENT
                       ? json_string_nocheck((char *)event.data.scalar.value)
                       : NULL;
    yaml_event_delete(&event);
    for (json_t *item; is_list && (item = read_node(parser, depth + 1));)
        json_array_append_new(node, item);
    for (json_t *key; json_is_object(node) && (key = read_node(parser, depth + 1));
         json_decref(key)) {
        const char *name = json_string_value(key) ?: "";
        g_autoptr(json_t) value = read_node(parser, depth + 1);
        if (depth != DEPTH_OF_FOLDERS + 1 ||
            g_strv_contains(TITLES(":submitters", ":created_at"), name))
            json_object_set(node, name, value);
    }
    return node;
}

// Adds the index's folders to `folders`.
static bool read_index(const Listing *listing, size_t entry, json_t *folders, GError **error)
{
    g_autoptr(GBytes) bytes = listing->read(entry, INDEX_MAX_MB * MB, listing->context);
    Slice text = slice_of_bytes(bytes);
    if (text.length <= MAGIC_BYTES || text.length == INDEX_MAX_MB * MB)
        return fail(error, FAULT_CALLER,
                    "%s is empty, unreadable or larger than %d MB; export the submissions again",
                    GRADESCOPE_INDEX, INDEX_MAX_MB);
    yaml_parser_t parser;
    yaml_parser_initialize(&parser);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text.data, text.length);
    g_autoptr(json_t) documents = read_node(&parser, 0);
    for (size_t i = 0; i < json_array_size(documents); i++)
        json_object_update(folders, json_array_get(json_array_get(documents, i), 0));
    bool is_sound =
        !parser.problem || fail(error, FAULT_CALLER, "%s:%zu: %s; export the submissions again",
                                GRADESCOPE_INDEX, parser.mark.line + 1, parser.problem);
    yaml_parser_delete(&parser);
    return is_sound;
}

// NULL for an empty one.
static const char *value_at(const json_t *map, const char *key)
{
    const char *value = json_string_at(map, key);
    return value && *value ? value : NULL;
}

// Students type their own ids, and the newer of two with one id would take the other's grade.
static bool check_id(GHashTable *emails, const json_t *submitter, GError **error)
{
    const char *sid = value_at(submitter, ":sid"), *email = value_at(submitter, ":email");
    if (!sid || !email)
        return true;
    const char *other = g_hash_table_lookup(emails, sid) ?: email;
    g_hash_table_insert(emails, (char *)sid, (char *)email);
    return g_ascii_strcasecmp(other, email) == 0 ||
           fail(error, FAULT_CALLER, "%s: %s and %s have the same :sid, %s; correct one of them",
                GRADESCOPE_INDEX, other, email, sid);
}

// `folder` is the claim on the folder itself, or NULL if the export lacks that.
static void add_submitter(GPtrArray *claims, Claim *folder, const json_t *submission,
                          const json_t *submitter)
{
    const char *name = value_at(submitter, ":name");
    const char *id = value_at(submitter, ":sid") ?: value_at(submitter, ":email") ?: name;
    if (!id)
        return;
    Claim *claim = claim_new(folder ? folder->entry : NO_ENTRY);
    claim->id = g_strdup(id);
    claim->name = g_strdup(name);
    claim->file = g_strdup("");
    claim->attempt = parse_time_us(value_at(submission, ":created_at") ?: "");
    claim->upload = folder ? folder->upload : 0;
    g_ptr_array_add(claims, claim);
    if (folder)
        g_clear_pointer(&folder->id, g_free);
}

// Replaces the claim on each folder with one for each of its submitters, whose id is their
// student id, else their email address. A folder that the index lacks keeps its own name.
static bool refine(const Listing *listing, GPtrArray *claims, GError **error)
{
    guint index_entry;
    g_ptr_array_find_with_equal_func((GPtrArray *)listing->names, GRADESCOPE_INDEX, g_str_equal,
                                     &index_entry);
    g_autoptr(json_t) index = json_object();
    if (!read_index(listing, index_entry, index, error))
        return false;
    g_autoptr(GHashTable) folders = string_table_new(),
                          emails = g_hash_table_new(g_str_hash, g_str_equal);
    FOR_EACH (Claim *, claim, claims)
        g_hash_table_insert(folders, g_strdup(claim->id), claim);
    const char *folder;
    json_t *submission;
    json_object_foreach (index, folder, submission) {
        const json_t *submitters = json_object_get(submission, ":submitters");
        for (size_t i = 0; i < json_array_size(submitters); i++) {
            if (!check_id(emails, json_array_get(submitters, i), error))
                return false;
            add_submitter(claims, g_hash_table_lookup(folders, folder), submission,
                          json_array_get(submitters, i));
        }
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
