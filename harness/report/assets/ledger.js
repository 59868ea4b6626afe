// The score that a student will have once the entries are applied.

/**
 * @typedef {{title: string, points: number, note?: string, isEntered?: boolean}} LedgerLine
 *     its points are thousandths, so that sums are exact
 */

/** @type {(points: number) => number} */
function thousandths(points) {
    return Math.round(points * 1000);
}

/** @type {(student: Student, item: Item) => LedgerLine[]} */
function itemLines(student, item) {
    const entry = entryOf(student, item);
    const entered = isOvertaken(student, item) ? null : entryValue(entry);
    const mark = markOf(student, item);
    const counting = entered ?? mark?.value;
    const value = typeof counting === "number" ? counting : null;
    const given = {
        note: entered === null ? mark?.comment : entry?.comment,
        isEntered: entered !== null
    };
    if (item.kind === "program") return [];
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
    const {days: found = 0, per_day = 0, most = 0, due, handed_in} = student.lateness ?? {};
    const days = value ?? found;
    const times = due && days === found ? ` (due ${due}, handed in ${handed_in})` : "";
    const points = -Math.min(days * thousandths(per_day), thousandths(most));
    return days || value !== null ? [{
        ...given,
        title: days ? `${counted(days, "day")} late${times}` : "Counted as on time",
        points
    }] :
                                    [];
}

/** @type {(student: Student) => {lines: LedgerLine[], score: number}} As ledger.c has it. */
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

/** @type {(student: Student) => boolean} The page cannot foretell what that one earns. */
function namesAnotherProgram(student) {
    return items.some(item => item.kind === "program" && entryOf(student, item));
}

/** @type {(student: Student) => HTMLElement} */
function ledgerView(student) {
    if (student.score === null) return make("p", "There is no score.");
    const {lines, score} = ledgerOf(student);
    const isEntered = hasEntries(student) && !namesAnotherProgram(student);
    return make(
        "table.ledger",
        ...lines.map(
            ({title, points, note, isEntered: isNew}, index) => make(
                "tr",
                make(
                    "td", title, isNew && tag("entered", "not applied"),
                    note && make("small", note)),
                make(
                    "td",
                    `${
                        points < 0          ? "−" :
                            index && points ? "+" :
                                              ""}${Math.abs(points) / 1000}`))),
        make(
            "tr.total", make("td", isEntered ? "Score, once applied" : "Score"),
            make("td", `${score} / ${student.max_score}`)));
}
