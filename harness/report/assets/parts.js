// The pieces of the page that do not depend on its state. Text only ever becomes a text node.
"use strict";

/**
 * @typedef {[before: string, marked: string, after: string]} Side
 * @typedef {{line: number, expected: ?Side, actual: ?Side, blanks: boolean, note?: string}} Change
 * @typedef {Change | [line: number, same: string] | null} Row  null is a gap
 * @typedef {{source: string, line: number, after_input: ?string}} Difference
 * @typedef {{description?: string, args?: string, input: string, diagnosis: ?string,
 *     difference: ?Difference, rows?: Row[], more?: number, stderr?: string, hint?: string,
 *     staff_note?: string, clues?: string[], details?: string, details_title?: string}} Failure
 * @typedef {[verdict: number, score: number, failure: ?number]} Mark  verdict 0 is a pass
 * @typedef {{rule: string, file: ?string, line: ?number, penalty: number, review: boolean,
 *     message: ?string}} Finding
 * @typedef {{student: string, name: ?string, late: boolean, score: ?number, suite: ?string,
 *     submission: ?string, compiler: ?string, error?: string, build_message?: string,
 *     build_diagnosis?: string, program: ?string, set_aside: string[], warnings: string[],
 *     trouble: ?string, notes: string[], findings: Finding[],
 *     adjustments: {points: number, note: string}[], marks: Mark[]}} Student
 * @typedef {{name: string, hidden: boolean, points: number, ran: number, passed: number,
 *     percent: number}} Case
 * @typedef {{case: number, students: number, first_line: number, last_line: number,
 *     warning?: string}} Place
 * @typedef {{description: string, students: number[], places: Place[]}} Mistake
 * @typedef {{max_score: number, mean: number, median: number, full_marks: number,
 *     verdicts: string[], cases: Case[], mistakes: Mistake[]}} Overview
 * @typedef {{cause: string, students: number[]}} ZeroGroup
 * @typedef {{overview: Overview, zeros: ZeroGroup[], students: Student[], failures: Failure[]}} ClassData
 * @typedef {Node | string | null | undefined | false} Child  the last three add nothing
 */

/** @type {(selector: string, ...children: Child[]) => HTMLElement} "tag" or "tag.class" */
function make(selector, ...children) {
    const [tag, ...classes] = selector.split(".");
    const element = document.createElement(tag);
    element.classList.add(...classes);
    for (const child of children)
        if (child) element.append(child);
    return element;
}

/** @type {(selector: string, action: () => void, ...children: Child[]) => HTMLElement} */
function clickable(selector, action, ...children) {
    const element = make(selector, ...children);
    element.addEventListener("click", action);
    return element;
}

/** @type {(text: string, ...children: Child[]) => HTMLElement} */
function wideCell(text, ...children) {
    const cell = make("td", text && make("i", text), ...children);
    cell.setAttribute("colspan", "9");
    return cell;
}

/** @type {(count: number, noun: string) => string} */
function counted(count, noun) {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @type {(tone: string, text: string) => HTMLElement} */
function tag(tone, text) {
    return make(`span.tag.${tone}`, text);
}

/** @type {(text: string) => Child[]} Sets what stands in backticks as code. */
function sentence(text) {
    // A backtick within a word is the student's own, and stays.
    const parts = text.split(/(?<=^| )`(.+?)`(?=$|[ :.,])/);
    return parts.map((part, i) => i % 2 ? make("code", part) : part);
}

/** @type {(label: string, text?: string) => Child} */
function quotation(label, text) {
    return text && make("div", make("small", label), make("pre", text));
}

/**
 * Fills `parent` with a page of items at a time, so that a long list costs nothing until wanted.
 * @type {<T>(parent: HTMLElement, items: T[], size: number, draw: (item: T) => Node) => void}
 */
function showPaged(parent, items, size, draw) {
    /** @type {(content: Child) => HTMLElement} */
    const line = content =>
        parent.tagName === "TBODY" ? make("tr", wideCell("", content)) : make("div", content);
    /** @type {(start: number, end: number) => void} */
    const show = (start, end) => {
        parent.append(...items.slice(start, end).map(draw));
        if (end >= items.length) return;
        const next = Math.min(items.length, end * 10);
        const more = line(clickable("button.action", () => {
            more.remove();
            show(end, next);
        }, `Show ${next - end} more`));
        parent.append(more);
    };
    parent.replaceChildren(...items.length ? [] : [line(make("span.faint", "None."))]);
    show(0, size);
}

/** @type {(summary: Child[], draw: () => Child[]) => HTMLDetailsElement} Drawn when opened. */
function disclosure(summary, draw) {
    const details = document.createElement("details");
    details.append(make("summary", ...summary));
    details.addEventListener("toggle", () => details.append(make("div", ...draw())), {once: true});
    return details;
}

/** @type {(side: ?Side, tone: string, blanks: boolean) => HTMLElement} */
function diffCell(side, tone, blanks) {
    if (!side) return make("td.plain", make("i", "no line"));
    const [before, marked, after] =
        side.map(part => blanks ? part.replaceAll(" ", "·").replaceAll("\t", "→") : part);
    const isBlank = !before && !marked && !after;
    return make(
        `td.${tone}`, before, marked && make("mark", marked), after,
        isBlank && make("i", "a blank line"));
}

/** @type {(row: Row) => HTMLElement[]} */
function diffRows(row) {
    if (!row) return [make("tr", make("td", "⋮"), make("td"), make("td"))];
    if (Array.isArray(row))
        return [make("tr", make("td", `${row[0]}`), make("td", row[1]), make("td", row[1]))];
    const sides = make(
        "tr", make("td", row.actual && `${row.line}`), diffCell(row.expected, "good", row.blanks),
        diffCell(row.actual, "bad", row.blanks));
    return row.note ? [sides, make("tr", make("td"), wideCell(row.note))] : [sides];
}

/** @type {(failure: Failure) => Child[]} */
function diffView({difference, rows, more}) {
    if (!difference || !rows) return [];
    const typed = difference.after_input ? `, after the input ${difference.after_input}` : "";
    const titles = ["Line", "Expected", "Printed"].map(title => make("th", title));
    return [
        make("small", `First difference: line ${difference.line} of ${difference.source}${typed}`),
        make("table.diff", make("tr", ...titles), ...rows.flatMap(diffRows)),
        !!more && make("p.faint", `… and ${counted(more, "more difference")}`),
    ];
}

/** @type {(failure: Failure) => Child[]} */
function failureView(failure) {
    return [
        failure.diagnosis && make("p", ...sentence(failure.diagnosis)),
        quotation("Arguments", failure.args),
        quotation("Input", failure.input),
        ...diffView(failure),
        quotation(failure.details_title ?? "", failure.details),
        quotation("Error output (stderr)", failure.stderr),
        ...(failure.clues ?? []).map(clue => make("p", ...sentence(clue))),
        quotation("The checker's note for staff", failure.staff_note),
    ];
}

/** @type {(student: Student) => string} */
function nameOf(student) {
    return student.name || student.student;
}

/** @type {(student: Student) => string} */
function studentAddress(student) {
    return `#student=${encodeURIComponent(student.student)}`;
}

/** @type {(student: Student) => HTMLElement} */
function studentLink(student) {
    const link = make("a", nameOf(student));
    link.setAttribute("href", studentAddress(student));
    return link;
}

/** @type {(finding: Finding) => HTMLElement} */
function findingOutcome({penalty, review}) {
    if (review) return tag("warn", "review");
    return penalty ? tag("bad", `−${penalty}`) : tag("plain", "already penalized");
}

/** @type {(student: Pick<Student, "findings" | "adjustments">) => boolean} */
function needsReview({findings, adjustments}) {
    // An adjustment settles the student's findings.
    return adjustments.length === 0 && findings.some(finding => finding.review);
}

/** @type {(student: Student) => [tone: string, text: string][]} */
function statusOf({trouble, late, findings, adjustments, notes, set_aside}) {
    /** @type {[boolean, string, string][]} */
    const all = [
        [!!trouble, "bad", trouble ?? ""],
        [findings.some(finding => finding.penalty), "bad", "penalty"],
        [needsReview({findings, adjustments}), "warn", "review"],
        [late, "warn", "late"],
        [adjustments.length > 0, "plain", "adjusted"],
        [set_aside.length > 0, "warn", "chosen"],
        [notes.length > 0, "plain", "notes"],
    ];
    return all.filter(([applies]) => applies).map(([, tone, text]) => [tone, text]);
}
