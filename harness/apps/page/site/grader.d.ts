// What Emscripten makes of ../core/.
export interface Grader {
    HEAPU8: Uint8Array<ArrayBuffer>;
    FS: {
        mkdirTree(path: string): void; writeFile(path: string, bytes: Uint8Array): void;
        chdir(path: string): void;
    };
    _malloc(size: number): number;
    ccall(name: "page_check", result: null, types: [], values: [], options: {async: true}):
        Promise<void>;
}

export default function createGrader(settings: {
    wasmBinary: Uint8Array,
    locateFile: (name: string) => string,
    onAbort: (reason: unknown) => void,
    onResult: (json: string) => void,
    onCommand: (json: string) => Promise<string>,
}): Promise<Grader>;
