#include "apps/page/core/browser_runner.h"

#include "apps/page/core/imports.h"
#include "apps/page/core/wasm_declarations.h"
#include "grade/build/memory_checks.h"
#include "grade/rules/rules.h"
#include "report/json.h"
#include "run/implementation.h"

#include <stdlib.h>

typedef struct {
    Runner runner;
    GHashTable *caveats; // by the address of a case's input, which is all that tells cases apart
} BrowserRunner;

static json_t *bytes_to_json(GBytes *bytes)
{
    Slice slice = slice_of_bytes(bytes);
    return json_pack("[I I]", (json_int_t)(uintptr_t)slice.data, (json_int_t)slice.length);
}

static json_t *string_to_json(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static json_t *words_to_json(const char *const *words)
{
    json_t *list = json_array();
    for (; words && *words; words++)
        json_array_append_new(list, string_to_json(*words));
    return list;
}

static json_t *files_to_json(const FileSet *files)
{
    json_t *list = json_array();
    FOR_EACH_FILE (file, files) {
        // The name of an empty folder ends with its slash.
        g_autofree char *name = g_strdup(file->name);
        if (g_str_has_suffix(name, "/" FILESET_EMPTY_FOLDER))
            strrchr(name, '/')[1] = '\0';
        json_array_append_new(
            list, json_pack("[o o]", string_to_json(name), bytes_to_json(file->content)));
    }
    return list;
}

static const char *streams_name(Streams streams)
{
    switch (streams) {
    case STREAMS_PIPES:
    case STREAMS_LINKED: // no case with an interactor is in a page
        break;
    case STREAMS_LINES:
        return "lines";
    case STREAMS_TERMINAL:
        return "words";
    }
    return "pipes";
}

static json_t *command_to_json(const Command *command)
{
    const Limits *limits = &command->limits;
    return json_pack(
        "{so so so so so so so so ss sb sb s{sI sI sI sI sI}}", "argv",
        words_to_json(command->argv), "name", string_to_json(command->name ?: command->argv[0]),
        "environment", words_to_json(command->environment), "collect",
        words_to_json(command->collect), "input", bytes_to_json(command->input), "files",
        files_to_json(command->files), "program", files_to_json(command->program), "links",
        files_to_json(command->links), "streams", streams_name(command->streams), "isBuild",
        command->is_build, "unbuffered", command->unbuffered, "limits", "cpuMs",
        (json_int_t)limits->cpu_ms, "wallMs", (json_int_t)limits_wall_ms(limits), "memoryBytes",
        (json_int_t)limits->memory_bytes, "outputBytes", (json_int_t)limits->output_bytes,
        "fileBytes", (json_int_t)command_file_bytes(command));
}

static GBytes *take_bytes(const json_t *pair)
{
    uintptr_t address = (uintptr_t)json_integer_value(json_array_get(pair, 0));
    return g_bytes_new_take((void *)address, (size_t)json_integer_value(json_array_get(pair, 1)));
}

static void replace_bytes(GBytes **bytes, const json_t *pair)
{
    g_bytes_unref(*bytes);
    *bytes = take_bytes(pair);
}

static End end_named(const char *name)
{
    static const char *const names[] = {
        [END_EXIT] = "exit",       [END_CRASH] = "crash",         [END_CPU_LIMIT] = "cpu",
        [END_WALL_LIMIT] = "wall", [END_MEMORY_LIMIT] = "memory", [END_OUTPUT_LIMIT] = "output",
        [END_FILE_LIMIT] = "file",
    };
    for (size_t end = 0; end < G_N_ELEMENTS(names); end++)
        if (g_strcmp0(names[end], name) == 0)
            return (End)end;
    return END_UNAVAILABLE;
}

// As AddressSanitizer would report a crash in these places.
static GBytes *report_of(const char *places)
{
    GString *report = g_string_new("==ERROR: AddressSanitizer\n");
    Slice rest = slice_of_string(places);
    for (Slice line; slice_next_line(&rest, &line);)
        g_string_append_printf(report, MEMORY_FRAME_MARK "%.*s\n", (int)line.length, line.data);
    return g_string_free_to_bytes(report);
}

static Outcome *outcome_from_json(const json_t *json)
{
    End end = end_named(json_string_value(json_object_get(json, "end")));
    Outcome *outcome = outcome_new(end, json_string_value(json_object_get(json, "reason")));
    int code = (int)json_integer_value(json_object_get(json, "code"));
    if (end == END_CRASH)
        outcome_set_signal(outcome, code);
    else if (end == END_EXIT)
        outcome->exit_code = code;
    outcome->cpu_ms = json_integer_value(json_object_get(json, "cpuMs"));
    replace_bytes(&outcome->output, json_object_get(json, "output"));
    replace_bytes(&outcome->errors, json_object_get(json, "errors"));
    replace_bytes(&outcome->turns, json_object_get(json, "turns"));
    const char *places = json_string_value(json_object_get(json, "places"));
    if (places) {
        g_bytes_unref(outcome->errors);
        outcome->errors = report_of(places);
    }
    const json_t *files = json_object_get(json, "files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        const json_t *file = json_array_get(files, i);
        g_autoptr(GBytes) content = take_bytes(json_array_get(file, 1));
        fileset_put(outcome->files, json_string_value(json_array_get(file, 0)), content);
    }
    return outcome;
}

static Outcome *run(Runner *runner, const Command *command)
{
    if (g_str_equal(command->argv[0], RULES_READER)) {
        Outcome *outcome = outcome_new(END_EXIT, NULL);
        g_bytes_unref(outcome->output);
        outcome->output =
            wasm_declarations(fileset_at(command->program, 0)->content, command->files);
        return outcome;
    }
    g_autoptr(json_t) request = command_to_json(command);
    g_autoptr(GString) text = g_string_new(NULL);
    json_print(text, request, JSON_COMPACT);
    g_autofree char *answer = page_run(text->str);
    g_autoptr(json_t) json = json_loads(answer, 0, NULL);
    const char *caveat = json_string_value(json_object_get(json, "caveat"));
    if (command->input)
        g_hash_table_insert(((BrowserRunner *)runner)->caveats, command->input, g_strdup(caveat));
    return outcome_from_json(json);
}

static void clear(Runner *runner)
{
    g_hash_table_unref(((BrowserRunner *)runner)->caveats);
}

Runner *browser_runner_new(void)
{
    BrowserRunner *self = g_new(BrowserRunner, 1);
    *self = (BrowserRunner){{.run = run, .clear = clear},
                            g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return &self->runner;
}

const char *browser_runner_caveat(Runner *runner, const Command *case_run)
{
    return g_hash_table_lookup(((BrowserRunner *)runner)->caveats, case_run->input);
}
