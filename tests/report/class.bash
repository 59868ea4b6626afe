# shellcheck shell=bash
# A class with something of everything that the report shows, as a download from Moodle.

# doubler NAME_ID DECLARATION STATEMENT: a C program that doubles each number that it is typed.
doubler() {
    mkdir -p "class/$1_assignsubmission_file"
    cat >"class/$1_assignsubmission_file/main.c" <<C
#include <stdio.h>
/* A comment on two lines:
   </script><img src=x onerror="window.hacked=1"> */
$2
int main(void) {
    int n;
    while (printf("Number: "), scanf("%d", &n) == 1) {
        $3
        printf("twice that is  %d, and this line is wider than a phone\n", 2 * n);
    }
    puts("Bye");
    return 0; // the last of $1
}
C
}

varied_class() {
    cat >cases.yaml <<'YAML'
name: <i>Doubling</i>
reference: reference.c
manual: [{name: style, points: 10, description: Names and comments}]
late: {per_day: 12.5%, most: 40%}
rules: [{name: no-globals, forbid: [global], penalty: 5, penalize_if_named: bad}]
cases:
YAML
    for number in {1..13}; do
        printf '  - {name: case-%d, input: "%d\\n%d", expect_file: %d.ans}\n' \
            "$number" "$number" $((number + 1)) "$number"
    done >>cases.yaml
    echo '  - {name: <u>long</u>, input_file: long.in, expect_file: long.ans, hidden: true}' >>cases.yaml
    { yes 1 | head -n 1500 && echo 987654; } >long.in
    doubler "Sample Søren_1" "int cells;" ""
    cp class/*_1_*/main.c reference.c
    sed -i 's/$/\r/' class/*_1_*/main.c
    doubler "Sample Đào_2" "" "if (n > 13) *(volatile int *)0 = n;"
    doubler "Zoë Sample Müller_3" "" "missing = 1;"
    doubler "Sample Slater_4" '#define printf(...) 0
#define puts(text)' ""
    doubler "Sample Twin_5" "int bad;" "if (n == 3) puts(\"use \`n\` <b>here</b>\");"
    doubler "Sample Twin_6" "int other;" "if (n == 3) puts(\"use \`n\` <b>here</b>\");"
    doubler "=<img src=x onerror=hacked=1>_7" "" ""
    pegmark record
    printf '%s\n' student,item,value,comment 7,style,9,Tidy 7,late,1, 6,no-globals,0, >first.csv
    pegmark grade class --marks first.csv
}
