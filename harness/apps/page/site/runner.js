// The browser's half of the grader's runner: it picks the tool for a command, and keeps the time.
import {Unavailable} from "./packs.js";
import {allowedMs, decode, encode, join, SLOWDOWN, TOO_SLOW} from "./process.js";

/**
 * @import {Bytes, Files} from "./packs.js"
 * @import {Command, Ending, Report} from "./process.js"
 * @import {ToolName} from "./tool.js"
 * @typedef {Ending & {output: Bytes, errors: Bytes, turns: Bytes, cpuMs: number,
 *     places?: string}} Outcome  each line of `places` is the FILE:LINE of a frame
 */

const WASM_MAGIC = "\0asm";
const CODE_SECTION = 10;
const RERUN_MS_MAX = 100;
const OTHER_FILLING = 0x5a;
const READS_UNSET =
    "What your program does depends on memory that it never gave a value, such as " +
    "a text with no `'\\0'` at its end. That is chance, so the grader's verdicts may differ from these.";

/** @type {Record<string, [tool: ToolName, ...packs: string[]]>} */
const PROGRAMS = {
    "gcc": ["clang", "clang"],
    "g++": ["clang", "clang", "c++"],
    "nm": ["clang", "clang"],
    "symbolizer": ["clang", "clang"],
    "python3": ["python", "python"],
};

/** @type {Record<string, string>} */
const LACKING = {
    javac: "This page cannot run Java.",
    sh: "This page cannot run a script or a shell command.",
    locale: "Your program asks for the locale en_US.UTF-8, which this page lacks.",
};

/** @type {(ending: Ending, output?: string) => Outcome} */
function outcomeOf(ending, output = "") {
    return {...ending, output: encode(output), errors: encode(""), turns: encode(""), cpuMs: 0};
}

/** @type {(module: Bytes) => number} Debugging information counts from there. */
function startOfCode(module) {
    for (let at = 8, size = 0; at < module.length; at += size) {
        const kind = module[at++];
        size = 0;
        for (let shift = 0, more = 128; more; shift += 7) {
            size |= (module[at] & 127) << shift;
            more = module[at++] & 128;
        }
        if (kind === CODE_SECTION) return at;
    }
    return 0;
}

export class Runner {
    /**
     * @param {(packs: string[]) => Promise<Files>} load
     * @param {string} pythonVersion the grader's, such as "3.11"
     */
    constructor(load, pythonVersion) {
        this.load = load;
        this.pythonVersion = pythonVersion;
        /** @type {Map<ToolName, {port: MessagePort, packs: Set<string>}>} */
        this.tools = new Map();
    }

    /** @type {(command: Command) => Promise<Outcome>} */
    async run(command) {
        try {
            return await this.dispatch(command);
        } catch (error) {
            if (!(error instanceof Unavailable)) throw error;
            return outcomeOf({end: "unavailable", reason: error.message});
        }
    }

    /** @type {(command: Command) => Promise<Outcome>} */
    async dispatch(command) {
        const {argv: [name, first], program} = command;
        const code = program.find(file => `../program/${file[0]}` === name)?.[1];
        if (code && decode(code.subarray(0, WASM_MAGIC.length)) === WASM_MAGIC)
            return this.addFrames(await this.runNative(command), command, code);
        if (!Object.hasOwn(PROGRAMS, name))
            throw new Unavailable(
                LACKING[name] ??
                "This page cannot run a ready-made program. Give it your source files.");
        // These are the versions that the tools imitate.
        if (first === "-dumpfullversion") return outcomeOf({end: "exit"}, "12");
        if (first?.startsWith("-print-file-name")) return outcomeOf({end: "exit"}, "");
        if (first === "--version") return outcomeOf({end: "exit"}, this.pythonVersion || "3");
        const [tool, ...packs] = PROGRAMS[name];
        const outcome = await this.send(tool, packs, command);
        if (command.isBuild && outcome.end === "cpu")
            throw new Unavailable("Compiling took too long in this browser.");
        return outcome;
    }

    /**
     * A quick run is repeated on a stack that holds other bytes. If it then goes another way, a
     * third rules out that the program draws lots.
     * @type {(command: Command) => Promise<Outcome>}
     */
    async runNative(command) {
        const first = await this.send("native", [], command);
        const limits = {...command.limits, cpuMs: RERUN_MS_MAX, wallMs: RERUN_MS_MAX};
        /** @type {(filling: number) => Promise<boolean>} */
        const repeats = async filling => {
            const again = await this.send("native", [], {...command, limits, filling});
            return again.end === first.end && decode(again.output) === decode(first.output);
        };
        const isQuick = first.end === "exit" && first.cpuMs < RERUN_MS_MAX;
        const readsUnset = isQuick && command.streams === "pipes" &&
            !await repeats(OTHER_FILLING) && await repeats(0);
        return readsUnset ? {...first, doubt: READS_UNSET} : first;
    }

    /**
     * The grader finds the line of a crash by asking AddressSanitizer for its frames.
     * @type {(outcome: Outcome, command: Command, code: Bytes) => Promise<Outcome>}
     */
    async addFrames(outcome, command, code) {
        const isAsked = command.environment.some(setting => setting.startsWith("ASAN_OPTIONS="));
        if (!isAsked || !outcome.frames?.length) return outcome;
        const start = startOfCode(code);
        const lines = await this.dispatch({
            ...command,
            argv: [
                "symbolizer", "--obj=a.out", "--output-style=GNU", "--functions=none",
                ...outcome.frames.map(frame => `${frame - start}`)
            ],
            files: [["a.out", code]],
        });
        return {...outcome, places: decode(lines.output)};
    }

    /** @type {(name: ToolName, packs: string[], command: Command) => Promise<Outcome>} */
    async send(name, packs, command) {
        const tool = this.tools.get(name) ?? {port: startTool(name), packs: new Set()};
        this.tools.set(name, tool);
        const missing = packs.filter(pack => !tool.packs.has(pack));
        const watched = watch(tool.port, command);
        const files = missing.length ? await this.load(missing) : [];
        missing.forEach(pack => tool.packs.add(pack));
        tool.port.postMessage(
            {tool: name, files, command}, [...new Set(files.map(file => file[1].buffer))]);
        const outcome = await watched;
        if (outcome.isSpent) {
            tool.port.close();
            postMessage({tool: {name}});
            this.tools.delete(name);
        }
        return outcome;
    }
}

/**
 * The page starts and ends the tools' workers, since Firefox can hang when a worker starts another.
 * @type {(name: ToolName) => MessagePort}
 */
function startTool(name) {
    const {port1, port2} = new MessageChannel();
    postMessage({tool: {name, port: port2}}, [port2]);
    return port1;
}

/** @type {(port: MessagePort, command: Command) => Promise<Outcome>} Until it ends, or time is up. */
function watch(port, {limits}) {
    /** @type {Report[]} */
    const reports = [];
    let startMs = 0, sleptMs = 0, timer = 0;
    return new Promise(resolve => {
        /** @type {(ending: Ending) => void} */
        const finish = ending => {
            clearTimeout(timer);
            port.onmessage = null;
            resolve({
                ...ending,
                output: join(reports.flatMap(report => report.output)),
                errors: join(reports.flatMap(report => report.errors)),
                turns: new Uint8Array(
                    Uint32Array.from(reports.flatMap(report => report.turns)).buffer),
                cpuMs: Math.round(Math.max(performance.now() - startMs - sleptMs, 0) / SLOWDOWN),
            });
        };
        port.onmessage = (/** @type {MessageEvent<Report>} */ {data}) => {
            reports.push(data);
            startMs ||= performance.now();
            sleptMs += data.sleptMs;
            if (data.ending) return finish(data.ending);
            if (reports.length > 1 && !data.sleptMs) return;
            const isAsleep = sleptMs > limits.wallMs;
            const endMs = isAsleep ? 0 : startMs + allowedMs(limits) + sleptMs;
            clearTimeout(timer);
            timer = setTimeout(
                () => finish({...isAsleep ? {end: "wall"} : TOO_SLOW, isSpent: true}),
                endMs - performance.now());
        };
    });
}
