// Each call gets a class of its own, in the package of the submission. The setup is their parent.
#include "base/embed.h"
#include "source/language.h"
#include "source/languages/drivers.h"

EMBED_TEXT(java_support, "harness/source/languages/assets/Calls.java");

#define SETUP_CLASS "pegmark_setup"

static void add_file(Recipe *recipe, const char *name, const char *text)
{
    g_autoptr(GBytes) content = bytes_from_string(text);
    recipe_add_source(recipe, name, content);
}

// The text after `keyword` up to the semicolon, which `end` is set to.
static Slice declaration_at(const Code *code, int keyword, int *end)
{
    *end = MAX(code_find(code, keyword, TOKEN_RUN(";")), keyword + 1);
    return code_between(code, keyword + 1, MAX(*end - 1, keyword + 1));
}

// The first method of this name in one of `files`, and its source; or NULL.
static const Definition *find_method(const Recipe *recipe, const GPtrArray *files, Slice name,
                                     const Source **source)
{
    g_autofree char *word = slice_to_string(name);
    FOR_EACH (const char *, path, files) {
        File file = recipe_file(recipe, path);
        *source = recipe_read(recipe, &file);
        const Definition *method =
            source_definition(*source, source_find_definition(*source, word));
        if (method && !method->is_type && method->parent >= 0)
            return method;
    }
    return NULL;
}

// A class without a package cannot be imported from, so each bare method gets its class before it.
static char *qualify(const Recipe *recipe, const GPtrArray *files, Slice text)
{
    g_autoptr(Code) code = code_read(text, &recipe->language->tokens);
    GString *qualified = g_string_new(NULL);
    const char *copied = text.data;
    for (int at = 0; (at = code_find(code, at, TOKEN_RUN("", "("))) >= 0; at++) {
        const Source *source = NULL;
        Token name = code_at(code, at);
        bool is_bare = !code_is(code, at - 1, ". new") &&
                       !code_is(code, code_at(code, at + 1).partner + 1, "{ throws");
        const Definition *method = is_bare ? find_method(recipe, files, name.text, &source) : NULL;
        if (!method)
            continue;
        Slice class = code_at(source->code, source_definition(source, method->parent)->name).text;
        g_string_append_printf(qualified, "%.*s%.*s.", (int)(name.text.data - copied), copied,
                               (int)class.length, class.data);
        copied = name.text.data;
    }
    g_string_append_len(qualified, copied, text.data + text.length - copied);
    return g_string_free(qualified, FALSE);
}

// Only a lambda takes an expression that may be void, but it takes no variable that was changed.
static bool may_be_void(const Recipe *recipe, Slice expression, const char *setup)
{
    g_autoptr(Code) code = code_read(expression, &recipe->language->tokens);
    int name = code_at(code, code->count - 1).partner - 1;
    g_autofree char *word = slice_to_string(code_at(code, name).text);
    g_autoptr(Code) helpers = code_read(slice_of_string(setup), &recipe->language->tokens);
    bool may = code_is(code, name, "print println printf") ||
               (*word && code_has(helpers, TOKEN_RUN("void", word)));
    FOR_EACH_FILE (file, recipe->files)
        may = may || (*word && language_takes(recipe->language, file->name) &&
                      code_has(recipe_read(recipe, file)->code, TOKEN_RUN("void", word)));
    return may && code_is(code, code->count - 1, ")");
}

static char *write_call(const Recipe *recipe, const CallSet *calls, guint number,
                        const GPtrArray *files, const char *heading)
{
    g_autofree char *code = qualify(recipe, files, slice_of_string(calls->codes->pdata[number]));
    Slice statements, expression;
    call_split(code, recipe->language, &statements, &expression);
    return g_strdup_printf(
        "%s public class " CALL_PLACE "%u extends " SETUP_CLASS
        " { public static java.lang.Object pegmark() throws java.lang.Throwable {\n"
        "%.*sreturn %s%.*s);\n} }\n",
        heading, number, (int)statements.length, statements.data,
        may_be_void(recipe, expression, calls->setup) ? "pegmark.Calls.of(() -> " : "(",
        (int)expression.length, expression.data);
}

static void add_driver(Recipe *recipe, const CallSet *calls, const GPtrArray *files)
{
    File start = recipe_file(recipe, files->pdata[0]);
    const Code *own = recipe_read(recipe, &start)->code;
    int end = -1;
    g_autofree char *package =
        code_is(own, 0, "package") ? slice_to_string(declaration_at(own, 0, &end)) : NULL;
    g_autoptr(Code) setup = code_read(slice_of_string(calls->setup), &recipe->language->tokens);
    for (end = -1; code_is(setup, end + 1, "import");)
        declaration_at(setup, end + 1, &end);
    size_t imports = end < 0 ? 0 : MIN(code_offset(setup, end) + 1, setup->text.length);
    g_autofree char *heading =
        g_strdup_printf("%s%s%s%.*s", package ? "package " : "", package ?: "", package ? "; " : "",
                        (int)imports, calls->setup);

    g_autoptr(GPtrArray) classes = strings_new();
    for (guint i = 0; i < calls->codes->len; i++)
        g_ptr_array_add(
            classes, calls->codes->pdata[i] ? write_call(recipe, calls, i, files, heading) : NULL);
    for (guint i = 0; i < classes->len; i++) {
        g_autofree char *name = g_strdup_printf(CALL_PLACE "%u.java", i);
        if (classes->pdata[i])
            add_file(recipe, name, classes->pdata[i]);
    }
    g_autofree char *helpers = qualify(recipe, files, slice_from(setup->text, imports));
    g_autofree char *parent =
        g_strdup_printf("%s class " SETUP_CLASS " { %s\n}\n", heading, helpers);
    add_file(recipe, "(setup).java", parent);
    g_autofree char *support = g_strdup_printf(
        "%sclass Place { static final String OF_CALLS = \"%s%s" CALL_PLACE "\"; }\n", java_support,
        package ?: "", package ? "." : "");
    add_file(recipe, "pegmark/Calls.java", support);
}

const CallDriver JAVA_CALLS = {
    .add_driver = add_driver,
    .main = "pegmark.Calls",
    .nothing = "void",
    .throws = "throw",
    .missing = "symbol:\\s+(?:method|class|variable) ([\\w$]+)",
    .mismatch = "(?|(?:method|constructor) ([\\w$]+) in \\S+ \\S+ cannot be applied|"
                "no suitable \\w+ found for ([\\w$]+)|incompatible types())",
};
