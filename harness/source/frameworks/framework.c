#include "source/frameworks/framework.h"

#include "base/embed.h"
#include "base/search.h"
#include "run/command.h"

#define ASSET(name) "harness/source/frameworks/assets/" name
EMBED_TEXT(telling, ASSET("report.h"));
EMBED_TEXT(googletest_part, ASSET("googletest.hpp"));
EMBED_TEXT(doctest_part, ASSET("doctest.hpp"));
EMBED_TEXT(catch2_part, ASSET("catch2.hpp"));
EMBED_TEXT(criterion_part, ASSET("criterion.h"));
EMBED_TEXT(unity_part, ASSET("unity.h"));
EMBED_TEXT(pytest_part, ASSET("pegmark_pytest.py"));
EMBED_TEXT(pytest_control, ASSET("pegmark_control.py"));
EMBED_TEXT(pytest_gradescope, ASSET("pegmark_gradescope.py"));
EMBED_TEXT(junit_part, ASSET("PegmarkJUnit.java"));

const char *const FRAMEWORK_TELLING = telling;

#define PROBE(header) "g++", "-M", "-include", header, "-xc++", "/dev/null"

// Each is named, since the jars of JUnit 5.3 do not name those that they need.
static const char junit_jars[] =
    "/usr/share/java/junit-jupiter-api.jar:/usr/share/java/junit-jupiter-engine.jar:"
    "/usr/share/java/junit-jupiter-params.jar:/usr/share/java/junit-platform-commons.jar:"
    "/usr/share/java/junit-platform-engine.jar:/usr/share/java/junit-platform-launcher.jar:"
    "/usr/share/java/junit-vintage-engine.jar:/usr/share/java/junit4.jar:"
    "/usr/share/java/apiguardian-api.jar:/usr/share/java/opentest4j.jar:"
    "/usr/share/java/univocity-parsers.jar:";

// A death test starts a process.
#define GOOGLETEST                                                                                 \
    .language = &LANGUAGE_CXX, .support = {{FRAMEWORK_MAIN, googletest_part}},                     \
    .appendix = "TEST(Pegmark, Control) { EXPECT_EQ(1, 2); }",                                     \
    .arguments = {"--gtest_filter={test}:Pegmark.Control"}, .allowance = {.threads = 2},           \
    .values = "\\.\\w+\\K/\\w+$"
#define CONTROL_BY_NAME "TEST_CASE(\"pegmark control\") { CHECK(1 == 2); }"
#define CATCH2                                                                                     \
    .package = "catch2", .language = &LANGUAGE_CXX, .support = {{FRAMEWORK_MAIN, catch2_part}},    \
    .appendix = CONTROL_BY_NAME, .arguments = {"[pegmark]", "--order=decl", "--out=/dev/null"}
#define CRITERION                                                                                  \
    .title = "Criterion", .package = "libcriterion-dev", .imports = {"criterion/*"},               \
    .probe = {PROBE("criterion/criterion.h")}, .support = {{FRAMEWORK_PART ".c", criterion_part}}, \
    .appendix = "Test(pegmark, control) { cr_assert(1 == 2); }", .link_flags = {"-lcriterion"},    \
    .allowance = {.threads = 2}

// The first that fits counts.
static const Framework frameworks[] = {
    {
        .title = "GoogleMock",
        .package = "libgmock-dev",
        .imports = {"gmock.h", "*/gmock.h"},
        .probe = {PROBE("gmock/gmock.h")},
        .link_flags = {"-lgmock", "-lgtest", "-pthread"},
        GOOGLETEST,
    },
    {
        .title = "GoogleTest",
        .package = "libgtest-dev",
        .imports = {"gtest.h", "*/gtest.h"},
        .probe = {PROBE("gtest/gtest.h")},
        .link_flags = {"-lgtest", "-pthread"},
        GOOGLETEST,
    },
    {
        .title = "doctest",
        .package = "doctest-dev",
        .language = &LANGUAGE_CXX,
        .imports = {"doctest.h", "*/doctest.h"},
        .probe = {PROBE("doctest/doctest.h")},
        .support = {{FRAMEWORK_MAIN, doctest_part}},
        .appendix = "DOCTEST_TEST_CASE(\"pegmark control\") { DOCTEST_CHECK(1 == 2); }",
        .main_macros = "DOCTEST_CONFIG_IMPLEMENT DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN",
        .compile_flags = {"-idirafter/usr/include/doctest", "-idirafter/usr/local/include/doctest"},
        .arguments = {"--reporters=pegmark"},
    },
    {
        .title = "Catch2 version 2",
        .imports = {"catch.hpp", "*/catch.hpp"},
        .probe = {PROBE("catch2/catch.hpp")},
        .main_macros = "CATCH_CONFIG_MAIN CATCH_CONFIG_RUNNER",
        .compile_flags = {"-idirafter/usr/include/catch2", "-idirafter/usr/local/include/catch2"},
        CATCH2,
    },
    {
        .title = "Catch2 version 3",
        .imports = {"catch2/*"},
        .probe = {PROBE("catch2/catch_test_macros.hpp")},
        .compile_flags = {"-DPEGMARK_CATCH2_3"},
        .link_flags = {"-lCatch2"},
        CATCH2,
    },
    {.language = &LANGUAGE_C, CRITERION},
    {.language = &LANGUAGE_CXX, CRITERION},
    {
        .title = "Unity",
        .language = &LANGUAGE_C,
        .imports = {"unity.h", "*/unity.h"},
        .appendix = unity_part,
        .link_flags = {"-Wl,--wrap=UnityDefaultTestRun,--wrap=UnityEnd"},
    },
    {
        .title = "pytest",
        .package = "python3-pytest",
        .language = &LANGUAGE_PYTHON,
        .probe = {"python3", "-I", "-c", "import pytest"},
        .support = {{".pegmark/pegmark_pytest.py", pytest_part},
                    {".pegmark/pegmark_control.py", pytest_control},
                    {".pegmark/pegmark_gradescope.py", pytest_gradescope}},
        .main = ".pegmark/pegmark_pytest.py",
        .environment = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD=1"},
        // A test may start the student's program.
        .allowance = {.cpu_ms = 1500, .memory_mb = 48, .threads = 4},
        .values = "\\[.*\\]$",
    },
    {
        .title = "JUnit",
        .package = "junit4 junit5",
        .language = &LANGUAGE_JAVA,
        .imports = {"org.junit.*", "junit.framework.*"},
        .probe = {"ls", "/usr/share/java/junit4.jar", "/usr/share/java/junit-vintage-engine.jar"},
        .support = {{"PegmarkJUnit.java", junit_part}},
        .main = "PegmarkJUnit",
        .libraries = junit_jars,
        .arguments = {COMMAND_PROGRAM},
        .allowance = {.cpu_ms = 3000, .memory_mb = 64},
    },
};

// Any Python file may hold tests, and Java may name a class in full without an import.
static bool is_used_by(const Framework *framework, const Source *source)
{
    for (const char *const *glob = framework->imports; *glob; glob++)
        if (source_import_like(source, *glob))
            return true;
    return !*framework->imports || (framework->language == &LANGUAGE_JAVA &&
                                    code_has(source->code, TOKEN_RUN("@", "org", ".", "junit")));
}

const Framework *framework_of(const Source *source)
{
    for (size_t i = 0; source && i < G_N_ELEMENTS(frameworks); i++)
        if (language_of_file(source->file.name) == frameworks[i].language &&
            is_used_by(&frameworks[i], source))
            return &frameworks[i];
    return NULL;
}

bool framework_main_is_in(const Framework *framework, const Source *source)
{
    return framework->main_macros
               ? code_has(source->code, TOKEN_RUN("define", framework->main_macros))
               : source->entries->len > 0;
}

// A name that is the whole id says more than any number of its words, and one that the file defines
// more than one that it uses.
static guint weigh_mentions(const Source *source, const char *test)
{
    g_auto(GStrv) words = g_regex_split_simple("\\[.*|\\W+", test, G_REGEX_RAW, 0);
    guint weight = 1;
    for (char **word = words; *word; word++)
        if (**word)
            weight += code_has(source->code, TOKEN_RUN(*word)) +
                      (source_find_definition(source, *word) >= 0);
    for (int at = 0; at < source->code->count; at++) {
        g_autofree char *text = slice_to_string(code_quoted(source->code, at));
        if (*text && strstr(test, text) && source->language == &LANGUAGE_CXX)
            weight = MAX(weight, 100 + (guint)strlen(text));
    }
    return weight;
}

const File *framework_find_tests(const FileSet *files, const char **test)
{
    const File *best = NULL;
    guint most = 0;
    for (size_t i = 0; i < fileset_count(files); i++) {
        const File *file = fileset_at(files, i);
        g_autoptr(Source) source = source_read(file, NULL);
        g_autofree char *prefix = g_strconcat(file->name, "::", NULL);
        guint weight = framework_of(source) ? weigh_mentions(source, *test) : 0;
        if (weight > 0 && g_str_has_prefix(*test, prefix)) {
            *test += strlen(prefix);
            return file;
        }
        best = weight > most ? file : best;
        most = MAX(most, weight);
    }
    return best;
}

GStrv framework_environment(GStrv environment, const File *tests, const char *test)
{
    g_autoptr(Source) source = source_read(tests, NULL);
    g_autoptr(GString) types = g_string_new(NULL);
    const Definition *type;
    for (int i = 0; (type = source_definition(source, i)); i++) {
        Slice name = code_at(source->code, type->name).text;
        if (type->is_type && type->parent < 0)
            g_string_append_len(g_string_append_c(types, '|'), name.data, (gssize)name.length);
    }
    environment = g_environ_setenv(environment, "PEGMARK_TYPES", types->str, TRUE);
    environment = g_environ_setenv(environment, "PEGMARK_TESTS", tests->name, TRUE);
    return g_environ_setenv(environment, "PEGMARK_TEST", test ?: "", TRUE);
}

char *framework_name_without_values(const Framework *framework, const char *test, const char *name)
{
    g_autofree char *values =
        framework->values ? search_first(framework->values, test, NULL) : NULL;
    return values && g_str_has_suffix(name, values) ? g_strndup(name, strlen(name) - strlen(values))
                                                    : NULL;
}
