// What GCC builds and no flag makes Clang take. Where a small change to the source means the same,
// it is made. No line moves.

/**
 * @import {Files} from "./packs.js"
 * @typedef {{name: string, compiler?: string, error: RegExp, unless?: RegExp,
 *     mend?: (lines: string[], at: number, match: string[]) => void}} Extension  `error` starts at
 *     the words of Clang's error, and `unless` is sought in all that it said
 */

const NUMBER_TYPE = "(?:bool|char|short|int|long|unsigned|float|double|size_t)";
const ZEROED_ARRAY = new RegExp(
    `(\\b${NUMBER_TYPE}\\s+(\\w+)\\s*(?:\\[[^\\]]+\\]\\s*)+)=?[{\\s]+(?:0|0\\.0|false)?[\\s}]+;`);

/** @type {Extension[]} */
const EXTENSIONS = [
    {
        name: "a function that is called above its definition, with no prototype",
        compiler: "gcc",
        error: /conflicting types for '(\w+)'\n.*\bvoid\s+\1\b.*\n.*\n.*previous implicit decl/,
        mend: (lines, _, [, name]) => {
            lines[0] = lines[0].replace(/^(\xef\xbb\xbf)?/, `$1void ${name}();\n#line 1\n`);
        },
    },
    {
        name: "a `main` with no `int` before it",
        compiler: "g++",
        error: /a type specifier is required for all declarations\n.*\|\s*main\s*\(/,
        mend: (lines, at) => lines[at] = lines[at].replace("main", "int main"),
    },
    {
        name: "initial values for an array whose size is a variable",
        compiler: "g++",
        error: /variable-sized object may not be initialized/,
        mend: (lines, at) => lines[at] =
            lines[at].replace(ZEROED_ARRAY, "$1; __builtin_memset($2, 0, sizeof $2);"),
    },
    {
        name: "a letter of several bytes in single quotes",
        error: /character too large for enclosing character literal type/,
        mend: (lines, at) => lines[at] = lines[at].replace(
            /'[\x80-\xff]{2,4}'/g,
            literal => literal.replace(/[^']/g, byte => `\\x${byte.charCodeAt(0).toString(16)}`)),
    },
    {
        name: "a function that is defined inside another",
        compiler: "gcc",
        error: /function definition is not allowed here/,
        unless: /error: expected '}'/,
    },
    {
        name: "a `main` with unusual parameters",
        error: /\w+ parameter of 'main' .*must be of type|too many parameters \(\d+\) for 'main'/,
    },
    {
        name: "a member array whose size is a variable",
        compiler: "gcc",
        error: /fields must have a constant size/,
        unless: /at file scope/,
    },
];

/** @type {(compiler: string, messages: string) => {file: string, at: number, match: string[], extension: Extension}[]} */
function findExtensions(compiler, messages) {
    return [...messages.matchAll(/^(?:\.\/)*(.+):(\d+):\d+: error: /gm)].flatMap(error => {
        const words = messages.slice(error.index + error[0].length);
        return EXTENSIONS.flatMap(extension => {
            const match = new RegExp(extension.error, "y").exec(words);
            const counts = match && (extension.compiler ?? compiler) === compiler &&
                !extension.unless?.test(messages);
            return counts ? [{file: error[1], at: +error[2] - 1, match, extension}] : [];
        });
    });
}

/**
 * The files with all that Clang's messages point to put in other words, or nothing if none is.
 * @type {(compiler: string, messages: string, files: Files) => Files | undefined}
 */
export function mended(compiler, messages, files) {
    const found = findExtensions(compiler, messages).filter(({extension}) => extension.mend);
    if (!found.length) return undefined;
    return files.map(([name, bytes]) => {
        const own = found.filter(({file}) => file === name);
        if (!own.length) return [name, bytes];
        // A character for each byte, since the file may be in any encoding.
        const lines = Array.from(bytes, byte => String.fromCharCode(byte)).join("").split("\n");
        for (const {extension, at, match} of own) extension.mend?.(lines, at, match);
        return [name, Uint8Array.from(lines.join("\n"), one => one.charCodeAt(0))];
    });
}

/**
 * Why the page cannot judge a program, if that is what Clang's last messages come to.
 * @type {(compiler: string, first: string, last: string) => string | undefined}
 */
export function obstacle(compiler, first, last) {
    /** @type {(messages: string) => number} */
    const errors = messages => messages.match(/^.+:\d+:\d+: (fatal )?error: /gm)?.length ?? 0;
    const atFirst = findExtensions(compiler, first);
    const isMendingAtFault = errors(last) > 0 && atFirst.length === errors(first);
    const [found] = isMendingAtFault ? atFirst : findExtensions(compiler, last);
    return found &&
        `${found.file}:${found.at + 1} has ${found.extension.name}. The grader's compiler ` +
        "takes that, but this page's does not. Change it, and the page can check your program.";
}
