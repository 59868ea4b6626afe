#include "grade/build/memory_checks.h"

#include "base/text.h"

#define ASKS_FOR_IT "-fsanitize=[\\w,-]*(address|leak)"
#define OPTIONS                                                                                    \
    "allocator_may_return_null=1:handle_sigfpe=0:verify_asan_link_order=0:print_legend=0:"         \
    "quarantine_size_mb=32"
#define REPORTING                                                                                  \
    "exitcode=" G_STRINGIFY(MEMORY_EXIT_CODE) ":stack_trace_format='" MEMORY_FRAME_MARK "%s:%l'"

// What main has left on the stack would make lost blocks look reachable. And a report ends the
// program before its output is flushed.
static const char around_main[] =
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "int pegmark_main(int, char **, char **) __asm__(\"__real_main\");\n"
    "int pegmark_start(int, char **, char **) __asm__(\"__wrap_main\");\n"
    "static void flush(void) { fflush(NULL); }\n"
    "__attribute__((noinline, no_sanitize_address)) static void wipe(void)\n"
    "{ volatile long stack[8192]; int i; for (i = 0; i < 8192; i++) stack[i] = 0; (void)stack; }\n"
    "int pegmark_start(int argc, char **argv, char **environment)\n"
    "{ int code; atexit(flush); code = pegmark_main(argc, argv, environment); wipe(); return code; "
    "}\n";

static bool asks(const char *text)
{
    return text && g_regex_match_simple(ASKS_FOR_IT, text, G_REGEX_RAW, 0);
}

bool memory_checks_are_asked_for(const BuildSettings *settings)
{
    bool is_asked = asks(settings->command);
    for (char **flag = settings->flags; flag && *flag; flag++)
        is_asked |= asks(*flag);
    for (size_t i = 0; settings->command && i < fileset_count(settings->files); i++)
        is_asked |= slice_contains(slice_of_bytes(fileset_at(settings->files, i)->content),
                                   "-fsanitize=address");
    return is_asked;
}

Recipe *memory_checks_recipe(const Recipe *recipe)
{
    Recipe *checked = recipe_copy(recipe);
    g_autofree char *name = g_strconcat("pegmark_start", recipe->language->extensions[0], NULL);
    g_autoptr(GBytes) source = bytes_from_string(around_main);
    recipe_add_source(checked, name, source);
    return checked;
}

GStrv memory_checks_environment(GStrv environment, bool finds_leaks)
{
    const char *own = g_environ_getenv(environment, "ASAN_OPTIONS");
    g_autofree char *options = g_strconcat(OPTIONS, finds_leaks ? ":" REPORTING : ":detect_leaks=0",
                                           own ? ":" : NULL, own, NULL);
    return g_environ_setenv(environment, "ASAN_OPTIONS", options, TRUE);
}
