#include "language/language.h"

#include <glib.h>
#include <string.h>

#define C_MAIN "(?<![\\w.>:])main\\s*\\([^(){};]*\\)[^(){};]*\\{"

static const Language languages[] = {
    {
        .name = "c++",
        .title = "C++",
        .extensions = {".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP"},
        .package = "g++",
        .version = {"g++", "-dumpfullversion"},
        .compile = {"g++", "-std=gnu++17", "-O0", "{sources}", "{flags}", "-lm", "-o", "a.out"},
        .run = {"{program}/a.out"},
        .product = "a.out",
        .main_pattern = C_MAIN,
        .empty_program = "int main() { return 0; }\n",
        .out_of_memory = "std::bad_alloc",
        .uncaught = "terminate called after throwing an instance of '(.*)'",
        .start = START_LINKED,
    },
    {
        .name = "c",
        .title = "C",
        .extensions = {".c"},
        .package = "gcc",
        .version = {"gcc", "-dumpfullversion"},
        .compile = {"gcc", "-std=gnu17", "-O0", "{sources}", "{flags}", "-lm", "-o", "a.out"},
        .run = {"{program}/a.out"},
        .product = "a.out",
        .main_pattern = C_MAIN,
        .empty_program = "int main(void) { return 0; }\n",
        .start = START_LINKED,
    },
    {
        .name = "java",
        .title = "Java",
        .extensions = {".java"},
        .package = "default-jdk-headless",
        .version = {"javac", "-version"},
        .compile = {"javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1",
                    "-J-XX:-UsePerfData", "-J-Xmx1g", "-encoding", "UTF-8", "-proc:none", "-d", ".",
                    "{flags}", "{sources}"},
        .run = {"java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData",
                "-Xlog:disable", "-Xmx{memory}k", "-Xss8m", "-Dfile.encoding=UTF-8",
                "-Djava.io.tmpdir=.", "-cp", "{program}", "{main}"},
        .product = "*.class",
        .main_pattern = "\\bvoid\\s+main\\s*\\(",
        .empty_program = "class Empty {}\n",
        .out_of_memory = "java.lang.OutOfMemoryError",
        .uncaught = "(?m)^Exception in thread \"main\" (.*)",
        .allowance = {.cpu_ms = 1000, .memory_mb = 128, .threads = 32, .vast_address_space = true},
        .start = START_CLASS,
    },
    {
        .name = "python",
        .title = "Python",
        .extensions = {".py", ".PY"},
        .package = "python3",
        .version = {"python3", "--version"},
        // -I keeps a submitted py_compile.py from standing in for the real one.
        .compile = {"python3", "-I", "-m", "py_compile", "{sources}"},
        .run = {"python3", "-B", "{program}/{main}"},
        .product = "*",
        .main_pattern = "(?m)^if\\s+__name__\\s*==",
        .empty_program = "pass\n",
        .out_of_memory = "\nMemoryError",
        .uncaught = "(?m)^Traceback .*\\n(?: .*\\n)*+(.+)\\n\\z",
        .allowance = {.cpu_ms = 200, .memory_mb = 16},
        .start = START_SCRIPT,
    },
};

const Language *language_at(size_t index)
{
    return index < G_N_ELEMENTS(languages) ? &languages[index] : NULL;
}

const Language *language_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++)
        if (g_ascii_strcasecmp(languages[i].name, name) == 0)
            return &languages[i];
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
        if (has_extension(file_name, languages[i].extensions))
            return &languages[i];
    return NULL;
}

bool language_takes(const Language *language, const char *file_name)
{
    const Language *own = language_of_file(file_name);
    return own && own->start == language->start;
}

bool language_is_header(const char *file_name)
{
    static const char *const extensions[] = {".h",   ".hpp", ".hh",  ".hxx", ".H",
                                             ".inc", ".inl", ".tpp", ".ipp", NULL};
    return has_extension(file_name, extensions);
}

bool language_is_executable(const char *content, size_t length)
{
    return length >= 4 && (memcmp(content, "\177ELF", 4) == 0 || memcmp(content, "#!", 2) == 0);
}
