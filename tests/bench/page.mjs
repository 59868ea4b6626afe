// Usage: page.mjs BROWSER
// Each round edits a Great 13 sample, and times g++ on it and then the page's whole check of it.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {readFileSync} from "node:fs";
import {fileURLToPath} from "node:url";

import {visit, write} from "../page/visitor.mjs";

const ROUNDS = 5;
const inProject = path => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const median = figures => figures.toSorted((a, b) => a - b)[figures.length >> 1];

function report(work, figure, unit, bound, detail = "") {
    const target = bound === undefined ? "" : `≤ ${bound} ${figure <= bound ? "met" : "MISSED"}`;
    console.log(
        `${work.padEnd(52)}${figure.toFixed(2).padStart(8)}${unit.padEnd(4)}${target} ${detail}`);
}

async function seconds(action) {
    const start = performance.now();
    await action();
    return (performance.now() - start) / 1000;
}

await visit(async visitor => {
    let edits = 0;
    const edited = sample => write(
        "main.cpp",
        `${readFileSync(inProject(`cases/great13/samples/${sample}`))}\nint edit = ${edits++};\n`);
    const check = async path => assert.ok((await visitor.check(path)).score > 0);
    const megabytes = served => served.reduce((sum, {bytes}) => sum + bytes, 0) / 1e6;

    console.log(await visitor.page.browser().version());
    await visitor.openNew(inProject("cases.yaml"));
    report("The first check", await seconds(() => check(edited("correct.cpp"))), " s");
    report("Downloaded for C++", megabytes(visitor.host.served.splice(0)), " MB", 45);
    await visitor.open("site");
    report(
        "The first check of a later visit", await seconds(() => check(edited("correct.cpp"))),
        " s");
    const packs = visitor.host.served.filter(({path}) => path.endsWith(".pack"));
    report("Tools downloaded on that visit", megabytes(packs), " MB", 0);

    for (const sample of ["correct.cpp", "reset-keeps-move-number.cpp"]) {
        const rounds = [];
        for (let round = 0; round < ROUNDS; round++) {
            const path = edited(sample);
            const plain = await seconds(() => execFileSync("g++", [path]));
            rounds.push([await seconds(() => check(path)), plain]);
        }
        const [page, plain] =
            [0, 1].map(side => median(rounds.map(times => times[side])).toFixed(2));
        report(
            `Again, ${sample}, to g++`, median(rounds.map(([a, b]) => a / b)), "×", 8,
            `(${page} s / ${plain} s)`);
    }
});
