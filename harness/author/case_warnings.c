#include "author/case_warnings.h"

void remark_unsteady(Summary *summary, const Case *test, Assessment *second)
{
    Remark *remark = summary_add_finding(
        summary, "unsteady", test,
        "A second run of the reference, a second later, differs from the first: %s. Fix its random "
        "seed, or leave what varies out with `ignore_lines` or `replace`.",
        second->reason);
    remark->difference = g_steal_pointer(&second->difference);
}

bool remark_if_silence_passes(Summary *summary, Reference *reference, const Case *test,
                              GError **error)
{
    g_autoptr(GBytes) nothing = bytes_from_string("");
    Outcome silence = {
        .end = END_EXIT, .output = nothing, .errors = nothing, .files = (FileSet *)test->run.files};
    g_auto(Assessment) assessment = {0};
    if (!reference_assess(reference, test, &silence, &assessment, error))
        return false;
    if (!assessment.reason)
        summary_add_finding(summary, "passes-silence", test,
                            "A program that prints nothing passes this case. Give it an input "
                            "that leads to some output, or make its comparison stricter.");
    return true;
}
