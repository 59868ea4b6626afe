// One student's record, which takes the place of the class on the screen and on paper.

const MAX_OPEN_FAILURES = 5;

/** Who is shown, and the list that Next and Previous keep to. That stays as it was on arrival. */
const reading = {
    /** @type {Student | undefined} */
    student: undefined,
    listHash: "",
    /** @type {StudentList} */
    list: {label: [], members: []},
    /** @type {Promise<unknown>} */
    sources: Promise.resolve(),
    updateForm: () => {},
    isBrowsing: false,  // the turn was made by a key that would otherwise go into a field
};

/** @type {(student: Student) => HTMLElement} */
function casesSection(student) {
    const section = make(
        "section",
        make(
            "h3", "Cases ",
            make("small", `${passCount(student)} of ${student.runs.length} passed`)));
    /** @type {Map<number, HTMLElement>} Cases with nothing to show share a line for each verdict. */
    const plain = new Map();
    student.runs.forEach(([verdict, score, number], index) => {
        const {name, points, hidden, extra_credit, input} = overview.cases[index];
        const outcome = tag(verdict === 0 ? "good" : "bad", overview.verdicts[verdict].words);
        const worth = make(
            "small",
            ` ${score} / ${points}${hidden ? ", hidden" : ""}${
                extra_credit ? ", extra credit" : ""}`);
        if (number === null) {
            const view = make("span", name, worth);
            view.dataset.case = name;
            plain.set(verdict, plain.get(verdict) ?? make("p.names", outcome))
                .get(verdict)
                ?.append(view);
            return;
        }
        if (input) void loadFile(input);
        const view = disclosure(
            [make("b", name), outcome, worth, make("small", failures[number].description)],
            () => [runView(student, index)]);
        view.dataset.case = name;
        if (section.children.length <= MAX_OPEN_FAILURES) openNow(view);
        section.append(view);
    });
    section.append(...plain.values());
    return section;
}

/** @type {(student: Student) => Child} */
function remarksSection(student) {
    const parts = [
        quotation("Why there is no score", student.error),
        student.build_diagnosis && make("p", ...sentence(student.build_diagnosis)),
        quotation("Why it did not run", student.build_message ?? ""),
        student.program_in_doubt &&
            make(
                "p", tag("warn", "program in doubt"),
                `${
                    student.program_in_doubt.join(
                        " and ")} do equally well on the public cases, and differ on the hidden ones. Choose the one that was meant.`),
        student.conflicts?.some(({item}) => !items.some(({name}) => name === item)) &&
            make(
                "p", tag("bad", "conflict"),
                "An adjustment was changed twice. Decide it in marks.csv."),
        quotation("Compiler warnings", student.warnings.join("\n")),
        quotation("Notes", student.notes.join("\n")),
        ...student.findings.map(finding => {
            const line = finding.file && `${finding.file}:${finding.line}`;
            return make(
                "p", findingOutcome(finding), make("b", finding.rule), " ",
                line && linkTo("a.within", {...currentAddress(), case: "", line}, line), " ",
                ...sentence(finding.message ?? ""), finding.code && make("br"),
                finding.code && make("code", finding.code));
        }),
    ];
    return parts.some(Boolean) && make("section", ...parts);
}

/** @type {(step: number) => Student | undefined} */
function neighbour(step) {
    const place = reading.student ? reading.list.members.indexOf(reading.student) : -1;
    return place < 0 ? undefined : reading.list.members[place + step];
}

/** @type {(student: Student | undefined) => void} */
function turnTo(student) {
    if (student)
        amend({
            student: student.student,
            case: reading.list.caseOf?.(student),
            ...listPart(currentAddress())
        });
}

/** @type {(step: number) => void} For j and k, which must not end up in a field. */
function browseBy(step) {
    reading.isBrowsing = true;
    turnTo(neighbour(step));
    reading.isBrowsing = false;
}

/** @returns {void} In the list of those who need a person, it passes over whoever is done. */
function goOn() {
    const {members} = reading.list;
    const place = reading.student ? members.indexOf(reading.student) : -1;
    const next = currentAddress().list === "needs" ?
        [...members.slice(place + 1), ...members.slice(0, place + 1)].find(awaitsMarking) :
        neighbour(1);
    if (next && next === reading.student)
        focusOpenItem(next, -1);
    else if (next)
        turnTo(next);
    else
        byId(entries.size ? "download-marks" : "close").focus();
}

/** @returns {void} */
function leaveStudent() {
    if (currentVisit().fromClass)
        history.back();
    else
        visit(hashOf(listPart(currentAddress())));
}

/** @returns {void} */
function showProgress() {
    const {student, list: {label, members}} = reading;
    if (!student) return;
    reading.updateForm();
    byId("ledger").replaceChildren(ledgerView(student));
    byId("live-score").hidden = student.score === null || !hasEntries(student);
    byId("live-score").textContent = namesAnotherProgram(student) ?
        "to be graded again" :
        `${ledgerOf(student).score} / ${student.max_score} once applied`;
    const place = members.indexOf(student);
    const left = members.filter(awaitsMarking).length;
    byId("position")
        .replaceChildren(make(
            "span", ...label, label.length > 0 && ": ",
            place < 0 ? "not in this list" : `${place + 1} of ${members.length}`,
            currentAddress().list === "needs" && `, ${left} left`));
}

/** @type {(student: Student, address: Address) => void} */
function drawStudent(student, address) {
    const listHash = hashOf(listPart(address));
    if (!reading.student || listHash !== reading.listHash) reading.list = listAt(address);
    Object.assign(reading, {student, listHash});
    document.title = `${nameOf(student)} – ${suiteName}`;
    byId("student-name").textContent = `${nameOf(student)}: ${scoreText(student)}`;
    byId("print-heading").textContent = `${
            [...new Set([nameOf(student), student.student, suiteName])].join(
                " · ")} · For staff only: this shows the hidden cases.`;
    const facts =
        [suiteName, student.student, student.submission, student.program, student.compiler];
    byId("student-facts").replaceChildren(...statusTags(student), make("small", [
                                              ...new Set(facts)
                                          ].filter(Boolean).join(" · ")));
    // A disabled button would drop the focus.
    byId("previous").setAttribute("aria-disabled", `${!neighbour(-1)}`);
    byId("next").setAttribute("aria-disabled", `${!neighbour(1)}`);

    const sources = make("section", make("h3", "Files"));
    reading.sources = sourcesView(student).then(views => sources.append(make("div", ...views)));
    const sections = address.list === "needs" ? [sources, casesSection(student)] :
                                                [casesSection(student), sources];
    byId("student-details").replaceChildren(make("div", remarksSection(student), ...sections));
    const {form, update} = markingForm(student, goOn);
    reading.updateForm = update;
    byId("marking").replaceChildren(make("div", form));
    showProgress();
}

/** @type {(key: string, value?: string) => HTMLElement | undefined} By its data attribute. */
function studentPart(key, value) {
    return [...byId("student").querySelectorAll(`[data-${key}]`)]
        .map(part => /** @type {HTMLElement} */ (part))
        .find(part => part.dataset[key] === value);
}

/** @type {(student: Student, address: Address) => Promise<void>} */
async function showStudent(student, address) {
    const focused = document.activeElement;
    const isMarking =
        !reading.isBrowsing && (address.list === "needs" || byId("marking").contains(focused));
    const isTurning = focused === byId("next") || focused === byId("previous");
    const {scroll} = currentVisit();
    if (student !== reading.student || hashOf(listPart(address)) !== reading.listHash) {
        drawStudent(student, address);
        scrollTo(0, 0);
        if (!isTurning && !(isMarking && focusOpenItem(student, -1))) focusOn(byId("student-name"));
    }
    const wanted = studentPart("case", address.case);
    if (wanted instanceof HTMLDetailsElement) openNow(wanted);
    if (address.case && !wanted) showNotice(`There is no case “${address.case}” in this report.`);
    await reading.sources;
    if (student !== reading.student) return;
    const target = studentPart("place", address.line) ?? wanted;
    if (scroll !== undefined)
        scrollTo(0, scroll);
    else
        target?.scrollIntoView({block: address.line ? "center" : "start"});
    if (!isTurning && (!isMarking || address.line)) focusOn(target);
}

/** @type {(text: string) => void} */
function showNotice(text) {
    byId("notice").textContent = text;
    byId("notice").hidden = !text;
}

/** @returns {void} */
function setUpStudent() {
    byId("close").onclick = leaveStudent;
    byId("previous").onclick = () => turnTo(neighbour(-1));
    byId("next").onclick = () => turnTo(neighbour(1));
    byId("print").onclick = () => void reading.sources.then(() => print());
    addEventListener("entrieschange", showProgress);
}
