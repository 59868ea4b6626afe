// Lists of students: what the address calls each, who is in it, and in which order.

/**
 * @typedef {{label: Child[], members: Student[], aside?: Child[], isOrdered?: boolean,
 *     caseOf?: (student: Student) => string | undefined}} StudentList
 *     `caseOf` gives the case for which a student is in the list
 */

const MAX_BINS = 12;
const collator = new Intl.Collator(undefined, {numeric: true});

/** @type {{key: string, title: string, value: (student: Student) => string | number}[]} */
const COLUMNS = [
    {key: "name", title: "Student", value: nameOf},
    {key: "id", title: "Id", value: student => student.student},
    {key: "score", title: "Score", value: student => student.score ?? -1},
    {key: "cases", title: "Cases", value: passCount},
    {
        key: "status",
        title: "Status",
        value: student => statusOf(student).map(([, text]) => text).join(" ")
    },
];

/** @returns {{start: number, label: string, members: Student[]}[]} Full marks come last, alone. */
function scoreBins() {
    /** @type {(value: number) => number} */
    const tidy = value => Number(value.toFixed(6));
    const least = (overview.max_score || 1) / (MAX_BINS - 1);
    const power = 10 ** Math.floor(Math.log10(least));
    const round = power * ([1, 2, 5].find(step => step * power >= least) ?? 10);
    const width =
        overview.cases.every(({points}) => Number.isInteger(points)) ? Math.max(round, 1) : round;
    const last = Math.ceil(tidy(overview.max_score / width));
    /** @type {(bin: number) => number} */
    const start = bin => Math.min(tidy(bin * width), overview.max_score);
    return Array.from(
        {length: last + 1},
        (_, bin) => ({
            start: start(bin),
            label: bin === last ? "full marks" : `${start(bin)} to under ${start(bin + 1)}`,
            members: students.filter(
                ({score}) => score !== null && score >= start(bin) &&
                    (bin === last || score < start(bin + 1))),
        }));
}

/** @type {(text: string) => string} A short name that outlasts a regrade, as a place would not. */
function shortName(text) {
    let hash = 0;
    for (const character of text) hash = (hash * 31 + (character.codePointAt(0) ?? 0)) % 2 ** 40;
    return hash.toString(36);
}

/** @type {(mistake: Mistake) => string} A student makes only one mistake in a case. */
function mistakeListName({words, students: [first], places}) {
    const what = words.join("`").replace(/^\d+ students?:? (\w+?)s?\b/, "$1");
    return `mistake:${
        shortName(`${what} ${overview.cases[places[0].case].name} ${students[first].student}`)}`;
}

/** @type {(mistake: Mistake) => Child[]} */
function mistakeWords({words}) {
    return words.length > 1 ? alternating(words) : sentence(words[0]);
}

/** @type {(group: ZeroGroup) => string} */
function zeroListName({cause, students: [first]}) {
    return `zero:${shortName(`${cause} ${students[first].student}`)}`;
}

/** @type {(name: string, ran: boolean) => StudentList | undefined} */
function caseList(name, ran) {
    const index = overview.cases.findIndex(one => one.name === name);
    if (index < 0) return undefined;
    /** @type {(wanted: boolean) => Student[]} */
    const failing = wanted => students.filter(
        ({runs}) => runs[index][0] !== 0 && overview.verdicts[runs[index][0]].counts === wanted);
    const others = failing(false);
    const reasons = [...new Set(others.map(({runs}) => overview.verdicts[runs[index][0]].words))];
    const aside = [
        "The pass rate leaves out ",
        linkTo(
            "a", {list: `unrun:${name}`},
            `${counted(others.length, "student")} for whom it did not run`),
        ` (${reasons.join(", ")}).`
    ];
    return {
        label: [`${ran ? "Ran and failed" : "Did not run"} ${name}`],
        members: failing(ran),
        caseOf: () => name,
        aside: ran && others.length ? aside : []
    };
}

/** @type {(label: string, keeps: (student: Student) => unknown) => StudentList} */
function studentsWho(label, keeps) {
    return {label: [label], members: students.filter(keeps)};
}

/** @returns {StudentList} Those who await review come first. */
function findingsList() {
    /** @type {(student: Student) => number} */
    const rank = ({findings}) => findings.some(awaitsReview) ? 0 : 1;
    const members = sorted(students.filter(({findings}) => findings.length), "name");
    return {
        label: ["Has findings"],
        members: members.sort((a, b) => rank(a) - rank(b)),
        isOrdered: true
    };
}

/** @type {Record<string, (name: string) => StudentList | undefined>} For "kind" or "kind:name". */
const LISTS = {
    "": () => ({label: [], members: students}),
    needs: () => studentsWho(
        "Needs a person",
        one => awaitsMarking(one) ||
            items.some(item => ownerOf(one, item) === one && needsPerson(one, item))),
    entered: () => studentsWho("Has entries that are not applied", hasEntries),
    trouble: () => studentsWho("Did not run", ({trouble}) => trouble),
    findings: findingsList,
    status: name => {
        const status = STATUSES.find(([, text]) => text === name);
        return status && studentsWho(`Status: ${name}`, status[2]);
    },
    score: name => {
        const bin = scoreBins().find(({start}) => `${start}` === name);
        return bin && {label: [`Score: ${bin.label}`], members: bin.members};
    },
    case: name => caseList(name, true),
    unrun: name => caseList(name, false),
    mistake: name => {
        const mistake = overview.mistakes.find(one => mistakeListName(one) === `mistake:${name}`);
        if (!mistake) return undefined;
        const cases = new Map(mistake.students.map(
            (index, place) => [students[index], overview.cases[mistake.cases[place]].name]));
        return {
            label: mistakeWords(mistake),
            members: [...cases.keys()],
            caseOf: student => cases.get(student)
        };
    },
    zero: name => {
        const group = zeros.find(one => zeroListName(one) === `zero:${name}`);
        return group &&
            {label: sentence(group.cause), members: group.students.map(index => students[index])};
    },
};

/** @type {(members: Student[], sort: string) => Student[]} */
function sorted(members, sort) {
    const {value} = COLUMNS.find(({key}) => key === sort.replace(/^-/, "")) ?? COLUMNS[0];
    const direction = sort.startsWith("-") ? -1 : 1;
    /** @type {(a: string | number, b: string | number) => number} */
    const compare = (a, b) => typeof a === "number" ? a - Number(b) : collator.compare(a, `${b}`);
    return members.map(student => ({student, key: value(student)}))
        .sort((a, b) => compare(a.key, b.key) * direction)
        .map(({student}) => student);
}

/** @type {(address: Address) => StudentList} Searched and sorted. */
function listAt({list = "", search = "", sort}) {
    const [kind, ...name] = list.split(":");
    const found = Object.hasOwn(LISTS, kind) && LISTS[kind](name.join(":"));
    const unknown = "This report has no such list. The link may be from before a regrade.";
    if (!found) return {label: [list], members: [], aside: [unknown]};
    const members = found.members.filter(searchFor(search));
    return {
        ...found,
        members: found.isOrdered && !sort ? members : sorted(members, sort ?? "name")
    };
}
