#include "author/author.h"
#include "author/revision.h"
#include "base/embed.h"
#include "base/text.h"
#include "suite/yaml_text.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    WHY_BYTES_MAX = 800
};

EMBED_TEXT(starter_suite, "harness/author/assets/starter.yaml");

static GBytes *fill_in_starter(Arena *arena, const char *suite_path, const char *reference)
{
    const char *name = arena_take(arena, suite_default_name(suite_path));
    GString *text = g_string_new(starter_suite);
    g_string_replace(text, "@SETTINGS@",
                     arena_printf(arena, "name: %s\nreference: %s", yaml_quote(arena, name),
                                  yaml_quote(arena, reference)),
                     1);
    return g_string_free_to_bytes(text);
}

static bool check_paths(const char *suite_path, const char *reference_path, const char *typed,
                        GError **error)
{
    struct stat status;
    if (lstat(suite_path, &status) == 0)
        return fail(error, FAULT_CALLER,
                    "%s exists already; add to it, or name another with --suite", suite_path);
    if (access(reference_path, R_OK) != 0)
        return fail_errno(error, FAULT_CALLER, "cannot read %s", reference_path);
    return g_utf8_validate(typed, -1, NULL) ||
           fail(error, FAULT_CALLER,
                "the reference's path is not UTF-8, which YAML needs; rename it");
}

Summary *init_suite(const char *suite_path, Runner *runner, const char *reference_path,
                    GError **error)
{
    g_autoptr(Edits) edits = edits_begin(suite_path);
    g_autofree char *typed = path_as_typed_in(suite_path, reference_path);
    if (!check_paths(suite_path, reference_path, typed, error))
        return NULL;
    g_autoptr(Summary) summary = summary_new();
    g_autoptr(GBytes) content = fill_in_starter(summary->arena, suite_path, typed);
    edits_create(edits, suite_path, content, 0666);
    const Suite *suite =
        arena_keep(summary->arena, edits_preview(edits, SUITE_FOR_RECORDING, error),
                   (GDestroyNotify)suite_free);
    if (!suite)
        return NULL;

    Reference *reference = reference_new(summary, suite, runner);
    g_autoptr(GError) cause = NULL;
    if (!reference_program(reference, NULL, &cause)) {
        g_autofree char *why = text_from_bytes(slice_of_string(cause->message), WHY_BYTES_MAX);
        summary_add_finding(summary, "reference-not-built", NULL,
                            "%s\nIf you grade functions or unit tests, go on with `add --call` or "
                            "`add --tests`.\nOtherwise correct it, name a driver under "
                            "`build.files`, or say how to build it with `build.command` and `run`.",
                            why);
    } else {
        summary->closing = "Now add a case: pegmark add NAME --input TEXT";
    }
    summary_add_change(summary, "created", NULL, suite_path);
    return edits_commit(edits, error) ? g_steal_pointer(&summary) : NULL;
}
