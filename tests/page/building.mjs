// Small programs on which Clang and g++, or two Pythons, are apt to disagree.
import assert from "node:assert/strict";

import {agree, openBoth} from "./agreeing.mjs";
import {visit, write} from "./visitor.mjs";

const PRINT = "__builtin_printf(\"ok\\n\");";
const withMain = (top, body = "") => `${top}\nint main() { ${body} ${PRINT} }\n`;

const BUILT = {
    "narrowed-variable.cpp": withMain("", "double d = 1; int n{d};"),
    "local-array.cpp": withMain("", "int n = 2; int a[n], b[n];"),
    "by-way-of-iostream.cpp": withMain("#include <iostream>", "std::string s; time(0); rand();"),
    "old-style.c": "main() { puts(\"ok\"); }\n",
    "with-environment.c": `int main(int n, char **words, char **all) { if (n && all) ${PRINT} }\n`,
    "own-rand.c": withMain("int rand(void) { return 4; }"),
    "-odd $name é.cpp": withMain(""),
    "two-mains": {"main.cpp": withMain(""), "try.cpp": "int main(int, char **) {}\n"},
    "folders": {
        "src/main.cpp": withMain("#include \"a.h\"", "a();"),
        "src/a.cpp": "#include \"a.h\"\nvoid a() {}\n",
        "include/a.h": "#pragma once\nvoid a();\n",
    },
    "stray-java": {"main.cpp": withMain(""), "Old.java": "class Old {}\n"},
    "windows.cpp": `\ufeff${withMain("#include <iostream>").replaceAll("\n", "\r\n")}`,
};
const REFUSED = {
    "no-vector.cpp": withMain("#include <iostream>", "std::vector<int> v;"),
    "no-algorithm.cpp": withMain("#include <iostream>", "int a[1]; std::sort(a, a + 1);"),
    "no-climits.cpp": withMain("#include <iostream>", "int n = INT_MAX;"),
    "no-cmath.cpp": withMain("#include <iostream>", "pow(2, 3);"),
    "no-cstring.cpp": withMain("#include <iostream>", "strlen(\"\");"),
    "included-late.cpp": withMain("#include <iostream>\nstd::vector<int> v;\n#include <vector>"),
    "array-parameter.cpp": withMain("#include <iostream>\nvoid f(int n, int a[n][n]) {}"),
    "narrowed-constant.cpp": withMain("", "int a[] = {1.5, 2};"),
    "designated.cpp": withMain("struct P { int x, y; };", "P p{.y = 1, .x = 2};"),
    "conio.c": withMain("#include <conio.h>"),
    "scanf_s.cpp": withMain("", "scanf_s(\"\");"),
    "undefined.cpp": withMain("void f();", "f();"),
    "no-main.cpp": "int f() { return 0; }\n",
    "reads-out.cpp": withMain("#include <iostream>", "int h; std::cin << h;"),
    "semicolon.c": withMain("", "int n = 1\n\tn++;"),
    "no-header.c": withMain("#include \"board.h\""),
    "unclosed.c": withMain("void f(void) {"),
    "constant-size.c": withMain("const int N = 2;\nint a[N];"),
    "indented.py": "if True:\nprint('ok')\n",
    "syntax.py": "print('ok'\n",
};

async function expect(visitor, verdict, programs) {
    for (const [name, content] of Object.entries(programs)) {
        const {cases} = await agree(visitor, write(`programs/${name}`, content));
        assert.equal(cases[0].verdict, verdict, name);
    }
}

await visit(async visitor => {
    const cases = "cases: [{name: only, expect: ok}]\n";
    await openBoth(visitor, write("any.yaml", cases));
    await expect(visitor, "pass", BUILT);
    await expect(visitor, "build-failed", REFUSED);
    // Which verdict this gets depends on the machine's Python.
    await agree(visitor, write("programs/quotes.py", "print(f\"{\"ok\"}\")\n"));

    write("driver.cpp", `void f();\nint main(int, char **) { f(); }\n`);
    await openBoth(
        visitor,
        write("driven.yaml", `build: {files: [driver.cpp], flags: [-Wall, -Werror]}\n${cases}`));
    await expect(visitor, "pass", {"own-main.cpp": `void f() { ${PRINT} }\nint main() {}\n`});
    await expect(
        visitor, "build-failed",
        {"signs.cpp": "void f() { unsigned n = 1; for (int i = 0; i < n; i++) {} }\n"});
    await visitor.sees(
        "#summary .caveat",
        "On the grader a warning stops the build, and its compiler warns of some things that this page's does not.");
});
