// GoogleTest, doctest and Catch2. They test C as well as C++.
#include "base/search.h"
#include "source/frameworks/framework.h"

#define PROBE(header)                                                                              \
    {                                                                                              \
        "g++", "-M", "-include", header, "-xc++", "/dev/null"                                      \
    }
#define SCENARIO "Scenario: "

static bool includes(const Source *source, const char *header)
{
    g_autofree char *in_a_folder = g_strconcat("*/", header, NULL);
    return source_import_like(source, header) || source_import_like(source, in_a_folder);
}

static bool uses_googletest(const Source *source)
{
    return includes(source, "gtest.h");
}

static bool has_main(const Source *source)
{
    return source->entries->len > 0;
}

static char *select_in_googletest(G_GNUC_UNUSED const File *file, const char *test)
{
    return test ? g_strconcat("--gtest_filter=", test, NULL) : NULL;
}

static char *name_in_googletest(G_GNUC_UNUSED const Source *source, const char *group,
                                const char *name)
{
    return g_strconcat(group, ".", name, NULL);
}

// The name may be that of one instance, as in Small/Sizes.Grow/2 or Lists/0.Grow. What the author's
// own macros define cannot be seen from here.
static bool googletest_defines(const Source *source, const char *test)
{
    g_autofree char *group = search_first("^(?:\\w+/)?([A-Za-z_]\\w*)(?:/\\w+)?\\.", test, NULL);
    g_autofree char *name = search_first("\\.(\\w+)(?:/\\w+)?$", test, NULL);
    return group && name &&
           (code_has(source->code, TOKEN_RUN("(", group, ",", name, ")")) ||
            code_find(source->code->directive_code, 0,
                      TOKEN_RUN("TEST TEST_F TEST_P TYPED_TEST")) >= 0);
}

const Framework FRAMEWORK_GOOGLETEST = {
    .title = "GoogleTest",
    .package = "libgtest-dev",
    .language = &LANGUAGE_CXX,
    .is_used_by = uses_googletest,
    .probe = PROBE("gtest/gtest.h"),
    .support_name = FRAMEWORK_MAIN,
    .support_source = "#include <gtest/gtest.h>\n"
                      "int main(int argc, char **argv)\n"
                      "{ testing::InitGoogleTest(&argc, argv); return RUN_ALL_TESTS(); }\n",
    .is_support = has_main,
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

// In doctest and Catch2 a test's name is a string among the arguments of a macro.
static bool defines_by_string(const Source *source, const char *test)
{
    g_autofree char *literal =
        escaped("", test + strlen(SCENARIO) * g_str_has_prefix(test, SCENARIO), "\"\\");
    g_autofree char *without_type = search_first("^(.+?)(?:<.+>| - .+)$", literal, NULL);
    const Code *code = source->code;
    for (int at = 0; at < code->count; at++) {
        if (code_at(code, at).kind != TOKEN_LITERAL)
            continue;
        g_autofree char *macro = slice_to_string(code_at(code, code_at(code, at).parent - 1).text);
        g_autofree char *name = slice_to_string(code_quoted(code, at));
        if ((strstr(macro, "TEST_CASE") || strstr(macro, "SCENARIO")) &&
            (g_str_equal(name, literal) ||
             (strstr(macro, "TEMPLATE") && g_strcmp0(name, without_type) == 0)))
            return true;
    }
    return false;
}

// A section of a test is reported as "test/section".
static char *name_by_string(const Source *source, G_GNUC_UNUSED const char *group, const char *name)
{
    g_autofree char *whole = g_strstrip(g_strdup(name));
    g_autofree char *test = g_strdup(whole);
    for (char *slash; !defines_by_string(source, test); *slash = '\0')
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

static bool uses_doctest(const Source *source)
{
    return includes(source, "doctest.h");
}

static bool implements_doctest(const Source *source)
{
    return code_has(
        source->code,
        TOKEN_RUN("define", "DOCTEST_CONFIG_IMPLEMENT DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN"));
}

const Framework FRAMEWORK_DOCTEST = {
    .title = "doctest",
    .package = "doctest-dev",
    .language = &LANGUAGE_CXX,
    .is_used_by = uses_doctest,
    .probe = PROBE("doctest/doctest.h"),
    .support_name = FRAMEWORK_MAIN,
    .support_source = "#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include \"doctest.h\"\n",
    .is_support = implements_doctest,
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

static bool uses_catch2(const Source *source)
{
    return includes(source, "catch.hpp");
}

static bool implements_catch2(const Source *source)
{
    return code_has(source->code, TOKEN_RUN("define", "CATCH_CONFIG_MAIN CATCH_CONFIG_RUNNER"));
}

const Framework FRAMEWORK_CATCH2 = {
    .title = "Catch2",
    .package = "catch2",
    .language = &LANGUAGE_CXX,
    .is_used_by = uses_catch2,
    .probe = PROBE("catch2/catch.hpp"),
    .support_name = FRAMEWORK_MAIN,
    // It would crash in tidying up if a test called exit().
    .support_source = "#define CATCH_CONFIG_RUNNER\n#include \"catch.hpp\"\n#include <unistd.h>\n"
                      "static bool is_over;\n"
                      "int main(int argc, char **argv)\n"
                      "{ Catch::Session session; atexit([] { if (!is_over) _exit(0); });\n"
                      "  int code = session.run(argc, argv); is_over = true; return code; }\n",
    .is_support = implements_catch2,
    .compile_flags = {"-idirafter/usr/include/catch2", "-idirafter/usr/local/include/catch2"},
    .arguments = {"--reporter=junit", "--out=" FRAMEWORK_REPORT},
    .select = select_in_catch2,
    .name_of = name_by_string,
    .defines = defines_by_string,
};
