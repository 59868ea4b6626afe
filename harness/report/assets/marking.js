// The form in which staff mark a student, and the bar that hands their entries to pegmark.

const MAX_OFFERED_COMMENTS = 100;

/** @type {(item: Item, student: Student) => HTMLElement[]} Other students', the commonest first. */
function earlierComments(item, student) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const other of students) {
        const comment = tidyComment((entryOf(other, item) ?? markOf(other, item))?.comment ?? "");
        if (comment && other !== student) counts.set(comment, (counts.get(comment) ?? 0) + 1);
    }
    return [...counts]
        .sort((a, b) => b[1] - a[1])
        .slice(0, MAX_OFFERED_COMMENTS)
        .map(([comment]) => new Option(comment, comment));
}

/** @type {(item: Item) => string} */
function unitOf({kind, most}) {
    return {manual: `points, of ${most}`, rule: "points taken", late: "days late"}[kind];
}

/** @type {(student: Student, item: Item) => string} What counts while there is no mark. */
function unmarkedValue(student, item) {
    if (item.kind === "late") return `${student.lateness?.days ?? 0}`;
    const penalty = student.findings.find(one => one.rule === item.name && one.penalty)?.penalty;
    return needsPerson(student, item) ? "" : `${penalty ?? 0}`;
}

/** @type {(student: Student, item: Item) => Child[]} */
function itemState(student, item) {
    const entry = entryOf(student, item);
    const mark = markOf(student, item);
    if (entry && entryValue(entry) === null)
        return [tag(
            "bad",
            `give ${item.kind === "late" ? "whole days" : "a number"} from 0 to ${item.most}`)];
    if (entry)
        return [
            tag("entered", "not applied"),
            entry.stamp !== student.stamp && tag("warn", "changed since marked"),
            mark && make("small", `now ${mark.value}`)
        ];
    if (mark)
        return [
            mark.stale ? tag("warn", "changed since marked") : tag("good", `${mark.value} applied`)
        ];
    if (item.kind === "late" && student.lateness?.assumed) return [tag("warn", "assumed")];
    return [needsPerson(student, item) && tag("warn", "to do")];
}

/** @type {(student: Student, item: Item) => [label: string, value: number][]} */
function quickValues(student, item) {
    const earlier = entryValue(entryOf(student, item)) ?? markOf(student, item)?.value ?? null;
    if (earlier !== null && isOpen(student, item)) return [[`Keep ${earlier}`, earlier]];
    if (item.kind === "late") return student.lateness?.days ? [["Waive", 0]] : [];
    if (!student.findings.some(({rule}) => rule === item.name)) return [];
    return item.penalty ? [["No penalty", 0], [`Take ${item.penalty}`, item.penalty]] :
                          [["No penalty", 0]];
}

/** @type {(label: string, properties: Record<string, string | number>) => HTMLInputElement} */
function textField(label, properties) {
    const field = document.createElement("input");
    Object.assign(field, properties);
    field.setAttribute("aria-label", label);
    return field;
}

/** @type {(student: Student, item: Item, index: number) => HTMLElement} */
function itemFields(student, item, index) {
    const shown = entryOf(student, item) ?? markOf(student, item);
    const value = textField(`${item.name}: ${unitOf(item)}`, {
        className: "value",
        inputMode: "decimal",
        autocomplete: "off",
        value: `${shown?.value ?? ""}`,
        placeholder: unmarkedValue(student, item),
    });
    const comment = textField(`${item.name}: comment`, {
        className: "comment",
        maxLength: COMMENT_MAX_CHARACTERS,
        value: tidyComment(shown?.comment ?? ""),
        placeholder: "Comment for the student",
    });
    const offers = Object.assign(
        make("datalist", ...earlierComments(item, student)), {id: `comments-${index}`});
    comment.setAttribute("list", offers.id);
    const state = make("span");
    state.setAttribute("aria-live", "polite");
    const showState = () => state.replaceChildren(make("span", ...itemState(student, item)));
    const save = () => {
        enter(student, item, value.value, comment.value);
        showState();
    };
    value.oninput = comment.oninput = save;
    const buttons =
        quickValues(student, item)
            .map(([label, points]) => Object.assign(clickable("button", () => {
                                                        value.value = `${points}`;
                                                        save();
                                                        comment.focus();
                                                    }, label), {type: "button", tabIndex: -1}));
    showState();
    return make(
        "fieldset", make("legend", make("b", item.name), state),
        item.description && make("small.about", item.description),
        make("p", value, make("small", unitOf(item)), ...buttons), comment, offers);
}

/** @type {(student: Student, after: number) => boolean} Whether there was such a field to focus. */
function focusOpenItem(student, after) {
    const index = items.findIndex((item, place) => place > after && isOpen(student, item));
    const field =
        byId("student").querySelectorAll("input.value")[after < 0 ? Math.max(index, 0) : index];
    if (!(field instanceof HTMLInputElement)) return false;
    field.focus();
    field.select();
    return true;
}

/** @type {(student: Student, done: () => void) => Child} Enter goes on to whatever is next. */
function markingForm(student, done) {
    if (!items.length) return null;
    const fields = items.map((item, index) => itemFields(student, item, index));
    const form = make(
        "form.marking", make("h3", "Marks"), ...fields,
        make("button.action", "Go on ", make("kbd", "Enter")));
    form.addEventListener("submit", event => {
        event.preventDefault();
        const isWrong = items.map(
            item => !!entryOf(student, item) && entryValue(entryOf(student, item)) === null);
        const place = fields.findIndex(one => one.contains(document.activeElement));
        if (isWrong.includes(true))
            fields[isWrong.indexOf(true)].querySelector("input")?.focus();
        else if (place < 0 || !focusOpenItem(student, place))
            done();
    });
    return form;
}

/** @type {(student: Student) => HTMLElement} */
function ledgerView(student) {
    if (student.score === null) return make("p", "There is no score.");
    const {lines, score} = ledgerOf(student);
    const isEntered = lines.some(line => line.isEntered);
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

const handOver = {
    command: "pegmark grade CLASS",
    folder: "",
    sheet: "SHEET.csv"
};

/** @returns {string} */
function applyCommand() {
    return `${handOver.command} --marks ~/Downloads/${handOver.sheet}`;
}

/** @returns {void} */
function showEntries() {
    const all = [...entries.values()];
    const unusable = all.filter(entry => entryValue(entry) === null).length;
    byId("entries").hidden = !all.length;
    byId("entry-count")
        .replaceChildren(make(
            "span",
            linkTo("a", {list: "entered"}, `${counted(all.length, "mark")} not applied yet`),
            unusable > 0 && tag("bad", `${unusable} cannot be used, and will be left out`),
            !storage.works &&
                tag("bad", "this browser does not keep them: download before you leave")));
    byId("apply-command").textContent = applyCommand();
    byId("apply-folder").textContent = handOver.folder && ` in ${handOver.folder}`;
}

/** @returns {void} */
function setUpEntries() {
    loadEntries();
    byId("download-marks").onclick = () => {
        // A name that is taken would be changed by the browser, and the command would be wrong.
        handOver.sheet = `marks-${new Date().toISOString().slice(0, 19).replace(/\D/g, "")}.csv`;
        download(handOver.sheet, entriesAsSheet());
        byId("apply").hidden = false;
        showEntries();
    };
    byId("discard-marks").onclick = () => {
        if (!confirm(`Discard ${counted(entries.size, "mark")} that pegmark has not applied?`))
            return;
        for (const key of [...entries.keys()]) storeEntry(key);
        location.reload();
    };
    byId("apply").append(copyButton("Copy the command", applyCommand));
    addEventListener("entrieschange", showEntries);
    addEventListener("storage", () => {
        loadEntries();
        dispatchEvent(new Event("entrieschange"));
    });
    if (items.length)
        void loadFile("report-files/.command.js").then(found => {
            Object.assign(handOver, found);
            showEntries();
        });
    showEntries();
}
