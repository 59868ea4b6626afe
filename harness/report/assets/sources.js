// A student's files, with line numbers and highlighting, and with what was found marked in place.

/**
 * @typedef {{name: string, text: ?string}} SourceFile  without a text if it is binary or large
 * @typedef {{place: string, tone: string, label: string, text: string}} Annotation  at file:line
 * @typedef {string | {type: string, content: string | Token[]}} Token
 * @typedef {{languages: Record<string, object | undefined>,
 *     tokenize: (text: string, grammar: object) => Token[]}} Highlighter
 */

const HIGHLIGHTED_MAX_CHARACTERS = 100000;  // the highlighter's time is not linear
const LINES_OPEN_AT_FIRST = 3000;

/** @type {[RegExp, string][]} */
const GRAMMARS = [
    [/\.py$/, "python"], [/\.java$/, "java"], [/\.c$/, "c"],
    [/\.(cc|cpp|cxx|c\+\+|h|hh|hpp|hxx)$/i, "cpp"]
];

/** @type {(name: string, text: string) => HTMLElement[]} Prism only splits the text. */
function highlightedLines(name, text) {
    /** @type {Highlighter} */
    const prism = Reflect.get(window, "Prism");
    const grammar = prism.languages[GRAMMARS.find(([ending]) => ending.test(name))?.[1] ?? "none"];
    const lines = [make("code")];
    /** @type {(token: Token, type: string) => void} */
    const add = (token, type) => {
        if (typeof token !== "string")
            return [token.content].flat().forEach(inner => add(inner, token.type));
        token.split("\n").forEach((part, index) => {
            if (index) lines.push(make("code"));
            if (part)
                lines[lines.length - 1].append(type ? make(`span.token-${type}`, part) : part);
        });
    };
    const body = text.replace(/\n$/, "");
    for (const token of grammar && body.length <= HIGHLIGHTED_MAX_CHARACTERS ?
             prism.tokenize(body, grammar) :
             [body])
        add(token, "");
    return lines;
}

/** @type {(files: SourceFile[]) => (text: string) => string[]} Finds each file:line in a text. */
function placeFinder(files) {
    const names = files.map(({name}) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
    const place = new RegExp(`(?<![\\w.-])(${names.join("|")})(?::|", line )(\\d+)`, "g");
    return text => [...text.matchAll(place)].map(([, file, line]) => `${file}:${line}`);
}

/** @type {(message: string, placesIn: (text: string) => string[]) => Annotation[]} */
function buildAnnotations(message, placesIn) {
    // Python names the error below its place.
    const pythonError = message.match(/^\w*Error\b.*/m)?.[0];
    return message.split("\n").flatMap(line => {
        const [place] = placesIn(line);
        const text = line.match(/(?:\berror: |(?=undefined reference))(.+)/)?.[1] ??
            (/^\s*File "/.test(line) && pythonError);
        return place && text ? [{place, tone: "bad", label: "error", text}] : [];
    });
}

/** @type {(student: Student, placesIn: (text: string) => string[]) => Annotation[]} */
function runAnnotations(student, placesIn) {
    return student.runs.flatMap(([verdict, , number], index) => {
        if (number === null) return [];
        const {diagnosis, details = "", cause: {place}} = failures[number];
        const {words, ran} = overview.verdicts[verdict];
        if (!ran) return buildAnnotations(details, placesIn);
        return place ? [{
            place,
            tone: "bad",
            label: `${words} in ${overview.cases[index].name}`,
            text: diagnosis ?? ""
        }] :
                       [];
    });
}

/** @type {(student: Student, files: SourceFile[]) => Map<string, Annotation[]>} By place. */
function annotationsOf(student, files) {
    const placesIn = placeFinder(files);
    const all = [
        ...student.findings.map(
            finding => ({
                place: `${finding.file}:${finding.line}`,
                tone: finding.settled ? "plain" :
                    finding.review    ? "warn" :
                                        "bad",
                label: finding.settled ? `${finding.rule}, settled` : finding.rule,
                text: finding.message ?? "",
            })),
        ...buildAnnotations(student.build_message ?? "", placesIn),
        ...student.warnings.map(warning => ({
                                    place: placesIn(warning)[0],
                                    tone: "warn",
                                    label: "warning",
                                    text: warning.replace(/^.*?:\d+:(\d+:)? */, "")
                                })),
        ...runAnnotations(student, placesIn),
    ];
    /** @type {Map<string, Annotation[]>} */
    const byPlace = new Map();
    for (const annotation of all) {
        const others = byPlace.get(annotation.place) ?? [];
        if (!others.some(({text}) => text === annotation.text))
            byPlace.set(annotation.place, [...others, annotation]);
    }
    return byPlace;
}

/** @type {(name: string, text: string, annotations: Map<string, Annotation[]>) => HTMLElement} */
function listingView(name, text, annotations) {
    const listing = make("div.listing");
    highlightedLines(name, text).forEach((code, index) => {
        const place = `${name}:${index + 1}`;
        const notes = annotations.get(place) ?? [];
        const line = make("div.line", code);
        line.dataset.number = `${index + 1}`;
        if (notes.length) {
            line.classList.add(notes[0].tone);
            line.dataset.place = place;
        }
        listing.append(
            line,
            ...notes.map(
                ({tone, label, text: words}) =>
                    make(`p.annotation.${tone}`, make("b", `${label}: `), ...sentence(words))));
    });
    return make("div.wide", listing);
}

/** @type {(student: Student) => Promise<Child[]>} */
async function sourcesView(student) {
    const files = /** @type {SourceFile[] | undefined} */ (await loadFile(student.sources));
    if (!files)
        return [make(
            "p.faint",
            "The files are in the folder report-files, which must lie beside this page.")];
    if (!files.length) return [make("p.faint", "None.")];
    const annotations = annotationsOf(student, files);
    let room = LINES_OPEN_AT_FIRST;
    return files.map(({name, text}) => {
        if (text === null)
            return make(
                "p.passed", make("b", name), make("small", "not text, or too large to show"));
        const length = text.replace(/\n$/, "").split("\n").length;
        const marked = [...annotations.keys()].filter(place => place?.startsWith(`${name}:`));
        const details = disclosure(
            [
                make("b", name), make("small", counted(length, "line")),
                student.set_aside.includes(name) && tag("warn", "set aside")
            ],
            () =>
                [marked.length > 0 &&
                     make(
                         "p.jumps", make("small", "Marked:"),
                         ...marked.map(
                             place => linkTo(
                                 "a.within", {...currentAddress(), case: "", line: place},
                                 `line ${place.slice(name.length + 1)}`))),
                 listingView(name, text, annotations),
        ]);
        if (length <= room || marked.length) openNow(details);
        room -= length;
        return details;
    });
}
