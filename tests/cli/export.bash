# shellcheck shell=bash
# Shared by the tests of the student kit and of the Gradescope zip.

# A suite in course/ whose reference shouts its input. Standard input adds to the public case.
course() {
    mkdir -p course
    script course/solution.sh 'tr a-z A-Z # REFERENCE-MARKER'
    echo 'first-hidden-marker' >course/secret.in
    echo 'FIRST-HIDDEN-MARKER' >course/secret.ans
    cat >course/hidden.yaml <<'END'
cases:
  - {name: far, points: 3, input_file: secret.in, expect_file: secret.ans, hint: marker of a hint}
END
    cat >course/cases.yaml <<'END'
# A marker in a comment.
name: Shout
reference: solution.sh
hidden_file: hidden.yaml
cases:
  - {name: near, hidden: true, points: 2, input: second-hidden-marker, expect: SECOND-HIDDEN-MARKER}
  - name: public
    input: hello
    expect: HELLO
END
    cat >>course/cases.yaml
    script right 'tr a-z A-Z'
}

kit() {
    pegmark export student --suite course/cases.yaml --out kit "$@"
}

# Unpacks the zip as Gradescope does, into ./autograder.
autograder() {
    pegmark export gradescope --suite course/cases.yaml --out autograder.zip "$@"
    mkdir -p autograder/{source,submission,results}
    unzip -q autograder.zip -d autograder/source
    cp autograder/source/run_autograder autograder/
}

# grade [WRAPPER...]: leaves results.json in $output.
grade() {
    "$@" autograder/run_autograder
    run -0 cat autograder/results/results.json
}
