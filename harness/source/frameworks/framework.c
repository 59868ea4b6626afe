#include "source/frameworks/framework.h"

#include "source/source.h"

static const Framework *const frameworks[] = {&FRAMEWORK_GOOGLETEST, &FRAMEWORK_DOCTEST,
                                              &FRAMEWORK_CATCH2, &FRAMEWORK_PYTEST,
                                              &FRAMEWORK_JUNIT};

const Framework *framework_of(const File *file)
{
    for (size_t i = 0; i < G_N_ELEMENTS(frameworks); i++)
        if (language_of_file(file->name) == frameworks[i]->language &&
            source_has(file, SOURCE_ALL, frameworks[i]->marker))
            return frameworks[i];
    return NULL;
}

bool framework_file_has_tests(const File *file)
{
    return !language_of_file(file->name)->is_native ||
           source_has(file, SOURCE_CODE, "\\b(\\w*TEST(_F|_P|_CASE\\w*)?|SCENARIO\\w*)\\s*\\(");
}
