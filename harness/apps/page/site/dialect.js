// Makes Clang take and refuse what GCC 12 does, as far as it can, and say so in GCC's words where
// the grader looks for them.

const FOR_BOTH = [
    "-fno-strict-return",
    "-fno-color-diagnostics",
    "-Wno-unknown-warning-option",
    "-Wno-unused-command-line-argument",
    "-Wno-deprecated",
    "-Wno-parentheses-equality",
    "-Wno-unused-private-field",
    "-Wno-unused-const-variable",
];
// Every build looks for these, since doubt() matters most where all cases pass.
const MAYBE_UNSET = ["sometimes-uninitialized", "conditional-uninitialized"];
const FOR_C = ["-Werror=gnu-folding-constant"];
// GCC only warns of these.
const MILD_IN_C = [
    "implicit-function-declaration", "implicit-int", "int-conversion", "return-mismatch",
    "incompatible-pointer-types", "incompatible-function-pointer-types"
].map(name => `-Wno-error=${name}`);
// The first two are an error under g++ only in some places; see refusal().
const FOR_CXX = [
    "-Wno-error=c++11-narrowing",
    "-Wvla-cxx-extension",
    "-Wno-error=vla-cxx-extension",
    "-Wno-error=register",
    "-Werror=reorder-init-list",
    "-Werror=c11-extensions",
    "-Wno-main",
];

/** @type {Record<string, string[]>} Clang's names for what each of GCC's warnings finds. */
const WARNINGS = {
    "maybe-uninitialized": MAYBE_UNSET,
    "return-local-addr": ["return-stack-address"],
    "format": ["format-insufficient-args"],
    "address": ["string-compare"],
    "overflow": ["integer-overflow", "constant-conversion"],
    "div-by-zero": ["division-by-zero"],
};
// In place of AddressSanitizer, with which the grader finds the line of a crash; see traps.c.
// It is for C alone, since Clang itself crashes on it in code that catches exceptions.
const WATCH_WRITES =
    ["type=1", "trace-stores"].flatMap(part => ["-Xclang", `-fsanitize-coverage-${part}`]);

// What has no meaning here, or serves a sanitizer, of which there is none.
const DROPPED =
    /^(pegmark_start\.|-include\S*pegmark|-fsanitize|-fno-sanitize|-D_GLIBCXX_ASSERTIONS|-pthread|-pipe|-static|-m|-Wl,|-fuse-ld|-flto|-fdiagnostics|-fmax-errors|-fstack-|-g1|-ggdb|--coverage)/;

const LINUX_HEADERS = "(?:sys|linux|net|bits|gtest|gmock|catch2|doctest|boost)/[\\w./+]+|" +
    "(?:termios|n?curses|pwd|grp|netdb|omp|execinfo|syslog|error|\\w*intrin)\\.h";
const LINUX_FUNCTIONS = "v?fork|exec[lv]p?e?|pipe|p(?:open|close)|wait(?:pid)?|kill|alarm|dup2?|" +
    "sigaction|(?:sig)?(?:set|long)jmp|getppid|get[ug]id|mkstemp|tmp(?:file|nam)|socket";
const NEEDS_LINUX = new RegExp(
    `error: '(${LINUX_HEADERS})' file not found|` +
    `(?:undeclared identifier '|undefined symbol: )(${LINUX_FUNCTIONS})\\b`);

/** @type {[RegExp, string][]} */
const REWORDINGS = [
    ...Object.entries(WARNINGS).map(
        ([gcc, clang]) => /** @type {[RegExp, string]} */ (
            [new RegExp(`\\[-W(${clang.join("|")})\\]$`, "gm"), `[-W${gcc}]`])),
    [/^.*\[-Wvla-cxx-extension\]\n(?:(?: .*|.*: note: .*)\n)*/gm, ""],
    [/^wasm-ld: error: (?:.*: )?undefined symbol: (.*)$/gm, "undefined reference to `$1'"],
    [/^wasm-ld: error: duplicate symbol: (.*)$/gm, "multiple definition of `$1'"],
    [/^>>> defined in \/tmp\/(.*)-\w+\.o$/gm, "  in $1"],
    [/error: '(.*)' file not found/g, "error: $1: No such file or directory"],
    [/use of undeclared identifier '(\w+)'/g, "‘$1’ was not declared in this scope"],
    [/unknown type name '(\w+)'/g, "unknown type name ‘$1’"],
];

/** @type {(flags: string[], isCxx: boolean) => string[]} */
export function clangFlags(flags, isCxx) {
    const isStrict = flags.includes("-Werror") && !flags.includes("-Wno-error");
    return [
        ...flags.flatMap(flag => WARNINGS[flag.slice(2)] ?? []).map(name => `-W${name}`),
        ...flags.filter(flag => !DROPPED.test(flag))
            .map(flag => flag === "-S" ? "-fsyntax-only" : flag),
        ...FOR_BOTH,
        ...isCxx ? FOR_CXX : FOR_C,
        ...isCxx || isStrict ? [] : MILD_IN_C,
        "-Wuninitialized",
        ...MAYBE_UNSET.flatMap(name => [`-W${name}`, `-Wno-error=${name}`]),
        ...isStrict && flags.includes("-Wall") ?
            [] :
            ["-Wno-error=parentheses", "-Wno-error=uninitialized"],
        ...!isCxx && flags.includes("-fsanitize=address") ? WATCH_WRITES : [],
        ...isCxx && flags.includes("-Wall") ? ["-Wsign-compare"] : [],
    ];
}

/** @type {(messages: string) => string | undefined} What the program uses that only Linux has. */
export function neededOfLinux(messages) {
    return NEEDS_LINUX.exec(messages)?.slice(1).find(Boolean);
}

/** @type {(rest: string) => boolean} Whether this, the rest of a file, starts among parameters. */
function isAmongParameters(rest) {
    let depth = 0;
    for (const [mark] of rest.matchAll(/[(){;]/g)) {
        depth += mark === "(" ? 1 : -1;
        if (depth < 0) return mark === ")";
    }
    return false;
}

/**
 * g++'s error for something that Clang only warned of, if there is one.
 * @type {(messages: string, source: (name: string) => string) => string | undefined}
 */
export function refusal(messages, source) {
    for (const [, name, line, column, words] of messages.matchAll(
             /^(.*):(\d+):(\d+): warning: (.*)/gm)) {
        const place = `${name}:${line}:${column}: error:`;
        const rest = () => source(name).split("\n").slice(+line - 1).join("\n").slice(+column - 1);
        if (words.includes("cannot be narrowed") &&
            (words.startsWith("constant expression") || /^-?[\d.]+\s*[,}]/.test(rest())))
            return `${place} ${words.replace(/ \[-W.*/, "")}\n`;
        if (words.startsWith("variable length array") && isAmongParameters(rest()))
            return `${place} in C++, the size of an array parameter must be a constant\n`;
    }
    return undefined;
}

const MAY_DIFFER = "so the grader's verdicts may differ from these.";
/** @type {[string, (name: string) => string][]} Clang's warnings, and what each means. */
const DOUBTS = [
    [
        "variable '(\\w+)'.*uninitialized\\]$",
        name => `\`${name}\` may be left without a value. What it then holds is chance, ` +
            `${MAY_DIFFER} Give it a value where you declare it.`
    ],
    [
        "non-void function .* all control paths",
        () => `a function may end without a \`return\`. What it then gives is chance, ${MAY_DIFFER}`
    ],
    [
        ".*unsequenced .* '(\\w+)'",
        name => `\`${name}\` is changed and used in an order that each compiler may choose, ${
            MAY_DIFFER}`
    ],
    [
        "format specifies .* has type '(?:unsigned )?long long",
        () => `a \`long long\` needs \`%lld\`. What another format does is chance, ${MAY_DIFFER}`
    ],
];

/** @type {(messages: string) => string | undefined} Why any verdict may be another on the grader. */
export function doubt(messages) {
    for (const [words, meaning] of DOUBTS) {
        const found =
            new RegExp(`^(?:\\./)?([^/].*:\\d+):\\d+: warning: ${words}`, "m").exec(messages);
        if (found) return `At ${found[1]}, ${meaning(found[2])}`;
    }
    return undefined;
}

/** @type {(messages: string) => string} */
export function inGccWords(messages) {
    return REWORDINGS.reduce((text, [clang, gcc]) => text.replace(clang, gcc), messages);
}

/**
 * A main that is to give way to a driver's is declared weak at the end of its file, which for Clang
 * is too late.
 * @type {(source: string, number: number) => string} What to put before the file of this number.
 */
export function prefaceFor(source, number) {
    if (!source.endsWith("\n#pragma weak main\n")) return "";
    return `#define main replaced_main_${number}\n` +
        "#pragma clang diagnostic warning \"-Wreturn-type\"\n#line 1\n";
}
