// Wrong files, failed downloads, old browsers, and programs that a browser cannot judge.
import assert from "node:assert/strict";
import {pathToFileURL} from "node:url";

import {visit, write} from "./visitor.mjs";

const SUITE = `
cases:
  - {name: sum, expect: "5000050000"}
  - {name: judged, checker: checker.sh}
`;
const RIGHT = "int main() { __builtin_printf(\"5000050000\\n\"); }\n";

await visit(async visitor => {
    const {page, host} = visitor;
    const says = async (selector, pattern) =>
        assert.match((await visitor.texts(selector)).join("\n"), pattern);
    const verdicts = result => result.cases.map(({verdict}) => verdict);
    write("checker.sh", "#!/bin/sh\nexit 42\n");
    await visitor.openNew(write("cases.yaml", SUITE));

    host.tamper = (path, content) => path.includes("grader-") ? assert.fail() : content;
    await visitor.check(write("right.c", RIGHT));
    await says("#notice", /could not be downloaded. Check your connection/);
    host.tamper = (path, content) =>
        path.includes("clang-") ? content.subarray(0, 100000) : content;
    assert.deepEqual(new Set(verdicts(await visitor.check("right.c"))), new Set(["not-run"]));
    await says("#summary", /^Nothing was checked.*could not be downloaded/);
    host.tamper = (_, content) => content;
    assert.deepEqual(
        verdicts(await visitor.checked(() => visitor.click("#again"))), ["pass", "not-run"]);
    await says("#cases", /judged.*cannot run it, since it needs a checker/);

    await visitor.check(write("essay.docx", "PK"));
    await says("#summary", /^That is not a program.*essay\.docx/);
    await visitor.check(write("broken.zip", "PK\x03\x04 and no more"));
    await says("#summary", /^That is not a program.*broken\.zip/);
    await visitor.sees("#summary small");

    for (const [name, content, reason] of [
             [
                 "Main.java", "class Main { public static void main(String[] a) {} }",
                 /cannot run Java/
             ],
             ["run.sh", "#!/bin/sh\necho 5000050000\n", /cannot run a script/],
             [
                 "forks.c", "#include <sys/wait.h>\nint main() {}\n",
                 /uses sys\/wait.h, which a browser lacks/
             ],
    ]) {
        assert.deepEqual(
            new Set(verdicts(await visitor.check(write(name, content)))), new Set(["not-run"]));
        await says("#summary", reason);
    }

    // All but wrong.c pass on Linux.
    const print =
        "#include <stdio.h>\nint main() { printf(\"%lld\\n\", (long long)sum(100000)); }\n";
    for (const [name, content, caveat] of [
             [
                 "long.c",
                 `long sum(long n) { long s = 0; while (n) s += n--; return s; }\n${print}`,
                 /long and size_t have 4 bytes/
             ],
             [
                 "deep.c", `long long sum(int n) { return n ? n + sum(n - 1) : 0; }\n${print}`,
                 /only some thousands of nested calls/
             ],
             ["wrong.c", `long long sum(int n) { return n; }\n${print}`, /^$/],
             [
                 "main.py", "import numpy\nprint(numpy.arange(100001).sum())\n",
                 /only the standard library/
             ],
    ]) {
        assert.notEqual(verdicts(await visitor.check(write(name, content)))[0], "pass");
        await says(".caveat", caveat);
    }

    host.tamper = (path, content) => path.endsWith("/tool.js") ? assert.fail() : content;
    await visitor.open("site");
    await visitor.check("wrong.c");
    await says("#notice", /could not be loaded/);
    host.tamper = (path, content) => path.endsWith("suite.json") ? assert.fail() : content;
    await visitor.open("site");
    await says("#notice", /assignment could not be downloaded/);
    host.tamper = (path, content) => path.endsWith("/parts.js") ?
        Buffer.from(`delete window.DecompressionStream;\n${content}`) :
        content;
    await visitor.open("site");
    await says("#notice", /browser is too old/);
    await page.goto(`${pathToFileURL("site/index.html")}`);
    await says("#notice", /only from a web server/);
});
