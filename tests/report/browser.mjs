// Opens results/report.html of the current folder in a real browser, and uses it as a person would.
import assert from "node:assert/strict";
import {mkdirSync, readdirSync, readFileSync, rmSync} from "node:fs";
import {createRequire} from "node:module";
import {resolve} from "node:path";
import {setTimeout as sleep} from "node:timers/promises";
import {pathToFileURL} from "node:url";

const puppeteer =
    createRequire(new URL("../../build/report-tests/", import.meta.url))("puppeteer-core");

const PATIENCE_MS = 60000;
const DOWNLOADS = resolve("Downloads");

/** @type {Record<string, object>} Both are dark, and neither can look up a host. */
const BROWSERS = {
    chromium: {
        executablePath: "/usr/bin/chromium",
        args: [
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--force-dark-mode",
            ...process.getuid?.() === 0 ? ["--no-sandbox"] : []
        ],
        downloadBehavior: {policy: "allow", downloadPath: DOWNLOADS},
    },
    firefox: {
        browser: "firefox",
        executablePath: "/usr/bin/firefox-esr",
        extraPrefsFirefox: {
            "network.dns.disabled": true,
            "layout.css.prefers-color-scheme.content-override": 0,
            "browser.download.folderList": 2,
            "browser.download.dir": DOWNLOADS,
            "browser.download.alwaysOpenPanel": false
        },
    },
};

/** @type {(read: () => unknown, expected: unknown) => Promise<void>} Waits for a value. */
export async function becomes(read, expected) {
    for (const deadline = Date.now() + PATIENCE_MS;; await sleep(25)) {
        try {
            return assert.deepEqual(await read(), expected);
        } catch (error) {
            if (Date.now() > deadline) throw error;
        }
    }
}

export class Reader {
    /** @param {any} page Puppeteer's */
    constructor(page) {
        this.page = page;
    }

    /** @param {string} hash */
    async open(hash) {
        await this.page.goto("about:blank");
        await this.page.goto(pathToFileURL("results/report.html") + hash);
    }

    /** @type {(selector: string) => Promise<string[]>} Of what can be seen. */
    texts(selector) {
        return this.page.evaluate(
            (/** @type {string} */ css) => [...document.querySelectorAll(css)]
                                               .filter(one => one.checkVisibility())
                                               .map(one => one.textContent),
            selector);
    }

    /** @type {(selector: string, ...expected: string[]) => Promise<void>} */
    sees(selector, ...expected) {
        return becomes(() => this.texts(selector), expected);
    }

    /** @type {(expected: string) => Promise<void>} The start of its label, or of its text. */
    focusIs(expected) {
        return becomes(
            async () => (await this.page.evaluate(
                             () => document.activeElement?.ariaLabel ??
                                 document.activeElement?.textContent))
                            .slice(0, expected.length),
            expected);
    }

    /** @type {(selector: string, text?: string) => Promise<void>} The first that holds the text. */
    async click(selector, text = "") {
        await becomes(() => this.pointAt(selector, text), true);
        await this.page.mouse.down();
        await this.page.mouse.up();
    }

    /** @type {(selector: string, text: string) => Promise<boolean>} Whether the pointer got there. */
    async pointAt(selector, text) {
        const found = await this.page.evaluateHandle(
            (/** @type {string} */ css,
             /** @type {string} */ part) => [...document.querySelectorAll(css)]
                                                .find(
                                                    one => one.checkVisibility() &&
                                                        one.textContent?.includes(part)),
            selector, text);
        const {x, y} = await found.evaluate((/** @type {Element} */ one) => {
            // Tests scroll only this way: Firefox may undo a scrollTo() that follows it.
            one.scrollIntoView({block: "center"});
            const box = one.getClientRects()[0];
            return {x: box.x + box.width / 2, y: box.y + box.height / 2};
        });
        await this.page.mouse.move(x, y);
        return found.evaluate((/** @type {Element} */ one) => one.matches(":hover"));
    }

    /** @type {(...keys: string[]) => Promise<void>} */
    async press(...keys) {
        for (const key of keys) await this.page.keyboard.press(key);
    }

    /** @type {(text: string) => Promise<void>} */
    async type(text) {
        for (const character of text)
            await (character === "\t" ? this.press("Tab") : this.page.keyboard.type(character));
    }

    /** @type {(selector: string, label: string) => Promise<string>} What the button downloads. */
    async download(selector, label) {
        rmSync(DOWNLOADS, {recursive: true, force: true});
        mkdirSync(DOWNLOADS);
        await this.click(selector, label);
        const read = () => readdirSync(DOWNLOADS).map(
            name =>
                /\.(csv|txt)$/.test(name) ? readFileSync(resolve(DOWNLOADS, name), "utf8") : "");
        await becomes(() => read().map(text => text.endsWith("\n")), [true]);
        return read()[0];
    }
}

/** @type {(use: (reader: Reader) => Promise<void>) => Promise<void>} In the browser of argv. */
export async function browse(use) {
    const browser =
        await puppeteer.launch({...BROWSERS[process.argv[2]], timeout: 2 * PATIENCE_MS});
    try {
        const page = await browser.newPage();
        /** @type {unknown[]} */
        const errors = [];
        page.on("pageerror", (/** @type {unknown} */ error) => errors.push(error));
        await page.setViewport({width: 1280, height: 800});
        await use(new Reader(page)).finally(() => assert.deepEqual(errors, []));
    } finally {
        await browser.close();
    }
}
