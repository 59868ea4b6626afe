// Marks that were entered here and that pegmark has not applied yet, and the score that they give.

/**
 * @typedef {{student: string, item: string, value: string, comment: string, stamp: string}} Entry
 *     `value` is as it was typed, and `stamp` tells which submission was on the screen
 * @typedef {{title: string, points: number, note?: string, isEntered?: boolean}} LedgerLine
 *     its points are thousandths, so that sums are exact
 */

const COMMENT_MAX_CHARACTERS = 4000;

// Each entry has a key of its own, so that two tabs do not overwrite each other's.
const STORAGE_PREFIX = `pegmark ${JSON.stringify([location.pathname, suiteName])} `;

/** @type {Map<string, Entry>} */
const entries = new Map();
const storage = {
    works: true
};

/** @type {(student: string, item: string) => string} */
function entryKey(student, item) {
    return STORAGE_PREFIX + JSON.stringify([student, item]);
}

/** @type {(student: Student, item: Item) => Entry | undefined} */
function entryOf(student, item) {
    return entries.size ? entries.get(entryKey(student.student, item.name)) : undefined;
}

/** @type {(student: Student) => boolean} */
function hasEntries(student) {
    return items.some(item => entryOf(student, item));
}

/** @type {(points: number) => number} */
function thousandths(points) {
    return Math.round(points * 1000);
}

/** @type {(entry: Entry | undefined) => ?number} Null unless `grade` would take the entry. */
function entryValue(entry) {
    const item = items.find(({name}) => name === entry?.item);
    const typed = entry?.value.trim() ?? "";
    if (!entry || !item || !studentsById.has(entry.student) ||
        !/^(?=.*\d)\d*([.,]\d{0,3})?$/.test(typed))
        return null;
    const value = Number(typed.replace(",", "."));
    return value <= item.most && (item.kind !== "late" || Number.isInteger(value)) ? value : null;
}

/** @type {(comment: string) => string} As it will be once pegmark has read it. */
function tidyComment(comment) {
    return comment.toWellFormed()
        .replace(/[\p{Cc}\p{Zl}\p{Zp}\u00a0]/gu, " ")
        .replace(/\p{Cf}/gu, "")
        .trim();
}

/** @type {(entry: Entry) => boolean} */
function isApplied(entry) {
    const mark = studentsById.get(entry.student)?.marks.find(({item}) => item === entry.item);
    return !!mark && mark.given_to === entry.stamp && mark.value === entryValue(entry) &&
        tidyComment(mark.comment) === tidyComment(entry.comment);
}

/** @type {(key: string, entry?: Entry) => void} Without an entry, it removes one. */
function storeEntry(key, entry) {
    if (entry)
        entries.set(key, entry);
    else
        entries.delete(key);
    try {
        if (entry)
            localStorage.setItem(key, JSON.stringify(entry));
        else
            localStorage.removeItem(key);
    } catch {
        storage.works = false;
    }
}

/** @type {(student: Student, item: Item, value: string, comment: string) => void} */
function enter(student, item, value, comment) {
    const entry = {student: student.student, item: item.name, value, comment, stamp: student.stamp};
    const isNothing = !(value + comment).trim() || isApplied(entry);
    storeEntry(entryKey(entry.student, entry.item), isNothing ? undefined : entry);
    dispatchEvent(new Event("entrieschange"));
}

/** @returns {void} Forgets those that have been applied since. */
function loadEntries() {
    try {
        const keys = Object.keys(localStorage).filter(key => key.startsWith(STORAGE_PREFIX)).sort();
        entries.clear();
        for (const key of keys) {
            /** @type {Entry} */
            const entry = JSON.parse(localStorage.getItem(key) ?? "");
            if (isApplied(entry))
                storeEntry(key);
            else
                entries.set(key, entry);
        }
    } catch {
        storage.works = false;
    }
}

/** @returns {string} The sheet for `grade --marks`. */
function entriesAsSheet() {
    /** @type {(text: string) => string} */
    const cell = text => `"${guarded(text).replaceAll("\"", "\"\"")}"`;
    const rows = [...entries.values()]
                     .filter(entry => entryValue(entry) !== null)
                     .map(
                         entry => [cell(entry.student),
                                   cell(entry.item),
                                   entryValue(entry),
                                   cell(tidyComment(entry.comment)),
                                   cell(studentsById.get(entry.student)?.name ?? ""),
                                   entry.stamp,
    ].join(","));
    return ["\ufeffstudent,item,value,comment,name,submission", ...rows, ""].join("\n");
}

/** @type {(student: Student, item: Item) => boolean} Whether nobody has dealt with it, even here. */
function isOpen(student, item) {
    const entry = entryOf(student, item);
    return entry ? entryValue(entry) === null || entry.stamp !== student.stamp :
                   needsPerson(student, item);
}

/** @type {(student: Student, item: Item) => LedgerLine[]} */
function itemLines(student, item) {
    const entry = entryOf(student, item);
    const entered = entryValue(entry);
    const mark = markOf(student, item);
    const value = entered ?? mark?.value ?? null;
    const given = {
        note: entered === null ? mark?.comment : entry?.comment,
        isEntered: entered !== null
    };
    if (item.kind === "manual")
        return [{
            ...given,
            title: `${item.name}, out of ${item.most}${value === null ? " (not marked yet)" : ""}`,
            points: thousandths(value ?? 0)
        }];
    if (item.kind === "rule") {
        const taken = value ??
            student.findings.find(({rule, penalty}) => rule === item.name && penalty)?.penalty;
        return taken === undefined ?
            [] :
            [{...given, title: `Rule ${item.name}`, points: -thousandths(taken)}];
    }
    const {days: found = 0, per_day = 0, most = 0} = student.lateness ?? {};
    const days = value ?? found;
    const points = -Math.min(days * thousandths(per_day), thousandths(most));
    return days || value !== null ?
        [{...given, title: days ? `${counted(days, "day")} late` : "Counted as on time", points}] :
        [];
}

/** @type {(student: Student) => {lines: LedgerLine[], score: number}} As result/ledger.c has it. */
function ledgerOf(student) {
    /** @type {LedgerLine[]} */
    const lines = [{
        title: "Cases",
        points: student.runs.reduce((sum, [, score]) => sum + thousandths(score), 0)
    }];
    const total = () => lines.reduce((sum, {points}) => sum + points, 0);
    const liftToZero = () =>
        total() < 0 && lines.push({title: "No score goes below 0", points: -total()});
    lines.push(...items.flatMap(item => itemLines(student, item)));
    liftToZero();
    lines.push(...student.adjustments.map(
        ({points, note}) => ({title: "Adjusted by staff", points: thousandths(points), note})));
    liftToZero();
    return {lines, score: total() / 1000};
}
