#include "grade/rules/rules.h"

#include <criterion/criterion.h>

#define NAMES(...) ((char *[]){__VA_ARGS__, NULL})

// `expected` has the line of each finding, after "?" if it only asks for review.
static void expect(Rule rule, const char *name, const char *text, const char *expected)
{
    g_autoptr(FileSet) files = fileset_new();
    g_autoptr(GBytes) content = bytes_from_string(text);
    fileset_put(files, name, content);
    g_autoptr(GPtrArray) rules = g_ptr_array_new();
    rule.name = "rule";
    g_ptr_array_add(rules, &rule);
    g_autoptr(GPtrArray) findings = rules_apply(rules, &(RuleEvidence){.sources = files});
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = findings->pdata[i];
        g_string_append_printf(lines, "%s%s%zu", i ? " " : "", finding->review ? "?" : "",
                               finding->line);
    }
    cr_expect_str_eq(lines->str, expected, "%s\nexpected: %s\n  actual: %s", text, expected,
                     lines->str);
}

Test(code_rules, finds_loops_and_jumps_but_not_in_comments_or_strings)
{
    Rule rule = {.forbid = FORBID_LOOP | FORBID_GOTO};
    expect(rule, "a.c", "// for\nchar *s = \"while\";\nvoid f() { for (;;)\ngoto a; }", "3 4");
    expect(rule, "a.c", "void f() { do {} while (0);\ndo {} while (x); }", "2");
    expect(rule, "a.c", "#define EVER for (;;)\n#if 0\nfor\n#endif\nwhile (1)", "?1 ?3 5");
    expect(rule, "a.h", "#ifndef A\n#define A\nvoid f() { for (;;); }\n#endif", "3");
    expect(rule, "A.java", "class A { String s = \"\"\"\nfor\"\"\";\nA() { for (;;); } }", "3");
    expect(rule, "a.py", "goto = '''\nfor'''\nwhile 1: pass\n[x for x in y]", "3 ?4");
    expect(rule, "a.py", "f'for {{for}}'\nf'{[x for x in y]}'", "?2");
}

Test(code_rules, tells_the_library_s_functions_from_the_student_s)
{
    Rule rule = {.forbid_calls = NAMES("sort", "max")};
    expect(rule, "a.py", "sort = []\nsort.append(1)\nx.sort()\nmax(x)\nf(key=max)", "3 4 ?5");
    expect(rule, "a.py", "def sort(x):\n  x.sort()\nsort(y)", "2");
    expect(rule, "a.py", "class A:\n  def max(self): self.max()\na.max()\nmax(1)", "?3 4");
    expect(rule, "a.py", "def f(max): return max(1)\nfrom x import sort as s", "?1 ?2");
    expect(rule, "a.py", "def f():\n  def max(): pass\n  max()\nmax()\nf'{x.sort()}'", "?4 ?5");
    expect(rule, "a.c", "int max(int, int);\nint max(int a, int b) { return max(b, a); }", "");
    expect(rule, "a.c", "#define max(a, b) a\nint f() { return max(1, 2)\n* sort(3); }", "3");
    expect(rule, "a.c", "struct s { int (*max)(); };\nint f() { return p->max(); }", "?1 ?2");
    expect(rule, "a.cpp", "void sort(V v) {\nstd::sort(a, b);\nsort(a, b);\nsort(v); }", "2 ?3");
    expect(rule, "a.cpp", "int f() { V sort(3);\nreturn max<int>(1, 2); }", "2");
    expect(rule, "a.cpp", "int f() { vector<vector<int>> sort(a);\nint min(0), max(0); }", "");
    expect(rule, "a.cpp", "int f() { int a[] = {1, max(1, 2)};\nb = a < c, d > sort(); }", "1 2");
    expect(rule, "a.cpp", "int f() { int a = g(1, max(1, 2));\nbool b = a > sort(); }", "1 2");
    expect(rule, "A.java",
           "class A { int max;\nvoid sort() { Math.max(1, 2);\nsort();\n"
           "A.sort(); this.sort();\nArrays.sort(a);\nlist.sort(); } }",
           "2 5 ?6");
    expect((Rule){.forbid_calls = NAMES("math.pow")}, "a.py", "import math\nmath.pow(1)\npow(1)",
           "2 ?3");
}

Test(code_rules, finds_imports_however_they_are_spelled)
{
    Rule headers = {.forbid_imports = NAMES("string", "math.h")};
    expect(headers, "a.cpp",
           "#include <string.h>\n#include <string>\n#include <cmath>\n"
           "// #include <string>\n#include <bits/stdc++.h>",
           "2 3 ?5 ?5");
    Rule package = {.forbid_imports = NAMES("java.util.*")};
    expect(package, "A.java",
           "import java.utility.X;\nimport java.util.List;\n"
           "class A { java.util.Map m; }",
           "2 3");
    Rule class = {.forbid_imports = NAMES("java.util.List")};
    expect(class, "A.java", "import java.util.*;\nclass A { Map m;\nList l = new List(); }", "3");
    expect(class, "A.java", "import java.util.*;\nclass A {\nprivate final List l; }", "3");
    expect(class, "A.java", "import java.util.*;\nclass A {\n<T> List<T> f(); }", "3");
    expect(class, "A.java", "import java.util.*;\nclass A implements List {}", "2");
    expect(class, "A.java", "import java.util.*;\nclass List {}\nclass A { List l; }", "");
    expect(class, "A.java", "import java.util.*;\nimport java.awt.List;\nclass A { List l; }", "");
    Rule modules = {.forbid_imports = NAMES("math", "os.path", "Counter")};
    expect(modules, "a.py",
           "import mathx, os\nfrom math import pi\nos.path.join()\nmath = 1\n"
           "__import__('math')\nfrom collections import Counter",
           "2 3 ?5 6");
    expect(modules, "a.py", "Counter()", "?1");
    expect(modules, "math.py", "import math", "");
}

Test(code_rules, penalizes_a_lack_of_recursion_only_where_it_is_certain)
{
    Rule rule = {.requires_recursion = true};
    expect(rule, "a.py", "def f(n): return f(n - 1)", "");
    expect(rule, "a.py", "def f(n): return g(n)\ndef g(n): return f(n)", "");
    expect(rule, "a.py", "class N:\n  def __init__(self): N()", "");
    expect(rule, "a.py", "\ndef sort(x): x.sort(key=lambda y: y) # sort(x)\nsort(1)", "2");
    expect(rule, "a.py", "f = lambda n: f(n - 1)", "?1");
    expect(rule, "a.py", "def f(g): g(g)\nf(f)", "?1");
    expect(rule, "a.py", "def f(n): return f'{f(n)}'", "?1");
    expect(rule, "a.c", "int f(int);\nint main() { if (1) { f(1); } }\nint f(int n) { return n; }",
           "2");
    expect(rule, "a.c", "int f(n) int n; { return f(n); }", "?1");
    expect(rule, "a.cpp", "int main() { F f = [&](int n) -> int { return f(n); }; }", "?1");
    expect(rule, "a.cpp", "int T::size() { return this->size(); }", "");
    expect(rule, "A.java", "class A { void print() { System.out.print(1); Math.print(); } }", "?1");
    expect(rule, "A.java",
           "class A { int f(int n) { return f(n, 0); } int f(int n, int m) { return f(m, n); } }",
           "");
    expect(rule, "A.java", "class A { int max() { return Math.max(1, 2); } }", "1");
    expect(rule, "a.cpp", "struct N { N(); };\nN::N() {}", "?1");
    expect(rule, "A.java", "class A { static A one = new A(); }", "1");
    expect(rule, "A.java", "class A { void f(int[] a) {} void f(int[][] a) { f(a[0]); } }", "?1");
    expect(rule, "a.py", "class A:\n  def f(self): pass\nclass B:\n  def f(self): A.f(self)", "?1");
}

Test(code_rules, holds_only_within_the_named_functions)
{
    Rule rule = {.forbid = FORBID_LOOP, .within = NAMES("f"), .requires_recursion = true};
    expect(rule, "a.py", "def f():\n  g()\ndef g():\n  while 1: g()\nfor x in y: f()", "");
    expect(rule, "a.py", "def f():\n  def h():\n    while 1: pass\ndef g(): g()", "3 1");
    expect(rule, "a.c", "void f() { f(); } int main() { for (;;); }", "");
    expect(rule, "a.c", "int main() { for (;;); }", "?0");
}
