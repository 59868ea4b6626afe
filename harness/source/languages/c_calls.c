// A driver for C or C++ includes the files whose functions it calls, so that they need no header.
#include "base/embed.h"
#include "source/languages/c_library.h"
#include "source/languages/drivers.h"

EMBED_TEXT(c_support, "harness/source/languages/assets/pegmark_calls.h");
EMBED_TEXT(cxx_support, "harness/source/languages/assets/pegmark_calls.hpp");

#define SETUP_STARTS "#line 1 \"setup\"\n"

// GCC's words and then Clang's, each before a name.
#define NAME "([A-Za-z0-9_]+)"
#define QUOTE "(?:‘|'|`)"
#define MISSING                                                                                    \
    "(?|(?:implicit declaration of|call to undeclared) (?:library )?function " QUOTE NAME "|"      \
    "no member named " QUOTE NAME "|undefined reference to `(?:[^(\\n]*::)?" NAME "|"              \
    "unknown type name " QUOTE NAME "|error: " QUOTE NAME "(?:’|') (?:was not |un)declared)"
#define MISMATCH                                                                                   \
    "(?|too (?:few|many) arguments to function " QUOTE "(?:[^(\\n'’]*[ :*&])?" NAME "|"            \
    "argument \\d+ of " QUOTE "(?:[^(\\n'’]*[ :*&])?" NAME "|"                                     \
    "no matching (?:member )?function for call to " QUOTE "(?:[^(\\n]*:)?" NAME "|"                \
    "(?:too (?:few|many) arguments|could not convert|cannot (?:convert|bind)|"                     \
    "invalid (?:initialization|conversion)|passing .* parameter)())"

static void leave_uncompiled(Recipe *recipe, const char *name)
{
    guint index;
    if (g_ptr_array_find_with_equal_func(recipe->sources, name, g_str_equal, &index))
        g_ptr_array_remove_index(recipe->sources, index);
}

// Its main gets another name, and with that loses the right to leave out its type and its return.
static void include_file(GString *driver, Recipe *recipe, const char *name, guint number)
{
    File file = recipe_file(recipe, name);
    const Source *source = recipe_read(recipe, &file);
    bool has_main = source->entries->len > 0;
    bool is_typed = code_has(source->code, TOKEN_RUN("int void auto signed int32_t", "main"));
    if (has_main)
        g_string_append_printf(driver,
                               "#pragma GCC diagnostic warning \"-Wreturn-type\"\n"
                               "#define main %spegmark_own_main_%u\n",
                               is_typed ? "" : "int ", number);
    g_string_append_printf(driver, strchr(name, '"') ? "#include <%s>\n" : "#include \"%s\"\n",
                           name);
    g_string_append(driver, "#undef main\n");
    leave_uncompiled(recipe, name);
}

// A header need not have a guard, so the setup does not include again what the submission has.
static void append_setup(GString *driver, Recipe *recipe, const char *setup, const GPtrArray *files)
{
    g_autoptr(GBytes) content = bytes_from_string(setup);
    g_autoptr(Source) source = source_read(&(File){(char *)"", content}, recipe->language);
    g_string_append(driver, SETUP_STARTS);
    Slice rest = source->code->text;
    for (guint i = 0; i < source->imports->len; i++) {
        const SourceImport *include = &g_array_index(source->imports, SourceImport, i);
        bool is_there = false;
        FOR_EACH (const char *, name, include->is_quoted ? files : NULL) {
            File file = recipe_file(recipe, name);
            is_there |= g_str_equal(file.name, include->name) ||
                        recipe->language->uses(recipe_read(recipe, &file), include->name);
        }
        gssize before = include->typed.data - rest.data;
        g_string_append_len(driver, rest.data, before);
        g_string_append(driver, is_there ? "pegmark_nothing.h" : include->name);
        rest = slice_from(rest, before + include->typed.length);
    }
    g_string_append_len(driver, rest.data, (gssize)rest.length);
    recipe_put_text(recipe, "pegmark_nothing.h", g_string_new(""));
}

static void append_call(GString *driver, const Language *language, const char *code, guint number)
{
    Slice statements, expression;
    call_split(code, language, &statements, &expression);
    g_string_append_printf(driver,
                           "#line 1 \"" CALL_PLACE "%u\"\nstatic void " CALL_PLACE
                           "%u(void) { %.*sPEGMARK_SHOW(%.*s); }\n",
                           number, number, (int)statements.length, statements.data,
                           (int)expression.length, expression.data);
}

static void add_driver(Recipe *recipe, const CallSet *calls, const GPtrArray *files)
{
    const Language *language = recipe->language;
    bool is_c = language == &LANGUAGE_C;
    // With <iostream> first, a precompiled header can serve.
    g_autoptr(GString) driver =
        g_string_new(is_c ? "#include \"pegmark_calls.h\"\n"
                          : "#include <iostream>\n#include \"pegmark_calls.hpp\"\n");
    for (guint i = 0; i < files->len; i++)
        include_file(driver, recipe, files->pdata[i], i);
    g_string_append(driver, "#pragma GCC diagnostic ignored \"-Wunused-value\"\n");
    if (is_c)
        g_string_append(driver, "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n"
                                "#pragma GCC diagnostic error \"-Wint-conversion\"\n");
    g_string_append(driver, "#pragma GCC diagnostic ignored \"-Wunused-function\"\n");
    append_setup(driver, recipe, calls->setup, files);
    g_string_append_c(driver, '\n');

    g_autoptr(GString) table = g_string_new(NULL);
    for (guint i = 0; i < calls->codes->len; i++) {
        if (calls->codes->pdata[i])
            append_call(driver, language, calls->codes->pdata[i], i);
        g_string_append_printf(table, calls->codes->pdata[i] ? CALL_PLACE "%u,\n" : "0,\n", i);
    }
    g_string_append_printf(driver,
                           "#line 1 \"pegmark_main\"\n#undef int\n"
                           "static void (*const pegmark_all[])(void) = {\n%s0};\n"
                           "int main(void) { return pegmark_run(pegmark_all); }\n",
                           table->str);

    FOR_EACH_FILE (file, recipe->given)
        if (language_takes(language, file->name) && recipe_has_main(recipe, file))
            leave_uncompiled(recipe, file->name);
    char *name = g_strconcat("pegmark_calls", language->extensions[0], NULL);
    g_ptr_array_insert(recipe->sources, 0, name);
    recipe_put_text(recipe, name, g_string_new(driver->str));
    recipe_put_text(recipe, "pegmark_calls.h", g_string_new(c_support));
    if (!is_c)
        recipe_put_text(recipe, "pegmark_calls.hpp", g_string_new(cxx_support));
}

static char *widen_setup(const CallSet *calls, const Language *language, GHashTable *defined)
{
    g_autofree char *text = call_set_text(calls);
    g_autoptr(Code) code = code_read(slice_of_string(text), &language->tokens);
    g_autofree char *lines = c_library_lines_for(code, language, defined);
    return lines ? g_strconcat(lines, SETUP_STARTS, calls->setup, NULL) : NULL;
}

const CallDriver C_CALLS = {
    .add_driver = add_driver,
    .widen_setup = widen_setup,
    .nothing = "void",
    .one = "true",
    .zero = "false",
    .throws = "throw",
    .missing = MISSING,
    .mismatch = MISMATCH,
};
