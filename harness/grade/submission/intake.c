#include "grade/submission/intake.h"

#include "base/lists.h"
#include "base/sizes.h"
#include "base/text.h"
#include "grade/submission/layout.h"
#include "grade/submission/role.h"
#include "source/language.h"

typedef enum {
    KIND_SOURCES,
    KIND_PACKED,
    KIND_OTHER,
    KIND_NONE
} FileKind;

static const struct {
    const char *title;
    size_t max_mb, file_max_mb;
} budgets[KIND_NONE] = {
    {"source files", SUBMISSION_SOURCES_MAX_MB, SUBMISSION_SOURCES_MAX_MB},
    {"archives and programs", SUBMISSION_PACKED_MAX_MB, SUBMISSION_PACKED_MAX_MB},
    {"other files", SUBMISSION_OTHER_MAX_MB, SUBMISSION_OTHER_FILE_MAX_MB},
};

typedef struct {
    GPtrArray *shown;
    size_t more;
} Notes;

struct Intake {
    FileSet *files;      // of the folder or archive that is being walked
    const char *archive; // its name, if it is an archive
    struct {
        size_t bytes, files;
    } used[KIND_NONE];
    size_t entries;
    ArchiveBudget archive_budget;
    Notes notes;
    Notes asides; // not worth saying unless no program is found
    char *problem;
    GError *unreadable;
    bool unreadable_source;
};

Intake *intake_new(void)
{
    Intake *intake = g_new0(Intake, 1);
    intake->files = fileset_new();
    intake->archive_budget =
        (ArchiveBudget){SUBMISSION_MAX_ENTRIES, SUBMISSION_UNPACKED_MAX_MB * MB};
    intake->notes.shown = strings_new();
    intake->asides.shown = strings_new();
    return intake;
}

static void notes_add(Notes *notes, const char *note)
{
    if (notes->shown->len < SUBMISSION_MAX_NOTES)
        g_ptr_array_add(notes->shown, text_label(note));
    else
        notes->more++;
}

void intake_note(Intake *intake, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    notes_add(&intake->notes, note);
}

static void leave_out(Notes *notes, const char *name, const char *reason)
{
    g_autofree char *note = g_strdup_printf("%.1024s was left out: %s", name, reason);
    notes_add(notes, note);
}

static Walk give_up(Intake *intake, const char *name, const char *reason)
{
    g_autofree char *problem = g_strdup_printf("%s cannot be used: %s", name, reason);
    if (!intake->problem)
        intake->problem = text_label(problem);
    return WALK_STOP;
}

static Walk cannot_read(Intake *intake, const char *name, const char *reason)
{
    g_autofree char *label = text_label(*name ? name : "the folder");
    leave_out(&intake->notes, name, reason);
    if (!intake->unreadable_source) {
        g_clear_error(&intake->unreadable);
        fail(&intake->unreadable, FAULT_HOST, "cannot read %s: %s", label, reason);
        intake->unreadable_source = role_of(name) == ROLE_SOURCE;
    }
    return WALK_ON;
}

static Walk read_failed(Intake *intake, const Entry *entry, const GError *cause)
{
    return error_fault(cause) == FAULT_HOST
               ? cannot_read(intake, entry->name, cause->message)
               : give_up(intake, intake->archive ?: entry->name, cause->message);
}

static Walk refuse_excess(Intake *intake, const Entry *entry, FileKind kind)
{
    g_autofree char *reason =
        (size_t)entry->size > budgets[kind].file_max_mb * MB
            ? g_strdup_printf("it is larger than the limit of %zu MB", budgets[kind].file_max_mb)
            : g_strdup_printf("a submission's %s are limited to %d files and %zu MB",
                              budgets[kind].title, SUBMISSION_MAX_FILES, budgets[kind].max_mb);
    if (kind == KIND_SOURCES)
        return give_up(intake, entry->name, reason);
    leave_out(&intake->notes, entry->name, reason);
    return WALK_ON;
}

static FileKind kind_of(Role role, const GByteArray *magic)
{
    if (role == ROLE_SOURCE)
        return KIND_SOURCES;
    if (role == ROLE_ARCHIVE ||
        language_is_machine_code((Slice){(const char *)magic->data, magic->len}))
        return KIND_PACKED;
    return role == ROLE_DOCUMENT ? KIND_NONE : KIND_OTHER;
}

// The largest limit stands for all, since undoing a rename can move a file to another budget.
bool intake_may_read(const char *name, int64_t size, const GByteArray *magic)
{
    return (size_t)size <= (size_t)SUBMISSION_PACKED_MAX_MB * MB &&
           kind_of(role_of(name), magic) != KIND_NONE;
}

static Walk take_file(Intake *intake, const Entry *entry, Role role)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GByteArray) content = g_byte_array_sized_new(MAGIC_BYTES);
    if (!entry_read(entry, content, MAGIC_BYTES, &cause))
        return read_failed(intake, entry, cause);

    FileKind kind = kind_of(role, content);
    if (kind == KIND_NONE) {
        leave_out(&intake->asides, entry->name, "it is neither source code nor a Linux program");
        return WALK_ON;
    }
    size_t room =
        MIN(budgets[kind].max_mb * MB - intake->used[kind].bytes, budgets[kind].file_max_mb * MB);
    if ((size_t)entry->size > room || intake->used[kind].files == SUBMISSION_MAX_FILES)
        return refuse_excess(intake, entry, kind);
    if (!entry_read(entry, content, room + 1, &cause))
        return read_failed(intake, entry, cause);
    if (content->len > room)
        return give_up(intake, entry->name, "it is larger than its archive declares");

    intake->used[kind].bytes += content->len;
    intake->used[kind].files++;
    if (fileset_get(intake->files, entry->name)) {
        intake_note(intake, "%s is there twice, and the later one was used", entry->name);
    } else if (!layout_has_room_for(intake->files, entry->name)) {
        leave_out(&intake->notes, entry->name, "another file or folder has the same name");
        return WALK_ON;
    }
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(g_steal_pointer(&content));
    fileset_put(intake->files, entry->name, bytes);
    return WALK_ON;
}

Walk intake_visit(const Entry *entry, void *context)
{
    Intake *intake = context;
    if (++intake->entries > SUBMISSION_MAX_ENTRIES)
        give_up(intake, "the submission", "it has too many files and folders");
    if (intake->problem)
        return WALK_STOP;

    g_autofree char *name = g_strconcat(entry->name, entry->kind == ENTRY_FOLDER ? "/" : "", NULL);
    Role role = role_of(name);
    if (role == ROLE_CLUTTER && fileset_name_is_safe(entry->name)) {
        leave_out(&intake->asides, entry->name, REASON_CLUTTER);
        return WALK_PAST;
    }
    if (entry->kind == ENTRY_UNREADABLE)
        return cannot_read(intake, entry->name, entry->reason);
    if (entry->kind == ENTRY_REFUSED)
        leave_out(&intake->notes, entry->name, entry->reason);
    return entry->kind == ENTRY_FILE ? take_file(intake, entry, role) : WALK_ON;
}

static bool is_source(const File *file)
{
    return language_of_file(file->name) != NULL;
}

static bool is_archive(const File *file)
{
    return role_of(file->name) == ROLE_ARCHIVE;
}

static bool is_program(const File *file)
{
    return is_source(file) || language_is_executable(slice_of_bytes(file->content));
}

static size_t count_files(const FileSet *files, bool (*fits)(const File *))
{
    size_t count = 0;
    FOR_EACH_FILE (file, files)
        count += fits(file);
    return count;
}

static void place(Intake *intake, FileSet *files, const char *name, GBytes *content)
{
    if (layout_has_room_for(files, name))
        fileset_put(files, name, content);
    else
        leave_out(&intake->notes, name, "another file or folder has the same name");
}

static FileSet *settle(Intake *intake, int nesting);

// An only archive is unpacked where it lies; one of several, into a folder of its own name.
static void unpack(Intake *intake, const File *archive, bool is_only, int nesting, FileSet *into)
{
    g_autoptr(GError) cause = NULL;
    if (nesting == SUBMISSION_MAX_NESTING) {
        leave_out(&intake->notes, archive->name, "it lies too deep inside other archives");
        return;
    }
    intake->archive = archive->name;
    if (!entry_walk_archive(slice_of_bytes(archive->content), &intake->archive_budget, intake_visit,
                            intake, &cause)) {
        read_failed(intake, &(Entry){.name = archive->name}, cause);
        intake->unreadable_source |= error_fault(cause) == FAULT_HOST;
    }

    g_autoptr(FileSet) unpacked = settle(intake, nesting + 1);
    int length =
        (int)(is_only ? layout_folder_length(archive->name) : role_stem_length(archive->name));
    FOR_EACH_FILE (file, unpacked) {
        g_autofree char *name =
            g_strdup_printf("%.*s%s%s", length, archive->name, is_only ? "" : "/", file->name);
        place(intake, into, name, file->content);
    }
}

// Takes the files that were just walked out of `intake`, and gives what is to be kept of them.
static FileSet *settle(Intake *intake, int nesting)
{
    g_autoptr(FileSet) walked = intake->files;
    intake->files = fileset_new();
    bool has_sources = count_files(walked, is_source) > 0;
    bool one_archive = count_files(walked, is_archive) == 1;

    g_autoptr(FileSet) gathered = fileset_new();
    for (size_t i = 0; i < fileset_count(walked) && !intake->problem; i++) {
        const File *file = fileset_at(walked, i);
        if (is_archive(file) && has_sources)
            leave_out(&intake->notes, file->name, "the source files beside it were used");
        else if (is_archive(file))
            unpack(intake, file, one_archive, nesting, gathered);
    }
    has_sources |= count_files(gathered, is_source) > 0;
    FOR_EACH_FILE (file, walked) {
        bool is_stale = has_sources && !is_source(file) &&
                        language_is_machine_code(slice_of_bytes(file->content));
        if (!is_archive(file) && !is_stale)
            place(intake, gathered, file->name, file->content);
    }
    return layout_unwrap(gathered);
}

static GPtrArray *collect_notes(Intake *intake, bool with_asides)
{
    Notes *notes = &intake->notes;
    for (size_t i = 0; with_asides && i < intake->asides.shown->len; i++)
        notes_add(notes, intake->asides.shown->pdata[i]);
    notes->more += with_asides ? intake->asides.more : 0;
    if (notes->more)
        g_ptr_array_add(notes->shown, g_strdup_printf("and %zu more like these", notes->more));
    return notes->shown;
}

Submission *intake_finish(Intake *intake, const char *label, GError **error)
{
    g_autoptr(Submission) submission = g_new0(Submission, 1);
    submission->label = text_label(label);
    submission->files = settle(intake, 0);
    submission->problem = intake->problem;
    bool has_program = count_files(submission->files, is_program) > 0;
    submission->notes = collect_notes(intake, !has_program && !submission->problem);

    g_autoptr(GError) unreadable = intake->unreadable;
    bool may_matter = intake->unreadable_source || !has_program;
    fileset_free(intake->files);
    g_ptr_array_unref(intake->asides.shown);
    g_free(intake);
    if (unreadable && may_matter) {
        g_propagate_error(error, g_steal_pointer(&unreadable));
        return NULL;
    }
    return g_steal_pointer(&submission);
}
