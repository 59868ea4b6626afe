#include "author/hunt/mutate/mutation.h"

#include <criterion/criterion.h>
#include <sys/mman.h>
#include <unistd.h>

static FileSet *one_file(const char *name, Slice source)
{
    FileSet *files = fileset_new();
    g_autoptr(GBytes) content = g_bytes_new(source.data, source.length);
    fileset_put(files, name, content);
    return files;
}

// Each changed file of this kind, followed by "|".
static void check(const char *name, const char *source, MutationKind kind, const char *expected)
{
    g_autoptr(FileSet) files = one_file(name, slice_of_string(source));
    g_autoptr(GArray) mutations = mutations_list(files, NULL);
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < mutations->len; i++) {
        const Mutation *mutation = &g_array_index(mutations, Mutation, i);
        g_autoptr(GBytes) changed = mutation_apply(mutation);
        Slice text = slice_of_bytes(changed);
        if (mutation->kind == kind)
            g_string_append_printf(all, "%.*s|", (int)text.length, text.data);
    }
    cr_assert_str_eq(all->str, expected);
}

Test(mutation, changes_operators_and_constants)
{
    check("a.c", "x = a < 1;", MUTATION_CHANGED, "x = a <= 1;|x = a < 2;|x = a < 0;|");
    check("a.c", "c = 'z' - 0x10;", MUTATION_CHANGED, "c = 'y' - 0x10;|c = 'z' + 0x10;|");
    check("a.c", "#define N 0\n", MUTATION_CHANGED, "#define N 1\n|");
    check("a.py", "x = a // 0.5", MUTATION_CHANGED, "x = a / 0.5|x = a // 1.5|");
}

Test(mutation, mistypes_a_word_but_no_escape_conversion_or_field)
{
    check("a.c", "f(\"\\n%ld cats\");", MUTATION_CHANGED, "f(\"\\n%ld catt\");|");
    check("a.py", "f(f'{name} won')", MUTATION_CHANGED, "f(f'{name} woo')|");
}

Test(mutation, leaves_comments_directives_types_and_signs_alone)
{
    check("a.cpp", "#include <map>\n// a < 1\n/* b + 2 */ map<int, vector<T *>> m; T *p = -q;",
          MUTATION_CHANGED, "");
    check("A.java", "List<int[]> a = \"\" + b;", MUTATION_CHANGED, "");
    check("a.py", "'''Adds 1 + 2.'''\nf(*a) # b < 3\n", MUTATION_CHANGED, "");
    check("notes.txt", "a < 1", MUTATION_CHANGED, "");
}

Test(mutation, drops_each_part_of_a_condition_once)
{
    check("a.c", "x = f(a, b) && c[i] && d;", MUTATION_CHANGED,
          "x = f(a, b) || c[i] && d;|x = f(a, b) && d;|x = c[i] && d;|"
          "x = f(a, b) && c[i] || d;|x = f(a, b) && c[i];|");
    check("a.py", "if a or not b:\n  c", MUTATION_CHANGED,
          "if False:\n  c|if a and not b:\n  c|if a:\n  c|if not b:\n  c|if a or  b:\n  c|");
}

Test(mutation, forgets_calls_that_keep_the_type)
{
    check("a.cpp", "c = std::toupper(c);", MUTATION_CHANGED, "c = (c);|");
    check("A.java", "s = in.next().trim();", MUTATION_CHANGED, "s = in.next();|");
}

Test(mutation, drops_statements_but_no_declaration_or_last_return)
{
    check("a.c", "int f() { T *p = g(); for (;;) *p = h(); return x; }", MUTATION_DROPPED,
          "int f() { T *p = g(); for (;;) ; return x; }|");
    check("a.py", "x = f(a,\n  b)\nwhile x:\n  x = g(\n)\n", MUTATION_DROPPED,
          "x = f(a,\n  b)\nwhile x:\n  pass\n|");
}

Test(mutation, swaps_checks_unless_they_exclude_each_other)
{
    check("a.c", "{ if (a) f(); else if (b) { g(); } else h(); }", MUTATION_SWAPPED,
          "{ if (b) { g(); } else if (a) f(); else h(); }|");
    check("a.c", "{ if (c == 'a') f(); if (c == 'b') g(); }", MUTATION_SWAPPED, "");
    check("a.py", "if a:\r\n  if c:\r\n    f()\r\nelif b:\r\n  g()\r\n", MUTATION_SWAPPED,
          "if b:\r\n  g()\r\nelif a:\r\n  if c:\r\n    f()\r\n|");
}

Test(mutation, shows_its_line_as_it_was_and_as_it_becomes)
{
    g_autoptr(FileSet) files = one_file(
        "a.c", slice_of_string("\xef\xbb\xbf// é\r\n\r\n\tx = a &&\r\n  b; // \x1b\r\ny;"));
    g_autoptr(GArray) mutations = mutations_list(files, &LANGUAGE_C);
    const Mutation *second = &g_array_index(mutations, Mutation, 1);
    g_autofree char *before = mutation_before(second), *after = mutation_after(second);
    cr_assert_eq(mutation_line(second), 3);
    cr_assert_str_eq(before, "x = a && b; // \\x1b");
    cr_assert_str_eq(after, "x = a; // \\x1b");
}

Test(mutation, stays_within_any_fragment_of_code)
{
    const char *source =
        "if (a[1] && !f('\\'', \"x y\")) { case 1: b++; } else if (c) d = e<f>(g);\n"
        "if h or i:\n  j = k.upper()\nelif l: return\n#define M 2 \\\n ) } /* ";
    size_t length = strlen(source);
    for (size_t start = 0; start < length; start += 3) {
        for (size_t end = start; end <= length; end++) {
            g_autoptr(FileSet) files =
                one_file(end % 2 ? "a.py" : "a.cpp", (Slice){source + start, end - start});
            g_autoptr(GArray) mutations = mutations_list(files, NULL);
            for (guint i = 0; i < mutations->len; i++) {
                const Mutation *mutation = &g_array_index(mutations, Mutation, i);
                Slice all = slice_of_bytes(mutation->file->content), part = mutation->original;
                cr_assert(part.data >= all.data && part.length <= all.length &&
                          part.data + part.length <= all.data + all.length);
                g_free(mutation_after(mutation));
            }
        }
    }
}

Test(mutation, reads_nothing_past_the_end_of_a_source)
{
    size_t page = (size_t)getpagesize();
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cr_assert(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    Slice source = slice_of_string("print(a < b)");
    g_autoptr(GBytes) content = g_bytes_new_static(
        memcpy(pages + page - source.length, source.data, source.length), source.length);
    g_autoptr(FileSet) files = fileset_new();
    fileset_put(files, "a.py", content);
    g_autoptr(GArray) mutations = mutations_list(files, NULL);
    cr_assert_gt(mutations->len, 0);
}
