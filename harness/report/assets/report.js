// Starts the page, and has it follow its address, the keyboard and the printer.

/** How the class was left: for its table, and for the focus on the way back. */
const classView = {
    /** @type {Address | undefined} */
    address: undefined,
    /** @type {?Element} */
    section: null,
};

/** @type {(student: Student) => void} Focuses the student who was last read, where they stand. */
function returnTo(student) {
    const links = [classView.section, byId("students")].flatMap(
        section => [...section?.querySelectorAll("a[data-student]") ?? []]);
    const link = links.find(one => one.getAttribute("data-student") === student.student);
    if (link)
        bringIntoView(link, "nearest");
    else
        focusOn(byId("students").children[0]);
}

/** @type {(address: Address) => void} */
function showClass(address) {
    const cameFrom = reading.student;
    const isNewList = (address.list ?? "") !== (classView.address?.list ?? "");
    const {scroll} = currentVisit();
    reading.student = undefined;
    classView.address = address;
    document.title = suiteName;
    showStudents(address, cameFrom);
    if (scroll !== undefined) scrollTo(0, scroll);
    if (address.student)
        bringIntoView(byId("notice"));
    else if (cameFrom)
        returnTo(cameFrom);
    else if (isNewList && scroll === undefined)
        bringIntoView(byId("students").children[0]);
}

/** @returns {void} */
function followAddress() {
    const address = currentAddress();
    const student = studentsById.get(address.student ?? "");
    const isUnknown = address.student && !student;
    showNotice(isUnknown ? `No student in this report has the id “${address.student}”.` : "");
    byId("class").hidden = !!student;
    byId("student").hidden = !student;
    if (student)
        void showStudent(student, address);
    else
        showClass(address);
}

/** @type {(event: MouseEvent) => void} */
function followLink(event) {
    const link = event.target instanceof Element && event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const hash = link.getAttribute("href") ?? "#";
    if (!reading.student) classView.section = link.closest("section");
    if (link.classList.contains("within"))
        amend(Object.fromEntries(new URLSearchParams(hash.slice(1))));
    else
        visit(hash);
    if (!reading.student) bringIntoView(byId("students").children[0]);
}

/** @type {(event: KeyboardEvent) => Record<string, () => unknown>} What each key does now. */
function keysFor({target, shiftKey}) {
    const {student} = reading;
    const isTyping = target instanceof Element && target.matches("input, textarea, select");
    const start = byId("start-marking");
    const browsing = {j: () => browseBy(1), k: () => browseBy(-1)};
    if (!student && isTyping) return {};
    if (!student)
        return {"/": () => byId("search").focus(), m: () => start.hidden || start.click()};
    if (isTyping && shiftKey) return {Enter: () => turnTo(neighbour(-1))};
    if (isTyping)
        return {
            Escape: () => focusOn(byId("student-name")),
            ...target.matches(".number") && browsing
        };
    return {
        ...browsing,
        m: () => focusOpenItem(student, -1),
        Escape: leaveStudent,
    };
}

/** @type {(event: KeyboardEvent) => void} */
function followKey(event) {
    const action = keysFor(event)[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    event.preventDefault();
    action();
}

/** @returns {void} Paper has no buttons, so all that waits behind one is drawn. */
function preparePrint() {
    const view = byId(reading.student ? "student" : "class");
    const closed = [...(reading.student ? view : byId("zeros")).querySelectorAll("details")].filter(
        details => !details.open);
    const focused = document.activeElement;
    closed.forEach(openNow);
    for (let more; (more = view.querySelector("button.more")) instanceof HTMLElement;) more.click();
    addEventListener("afterprint", () => {
        for (const details of closed) details.open = false;
        if (focused instanceof HTMLElement) focused.focus({preventScroll: true});
    }, {once: true});
}

history.scrollRestoration = "manual";
setUpEntries();
setUpOverview();
setUpStudent();
addEventListener("popstate", followAddress);
addEventListener("addresschange", followAddress);
addEventListener("click", followLink);
addEventListener("keydown", followKey);
addEventListener("beforeprint", preparePrint);
addEventListener("scrollend", rememberScroll);
addEventListener("beforeunload", rememberScroll);
followAddress();
