// The students' page: it hands their files to checker.js, and shows what comes back.
"use strict";

/**
 * @typedef {{download?: {done: number, total: number}, doing?: "building" | "running",
 *     result?: Result | {problem: string}, doubt?: string, isDone?: boolean,
 *     tool?: ToolRequest}} News  from checker.js
 * @typedef {{name: string, port?: MessagePort}} ToolRequest  with a port it starts, without it ends
 */

// A module with nothing but an exception tag, which C++ needs.
const WASM_WITH_EXCEPTIONS = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 13, 3, 1, 0, 0];
const STALL_MS = 10000;
const TIMEOUTS_MAX = 2;  // then a check stops, unless the student has asked for every case

const state = {
    /** @type {Assignment | undefined} As it was when the last check began. */
    assignment: undefined,
    /** @type {Source[]} */
    sources: [],
    /** @type {HTMLInputElement | undefined} Where they came from, if from a plain file input. */
    input: undefined,
    /** Whether this browser has refused to read such files after an edit. */
    forgetsInput: false,
    /** @type {Worker | undefined} It stays from one check to the next, with its compiler. */
    checker: undefined,
    /** @type {Map<string, Worker>} Those that compile and run for the checker. */
    tools: new Map(),
    isBusy: false,
    isPatient: false,
    checks: 0,
    stallTimer: 0,
    /** @type {Set<string>} What the page itself has to say about this check. */
    remarks: new Set(),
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
    bar.hidden = element("stop").hidden = !state.isBusy;
    clearTimeout(state.stallTimer);
    if (share === undefined)
        bar.removeAttribute("value");
    else
        bar.setAttribute("value", `${share}`);
}

/** @returns {void} */
function endWorkers() {
    for (const worker of [state.checker, ...state.tools.values()]) worker?.terminate();
    state.tools.clear();
    state.checker = undefined;
}

/** @type {(problem: string) => void} */
function giveUp(problem) {
    endWorkers();
    state.isBusy = false;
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
function receive({download, doing, result, doubt, isDone, tool}, assignment) {
    if (tool) return startOrEndTool(tool);
    if (doubt) return void state.remarks.add(doubt);
    if (result && "problem" in result) return giveUp(result.problem);
    if (result?.error) element("cases").replaceChildren();
    if (result) showCases(result, assignment);
    const {cases = [], due = 0} = state.result ?? {};
    const timeouts = cases.filter(({verdict}) => verdict === "timeout").length;
    if (timeouts >= TIMEOUTS_MAX && cases.length < due && !state.isPatient) {
        giveUp("");
        element("rest").hidden = false;
    } else if (download && download.done < download.total) {
        const megabytes = Math.ceil(download.total / 1e6);
        const share = download.done / download.total;
        showProgress(`Downloading the tools, only this once (${megabytes} MB)…`, share);
        state.stallTimer = setTimeout(
            showProgress, STALL_MS,
            "The download has stalled. Check your connection, or stop and check again.", share);
    } else if (isDone && state.result) {
        state.isBusy = false;
        element("summary").replaceChildren(
            make("div", ...summaryView(state.result, assignment, state.remarks)));
        element("summary").hidden = false;
        showProgress(`Done. ${headline(state.result)}.`);
    } else if (doing !== "running" && !cases.length) {
        showProgress("Building your program…");
    } else {
        showProgress("Running the cases…", due ? cases.length / due : 0);
    }
}

/** @type {(assignment: Assignment) => void} */
function showAssignment(assignment) {
    document.title = `${assignment.name} – check your program`;
    element("title").textContent = assignment.name;
    element("drop").hidden = !assignment.runs_cases;
    if (!state.sources.length)
        element("accepted").textContent =
            `Your ${assignment.languages} files, their folder, or a zip.`;
    if (!assignment.runs_cases)
        showNotice(
            "This page can run none of this assignment's cases. Ask your course's staff how to check your program.");
}

/** @returns {Promise<Assignment | undefined>} */
async function fetchAssignment() {
    const signal = state.assignment && AbortSignal.timeout(STALL_MS);
    const assignment = await fetch("suite.json", {cache: "no-cache", signal})
                           .then(response => response.json())
                           .catch(() => undefined);
    return assignment?.name ? assignment : undefined;
}

/** @type {(newest: Assignment | undefined) => void} Staff may export again while a tab is open. */
function updateAssignment(newest) {
    /** @type {(one: unknown, other: unknown) => boolean} */
    const differ = (one, other) => JSON.stringify(one) !== JSON.stringify(other);
    if (!newest)
        state.remarks.add("The page could not ask for newer cases, so it used those that it had.");
    if (!newest || !differ(newest, state.assignment)) return;
    state.remarks.add(
        "The assignment has changed since you opened this page. These are its new cases.");
    if (differ(newest.packs, state.assignment?.packs)) endWorkers();
    showAssignment(state.assignment = newest);
}

/** @returns {void} */
function showChosen() {
    const names = [...new Set(state.sources.map(source => source.name.split("/")[0]))];
    element("chosen").textContent =
        names.slice(0, 4).join(", ") + (names.length > 4 ? ` and ${names.length - 4} more` : "");
    element("accepted").textContent = state.input && state.forgetsInput ?
        "After an edit, this browser asks for your files again. Drop them here, and it will not." :
        "After an edit, save your work and check again.";
    element("drop").classList.add("used");
    element("choose-files").classList.remove("primary");
    element("again").hidden = false;
    element("again").focus();
}

/** @type {(sources: Source[], how?: {input?: HTMLInputElement, isPatient?: boolean}) => Promise<void>} */
async function check(sources, {input, isPatient = false} = {}) {
    if (!sources.length) return;
    if (state.isBusy) giveUp("");
    const number = ++state.checks;
    const isWanted = () => number === state.checks && state.isBusy;
    Object.assign(
        state, {sources, input, isPatient, isBusy: true, result: undefined, remarks: new Set()});
    showChosen();
    element("summary").hidden = element("rest").hidden = element("cases").hidden = true;
    element("cases").replaceChildren();
    showNotice("");
    showProgress("Reading your files…");
    try {
        const [files, newest] = await Promise.all([readSources(sources), fetchAssignment()]);
        if (!isWanted()) return;
        if (!files.length) throw new Refusal("That folder is empty.");
        updateAssignment(newest);
        const site = /** @type {Assignment} */ (state.assignment);
        const checker = state.checker ??= new Worker("checker.js", {type: "module"});
        checker.onmessage = ({data}) => checker === state.checker && receive(data, site);
        checker.onerror = () => giveUp(
            "This page could not start its checker. Check your connection, and that your browser is up to date.");
        checker.postMessage({site, files});
    } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!isWanted()) return;
        state.isBusy = false;
        showProgress("");
        showNotice(error.message);
        if (!(error instanceof StaleFiles) || !input) return;
        state.forgetsInput = true;
        showChosen();
        input.click();
    }
}

/** @returns {void} */
function listen() {
    for (const kind of ["files", "folder"]) {
        const input = /** @type {HTMLInputElement} */ (element(kind));
        element(`choose-${kind}`).onclick = async () => check(await askForSources(input));
        input.onchange = () => {
            void check([...input.files ?? []].map(sourceOfFile), {input});
            input.value = "";
        };
    }
    element("again").onclick = () => state.input && state.forgetsInput ?
        state.input.click() :
        check(state.sources, {input: state.input});
    element("run-all").onclick = () => check(state.sources, {input: state.input, isPatient: true});
    element("stop").onclick = () => {
        giveUp("You stopped the check.");
        element("again").focus();
    };
    // The whole window takes a drop: beside the box, the browser would leave the page for the file.
    window.ondragover = window.ondragleave = window.ondrop = event => {
        event.preventDefault();
        document.body.classList.toggle("dragging", event.type === "dragover");
        if (event.type === "drop" && event.dataTransfer && !element("drop").hidden)
            void check(droppedSources(event.dataTransfer));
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
    state.assignment = await fetchAssignment();
    if (!state.assignment)
        return showNotice(
            "The assignment could not be downloaded. Check your connection, and reload the page.");
    listen();
    showAssignment(state.assignment);
}

void start();
