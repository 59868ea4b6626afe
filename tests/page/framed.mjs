// The page within a frame of another origin, as in an LMS. A browser allows no picker there that
// could read a file again, so the page has only the plain file input, and drops.
import assert from "node:assert/strict";

import {serve, visit, Visitor, write} from "./visitor.mjs";

const isChromium = process.argv[2] === "chromium";
const save = text => write("main.c", `int main() { __builtin_printf("${text}\\n"); }\n`);

await serve(
    lms => visit(async outer => {
        const {page, host} = outer;
        outer.exportPage(
            write("cases.yaml", "languages: [c]\ncases: [{name: a, expect: right}]\n"));
        write("course.html", `<iframe src="${host.origin}/site/" width=900 height=700></iframe>`);
        await page.goto(`${lms.origin}/course.html`);
        const frame = await (await page.$("iframe")).contentFrame();
        const visitor = new Visitor(frame, host);
        await frame.waitForSelector("#drop:not([hidden])");

        /** Saves a program that prints the text, does the action, and sees that this one was run. */
        async function takes(text, action) {
            await action(save(text));
            await visitor.until(
                `!state.isBusy && state.result?.cases[0].difference?.actual === "${text}"`);
            await visitor.sees("#notice");
        }
        const choosingAfter = button => async path => {
            const [chooser] = await Promise.all([page.waitForFileChooser(), frame.click(button)]);
            await chooser.accept([path]);
        };
        const again = () => frame.click("#again");

        // Firefox does not tell a test of a frame's file chooser.
        await takes(
            "first", isChromium ? choosingAfter("#choose-files") : path => visitor.choose(path));
        // Chromium reads a chosen file only until it changes.
        for (const text of ["a longer one", "short"])
            await takes(text, isChromium ? choosingAfter("#again") : again);
        if (!isChromium) return;
        assert.match((await visitor.texts("#accepted"))[0], /Drop them here, and it will not/);
        await takes("dropped", path => outer.drop(path));
        await takes("edited after the drop", again);
    }, lms.origin));
