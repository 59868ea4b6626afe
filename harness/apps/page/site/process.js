// What every command has, whichever tool carries it out: input, output and limits. It reports to
// runner.js as it goes, since a program that never ends can only be stopped along with its worker.

/**
 * @import {Bytes, Files} from "./packs.js"
 * @typedef {{cpuMs: number, wallMs: number, memoryBytes: number, outputBytes: number,
 *     fileBytes: number}} Limits
 * @typedef {{argv: string[], name: string, environment: string[], collect: string[], input: Bytes,
 *     files: Files, program: Files, links: Files, streams: "pipes" | "words" | "lines",
 *     isBuild: boolean, unbuffered: boolean, limits: Limits, filling?: number}} Command  as in
 *     run/command.h; `filling` is the byte that a C or C++ program finds on its stack
 * @typedef {"exit" | "crash" | "cpu" | "wall" | "memory" | "output" | "file" | "unavailable"} End
 * @typedef {{end: End, code?: number, reason?: string, caveat?: string, files?: Files,
 *     doubt?: string, frames?: number[], isSpent?: boolean}} Ending  `code` is an exit code or a
 *     signal; a `caveat` is shown with this case's failure, and a `doubt` with the whole result; a
 *     worker that `isSpent` must not be used again
 * @typedef {{output: Bytes[], errors: Bytes[], turns: number[], sleptMs: number,
 *     ending?: Ending}} Report  what is new since the last one
 */

export const SIGNALS = {
    abort: 6,
    arithmetic: 8,
    badAccess: 11
};
export const WORK = "/box/work";
export const PROGRAM = "/box/program";

const PROMPT_REPORTS = 2000;  // after so many, output is sent in batches
const GRACE_MS = 1500;
const BATCH_BYTES = 4096;
const PIECE_BYTES_MAX = 1024;

export const SLOWDOWN = 2;  // how much longer than its limit a program may take here
/** @type {Ending} */
export const TOO_SLOW = {
    end: "cpu",
    caveat: "A program runs more slowly in a browser. If yours is only slow, it may be fast " +
        "enough on the grader."
};
export const DEEP_RECURSION = "A browser allows only some thousands of nested calls, far fewer " +
    "than the grader. If your recursion is deep but does end, it may pass there.";

/** @type {(limits: Limits) => number} Only the clock can be read here, and a laptop may be busy. */
export function allowedMs({cpuMs}) {
    return cpuMs * SLOWDOWN + GRACE_MS;
}

/** @type {(parts: Bytes[]) => Bytes} */
export function join(parts) {
    const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
    return whole;
}

/** @type {(text: string) => Bytes} */
export function encode(text) {
    return new TextEncoder().encode(text);
}

/** @type {(bytes: Bytes) => string} */
export function decode(bytes) {
    return new TextDecoder().decode(bytes);
}

/** @type {(error: unknown) => boolean} Each browser has its own name for this. */
export function isStackOverflow(error) {
    return error instanceof Error && /call stack|too much recursion/i.test(error.message);
}

/** @type {(rest: Bytes, streams: Command["streams"]) => number} As sandbox/terminal.c types. */
function typingLength(rest, streams) {
    if (streams === "pipes") return rest.length;
    const start = String.fromCharCode(...rest.subarray(0, PIECE_BYTES_MAX));
    if (streams === "lines") return start.indexOf("\n") + 1 || start.length;
    return /^[ \t]*[^ \t-\r]*[^]?/.exec(start)?.[0].length ?? 0;
}

export class Process {
    /**
     * @param {Command} command
     * @param {MessagePort} port takes the reports
     */
    constructor(command, port) {
        this.command = command;
        this.port = port;
        this.isTerminal = command.streams !== "pipes";
        /** @type {Ending | undefined} Set at the first limit. The tool must then stop the program. */
        this.stopped = undefined;
        this.hasEnded = false;
        this.printed = {output: 0, errors: 0};
        this.typed = 0;
        this.taken = 0;
        this.wasToldOfEnd = false;
        this.reports = 0;
        this.startMs = 0;  // moved on by each sleep
        this.unsentBytes = 0;
        /** @type {Report} */
        this.unsent = {output: [], errors: [], turns: [], sleptMs: 0};
    }

    /** @returns {void} The first report starts the clock. */
    report() {
        const {output, errors} = this.unsent;
        if (!this.hasEnded)
            this.port.postMessage({...this.unsent, output: [join(output)], errors: [join(errors)]});
        this.unsent = {output: [], errors: [], turns: [], sleptMs: 0};
        this.unsentBytes = 0;
        this.reports++;
        this.startMs ||= performance.now();
    }

    /** @type {(ending: Ending) => void} Only the first call counts. */
    end(ending) {
        this.unsent.ending = {...ending, ...this.stopped};
        this.report();
        this.hasEnded = true;
    }

    /** @type {(files: Files) => Files} Those that the command asks for. */
    collected(files) {
        const {collect, isBuild} = this.command;
        return files.filter(([name]) => collect.includes(name) || (isBuild && collect[0] === "*"));
    }

    /** @type {(stream: "output" | "errors", bytes: Uint8Array) => void} */
    write(stream, bytes) {
        if (this.stopped) return;
        const room = this.command.limits.outputBytes - this.printed[stream];
        this.unsent[stream].push(bytes.slice(0, Math.max(room, 0)));
        this.printed[stream] += bytes.length;
        this.unsentBytes += bytes.length;
        if (bytes.length > room)
            this.stopped ??= {end: "output"};
        else if (this.reports < PROMPT_REPORTS || this.unsentBytes >= BATCH_BYTES)
            this.report();
    }

    /** @type {(most: number) => Bytes} Nothing at the end of the input. */
    read(most) {
        const {input, streams} = this.command;
        if (this.taken === this.typed && !this.wasToldOfEnd) {
            this.wasToldOfEnd = this.typed === input.length;
            this.typed += typingLength(input.subarray(this.typed), streams);
            if (this.isTerminal) this.unsent.turns.push(this.printed.output, this.typed);
            this.report();
        }
        const bytes = input.subarray(this.taken, Math.min(this.typed, this.taken + most));
        this.taken += bytes.length;
        return bytes;
    }

    /** @type {(ms: number) => void} A worker cannot wait but by spinning. */
    sleep(ms) {
        this.unsent.sleptMs += ms;
        this.startMs += ms;
        this.report();
        for (const end = performance.now() + ms; performance.now() < end;) continue;
    }

    /** @returns {void} For a tool that can stop by itself, just before runner.js would stop it. */
    checkTime() {
        if (performance.now() - this.startMs > allowedMs(this.command.limits) * .9)
            this.stopped ??= TOO_SLOW;
    }

    /** @type {(bytes: number) => void} Of memory, in all. */
    claim(bytes) {
        if (bytes > this.command.limits.memoryBytes)
            this.stopped ??= {
                end: "memory",
                caveat: "A browser counts all the memory that a program asks for, and the grader " +
                    "only what it uses."
            };
    }

    /** @type {(bytes: number) => void} A file has come to this size. */
    grewFile(bytes) {
        if (bytes > this.command.limits.fileBytes) this.stopped ??= {end: "file"};
    }

    /** @returns {Files} By their paths from the root. */
    disk() {
        const {files, program} = this.command;
        /** @type {(folder: string, some: Files) => Files} */
        const within = (folder, some) => some.map(([name, bytes]) => [`${folder}/${name}`, bytes]);
        return [...within(WORK, files), ...within(PROGRAM, program)];
    }
}
