#include "source/frameworks/framework.h"

static const Framework *const frameworks[] = {&FRAMEWORK_GOOGLETEST, &FRAMEWORK_DOCTEST,
                                              &FRAMEWORK_CATCH2, &FRAMEWORK_PYTEST,
                                              &FRAMEWORK_JUNIT};

const Framework *framework_of(const Source *source)
{
    for (size_t i = 0; source && i < G_N_ELEMENTS(frameworks); i++)
        if (language_of_file(source->file.name) == frameworks[i]->language &&
            frameworks[i]->is_used_by(source))
            return frameworks[i];
    return NULL;
}

bool framework_source_has_tests(const Source *source)
{
    for (const Code *code = source->code; code; code = code->directive_code)
        for (int at = 0; (at = code_find(code, at, TOKEN_RUN("", "("))) >= 0; at++) {
            g_autofree char *name = slice_to_string(code_at(code, at).text);
            if (strstr(name, "TEST") || g_str_has_prefix(name, "SCENARIO"))
                return true;
        }
    return !source->language->is_native;
}
