// A worker that carries out commands for runner.js, one at a time.
import {installClang, runClang} from "./clang.js";
import {runNative} from "./native.js";
import {Unavailable} from "./packs.js";
import {Process} from "./process.js";
import {installPython, runPython} from "./python.js";

/**
 * @import {Files} from "./packs.js"
 * @import {Command} from "./process.js"
 * @typedef {keyof typeof TOOLS} ToolName
 */

const TOOLS = {
    clang: {install: installClang, run: runClang},
    python: {install: installPython, run: runPython},
    native: {install: () => {}, run: runNative},
};

/** @type {(port: MessagePort, data: {tool: ToolName, files: Files, command: Command}) => Promise<void>} */
async function carryOut(port, data) {
    const process = new Process(data.command, port);
    try {
        if (data.files.length) TOOLS[data.tool].install(data.files);
        await TOOLS[data.tool].run(process);
    } catch (error) {
        const reason = error instanceof Unavailable ?
            error.message :
            `This browser could not run your program (${
                error}). Close other tabs, or try another browser.`;
        process.end({end: "unavailable", reason, isSpent: !(error instanceof Unavailable)});
    }
}

onmessage = (/** @type {MessageEvent<MessagePort>} */ {data: port}) => {
    port.onmessage = ({data}) => carryOut(port, data);
};
