// Files and streams for a WASI module: the compiler, or a student's program.
import * as shim from "./wasi-index.js";

/** @import {Bytes, Files} from "./packs.js" */

const ALL_RIGHTS = (1n << 30n) - 1n;
const ERRNO_SPIPE = 70;

/** @type {(root: shim.Directory, path: string) => shim.Directory} Made if it is not there. */
export function folderAt(root, path) {
    let folder = root;
    for (const part of path.split("/").filter(Boolean)) {
        const found = folder.contents.get(part);
        const inner = found instanceof shim.Directory ? found : new shim.Directory([]);
        folder.contents.set(part, inner);
        folder = inner;
    }
    return folder;
}

/** @type {(files: Files, root?: shim.Directory) => shim.Directory} */
export function folderOf(files, root = new shim.Directory([])) {
    for (const [path, bytes] of files) {
        const start = path.lastIndexOf("/") + 1;
        const folder = folderAt(root, path.slice(0, start));
        if (start < path.length) folder.contents.set(path.slice(start), new shim.File(bytes));
    }
    return root;
}

/** @type {(folder: shim.Directory, prefix?: string) => Files} */
export function filesIn(folder, prefix = "") {
    return [...folder.contents].flatMap(
        ([name, entry]) => entry instanceof shim.Directory ?
            filesIn(entry, `${prefix}${name}/`) :
            [[prefix + name, /** @type {shim.File} */ (entry).data.slice()]]);
}

/** One of the three standard streams. */
export class Stream extends shim.Fd {
    /**
     * @param {{read?: (most: number) => Bytes, write?: (bytes: Uint8Array) => void,
     *     isTerminal?: boolean}} device
     */
    constructor(device) {
        super();
        this.device = device;
    }

    /** @type {shim.Fd["fd_fdstat_get"]} */
    fd_fdstat_get() {
        const {FILETYPE_CHARACTER_DEVICE, FILETYPE_UNKNOWN, Fdstat} = shim.wasi;
        const type = this.device.isTerminal ? FILETYPE_CHARACTER_DEVICE : FILETYPE_UNKNOWN;
        return {ret: 0, fdstat: new Fdstat(type, 0)};
    }

    /** @type {shim.Fd["fd_filestat_get"]} */
    fd_filestat_get() {
        return {ret: 0, filestat: new shim.wasi.Filestat(0n, shim.wasi.FILETYPE_UNKNOWN, 0n)};
    }

    /** @type {shim.Fd["fd_seek"]} */
    fd_seek() {
        return {ret: ERRNO_SPIPE, offset: 0n};
    }

    /** @type {shim.Fd["fd_read"]} */
    fd_read(most) {
        return {ret: 0, data: (most > 0 && this.device.read?.(most)) || new Uint8Array()};
    }

    /** @type {shim.Fd["fd_write"]} */
    fd_write(bytes) {
        if (bytes.length) this.device.write?.(bytes);
        return {ret: 0, nwritten: bytes.length};
    }
}

/** @type {(file: shim.File, size: number) => void} The shim would copy it all for every write. */
function makeRoom(file, size) {
    if (size <= file.data.length) return;
    if (size > file.data.buffer.byteLength) {
        const larger = new Uint8Array(2 * size);
        larger.set(file.data);
        file.data = larger;
    }
    file.data = new Uint8Array(file.data.buffer, 0, size);
}

/**
 * @type {(argv: string[], environment: string[], streams: Stream[], root: shim.Directory,
 *     grewFile?: (bytes: number) => void) => shim.WASI}
 */
export function systemFor(argv, environment, streams, root, grewFile) {
    const top = new shim.PreopenDirectory("/", root.contents);
    const system = new shim.WASI(argv, environment, [...streams, top], {debug: false});
    const {path_open: open} = top;

    // The C library asks for no more rights than its folder hands down.
    top.fd_fdstat_get = () => {
        const fdstat = new shim.wasi.Fdstat(shim.wasi.FILETYPE_DIRECTORY, 0);
        fdstat.fs_rights_base = fdstat.fs_rights_inherited = ALL_RIGHTS;
        return {ret: 0, fdstat};
    };
    top.path_open = (...request) => {
        const opened = open.apply(top, request);
        const {fd_obj: stream} = opened;
        if (stream instanceof shim.OpenFile)
            stream.fd_write = bytes => {
                if (request[5] & shim.wasi.FDFLAGS_APPEND) stream.file_pos = stream.file.size;
                const end = Number(stream.file_pos) + bytes.length;
                grewFile?.(end);
                makeRoom(stream.file, end);
                return shim.OpenFile.prototype.fd_write.call(stream, bytes);
            };
        return opened;
    };
    // The shim counts characters, not bytes.
    system.wasiImport.args_sizes_get =
        (/** @type {number} */ count, /** @type {number} */ size) => {
            const memory = new DataView(system.inst.exports.memory.buffer);
            memory.setUint32(count, argv.length, true);
            memory.setUint32(size, new TextEncoder().encode(argv.join(" ")).length + 1, true);
            return 0;
        };
    return system;
}
