// A failure as the pages draw it. The types in assets/parts.js describe this JSON.
#include "report/draw.h"
#include "report/json.h"

// The text before, in and after the mark.
static json_t *side_to_json(const RowSide *side)
{
    if (!side->text)
        return json_null();
    return json_pack("[s% s% s]", side->text, side->mark_start, side->text + side->mark_start,
                     side->mark_end - side->mark_start, side->text + side->mark_end);
}

static json_t *row_to_json(const void *data)
{
    const Row *row = data;
    if (row->kind == ROW_GAP)
        return json_null();
    if (row->kind == ROW_SAME)
        return json_pack("[I s]", (json_int_t)row->line, row->actual.text);
    return json_pack("{sI so so sb ss*}", "line", (json_int_t)row->line, "expected",
                     side_to_json(&row->expected), "actual", side_to_json(&row->actual), "blanks",
                     row_needs_visible_blanks(row), "note", row->note);
}

static json_t *piece_to_json(const void *data)
{
    const DialoguePiece *piece = data;
    return json_pack("[I b s]", (json_int_t)piece->line, piece->typed, piece->text);
}

json_t *failure_to_page_json(const Failure *failure)
{
    json_t *object = failure_to_json(failure);
    const Difference *difference = failure->difference;
    if (difference) {
        json_object_set_new(object, "rows", json_list(difference->rows, row_to_json));
        json_object_set_new(object, "more",
                            json_integer((json_int_t)(difference->count - difference->shown)));
        if (difference->shows_input)
            json_object_set_new(object, "shows_input", json_true());
    }
    if (failure->dialogue)
        json_object_set_new(object, "dialogue", json_list(failure->dialogue, piece_to_json));
    return object;
}
