// Usage: page-course.mjs BROWSER COURSE...
// Holds the page against `pegmark check` on each program of a labelled course, whose shape course.py
// describes. One open page checks them all, and finds each assignment as it would a new export.
import {execFile} from "node:child_process";
import {existsSync, readdirSync, statSync} from "node:fs";
import {join, relative} from "node:path";

import {asOneFile} from "../page/agreeing.mjs";
import {visit} from "../page/visitor.mjs";

const inFolder = folder =>
    existsSync(folder) ? readdirSync(folder).sort().map(name => join(folder, name)) : [];

function onCommandLine(suite, file) {
    const words = ["check", "--format=json", "--suite", suite, file];
    return new Promise(
        done => execFile(
            process.env.PEGMARK, words, {maxBuffer: Infinity},
            (_, json) => done(JSON.parse(json))));
}

/** What the page says that would lead a student to the cause of a difference, or nothing. */
async function whatIsTold(visitor, page, differing) {
    return page?.error ?? (await visitor.texts("#notice"))[0] ??
        (await visitor.texts("#summary .caveat")).find(text => !text.includes("has changed")) ??
        differing.flatMap(name => page.cases.find(one => one.name === name)?.caveats ?? [])[0] ??
        page.warnings[0];
}

async function compare(visitor, suite, path) {
    const file = asOneFile(path);
    const [page, grader] =
        await Promise.all([visitor.checkEveryCase(file), onCommandLine(suite, file)]);
    const verdictIn = (result, name) => result?.cases.find(one => one.name === name)?.verdict;
    const {not_run: leftOut} = await visitor.page.evaluate("state.assignment");
    const differing =
        grader.cases.filter(({name, hidden}) => !hidden && !Object.hasOwn(leftOut, name))
            .map(({name}) => name)
            .filter(name => verdictIn(page, name) !== verdictIn(grader, name));
    const told = differing.length ? await whatIsTold(visitor, page, differing) : undefined;
    return {
        counts: {
            "programs": true,
            "same verdicts": !differing.length,
            "differ and told why": !!told,
            "differ and not told": differing.length > 0 && !told,
            "wrongly refused": !!page?.build_message && !grader.build_message,
            "do not build": !!grader.build_message,
            "with a plain sentence": !!grader.build_diagnosis,
            "and the same on the page":
                !!grader.build_diagnosis && page?.build_diagnosis === grader.build_diagnosis,
        },
        difference: differing.length &&
            `${verdictIn(grader, differing[0])}, but ${
                        verdictIn(page, differing[0])} on the page: ${told ?? "NOT TOLD"}`,
    };
}

const describe = total =>
    Object.entries(total).map(([name, count]) => `${count} ${name}`).join(", ");

await visit(async visitor => {
    console.log(await visitor.page.browser().version());
    for (const course of process.argv.slice(3)) {
        const total = {};
        for (const folder of inFolder(course).filter(path => statSync(path).isDirectory())) {
            const suite = join(folder, "cases.yaml");
            visitor.exportPage(suite);
            if (visitor.page.url() === "about:blank") await visitor.open("site");
            for (const path of ["right", "wrong"].flatMap(label => inFolder(join(folder, label)))) {
                const {counts, difference} = await compare(visitor, suite, path);
                for (const [name, holds] of Object.entries(counts))
                    total[name] = (total[name] ?? 0) + holds;
                if (total.programs % 10 === 0) console.error(describe(total));
                if (difference) console.log(`    ${relative(course, path)}: ${difference}`);
            }
        }
        console.log(`${course}: ${describe(total)}`);
    }
});
