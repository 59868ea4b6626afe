#include "source/language.h"

static const Language *const languages[] = {&LANGUAGE_CXX, &LANGUAGE_C, &LANGUAGE_JAVA,
                                            &LANGUAGE_PYTHON};

const Language *language_at(size_t index)
{
    return index < G_N_ELEMENTS(languages) ? languages[index] : NULL;
}

const Language *language_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        if (g_ascii_strcasecmp(languages[i]->name, name) == 0)
            return languages[i];
    return NULL;
}

static bool has_extension(const char *file_name, const char *const *extensions)
{
    const char *extension = strrchr(file_name, '.');
    return extension && g_strv_contains(extensions, extension);
}

const Language *language_of_file(const char *file_name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        if (has_extension(file_name, languages[i]->extensions))
            return languages[i];
    return NULL;
}

const Language *language_of_code(const char *file_name)
{
    return language_is_header(file_name) ? &LANGUAGE_CXX : language_of_file(file_name);
}

bool language_is_program_file(const char *file_name)
{
    const Language *language = language_of_file(file_name);
    return language &&
           !(language->marker_file && g_str_has_suffix(file_name, language->marker_file));
}

bool language_takes(const Language *language, const char *file_name)
{
    const Language *own = language_of_file(file_name);
    return own == language || (own && own == language->sibling);
}

bool language_is_header(const char *file_name)
{
    static const char *const extensions[] = {".h",   ".hpp", ".hh",  ".hxx", ".H",
                                             ".inc", ".inl", ".tpp", ".ipp", NULL};
    return has_extension(file_name, extensions);
}

bool language_is_machine_code(Slice content)
{
    return content.length >= 4 && memcmp(content.data, "\177ELF", 4) == 0;
}

bool language_is_executable(Slice content)
{
    return language_is_machine_code(content) ||
           (content.length >= 4 && memcmp(content.data, "#!", 2) == 0);
}
