#!/usr/bin/env bats
# Installing and packaging.

load helpers

setup() {
    static_build_only
    cd "$BATS_TEST_TMPDIR" || return
    version=$(pegmark --version | cut -d' ' -f2)
}

# The program is taken as it is: another run of tests may be using it.
make_target() {
    env -u MAKEFLAGS -u MAKELEVEL make -s -C "$ROOT" --old-file=build/pegmark "$@"
}

commands() {
    pegmark --help | awk '/^$/ { listed = 0 } listed { print $1 } /^Commands:/ { listed = 1 }'
}

# works_from PREFIX: grades a class and exports both bundles with the pegmark installed there.
works_from() {
    mkdir class
    script class/student-a 'echo hi'
    echo 'cases: [{name: greets, expect: hi, points: 7}]' >cases.yaml
    "$1/bin/pegmark" grade class
    same "$(jq '.students[0].score' results/results.json)" 7
    "$1/bin/pegmark" export student --out kit
    "$1/bin/pegmark" export gradescope --out autograder.zip
    kit/pegmark check class/student-a
    cmp kit/NOTICES.txt "$1/share/doc/pegmark/NOTICES.txt"
    unzip -p autograder.zip NOTICES.txt | cmp - kit/NOTICES.txt
}

@test "install and uninstall honour PREFIX and DESTDIR, and touch nothing else" {
    prefix="staged files/opt/my tools"
    mkdir -p "$prefix/bin"
    touch "$prefix/bin/other"
    make_target install DESTDIR="$PWD/staged files" PREFIX="/opt/my tools"
    [[ -f $prefix/share/man/man1/pegmark.1 && -f $prefix/share/doc/pegmark/docs/suite.schema.json ]]
    [[ -f $prefix/share/bash-completion/completions/pegmark ]]
    works_from "$prefix"

    make_target uninstall DESTDIR="$PWD/staged files" PREFIX="/opt/my tools"
    same "$(find "staged files" ! -type d)" "$prefix/bin/other"
}

@test "the Debian package holds a working pegmark, owned by root" {
    make_target deb
    package=$ROOT/build/pegmark_${version}_$(dpkg --print-architecture).deb
    same "$(dpkg-deb --field "$package" Version)" "$version"
    run -0 dpkg-deb --field "$package" Built-Using
    has "glibc (= "
    same "$(dpkg-deb --contents "$package" | awk '{ print $2 }' | sort -u)" root/root
    dpkg-deb --extract "$package" unpacked
    [[ -s unpacked/usr/share/doc/pegmark/copyright ]]
    works_from unpacked/usr
}

@test "the tarballs hold all that make needs, and the harness's no solution" {
    make_target dist dist-harness
    for name in pegmark pegmark-harness; do
        tar -xf "$ROOT/build/$name-$version.tar.gz"
        run -0 env -u MAKEFLAGS make -C "$name-$version" --dry-run all
        has "harness/apps/cli/main.c"
    done
    run -0 diff -rq -x build -x .git -x __pycache__ "$ROOT/tests" "pegmark-$version/tests"
    [[ -f pegmark-$version/cases.yaml && ! -e pegmark-$version/build ]]
    same "$(cd "pegmark-harness-$version" && printf '%s\n' ./* | LC_ALL=C sort | xargs)" \
        "./LICENSE ./Makefile ./harness"
}

@test "the notices cover every library that is linked" {
    read -ra linked < <(make_target --eval "linked: ; @echo \$(LIBRARIES)" linked)
    ((${#linked[@]} > 10))
    for flag in "${linked[@]}"; do
        cut -d'|' -f1 "$ROOT/harness/apps/packaging/libraries" | tr ' ' '\n' | grep -Fx -- "${flag#-l}"
    done
    run -1 grep "was not on the machine" "$ROOT/build/NOTICES.txt"
}

@test "the notices make no offer in anyone's name" {
    run -0 sed '/^========/q' "$ROOT/build/NOTICES.txt"
    has "make dist-lgpl"
    lacks "three years"
    lacks "will give you"
}

# A stand-in for the archive, which has the source of every package but those that match $1.
# shellcheck disable=SC2016 # The scripts expand these.
stand_in_for_apt() {
    mkdir -p bin gathered
    script bin/apt-cache 'echo "any | 1 | http://archive.invalid stable/main amd64 Packages"'
    script bin/apt-get 'for last; do :; done
        case $last in update) ;; '"$1"') exit 100 ;; *) touch "$last" ;; esac'
    PATH=$PWD/bin:$PATH
}

@test "the LGPL's materials are the linked versions' sources, and checkers that link again" {
    stand_in_for_apt nothing
    "$ROOT/harness/apps/packaging/gather-sources" gathered "$ROOT/cases/chess/checker"
    same "$(cd gathered/libraries && printf '%s\n' * | cut -d= -f1 | xargs)" \
        "acl elfutils glib2.0 glibc libcsv libseccomp nettle"
    [[ -f gathered/libraries/glibc=$(dpkg-query --show --showformat '${source:Version}' libc6-dev) ]]
    g++ -static -o checker gathered/checkers/checker/*.o
    run -1 grep -rl '#include' gathered/checkers
}

@test "a source that the archive has dropped is named, with what to do" {
    stand_in_for_apt 'nettle=*'
    run -1 "$ROOT/harness/apps/packaging/gather-sources" gathered
    has "did not give nettle="
    has "apt-get install nettle-dev"
}

@test "each command has an example, and a clean man page with all its options" {
    make_target build/man/pegmark.1
    for command in "" $(commands); do
        run -0 pegmark ${command:+"$command"} --help
        has $'Example:\n  '
        options=$(printed | grep -oE -- '--[a-z-]+')
        LC_ALL=C MANWIDTH=200 run -0 --separate-stderr \
            man --warnings --local-file "$ROOT/build/man/pegmark${command:+-$command}.1"
        same "${stderr:-}" ""
        for word in $options SYNOPSIS EXAMPLES; do
            has "$word"
        done
    done
}

@test "bash completes commands, options and their choices" {
    # shellcheck source=../../harness/apps/packaging/completion.bash
    source "$ROOT/harness/apps/packaging/completion.bash"
    offers() {
        COMP_WORDS=("$PEGMARK" "$@")
        COMP_CWORD=$#
        _pegmark "$PEGMARK" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
        echo "${COMPREPLY[*]}"
    }
    same "$(offers ch)" check
    same "$(offers check --rev)" --reveal
    same "$(offers check --format j)" "json junit"
    same "$(offers check --format = ta)" tap
    same "$(offers export "")" "student page gradescope"
    same "$(offers check --suite "")" ""
    same "$(offers check "")" ""
}
