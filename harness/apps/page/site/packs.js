// The large parts of the runtime. Each is a gzipped tar, which is downloaded once and then kept.

/**
 * @typedef {Uint8Array<ArrayBuffer>} Bytes
 * @typedef {[name: string, content: Bytes][]} Files
 * @typedef {{file: string, bytes: number}} Pack  its file is named after its content
 */

const TAR_BLOCK = 512;

/** A reason, in words for the student, why the page cannot go on. */
export class Unavailable extends Error {}

/** @type {(tar: Bytes) => Files} */
function untar(tar) {
    /** @type {Files} */
    const files = [];
    const decoder = new TextDecoder();
    for (let at = 0; tar[at];) {
        const [name, size, kind] = [[0, 100], [124, 136], [156, 157]].map(
            ([start, end]) => decoder.decode(tar.subarray(at + start, at + end)).split("\0")[0]);
        const length = parseInt(size, 8);
        at += TAR_BLOCK;
        if (kind === "0") files.push([name, tar.subarray(at, at + length)]);
        at += Math.ceil(length / TAR_BLOCK) * TAR_BLOCK;
    }
    return files;
}

/** @type {(stream: ReadableStream<Bytes>, count?: (bytes: number) => void) => Promise<Blob>} */
async function drain(stream, count) {
    const chunks = [];
    const reader = stream.getReader();
    for (let part; !(part = await reader.read()).done;) {
        chunks.push(part.value);
        count?.(part.value.length);
    }
    return new Blob(chunks);
}

/** @type {(packed: Blob) => Promise<Files>} Fails if it is damaged or cut short. */
async function unpack(packed) {
    const tar = await drain(packed.stream().pipeThrough(new DecompressionStream("gzip")));
    return untar(new Uint8Array(await tar.arrayBuffer()));
}

/** @type {(pack: Pack, count: (bytes: number) => void) => Promise<Blob>} */
async function download(pack, count) {
    const response = await fetch(new URL(pack.file, import.meta.url));
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    return drain(response.body, count);
}

/**
 * The files of all these packs. The pages of several assignments on one host share what is kept.
 * Where the browser keeps nothing, as in a private window, it all works without.
 * @type {(packs: Pack[], progress: (done: number, total: number) => void) => Promise<Files>}
 */
export async function loadPacks(packs, progress) {
    const cache = await globalThis.caches?.open("pegmark").catch(() => undefined);
    let done = 0, total = 0;
    const loads = packs.map(async pack => {
        const key = `/${pack.file}`;
        const kept = await cache?.match(key)
                         .then(found => found?.blob().then(unpack))
                         .catch(() => undefined);
        if (kept) return kept;
        progress(done, total += pack.bytes);
        const packed = await download(pack, bytes => progress(done += bytes, total));
        const files = await unpack(packed);
        await cache?.put(key, new Response(packed)).catch(() => undefined);
        return files;
    });
    const ends = await Promise.allSettled(loads);
    if (ends.some(end => end.status === "rejected"))
        throw new Unavailable(
            "A part of this page could not be downloaded. Check your connection, and try again.");
    return (await Promise.all(loads)).flat();
}

/** @type {(files: Files, name: string) => Bytes} */
export function fileNamed(files, name) {
    const found = files.find(file => file[0] === name);
    if (!found) throw new Error(`there is no file ${name}`);
    return found[1];
}
