#include "source/language.h"

#include <criterion/criterion.h>

static Source *read_text(const char *name, const char *text)
{
    g_autoptr(GBytes) content = bytes_from_string(text);
    return source_read(&(File){(char *)name, content}, NULL);
}

static void add_word(GString *words, Slice word)
{
    g_string_append_len(g_string_append(words, words->len ? " " : ""), word.data,
                        (gssize)word.length);
}

static void expect_tokens(const char *name, const char *text, const char *expected)
{
    g_autoptr(Source) source = read_text(name, text);
    g_autoptr(GString) words = g_string_new(NULL);
    for (int at = 0; at < source->code->count; at++) {
        Token token = code_at(source->code, at);
        add_word(words, token.kind == TOKEN_LITERAL    ? slice_of_string("LITERAL")
                        : token.kind == TOKEN_LINE_END ? slice_of_string("END")
                                                       : token.text);
    }
    cr_expect_str_eq(words->str, expected, "\"%s\" for %s", words->str, text);
}

static void expect_imports(const char *name, const char *text, const char *expected)
{
    g_autoptr(Source) source = read_text(name, text);
    g_autoptr(GString) words = g_string_new(NULL);
    for (guint i = 0; i < source->imports->len; i++)
        add_word(words, slice_of_string(g_array_index(source->imports, SourceImport, i).name));
    cr_expect_str_eq(words->str, expected, "\"%s\" for %s", words->str, text);
}

// One that lies within another is written outer/inner.
static void expect_definitions(const char *name, const char *text, const char *expected)
{
    g_autoptr(Source) source = read_text(name, text);
    g_autoptr(GString) words = g_string_new(NULL);
    for (guint i = 0; i < source->definitions->len; i++) {
        g_autoptr(GString) path = g_string_new(NULL);
        for (const Definition *at = source_definition(source, (int)i); at;
             at = source_definition(source, at->parent)) {
            Slice word = code_at(source->code, at->name).text;
            g_string_prepend_len(g_string_prepend(path, path->len ? "/" : ""), word.data,
                                 (gssize)word.length);
        }
        add_word(words, slice_of_string(path->str));
    }
    cr_expect_str_eq(words->str, expected, "\"%s\" for %s", words->str, text);
}

static void expect_entries(const char *name, const char *text, const char *expected)
{
    g_autoptr(Source) source = read_text(name, text);
    g_ptr_array_add(source->entries, NULL);
    g_autofree char *found = g_strjoinv(" ", (char **)source->entries->pdata);
    cr_expect_str_eq(found, expected, "\"%s\" for %s", found, text);
}

Test(source, comments_and_strings_hide_what_they_hold)
{
    expect_tokens("a.c", "a /* \" */ b // c \\\n d\n e", "a b e");
    expect_tokens("a.c", "\"/*\" a '\"' b \"\\\"*/\"", "LITERAL a LITERAL b LITERAL");
    expect_tokens("a.cpp", "R\"x(a)\" /* )x\" b 1'000", "LITERAL b 1'000");
    expect_tokens("a.c", "#define A { /* \n } */ \\\n b\nc", "c");
    expect_tokens("A.java", "\"\"\"\n +-/* \" \n\"\"\" a // b \\\n c", "LITERAL a c");
    expect_tokens("a.py", "'''a\n#'''+rb'\\'' # c\nd // e", "LITERAL + LITERAL END d // e END");
    expect_tokens("a.py", "f(a,\n b) \\\r\n + c\r\n\r\n", "f ( a , b ) + c END");
}

Test(source, takes_the_longest_sign)
{
    expect_tokens("a.c", "a<<=b->c+++d::e&&=f!==.5e-3.g",
                  "a <<= b -> c ++ + d :: e && = f != = .5e-3.g");
    expect_tokens("A.java", "a>>>=b>>c<<<$_1", "a >>>= b >> c << < $_1");
    expect_tokens("a.py", "é//=b**=c:=d%=e", "é //= b **= c := d %= e END");
}

Test(source, an_open_quote_ends_with_its_line)
{
    expect_tokens("a.c", "#if 0\ndon't\n#endif\nint a;", "don LITERAL int a ;");
    expect_tokens("a.py", "a = 'b\nc", "a = LITERAL END c END");
}

Test(source, lists_imports)
{
    expect_imports("a.c",
                   "\xef\xbb\xbf#include <sys/time.h>\r\n # include \"a b.h\" // c\n//#include "
                   "<d>\n#include E",
                   "sys/time.h a b.h");
    expect_imports("A.java",
                   "import java.util.*; import static a.B.c; class A { String s = \"import d;\"; }",
                   "java.util.* a.B.c");
    expect_imports("a.py",
                   "import a.b as c, d\nfrom .e import (f as g,\n h,)\nfrom . import i\n"
                   "if 1: from j import *\nraise k from l\n'''\nimport m'''",
                   "a.b d .e.f .e.h .i j.*");
}

Test(source, finds_definitions_in_braces)
{
    expect_definitions("a.c",
                       "int f(int); struct s { int a; }; struct s *g(void) { if (1) { } }\n"
                       "int t[] = {1}; struct s v = {f(1)}; void h() {}",
                       "s g h");
    expect_definitions(
        "a.cpp",
        "namespace n { template <class T> class A : public B<T> { public:\n"
        "A() : a{1}, b(2) {} bool operator==(A) const {} int f() noexcept(true) {} }; }\n"
        "enum class E { X }; int A::g() {}",
        "A A/A A/operator A/f E g");
    expect_definitions(
        "A.java",
        "@Order(1) public class A { int a = f(); @x.Test(b = 1) void t() throws E {}\n"
        "static { } record R(int a) { void u() {} } }",
        "A A/t A/R A/R/u");
}

Test(source, finds_definitions_by_indentation)
{
    expect_definitions("a.py",
                       "class A:\n  async def f(a: int):\n    def g(): pass\n\n  def h(): pass\n"
                       "if a:\n    def i(): pass\n",
                       "A A/f A/f/g A/h i");
}

Test(source, finds_where_a_program_starts)
{
    expect_entries("a.c", "int main(void); void f() { main(); } // int main() {}", "");
    expect_entries("a.cpp", "auto main() -> int {}", "main");
    expect_entries(
        "A.java",
        "package p.q; class N { static void main(String[] a) {} }\n"
        "public final class A { class I { void main() {} } static void main(String[] a) {} }",
        "p.q.A p.q.N p.q.A$I");
    expect_entries("A.java", "class A { void f() { if (a) { } static void main(String[] a) {} }",
                   "A");
    expect_entries("a.py", "'''\nif __name__ == 1'''", "");
    expect_entries("a.py", "if __name__ == '__main__': f()", "__main__");
}

Test(source, tells_a_script_that_acts_from_one_that_only_defines)
{
    g_autoptr(Source) helper =
        read_text("a.py", "'doc'\nimport a\nB: int = f(1)\n@c\ndef d():\n  print(1)\n");
    cr_expect(helper->only_defines);
    const char *acting[] = {"main()", "a = int(input())", "if a:\n  b()", "for a in b: c = d(a)",
                            "f(a=1)"};
    for (size_t i = 0; i < G_N_ELEMENTS(acting); i++) {
        g_autoptr(Source) script = read_text("a.py", acting[i]);
        cr_expect_not(script->only_defines, "%s", acting[i]);
    }
}

Test(source, a_definition_is_no_call)
{
    g_autoptr(Source) source = read_text("a.py", "def f(): pass\nf()");
    cr_expect_eq(source_find_call(source, 0, "f"), 7);
    cr_expect_eq(source_find_call(source, 8, "f"), -1);
}
