#include "source/languages/c_linkage.h"

#include "base/lists.h"
#include "source/language.h"

// Whether `header` names a function that one of the recipe's C files defines.
static bool declares_for_c_file(const Recipe *recipe, const Source *header)
{
    FOR_EACH (const char *, name, recipe->sources) {
        const Source *source = recipe_read_as_built(recipe, name);
        const Definition *defined;
        bool is_plain_c = language_of_file(name) == &LANGUAGE_C &&
                          !code_has(source->code, TOKEN_RUN("extern", "\"C\""));
        for (int i = 0; is_plain_c && (defined = source_definition(source, i)); i++) {
            g_autofree char *word = slice_to_string(code_at(source->code, defined->name).text);
            if (!defined->is_type && code_has(header->code, TOKEN_RUN(word, "(")))
                return true;
        }
    }
    return false;
}

// Whether it includes such a header within extern "C" { }, which the header does not say itself.
static bool asks_for_c_names(const Recipe *recipe, const Source *user)
{
    const Code *code = user->code;
    for (int at = 0; (at = code_find(code, at, TOKEN_RUN("extern", "\"C\"", "{"))) >= 0; at++) {
        Slice text = code_between(code, at, code_at(code, at + 2).partner);
        g_autoptr(GBytes) block = g_bytes_new(text.data, text.length);
        g_autoptr(Source) within = source_read(&(File){user->file.name, block}, user->language);
        FOR_EACH_FILE (file, recipe->files) {
            const Source *header =
                user->language->uses(within, file->name) ? recipe_read(recipe, file) : NULL;
            if (header && !code_has(header->code, TOKEN_RUN("extern", "\"C\"")) &&
                declares_for_c_file(recipe, header))
                return true;
        }
    }
    return false;
}

void c_linkage_keep(Recipe *recipe)
{
    bool is_needed = false;
    FOR_EACH (const char *, name, recipe->sources)
        is_needed = is_needed || (language_of_file(name) == &LANGUAGE_CXX &&
                                  asks_for_c_names(recipe, recipe_read_as_built(recipe, name)));
    FOR_EACH (const char *, name, recipe->sources) {
        if (!is_needed || language_of_file(name) != &LANGUAGE_C)
            continue;
        Slice own = recipe_read_as_built(recipe, name)->code->text;
        GString *text = g_string_new("#ifdef __cplusplus\nextern \"C\" {\n#endif\n#line 1\n");
        g_string_append_len(text, own.data, (gssize)own.length);
        recipe_put_text(recipe, name, g_string_append(text, "\n\n#ifdef __cplusplus\n}\n#endif\n"));
    }
}
