#include "grade/build/program.h"

void program_free(Program *program)
{
    if (!program)
        return;
    recipe_free(program->recipe);
    fileset_free(program->files);
    program_free(*program->twin);
    g_free(program->twin);
    g_clear_pointer(&program->undefined, g_ptr_array_unref);
    g_clear_pointer(&program->unmade_calls, g_ptr_array_unref);
    g_clear_pointer(&program->defined, g_hash_table_unref);
    g_string_free(program->warned, TRUE);
    g_strfreev(program->flags);
    FREE_ALL(program->problem, program->diagnosis, program->place, program->compiler, program);
}

bool program_is_native(const Program *program)
{
    return program->recipe->kind == RECIPE_SOURCES && program->recipe->language->is_native;
}

char *program_libraries(const Program *program, const char *folder)
{
    const Framework *framework = program->settings->framework;
    GString *path = g_string_new(framework ? framework->libraries : NULL);
    const Language *language = program->recipe->language;
    const char *extension = language ? language->library_extension : NULL;
    FOR_EACH_FILE (file, extension ? program->recipe->given : NULL)
        if (g_str_has_suffix(file->name, extension))
            g_string_append_printf(path, "%s/%s:", folder, file->name);
    return g_string_free(path, FALSE);
}

void program_add_resources(FileSet *resources, const FileSet *files)
{
    FOR_EACH_FILE (file, files)
        if (!language_of_code(file->name) && !g_str_has_suffix(file->name, ".class"))
            fileset_put(resources, file->name, file->content);
}
