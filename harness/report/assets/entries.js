// Marks that were entered here and that pegmark has not applied yet. All tabs share them through
// the browser's storage, and a tab may show an older report than another.

/**
 * @typedef {object} Entry
 * @property {string} student for a group, the member under whom its mark stands
 * @property {string} item
 * @property {string} value as it was typed
 * @property {string} comment
 * @property {string} stamp which submission was on the screen
 * @property {string} seen as in Standing, of the report on the screen
 * @property {number} number likewise
 * @property {string} draft a name by which pegmark knows it again
 * @property {number} revision grows with each change
 * @property {boolean} [isSent] some revision of it was downloaded
 */

const COMMENT_MAX_CHARACTERS = 4000;
const NO_MARK = "none";  // as a value, it withdraws the mark

// Each entry has a key of its own, so that two tabs do not overwrite each other's.
const STORAGE_PREFIX = `pegmark ${JSON.stringify([location.pathname, assignment])} `;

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
    return entries.size ? entries.get(entryKey(ownerOf(student, item).student, item.name)) :
                          undefined;
}

/** @type {(student: Student) => boolean} */
function hasEntries(student) {
    return items.some(item => entryOf(student, item));
}

/** @type {(entry: Entry) => [Student, Item] | undefined} Unless this report lacks one of them. */
function subjectOf(entry) {
    const student = studentsById.get(entry.student);
    const item = items.find(({name}) => name === entry.item);
    return student && item && [student, item];
}

/** @type {(entry: Entry | undefined) => number | string | null} Null unless `grade` would take it. */
function entryValue(entry) {
    const subject = entry && subjectOf(entry);
    if (!subject) return null;
    const [student, item] = subject;
    const typed = entry.value.trim();
    if (typed === NO_MARK) return typed;
    if (item.kind === "program") return programsOf(student).includes(typed) ? typed : null;
    if (!/^(?=.*\d)\d*([.,]\d{0,3})?$/.test(typed)) return null;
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

/** @type {(entry: Entry, mark: Mark | undefined) => boolean} */
function agrees(entry, mark) {
    return mark ? mark.value === entryValue(entry) &&
            tidyComment(mark.comment) === tidyComment(entry.comment) :
                  entryValue(entry) === NO_MARK;
}

/** @type {(entry: Entry) => boolean} Whether pegmark has had it, whatever became of it since. */
function isMerged(entry) {
    const subject = subjectOf(entry);
    return !!subject && (standingOf(...subject).merged[entry.draft] ?? 0) >= entry.revision;
}

/** @type {(student: Student, item: Item) => boolean} Whether a colleague's mark has come between. */
function isOvertaken(student, item) {
    const entry = entryOf(student, item);
    const {number, draft} = standingOf(student, item);
    return !!entry && number > entry.number && draft !== entry.draft &&
        !agrees(entry, markOf(student, item));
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

/** @type {(student: Student, item: Item) => Entry} Of the mark as this report has it. */
function freshEntry(student, item) {
    const mark = markOf(student, item);
    const {seen, number} = standingOf(student, item);
    return {
        student: student.student,
        item: item.name,
        value: `${mark?.value ?? ""}`,
        comment: mark?.comment ?? "",
        stamp: student.stamp,
        seen,
        number,
        draft: crypto.getRandomValues(new Uint32Array(2))
                   .reduce((name, part) => name + part.toString(36), ""),
        revision: 0
    };
}

/**
 * Changes only what `change` names, so that the rest stays as another tab may have left it.
 * @type {(student: Student, item: Item, change: Partial<Entry>) => void}
 */
function enter(student, item, change) {
    const owner = ownerOf(student, item);
    const before = entryOf(owner, item) ?? freshEntry(owner, item);
    const entry = {...before, ...change, revision: before.revision + 1};
    const saysNothing = !entry.isSent && entry.seen === standingOf(owner, item).seen &&
        agrees(entry, markOf(owner, item)) && !needsPerson(owner, item);
    const isEmpty = !(entry.value + entry.comment).trim();
    storeEntry(entryKey(entry.student, entry.item), saysNothing || isEmpty ? undefined : entry);
    dispatchEvent(new Event("entrieschange"));
}

/** @type {(student: Student, item: Item, change: Partial<Entry>) => void} In view of all that is shown. */
function decide(student, item, change) {
    const {seen, number} = standingOf(ownerOf(student, item), item);
    const isOlder = number < (entryOf(student, item)?.number ?? 0);
    enter(student, item, isOlder ? change : {...change, seen, number, stamp: student.stamp});
}

/** @type {(student: Student, item: Item) => void} */
function discard(student, item) {
    storeEntry(entryKey(ownerOf(student, item).student, item.name));
    dispatchEvent(new Event("entrieschange"));
}

/** @type {(entry: Entry) => Entry | undefined} One of an earlier release does not say what it saw. */
function withDraft(entry) {
    const subject = subjectOf(entry);
    if (entry.draft || !subject) return entry;
    const fresh = freshEntry(...subject);
    return agrees(entry, markOf(...subject)) ?
        undefined :
        {...fresh, ...entry, seen: fresh.seen.replace(/-.*/, "-none"), number: 0, revision: 1};
}

/** @returns {void} Forgets those that pegmark has merged since. */
function loadEntries() {
    try {
        const keys = Object.keys(localStorage).filter(key => key.startsWith(STORAGE_PREFIX)).sort();
        entries.clear();
        for (const key of keys) {
            /** @type {Entry} */
            const stored = JSON.parse(localStorage.getItem(key) ?? "");
            const entry = isMerged(stored) ? undefined : withDraft(stored);
            if (entry === stored)
                entries.set(key, entry);
            else
                storeEntry(key, entry);
        }
    } catch {
        storage.works = false;
    }
}

/** @type {(student: Student, item: Item) => boolean} Whether nobody has dealt with it, even here. */
function isOpen(student, item) {
    const entry = entryOf(student, item);
    if (!entry) return needsPerson(student, item);
    const hasUnseenConflict = conflictsOf(student, item).length > 0 &&
        entry.seen !== standingOf(ownerOf(student, item), item).seen;
    return entryValue(entry) === null || entry.stamp !== student.stamp || hasUnseenConflict ||
        isOvertaken(student, item);
}

/** @type {(student: Student) => boolean} A group's items wait under its first member only. */
function awaitsMarking(student) {
    return items.some(item => ownerOf(student, item) === student && isOpen(student, item));
}
