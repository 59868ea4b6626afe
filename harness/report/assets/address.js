// What the page shows is all in its address, so that links, Back and reloading work.

/**
 * @typedef {object} Address
 * @property {string} [student] an id; without one, the class is shown
 * @property {string} [case] the student's case to open
 * @property {string} [line] the student's source line to show, as file:line
 * @property {string} [list] a list of students, as lists.js names them
 * @property {string} [search]
 * @property {string} [sort] a column's key, after a "-" to reverse it
 * @typedef {{scroll?: number, fromClass?: boolean}} Visit  kept with an entry of the history
 */

/** @returns {Address} */
function currentAddress() {
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @returns {Visit} */
function currentVisit() {
    return history.state ?? {};
}

/** @type {(address: Address) => string} */
function hashOf(address) {
    const pairs = Object.entries(address).filter(([, value]) => value);
    return `#${
        pairs.map(([key, value]) => `${key}=${encodeURIComponent(value).replaceAll("%3A", ":")}`)
            .join("&")}`;
}

/** @type {(address: Address) => Address} Only what decides the list of students. */
function listPart({list, search, sort}) {
    return {list, search, sort};
}

/** @returns {void} */
function rememberScroll() {
    history.replaceState({...currentVisit(), scroll: scrollY}, "");
}

/** @type {(hash: string) => void} A step that Back undoes. */
function visit(hash) {
    rememberScroll();
    history.pushState({fromClass: !currentAddress().student}, "", hash);
    dispatchEvent(new Event("addresschange"));
}

/** @type {(address: Address) => void} A change within a step, such as the next student. */
function amend(address) {
    history.replaceState({fromClass: currentVisit().fromClass}, "", hashOf(address));
    dispatchEvent(new Event("addresschange"));
}

/** @type {(selector: string, address: Address, ...children: Child[]) => HTMLElement} */
function linkTo(selector, address, ...children) {
    const link = make(selector, ...children);
    link.setAttribute("href", hashOf(address));
    return link;
}

/** @type {(student: Student, from: Address) => HTMLElement} */
function studentLink(student, from) {
    const link = linkTo("a", {student: student.student, ...from}, nameOf(student));
    link.dataset.student = student.student;
    return link;
}

/** @type {(student: Student, from: Address) => Child[]} With the id, since names repeat. */
function studentLinkWithId(student, from) {
    return [
        studentLink(student, from),
        nameOf(student) !== student.student && make("small", ` ${student.student}`)
    ];
}

/** @type {(element: ?Element | undefined, block?: ScrollLogicalPosition) => void} */
function bringIntoView(element, block = "start") {
    element?.scrollIntoView({block});
    focusOn(element);
}
