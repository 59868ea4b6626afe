// The class as pegmark wrote it into the page, and the files beside the page.

/**
 * @typedef {[verdict: number, score: number, failure: ?number]} Run  verdict 0 is a pass
 * @typedef {{rule: string, file: ?string, line: ?number, penalty: number, review: boolean,
 *     settled?: boolean, message: ?string}} Finding
 * @typedef {"manual" | "rule" | "late"} ItemKind
 * @typedef {{name: string, kind: ItemKind, most: number, penalty: number,
 *     description: ?string}} Item  something that can be marked
 * @typedef {{item: string, kind: ItemKind, value: ?number, comment: string, given_to: ?string,
 *     stale: boolean}} Mark
 * @typedef {{days: number, assumed: boolean, per_day?: number, most?: number}} Lateness
 * @typedef {{student: string, name: ?string, late: boolean, lateness?: Lateness, score: ?number,
 *     max_score: number, suite: ?string, submission: ?string, stamp: string, sources: string,
 *     compiler: ?string, error?: string, build_message: ?string, build_diagnosis?: string,
 *     program: ?string, set_aside: string[], warnings: string[], trouble: ?string,
 *     notes: string[], findings: Finding[], marks: Mark[],
 *     adjustments: {points: number, note: string}[], runs: Run[]}} Student
 * @typedef {{name: string, hidden: boolean, points: number, ran: number, passed: number,
 *     percent: number, input?: string}} Case  `input` names a file that holds a long one
 * @typedef {{case: number, students: number, first_line: number, last_line: number,
 *     warning?: string}} Place
 * @typedef {{words: string[], students: number[], places: Place[]}} Mistake
 * @typedef {{max_score: number, mean: number, median: number, full_marks: number,
 *     verdicts: {words: string, ran: boolean}[], cases: Case[], mistakes: Mistake[]}} Overview
 * @typedef {{cause: string, students: number[]}} ZeroGroup
 * @typedef {{overview: Overview, items: Item[], zeros: ZeroGroup[], students: Student[],
 *     failures: Failure[]}} ClassData
 */

/** @type {(id: string) => HTMLElement} */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {ClassData} */
const {overview, items, zeros, students, failures} = JSON.parse(byId("data").textContent ?? "");
const studentsById = new Map(students.map(student => [student.student, student]));
const suiteName = students[0]?.suite ?? "Class report";

/** @type {Map<string, unknown>} */
const loadedFiles = new Map();

/** @type {(name: string) => Promise<unknown>} What a file beside the page holds, or undefined. */
async function loadFile(name) {
    if (!loadedFiles.has(name)) {
        const script =
            Object.assign(document.createElement("script"), {src: name, content: undefined});
        await new Promise(resolve => {
            script.onload = script.onerror = resolve;
            document.head.append(script);
        });
        script.remove();
        loadedFiles.set(name, script.content);
    }
    return loadedFiles.get(name);
}

/** @type {(student: Student) => string} */
function nameOf(student) {
    return student.name || student.student;
}

/** @type {(student: Student) => number} */
function passCount(student) {
    return student.runs.filter(([verdict]) => verdict === 0).length;
}

/** @type {(student: Student) => string} */
function scoreText({score, max_score}) {
    return score === null ? "no score" : `${score} / ${max_score}`;
}

/** @type {(student: Student, item: Item) => Mark | undefined} Only one that was given. */
function markOf(student, item) {
    return student.marks.find(mark => mark.item === item.name && mark.value !== null);
}

/** @type {(finding: Finding) => boolean} */
function awaitsReview({review, settled}) {
    return review && !settled;
}

/** @type {(student: Student, item: Item) => boolean} As marks.csv has it. */
function needsPerson(student, item) {
    const mark = markOf(student, item);
    if (mark) return mark.stale;
    return item.kind === "manual" ||
        student.findings.some(finding => finding.rule === item.name && awaitsReview(finding));
}

/** @type {[tone: string, text: string, applies: (student: Student) => boolean][]} */
const STATUSES = [
    ["bad", "no score", ({trouble}) => trouble === "no score"],
    ["bad", "build failed", ({trouble}) => trouble === "build failed"],
    ["bad", "no submission", ({trouble}) => trouble === "no submission"],
    ["warn", "unmarked", ({marks}) => marks.some(mark => mark.value === null)],
    ["warn", "changed since marked", ({marks}) => marks.some(mark => mark.stale)],
    [
        "bad", "penalty",
        ({findings, marks}) => findings.some(finding => finding.penalty && !finding.settled) ||
            marks.some(mark => mark.kind === "rule" && mark.value)
    ],
    ["warn", "review", ({findings}) => findings.some(awaitsReview)],
    ["warn", "late", ({late}) => late],
    ["plain", "adjusted", ({adjustments}) => adjustments.length > 0],
    ["warn", "chosen", ({set_aside}) => set_aside.length > 0],
    ["plain", "notes", ({notes}) => notes.length > 0],
];

/** @type {(student: Student) => typeof STATUSES} */
function statusOf(student) {
    return STATUSES.filter(([, , applies]) => applies(student));
}

/** @type {(student: Student) => HTMLElement[]} */
function statusTags(student) {
    return statusOf(student).map(([tone, text]) => tag(tone, text));
}

/** @type {(finding: Finding) => HTMLElement} */
function findingOutcome({penalty, review, settled}) {
    if (settled) return tag("good", "settled");
    if (review) return tag("warn", "review");
    return penalty ? tag("bad", `−${penalty}`) : tag("plain", "already penalized");
}

/** @type {(student: Student, index: number) => HTMLElement} A failed run, with all its input. */
function runView(student, index) {
    const failure = failures[student.runs[index][2] ?? 0];
    const file = overview.cases[index].input ?? "";
    const draw = () => make(
        "div", ...failureView({...failure, input: `${loadedFiles.get(file) ?? failure.input}`}));
    const view = draw();
    if (file && !loadedFiles.has(file))
        void loadFile(file).then(() => view.replaceChildren(draw()));
    return view;
}
