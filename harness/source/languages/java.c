// Java starts at the class that has main.
#include "source/language.h"
#include "source/source.h"

#define MAIN "\\bvoid\\s+main\\s*\\("

static bool has_main(const File *file)
{
    return source_has(file, SOURCE_CODE, MAIN);
}

// Blanks out all that is within braces, which leaves a Java file's top-level declarations.
// Returns how many are open at its end.
static int keep_top_level(char *code)
{
    int depth = 0;
    for (; *code; code++) {
        depth += (*code == '{') - (*code == '}');
        if (depth > 0)
            *code = ' ';
    }
    return depth;
}

#define JAVA_TYPE "\\b(?:class|enum|interface|record)\\s+([\\w$\\x80-\\xff]+)"

static char *main_class(const File *file)
{
    g_autofree char *code = source_read(file, SOURCE_CODE);
    int main_offset = 0;
    g_autofree char *main = source_find(MAIN, code, &main_offset);
    code[main_offset] = '\0';
    // A main outside any class makes the file itself a class, since Java 25.
    if (keep_top_level(code) == 0)
        return NULL;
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

// What a file defines is its top-level types, and it may need any word that it has.
static void list_names(const File *file, GHashTable *defined, GHashTable *needed)
{
    g_autofree char *code = source_read(file, SOURCE_CODE);
    source_find_all("([A-Za-z_$\\x80-\\xff][\\w$\\x80-\\xff]*)", code, needed);
    keep_top_level(code);
    source_find_all(JAVA_TYPE, code, defined);
}

static bool uses(const File *file, const File *other)
{
    g_autofree char *class = g_path_get_basename(other->name);
    *strrchr(class, '.') = '\0';
    return source_names(file, SOURCE_CODE, "(?<!class )\\b", class, "\\b");
}

// An LMS, a browser or a class folder renames files, but javac insists on the class's name. It also
// stops at a byte order mark. Returns the source's new name.
static char *adapt(Recipe *recipe, const char *old_name)
{
    File file = recipe_file(recipe, old_name);
    g_autofree char *proper = proper_name(&file);
    g_autofree char *class =
        g_strcmp0(old_name, recipe->start) == 0 ? main_class(&file) : g_strdup("");
    const char *slash = strrchr(old_name, '/');
    int folder_length = slash ? (int)(slash + 1 - old_name) : 0;
    bool is_a_class_name =
        g_regex_match_simple("^[A-Za-z_]\\w*\\.java$", old_name + folder_length, G_REGEX_RAW, 0);
    const char *base = class ? proper : is_a_class_name ? NULL : "Main.java";
    g_autofree char *name =
        g_strdup_printf("%.*s%s", folder_length, old_name, base ?: old_name + folder_length);
    if (g_ptr_array_find_with_equal_func(recipe->sources, name, g_str_equal, NULL)) {
        g_free(name);
        name = g_strdup(old_name);
    }
    if (g_strcmp0(old_name, recipe->start) == 0)
        recipe->main =
            class ? g_steal_pointer(&class)
                  : g_strndup(name + folder_length, strlen(name + folder_length) - strlen(".java"));
    Slice text = source_bytes(&file);
    g_autoptr(GBytes) content = g_bytes_new(text.data, text.length);
    fileset_put(recipe->files, name, content);
    return g_steal_pointer(&name);
}

static void prepare(Recipe *recipe)
{
    for (guint i = 0; i < recipe->sources->len; i++) {
        char *name = adapt(recipe, recipe->sources->pdata[i]);
        g_free(recipe->sources->pdata[i]);
        recipe->sources->pdata[i] = name;
    }
}

const Language LANGUAGE_JAVA = {
    .name = "java",
    .title = "Java",
    .extensions = {".java"},
    .package = "default-jdk-headless",
    .version = {"javac", "-version"},
    .compile = {"javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData",
                "-J-Xmx1g", "-encoding", "UTF-8", "-proc:none", "-d", ".", "-sourcepath", "",
                "{flags}", "{sources}"},
    // Young objects get 32 MB, so that all of the memory limit is left for one large array.
    // A method is compiled after 20 times the usual calls, since a short run never repays that.
    .run = {"java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
            "-XX:Tier3InvocationThreshold=4000", "-XX:Tier3MinInvocationThreshold=2000",
            "-XX:Tier3CompileThreshold=40000", "-XX:-UsePerfData", "-Xlog:disable", "-Xmx{heap}k",
            "-XX:MaxNewSize=32m", "-Xss8m", "-Dfile.encoding=UTF-8", "-Duser.language=en",
            "-Duser.country=US", "-Djava.io.tmpdir=.", "-cp", "{libraries}{program}", "{main}"},
    .product = "*.class",
    .empty_program = "class Empty {}\n",
    .out_of_memory = "java.lang.OutOfMemoryError",
    .uncaught = "(?m)^Exception in thread \"main\" (.*)",
    .allowance = {.cpu_ms = 1000, .memory_mb = 128, .threads = 32, .vast_address_space = true},
    .usual_file = "Main.java",
    .stderr_way = "System.err",
    .input_advice =
        "the first Scanner on System.in takes it all, so make one Scanner and use it everywhere",
    .has_main = has_main,
    .uses = uses,
    .prepare = prepare,
    .list_names = list_names,
};
