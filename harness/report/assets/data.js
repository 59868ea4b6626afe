// The class as pegmark wrote it into the page, and the files beside the page.

/**
 * @typedef {[verdict: number, score: number, failure: ?number]} Run  verdict 0 is a pass
 * @typedef {{rule: string, file: ?string, line: ?number, penalty: number, review: boolean,
 *     settled?: boolean, message: ?string, code?: string}} Finding
 * @typedef {"manual" | "rule" | "late" | "program"} ItemKind
 * @typedef {{name: string, kind: ItemKind, most: number, penalty: number,
 *     description: ?string}} Item  something that can be marked
 * @typedef {{item: string, kind: ItemKind, value: number | string | null, comment: string,
 *     given_to: ?string, stale: boolean}} Mark
 * @typedef {{item: string, value: number | string | null, comment: string, source: string}} Conflict
 * @typedef {object} Standing  where one item of one student stands in the history of marks
 * @property {string} seen the last cell of a row about it
 * @property {number} number of the decision that counts, or 0; a later one has a greater
 * @property {string} [draft] the entry from which that decision came
 * @property {Record<string, number>} merged the last revision of each entry that pegmark has had
 * @property {string} [owner] the member of their group under whom the mark stands, if another
 * @typedef {{days: number, assumed: boolean, per_day?: number, most?: number, due?: string,
 *     handed_in?: string}} Lateness
 * @typedef {{student: string, name: ?string, late: boolean, lateness?: Lateness, score: ?number,
 *     max_score: number, suite: ?string, submission: ?string, stamp: string, sources: string,
 *     compiler: ?string, error?: string, build_message: ?string, build_diagnosis?: string,
 *     program: ?string, set_aside: string[], warnings: string[], trouble: ?string,
 *     notes: string[], findings: Finding[], marks: Mark[], conflicts?: Conflict[],
 *     program_in_doubt?: string[], bypass?: string, standings: Standing[],
 *     adjustments: {points: number, note: string}[], runs: Run[]}} Student
 * @typedef {{name: string, hidden: boolean, extra_credit: boolean, points: number, ran: number, passed: number,
 *     percent: number, input?: string}} Case  `input` names a file that holds a long one
 * @typedef {{case: number, students: number, first_line: number, last_line: number,
 *     warning?: string}} Place
 * @typedef {{words: string[], students: number[], cases: number[], places: Place[]}} Mistake
 *     `cases` has the first in which each of `students` made it
 * @typedef {{max_score: number, mean: number, median: number, full_marks: number,
 *     unmarked_points: number, extra_points: number,
 *     verdicts: {words: string, ran: boolean, counts: boolean}[], cases: Case[], mistakes: Mistake[]}} Overview
 * @typedef {{cause: string, students: number[]}} ZeroGroup
 * @typedef {{overview: Overview, items: Item[], zeros: ZeroGroup[], students: Student[],
 *     failures: Failure[], assignment: string}} ClassData  `assignment` is the suite's first name
 */

/** @type {(id: string) => HTMLElement} */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {ClassData} */
const {overview, items, zeros, students, failures, assignment} =
    JSON.parse(byId("data").textContent ?? "");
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

/** @type {(student: Student, item: Item) => Standing} */
function standingOf(student, item) {
    return student.standings[items.indexOf(item)];
}

/** @type {(student: Student, item: Item) => Student} */
function ownerOf(student, item) {
    return studentsById.get(standingOf(student, item).owner ?? "") ?? student;
}

/** @type {(student: Student, item: Item) => Conflict[]} */
function conflictsOf(student, item) {
    return student.conflicts?.filter(conflict => conflict.item === item.name) ?? [];
}

/** @type {(student: Student) => string[]} What staff may name as the program. */
function programsOf({program_in_doubt, set_aside, marks}) {
    const named = marks.filter(({kind}) => kind === "program").map(({value}) => `${value}`);
    return [...new Set([...named, ...program_in_doubt ?? [], ...set_aside])];
}

/** @type {(finding: Finding) => boolean} */
function awaitsReview({review, settled}) {
    return review && !settled;
}

/** @type {(student: Student, item: Item) => boolean} As marks.csv has it. */
function needsPerson(student, item) {
    const mark = markOf(student, item);
    if (conflictsOf(student, item).length) return true;
    if (mark) return mark.stale;
    return item.kind === "manual" || (item.kind === "program" && !!student.program_in_doubt) ||
        student.findings.some(finding => finding.rule === item.name && awaitsReview(finding));
}

/** @type {[tone: string, text: string, applies: (student: Student) => boolean][]} */
const STATUSES = [
    ["bad", "no score", ({trouble}) => trouble === "no score"],
    ["bad", "build failed", ({trouble}) => trouble === "build failed"],
    ["bad", "no submission", ({trouble}) => trouble === "no submission"],
    ["bad", "conflict", ({conflicts}) => !!conflicts],
    ["warn", "program in doubt", ({program_in_doubt}) => !!program_in_doubt],
    ["warn", "checks bypassed", ({bypass}) => !!bypass],
    ["warn", "unmarked", ({marks}) => marks.some(mark => mark.value === null)],
    ["warn", "changed since marked", ({marks}) => marks.some(mark => mark.stale)],
    [
        "bad", "penalty",
        ({findings, marks}) => findings.some(finding => finding.penalty && !finding.settled) ||
            marks.some(mark => mark.kind === "rule" && !!mark.value)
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

/** @type {(view: HTMLElement) => HTMLElement} On a narrow screen, it may lie far to the right. */
function openAtDifference(view) {
    const mark = view.querySelector(".diff mark");
    const frame = mark?.closest(".wide");
    if (!mark || !frame) return view;
    const observer = new ResizeObserver(() => {
        if (!frame.clientWidth) return;
        observer.disconnect();
        const {left, right} = frame.getBoundingClientRect();
        const box = mark.getBoundingClientRect();
        if (Math.min(box.right, box.left + frame.clientWidth / 4) > right)
            frame.scrollLeft = box.left - left - frame.clientWidth * 0.6;
    });
    observer.observe(frame);
    return view;
}

/** @type {(student: Student, index: number) => HTMLElement} A failed run, with all its input. */
function runView(student, index) {
    const failure = failures[student.runs[index][2] ?? 0];
    const file = overview.cases[index].input ?? "";
    const draw = () => openAtDifference(make(
        "div", ...failureView({...failure, input: `${loadedFiles.get(file) ?? failure.input}`})));
    const view = draw();
    if (file && !loadedFiles.has(file))
        void loadFile(file).then(() => view.replaceChildren(draw()));
    return view;
}
