#include "host/leading_headers.h"

#include <criterion/criterion.h>

static void expect_headers(const char *source, const char *own_header, const char *expected)
{
    g_autoptr(FileSet) files = fileset_new();
    g_autoptr(GBytes) first = bytes_from_string(source), second = bytes_from_string(own_header);
    fileset_put(files, "main.cpp", first);
    fileset_put(files, "own.h", second);
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    g_ptr_array_add(sources, (char *)"main.cpp");
    g_autoptr(GPtrArray) headers = leading_headers(files, sources);
    g_ptr_array_add(headers, NULL);
    g_autofree char *found = g_strjoinv(" ", (char **)headers->pdata);
    cr_expect_str_eq(found, expected, "\"%s\" for %s with %s", found, source, own_header);
}

Test(leading_headers, are_the_slow_ones_in_one_order)
{
    expect_headers("#include <unordered_map>\n#include <cctype>\n// x\n#include <iostream>\n", "",
                   "iostream unordered_map");
    expect_headers("#include <string>\n#include <iostream>\n", "", "iostream");
    expect_headers("#include <vector>\n#include <bits/stdc++.h>\n", "", "bits/stdc++.h");
}

Test(leading_headers, end_at_whatever_might_define_a_macro)
{
    expect_headers("#include <map>\n#define X\n#include <set>\n", "", "map");
    expect_headers("#include <map>\n#include <curses.h>\n#include <set>\n", "", "map");
    expect_headers("#include <map>\n#include \"absent.h\"\n#include <set>\n", "", "map");
    expect_headers("#include <map>\n#include \"own.h\"\n#include <set>\n", "#define X\n", "map");
}

Test(leading_headers, go_on_into_the_first_header_of_the_submission)
{
    const char *source = "#include \"own.h\"\n#include <set>\n";
    expect_headers(source, "#pragma once\n#include <map>\n", "map");
    expect_headers(source, "#ifndef OWN_H\n#define OWN_H\n#include <map>\n#endif\n", "map");
    expect_headers(source, "#ifndef OWN_H\n#define OTHER_H\n#include <map>\n#endif\n", "");
    expect_headers(source, "#ifndef _TIME_H\n#define _TIME_H\n#include <map>\n#endif\n", "");
    expect_headers(source, "#include \"own.h\"\n", "");
}
