// JUnit 5. Its own launcher cannot select a method by its name alone, so there is a small one here.
#include "base/embed.h"
#include "run/command.h"
#include "source/frameworks/framework.h"

#define JAR(name) "/usr/share/java/junit-" name ".jar"
#define LIBRARIES JAR("jupiter-engine") ":" JAR("jupiter-params") ":" JAR("platform-launcher")

EMBED_TEXT(junit_launcher, "harness/source/frameworks/assets/PegmarkJUnit.java");

static char *select_test(G_GNUC_UNUSED const File *file, const char *test)
{
    return g_strdup(test);
}

static char *name_of(G_GNUC_UNUSED const Source *source, G_GNUC_UNUSED const char *group,
                     const char *name)
{
    return g_strdup(name);
}

static bool is_used_by(const Source *source)
{
    return code_has(source->code, TOKEN_RUN("org", ".", "junit", ".", "jupiter")) &&
           code_has(source->code,
                    TOKEN_RUN("Test ParameterizedTest RepeatedTest TestFactory TestTemplate"));
}

static bool defines(const Source *source, const char *test)
{
    const char *dot = strchr(test, '.');
    g_autofree char *class = dot ? g_strndup(test, dot - test) : NULL;
    return (!class || source_find_definition(source, class) >= 0) &&
           source_find_definition(source, dot ? dot + 1 : test) >= 0;
}

const Framework FRAMEWORK_JUNIT = {
    .title = "JUnit 5",
    .package = "junit5",
    .language = &LANGUAGE_JAVA,
    .is_used_by = is_used_by,
    .probe = {"ls", JAR("jupiter-engine")},
    .support_name = "PegmarkJUnit.java",
    .support_source = junit_launcher,
    .compile_flags = {"-cp", LIBRARIES},
    .main = "PegmarkJUnit",
    .libraries = LIBRARIES ":",
    .arguments = {FRAMEWORK_REPORT, COMMAND_PROGRAM},
    .thrown = "\\A(?<type>[\\w.$]*(?:Error|Exception))(?:: (?<message>.*))?$",
    .allowance = {.cpu_ms = 2000, .memory_mb = 64},
    .select = select_test,
    .name_of = name_of,
    .defines = defines,
};
