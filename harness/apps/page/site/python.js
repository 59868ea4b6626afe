// Runs Python commands with Pyodide. Starting it takes seconds, so that is done once, and its memory
// is put back as it was before each command. The other half is ../target/launcher.py.
import {fileNamed} from "./packs.js";
import {decode, DEEP_RECURSION, isStackOverflow, PROGRAM, SIGNALS, WORK} from "./process.js";

/**
 * @import {Bytes, Files} from "./packs.js"
 * @import {Ending, Process} from "./process.js"
 * @typedef {any} Pyodide  its published types leave out the insides that are used here
 */

const PAGE_BYTES = 65536;
const KEPT_BYTES_MAX = 64 << 20;
const POLLS_PER_LOOK = 100;  // at the clock
// These two are also in the launcher.
const SIGNAL_TO_LEAVE = 10;
const LACKING_STATUS = 257;
const LACKING = "The Python in this page has only the standard library, and no threads or " +
    "processes. The grader's may have more.";
/** @type {Record<string, number>} */
const LINUX_ERRNO = {
    "No such file": 2,
    "Permission denied": 13,
    "File exists": 17,
    "Not a dir": 20,
    "Is a dir": 21
};
const FILE_ERROR = new RegExp(`\\[Errno \\d+\\] (${Object.keys(LINUX_ERRNO).join("|")})`, "g");

/** @type {Promise<{pyodide: Pyodide, fresh: Uint8Array, stack: number}>} */
let started;
/** @type {Process} */
let current;

/** @type {(bytes: Bytes) => Bytes} A printed error of a file has another number here. */
function withLinuxErrno(bytes) {
    const text = bytes.includes("[".charCodeAt(0)) ? decode(bytes) : "";
    const mended = text.replace(FILE_ERROR, (_, words) => `[Errno ${LINUX_ERRNO[words]}] ${words}`);
    return mended === text ? bytes : new TextEncoder().encode(mended);
}

/** @type {(files: Files) => typeof started} */
async function start(files) {
    /** @type {(name: string, type?: string) => Blob} */
    const blob = (name, type = "text/javascript") => new Blob([fileNamed(files, name)], {type});
    /** @type {(name: string) => Promise<any>} */
    const load = name => import(URL.createObjectURL(blob(name)));
    // All that Pyodide would download is in the pack.
    globalThis.fetch = async url =>
        new Response(blob(`${url}`.split("/").pop() ?? "", "application/wasm"));

    // Before Python 3.14 this is a script, which leaves its function in a global variable.
    const core = await load(files.find(([name]) => /asm\.m?js$/.test(name))?.[0] ?? "");
    const pyodide = await (await load("pyodide.mjs")).loadPyodide({
        indexURL: "/",
        createPyodideModule: core.default,
        lockFileContents: decode(fileNamed(files, "pyodide-lock.json")),
        env: {PYTHONHASHSEED: "0", HOME: WORK, LANG: "C.UTF-8"},
        jsglobals: {setTimeout, sleep: (/** @type {number} */ ms) => current.sleep(ms)},
    });
    pyodide.setStdin({
        read: (/** @type {Bytes} */ buffer) => {
            const bytes = current.read(buffer.length);
            buffer.set(bytes);
            return bytes.length;
        }
    });
    /** @type {(stream: "output" | "errors") => {write: (bytes: Bytes) => number}} */
    const writer = stream =>
        ({write: bytes => (current.write(stream, withLinuxErrno(bytes)), bytes.length)});
    pyodide.setStdout(writer("output"));
    pyodide.setStderr(writer("errors"));
    pyodide.FS.writeFile("/pegmark_launcher.py", fileNamed(files, "launcher.py"));
    pyodide.runPython(
        "import sys; sys.path.insert(0, '/'); import pegmark_launcher; del sys.path[0]");

    watchLimits(pyodide);
    const {HEAPU8: memory, ___stack_pointer: stack} = pyodide._module;
    return {pyodide, fresh: memory.slice(), stack: stack.value};
}

/**
 * Python is stopped from within where that can be done, since a new worker would have to start it
 * again. It polls for signals, and the launcher's handler of this one leaves at once.
 * @type {(pyodide: Pyodide) => void}
 */
function watchLimits(pyodide) {
    let polls = 0;
    pyodide.setInterruptBuffer({
        get 0() {
            if (++polls % POLLS_PER_LOOK) return 0;
            current.checkTime();
            return current.stopped ? SIGNAL_TO_LEAVE : 0;
        },
        set 0(_) {},
    });
    const ownBytes = pyodide._module.HEAPU8.length;
    const {grow} = WebAssembly.Memory.prototype;
    WebAssembly.Memory.prototype.grow = function(/** @type {number} */ pages) {
        current.claim(this.buffer.byteLength + pages * PAGE_BYTES - ownBytes);
        if (current.stopped) throw new RangeError("over the limit");
        return grow.call(this, pages);
    };
    const {write} = pyodide.FS;
    pyodide.FS.write = (/** @type {any} */ stream, /** @type {unknown[]} */...rest) => {
        const written = write(stream, ...rest);
        current.grewFile(stream.node.usedBytes ?? 0);
        return written;
    };
}

/** @type {(files: Files) => void} Takes the files of its pack. */
export function installPython(files) {
    started = start(files);
}

/** @type {(disk: Pyodide, folder: string) => Files} Removes what is in it, and gives the files. */
function empty(disk, folder) {
    /** @type {string[]} */
    const names = disk.readdir(folder);
    return names.filter(name => name !== "." && name !== "..").flatMap(name => {
        const path = `${folder}/${name}`;
        const {mode} = disk.lstat(path);
        /** @type {Files} */
        const files = disk.isDir(mode) ?
            empty(disk, path).map(([inner, bytes]) => [`${name}/${inner}`, bytes]) :
            disk.isFile(mode) ? [[name, disk.readFile(path)]] :
                                [];
        disk[disk.isDir(mode) ? "rmdir" : "unlink"](path);
        return files;
    });
}

/** @type {(disk: Pyodide, process: Process) => void} */
function layOut(disk, process) {
    /** @type {(path: string) => string} */
    const withFolder = path => (disk.mkdirTree(path.replace(/\/[^/]*$/, "")), path);
    disk.chdir("/");
    disk.mkdirTree("/box");
    empty(disk, "/box");
    empty(disk, "/tmp");
    disk.mkdirTree(WORK);
    disk.chdir(WORK);
    for (const [path, bytes] of process.disk())
        if (!withFolder(path).endsWith("/")) disk.writeFile(path, bytes);
    for (const [name, target] of process.command.links)
        if (!disk.analyzePath(`${PROGRAM}/${name}`, true).exists)
            disk.symlink(`${WORK}/${decode(target)}`, withFolder(`${PROGRAM}/${name}`));
}

/**
 * Through Python's own interface: after an abrupt end, Pyodide's would refuse to run anything.
 * @type {(pyodide: Pyodide, process: Process) => Ending}
 */
function launch({_module: python}, {command: {argv, environment}, isTerminal}) {
    const request = JSON.stringify([argv.slice(1), environment, isTerminal]);
    try {
        python._PyRun_SimpleString(
            python.stringToNewUTF8(`pegmark_launcher.launch(${JSON.stringify(request)})`));
    } catch (error) {
        const {status} = /** @type {{status?: number}} */ (error);
        if (status !== undefined)
            return {
                end: "exit",
                code: status & 255,
                caveat: status === LACKING_STATUS ? LACKING : undefined
            };
        const caveat = isStackOverflow(error) ? DEEP_RECURSION : undefined;
        return {end: "crash", code: SIGNALS.badAccess, caveat, isSpent: true};
    }
    throw new Error("Python's launcher failed");
}

/** @type {(process: Process) => Promise<void>} */
export async function runPython(process) {
    const {pyodide, fresh, stack} = await started;
    const {FS: disk, _module: python} = pyodide;
    current = process;
    python.HEAPU8.fill(0, fresh.length).set(fresh);
    python.___stack_pointer.value = stack;
    layOut(disk, process);
    const streams = [...disk.streams];

    process.report();
    const ending = launch(pyodide, process);
    // Memory cannot shrink, and the next command must not find room beyond its limit.
    const isSpent = ending.isSpent || python.HEAPU8.length > fresh.length + KEPT_BYTES_MAX ||
        streams.some((stream, number) => disk.streams[number] !== stream && stream);
    for (const stream of disk.streams)
        if (stream && !streams.includes(stream)) disk.close(stream);
    process.end({...ending, files: process.collected(empty(disk, WORK)), isSpent});
}
