#include "grade/rule_check.h"

#include "base/lists.h"
#include "base/search.h"
#include "grade/build/needed.h"
#include "grade/rules/rules.h"

// Whether a command of the build, or of one of its cases, has the file's name.
static bool is_named(const Suite *suite, const BuildSettings *settings, const char *name)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    g_string_printf(lines, "%s\n%s", settings->command ?: "", settings->run ?: "");
    FOR_EACH (const Case *, test, suite->cases)
        if (test->shell_line && builds_are_equal(test->build, settings))
            g_string_append_printf(lines, "\n%s", test->shell_line);
    g_autofree char *label = g_utf8_make_valid(name, -1),
                    *escaped = g_regex_escape_string(label, -1);
    g_autofree char *word = g_strdup_printf("(?<![\\w.-])%s(?![\\w.])", escaped);
    return search_has(word, lines->str) ||
           (settings->required_files &&
            g_strv_contains((const char *const *)settings->required_files, name));
}

// What a shell command makes a program of is unknown. A lone source must be it, and so must one
// that the suite names.
static void add_files(const Suite *suite, const Program *program, FileSet *certain, FileSet *all)
{
    const Recipe *recipe = program->recipe;
    bool is_by_command = recipe->kind == RECIPE_COMMAND;
    g_autoptr(GPtrArray) used = recipe_files_in_use(recipe), needed = needed_files(program, used);
    size_t source_count = 0;
    for (size_t i = 0; i < fileset_count(recipe->own_files); i++)
        source_count += language_is_program_file(fileset_at(recipe->own_files, i)->name);
    FOR_EACH_FILE (file, recipe->own_files) {
        if (!language_of_code(file->name) ||
            (!is_by_command &&
             !g_ptr_array_find_with_equal_func(used, file->name, g_str_equal, NULL)))
            continue;
        fileset_put(all, file->name, file->content);
        if (g_ptr_array_find_with_equal_func(needed, file->name, g_str_equal, NULL) ||
            (source_count == 1 && language_is_program_file(file->name)) ||
            is_named(suite, program->settings, file->name))
            fileset_put(certain, file->name, file->content);
    }
}

static bool read_declarations(Runner *runner, const Program *program, GPtrArray *declarations,
                              GError **error)
{
    Command reading = {.argv = (const char *[]){RULES_READER, NULL},
                       .program = program->files,
                       .files = program->recipe->own_files};
    g_autoptr(Outcome) read = runner_require(runner, &reading, error);
    if (read)
        g_ptr_array_add(declarations, g_steal_pointer(&read->output));
    return read != NULL;
}

// Beside a program that pegmark has built, a command such as a linter adds nothing that is known.
static GPtrArray *telling_programs(const GPtrArray *programs)
{
    GPtrArray *telling = g_ptr_array_new();
    for (int by_command = 0; by_command <= 1 && telling->len == 0; by_command++)
        FOR_EACH (Program *, program, programs)
            if (!program->problem && (program->recipe->kind == RECIPE_COMMAND) == by_command)
                g_ptr_array_add(telling, program);
    return telling;
}

bool rule_check_programs(Runner *runner, const Suite *suite, const GPtrArray *programs,
                         GPtrArray *findings, GError **error)
{
    g_autoptr(GPtrArray) telling = telling_programs(programs);
    if (suite->rules->len == 0 || telling->len == 0)
        return true;
    g_autoptr(FileSet) certain = fileset_new(), all = fileset_new();
    g_autoptr(GPtrArray) declarations =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    FOR_EACH (const Program *, program, telling) {
        add_files(suite, program, certain, all);
        if (rules_need_declarations(suite->rules) && program_is_native(program) &&
            !read_declarations(runner, program, declarations, error))
            return false;
    }
    g_ptr_array_extend_and_steal(
        findings, rules_apply(suite->rules, &(RuleEvidence){all, certain, declarations}));
    return true;
}
