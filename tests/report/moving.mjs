// Lists, search, links, the history and the focus.
import assert from "node:assert/strict";

import {becomes, browse} from "./browser.mjs";

await browse(async reader => {
    /** @type {(...ids: number[]) => Promise<void>} */
    const lists = (...ids) => reader.sees("#student-rows td:nth-child(2)", ...ids.map(String));
    const scrolled = () => reader.page.evaluate("Math.round(scrollY)");
    await reader.open("");
    for (const [search, id] of Object.entries({
             "soren": 1,
             "dao": 2,
             "Müller, Zoë": 3,
             "mueller": 3,
             "late": 7,
             "slat": 4,
             "twin penalty": 5
         })) {
        await reader.open("");
        await reader.press("/");
        await reader.type(search);
        await lists(id);
    }
    await reader.page.reload();
    await lists(5);

    await reader.open("");
    await reader.click("#cases a", "case-2");
    await lists(4, 5, 6);
    await reader.focusIs("Students");
    await reader.sees(
        "#list-aside",
        "The pass rate leaves out 1 student for whom it did not run (build failed).");
    assert.equal(await reader.download("#students button", "Download ids"), "4\n5\n6\n");
    await reader.click("#students button", "Copy names");
    await becomes(async () => (await reader.texts("#students .list-tools button"))[0], "Copied");
    await reader.click("#student-columns th", "Score");
    await reader.click("#student-columns th", "Score");
    await lists(6, 5, 4);

    await reader.click("#student-rows a");
    await reader.focusIs("case-2");
    await reader.click("#next");
    await reader.sees("#position", "Ran and failed case-2: 2 of 3");
    await reader.focusIs("Next");
    await reader.page.reload();
    await reader.sees("#student-name", "Sample Twin: 7 / 24");
    await reader.press("j", "j");
    await reader.sees("#student-name", "Sample Slater: 0 / 24");
    await reader.page.evaluate("history.back()");
    await lists(6, 5, 4);
    await reader.focusIs("Sample Slater");
    await reader.page.evaluate("history.back()");
    await lists(7, 2, 4, 1, 5, 6, 3);
    assert.equal(
        (await reader.download("#students button", "Download names")).split("\n")[0],
        "'=<img src=x onerror=hacked=1>");

    await becomes(() => reader.pointAt("#finding-rows a", ""), true);
    const bottom =
        await reader.page.evaluate("document.documentElement.scrollHeight - innerHeight");
    await becomes(scrolled, bottom);
    await reader.click("#finding-rows a");
    await reader.sees("#position", "Has findings: 1 of 3");
    await reader.press("j", "Escape");
    await reader.focusIs("Sample Twin");
    assert.ok(await reader.page.evaluate("!!document.activeElement.closest('#findings')"));
    await becomes(scrolled, bottom);
    await reader.page.reload();
    await becomes(scrolled, bottom);

    await reader.open("");
    await reader.click("#mistake-list summary", "here");
    await reader.click("#mistake-list a", "List the");
    await reader.click("#student-rows a");
    await reader.focusIs("case-2");
    await reader.press("j");
    await reader.focusIs("case-2");

    await reader.open("#student=4&case=case-12");
    await reader.focusIs("case-12");
    await reader.sees("[data-case=case-12] pre", "12\n13\n");
    await reader.open("#student=4&case=gone");
    await reader.sees("#notice", "There is no case “gone” in this report.");
    await reader.open("#student=nobody");
    await reader.sees("#notice", "No student in this report has the id “nobody”.");
    await reader.open("#list=constructor");
    await reader.sees(
        "#list-aside", "This report has no such list. The link may be from before a regrade.");
});
