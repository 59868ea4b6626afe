// Holds the page's result against that of `pegmark check`.
import assert from "node:assert/strict";
import {execFileSync, spawnSync} from "node:child_process";
import {statSync} from "node:fs";
import {basename, dirname, resolve} from "node:path";

// The library quotes this number in its exceptions, and in a browser `size_t` has 4 bytes.
const NPOS = /\b(4294967295|18446744073709551615)\b/g;

/** What a student is told, apart from the compiler's own words. */
function essence({cases, findings, program, set_aside, build_diagnosis}) {
    const told = ({name, verdict, score, difference, diagnosis}) =>
        ({name, verdict, score, difference, diagnosis: diagnosis?.replace(NPOS, "npos")});
    return {cases: cases.map(told), findings, program, set_aside, build_diagnosis};
}

export function asOneFile(submission) {
    if (!statSync(submission).isDirectory()) return submission;
    const zip = resolve(`${basename(dirname(submission))}-${basename(submission)}.zip`);
    execFileSync("zip", ["-qr", zip, basename(submission)], {cwd: dirname(submission)});
    return zip;
}

/** Opens the page of this suite. The kit stands for the command line, since it has the same cases. */
export async function openBoth(visitor, suite) {
    execFileSync(process.env.PEGMARK, ["export", "student", "--suite", suite, "--out", "kit"]);
    await visitor.openNew(suite);
}

/** A folder is zipped. Gives the page's result. */
export async function agree(visitor, submission) {
    const file = asOneFile(submission);
    const result = await visitor.checkEveryCase(file);
    assert.deepEqual(await visitor.texts("#notice"), []);
    const {stdout} =
        spawnSync("kit/pegmark", ["check", "--format=json", "--suite=kit/cases.yaml", file]);
    try {
        assert.deepEqual(essence(result), essence(JSON.parse(stdout)));
    } catch (error) {
        console.error(submission, result.error ?? result.build_message ?? "", error.message);
        process.exitCode = 1;
    }
    return result;
}
