// One TA has two tabs, and a colleague marks the same students in a profile of their own.
import assert from "node:assert/strict";
import {execSync} from "node:child_process";

import {becomes, browse, Reader} from "./browser.mjs";

/** @type {(command: string) => void} */
const shell = command => void execSync(command, {env: {...process.env, HOME: process.cwd()}});

/** @type {(reader: Reader) => Promise<string>} Downloads the sheet, and gives its command. */
async function handOver(reader) {
    await reader.page.bringToFront();
    await reader.download("#entries button", "Download");
    return (await reader.texts("#apply-command"))[0];
}

/** @type {(reader: Reader, id: number, keys: string) => Promise<void>} */
async function mark(reader, id, keys) {
    await reader.page.bringToFront();
    await reader.open(`#student=${id}`);
    await reader.press("m");
    await reader.type(keys);
}

/** @type {(reader: Reader) => Promise<string[]>} */
const styleFields = reader => reader.page.evaluate(
    "[...document.querySelectorAll('.value, .comment')].slice(0, 2).map(one => one.value)");

await browse(async first => {
    const second = new Reader(await first.page.browser().newPage());

    // Two tabs fill in one entry.
    await second.open("#student=2");
    await mark(first, 2, "5\tShort names");
    await becomes(() => styleFields(second), ["5", "Short names"]);
    await second.page.bringToFront();
    await second.press("m");
    await second.type("6");
    await becomes(() => styleFields(first), ["6", "Short names"]);

    // Typing after a download hides its command, and is no conflict with oneself.
    const command = await handOver(first);
    shell(command);
    await first.click(".comment");
    await first.type("!");
    await first.sees("#apply");
    shell(await handOver(first));
    await mark(first, 4, "1");
    await mark(first, 3, "2");
    await first.sees("#entry-count", "2 marks not applied yet");

    await browse(async colleague => {
        await mark(colleague, 2, "9");
        await colleague.sees(".marking .rival");
        await mark(colleague, 4, "3\tMine");
        await mark(colleague, 3, "4");
        shell(await handOver(colleague));
    });
    const grade = command.replace(/ --marks .*/, "");
    shell(`sed -i 's/^name: .*/name: Renamed/' cases.yaml; ${grade} --renamed`);

    await first.open("#student=2");
    await first.sees(".marking .tag", "9 applied");
    await first.sees("#entry-count", "2 marks not applied yet");
    await first.click(".marking button", "Withdraw");
    await first.sees("#live-score", "12 / 24 once applied");
    await mark(first, 1, "7");
    await first.click(".marking button", "Discard");
    assert.deepEqual(await styleFields(first), ["", ""]);
    await first.open("#student=4");
    await first.sees(".rival", "Choose 3Counts nowMine", "Choose 1Yours");
    await first.click(".rival button", "Choose 1");

    // The tab that still shows the first report takes none of this away.
    await second.page.bringToFront();
    await second.sees("#entry-count", "3 marks not applied yet");
    shell(await handOver(first));

    // The conflict that was sent undecided comes back for anyone to settle.
    await first.open("#student=3");
    await first.sees("#entries");
    await first.sees("#student-facts .tag", "build failed", "conflict");
    await first.click(".rival button", "Choose 4");
    shell(await handOver(first));
    await first.open("#sort=id");
    await first.sees(
        "#student-rows td:nth-child(3)",
        ...[14, 12, 4, 1, 7, 12, 20].map(score => `${score} / 24`));
    await first.open("#list=status:conflict");
    await first.sees("#student-count", "0 of 7");
});
