// Java starts at a class that has a main, and one file may hold several.
#include "base/search.h"
#include "source/language.h"
#include "source/languages/drivers.h"
#include "source/languages/java_tests.h"

#define COMMENT "//[^\\n]*+|" CODE_BLOCK_COMMENT
#define LITERAL CODE_TRIPLE_QUOTED("\"") "|" CODE_QUOTED("\"") "|" CODE_QUOTED("'")
enum {
    CLASS_NAME_BYTES_MAX = 200,
    ENTRIES_MAX = 16,
};

// The words and dots from the token `first` on, as in an import.
static char *dotted_name(const Code *code, int first, int *last)
{
    GString *name = g_string_new(NULL);
    for (*last = first;; *last += 2) {
        Slice word = code_at(code, *last).text;
        g_string_append_len(name, word.data, (gssize)word.length);
        if (!code_is(code, *last + 1, "."))
            return g_string_free(name, FALSE);
        g_string_append_c(name, '.');
    }
}

// As the JVM knows the class around the token: "game.Outer$Inner". It is empty for a method outside
// any class, which since Java 25 makes a class of the file itself.
static char *class_around(const Source *source, int token)
{
    GString *name = g_string_new(NULL);
    for (const Definition *around =
             source_definition(source, source_definition_around(source, token));
         around; around = source_definition(source, around->parent)) {
        Slice word = code_at(source->code, around->name).text;
        if (around->is_type)
            g_string_prepend_len(g_string_prepend(name, name->len ? "$" : ""), word.data,
                                 (gssize)word.length);
    }
    int last, package = code_find(source->code, 0, TOKEN_RUN("package"));
    g_autofree char *prefix = dotted_name(source->code, package + 1, &last);
    if (package >= 0 && name->len > 0)
        g_string_prepend(g_string_prepend_c(name, '.'), prefix);
    return g_string_free(name, FALSE);
}

static bool is_public_at_top(const Source *source, const Definition *type)
{
    int keyword = type->name - 1;
    while (code_is(source->code, keyword - 1, "final abstract sealed strictfp @"))
        keyword--;
    return type->is_type && type->parent < 0 && code_is(source->code, keyword - 1, "public");
}

// The public class comes first, since the file is named after it.
static void add_entry(Source *source, int main)
{
    const Definition *around = source_definition(source, source_definition_around(source, main));
    g_autofree char *class = class_around(source, main);
    if (!g_ptr_array_find_with_equal_func(source->entries, class, g_str_equal, NULL))
        g_ptr_array_insert(source->entries, around && is_public_at_top(source, around) ? 0 : -1,
                           g_steal_pointer(&class));
}

static void outline(Source *source)
{
    const Code *code = source->code;
    source_add_braced_definitions(source);
    for (int at = 0; at < code->count; at++) {
        int first = at + 1 + code_is(code, at + 1, "static");
        if (code_is(code, at, "import") && first < code->count) {
            char *name = dotted_name(code, first, &at);
            source_add_import(source, name, code_between(code, first, MIN(at, code->count - 1)),
                              false);
        } else if (code_matches(code, at, TOKEN_RUN("void", "main", "(")) &&
                   source->entries->len < ENTRIES_MAX) {
            add_entry(source, at);
        }
    }
}

static bool is_class_name(const Source *source, int token)
{
    Slice word = code_at(source->code, token).text;
    return word.length > 0 && g_ascii_isupper(*word.data);
}

// A lambda may call itself.
static bool hides_calls(const Source *source, int token)
{
    return braced_hides_calls(source, token) || code_is(source->code, token, "->");
}

// NULL if the file has no public class.
static char *proper_name(const Source *source)
{
    const Definition *type;
    for (int i = 0; (type = source_definition(source, i)); i++) {
        Slice name = code_at(source->code, type->name).text;
        if (is_public_at_top(source, type) && name.length < CLASS_NAME_BYTES_MAX)
            return g_strdup_printf("%.*s.java", (int)name.length, name.data);
    }
    return NULL;
}

// A class of the same package needs no import.
static bool uses(const Source *source, const char *other)
{
    g_autofree char *class = g_path_get_basename(other);
    *strrchr(class, '.') = '\0';
    for (int at = 0; at < source->code->count; at++)
        if (slice_equal(code_at(source->code, at).text, slice_of_string(class)) &&
            !code_is(source->code, at - 1, "class"))
            return true;
    return false;
}

static bool is_utf8_but_for_comments(const Code *code)
{
    bool is_so = !g_utf8_validate_len(code->text.data, code->text.length, NULL);
    for (int at = 0; is_so && at < code->count; at++)
        is_so =
            g_utf8_validate_len(code_at(code, at).text.data, code_at(code, at).text.length, NULL);
    return is_so;
}

// An LMS, a browser or a class folder renames files, but javac insists on the class's name. It also
// stops at a byte order mark, and at a comment that is not UTF-8. Returns the source's new name.
static char *adapt(Recipe *recipe, const char *old_name)
{
    File file = recipe_file(recipe, old_name);
    const Source *source = recipe_read(recipe, &file);
    bool is_start = g_strcmp0(old_name, recipe->start) == 0;
    const char *class = is_start && recipe->entry < source->entries->len
                            ? source->entries->pdata[recipe->entry]
                            : NULL;
    bool is_its_own_class = class && !*class;
    const char *slash = strrchr(old_name, '/');
    int folder_length = slash ? (int)(slash + 1 - old_name) : 0;
    bool is_a_class_name = search_has("^[A-Za-z_]\\w*\\.java$", old_name + folder_length);
    g_autofree char *base = !is_its_own_class ? proper_name(source)
                            : is_a_class_name ? NULL
                                              : g_strdup("Main.java");
    g_autofree char *name =
        g_strdup_printf("%.*s%s", folder_length, old_name, base ?: old_name + folder_length);
    if (g_ptr_array_find_with_equal_func(recipe->sources, name, g_str_equal, NULL)) {
        g_free(name);
        name = g_strdup(old_name);
    }
    if (is_start)
        recipe->main = class && *class ? g_strdup(class)
                                       : g_strndup(name + folder_length,
                                                   strlen(name + folder_length) - strlen(".java"));
    Slice text = source_bytes(&file);
    g_autofree char *valid = is_utf8_but_for_comments(source->code)
                                 ? g_utf8_make_valid(text.data, (gssize)text.length)
                                 : NULL;
    g_autoptr(GBytes) content =
        valid ? bytes_from_string(valid) : g_bytes_new(text.data, text.length);
    fileset_put(recipe->files, name, content);
    return g_steal_pointer(&name);
}

static void prepare(Recipe *recipe)
{
    // An IDE offers to make the project a module, which would then see no library of the suite's.
    for (guint i = recipe->sources->len; recipe->sources->len > 1 && i-- > 0;)
        if (search_has("(?:^|/)module-info\\.java$", recipe->sources->pdata[i]))
            g_ptr_array_remove_index(recipe->sources, i);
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
    .never = "false",
    // With -g, a NullPointerException names the variable, and not "<local1>".
    .compile = {"javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData",
                "-J-Xmx1g", "-g", "-encoding", "UTF-8", "-proc:none", "-d", ".", "-sourcepath", "",
                "{flags}", "{sources}"},
    // Young objects get 32 MB, so that all of the memory limit is left for one large array.
    // A method is compiled after 20 times the usual calls, since a short run never repays that.
    .run = {"java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
            "-XX:Tier3InvocationThreshold=4000", "-XX:Tier3MinInvocationThreshold=2000",
            "-XX:Tier3CompileThreshold=40000", "-XX:-UsePerfData", "-Xlog:disable", "-Xmx{heap}k",
            "-XX:MaxNewSize=32m", "-Xss8m", "-Dfile.encoding=UTF-8", "-Duser.language=en",
            "-Duser.country=US", "-Djava.io.tmpdir=.", "-cp", "{libraries}{program}", "{main}"},
    .product = "*.class",
    .library_extension = ".jar",
    .empty_program = "class Empty {}\n",
    .out_of_memory = "java.lang.OutOfMemoryError",
    .uncaught =
        {
            .report = "Exception in thread \"main\" (?<type>[^\\s:]+)(?::(?<message>.*))?(?s:.*)",
            // The frames of Java's own classes start with their module.
            .trace = {"^\\s+at (?![\\w.@]+/\\w)[^\\n(]*\\((?<file>[^\\n:()]+):(?<line>\\d+)\\)"},
            .end_of_input = "NoSuchElementException$|EOFException$",
        },
    .allowance = {.cpu_ms = 1000, .memory_mb = 128, .threads = 32, .vast_address_space = true},
    .usual_file = "Main.java",
    .stderr_way = "System.err",
    .buffering_words = "PrintWriter BufferedWriter OutputStreamWriter BufferedOutputStream",
    .buffering_advice = "a PrintWriter or a buffered writer keeps output back until flush()",
    .input_advice =
        "the first Scanner on System.in takes it all, so make one Scanner and use it everywhere",
    .tokens = {COMMENT, LITERAL},
    .grammar = {braced_is_loop, braced_declares, hides_calls, is_class_name,
                .selectors = ". ::", .importers = "forName"},
    .calls = &JAVA_CALLS,
    .outline = outline,
    .uses = uses,
    .prepare = prepare,
    .fit_to_tests = java_fit_to_tests,
    .mend_tests = java_mend_tests,
    .empty_out = java_empty_out,
};
