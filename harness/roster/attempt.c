// roster_load(): which of a student's entries count, and under which names.
#include "roster/roster.h"

#include "base/sizes.h"
#include "roster/contents.h"
#include "roster/intake.h"
#include "roster/uploads.h"

enum {
    RENAMED_MAX_FILES = 100,    // each is compared with every other
    USER_HEAD_BYTES = 256 * KB, // how far into a file its includes are looked for
};

static const Entry MISSING_SUBMISSION = {
    .name = "the submission",
    .kind = ENTRY_UNREADABLE,
    .reason = "the download lists it, but does not hold it",
};

typedef struct {
    const Claim *claim;
    const DownloadItem *node;
    char *name; // in the submission
} Part;

static void part_clear(void *part)
{
    g_free(((Part *)part)->name);
}

static const Part *part_at(const GArray *parts, size_t index)
{
    return &g_array_index(parts, Part, index);
}

// An attempt that has only a comment does not undo the files of the one before it.
static GArray *newest_parts(const Contents *contents, const Student *student, Intake *intake)
{
    int64_t newest = INT64_MIN;
    for (size_t i = 0; i < student->claims->len; i++) {
        const Claim *claim = student->claims->pdata[i];
        if (claim->file)
            newest = MAX(newest, claim->attempt);
    }
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(Part));
    g_array_set_clear_func(parts, part_clear);
    for (size_t i = 0; i < student->claims->len; i++) {
        const Claim *claim = student->claims->pdata[i];
        if (claim->entry == NO_ENTRY) {
            if (claim->attempt == newest)
                intake_visit(&MISSING_SUBMISSION, intake);
            continue;
        }
        const DownloadItem *node = contents->entries->pdata[claim->entry];
        bool is_nameless_file = claim->file && !*claim->file && node->kind == ENTRY_FILE;
        if (claim->file && claim->attempt < newest)
            intake_note(intake, "%s was left out: there is a newer attempt", node->name);
        else if (claim->file)
            g_array_append_vals(
                parts, &(Part){claim, node, g_strdup(is_nameless_file ? node->name : claim->file)},
                1);
    }
    return parts;
}

// Whether a name that looks renamed is the student's own, like great-13.h.
static bool is_meant(const Contents *contents, const GArray *parts, const char *name)
{
    for (size_t i = 0; i < parts->len; i++) {
        const Part *other = part_at(parts, i);
        g_autofree char *original = upload_original_name(other->claim->file);
        if (original && g_str_equal(original, name))
            return true;
        if (g_str_equal(other->claim->file, name))
            continue;
        g_autoptr(GBytes) content = download_read(contents->download, other->node, USER_HEAD_BYTES);
        if (upload_is_needed_as(name, other->claim->file, slice_of_bytes(content)))
            return true;
    }
    return false;
}

static void undo_renames(const Contents *contents, GArray *parts)
{
    for (size_t i = 0; i < parts->len && parts->len <= RENAMED_MAX_FILES; i++) {
        Part *part = &g_array_index(parts, Part, i);
        g_autofree char *original = part->claim->upload ? upload_original_name(part->name) : NULL;
        if (original && !is_meant(contents, parts, part->name)) {
            g_free(part->name);
            part->name = g_steal_pointer(&original);
        }
    }
}

// For each name, the Part that was uploaded last.
static GHashTable *newest_uploads(const GArray *parts)
{
    GHashTable *newest = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < parts->len; i++) {
        const Part *part = part_at(parts, i);
        const Part *rival = g_hash_table_lookup(newest, part->name);
        if (!rival || rival->claim->upload < part->claim->upload)
            g_hash_table_insert(newest, part->name, (void *)part);
    }
    return newest;
}

Submission *roster_load(const Roster *roster, const Student *student, GError **error)
{
    const Contents *contents = roster->contents;
    Intake *intake = intake_new();
    g_autoptr(GArray) parts = newest_parts(contents, student, intake);
    if (contents->lms && contents->lms->renames_uploads)
        undo_renames(contents, parts);

    g_autoptr(GHashTable) newest = newest_uploads(parts);
    g_autoptr(GString) label = g_string_new(NULL);
    for (size_t i = 0; i < parts->len; i++) {
        const Part *part = part_at(parts, i);
        const Part *last = g_hash_table_lookup(newest, part->name);
        if (part->claim->upload < last->claim->upload) {
            intake_note(intake, "%s was left out: %s is a newer upload of it", part->node->name,
                        last->node->name);
            continue;
        }
        if (*part->claim->file && !g_str_equal(part->name, part->claim->file))
            intake_note(intake, "%s was renamed to %s, as it was before its upload",
                        part->claim->file, part->name);
        download_walk(contents->download, part->node, part->name, intake_visit, intake);
        if (label->len < NAME_MAX)
            g_string_append_printf(label, "%s%s", label->len ? " " : "",
                                   *part->name ? part->name : part->node->name);
    }
    return intake_finish(intake, label->len ? label->str : student->id, error);
}
