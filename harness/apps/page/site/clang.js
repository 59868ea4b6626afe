// Carries out the commands of a C or C++ build with Clang and its tools.
import {clangFlags, doubt, inGccWords, neededOfLinux, prefaceFor, refusal} from "./dialect.js";
import {mended, obstacle} from "./extensions.js";
import {fileNamed, Unavailable} from "./packs.js";
import {leadingHeaders} from "./preamble.js";
import {decode, encode, isStackOverflow, join, WORK} from "./process.js";
import {filesIn, folderAt, folderOf, Stream, systemFor} from "./wasi.js";

/**
 * @import {Bytes, Files} from "./packs.js"
 * @import {Process} from "./process.js"
 * @import {Directory, Inode} from "./wasi-index.js"
 * @typedef {(name: string) => string} Reader  gives a file of the build, or an empty text
 */

const COMPILE = [
    "--target=wasm32-wasip1",
    "--sysroot=/usr",
    "-resource-dir=/usr",
    "-nostdinc++",
    `-fdebug-compilation-dir=${WORK}`,
    // Here the address 0 can be read like any other.
    "-fsanitize=null",
    "-fsanitize-trap=null",
    ...["SIGNAL", "PROCESS_CLOCKS", "GETPID", "MMAN"].map(part => `-D_WASI_EMULATED_${part}`),
    "-D__linux__",
    "-D__unix__",
];
// On Linux a variable with no value seldom holds 0, but here the stack is mostly untouched.
const FILL = "-ftrivial-auto-var-init";
const FILL_SCALARS = [`${FILL}=pattern`, `${FILL}-max-size=8`];
const COMPILE_CXX = [
    "-isystem", "/usr/include/c++/12", "-isystem", "/usr/include/c++/12/backward",
    "-fwasm-exceptions", "-mllvm", "-wasm-use-legacy-eh", "-D_GNU_SOURCE"
];
const WRAPPED =
    "__main_void fflush vfprintf vfscanf fputs fgets fgetc fclose strlen strcmp strcpy free";
const LINK = [
    "/usr/lib/start.o",
    "/usr/lib/glibc.o",
    "-nostdlib++",
    "-lc-printscan-long-double",
    ...["signal", "process-clocks", "getpid", "mman"].map(part => `-lwasi-emulated-${part}`),
    // With the stack first, running off its end is a crash.
    "-Wl,--stack-first,-z,stack-size=8388608",
    ...WRAPPED.split(" ").map(name => `-Wl,--wrap=${name}`),
];
const LINK_CXX = ["/usr/lib/unwind.o", "/usr/lib/libstdc++.a"];

const PRECOMPILED_MAX = 6;
// Words of a compiling step that make no difference to a precompiled header.
const INCIDENTAL =
    /^(-W|-debug-info-kind|-dwarf-version|-debugger-tuning|-fcolor|-dumpdir|a\.out-$)/;

// In the listing of `nm -P`. Each form of main has its own symbol.
const MAINS = /^(main|__main_argc_argv) ([TW])/gm;
const ALIASES_OF_MAIN = /^(__main_void|__original_main) .*\n/gm;

/** @type {Promise<WebAssembly.Module>} */
let llvm;
const toolchain = folderOf([]);
/** @type {Map<string, Inode>} By headers and flags, the last used at the end. */
const precompiled = new Map();
/** @type {Set<string>} */
const standardHeaders = new Set();

/** @type {(files: Files) => void} Takes the files of a pack. */
export function installClang(files) {
    if (files.some(([name]) => name === "llvm.wasm"))
        llvm = WebAssembly.compile(fileNamed(files, "llvm.wasm"));
    for (const [name] of files)
        standardHeaders.add(name.replace(/^usr\/include\/(c\+\+\/12|wasm32-wasip1)\//, ""));
    folderOf(files.filter(([name]) => name.startsWith("usr/")), toolchain);
}

/** @type {(argv: string[], root: Directory) => Promise<{code: number, output: Bytes, errors: string}>} */
async function runTool(argv, root) {
    /** @type {Bytes[][]} */
    const printed = [[], [], []];
    const streams = printed.map(parts => new Stream({write: bytes => parts.push(bytes.slice())}));
    const system = systemFor(["llvm", ...argv], [], streams, root);
    const instance =
        await WebAssembly.instantiate(await llvm, {wasi_snapshot_preview1: system.wasiImport});
    try {
        const code = system.start(/** @type {never} */ (instance));
        return {code, output: join(printed[1]), errors: decode(join(printed[2]))};
    } catch (error) {
        if (!isStackOverflow(error) && !(error instanceof WebAssembly.RuntimeError)) throw error;
        throw new Unavailable("This program is too much for the compiler in this page.");
    }
}

/** @type {(listing: string) => string[][]} The commands that `clang -###` has printed. */
function stepsOf(listing) {
    return listing.split("\n")
        .filter(line => line.startsWith(" \""))
        .map(
            line => [...line.matchAll(/"((?:[^"\\]|\\.)+)"/g)].map(
                word => word[1].replace(/\\(.)/g, "$1")));
}

/**
 * A step that compiles C++, which ends with `-o OBJECT -x c++ SOURCE`.
 * @type {(step: string[], root: Directory, source: Reader) => Promise<{code: number, errors: string}>}
 */
async function compileCxx(step, root, source) {
    const headers =
        leadingHeaders(step[step.length - 1], source, name => standardHeaders.has(name));
    if (!headers.length) return runTool(step, root);
    const flags = step.slice(0, -5).filter(
        (word, i) => !INCIDENTAL.test(word) && ![word, step[i - 1]].includes("-main-file-name"));
    const key = JSON.stringify([headers, flags]);
    const temporary = folderAt(root, "tmp");
    if (!precompiled.has(key)) {
        folderOf(
            [["preamble.h", encode(headers.map(name => `#include <${name}>\n`).join(""))]],
            temporary);
        await runTool(
            [
                ...flags, "-w", "-emit-pch", "-fpch-instantiate-templates", "-o",
                "/tmp/preamble.pch", "-x", "c++-header", "/tmp/preamble.h"
            ].filter(word => word !== "-emit-obj"),
            root);
    }
    const made = precompiled.get(key) ?? temporary.contents.get("preamble.pch");
    if (!made) return runTool(step, root);
    precompiled.delete(key);
    precompiled.set(key, made);
    if (precompiled.size > PRECOMPILED_MAX) precompiled.delete([...precompiled.keys()][0]);

    temporary.contents.set("preamble.pch", made);
    const done =
        await runTool([...step, "-include-pch", "/tmp/preamble.pch", "-fno-validate-pch"], root);
    temporary.contents.delete("preamble.pch");
    // Messages must name only what the student wrote.
    return done.errors.includes("preamble.") ? runTool(step, root) : done;
}

/**
 * The linker cannot choose between mains of different forms, as it must where a driver has one.
 * @type {(step: string[], root: Directory) => Promise<{code: number, errors: string}>}
 */
async function link(step, root) {
    const objects = step.filter(word => word.startsWith("/tmp/"));
    const symbols = await runTool(["nm", "-P", "-g", "--defined-only", ...objects], root);
    const mains = [...decode(symbols.output).matchAll(MAINS)];
    const strong = mains.filter(([, , kind]) => kind === "T");
    if (strong.length > 1) return {code: 1, errors: "multiple definition of `main'\n"};
    if (!mains.length) return {code: 1, errors: "undefined reference to `main'\n"};
    return runTool([...step, `--export=${(strong[0] ?? mains[0])[1]}`], root);
}

/**
 * Clang cannot start programs here, so it is asked for its steps, which are then run one by one.
 * @type {(argv: string[], root: Directory, source: Reader) => Promise<{code: number, errors: string}>}
 */
async function compile([compiler, ...flags], root, source) {
    const isCxx = compiler === "g++";
    const links = !flags.some(flag => /^-(c|S|fsyntax-only)$/.test(flag));
    const plan = await runTool(
        [
            isCxx ? "clang++" : "clang",
            "-###",
            ...COMPILE,
            ...flags.some(flag => flag.startsWith(FILL)) ? [] : FILL_SCALARS,
            ...isCxx ? COMPILE_CXX : [],
            ...links ? ["/usr/lib/traps.o"] : [],
            ...clangFlags(flags, isCxx),
            ...links ? LINK : [],
            ...links && isCxx ? LINK_CXX : [],
            ...flags.some(flag => /^-g[1-3]?$/.test(flag)) ? [] : ["-Wl,--strip-debug"],
        ],
        root);
    if (plan.code) return plan;
    let code = 0, errors = "";
    for (const step of stepsOf(plan.errors.replaceAll(" \"\" ", " "))) {
        if (code && step[0] === "wasm-ld") break;
        const run = step[0] === "wasm-ld" ? link : step.at(-2) === "c++" ? compileCxx : runTool;
        const done = await run(step, root, source);
        code ||= done.code;
        errors += done.errors;
    }
    return {code, errors};
}

/** @type {(files: Files) => Directory} The tools' working folder, which is also the root. */
function rootWith(files) {
    const root = folderOf(files.map(
        ([name, bytes],
         number) => [name, join([encode(prefaceFor(decode(bytes), number)), bytes])]));
    for (const [name, entry] of folderAt(toolchain, "usr").contents)
        folderAt(root, "usr").contents.set(name, entry);
    folderAt(root, "tmp");
    return root;
}

/** @type {(argv: string[], files: Files) => Promise<{code: number, errors: string, root: Directory}>} */
async function compileFiles(argv, files) {
    const root = rootWith(files);
    /** @type {Reader} */
    const source = name =>
        decode(files.find(file => file[0] === name.replace(/^(\.\/)+/, ""))?.[1] ?? encode(""));
    const {code, errors} = await compile(argv, root, source);
    const refused = argv[0] === "g++" && refusal(errors, source);
    return refused ? {code: 1, errors: refused + errors, root} : {code, errors, root};
}

/** @type {(process: Process) => Promise<{code: number, root: Directory, doubt?: string}>} */
async function runCompiler(process) {
    const {argv, files} = process.command;
    const first = await compileFiles(argv, files);
    const others = mended(argv[0], first.errors, files);
    const {code, errors, root} = others ? await compileFiles(argv, others) : first;
    const needed = code ? neededOfLinux(errors) : undefined;
    const reason = needed ? `Your program uses \`${needed}\`, which a browser lacks.` :
                            obstacle(argv[0], first.errors, errors);
    if (reason) throw new Unavailable(reason);
    process.write("errors", encode(inGccWords(errors)));
    return {code, root, doubt: doubt(errors)};
}

/** @type {(process: Process) => Promise<{code: number, root: Directory}>} */
async function runOtherTool(process) {
    const root = rootWith(process.command.files);
    const {code, output} = await runTool(process.command.argv, root);
    process.write(
        "output", encode(decode(output).replace(MAINS, "main $2").replace(ALIASES_OF_MAIN, "")));
    return {code, root};
}

/** @type {(process: Process) => Promise<void>} */
export async function runClang(process) {
    await llvm;
    process.report();
    const run = ["gcc", "g++"].includes(process.command.argv[0]) ? runCompiler : runOtherTool;
    const {root, ...ending} = await run(process);
    root.contents.delete("usr");
    process.end({end: "exit", ...ending, files: process.collected(filesIn(root))});
}
