#include "report/cause_json.h"

#include "base/text.h"
#include "grade/result/difference_cause.h"

json_t *cause_to_json(const Cause *cause)
{
    return json_pack("{ss ss* ss* ss* ss* ss*}", "kind", cause_kind_name(cause->kind), "subject",
                     cause->subject, "detail", cause->detail, "remark", cause->remark, "place",
                     cause->place, "origin", cause->origin);
}

static const char *string_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

// The file may have been edited, so its strings are made safe again.
static char *member_of(const json_t *cause, const char *key)
{
    const char *string = string_at(cause, key);
    return string ? text_from_bytes(slice_of_string(string), SIZE_MAX) : NULL;
}

static void mark_what_differs(Row *row)
{
    Slice expected = slice_of_string(row->expected.text),
          actual = slice_of_string(row->actual.text);
    size_t start = text_character_start(expected, slice_shared_start(expected, actual));
    size_t tail = slice_shared_end(slice_from(expected, start), slice_from(actual, start));
    while (tail > 0 &&
           text_character_start(expected, expected.length - tail) < expected.length - tail)
        tail--;
    row->expected.mark_start = row->actual.mark_start = start;
    row->expected.mark_end = expected.length - tail;
    row->actual.mark_end = actual.length - tail;
}

void cause_read_into(Failure *failure, const json_t *object)
{
    const json_t *cause = json_object_get(object, "cause");
    Difference *difference = failure->difference;
    if (cause) {
        failure->cause = (Cause){cause_kind_named(string_at(cause, "kind")),
                                 member_of(cause, "subject"),
                                 member_of(cause, "detail"),
                                 member_of(cause, "remark"),
                                 member_of(cause, "place"),
                                 member_of(cause, "origin")};
    } else if (difference && difference->rows->len > 0 &&
               g_strcmp0(string_at(object, "verdict"), verdict_name(VERDICT_WRONG_OUTPUT)) == 0) {
        Row *row = difference->rows->pdata[0];
        if (row->kind == ROW_CHANGED)
            mark_what_differs(row);
        failure->cause = difference_cause(difference);
    }
}
