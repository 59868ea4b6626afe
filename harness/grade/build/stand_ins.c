#include "grade/build/stand_ins.h"

#include "base/search.h"
#include "base/text.h"
#include "source/frameworks/framework.h"

static GStrv split_errors(GBytes *errors, const char *pattern)
{
    g_autofree char *text = slice_to_string(slice_of_bytes(errors));
    return g_regex_split_simple(pattern, text, G_REGEX_RAW, 0);
}

GBytes *stand_ins_for_symbols(GBytes *readable, GBytes *mangled, GPtrArray *names)
{
    // Every second piece is a name, and both lists are in one order.
    const char *pattern = "(?m)undefined reference to `(.+)'$";
    g_auto(GStrv) spoken = split_errors(readable, pattern);
    g_auto(GStrv) symbols = split_errors(mangled, pattern);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GString *source = g_string_append(g_string_new(FRAMEWORK_TELLING), "#include <unistd.h>\n");
    for (guint i = 1, count = MIN(g_strv_length(spoken), g_strv_length(symbols)); i < count;
         i += 2) {
        if (!search_has("^\\w+$", symbols[i]) || !g_hash_table_add(seen, symbols[i]))
            continue;
        g_autoptr(GString) name = g_string_new(spoken[i]);
        g_string_replace(
            name, "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >",
            "std::string", 0);
        g_string_replace(name, "[abi:cxx11]", "", 0);
        g_autofree char *escaped = g_strescape(name->str, NULL);
        g_ptr_array_add(names, text_label(name->str));
        g_string_append_printf(
            source,
            "void stand_in_%u(void) __asm__(\"%s\");\n"
            "void stand_in_%u(void) { pegmark_tell(\"undefined\", \"%s\"); _exit(1); }\n",
            i, symbols[i], i, escaped);
    }
    return g_string_free_to_bytes(source);
}
