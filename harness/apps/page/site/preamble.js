// Most of the time of a C++ build goes into the standard headers. Those that a source includes
// before anything else can be compiled once and kept, without changing what the source can see.

const COMMENT = /\/\/.*|\/\*[^]*?\*\//g;
const HARMLESS = /^#\s*ifndef\s+(\w+)\s*#\s*define\s+\1\s*$|^#\s*pragma\s+once/gm;
const DEPTH_MAX = 8;

/**
 * The standard headers that `name` starts with, also by way of the student's own headers.
 * @type {(name: string, source: (name: string) => string, isStandard: (header: string) => boolean)
 *     => string[]}
 */
export function leadingHeaders(name, source, isStandard) {
    /** @type {string[]} */
    const headers = [];
    /** @type {(file: string, depth: number) => boolean} Whether the file has nothing more. */
    const read = (file, depth) => {
        const text = source(file);
        const lines = text.replace(COMMENT, " ").replace(HARMLESS, "").split("\n");
        return text !== "" && depth < DEPTH_MAX && lines.filter(line => line.trim()).every(line => {
            const [, header, own] = /^\s*#\s*include\s*(?:<(.+)>|"(.+)")\s*$/.exec(line) ?? [];
            if (own) return read(file.replace(/[^/]*$/, "") + own, depth + 1);
            return header && isStandard(header) && headers.push(header);
        });
    };
    read(name, 0);
    return headers;
}
