#!/usr/bin/env bats
# `pegmark export page`, and installing its runtime.

load ../cli/helpers

packs() {
    find site -name '*.pack' -printf '%f\n' | cut -d- -f1 | LC_ALL=C sort | xargs
}

# suite_text: all that the site says of the suite, decoded.
suite_text() {
    jq -r '(del(.files) | tojson), (.files | keys[], (.[] | @base64d))' site/suite.json
}

make_target() {
    env -u MAKEFLAGS -u MAKELEVEL make -s -C "$ROOT" --old-file=build/pegmark --old-file=page "$@"
}

@test "the site holds the kit's suite, the runtime, and nothing else" {
    pegmark export page --suite "$GREAT13" --out site
    pegmark export student --suite "$GREAT13" --out kit
    same "$(jq -r '.files | keys[]' site/suite.json)" \
        "$(cd kit && find cases* -type f | LC_ALL=C sort)"
    for name in $(jq -r '.files | keys[]' site/suite.json); do
        jq -r --arg name "$name" '.files[$name]' site/suite.json | base64 -d | cmp - "kit/$name"
    done
    for file in site/*; do
        name=${file#site/}
        [[ $name != python-*.pack ]] || name=python$(jq -r .python site/suite.json | cut -d. -f1,2).pack
        [[ $name == suite.json ]] || cmp "$file" "$ROOT/build/page/${name/-*.pack/.pack}"
    done
}

@test "a hidden case is only named, and a leak stops the export" {
    printf 'the hidden answer\nin two lines\n' >answer.txt
    cat >cases.yaml <<'END'
cases:
  - {name: open, expect: hello}
  - {name: closed, hidden: true, input: the hidden question, expect_file: answer.txt}
END
    pegmark export page --out site
    run -0 suite_text
    has closed
    lacks "the hidden"

    sed -i 's/expect: hello/&, files: [answer.txt]/' cases.yaml
    run -2 pegmark export page --out leaky
    has "no page was written, since it would give away 1 secret"
    [[ ! -e leaky ]]
}

@test "a site carries only the languages that its suite allows, and loses those of an earlier one" {
    one_case
    run -0 pegmark export page --out site
    has "allows Java, which the page cannot run"
    same "$(packs)" "c++ clang grader python"
    for row in "c:clang grader" "c++:c++ clang grader" "python:grader python" "java:grader"; do
        one_case
        echo "languages: [${row%:*}]" >>cases.yaml
        run -0 pegmark export page --out site
        same "$(packs)" "${row#*:}"
    done
    has "will not run the case only, which needs Java"
}

@test "staff are told first of the cases that the page cannot run, and their checker stays out" {
    run -0 pegmark export page --suite "$ROOT/cases/chess/cases.yaml" --out site
    [[ ${lines[0]} == *"the page will not run the case "*", which needs a checker" ]]
    [[ ${lines[-1]} == "Wrote the page to site."* ]]
    run -0 suite_text
    lacks checkers/

    run -0 pegmark export page --suite "$ROOT/cases/stack/cases.yaml" --out site
    has "Stack.StartsEmpty, which needs a unit test framework"
    run -0 pegmark export page --suite "$ROOT/cases/guess/cases.yaml" --out site
    has "middle, which needs an interactor"
    cat >cases.yaml <<'END'
cases:
  - {name: tidy, expect: ok, memory_check: true}
  - {name: bonus, needs: [tidy]}
END
    run -0 pegmark export page --out site
    has "tidy, which needs a memory check"
    has "bonus, which needs another case that is left out"

    one_case
    echo "run: ruby main.rb" >>cases.yaml
    run -0 pegmark export page --out site
    has "will not run the case only, which needs a shell command"
}

@test "without its runtime, export says how to get it" {
    one_case
    cp "$PEGMARK" alone
    run -3 ./alone export page --out site
    has "install the package pegmark-page, or run \`make page\`"
    [[ ! -e site ]]
    mkdir old
    echo 0.0.1 >old/VERSION
    run -3 ./alone export page --out site --runtime old
    has "is for another version of pegmark"
    ./alone export page --out site --runtime "$ROOT/build/page"
}

@test "make install and the second Debian package carry the runtime and its notices" {
    one_case
    make_target install PREFIX="$PWD/my tools"
    make_target deb deb-page
    version=$(pegmark --version | cut -d' ' -f2)
    for package in "$ROOT"/build/pegmark{,-page}_"$version"_*.deb; do
        dpkg-deb --extract "$package" unpacked
    done
    for prefix in "my tools" unpacked/usr; do
        "$prefix/bin/pegmark" export page --out site
        cmp site/NOTICES.txt unpacked/usr/share/doc/pegmark-page/copyright
    done
    while read -r name _; do
        grep -qi "^======== .*$name" site/NOTICES.txt
    done < <(grep -v '^#' "$ROOT/harness/apps/page/libraries/sources")
    make_target uninstall PREFIX="$PWD/my tools"
    same "$(find "my tools" ! -type d)" ""
}

@test "a page does not replace a kit, nor a kit a page" {
    one_case
    pegmark export student --out kit
    pegmark export page --out site
    run -2 pegmark export page --out kit
    has "kit is neither an empty folder nor an earlier page"
    run -2 pegmark export student --out site
    [[ -x kit/pegmark && -f site/index.html ]]
}
