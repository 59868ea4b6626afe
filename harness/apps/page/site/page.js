// The students' page: it hands their files to checker.js, and shows what comes back.
"use strict";

/**
 * @typedef {{download?: {done: number, total: number}, doing?: "building" | "running",
 *     result?: Result | {problem: string}, isDone?: boolean, tool?: ToolRequest}} News  from checker.js
 * @typedef {{name: string, port?: MessagePort}} ToolRequest  with a port it starts, without it ends
 */

// A module with nothing but an exception tag, which C++ needs.
const WASM_WITH_EXCEPTIONS = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 13, 3, 1, 0, 0];

const state = {
    /** @type {Source[]} */
    sources: [],
    /** @type {Worker | undefined} It stays from one check to the next, with its compiler. */
    checker: undefined,
    /** @type {Map<string, Worker>} Those that compile and run for the checker. */
    tools: new Map(),
    isBusy: false,
    checks: 0,
    /** @type {Result | undefined} */
    result: undefined,
};

/** @type {(id: string) => HTMLElement} */
function element(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {(text: string) => void} An empty text takes the last one away. */
function showNotice(text) {
    element("notice").replaceChildren(text);
    element("notice").hidden = !text;
}

/** @type {(text: string, share?: number) => void} Without a share, the bar only moves. */
function showProgress(text, share) {
    const bar = element("progress");
    if (element("status").textContent !== text) element("status").textContent = text;
    bar.hidden = !state.isBusy;
    if (share === undefined)
        bar.removeAttribute("value");
    else
        bar.setAttribute("value", `${share}`);
}

/** @type {(problem: string) => void} */
function giveUp(problem) {
    for (const worker of [state.checker, ...state.tools.values()]) worker?.terminate();
    state.tools.clear();
    Object.assign(state, {checker: undefined, isBusy: false});
    showProgress("");
    showNotice(problem);
}

/** @type {(request: ToolRequest) => void} */
function startOrEndTool({name, port}) {
    state.tools.get(name)?.terminate();
    if (!port) return;
    const worker = new Worker("tool.js", {type: "module"});
    worker.onerror = () =>
        giveUp("A part of this page could not be loaded. Check your connection, and try again.");
    worker.postMessage(port, [port]);
    state.tools.set(name, worker);
}

/** @type {(result: Result, assignment: Assignment) => void} What is drawn already stays as it is. */
function showCases(result, assignment) {
    const list = element("cases");
    state.result = result;
    if (result.build_message) return;
    const drawn = list.children.length;
    list.append(...result.cases.slice(drawn).map(
        (graded, i) => caseView(graded, result.cases.slice(0, drawn + i), assignment)));
    list.hidden = !result.cases.length;
}

/** @type {(news: News, assignment: Assignment) => void} */
function receive({download, doing, result, isDone, tool}, assignment) {
    if (tool) return startOrEndTool(tool);
    if (result && "problem" in result) return giveUp(result.problem);
    if (result?.error) element("cases").replaceChildren();
    if (result) showCases(result, assignment);
    const {cases = [], due = 0} = state.result ?? {};
    if (download && download.done < download.total) {
        const megabytes = Math.ceil(download.total / 1e6);
        showProgress(
            `Downloading the tools, only this once (${megabytes} MB)…`,
            download.done / download.total);
    } else if (isDone && state.result) {
        state.isBusy = false;
        element("summary").replaceChildren(make("div", ...summaryView(state.result, assignment)));
        element("summary").hidden = false;
        showProgress(`Done. ${headline(state.result)}.`);
    } else if (doing !== "running" && !cases.length) {
        showProgress("Building your program…");
    } else {
        showProgress("Running the cases…", due ? cases.length / due : 0);
    }
}

/** @type {(sources: Source[], assignment: Assignment) => Promise<void>} */
async function check(sources, assignment) {
    if (!sources.length) return;
    if (state.isBusy) giveUp("");
    const number = ++state.checks;
    Object.assign(state, {sources, isBusy: true, result: undefined});
    const names = [...new Set(sources.map(source => source.name.split("/")[0]))];
    element("chosen").textContent =
        names.slice(0, 4).join(", ") + (names.length > 4 ? ` and ${names.length - 4} more` : "");
    element("accepted").textContent = "After an edit, save your work and check again.";
    element("drop").classList.add("used");
    element("choose-files").classList.remove("primary");
    element("again").hidden = false;
    element("again").focus();
    element("summary").hidden = element("cases").hidden = true;
    element("cases").replaceChildren();
    showNotice("");
    showProgress("Reading your files…");
    try {
        const files = await readSources(sources);
        if (number !== state.checks) return;
        if (!files.length) throw new Refusal("That folder is empty.");
        const checker = state.checker ??= new Worker("checker.js", {type: "module"});
        checker.onmessage = ({data}) => checker === state.checker && receive(data, assignment);
        checker.onerror = () => giveUp(
            "This page could not start its checker. Check your connection, and that your browser is up to date.");
        checker.postMessage({site: assignment, files});
    } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (number !== state.checks) return;
        state.isBusy = false;
        showProgress("");
        showNotice(error.message);
    }
}

/** @type {(assignment: Assignment) => void} */
function listen(assignment) {
    for (const kind of ["files", "folder"]) {
        const input = /** @type {HTMLInputElement} */ (element(kind));
        element(`choose-${kind}`).onclick = async () =>
            check(await askForSources(input), assignment);
        input.onchange = () => {
            void check([...input.files ?? []].map(sourceOfFile), assignment);
            input.value = "";
        };
    }
    element("again").onclick = () => check(state.sources, assignment);
    // The whole window takes a drop: beside the box, the browser would leave the page for the file.
    window.ondragover = window.ondragleave = window.ondrop = event => {
        event.preventDefault();
        document.body.classList.toggle("dragging", event.type === "dragover");
        if (event.type === "drop" && event.dataTransfer)
            void check(droppedSources(event.dataTransfer), assignment);
    };
}

/** @returns {Promise<void>} */
async function start() {
    if (location.protocol === "file:")
        return showNotice(
            "This page works only from a web server, not when it is opened as a file.");
    if (!window.DecompressionStream ||
        !window.WebAssembly?.validate(Uint8Array.from(WASM_WITH_EXCEPTIONS)))
        return showNotice(
            "This browser is too old for this page. Update it, or use a recent Chrome, Edge or Firefox.");
    showNotice("");
    /** @type {Assignment | undefined} */
    const assignment = await fetch("suite.json", {cache: "no-cache"})
                           .then(response => response.json())
                           .catch(() => undefined);
    if (!assignment?.name)
        return showNotice(
            "The assignment could not be downloaded. Check your connection, and reload the page.");
    document.title = `${assignment.name} – check your program`;
    element("title").textContent = assignment.name;
    element("accepted").textContent = assignment.languages ?
        `Your ${assignment.languages} files, their folder, or a zip.` :
        "This page cannot run this assignment's programs.";
    listen(assignment);
    element("drop").hidden = false;
}

void start();
