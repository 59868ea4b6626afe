// The files that the student drops or chooses, kept so that they can be read again after an edit.
"use strict";

/**
 * @typedef {[name: string, content: Uint8Array][]} Contents
 * @typedef {{name: string, file?: () => Promise<File>, children?: () => Promise<Source[]>}} Source
 *     a file or a folder, which gives what is on the disk at the time of asking
 */

const MAX_FILES = 5000;
const MAX_MB = 200;
// The grader would leave these out too, and they can be vast.
const CLUTTER = /^(\.git|\.vs|\.idea|\.?venv|node_modules|__pycache__)$/;

/** A reason, in words for the student, why their files cannot be checked. */
class Refusal extends Error {}
class StaleFiles extends Refusal {}

/** @type {(handle: FileSystemHandle) => Source} */
function sourceOfHandle(handle) {
    if (handle instanceof FileSystemFileHandle)
        return {name: handle.name, file: () => handle.getFile()};
    const children = async () => {
        const found = [];
        for await (const child of /** @type {FileSystemDirectoryHandle} */ (handle).values())
            found.push(sourceOfHandle(child));
        return found;
    };
    return {name: handle.name, children};
}

/** @type {(entry: FileSystemEntry) => Source} */
function sourceOfEntry(entry) {
    const asFile = /** @type {FileSystemFileEntry} */ (entry);
    if (entry.isFile)
        return {name: entry.name, file: () => new Promise((done, fail) => asFile.file(done, fail))};
    const children = async () => {
        const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
        /** @type {() => Promise<FileSystemEntry[]>} */
        const readSome = () => new Promise((done, fail) => reader.readEntries(done, fail));
        const found = [];
        for (let some; (some = await readSome()).length;) found.push(...some.map(sourceOfEntry));
        return found;
    };
    return {name: entry.name, children};
}

/** @type {(file: File) => Source} Some browsers refuse to read it once it has changed. */
function sourceOfFile(file) {
    return {name: file.webkitRelativePath || file.name, file: async () => file};
}

/** @type {(transfer: DataTransfer) => Source[]} */
function droppedSources(transfer) {
    return [...transfer.items].flatMap(item => {
        const entry = item.webkitGetAsEntry(), file = item.getAsFile();
        return entry ? [sourceOfEntry(entry)] : file ? [sourceOfFile(file)] : [];
    });
}

/** @type {(input: HTMLInputElement) => Promise<Source[]>} None if the student thinks better of it. */
async function askForSources(input) {
    const pickers =
        /** @type {{showOpenFilePicker?: (options: object) => Promise<FileSystemHandle[]>,
        showDirectoryPicker?: () => Promise<FileSystemHandle>}} */
        (window);
    try {
        const picked = await (
            input.webkitdirectory ? pickers.showDirectoryPicker?.() :
                                    pickers.showOpenFilePicker?.({multiple: true}));
        if (picked) return [picked].flat().map(sourceOfHandle);
    } catch (error) {
        // Within another site's frame, such as an LMS's, only the input works.
        if (error instanceof DOMException && error.name === "AbortError") return [];
    }
    input.click();
    return [];
}

/** @type {(sources: Source[]) => Promise<Contents>} */
async function readSources(sources) {
    /** @type {Contents} */
    const contents = [];
    let bytes = 0;
    /** @type {(source: Source, path: string) => Promise<void>} */
    const read = async (source, path) => {
        if (path.split("/").slice(1).some(part => CLUTTER.test(part))) return;
        for (const child of await source.children?.() ?? [])
            await read(child, `${path}/${child.name}`);
        const file = await source.file?.();
        if (!file) return;
        bytes += file.size;
        if (contents.length === MAX_FILES || bytes > MAX_MB * 2 ** 20)
            throw new Refusal(
                `That is more than ${MAX_FILES} files or ${MAX_MB} MB. Choose only your program.`);
        // A stream reads to the end of a file that has grown since it was chosen.
        contents.push([path, new Uint8Array(await new Response(file.stream()).arrayBuffer())]);
    };
    try {
        for (const source of sources) await read(source, source.name);
    } catch (error) {
        if (error instanceof Refusal) throw error;
        throw new StaleFiles(
            "Your files have moved or changed, and this browser needs you to choose or drop them again.");
    }
    return contents;
}
