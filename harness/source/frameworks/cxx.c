// GoogleTest, doctest and Catch2. They test C as well as C++.
#include "source/frameworks/framework.h"
#include "source/source.h"

#define INCLUDES(header) "(?m)^[ \\t]*#[ \\t]*include[ \\t]*[<\"]([\\w/.]*/)?" header "[>\"]"
#define PROBE(header)                                                                              \
    {                                                                                              \
        "g++", "-M", "-include", header, "-xc++", "/dev/null"                                      \
    }
#define HAS_MAIN "\\bint\\s+main\\s*\\("
#define SCENARIO "Scenario: "

static char *select_in_googletest(G_GNUC_UNUSED const File *file, const char *test)
{
    return test ? g_strconcat("--gtest_filter=", test, NULL) : NULL;
}

static char *name_in_googletest(G_GNUC_UNUSED const File *file, const char *group, const char *name)
{
    return g_strconcat(group, ".", name, NULL);
}

// The name may be that of one instance, as in Small/Sizes.Grow/2 or Lists/0.Grow. What the author's
// own macros define cannot be seen from here.
static bool googletest_defines(const File *file, const char *test)
{
    g_autofree char *group = source_find("^(?:\\w+/)?([A-Za-z_]\\w*)(?:/\\w+)?\\.", test, NULL);
    g_autofree char *name = source_find("\\.(\\w+)(?:/\\w+)?$", test, NULL);
    if (!group || !name)
        return false;
    g_autofree char *definition = g_strdup_printf(
        "TEST\\w*\\s*\\(\\s*%s\\s*,\\s*%s\\s*\\)|#\\s*define\\b(?:.|\\\\\\n)*TEST", group, name);
    return source_has(file, SOURCE_CODE, definition);
}

const Framework FRAMEWORK_GOOGLETEST = {
    .title = "GoogleTest",
    .package = "libgtest-dev",
    .language = &LANGUAGE_CXX,
    .marker = INCLUDES("gtest\\.h"),
    .probe = PROBE("gtest/gtest.h"),
    .support_name = FRAMEWORK_MAIN,
    .support_source = "#include <gtest/gtest.h>\n"
                      "int main(int argc, char **argv)\n"
                      "{ testing::InitGoogleTest(&argc, argv); return RUN_ALL_TESTS(); }\n",
    .own_support = HAS_MAIN,
    .link_flags = {"-lgtest", "-pthread"},
    .arguments = {"--gtest_output=xml:" FRAMEWORK_REPORT},
    .select = select_in_googletest,
    .name_of = name_in_googletest,
    .defines = googletest_defines,
};

static char *escaped(const char *before, const char *test, const char *special)
{
    GString *word = g_string_new(before);
    for (; *test; test++)
        g_string_append_printf(word, "%s%c", strchr(special, *test) ? "\\" : "", *test);
    return g_string_free(word, FALSE);
}

// In doctest and Catch2 a test's name is a string in its source.
static bool defines_by_string(const File *file, const char *test)
{
    g_autofree char *literal =
        escaped("", test + strlen(SCENARIO) * g_str_has_prefix(test, SCENARIO), "\"\\");
    g_autofree char *without_type = source_find("^(.+?)(?:<.+>| - .+)$", literal, NULL);
    const char *start = "(?:TEST_CASE|SCENARIO)\\w*\\s*\\([^\";{]*\"";
    return source_names(file, SOURCE_UNCOMMENTED, start, literal, "\"") ||
           (without_type && source_names(file, SOURCE_UNCOMMENTED, "TEMPLATE\\w*\\s*\\([^\";{]*\"",
                                         without_type, "\""));
}

// A section of a test is reported as "test/section".
static char *name_by_string(const File *file, G_GNUC_UNUSED const char *group, const char *name)
{
    g_autofree char *whole = g_strstrip(g_strdup(name));
    g_autofree char *test = g_strdup(whole);
    for (char *slash; !defines_by_string(file, test); *slash = '\0')
        if (!(slash = strrchr(test, '/')))
            return g_steal_pointer(&whole);
    return g_steal_pointer(&test);
}

// doctest indents the name of a scenario.
static char *select_in_doctest(G_GNUC_UNUSED const File *file, const char *test)
{
    return test ? escaped(g_str_has_prefix(test, SCENARIO) ? "--test-case=*" : "--test-case=", test,
                          ",\\")
                : NULL;
}

const Framework FRAMEWORK_DOCTEST = {
    .title = "doctest",
    .package = "doctest-dev",
    .language = &LANGUAGE_CXX,
    .marker = INCLUDES("doctest\\.h"),
    .probe = PROBE("doctest/doctest.h"),
    .support_name = FRAMEWORK_MAIN,
    .support_source = "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include \"doctest.h\"\n",
    .own_support = "#\\s*define\\s+DOCTEST_CONFIG_IMPLEMENT",
    .compile_flags = {"-idirafter/usr/include/doctest", "-idirafter/usr/local/include/doctest"},
    .arguments = {"--reporters=junit", "--out=" FRAMEWORK_REPORT},
    .select = select_in_doctest,
    .name_of = name_by_string,
    .defines = defines_by_string,
};

static char *select_in_catch2(G_GNUC_UNUSED const File *file, const char *test)
{
    return test ? escaped(*test == '-' ? "\\" : "", test, ",\\[]*~\"") : NULL;
}

const Framework FRAMEWORK_CATCH2 = {
    .title = "Catch2",
    .package = "catch2",
    .language = &LANGUAGE_CXX,
    .marker = INCLUDES("catch\\.hpp"),
    .probe = PROBE("catch2/catch.hpp"),
    .support_name = FRAMEWORK_MAIN,
    // It would crash in tidying up if a test called exit().
    .support_source = "#define CATCH_CONFIG_RUNNER\n#include \"catch.hpp\"\n#include <unistd.h>\n"
                      "static bool is_over;\n"
                      "int main(int argc, char **argv)\n"
                      "{ Catch::Session session; atexit([] { if (!is_over) _exit(0); });\n"
                      "  int code = session.run(argc, argv); is_over = true; return code; }\n",
    .own_support = "#\\s*define\\s+CATCH_CONFIG_(MAIN|RUNNER)",
    .compile_flags = {"-idirafter/usr/include/catch2", "-idirafter/usr/local/include/catch2"},
    .arguments = {"--reporter=junit", "--out=" FRAMEWORK_REPORT},
    .select = select_in_catch2,
    .name_of = name_by_string,
    .defines = defines_by_string,
};
