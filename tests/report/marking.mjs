// A TA marks by keyboard, and pegmark applies the sheet that the page hands over.
import assert from "node:assert/strict";
import {execSync} from "node:child_process";

import {becomes, browse} from "./browser.mjs";

await browse(async reader => {
    const offered = () => reader.page.evaluate(
        "[...document.querySelectorAll('#comments-0 option')].map(one => one.value)");
    await reader.open("");
    await reader.press("m");
    await reader.sees("#student-name", "Sample Đào: 12 / 24");
    await reader.focusIs("style: points");
    assert.deepEqual(await offered(), ["Tidy"]);
    await reader.type("11");
    await reader.press("Enter");
    await reader.sees(".marking .tag.bad", "give a number from 0 to 10");
    await reader.sees("#student-name", "Sample Đào: 12 / 24");
    await reader.press("Backspace", "Backspace");
    await reader.type("7,25\t=<b>\"é\", so\t\t\t9\t42");
    await reader.sees(".ledger td:last-child", "12", "+7.25", "−9.6", "9.65 / 24");
    await reader.press("Enter");

    await reader.sees("#student-name", "Sample Slater: 0 / 24");
    assert.deepEqual((await offered()).sort(), ["=<b>\"é\", so", "Tidy"]);
    await reader.type("1\t\t\t\t2");
    await reader.sees(".ledger td:last-child", "0", "+1", "−6", "+5", "0 / 24");
    await reader.press("Enter");

    await reader.sees("#student-name", "Sample Søren: 14 / 24");
    await reader.type("10\n");
    await reader.focusIs("no-globals: points taken");
    await reader.type("2\n");
    await reader.sees("#position", "Needs a person: 4 of 6, 3 left");
    await reader.click(".marking button", "No penalty");
    await reader.sees(".ledger .total td", "Score, once applied", "12 / 24");
    await reader.press("Escape", "k", "k", "j", "j");
    await reader.sees("#live-score", "12 / 24 once applied");

    await reader.page.reload();
    await reader.sees("#entry-count", "7 marks not applied yet");
    await reader.open("#list=entered&sort=id");
    await reader.sees(
        "#student-rows .entered", "22 not applied", "9.65 not applied", "0 not applied",
        "12 not applied");

    await reader.download("#entries button", "Download");
    const [command] = await reader.texts("#apply-command");
    execSync(command, {env: {...process.env, HOME: process.cwd()}});
    await reader.open("#sort=id");
    await reader.sees(
        "#student-rows td:nth-child(3)",
        ...[22, 9.65, 0, 0, 12, 12, 20].map(score => `${score} / 24`));
    await reader.sees("#entries, .entered");
    await reader.open("#student=2");
    await reader.sees(".ledger small", "=<b>\"é\", so", "42");

    execSync(
        `echo // more | tee -a class/*_2_*/main.c; ${command}`,
        {env: {...process.env, HOME: process.cwd()}});
    await reader.page.reload();
    await reader.sees(".marking .tag", "changed since marked", "changed since marked");
    await reader.click(".marking button", "Keep 7.25");
    await becomes(() => reader.texts(".marking .tag"), ["not applied", "changed since marked"]);
});
