// A runtime with only one of its Pythons stands for a grader that has that one.
import assert from "node:assert/strict";
import {mkdirSync, readdirSync, symlinkSync} from "node:fs";
import {fileURLToPath} from "node:url";

import {visit, write} from "./visitor.mjs";

const RUNTIME = fileURLToPath(new URL("../../build/page/", import.meta.url));
const PROGRAM = "import sys\nprint('%d.%d' % sys.version_info[:2], 6 // int(input()))\n";

await visit(async visitor => {
    const names = readdirSync(RUNTIME);
    const pythons = names.filter(name => /^python3.*pack$/.test(name));
    assert.ok(pythons.length > 1);
    for (const pack of pythons) {
        const version = /3\.\d+/.exec(pack)[0];
        mkdirSync(version);
        for (const name of names.filter(name => name === pack || !pythons.includes(name)))
            symlinkSync(RUNTIME + name, `${version}/${name}`);
        const cases = `[{name: a, input: 0, expect: x}, {name: b, input: 2, expect: ${version} 3}]`;
        visitor.exportPage(
            write("cases.yaml", `languages: [python]\ncases: ${cases}\n`), "--runtime", version);
        await visitor.open("site");
        const {cases: [first, second], error} = await visitor.check(write("main.py", PROGRAM));
        assert.equal(second.verdict, "pass", error);
        assert.match(first.diagnosis, /ZeroDivisionError/);
        const isGraders =
            (await visitor.page.evaluate("state.assignment.python")).startsWith(version);
        const said = (await visitor.texts("#summary .caveat")).join();
        assert.equal(said.includes(`This page has Python ${version}`), !isGraders);
    }
});
