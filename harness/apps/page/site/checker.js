// The worker that holds the grader, which is pegmark's own C code (../core/). It is sent a
// student's files, and sends back the result as it grows.
import createGrader from "./grader.js";
import {fileNamed, loadPacks, Unavailable} from "./packs.js";
import {Runner} from "./runner.js";

/**
 * @import {Bytes, Files, Pack} from "./packs.js"
 * @import {Grader} from "./grader.js"
 * @import {Outcome} from "./runner.js"
 * @typedef {{packs: Record<string, Pack>, files: Record<string, string>, python: string}} Site
 * @typedef {[address: number, length: number]} Span  bytes in the grader's memory
 */

/** @type {Runner | undefined} It keeps its tools from one check to the next. */
let runner;

/** @type {(site: Site, names: string[]) => Promise<Files>} */
async function load(site, names) {
    if (!names.every(name => name in site.packs))
        throw new Unavailable("This page does not have the language of your program.");
    return loadPacks(
        names.map(name => site.packs[name]),
        (done, total) => postMessage({download: {done, total}}));
}

/** @type {(grader: Grader, json: string) => import("./process.js").Command} */
function readCommand(grader, json) {
    /** @type {(span: Span) => Bytes} */
    const bytes = ([address, length]) => grader.HEAPU8.slice(address, address + length);
    /** @type {(files: [string, Span][]) => Files} */
    const contents = files => files.map(([name, span]) => [name, bytes(span)]);
    const {input, files, program, links, ...rest} = JSON.parse(json);
    return {
        ...rest,
        input: bytes(input),
        files: contents(files),
        program: contents(program),
        links: contents(links)
    };
}

/** @type {(grader: Grader, outcome: Outcome) => string} */
function writeOutcome(grader, outcome) {
    return JSON.stringify(outcome, (_, value) => {
        if (!(value instanceof Uint8Array)) return value;
        const address = grader._malloc(value.length);
        grader.HEAPU8.set(value, address);
        return [address, value.length];
    });
}

/** @type {(grader: Grader, folder: string, files: Files) => void} */
function writeFiles({FS: disk}, folder, files) {
    disk.mkdirTree(folder);
    for (const [name, bytes] of files) {
        disk.mkdirTree(`${folder}/${name}`.replace(/\/[^/]*$/, ""));
        disk.writeFile(`${folder}/${name}`, bytes);
    }
}

/** @type {(site: Site, files: Files) => Promise<void>} */
async function check(site, files) {
    const tools = runner ??= new Runner(names => load(site, names), site.python);
    /** @type {(error: unknown) => void} */
    let fail = () => {};
    const failure = new Promise((_, reject) => fail = reject);
    const grader = await createGrader({
        wasmBinary: fileNamed(await load(site, ["grader"]), "grader.wasm"),
        locateFile: name => name,
        onAbort: fail,
        onResult: json => postMessage({result: JSON.parse(json)}),
        onCommand: async json => {
            const command = readCommand(grader, json);
            postMessage({doing: command.isBuild ? "building" : "running"});
            const outcome = await tools.run(command);
            if (outcome.doubt) postMessage({doubt: outcome.doubt});
            return writeOutcome(grader, outcome);
        },
    });
    // What goes wrong after the grader has waited for a command reaches no caller.
    onunhandledrejection = event => fail(event.reason);
    writeFiles(
        grader, "/suite",
        Object.entries(site.files)
            .map(([name,
                   base64]) => [name, Uint8Array.from(atob(base64), one => one.charCodeAt(0))]));
    writeFiles(grader, "/submission", files);
    grader.FS.chdir("/submission");
    await Promise.race([grader.ccall("page_check", null, [], [], {async: true}), failure]);
}

onmessage = async (/** @type {MessageEvent<{site: Site, files: Files}>} */ {data}) => {
    try {
        await check(data.site, data.files);
    } catch (error) {
        const problem = error instanceof Unavailable ?
            error.message :
            `This page broke down (${error}). That says nothing about your program.`;
        postMessage({result: {problem}});
    }
    postMessage({isDone: true});
};
