// Beginners' mistakes, which the page must judge and point to as the command line does.
import assert from "node:assert/strict";

import {agree, openBoth} from "./agreeing.mjs";
import {visit, write} from "./visitor.mjs";

const HEADERS = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n";
// The body is on line 6.
const program = (body, below = "") =>
    `${HEADERS}int main(int n, char **words) {\nint h = 0;\n${body}\nputs("ok");\n}\n${below}\n`;

const PASSING = {
    "chained.c": program("if (1 <= h <= 8) h++;"),
    "chained.cpp": program("if (1 <= h <= 8) h++;"),
    "defined-below.c": program("greet(1);", "void greet(int times) {}"),
    "gets.c": program("char line[9]; gets(line); if (strcmp(line, \"5\")) return 0;"),
    "no-int.cpp": `${HEADERS}main() { puts("ok"); }\n`,
    "zeroed.cpp": program("int a[n] = {0}; if (a[0]) return 0;"),
    "null-text.c": program("char *none = 0, s[20]; sprintf(s, \"%*d%f%s\", 1, 2, .5, none);"),
    "percent.c": program(
        "char s[20]; sprintf(s, \"(5%) %d%\\n\", 3); if (strcmp(s, \"(5%) 3%\\n\")) return 0;"),
    "letter.c": `#include <ctype.h>\n${
        program("if (isalpha(n + 96) == 1 || isdigit(n + 48) == 1) return 0;")}`,
    "letter.cpp": `#include <cctype>\n${
        program("if (isupper(n + 64) == true || isdigit(n + 48) != 1) return 0;")}`,
    "accent.c": program("if (n == 'é') return 0;"),
    "ending.py": "class A:\n    def __del__(self): print('ok')\na = A()\n",
    "frees.c": program(
        "for (; h < 99; h++) { void *a = malloc(h), *b = strdup(\"\"); free(a); free(b); }"),
};
const CRASHING = {
    "no-address.c": program("scanf(\"%d\", h);"),
    "no-address-or-value.c": program("int k; scanf(\"%d\", k);"),
    "number-as-text.c": program("printf(\"%s!\", n + 41);"),
    "into-literal.c": program("char *s = \"abc\"; puts(\"ok\"); s[0] = 'x'; return 0;"),
    "literal-then-loop.c": program("char *s = \"abc\"; s[0] = 'x'; for (;;) puts(s);"),
    "copy-to-literal.c": program("char *s = \"abc\"; strcpy(s, words[0] + strlen(words[0]));"),
    "scan-to-literal.c": program("char *s = \"abc\"; scanf(\"%s\", s);"),
    "no-file.c": program("fscanf(fopen(\"absent\", \"r\"), \"%d\", &h);"),
    "freed-twice.c": program("void *a = malloc(8), *b = malloc(8); free(a); free(b); free(b);"),
};
const WARNED = {
    "assigns.c": [program("if (h = 1) return 0;"), /^assigns.c:6: A condition may not mean/],
    "format.c": [
        program("char s[20]; sprintf(s, \"%d\", 1.5); return 0;"),
        /^format.c:6: A format does not fit/
    ],
    "no-return.c":
        [program("return 0;", "int f(int n) { if (n) return 1; }"), /:9: A function can end/],
    // These two pass.
    "local.c":
        [program("", "int *f(void) { int n = 1; return &n; }"), /:9: A function returns something/],
    "unreached.c": [program("if (n > 9) scanf(\"%d\", h);"), /:6: A format needs an address/],
};
// What these do on the grader is chance.
const UNSET = "int sum; if (n > 1) sum = 0;";
const DOUBTED = [
    [program("if (memchr(words, h++, h++)) h++;"), "pass", /^At unset.c:6, h is changed and used/],
    [
        program("char s[30]; sprintf(s, \"%d %d\", getchar(), getchar());"), "pass",
        /^Your program makes one call twice/
    ],
    [program("char s[30]; sprintf(s, \"%d\", 1LL);"), "pass", /^At unset.c:6, a long long needs/],
    [program(`${UNSET} h = sum;`), "pass", /^At unset.c:6, sum may be left without/],
    [program(`${UNSET} if (sum) return 0;`), "wrong-output", /^At unset.c:6, sum may be left/],
    [
        program("char s[80]; printf(\"%.9s\", s);"), "pass",
        /^What your program does depends on memory/
    ],
    [program("", "int f(int n) { if (n) return 1; }"), "pass", /^At unset.c:9, a function may end/],
    [
        `${HEADERS}int main(void) { int a, b; scanf("%d, %d", &a, &b); puts("ok"); }\n`, "pass",
        /^A scanf filled only some/
    ],
];

await visit(async visitor => {
    const both = (name, content) => agree(visitor, write(`programs/${name}`, content));
    await openBoth(visitor, write("cases.yaml", "cases: [{name: only, input: 5, expect: ok}]\n"));
    for (const [name, content] of Object.entries(PASSING)) {
        const {cases, warnings} = await both(name, content);
        assert.deepEqual([cases[0].verdict, warnings], ["pass", []], name);
        await visitor.sees(".caveat");
    }
    for (const [name, content] of Object.entries(CRASHING))
        assert.match((await both(name, content)).cases[0].diagnosis, new RegExp(`${name}:6`));
    // Here the page cannot find the line, and must not name that of a later statement.
    for (const name of ["splits.c", "splits.cpp"]) {
        const splits = program("strtok((char *)\"a b\", \" \");\nputs(\"later\"); exit(0);");
        const [{diagnosis, failure}] = (await visitor.check(write(name, splits))).cases;
        assert.match(diagnosis, /^The program crashed with a segmentation fault/);
        assert.doesNotMatch(JSON.stringify(failure), /later/);
    }
    for (const [name, [content, warning]] of Object.entries(WARNED))
        assert.match((await both(name, content)).warnings.join("\n"), warning);

    // The verdicts of these depend on the machine's Python.
    await both("annotated.py", "def f(x: List[int]): pass\nprint('ok')\n");
    await both("except.py", "try: print('ok')\nexcept KeyError, OSError: pass\n");

    await both("absent.py", "try: open('absent')\nexcept OSError as error: print(error)\n");

    const nested =
        await visitor.check(write("nested.c", program("int f(void) { return h; } f();")));
    assert.equal(nested.cases[0].verdict, "not-run");
    assert.match(nested.error, /^nested.c:6 has a function that is defined inside another/);
    for (const [content, verdict, doubt] of DOUBTED) {
        assert.equal((await visitor.check(write("unset.c", content))).cases[0].verdict, verdict);
        assert.match((await visitor.texts(".caveat")).join(), doubt);
    }
    write("out/.gitkeep", "");
    await openBoth(
        visitor,
        write(
            "settled.yaml",
            "build: {flags: [-ftrivial-auto-var-init=zero]}\ncases: [{name: a, files: [out], expect: ok}]\n"));
    const settled = {
        "zero.c": program("int k, a[9]; if (k || a[8] || !fopen(\"out/made\", \"w\")) return 0;"),
        "folder.py": "import os\nprint(os.listdir('out') or 'ok')\n",
    };
    for (const [name, content] of Object.entries(settled))
        assert.equal((await both(name, content)).cases[0].verdict, "pass", name);
    visitor.exportPage(write("large.yaml", "cases: [{name: a, input: 9000000000, expect: ok}]\n"));
    await visitor.check(write("long.c", program("long k = 0; scanf(\"%ld\", &k);")));
    assert.match((await visitor.texts("#summary .caveat")).join(), /long and size_t have 4 bytes/);
});
