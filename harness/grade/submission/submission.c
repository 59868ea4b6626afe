#include "grade/submission/submission.h"

#include "base/lists.h"
#include "base/text.h"
#include "grade/submission/intake.h"
#include "grade/submission/layout.h"

#include <sys/stat.h>
#include <unistd.h>

// The absolute name of what was typed. A folder's ends in a slash.
static char *locate(const char *path, GError **error)
{
    struct stat status;
    g_autofree char *label = text_label(path);
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        fail_errno(error, FAULT_CALLER, "cannot read %s", label);
        return NULL;
    }
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) {
        fail(error, FAULT_CALLER, "cannot read %s: it is neither a file nor a folder", label);
        return NULL;
    }
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_build_filename(absolute, S_ISDIR(status.st_mode) ? "/" : NULL, NULL);
}

// A path that was typed twice, or that lies in a folder that was typed too, is read only once.
static bool is_covered(const GPtrArray *places, size_t index)
{
    const char *place = places->pdata[index];
    for (size_t i = 0; i < places->len; i++) {
        const char *other = places->pdata[i];
        if (g_str_equal(place, other)
                ? i < index
                : g_str_has_suffix(other, "/") && g_str_has_prefix(place, other))
            return true;
    }
    return false;
}

Submission *submission_load(char *const *paths, const GPtrArray *excluded, GError **error)
{
    g_autoptr(GPtrArray) places = strings_new();
    g_autofree char *common = NULL;
    for (char *const *path = paths; *path; path++) {
        char *place = locate(*path, error);
        if (!place)
            return NULL;
        g_ptr_array_add(places, place);
        if (!common)
            common = g_strndup(place, layout_folder_length(place));
        layout_narrow(common, place);
    }

    g_autoptr(GHashTable) exclusions = exclusions_new(excluded);
    Intake *intake = intake_new();
    for (size_t i = 0; common && i < places->len; i++) {
        const char *below = (char *)places->pdata[i] + strlen(common);
        g_autofree char *name = g_strndup(below, strlen(below) - g_str_has_suffix(below, "/"));
        if (!is_covered(places, i))
            entry_walk_disk(paths[i], name, exclusions, intake_visit, intake);
    }
    g_autofree char *label = g_strjoinv(" ", (char **)paths);
    return intake_finish(intake, label, error);
}

void submission_free(Submission *submission)
{
    if (!submission)
        return;
    fileset_free(submission->files);
    g_clear_pointer(&submission->notes, g_ptr_array_unref);
    FREE_ALL(submission->label, submission->problem, submission->program, submission);
}
