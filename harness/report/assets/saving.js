// Takes text out of the page, to the clipboard or to a file.

/** @type {(text: string) => string} So that no spreadsheet takes it for a formula. */
function guarded(text) {
    return /^['\s]*[=+\-@]/.test(text) ? `'${text}` : text;
}

/** @type {(name: string, text: string) => void} */
function download(name, text) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], {type: "application/octet-stream"}));
    link.download = name;
    link.click();
}

/** @type {(label: string, text: () => string) => HTMLElement} It says whether it worked. */
function copyButton(label, text) {
    const button = clickable("button", () => {
        void Promise.resolve()
            .then(() => navigator.clipboard.writeText(text()))
            .then(() => "Copied", () => "The browser would not copy")
            .then(outcome => {
                button.textContent = outcome;
                setTimeout(() => button.textContent = label, 2000);
            });
    }, label);
    button.setAttribute("aria-live", "polite");
    return button;
}

/** @type {(address: Address) => HTMLElement} Copies or downloads a list, one student a line. */
function listTools(address) {
    /** @type {[string, (student: Student) => string][]} */
    const forms = [["names", nameOf], ["ids", student => student.student]];
    /** @type {(form: (student: Student) => string) => string} */
    const lines = form =>
        listAt(address).members.map(student => `${guarded(form(student))}\n`).join("");
    return make(
        "p.list-tools",
        ...forms.map(([what, form]) => copyButton(`Copy ${what}`, () => lines(form))),
        ...forms.map(
            ([what, form]) => clickable(
                "button", () => download(`${what}.txt`, lines(form)), `Download ${what}`)));
}
