// Finds students by name, id or status, however a name is typed.

/** Letters that are no plain letter with an accent. */
const PLAIN_LETTERS = new Map(Object.entries(
    {ø: "o", đ: "d", ð: "d", ł: "l", ħ: "h", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th"}));

/** @type {(text: string) => string} Its words without case and accents, each between spaces. */
function folded(text) {
    const plain = text.toLowerCase()
                      .normalize("NFKD")
                      .replace(/[\p{M}'’]/gu, "")
                      .replace(/\P{ASCII}/gu, letter => PLAIN_LETTERS.get(letter) ?? letter);
    return ` ${plain.replace(/[^\p{L}\p{N}]+/gu, " ").trim()} `;
}

/** @type {Map<Student, string>} */
const searchTexts = new Map();

/** @type {(student: Student) => string} "Müller" may also be typed as "Mueller". */
function searchText(student) {
    const name = nameOf(student).normalize();
    const text = searchTexts.get(student) ??
        folded(`${name} ${name.replace(/[äöüø]/gi, "$&e")} ${student.student}`);
    searchTexts.set(student, text);
    return text;
}

/** @type {(search: string) => (student: Student) => boolean} A status is no part of a name. */
function searchFor(search) {
    const query = folded(search);
    const statuses = STATUSES.filter(([, text]) => query.includes(` ${text} `));
    const words = statuses.reduce((rest, [, text]) => rest.replace(` ${text} `, " "), query)
                      .split(" ")
                      .filter(Boolean);
    return student => words.every(word => searchText(student).includes(word)) &&
        statuses.every(
            ([, text, applies]) => applies(student) || searchText(student).includes(` ${text} `));
}
