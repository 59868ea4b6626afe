// C and C++. The linker finds where they start.
#include "language/language.h"
#include "language/source.h"

static bool has_main(const File *file)
{
    return source_has(file, SOURCE_CODE, "(?<![\\w.>:])main\\s*\\([^(){};]*\\)[^(){};]*\\{");
}

static bool is_included(const Recipe *recipe, const char *name)
{
    g_autofree char *base = g_path_get_basename(name);
    g_autoptr(GPtrArray) code = recipe_find(recipe, recipe->files, NULL);
    for (guint i = 0; i < code->len; i++) {
        File file = {code->pdata[i], fileset_get(recipe->files, code->pdata[i])};
        if (!g_str_equal(file.name, name) &&
            source_names(&file, SOURCE_UNCOMMENTED, "#[ \\t]*include[ \\t]*\"([^\"\\n]*/)?", base,
                         "\""))
            return true;
    }
    return false;
}

// The linker prefers the driver's main to a weak one. In a file that the driver includes, it has
// to be renamed instead. Either way no line of the student's moves.
static void yield_to_driver(Recipe *recipe)
{
    g_autoptr(GPtrArray) drivers = recipe_find(recipe, recipe->given, recipe_file_has_main);
    g_autoptr(GPtrArray) mains =
        recipe_find(recipe, drivers->len ? recipe->own_files : NULL, recipe_file_has_main);
    for (guint i = 0; i < mains->len; i++) {
        const char *name = mains->pdata[i];
        bool is_linked = g_ptr_array_find_with_equal_func(recipe->sources, name, g_str_equal, NULL);
        Slice source = source_bytes(&(File){NULL, fileset_get(recipe->files, name)});
        GString *text = g_string_new(is_linked ? "" : "#define main replaced_main\n#line 1\n");
        g_string_append_len(text, source.data, (gssize)source.length);
        g_string_append(text, is_linked ? "\n\n#pragma weak main\n" : "\n\n#undef main\n");
        g_autoptr(GBytes) content = g_string_free_to_bytes(text);
        fileset_put(recipe->files, name, content);
    }
}

static void plan(Recipe *recipe)
{
    // Beginners write #include "board.cpp", which compiles it already.
    for (guint i = recipe->sources->len; i-- > 0;)
        if (recipe->sources->len > 1 && is_included(recipe, recipe->sources->pdata[i]))
            g_ptr_array_remove_index(recipe->sources, i);
    for (size_t i = 0; i < fileset_count(recipe->given); i++)
        if (g_str_has_suffix(fileset_at(recipe->given, i)->name, ".o"))
            g_ptr_array_add(recipe->sources, g_strdup(fileset_at(recipe->given, i)->name));
    yield_to_driver(recipe);
}

// The linker's words about main are no help to a beginner.
static char *reword(const Recipe *recipe, const char *message)
{
    g_autoptr(GPtrArray) mains = recipe_find(recipe, recipe->files, recipe_file_has_main);
    if (strstr(message, "multiple definition of `main'"))
        return mains->len > 1 ? recipe_describe_rivals(mains) : NULL;
    return strstr(message, "undefined reference to `main'") ? g_strdup(RECIPE_NO_MAIN) : NULL;
}

const Language LANGUAGE_CXX = {
    .name = "c++",
    .title = "C++",
    .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP"},
    .package = "g++",
    .version = {"g++", "-dumpfullversion"},
    .compile = {"g++", "-std=gnu++17", "-O0", "{sources}", "{flags}", "-lm", "-o", "a.out"},
    .run = {"{program}/a.out"},
    .product = "a.out",
    .empty_program = "int main() { return 0; }\n",
    .out_of_memory = "std::bad_alloc",
    .uncaught = "terminate called after throwing an instance of '(.*)'",
    .usual_file = "main.cpp",
    .is_native = true,
    .has_main = has_main,
    .plan = plan,
    .reword = reword,
};

const Language LANGUAGE_C = {
    .name = "c",
    .title = "C",
    .extensions = {".c"},
    .package = "gcc",
    .version = {"gcc", "-dumpfullversion"},
    .compile = {"gcc", "-std=gnu17", "-O0", "{sources}", "{flags}", "-lm", "-o", "a.out"},
    .run = {"{program}/a.out"},
    .product = "a.out",
    .empty_program = "int main(void) { return 0; }\n",
    .usual_file = "main.c",
    .is_native = true,
    .has_main = has_main,
    .plan = plan,
    .reword = reword,
};
