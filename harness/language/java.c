// Java starts at the class that has main.
#include "language/language.h"
#include "language/source.h"

#define MAIN "\\bvoid\\s+main\\s*\\("

static bool has_main(const File *file)
{
    return source_has(file, SOURCE_CODE, MAIN);
}

// Blanks out all that is within braces, which leaves a Java file's top-level declarations.
static void keep_top_level(char *code)
{
    for (int depth = 0; *code; code++) {
        depth += (*code == '{') - (*code == '}');
        if (depth > 0)
            *code = ' ';
    }
}

#define JAVA_TYPE "\\b(?:class|enum|interface|record)\\s+([\\w$\\x80-\\xff]+)"

static char *main_class(const File *file)
{
    g_autofree char *code = source_read(file, SOURCE_CODE);
    int main_offset = 0;
    g_autofree char *main = source_find(MAIN, code, &main_offset);
    code[main_offset] = '\0';
    keep_top_level(code);
    g_autofree char *class = source_find("(?s)\\A.*" JAVA_TYPE, code, NULL);
    g_autofree char *package = source_find("\\bpackage\\s+([\\w.]+)\\s*;", code, NULL);
    return class && package ? g_strconcat(package, ".", class, NULL) : g_steal_pointer(&class);
}

// NULL if the file has no public class.
static char *proper_name(const File *file)
{
    g_autofree char *code = source_read(file, SOURCE_CODE);
    keep_top_level(code);
    g_autofree char *class =
        source_find("\\bpublic\\s+(?:final\\s+|abstract\\s+)?" JAVA_TYPE, code, NULL);
    return class && strlen(class) < 200 ? g_strconcat(class, ".java", NULL) : NULL;
}

// An LMS, a browser or a class folder renames files, but javac insists on the class's name. It also
// stops at a byte order mark.
static void adopt(Recipe *recipe, const FileSet *submitted, const File *file)
{
    g_autofree char *proper = proper_name(file);
    const char *slash = strrchr(file->name, '/');
    g_autofree char *name = g_strdup_printf("%.*s%s", slash ? (int)(slash + 1 - file->name) : 0,
                                            file->name, proper ?: "");
    bool is_free = proper && !fileset_get(submitted, name) && !fileset_get(recipe->own_files, name);
    Slice text = source_bytes(file);
    g_autoptr(GBytes) content = g_bytes_new(text.data, text.length);
    fileset_put(recipe->own_files, is_free ? name : file->name, content);
}

static void plan(Recipe *recipe)
{
    g_autoptr(GPtrArray) drivers = recipe_find(recipe, recipe->given, recipe_file_has_main);
    g_autoptr(GPtrArray) own = recipe_find(recipe, recipe->own_files, recipe_file_has_main);
    const char *name = recipe_choose_main(recipe, drivers->len ? drivers : own);
    if (name && !(recipe->main = main_class(&(File){NULL, fileset_get(recipe->files, name)})))
        recipe_refuse(recipe, g_strdup(RECIPE_NO_MAIN));
}

const Language LANGUAGE_JAVA = {
    .name = "java",
    .title = "Java",
    .extensions = {".java"},
    .package = "default-jdk-headless",
    .version = {"javac", "-version"},
    .compile = {"javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData",
                "-J-Xmx1g", "-encoding", "UTF-8", "-proc:none", "-d", ".", "{flags}", "{sources}"},
    .run = {"java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData",
            "-Xlog:disable", "-Xmx{memory}k", "-Xss8m", "-Dfile.encoding=UTF-8",
            "-Djava.io.tmpdir=.", "-cp", "{program}", "{main}"},
    .product = "*.class",
    .empty_program = "class Empty {}\n",
    .out_of_memory = "java.lang.OutOfMemoryError",
    .uncaught = "(?m)^Exception in thread \"main\" (.*)",
    .allowance = {.cpu_ms = 1000, .memory_mb = 128, .threads = 32, .vast_address_space = true},
    .usual_file = "Main.java",
    .has_main = has_main,
    .adopt = adopt,
    .plan = plan,
};
