// The page on a phone, and on paper.
import assert from "node:assert/strict";
import {execFileSync, execSync} from "node:child_process";

import {becomes, browse} from "./browser.mjs";

/** @type {(reader: import("./browser.mjs").Reader) => Promise<string>} */
async function printed(reader) {
    await reader.page.pdf({path: "page.pdf"});
    return execFileSync("pdftotext", ["-layout", "page.pdf", "-"], {encoding: "utf8"})
        .replace(/\s+/g, " ");
}

/** @type {(colour: number[]) => number} How many pixels of the PDF's first page have it. */
function pixelsOf(colour) {
    const image =
        execFileSync("pdftoppm", ["-scale-to", "800", "-l", "1", "page.pdf"], {maxBuffer: 2 ** 24});
    let count = 0;
    for (let at = image.length - 3; at >= 0; at -= 3)
        count += Number(colour.every((value, i) => Math.abs(image[at + i] - value) < 4));
    return count;
}

await browse(async reader => {
    await reader.open("#student=4&search=sample");
    await reader.sees(".line:last-child", "}");
    const heading =
        "Sample Slater · 4 · <i>Doubling</i> · For staff only: this shows the hidden cases. ";
    const pages = (await printed(reader)).split(heading);
    const record = pages.join("");
    for (const part
             of ["Sample Slater: 0 / 24", "#include <stdio.h>", "the last of Sample Slater",
                 "style, out of 10"])
        assert.equal(record.split(part).length, 2, `once: ${part}`);
    assert.ok(record.includes(`${"1 ".repeat(1500)}987654`), "all of the long input");
    assert.equal(record.split("The program printed nothing.").length - 1, 14);
    const sheets = execFileSync("pdftotext", ["page.pdf", "-"], {encoding: "utf8"}).split("\f");
    assert.equal(pages.length - 1, sheets.filter(text => text.trim()).length, "a heading on each");
    assert.doesNotMatch(record, /Søren|Đào|Müller|Twin|hacked=1> |Tidy|Median/);

    await reader.open("");
    const summary = await printed(reader);
    for (const part of ["case-12", "Student", "Outcome", "Müller", "Søren"])
        assert.ok(summary.includes(part), part);
    assert.doesNotMatch(summary, /Show \d+ more/);
    // The light theme's bars and meters, although the browser is dark.
    assert.ok(await reader.page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches"));
    assert.ok(pixelsOf([0x2f, 0x5f, 0xd0]) > 2000 && pixelsOf([0x17, 0x79, 0x4a]) > 500);

    /** @type {(selector: string) => Promise<void>} */
    const isOnScreen = selector =>
        becomes(() => reader.page.evaluate((/** @type {string} */ css) => {
            const box = document.querySelector(css)?.getBoundingClientRect();
            return !!box?.width && box.top >= 0 && box.bottom <= innerHeight && box.left >= 0 &&
                box.left < innerWidth;
        }, selector), true);
    await reader.page.setViewport({width: 1366, height: 650});
    await reader.open("#student=4");
    await reader.press("m", "5");
    await becomes(() => reader.pointAt(".line:last-child", "}"), true);
    await isOnScreen("#student-name");
    await isOnScreen("#live-score");

    await reader.page.setViewport({width: 390, height: 800});
    for (const hash of ["", "#student=2", "#student=5"]) {
        await reader.open(hash);
        await reader.sees(".line:last-child", ...hash ? ["}"] : []);
        assert.ok(
            await reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), hash);
    }
    const heights = await reader.page.evaluate(
        "[...document.querySelectorAll('.diff td, .line')].map(one => one.offsetHeight)");
    assert.ok(heights.length > 20 && Math.max(...heights) < 25, "no line is broken");

    execSync(
        `sed -i 's/wider than a phone/wider than a phony/' class/*_1_*/main.c; "$PEGMARK" grade class`);
    await reader.open("#student=1&case=case-1");
    await isOnScreen(".diff mark");
});
