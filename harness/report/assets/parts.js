// The pieces of the page that do not depend on its state. Text only ever becomes a text node.
"use strict";

/**
 * @typedef {[before: string, marked: string, after: string]} Side
 * @typedef {{line: number, expected: ?Side, actual: ?Side, blanks: boolean, note?: string}} Change
 * @typedef {Change | [line: number, same: string] | null} Row  null is a gap
 * @typedef {{source: string, line: number, after_input: ?string}} Difference
 * @typedef {[line: number, typed: boolean, text: string]} Piece  of a run as a terminal shows it
 * @typedef {{description?: string, command?: string, args?: string,
 *     call?: string, input: string, diagnosis: ?string,
 *     difference: ?Difference, rows?: Row[], more?: number, dialogue?: Piece[], stderr?: string,
 *     hint?: string, staff_note?: string, clues?: string[], details?: string,
 *     details_title?: string, shows_input?: boolean, interactor_input?: string,
 *     cause: {kind: string, place?: string}}} Failure
 * @typedef {Node | string | null | undefined | false} Child  the last three add nothing
 */

const QUOTED_AT_FIRST = 50000;  // characters
const DIALOGUE_LINES_AT_FIRST = 15;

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

/** @type {(parts: string[]) => Child[]} Every second part is code. */
function alternating(parts) {
    return parts.map((part, i) => i % 2 ? make("code", part) : part);
}

/**
 * Sets what stands in backticks as code. Where they could be a student's own, because they do not
 * pair up or lie within a quotation, the text stays just as it is.
 * @type {(text: string) => Child[]}
 */
function sentence(text) {
    const parts = text.split(/(?<=^|[ (])`([^`]+)`(?=$|[ :;.,)])/);
    const prose = parts.filter((_, i) => i % 2 === 0);
    const isDoubtful = prose.some(part => part.includes("`")) ||
        prose.filter(part => part.includes("\"")).length > 1;
    return isDoubtful ? [text] : alternating(parts);
}

/**
 * A button that draws more, and is then gone. Printing presses it first.
 * @type {(label: string, draw: () => void) => HTMLElement}
 */
function moreButton(label, draw) {
    const button = clickable("button.action.more", () => {
        draw();
        button.remove();
    }, label);
    return button;
}

/** @type {(element: ?Element | undefined) => void} Focuses it, or the first control in it. */
function focusOn(element) {
    const target = element?.querySelector("a, button, summary") ?? element;
    if (!(target instanceof HTMLElement)) return;
    if (target.tabIndex < 0) target.tabIndex = -1;
    target.focus({preventScroll: true});
}

/** @type {(label: string, text?: string) => Child} */
function quotation(label, text) {
    if (!text) return null;
    const block = make("pre", text.slice(0, QUOTED_AT_FIRST));
    const showAll = () => {
        block.textContent = text;
        focusOn(block);
    };
    return make(
        "div", make("small", label), block,
        text.length > QUOTED_AT_FIRST && moreButton(`Show all ${text.length} characters`, showAll));
}

/**
 * Fills `parent` with a page of items at a time, so that a long list costs nothing until wanted.
 * @type {<T>(parent: HTMLElement, items: T[], size: number, draw: (item: T) => Element) => void}
 */
function showPaged(parent, items, size, draw) {
    /** @type {(content: Child) => HTMLElement} */
    const line = content =>
        parent.tagName === "TBODY" ? make("tr", wideCell("", content)) : make("div", content);
    /** @type {(start: number, end: number) => Element} Gives the first of what it drew. */
    const show = (start, end) => {
        const drawn = items.slice(start, end).map(draw);
        parent.append(...drawn);
        const next = Math.min(items.length, end * 10);
        const more = line(moreButton(`Show ${next - end} more`, () => {
            more.remove();
            focusOn(show(end, next));
        }));
        if (end < items.length) parent.append(more);
        return drawn[0];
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

/** @type {(details: HTMLDetailsElement) => void} Opens a disclosure, and draws it at once. */
function openNow(details) {
    details.open = true;
    details.dispatchEvent(new Event("toggle"));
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
    if (!row) return [make("tr.same", make("td", "⋮"), make("td"), make("td"))];
    if (Array.isArray(row))
        return [make("tr.same", make("td", `${row[0]}`), make("td", row[1]), make("td", row[1]))];
    const sides = make(
        "tr.changed", make("td", row.actual && `${row.line}`),
        diffCell(row.expected, "good", row.blanks), diffCell(row.actual, "bad", row.blanks));
    return row.note ? [sides, make("tr", make("td"), wideCell(row.note))] : [sides];
}

/** @type {(failure: Failure) => Piece[]} Only the standard output has one. */
function dialogueOf({difference, dialogue = []}) {
    return !difference || difference.source === "stdout" ? dialogue : [];
}

/** @type {(failure: Failure) => Child[]} The lines before the difference, or before the end. */
function dialogueView(failure) {
    /** @type {Map<number, HTMLElement>} */
    const cells = new Map();
    for (const [line, typed, text] of dialogueOf(failure)) {
        const cell = cells.get(line) ?? make("td");
        cell.append(typed ? make("kbd", text) : text);
        cells.set(line, cell);
    }
    const rows = [...cells].flatMap(
        ([line, cell], i) =>
            [...i > 0 && !cells.has(line - 1) ? [make("tr", make("td", "⋮"), make("td"))] : [],
             make("tr", make("td", `${line}`), cell),
    ]);
    if (!rows.length) return [];
    const lastTyped = rows.map(row => !!row.querySelector("kbd")).lastIndexOf(true);
    const first = Math.max(
        0, Math.min(rows.length - DIALOGUE_LINES_AT_FIRST, lastTyped < 0 ? Infinity : lastTyped));
    const table = make("table.diff.dialogue", ...rows.slice(first));
    const showEarlier = () => {
        table.prepend(...rows.slice(0, first));
        focusOn(table);
    };
    return [
        make(
            "small", failure.rows?.length ? "The run up to the difference" : "How the run ended",
            lastTyped >= 0 && make("span", ", with ", make("kbd", "input"), " where it was typed")),
        first > 0 && make("div", moreButton(`Show ${counted(first, "earlier line")}`, showEarlier)),
        make("div.wide", table),
    ];
}

/** @type {(failure: Failure) => Child[]} */
function diffView(failure) {
    const {difference, rows = [], more} = failure;
    const typed = difference?.after_input && make("kbd", difference.after_input);
    if (!difference || !rows.length)
        return [typed && make("p", "That happened after the input ", typed, ".")];
    // The dialogue has shown the lines before the first change.
    const first =
        dialogueOf(failure).length ? rows.findIndex(row => row && !Array.isArray(row)) : 0;
    const titles = ["Line", "Expected", "Printed"].map(title => make("th", title));
    return [
        make(
            "small", `First difference: line ${difference.line} of ${difference.source}`,
            typed && ", after the input ", typed),
        make(
            "div.wide",
            make(
                "table.diff.sides", make("tr", ...titles),
                ...rows.slice(Math.max(first, 0)).flatMap(diffRows))),
        failure.shows_input &&
            make("p.faint", "«» holds what was typed. The prompt before it may have any wording."),
        !!more && make("p.faint", `… and ${counted(more, "more difference")}`),
    ];
}

/** @type {(failure: Failure) => Child[]} */
function failureView(failure) {
    return [
        failure.diagnosis && make("p", ...sentence(failure.diagnosis)),
        quotation("Command", failure.command),
        quotation("Arguments", failure.args),
        quotation("Call", failure.call),
        quotation("Input", failure.input),
        quotation("Input of the interactor, for staff", failure.interactor_input),
        ...dialogueView(failure),
        ...diffView(failure),
        quotation(failure.details_title ?? "", failure.details),
        quotation("Error output (stderr)", failure.stderr),
        ...(failure.clues ?? []).map(clue => make("p", ...sentence(clue))),
        failure.hint && make("p", make("b", "Hint: "), ...sentence(failure.hint)),
        quotation("The checker's note for staff", failure.staff_note),
    ];
}
