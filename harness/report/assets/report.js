// Fills in the page from its data, and answers clicks, typing and the address's #student=ID.

const MISTAKES_AT_FIRST = 8;
const ROWS_AT_FIRST = 200;
const MAX_WARNINGS = 5;
const MAX_BINS = 12;
const MAX_CASES_IN_STRIP = 30;
const MAX_OPEN_FAILURES = 20;

/** @type {(id: string) => HTMLElement} */
function byId(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {ClassData} */
const {overview, zeros, students, failures} = JSON.parse(byId("data").textContent ?? "");
const dialog = /** @type {HTMLDialogElement} */ (byId("student"));
const search = /** @type {HTMLInputElement} */ (byId("search"));
const collator = new Intl.Collator(undefined, {numeric: true});

/** @type {{title: string, key: (student: Student) => string | number}[]} */
const COLUMNS = [
    {title: "Student", key: nameOf},
    {title: "Id", key: student => student.student},
    {title: "Score", key: student => student.score ?? -1},
    {title: "Cases", key: passCount},
    {title: "Status", key: statusText},
];

/** What the student table shows. */
const view = {
    column: 0,
    descending: false,
    /** @type {?{label: string, keeps: (student: Student) => boolean}} */
    filter: null,
    listed: students,
};

/** @type {(student: Student) => number} */
function passCount(student) {
    return student.marks.filter(([verdict]) => verdict === 0).length;
}

/** @type {(student: Student) => string} */
function statusText(student) {
    return statusOf(student).map(([, text]) => text).join(" ");
}

/** @type {(student: Student) => string} */
function scoreText({score}) {
    return score === null ? "no score" : `${score} / ${overview.max_score}`;
}

/** @type {(text: string) => string} Without case and accents, for searching. */
function folded(text) {
    return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @type {(label: string, keeps: (student: Student) => boolean) => () => void} */
function narrowTo(label, keeps) {
    return () => {
        view.filter = {label, keeps};
        search.value = "";
        showStudents();
        byId("students").scrollIntoView();
    };
}

/** @returns {void} */
function showFigures() {
    document.title = byId("title").textContent = students[0]?.suite ?? "Class report";
    const anyScore = students.some(student => student.score !== null);
    const figures = {
        "Students": students.length,
        [`Mean, of ${overview.max_score}`]: anyScore ? overview.mean : "–",
        "Median": anyScore ? overview.median : "–",
        "Full marks": overview.full_marks,
        "Did not run": students.filter(student => student.trouble).length,
        "To review": students.filter(needsReview).length,
    };
    for (const [label, value] of Object.entries(figures))
        byId("figures").append(make("div", make("dt", label), make("dd", `${value}`)));
}

/** @returns {void} */
function showWarnings() {
    const unscored = students.filter(student => student.score === null).length;
    if (unscored)
        byId("warnings")
            .append(make(
                "p.bad",
                `⚠ ${counted(unscored, "student")} could not be ` +
                    "graded: mend the cause and grade again."));
    const warnings = overview.mistakes.flatMap(({places}) => places.flatMap(p => p.warning ?? []));
    if (warnings.length > MAX_WARNINGS)
        warnings.splice(
            MAX_WARNINGS, Infinity,
            `The same goes for ${counted(warnings.length - MAX_WARNINGS, "more case")}`);
    byId("warnings").append(...warnings.map(warning => make("p.warn", `⚠ ${warning}.`)));
}

/** @returns {number} The smallest round width that fits the scores into MAX_BINS. */
function binWidth() {
    const least = (overview.max_score || 1) / (MAX_BINS - 1);
    const power = 10 ** Math.floor(Math.log10(least));
    const width = power * ([1, 2, 5].find(step => step * power >= least) ?? 10);
    return overview.cases.every(({points}) => Number.isInteger(points)) ? Math.max(width, 1) :
                                                                          width;
}

/** @returns {void} Full marks get the last bin to themselves. */
function showHistogram() {
    const width = binWidth();
    /** @type {(value: number) => number} */
    const tidy = value => Number(value.toFixed(6));
    const last = Math.ceil(tidy(overview.max_score / width));
    /** @type {(student: Student) => number} */
    const binOf = ({score}) => score === null ? -1 :
        score >= overview.max_score           ? last :
                                                Math.floor(tidy(score / width));
    const counts = Array.from(
        {length: last + 1}, (_, bin) => students.filter(one => binOf(one) === bin).length);
    /** @type {(bin: number) => number} */
    const start = bin => Math.min(tidy(bin * width), overview.max_score);

    counts.forEach((count, bin) => {
        const label = bin === last ? "full marks" : `${start(bin)} to under ${start(bin + 1)}`;
        const column = make("span.column");
        column.style.height = `${78 * count / Math.max(1, ...counts)}%`;
        const button = clickable(
            "button", narrowTo(`Score: ${label}`, one => binOf(one) === bin),
            make("span", count > 0 && `${count}`), column,
            make("small", `${start(bin)}${bin === last ? "" : "+"}`));
        button.title = `${label}: ${counted(count, "student")}`;
        byId("histogram").append(button);
    });
}

/** @returns {void} */
function showCases() {
    overview.cases.forEach(({name, hidden, passed, ran, percent}, index) => {
        const fill = make("span");
        fill.style.width = `${percent}%`;
        byId("cases").append(clickable(
            "button", narrowTo(`Did not pass ${name}`, student => student.marks[index][0] !== 0),
            make("span", name, hidden && make("small", " hidden")), make("span.meter", fill),
            make("span", make("small", `${passed}/${ran} `), `${percent}%`)));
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
function mistakeView({description, students: indexes, places}) {
    const where =
        places.length === 1 ? overview.cases[places[0].case].name : counted(places.length, "case");
    const summary = [
        ...sentence(description),
        tag("plain", where),
        places.some(place => place.warning) && tag("warn", "nearly everyone"),
    ];
    return disclosure(summary, () => {
        const makers = new Set(indexes.map(index => students[index]));
        const example = students[indexes[0]];
        return [
            make("p.faint", `In ${places.map(placeText).join("; ")}.`),
            make(
                "p", "For example, ", studentLink(example),
                ` in ${overview.cases[places[0].case].name}:`),
            ...failureView(failures[example.marks[places[0].case][2] ?? 0]),
            clickable(
                "button.action", narrowTo(description, student => makers.has(student)),
                `List the ${counted(indexes.length, "student")}`),
        ];
    });
}

/** @returns {void} */
function showZerosAndChoices() {
    byId("zeros").hidden = zeros.length === 0;
    showPaged(
        byId("zero-list"), zeros, MISTAKES_AT_FIRST,
        ({cause, students: indexes}) => disclosure(
            [tag("bad", counted(indexes.length, "student")), ...sentence(cause)],
            () => indexes.map(index => make("p", studentLink(students[index])))));
    const chosen = students.filter(student => student.set_aside.length > 0);
    byId("choices").hidden = chosen.length === 0;
    showPaged(
        byId("choice-list"), chosen, MISTAKES_AT_FIRST,
        student => make(
            "p", studentLink(student),
            `: ${student.program}, not ${student.set_aside.join(", ")}`));
}

/** @type {(student: Student) => HTMLElement} */
function caseStrip(student) {
    if (overview.cases.length > MAX_CASES_IN_STRIP)
        return make("td", `${passCount(student)} of ${overview.cases.length} passed`);
    return make("td.strip", ...student.marks.map(([verdict], index) => {
        const cell = verdict === 0 ? make("span.good", "✓") : make("span.bad", "✗");
        cell.title = `${overview.cases[index].name}: ${overview.verdicts[verdict]}`;
        return cell;
    }));
}

/** @type {(student: Student) => HTMLElement} */
function studentRow(student) {
    return make(
        "tr", make("td", studentLink(student)), make("td.faint", student.student),
        make("td", scoreText(student)), caseStrip(student),
        make("td", ...statusOf(student).map(status => tag(...status))));
}

/** @returns {void} */
function showStudents() {
    const words = folded(search.value).split(/\s+/);
    /** @type {(student: Student) => boolean} */
    const matches = student => {
        const text = folded(`${nameOf(student)} ${student.student} ${statusText(student)}`);
        return words.every(word => text.includes(word)) && (view.filter?.keeps(student) ?? true);
    };
    /** @type {(a: string | number, b: string | number) => number} */
    const compare = (a, b) => typeof a === "number" ? a - Number(b) : collator.compare(a, `${b}`);
    view.listed = students.filter(matches)
                      .map(student => ({student, key: COLUMNS[view.column].key(student)}))
                      .sort((a, b) => compare(a.key, b.key) * (view.descending ? -1 : 1))
                      .map(({student}) => student);

    showPaged(byId("student-rows"), view.listed, ROWS_AT_FIRST, studentRow);
    byId("student-count").textContent = `${view.listed.length} of ${students.length}`;
    byId("filter").hidden = !view.filter;
    byId("filter").textContent = view.filter && `${view.filter.label} ✕`;
    [...byId("student-columns").children].forEach((heading, column) => {
        const order = view.descending ? "descending" : "ascending";
        heading.setAttribute("aria-sort", column === view.column ? order : "none");
    });
}

/** @type {(finding: Finding) => string} */
function findingPlace({file, line}) {
    return file ? `${file}:${line}` : "";
}

/** @returns {void} Those that await a decision come first. */
function showFindings() {
    const all = students.flatMap(student => student.findings.map(finding => ({student, finding})));
    all.sort(
        (a, b) => Number(b.finding.review) - Number(a.finding.review) ||
            Number(needsReview(b.student)) - Number(needsReview(a.student)));
    showPaged(
        byId("finding-rows"), all, ROWS_AT_FIRST,
        ({student, finding}) => make(
            "tr", make("td.unbroken", studentLink(student)), make("td.unbroken", finding.rule),
            make("td.unbroken", findingPlace(finding)),
            make(
                "td.strip", findingOutcome(finding),
                student.adjustments.length > 0 && tag("plain", "adjusted")),
            make("td", ...sentence(finding.message ?? ""))));
}

/** @type {(student: Student) => HTMLElement[]} */
function caseViews(student) {
    let opened = 0;
    return student.marks.map(([verdict, score, number], index) => {
        const {name, points, hidden} = overview.cases[index];
        const summary = [
            make("b", name),
            tag(verdict === 0 ? "good" : "bad", overview.verdicts[verdict]),
            make("small", `${score} / ${points}${hidden ? ", hidden" : ""}`),
        ];
        if (number === null) return make("p.passed", ...summary);
        const failure = failures[number];
        const details = disclosure(
            [...summary, make("small", failure.description)], () => failureView(failure));
        details.open = opened++ < MAX_OPEN_FAILURES;
        return details;
    });
}

/** @type {(student: Student) => HTMLElement} */
function studentView(student) {
    const facts = [student.student, student.submission, student.program, student.compiler];
    return make(
        "div",
        make(
            "p", ...statusOf(student).map(status => tag(...status)),
            make("small", [...new Set(facts)].filter(Boolean).join(" · "))),
        quotation("Why there is no score", student.error),
        student.build_diagnosis && make("p", ...sentence(student.build_diagnosis)),
        quotation("Why it did not run", student.build_message),
        quotation("Compiler warnings", student.warnings.join("\n")),
        quotation("Notes", student.notes.join("\n")),
        ...student.findings.map(
            finding => make(
                "p", findingOutcome(finding), make("b", finding.rule), ` ${findingPlace(finding)} `,
                ...sentence(finding.message ?? ""))),
        ...student.adjustments.map(
            ({points, note}) => make("p", tag("plain", `${points > 0 ? "+" : ""}${points}`), note)),
        ...caseViews(student));
}

/** @returns {void} Opens the student whom the address names, or closes the one that is open. */
function followAddress() {
    const id = new URLSearchParams(location.hash.slice(1)).get("student");
    const student = students.find(one => one.student === id);
    if (!student) return dialog.close();

    byId("student-name").textContent = `${nameOf(student)}: ${scoreText(student)}`;
    byId("student-details").replaceChildren(studentView(student));
    const place = view.listed.indexOf(student);
    for (const [name, step] of Object.entries({previous: -1, next: 1})) {
        const neighbour = view.listed[place + step];
        byId(name).toggleAttribute("disabled", !neighbour);
        byId(name).onclick = () => location.replace(studentAddress(neighbour));
    }
    if (!dialog.open) dialog.showModal();
    dialog.scrollTop = 0;
}

/** @returns {void} */
function listen() {
    COLUMNS.forEach(({title}, column) => {
        const sort = () => {
            view.descending = column === view.column && !view.descending;
            view.column = column;
            showStudents();
        };
        byId("student-columns").append(clickable("th", sort, make("button", title)));
    });
    search.addEventListener("input", showStudents);
    byId("filter").addEventListener("click", () => {
        view.filter = null;
        showStudents();
    });
    byId("close").addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => {
        if (!dialog.open && location.hash.startsWith("#student="))
            history.replaceState(null, "", "#");
    });
    window.addEventListener("hashchange", followAddress);
}

byId("students").classList.toggle("nameless", students.every(one => nameOf(one) === one.student));
listen();
showFigures();
showWarnings();
showHistogram();
showCases();
showZerosAndChoices();
showPaged(byId("mistake-list"), overview.mistakes, MISTAKES_AT_FIRST, mistakeView);
showStudents();
showFindings();
followAddress();
