// The form in which staff mark a student.

const MAX_OFFERED_COMMENTS = 100;

/** @type {(item: Item, student: Student) => string[]} Other students', the commonest first. */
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
        .map(([comment]) => comment);
}

/** @type {(item: Item) => string} */
function unitOf({kind, most}) {
    return {
        manual: `points, of ${most}`,
        rule: "points taken",
        late: "days late",
        program: "is run"
    }[kind];
}

/** @type {(student: Student) => Item[]} The program is asked for only where there is a choice. */
function itemsOf(student) {
    return items.filter(
        item => item.kind !== "program" || programsOf(student).length ||
            conflictsOf(student, item).length);
}

/** @type {(student: Student, item: Item) => string} What counts while there is no mark. */
function unmarkedValue(student, item) {
    if (item.kind === "program") return student.program ?? "";
    if (item.kind === "late") return `${student.lateness?.days ?? 0}`;
    const penalty = student.findings.find(one => one.rule === item.name && one.penalty)?.penalty;
    return item.kind === "manual" || needsPerson(student, item) ? "" : `${penalty ?? 0}`;
}

/** @type {(item: Item) => string} */
function wantedValue({kind, most}) {
    if (kind === "program") return "name one of the programs";
    return `give ${kind === "late" ? "whole days" : "a number"} from 0 to ${most}`;
}

/** @type {(student: Student, item: Item) => Child[]} */
function itemState(student, item) {
    const entry = entryOf(student, item);
    const mark = markOf(student, item);
    if (entry && entryValue(entry) === null) return [tag("bad", wantedValue(item))];
    if (disputedMarks(student, item).length) return [tag("bad", "conflict")];
    if (entry)
        return [
            tag("entered",
                entryValue(entry) === NO_MARK ? "withdrawn, not applied" : "not applied"),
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

/** @type {(label: string, action: () => void) => HTMLElement} It leaves the focus in the field. */
function formButton(label, action) {
    const button = clickable("button", action, label);
    button.onmousedown = event => event.preventDefault();
    return Object.assign(button, {type: "button"});
}

/** @type {(student: Student, item: Item) => Conflict[]} The marks to choose among, or none. */
function disputedMarks(student, item) {
    const entry = entryOf(student, item);
    const isDecided = entry?.seen === standingOf(ownerOf(student, item), item).seen;
    const rivals = [...isDecided ? [] : conflictsOf(student, item)];
    if (entry && entryValue(entry) !== null && (rivals.length || isOvertaken(student, item)))
        rivals.push({...entry, value: entryValue(entry), source: "Yours"});
    const {value = null, comment = ""} = markOf(student, item) ?? {};
    return rivals.length ? [{item: item.name, value, comment, source: "Counts now"}, ...rivals] :
                           [];
}

/** @type {(student: Student, item: Item) => HTMLElement[]} */
function disputeView(student, item) {
    return disputedMarks(student, item).map(({value, comment, source}) => {
        const choose = () => decide(student, item, {value: `${value ?? NO_MARK}`, comment});
        const label = value === null || value === NO_MARK ? "no mark" : value;
        return make(
            "p.rival", formButton(`Choose ${label}`, choose), make("small", source),
            comment && make("span", comment));
    });
}

/** @type {(student: Student, item: Item) => [label: string, value: number | string][]} */
function quickValues(student, item) {
    const earlier = entryValue(entryOf(student, item)) ?? markOf(student, item)?.value ?? null;
    if (disputedMarks(student, item).length) return [];
    if (item.kind === "program") return programsOf(student).map(name => [name, name]);
    if (earlier !== null && isOpen(student, item)) return [[`Keep ${earlier}`, earlier]];
    if (item.kind === "late") return student.lateness?.days ? [["Waive", 0]] : [];
    if (!student.findings.some(({rule}) => rule === item.name)) return [];
    return item.penalty ? [["No penalty", 0], [`Take ${item.penalty}`, item.penalty]] :
                          [["No penalty", 0]];
}

/** @type {(student: Student, item: Item, next: HTMLElement) => HTMLElement[]} Tab passes them by. */
function itemButtons(student, item, next) {
    const buttons = quickValues(student, item).map(([label, value]) => formButton(label, () => {
                                                       decide(student, item, {value: `${value}`});
                                                       next.focus();
                                                   }));
    if (entryOf(student, item))
        buttons.push(formButton("Discard", () => discard(student, item)));
    else if (markOf(student, item))
        buttons.push(
            formButton("Withdraw", () => decide(student, item, {value: NO_MARK, comment: ""})));
    return buttons.map(button => Object.assign(button, {tabIndex: -1}));
}

/** @type {(field: HTMLTextAreaElement, comments: string[], id: string) => HTMLElement} */
function commentOffers(field, comments, id) {
    const list = Object.assign(
        document.createElement("select"),
        {id, size: 4, tabIndex: -1, hidden: true, ariaLabel: "Earlier comments"});
    const fill = () => {
        const typed = field.value.toLowerCase();
        const fitting =
            comments.filter(one => one.toLowerCase().includes(typed) && one !== field.value);
        list.replaceChildren(
            ...fitting.map(one => Object.assign(new Option(one, one), {title: one})));
        list.size = Math.min(Math.max(fitting.length, 2), 4);
    };
    const take = () => {
        field.value = list.value || field.value;
        field.dispatchEvent(new Event("input"));
        field.focus();
        list.hidden = true;
    };
    field.addEventListener("input", () => {
        fill();
        list.hidden = !field.value || !list.length;
    });
    field.addEventListener("keydown", event => {
        if (event.key !== "ArrowDown" || field.selectionEnd < field.value.length) return;
        fill();
        if (!list.length) return;
        event.preventDefault();
        Object.assign(list, {hidden: false, selectedIndex: 0}).focus();
    });
    list.onclick = take;
    list.onkeydown = event => {
        if (event.key !== "Enter") return;
        event.preventDefault();
        event.stopPropagation();
        take();
    };
    field.onblur = list.onblur = ({relatedTarget}) => list.hidden ||= relatedTarget !== list;
    fill();
    return list;
}

/** @type {(student: Student, item: Item) => Child} */
function groupNote(student, item) {
    const others =
        students.filter(one => one !== student && ownerOf(one, item) === ownerOf(student, item));
    return others.length > 0 && make("small.about", `Also for ${others.map(nameOf).join(", ")}`);
}

/** @type {(student: Student, item: Item, index: number) => {view: HTMLElement, update: () => void}} */
function itemFields(student, item, index) {
    const isNumber = item.kind !== "program";
    const value = Object.assign(document.createElement("input"), {
        className: isNumber ? "value number" : "value",
        inputMode: isNumber ? "decimal" : "text",
        autocomplete: "off",
        placeholder: unmarkedValue(student, item),
        ariaLabel: `${item.name}: ${unitOf(item)}`,
    });
    const comment = Object.assign(document.createElement("textarea"), {
        className: "comment",
        rows: item.kind === "manual" ? 3 : 1,
        maxLength: COMMENT_MAX_CHARACTERS,
        placeholder: isNumber ? "Comment for the student" : "Note for staff",
        ariaLabel: `${item.name}: comment`,
    });
    const [state, buttons, dispute] = [make("span"), make("span.buttons"), make("div")];
    state.setAttribute("aria-live", "polite");
    let isTyping = false;  // what is typed stays as it is, even where it makes no entry
    const update = () => {
        const shown = entryOf(student, item) ?? markOf(student, item);
        if (!isTyping) {
            value.value = `${shown?.value ?? ""}`;
            comment.value = shown?.comment ?? "";
        }
        state.replaceChildren(make("span", ...itemState(student, item)));
        buttons.replaceChildren(...itemButtons(student, item, comment));
        dispute.replaceChildren(...disputeView(student, item));
        comment.style.height = "";
        comment.style.height = `${comment.scrollHeight + 2}px`;
    };
    /** @type {(change: Partial<Entry>) => void} */
    const save = change => {
        isTyping = true;
        enter(student, item, change);
        isTyping = false;
    };
    value.oninput = () => save({value: value.value, stamp: student.stamp});
    comment.oninput = () => save({comment: comment.value});
    const view = make(
        "fieldset", make("legend", make("b", item.name), state),
        item.description && make("small.about", item.description), groupNote(student, item),
        dispute, make("p", value, make("small", unitOf(item)), buttons), comment,
        commentOffers(comment, earlierComments(item, student), `comments-${index}`));
    return {view, update};
}

/** @type {(student: Student, after: number) => boolean} Whether there was such a field to focus. */
function focusOpenItem(student, after) {
    const index =
        itemsOf(student).findIndex((item, place) => place > after && isOpen(student, item));
    const field =
        byId("student").querySelectorAll("input.value")[after < 0 ? Math.max(index, 0) : index];
    if (!(field instanceof HTMLInputElement)) return false;
    field.focus();
    field.select();
    return true;
}

/**
 * Enter goes on to whatever is next. `update` makes the form show the entries as they are now.
 * @type {(student: Student, done: () => void) => {form: Child, update: () => void}}
 */
function markingForm(student, done) {
    const shown = itemsOf(student);
    const fields = shown.map((item, index) => itemFields(student, item, index));
    const form = document.createElement("form");
    form.className = "marking";
    form.append(
        make("h3", "Marks"), ...fields.map(({view}) => view),
        make("button.action", "Go on ", make("kbd", "Enter")));
    form.onkeydown = event => {
        const isPlainEnter = event.key === "Enter" && !event.shiftKey && !event.isComposing;
        if (!isPlainEnter || !(event.target instanceof HTMLTextAreaElement)) return;
        event.preventDefault();
        form.requestSubmit();
    };
    form.onsubmit = event => {
        event.preventDefault();
        const wrong = shown.findIndex(
            item => entryOf(student, item) && entryValue(entryOf(student, item)) === null);
        const place = fields.findIndex(({view}) => view.contains(document.activeElement));
        if (wrong >= 0)
            fields[wrong].view.querySelector("input")?.focus();
        else if (place < 0 || !focusOpenItem(student, place))
            done();
    };
    return {form: shown.length > 0 && form, update: () => fields.forEach(({update}) => update())};
}
