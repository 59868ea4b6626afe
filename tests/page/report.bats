#!/usr/bin/env bats
# report.html, used in Chromium and in Firefox. What is done there is in tests/report/.

load ../cli/helpers
load ../report/class

# in_both_browsers SCRIPT: each gets a copy of one graded class.
in_both_browsers() {
    local graded=$BATS_FILE_TMPDIR/graded
    if [[ ! -d $graded ]]; then
        mkdir first
        (cd first && varied_class >/dev/null)
        mv -T first "$graded" || [[ -d $graded ]]
    fi
    for browser in chromium firefox; do
        echo "in $browser"
        cp -a "$graded" $browser
        # G_DEBUG is meant for pegmark, and would end Firefox at any complaint of GTK.
        (cd $browser && PEGMARK=$PEGMARK HOME=$PWD G_DEBUG="" node "$ROOT/tests/report/$1.mjs" $browser)
    done
}

@test "the page shows sources, failures and mistakes, with students' text as text" {
    in_both_browsers reading
}

@test "marks are entered by keyboard, outlast a reload, and give the scores that the page foretold" {
    in_both_browsers marking
}

@test "two TAs and their tabs lose no entry, and choose between marks in conflict" {
    in_both_browsers sharing
}

@test "lists, search, links, the history and the focus do what a reader expects" {
    in_both_browsers moving
}

@test "a student's PDF holds their whole record and no other, and the page fits paper and a phone" {
    in_both_browsers layout
}

@test "with 2,000 students the page draws a part of them, and finds any" {
    in_both_browsers large
}
