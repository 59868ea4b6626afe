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
    g_strfreev(program->flags);
    FREE_ALL(program->problem, program->diagnosis, program->compiler, program);
}

bool program_is_native(const Program *program)
{
    return program->recipe->kind == RECIPE_SOURCES && program->recipe->language->is_native;
}
