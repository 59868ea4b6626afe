// The class as a whole: its figures, its mistakes, and the tables of students and findings.

const GROUPS_AT_FIRST = 8;
const CASES_AT_FIRST = 12;
const ROWS_AT_FIRST = 200;
const MAX_WARNINGS = 5;
const MAX_CASES_IN_STRIP = 30;

/** @returns {void} */
function showFigures() {
    const anyScore = students.some(student => student.score !== null);
    /** @type {(list: string) => HTMLElement} */
    const size = list => linkTo("a", {list}, `${listAt({list}).members.length}`);
    /** @type {[string, Child][]} */
    const figures = [
        ["Students", `${students.length}`],
        [
            `Mean${overview.unmarked_points ? " so far" : ""}, of ${overview.max_score}`,
            anyScore ? `${overview.mean}` : "–"
        ],
        ["Median", anyScore ? `${overview.median}` : "–"],
        ["Full marks", size(`score:${overview.max_score}`)],
        ["Did not run", size("trouble")],
        ["Need a person", size("needs")],
    ];
    byId("figures").append(
        ...figures.map(([label, value]) => make("div", make("dt", label), make("dd", value))));
    const {unmarked_points: unmarked, extra_points: extra} = overview;
    byId("figure-notes").textContent = [
        unmarked &&
            `These scores are before marking: up to ${counted(unmarked, "point")} of ${
                overview.max_score} are still to come.`,
        extra && `Extra credit adds up to ${counted(extra, "point")} beyond the maximum.`,
    ].filter(Boolean).join(" ");
}

/** @returns {void} */
function showWarnings() {
    const unscored = students.filter(student => student.score === null).length;
    if (unscored)
        byId("warnings")
            .append(make(
                "p.bad",
                `⚠ ${
                    counted(
                        unscored,
                        "student")} could not be graded: mend the cause and grade again.`));
    for (const [status, advice] of [
             ["conflict", "with marks in conflict"],
             ["program in doubt", "with programs that only hidden cases tell apart"]]) {
        const list = `status:${status}`;
        const count = listAt({list}).members.length;
        if (count)
            byId("warnings")
                .append(make(
                    "p.warn", "⚠ ", linkTo("a", {list}, counted(count, "student")),
                    ` ${advice}: a person has to choose.`));
    }
    const warnings = overview.mistakes.flatMap(({places}) => places.flatMap(p => p.warning ?? []));
    if (warnings.length > MAX_WARNINGS)
        warnings.splice(
            MAX_WARNINGS, Infinity,
            `The same goes for ${counted(warnings.length - MAX_WARNINGS, "more case")}`);
    byId("warnings").append(...warnings.map(warning => make("p.warn", `⚠ ${warning}.`)));
}

/** @returns {void} */
function showHistogram() {
    const bins = scoreBins();
    const tallest = Math.max(1, ...bins.map(({members}) => members.length));
    byId("histogram").append(...bins.map(({start, label, members: {length}}, bin) => {
        const column = make("span.column");
        column.style.height = `${78 * length / tallest}%`;
        const link = linkTo(
            "a", {list: `score:${start}`}, make("span", length > 0 && `${length}`), column,
            make("small", `${start}`, bin < bins.length - 1 && make("span", "+")));
        link.title = `${label}: ${counted(length, "student")}`;
        return link;
    }));
}

/** @returns {void} */
function showCases() {
    const hardestFirst =
        [...overview.cases].sort((a, b) => a.passed / (a.ran || 1) - b.passed / (b.ran || 1));
    showPaged(
        byId("cases"), hardestFirst, CASES_AT_FIRST,
        ({name, hidden, extra_credit, passed, ran, percent}) => {
            const fill = make("span");
            fill.style.width = `${percent}%`;
            return linkTo(
                "a", {list: `case:${name}`},
                make(
                    "span", name, hidden && make("small", " hidden"),
                    extra_credit && make("small", " extra credit")),
                make("span.meter", fill),
                make("span", make("small", `${passed}/${ran} `), `${percent}%`));
        });
}

/** @type {(place: Place) => string} */
function placeText({case: index, students: count, first_line, last_line}) {
    const lines =
        first_line === last_line ? `line ${first_line}` : `lines ${first_line}–${last_line}`;
    return `${overview.cases[index].name}${first_line ? `, ${lines}` : ""} ` +
        `(${counted(count, "student")})`;
}

/** @type {(mistake: Mistake) => HTMLElement} */
function mistakeView(mistake) {
    const {places} = mistake;
    const {name} = overview.cases[places[0].case];
    const summary = [
        ...mistakeWords(mistake),
        tag("plain", places.length === 1 ? name : counted(places.length, "case")),
        places.some(place => place.warning) && tag("warn", "nearly everyone"),
    ];
    return disclosure(summary, () => {
        const list = mistakeListName(mistake);
        const example = students[mistake.students[0]];
        return [
            make("p.faint", `In ${places.map(placeText).join("; ")}.`),
            make(
                "p", "For example, ", ...studentLinkWithId(example, {case: name, list}),
                ` in ${name}:`),
            runView(example, places[0].case),
            make(
                "p",
                linkTo("a", {list}, `List the ${counted(mistake.students.length, "student")}`)),
            listTools({list}),
        ];
    });
}

/** @type {(group: ZeroGroup) => HTMLElement} */
function zeroView(group) {
    return disclosure(
        [tag("bad", counted(group.students.length, "student")), ...sentence(group.cause)], () => {
            const address = {list: zeroListName(group)};
            const names = make("div.names");
            showPaged(
                names, listAt(address).members, ROWS_AT_FIRST,
                student => make("span", ...studentLinkWithId(student, address)));
            return [names, listTools(address)];
        });
}

/** @returns {void} */
function showChoices() {
    const address = {list: "status:chosen"};
    const {members} = listAt(address);
    byId("choices").hidden = members.length === 0;
    byId("choices").append(listTools(address));
    showPaged(
        byId("choice-list"), members, GROUPS_AT_FIRST,
        student => make(
            "p", ...studentLinkWithId(student, address),
            `: ${student.program}, not ${student.set_aside.join(", ")} `,
            student.program_in_doubt && tag("warn", "program in doubt")));
}

/** @returns {void} */
function showFindings() {
    const list = "findings";
    const all = listAt({list}).members.flatMap(
        student => student.findings.map(finding => ({student, finding})));
    byId("findings").hidden = byId("to-findings").hidden = all.length === 0;
    byId("findings").append(listTools({list}));
    showPaged(byId("finding-rows"), all, ROWS_AT_FIRST, ({student, finding}) => {
        const line = finding.file ? `${finding.file}:${finding.line}` : "";
        return make(
            "tr", make("td", ...studentLinkWithId(student, {list})), make("td", finding.rule),
            make("td", line && linkTo("a", {student: student.student, line, list}, line)),
            make("td", findingOutcome(finding)), make("td", ...sentence(finding.message ?? "")));
    });
}

/** @type {(student: Student, from: Address) => HTMLElement} */
function caseStrip(student, from) {
    if (overview.cases.length > MAX_CASES_IN_STRIP)
        return make("td", `${passCount(student)} of ${overview.cases.length} passed`);
    return make("td.strip", ...student.runs.map(([verdict], index) => {
        const {name} = overview.cases[index];
        const cell = verdict === 0 ?
            make("span.good", "✓") :
            linkTo("a.bad", {student: student.student, ...from, case: name}, "✗");
        cell.title = `${name}: ${overview.verdicts[verdict].words}`;
        if (verdict !== 0) cell.tabIndex = -1;
        return cell;
    }));
}

/** @type {(student: Student, from: Address) => HTMLElement} */
function studentRow(student, from) {
    const isEntered = hasEntries(student) && student.score !== null;
    return make(
        "tr", make("td", studentLink(student, from)), make("td.faint", student.student),
        make("td", scoreText(student)), caseStrip(student, from),
        make(
            "td", ...statusTags(student),
            isEntered && tag("entered", `${ledgerOf(student).score} not applied`)));
}

/** @type {(address: Address, shown?: Student) => void} The table reaches at least to `shown`. */
function showStudents(address, shown) {
    const {label, members, aside = [], caseOf} = listAt(address);
    showPaged(
        byId("student-rows"), members,
        Math.max(ROWS_AT_FIRST, shown ? members.indexOf(shown) + 1 : 0),
        student => studentRow(student, {case: caseOf?.(student), ...listPart(address)}));
    byId("student-count").textContent = `${members.length} of ${students.length}`;
    byId("filter").hidden = !address.list;
    byId("filter").replaceChildren(make("span", ...label, " ✕"));
    byId("list-aside").replaceChildren(make("span", ...aside));
    byId("list-tools").replaceChildren(listTools(address));
    const search = /** @type {HTMLInputElement} */ (byId("search"));
    if (search.value !== (address.search ?? "")) search.value = address.search ?? "";
    const sort = address.sort ?? "name";
    COLUMNS.forEach(
        ({key}, column) => byId("student-columns")
                               .children[column]
                               .setAttribute(
                                   "aria-sort",
                                   sort === key ? "ascending" :
                                       sort === `-${key}` ? "descending" :
                                                            "none"));

    const waiting = listAt({list: "needs"}).members.filter(awaitsMarking);
    byId("start-marking").hidden = !waiting.length;
    byId("start-marking").textContent = `Mark ${counted(waiting.length, "student")}`;
    byId("start-marking")
        .setAttribute("href", hashOf({student: waiting[0]?.student, list: "needs"}));
}

/** @returns {void} */
function setUpOverview() {
    byId("title").textContent = suiteName;
    byId("students")
        .classList.toggle("nameless", students.every(one => nameOf(one) === one.student));
    for (const {key, title} of COLUMNS) {
        const sort = () => amend({
            ...currentAddress(),
            sort: (currentAddress().sort ?? "name") === key ? `-${key}` : key
        });
        byId("student-columns")
            .append(clickable("th", sort, make("button", title), make("span", title)));
    }
    const search = /** @type {HTMLInputElement} */ (byId("search"));
    search.oninput = () => amend({...currentAddress(), search: search.value});
    byId("filter").onclick = () => visit(hashOf({...currentAddress(), list: ""}));
    for (const name of ["mistakes", "students", "findings"])
        byId(`to-${name}`).onclick = () => bringIntoView(byId(name).children[0]);
    showFigures();
    showWarnings();
    showHistogram();
    showCases();
    byId("zeros").hidden = zeros.length === 0;
    showPaged(byId("zero-list"), zeros, GROUPS_AT_FIRST, zeroView);
    showChoices();
    showPaged(byId("mistake-list"), overview.mistakes, GROUPS_AT_FIRST, mistakeView);
    showFindings();
}
