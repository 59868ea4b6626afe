#include "report/class/page_files.h"

#include "base/sizes.h"
#include "base/text.h"
#include "grade/submission/role.h"
#include "report/json.h"

enum {
    NAME_DIGITS = 32,
    SHORT_INPUT_BYTES = 1000,         // no failure cuts an input as short as this
    OTHER_TEXTS_MAX_BYTES = 256 * KB, // of a submission's files that are not sources
};

// Takes `content`.
static GString *script_of(json_t *content)
{
    GString *script = g_string_new("document.currentScript.content = ");
    json_print(script, content, JSON_COMPACT | JSON_ENSURE_ASCII);
    json_decref(content);
    return g_string_append(script, ";\n");
}

char *page_sources_name(const Result *result)
{
    return g_strdup_printf(PAGE_FILES "/sources-%.*s.js", NAME_DIGITS,
                           result->submission_sha256 ?: "");
}

// With the lines that a compiler counts, whichever way they end.
static char *source_text(Slice bytes)
{
    bytes = slice_after_mark(bytes);
    g_autoptr(GString) lines = g_string_sized_new(bytes.length);
    for (size_t i = 0; i < bytes.length; i++)
        if (bytes.data[i] != '\n' || i == 0 || bytes.data[i - 1] != '\r')
            g_string_append_c(lines, bytes.data[i] == '\r' ? '\n' : bytes.data[i]);
    return text_from_bytes(slice_of_buffer(lines), SIZE_MAX);
}

GString *page_sources_script(const FileSet *files)
{
    json_t *list = json_array();
    size_t room = OTHER_TEXTS_MAX_BYTES;
    FOR_EACH_FILE (file, files) {
        Slice bytes = slice_of_bytes(file->content);
        bool is_source = role_of(file->name) == ROLE_SOURCE;
        bool is_shown =
            is_source || (bytes.length <= room && !memchr(bytes.data, '\0', bytes.length));
        room -= is_shown && !is_source ? bytes.length : 0;
        g_autofree char *name = text_label(file->name);
        g_autofree char *text = is_shown ? source_text(bytes) : NULL;
        json_array_append_new(list, json_pack("{ss ss?}", "name", name, "text", text));
    }
    return script_of(list);
}

char *page_input_name(const Case *test)
{
    if (slice_of_bytes(test->run.input).length <= SHORT_INPUT_BYTES)
        return NULL;
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, test->run.input);
    return g_strdup_printf(PAGE_FILES "/input-%.*s.js", NAME_DIGITS, digest);
}

GString *page_input_script(const Case *test)
{
    g_autofree char *text = text_from_bytes(slice_of_bytes(test->run.input), SIZE_MAX);
    return script_of(json_string(text));
}

GString *page_command_script(const char *folder, const char *command)
{
    g_autofree char *safe_folder = text_label(folder);
    g_autofree char *safe_command = text_label(command);
    return script_of(json_pack("{ss ss}", "folder", safe_folder, "command", safe_command));
}
