#include "author/export/fixtures.h"

#include "base/lists.h"
#include "source/source.h"

// As a function's parameter, or in quotes for a call such as usefixtures().
static bool asks_for(const File *file, const char *name)
{
    g_autoptr(Source) source = source_read(file, NULL);
    for (int at = 0; source && at < source->code->count; at++) {
        const Code *code = source->code;
        int caller = code_at(code, at).parent - 1;
        if (source_names_definition(source, caller)
                ? code_is(code, at, name)
                : code_is(code, caller, "usefixtures getfixturevalue") &&
                      slice_equal(code_quoted(code, at), slice_of_string(name)))
            return true;
    }
    return false;
}

// Of the fixture whose decorator has the token `at`. NULL if every test gets it unasked.
static char *name_of_fixture(const Code *code, int at)
{
    int def = code_find(code, at, TOKEN_RUN("def", ""));
    Slice name = code_at(code, def + 1).text;
    for (; at < def && !code_matches(code, at, TOKEN_RUN("autouse", "=", "True")); at++)
        if (code_matches(code, at, TOKEN_RUN("name", "=")))
            name = code_quoted(code, at + 2);
    return at == def ? slice_to_string(name) : NULL;
}

GPtrArray *fixtures_only_for(const File *tests, GBytes *conftest, const FileSet *others)
{
    g_autoptr(Source) shared = source_read(&(File){(char *)CONFTEST, conftest}, NULL);
    g_autoptr(Source) own = source_read(tests, NULL);
    const Code *code = shared->code;
    GPtrArray *names = strings_new();
    for (int at = 0; (at = code_find(code, at, TOKEN_RUN("@ .", "fixture"))) >= 0; at++) {
        g_autofree char *name = name_of_fixture(code, at);
        bool is_only_theirs =
            name && asks_for(tests, name) && source_find_definition(own, name) < 0;
        FOR_EACH_FILE (file, others)
            is_only_theirs = is_only_theirs && !asks_for(file, name);
        if (is_only_theirs)
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    return names;
}
