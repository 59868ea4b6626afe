// A student's evening with the page.
import assert from "node:assert/strict";

import {becomes} from "../report/browser.mjs";

import {visit, write} from "./visitor.mjs";

const isChromium = process.argv[2] === "chromium";
const SUITE = `
name: Squares <b>&</b>
languages: [c]
manual: [{name: style, points: 4}]
cases:
  - {name: one, input: 1, expect: "Number? 1"}
  - {name: <i>three</i>, input: 3, expect: "Number? 9", hint: Multiply., points: 2}
  - {name: four, input: 4, expect: "Number? 16"}
  - {name: secret, input: 12345, expect: "Number? 152399025", hidden: true}
`;
const program = answer =>
    `#include <stdio.h>\nint main() { int n; printf("Number? "); scanf("%d", &n); ${answer} }\n`;
const WRONG = program("printf(n > 1 ? \"<img src=x>\\n\" : \"1\\n\");");
const RIGHT = program("printf(\"%d\\n\", n * n);");

await visit(async visitor => {
    const {page, host} = visitor;
    await page.setViewport({width: 360, height: 700});
    await visitor.openNew(write("cases.yaml", SUITE));
    await visitor.sees("h1", "Squares <b>&</b>");
    await visitor.sees("#accepted", "Your C files, their folder, or a zip.");
    await visitor.press("Tab");
    await visitor.focusIs("Choose files");

    // The download is shown while it lasts.
    await page.evaluate(
        `window.said = []; new MutationObserver(() => said.push(element("status").textContent))
        .observe(element("status"), {childList: true})`);
    const give = path =>
        visitor.checked(() => isChromium ? visitor.drop(path) : visitor.choose(path));
    await give(write("work/main.c", WRONG));
    assert.match(
        await page.evaluate("said.join()"),
        /Downloading the tools, only this once \(2\d MB\).*Building.*Running.*Done/);

    await visitor.sees("#summary h2", "1 / 4 on the cases that ran");
    await visitor.sees(
        "#summary p.faint",
        "Ran main.c. 1 case did not run here. Staff award up to 4 more points. The course's grader decides your grade.");
    await visitor.sees("#cases .tag", "passed", "wrong output", "wrong output", "not run");
    await visitor.sees("details[open] > summary b", "<i>three</i>");
    await visitor.sees(".dialogue kbd", "3");
    await visitor.sees(".changed td:not(:first-child)", "Number? 9", "Number? <img src=x>");
    await visitor.sees("img, h1 b, summary i");
    assert.deepEqual(
        await page.evaluate(
            () =>
                [document.documentElement.scrollWidth <= innerWidth,
                 getComputedStyle(document.body).backgroundColor]),
        [true, "rgb(18, 21, 27)"]);

    await visitor.focusIs("Check again");
    write("work/main.c", RIGHT);
    await visitor.checked(() => visitor.press("Enter"));
    await visitor.sees("#summary h2", "4 / 4 on the cases that ran");

    // While a program spins, results come in, the page answers, and a new check takes over.
    await visitor.choose(write("spins.c", program("puts(\"1\"); while (n > 1) {}")));
    await visitor.sees("#cases .tag", "passed");
    assert.equal(await page.evaluate("state.isBusy"), true);
    await visitor.check("work/main.c");
    await visitor.sees("#summary h2", "4 / 4 on the cases that ran");

    if (isChromium) {
        // The checker, the compiler and one for programs are left, and not the one that spun.
        await becomes(() => page.workers().length, 3);
        write("work/.git/junk.c", "int main(");
        await give("work");
        await visitor.sees("#chosen", "work");
        await visitor.sees("#summary h2", "4 / 4 on the cases that ran");
    }

    await visitor.open("site");
    await visitor.check("work/main.c");
    await visitor.sees("#summary h2", "4 / 4 on the cases that ran");
    assert.deepEqual(
        host.served.map(({path}) => /(\w+)-\w+\.pack/.exec(path)?.[1]).filter(Boolean),
        ["grader", "clang"]);
});
