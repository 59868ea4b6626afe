// Runs a C or C++ program. Its other half is ../target/start.c.
import {fileNamed} from "./packs.js";
import {DEEP_RECURSION, encode, isStackOverflow, SIGNALS, WORK} from "./process.js";
import {filesIn, folderAt, folderOf, Stream, systemFor} from "./wasi.js";

/**
 * @import {Ending, Process} from "./process.js"
 * @typedef {(...values: number[]) => number} Main
 * @typedef {{memory: WebAssembly.Memory, _start: () => void, flush: () => void, halt: () => void,
 *     constants_end: () => number, uncaught?: () => void, main?: Main,
 *     __main_argc_argv: Main}} Exports
 */

const STACK_BYTES = 8 << 20;
const LOOKS_MAX = 1000;  // at the constants, before the one at the end
const HALF_READ = "A scanf filled only some of its variables, since the input does not fit its " +
    "format. If the others have no value, the grader's verdicts may differ from these.";

// A crash's own frame may lie beneath many of the library's.
Object.assign(Error, {stackTraceLimit: 64});

/** @type {(error: unknown) => number[]} Places in the module, the innermost first. */
function framesOf(error) {
    const stack = error instanceof Error ? error.stack ?? "" : "";
    return [...stack.matchAll(/wasm-function\[\d+\]:(0x\w+)/g)].map(match => Number(match[1]));
}

/** @type {(error: unknown) => Ending} */
function crashOf(error) {
    const crash = {end: /** @type {const} */ ("crash"), frames: framesOf(error)};
    if (isStackOverflow(error)) return {...crash, code: SIGNALS.badAccess, caveat: DEEP_RECURSION};
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
    if (/zero|unrepresentable|overflow/i.test(error.message))
        return {...crash, code: SIGNALS.arithmetic};
    const isMismatch = /signature/i.test(error.message + error.stack);
    return {
        ...crash,
        code: SIGNALS.badAccess,
        caveat: isMismatch ? "A browser stops a program that calls a function as another type " +
                "than it has. The grader may let that pass." :
                             undefined,
    };
}

/** @type {(exports: Exports) => () => boolean} Gives a test of whether any has been written to. */
function watchConstants({memory, constants_end}) {
    const read = () =>
        new Int32Array(memory.buffer, STACK_BYTES, (constants_end() - STACK_BYTES) >> 2);
    const original = read().slice();
    return () => read().some((word, i) => word !== original[i]);
}

/** @type {{code: Uint8Array, module: WebAssembly.Module} | undefined} */
let lastProgram;

/** @type {(code: Uint8Array<ArrayBuffer>) => Promise<WebAssembly.Module>} Once for all its cases. */
async function compiled(code) {
    if (lastProgram?.code.length !== code.length ||
        lastProgram.code.some((byte, i) => byte !== code[i]))
        lastProgram = {code, module: await WebAssembly.compile(code)};
    return lastProgram.module;
}

/** @type {(process: Process) => Promise<void>} */
export async function runNative(process) {
    const {argv, name, environment, program} = process.command;
    const code = fileNamed(program, argv[0].replace("../program/", ""));
    const words = [name, ...argv.slice(1)].map(encode);
    const root = folderOf(process.disk());
    const work = folderAt(root, WORK);
    folderAt(root, "/tmp");

    // Linux stops a write to a string literal at once, so nothing after one may be seen.
    const lookAtConstants = () => {
        if (haveConstantsChanged())
            process.stopped ??= {end: "crash", code: SIGNALS.badAccess, frames: []};
    };
    /** @type {string | undefined} */
    let doubt;
    /** @type {(ending: Ending) => void} */
    const end = ending => {
        lookAtConstants();
        process.end({...ending, doubt, files: process.collected(filesIn(work))});
        // C++ would run destructors for an exception, but nothing intercepts a trap.
        exports.halt();
    };
    const endIfStopped = () => process.stopped && end(process.stopped);
    let looks = 0;
    /** @type {(stream: "output" | "errors") => (bytes: Uint8Array) => void} */
    const writer = stream => bytes => {
        if (looks++ < LOOKS_MAX) lookAtConstants();
        process.write(stream, bytes);
        endIfStopped();
    };
    const {isTerminal} = process;
    const streams = [
        new Stream({isTerminal, read: most => (isTerminal && exports.flush(), process.read(most))}),
        new Stream({isTerminal, write: writer("output")}),
        new Stream({write: writer("errors")}),
    ];
    const system = systemFor(
        [], environment, streams, root, bytes => (process.grewFile(bytes), endIfStopped()));

    const instance = await WebAssembly.instantiate(await compiled(code), {
        wasi_snapshot_preview1: {
            ...system.wasiImport,
            proc_exit: (/** @type {number} */ status) => end({end: "exit", code: status & 255}),
            poll_oneoff: (/** @type {number[]} */...request) => {
                const memory = new DataView(exports.memory.buffer);
                const timeout = request[0] + 24;
                process.sleep(Number(memory.getBigUint64(timeout, true)) / 1e6);
                memory.setBigUint64(timeout, 0n, true);
                memory.setUint32(request[3], 1, true);
                return system.wasiImport.poll_oneoff(...request);
            },
        },
        pegmark: {
            main: (/** @type {number[]} */...values) =>
                (exports.main ?? exports.__main_argc_argv)(...values),
            argument_count: () => words.length,
            argument: (/** @type {number[]} */...[index, place, size]) => {
                new Uint8Array(exports.memory.buffer).set(words[index].subarray(0, size), place);
                return words[index].length;
            },
            unbuffered: () => process.command.unbuffered,
            filling: () => process.command.filling ?? 0,
            abort: () =>
                end({end: "crash", code: SIGNALS.abort, frames: framesOf(escaped ?? new Error())}),
            claim: (/** @type {number} */ bytes) => {
                process.claim(exports.memory.buffer.byteLength - STACK_BYTES + (bytes >>> 0));
                endIfStopped();
            },
            half_read: () => {
                doubt = HALF_READ;
            },
            throwing: () => {
                lastThrow = new Error();
            },
        },
    });
    const exports = /** @type {Exports} */ (/** @type {unknown} */ (instance.exports));
    const haveConstantsChanged = watchConstants(exports);
    /** @type {Error | undefined} Where the last exception was thrown, and one that nothing caught. */
    let lastThrow, escaped = lastThrow;

    process.report();
    try {
        try {
            end({end: "exit", code: system.start({exports})});
        } catch (error) {
            if (error instanceof Error) throw error;
            escaped = lastThrow;
            exports.uncaught?.();
        }
    } catch (error) {
        if (!process.hasEnded) process.end(crashOf(error));
    }
}
