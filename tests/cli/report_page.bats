#!/usr/bin/env bats
# report.html, used in a headless browser.

load helpers

HOSTILE='</script><img src=x onerror=window.hacked=1><!--'

# student NAME LINE: a submission that prints LINE.
student() {
    printf '#!/bin/sh\necho "%s"\n' "$2" >"class/$1"
    chmod +x "class/$1"
}

graded_class() {
    static_build_only
    cat >cases.yaml <<'YAML'
name: <i>Goodbye</i>
cases:
  - {name: <u>exit</u>, expect: Exiting..., points: 5}
YAML
    mkdir class
    student "<img src=x onerror=hacked=1>" "$HOSTILE"
    student Ünïcode Exiting...
    for letter in a b c d e f g h; do
        student "student-$letter" Exiting.
    done
    pegmark grade class
}

# browse < SCRIPT: runs the script in the page, and leaves what it returns in $output as JSON.
browse() {
    {
        cat results/report.html
        cat <<JS
<script>
const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(element => element.textContent);
const after = (target, event) => new Promise(done => target.addEventListener(event, done));
(async () => { $(cat) })().catch(String).then(value => {
    document.body.textContent = "RETURNED " + encodeURIComponent(JSON.stringify(value));
});
</script>
JS
    } >page.html
    local as_root=()
    ((EUID != 0)) || as_root=(--no-sandbox)
    HOME=$PWD chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync \
        --disable-background-networking --disable-component-update "${as_root[@]}" \
        --user-data-dir="$PWD/profile" --virtual-time-budget=60000 \
        --dump-dom "file://$PWD/page.html" >page.dom
    output=$(grep -o 'RETURNED [^<]*' page.dom)
    output=${output#RETURNED }
    output=$(printf '%b' "${output//%/\\x}")
}

@test "the page sums up, sorts, searches and shows diffs, with students' text as text" {
    graded_class
    browse <<'JS'
        const names = () => texts("#student-rows a");
        const type = text => {
            all("#search")[0].value = text;
            all("#search")[0].dispatchEvent(new Event("input"));
        };
        const seen = {
            title: document.title,
            histogram: texts("#histogram button > :first-child"),
            cases: texts("#cases button"),
            warnings: texts("#warnings p"),
            mistakes: texts("#mistake-list summary"),
        };
        all("#student-columns th")[2].click();
        all("#student-columns th")[2].click();
        seen.best = names()[0];
        type("unicode");
        seen.found = names();
        all("#cases button")[0].click();
        seen.failing = names().length;

        type("onerror");
        all("#student-rows a")[0].click();
        await after(window, "hashchange");
        while (!all("dialog .diff").length)
            await after(all("dialog details")[0], "toggle");
        seen.diff = texts("dialog[open] .diff td");
        seen.injected = [all("img, u, h1 i").length, window.hacked];
        return seen;
JS
    json .title '<i>Goodbye</i>'
    json .histogram '["9","","","","","1"]'
    json .cases '["<u>exit</u>1/10 10%"]'
    json '.warnings | map(contains("8 of 10 students fail <u>exit</u> in the same way"))' '[true]'
    json '.mistakes[0] | startswith("8 students print Exiting. on line 1 instead of Exiting...")' true
    json .best Ünïcode
    json .found '["Ünïcode"]'
    json .failing 9
    json '.diff[0:3] | join("|")' "1|Exiting...|$HOSTILE"
    json .injected '[0,null]'
}

@test "with 2,000 students the page draws a part of them, and finds any" {
    graded_class
    # The page's own data with one student repeated, which spares grading them all.
    python3 - >large.html <<'PYTHON'
import json
head, mark, rest = open("results/report.html").read().partition('type="application/json">')
data, end = json.JSONDecoder().raw_decode(rest)
first = json.dumps(next(one for one in data["students"] if one["student"] == "student-a"))
data["students"] += [json.loads(first.replace("student-a", f"copy-{i}")) for i in range(1, 1991)]
print(head + mark + json.dumps(data).replace("<", "\\u003c") + rest[end:])
PYTHON
    mv large.html results/report.html
    browse <<'JS'
        const seen = [texts("#student-count")[0], all("#student-rows a").length];
        all("#student-rows .action")[0].click();
        seen.push(all("#student-rows a").length);
        all("#search")[0].value = "copy-1990";
        all("#search")[0].dispatchEvent(new Event("input"));
        return [...seen, texts("#student-rows a")];
JS
    json . '["2000 of 2000",200,2000,["copy-1990"]]'
}
