// Sources, failures and mistakes, with students' text as text.
import assert from "node:assert/strict";
import {readFileSync, renameSync} from "node:fs";

import {browse} from "./browser.mjs";

await browse(async reader => {
    await reader.open("");
    await reader.sees("h1", "<i>Doubling</i>");
    await reader.sees("#histogram a > :first-child", "2", "1", "3", "", "1", "");
    assert.deepEqual(
        (await reader.texts("#cases > a")).slice(0, 4),
        ["case-23/6 50%", "case-33/6 50%", "case-134/6 67%", "<u>long</u> hidden4/6 67%"]);
    const mistakes = await reader.texts("#mistake-list summary");
    assert.equal(mistakes.length, 3);
    assert.equal(mistakes[2], "1 student prints nothing14 cases");
    assert.match(
        (await reader.texts("#zero-list summary")).join("|"),
        /^1 studentbuild failed: .*missing.*\|1 studentThe program printed nothing\.$/);
    await reader.sees(
        "#finding-rows td:is(:nth-child(1), :nth-child(4))", "Sample Søren 1", "review",
        "Sample Twin 5", "−5", "Sample Twin 6", "settled");
    await reader.sees("#finding-rows tr:last-child td:last-child", "'other' is a global variable.");
    await reader.click("#mistake-list summary");
    await reader.click("#mistake-list a", "List the 2 students");
    await reader.sees("#filter", "2 students add Number: use `n` <b>here</b> ✕");

    await reader.click("#finding-rows a", "main.c:4");
    await reader.focusIs("int cells;");
    await reader.sees(".line.warn", "int cells;");
    assert.match(
        (await reader.texts(".line.warn + .annotation"))[0], /^no-globals: 'cells' is a global/);
    assert.equal(
        (await reader.texts(".line")).join("\n") + "\n", readFileSync("reference.c", "utf8"));
    assert.deepEqual(
        (await reader.texts(".token-comment")).slice(0, 2),
        ["/* A comment on two lines:", "   </script><img src=x onerror=\"window.hacked=1\"> */"]);
    assert.ok((await reader.texts(".token-keyword")).includes("while"));
    assert.deepEqual(
        await reader.page.evaluate(
            "[document.querySelectorAll('img, u, h1 i, .diff b').length, typeof hacked]"),
        [0, "undefined"]);

    await reader.open("#student=3");
    await reader.sees(".line.bad", "        missing = 1;");
    await reader.open("#student=5");
    assert.ok(
        (await reader.texts("[data-case=case-2] td.bad")).includes("Number: use `n` <b>here</b>"));
    assert.match((await reader.texts("[data-case=case-2] p"))[0], /use `n` <b>/);

    await reader.open("#student=2");
    await reader.sees(".line.bad", "        if (n > 13) *(volatile int *)0 = n;");
    await reader.sees("[data-case=case-13] .dialogue kbd", "13", "14");
    await reader.sees(".sides");
    await reader.sees("[data-case*=long] pre", readFileSync("long.in", "utf8"));

    renameSync("results/report-files", "elsewhere");
    await reader.open("#student=6");
    await reader.sees(
        "#student-details p.faint",
        "The files are in the folder report-files, which must lie beside this page.");
});
