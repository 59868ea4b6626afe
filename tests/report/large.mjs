// The page's own data with one student repeated, which spares grading 2,000.
import assert from "node:assert/strict";
import {readFileSync, writeFileSync} from "node:fs";

import {browse} from "./browser.mjs";

const page = readFileSync("results/report.html", "utf8");
writeFileSync("results/report.html", page.replace(/(?<=type="application\/json">)[^<]*/, json => {
    const data = JSON.parse(json);
    while (data.students.length < 2000)
        data.students.push({...data.students[0], student: `copy-${data.students.length}`});
    return JSON.stringify(data).replaceAll("<", "\\u003c");
}));

await browse(async reader => {
    await reader.open("");
    await reader.sees("#student-count", "2000 of 2000");
    assert.equal((await reader.texts("#student-rows [data-student]")).length, 200);
    assert.equal(
        (await reader.download("#students button", "Download ids")).split("\n").length, 2001);
    await reader.click("#student-rows button", "Show 1800 more");
    assert.equal((await reader.texts("#student-rows [data-student]")).length, 2000);
    await reader.press("/");
    await reader.type("copy-1990");
    await reader.sees("#student-rows td:nth-child(2)", "copy-1990");
});
