// The bar that hands the entries to pegmark: a sheet to download, and the command that merges it.

const handOver = {
    command: "pegmark grade CLASS",
    folder: "",
    sheet: "",    // the name of the last download
    content: "",  // and what it held
};

/** @returns {Entry[]} */
function usableEntries() {
    return [...entries.keys()]
        .sort()
        .flatMap(key => entries.get(key) ?? [])
        .filter(entry => entryValue(entry) !== null);
}

/** @returns {string} The sheet for `grade --marks`. */
function entriesAsSheet() {
    /** @type {(text: string) => string} */
    const cell = text => `"${guarded(text).replaceAll("\"", "\"\"")}"`;
    /** @type {(entry: Entry) => string} */
    const row = entry => {
        const name = studentsById.get(entry.student)?.name ?? "";
        const texts =
            [entry.student, entry.item, `${entryValue(entry)}`, tidyComment(entry.comment), name];
        return `${texts.map(cell).join(",")},${entry.stamp},${entry.seen}-w${entry.draft}.${
            entry.revision}\n`;
    };
    return `\ufeffstudent,item,value,comment,name,submission,seen\n${
        usableEntries().map(row).join("")}`;
}

/** @returns {string} */
function applyCommand() {
    return `${handOver.command} --marks ~/Downloads/${handOver.sheet}`;
}

/** @returns {void} */
function showEntries() {
    const all = [...entries.values()];
    const unusable = all.filter(entry => entryValue(entry) === null).length;
    byId("entries").hidden = !all.length;
    byId("entry-count")
        .replaceChildren(make(
            "span",
            linkTo("a", {list: "entered"}, `${counted(all.length, "mark")} not applied yet`),
            unusable > 0 && tag("bad", `${unusable} cannot be used, and will be left out`),
            !storage.works &&
                tag("bad", "this browser does not keep them: download before you leave")));
    const isDownloaded = handOver.content === entriesAsSheet();
    byId("apply").hidden = !isDownloaded;
    byId("download-marks").textContent =
        handOver.sheet && !isDownloaded ? "Download the sheet again" : "Download the sheet";
    byId("apply-command").textContent = applyCommand();
    byId("apply-folder").textContent = handOver.folder && ` in ${handOver.folder}`;
}

/** @returns {void} */
function setUpEntries() {
    loadEntries();
    byId("download-marks").onclick = () => {
        // A name that is taken would be changed by the browser, and the command would be wrong.
        handOver.sheet = `marks-${new Date().toISOString().replace(/\D/g, "")}.csv`;
        handOver.content = entriesAsSheet();
        download(handOver.sheet, handOver.content);
        for (const entry of usableEntries())
            storeEntry(entryKey(entry.student, entry.item), {...entry, isSent: true});
        showEntries();
    };
    byId("discard-marks").onclick = () => {
        if (!confirm(`Discard ${counted(entries.size, "mark")} that pegmark has not applied?`))
            return;
        for (const key of [...entries.keys()]) storeEntry(key);
        location.reload();
    };
    byId("apply").append(copyButton("Copy the command", applyCommand));
    addEventListener("entrieschange", showEntries);
    addEventListener("storage", () => {
        loadEntries();
        dispatchEvent(new Event("entrieschange"));
    });
    void loadFile("report-files/.command.js").then(found => {
        Object.assign(handOver, found);
        showEntries();
    });
    showEntries();
}
