// Serves the current folder on the loopback address, and uses a page there as a student would.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {once} from "node:events";
import {mkdirSync, readFileSync, writeFileSync} from "node:fs";
import {readFile} from "node:fs/promises";
import {createServer} from "node:http";
import {basename, dirname, resolve} from "node:path";

import {browse, Reader} from "../report/browser.mjs";

const PATIENCE_MS = 300000;
const TYPES = {
    html: "text/html",
    js: "text/javascript",
    css: "text/css"
};

/** Writes a text as a file, or an object of texts as a folder, and gives its path. */
export function write(path, content) {
    mkdirSync(dirname(path), {recursive: true});
    if (typeof content === "string")
        writeFileSync(path, content);
    else
        Object.entries(content).forEach(([name, text]) => write(`${path}/${name}`, text));
    return resolve(path);
}

/** A plain static host, with no header that helps: not even one for caching. */
class Host {
    /** @type {{path: string, bytes: number}[]} */
    served = [];
    /** @type {(path: string, content: Buffer) => Buffer | Promise<Buffer>} It may also throw. */
    tamper = (_, content) => content;

    server = createServer(async ({url}, response) => {
        const path = decodeURI(url).replace(/\/$/, "/index.html");
        const headers = {
            "content-type": TYPES[path.split(".").pop()] ?? "application/octet-stream"
        };
        try {
            const content = await this.tamper(path, await readFile(`.${path}`));
            this.served.push({path, bytes: content.length});
            response.writeHead(200, headers).end(content);
        } catch {
            response.writeHead(404, headers).end();
        }
    });

    get origin() {
        return `http://127.0.0.1:${this.server.address().port}`;
    }
}

export class Visitor extends Reader {
    constructor(page, host) {
        super(page);
        this.host = host;
    }

    async open(site) {
        await this.page.goto(`${this.host.origin}/${site}/`);
        await this.page.waitForSelector("#drop:not([hidden]), #notice:not([hidden])");
    }

    exportPage(suite, ...flags) {
        execFileSync(
            process.env.PEGMARK, ["export", "page", "--suite", suite, "--out", "site", ...flags]);
    }

    async openNew(suite) {
        this.exportPage(suite);
        await this.open("site");
    }

    /** Does something that starts a check, and gives the grader's result once it has ended. */
    async checked(action) {
        const before = await this.page.evaluate("state.checks");
        await action();
        await this.until(`state.checks > ${before} && !state.isBusy`);
        return this.page.evaluate("state.result");
    }

    /** Waits for an expression to be true in the page. */
    async until(expression) {
        for (const deadline = Date.now() + PATIENCE_MS; !await this.page.evaluate(expression);) {
            if (Date.now() > deadline)
                assert.fail(`never true: ${expression}\n${
                    await this.page.evaluate("document.body.innerText")}`);
            await new Promise(done => setTimeout(done, 20));
        }
    }

    async choose(...paths) {
        await this.page.waitForSelector("#drop:not([hidden])");
        await (await this.page.$("#files")).uploadFile(...paths.map(path => resolve(path)));
    }

    check(...paths) {
        return this.checked(() => this.choose(...paths));
    }

    /** As `check`, however many cases run out of time. */
    checkEveryCase(path) {
        const bytes = [...readFileSync(path)];
        const source = `sourceOfFile(new File([new Uint8Array([${bytes}])], ${
            JSON.stringify(basename(path))}))`;
        return this.checked(() => this.page.evaluate(`void check([${source}], {isPatient: true})`));
    }

    /** Only Chromium lets a test drop files. */
    async drop(...paths) {
        const session = await this.page.createCDPSession();
        const data = {items: [], files: paths.map(path => resolve(path)), dragOperationsMask: 1};
        for (const type of ["dragEnter", "dragOver", "drop"])
            await session.send("Input.dispatchDragEvent", {type, x: 40, y: 40, data});
    }
}

/** Serves the current folder on an origin of its own, for as long as `use` lasts. */
export async function serve(use) {
    const host = new Host();
    await once(host.server.listen(0, "127.0.0.1"), "listening");
    try {
        await use(host);
    } finally {
        host.server.closeAllConnections();
        host.server.close();
    }
}

/** In the browser that argv names. It must ask no origin but the page's and these for anything. */
export function visit(use, ...origins) {
    return serve(host => browse(async ({page}) => {
                     const asked = [];
                     page.on("request", request => asked.push(request.url()));
                     await use(new Visitor(page, host));
                     const isKnown = url => [host.origin, ...origins].includes(new URL(url).origin);
                     assert.deepEqual(
                         asked.filter(url => /^(http|ws)/.test(url) && !isKnown(url)), []);
                 }));
}
