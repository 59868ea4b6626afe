#include "grade/result/student_view.h"

#include "base/lists.h"

typedef struct {
    CaseResult graded;
    Failure failure;
} ShownCase;

struct StudentView {
    Result content; // only `cases` is its own, and holds ShownCase
};

StudentView *student_view_new(const Result *result, Disclosure disclosure)
{
    StudentView *view = g_new(StudentView, 1);
    view->content = *result;
    view->content.cases = strings_new();
    if (disclosure != SHOW_EVERYTHING)
        view->content.program_in_doubt = NULL;
    FOR_EACH (const CaseResult *, graded, result->cases) {
        ShownCase *shown = g_new(ShownCase, 1);
        bool is_explained = graded->failure && (!graded->hidden || disclosure != SHOW_PUBLIC);
        *shown = (ShownCase){*graded, is_explained ? *graded->failure : (Failure){0}};
        shown->graded.failure = is_explained ? &shown->failure : NULL;
        if (disclosure != SHOW_EVERYTHING)
            shown->failure.staff_note = shown->failure.interactor_input = NULL;
        g_ptr_array_add(view->content.cases, shown);
    }
    return view;
}

void student_view_free(StudentView *view)
{
    g_ptr_array_unref(view->content.cases);
    g_free(view);
}

const Result *student_view_content(const StudentView *view)
{
    return &view->content;
}
