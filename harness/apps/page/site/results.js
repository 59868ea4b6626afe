// Draws a result, with the class report's parts. Every verdict and sum in it is the grader's.
"use strict";

/**
 * @typedef {{name: string, hidden: boolean, verdict: string, words: string, score: ?number,
 *     max_score: number, extra_credit?: boolean, failure?: Failure, caveats?: string[],
 *     mistake?: string}} CaseResult
 * @typedef {{rule: string, file: ?string, line: ?number, penalty: number, review: boolean,
 *     message: ?string, code?: string}} RuleFinding
 * @typedef {{score: ?number, max_score: number, due: number, error?: string, cases: CaseResult[],
 *     build_message?: string, build_diagnosis?: string, program: ?string, notes: string[],
 *     warnings: string[], findings: RuleFinding[], manual_points?: number,
 *     compiler: ?string, doubt?: string}} Result
 * @typedef {{name: string, languages: string, not_run: Record<string, string>,
 *     limits: string[], runs_cases: boolean, packs: object}} Assignment  what the tab reads of
 *     suite.json
 */

/** @type {(text: string) => HTMLElement} Something that the browser, not the program, may be behind. */
function caveatView(text) {
    return make("p.caveat.warn", ...sentence(text));
}

/** @type {(graded: CaseResult, earlier: CaseResult[], assignment: Assignment) => HTMLElement} */
function caseView(graded, earlier, assignment) {
    const {name, verdict, failure, mistake, caveats = []} = graded;
    const isSkipped = verdict === "not-run";
    const reason = graded.hidden                ? "Hidden: it is run when your work is graded." :
        Object.hasOwn(assignment.not_run, name) ? assignment.not_run[name] :
                                                  "";
    const twin = mistake && earlier.find(other => other.mistake === mistake);
    const line = [
        make("b", name),
        tag(verdict === "pass" ? "good" :
                isSkipped      ? "plain" :
                                 "bad",
            graded.words),
        make(
            "small", `${isSkipped ? "–" : graded.score} / ${graded.max_score}`,
            graded.extra_credit && ", extra credit"),
        make(
            "small",
            isSkipped ? reason :
                twin  ? `The same mistake as in ${twin.name}` :
                        failure?.description),
    ];
    if (!failure) return make("p.passed", ...line);
    const view = disclosure(line, () => [...failureView(failure), ...caveats.map(caveatView)]);
    if (!earlier.some(other => other.failure)) openNow(view);
    return view;
}

/** @type {(finding: RuleFinding) => HTMLElement} */
function findingView({rule, file, line, penalty, review, message, code}) {
    return make(
        "p",
        penalty ? tag("bad", `−${penalty}`) :
                  tag("warn", review ? "for staff review" : "no further points taken"),
        make("b", rule), file && ` at ${file}:${line}`, ": ", ...sentence(message ?? ""),
        code && make("br"), code && make("code", code));
}

/** @type {(result: Result) => string} */
function headline({score, max_score, error, build_message, cases}) {
    if (error || cases.every(({verdict}) => verdict === "not-run")) return "Nothing was checked";
    if (cases.some(({verdict}) => verdict === "no-submission")) return "That is not a program";
    if (build_message) return "Your program does not build";
    return `${score} / ${max_score} on the cases that ran`;
}

/** @type {(result: Result, assignment: Assignment, remarks: Set<string>) => Child[]} */
function summaryView(result, assignment, remarks) {
    const {score, max_score, error, build_message, cases} = result;
    const skipped = cases.filter(({verdict}) => verdict === "not-run");
    const hasRun = !error && !build_message && skipped.length < cases.length;
    const share = make("span");
    share.style.width = `${max_score ? 100 * (score ?? 0) / max_score : 0}%`;
    const isCompilers =
        !!result.compiler && /\b(error|undefined reference)\b/.test(build_message ?? "");
    return [
        make("h2", headline(result)),
        hasRun && make("div.meter", share),
        error && make("p", ...sentence(error)),
        result.build_diagnosis && make("p", ...sentence(result.build_diagnosis)),
        isCompilers ? quotation("The compiler says", build_message) :
                      build_message && make("pre", build_message),
        ...result.findings.map(findingView),
        quotation("Compiler warnings", result.warnings.join("\n")),
        ...result.notes.map(note => make("p", ...sentence(note))),
        hasRun && result.doubt && caveatView(result.doubt),
        ...error ? [] : [...remarks, ...assignment.limits].map(caveatView),
        make(
            "p.faint", hasRun && result.program && `Ran ${result.program}. `,
            hasRun && skipped.length > 0 && `${counted(skipped.length, "case")} did not run here. `,
            !!result.manual_points &&
                `Staff award up to ${counted(result.manual_points, "more point")}. `,
            isCompilers &&
                "This page's compiler is not the grader's, and now and then they disagree. ",
            "The course's grader decides your grade."),
    ];
}
