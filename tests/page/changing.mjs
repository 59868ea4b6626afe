// What happens while a tab is open: new exports, endless loops and a download that stalls.
import assert from "node:assert/strict";

import {visit, write} from "./visitor.mjs";

const suite = (...cases) =>
    write("cases.yaml", `languages: [c]\nlimits: {time: 200ms}\ncases: [${cases.join(", ")}]\n`);
const expecting = text => `{name: ${text}, expect: ${text}}`;
const printing = text => `int main() { __builtin_printf("${text}\\n"); }\n`;

await visit(async visitor => {
    const {host} = visitor;
    await visitor.openNew(suite(expecting("old")));

    host.tamper = (path, content) => path.endsWith(".pack") ? new Promise(() => {}) : content;
    await visitor.choose(write("main.c", printing("old")));
    await visitor.sees(
        "#status", "The download has stalled. Check your connection, or stop and check again.");
    await visitor.click("#stop");
    await visitor.sees("#notice", "You stopped the check.");
    await visitor.focusIs("Check again");
    host.tamper = (_, content) => content;
    await visitor.checked(() => visitor.press("Enter"));
    await visitor.sees("#cases .tag", "passed");

    visitor.exportPage(suite(...["a", "b", "c"].map(expecting)));
    await visitor.check(write("spins.c", "int main() { for (;;) {} }\n"));
    await visitor.sees("#cases summary b", "a", "b");
    await visitor.sees("#cases .tag", "timed out", "timed out");
    await visitor.checked(() => visitor.click("#run-all"));
    await visitor.sees("#cases .tag", "timed out", "timed out", "timed out");
    await visitor.sees("#rest");

    visitor.exportPage(suite(expecting("new")));
    await visitor.check(write("new.c", printing("new")));
    await visitor.sees("#cases .tag", "passed");
    assert.match((await visitor.texts("#summary .caveat"))[0], /assignment has changed/);

    await visitor.openNew(suite("{name: shell, run: 'true', exit_code: 0}"));
    assert.match((await visitor.texts("#notice"))[0], /can run none of this assignment's cases/);
    await visitor.sees("#drop");
});
