#include "author/yaml_losses.h"

#define COMMENT "YAML took everything from the # on for a comment; put the text in 'single quotes'"

static Slice text_after(const Document *document, const Node *node)
{
    return (Slice){document->text.data + node->end, document->text.length - node->end};
}

static size_t count_blanks(Slice line)
{
    size_t count = 0;
    while (count < line.length && g_ascii_isspace(line.data[count]))
        count++;
    return count;
}

// The comment that `line` consists of, or an empty slice.
static Slice comment_of(Slice line)
{
    size_t blanks = count_blanks(line);
    bool is_comment = blanks < line.length && line.data[blanks] == '#';
    return (Slice){line.data + blanks, is_comment ? line.length - blanks : 0};
}

static Slice comment_after_bare_text(const Document *document, const Node *text)
{
    Slice rest = text_after(document, text), line = {rest.data, 0};
    if (text->style == STYLE_PLAIN)
        slice_next_line(&rest, &line);
    return comment_of(line);
}

// Whether the next line after a block is a comment that is indented like a row of it.
static bool has_commented_row(const Document *document, const Node *key, const Node *text)
{
    Slice rest = text_after(document, text), line;
    return (text->style == STYLE_LITERAL || text->style == STYLE_FOLDED) &&
           text->start > key->start && slice_next_line(&rest, &line) &&
           comment_of(line).length > 0 && count_blanks(line) >= key->place.column;
}

const char *yaml_loss_certain(const Document *document, const Node *map, const char *key)
{
    const Node *text = node_get(map, key);
    if (!text)
        return NULL;
    Slice comment = comment_after_bare_text(document, text);
    if (comment.length > 1 && !g_ascii_isspace(comment.data[1]))
        return COMMENT;
    if (has_commented_row(document, node_key(map, key), text))
        return "YAML took a row that starts with # for a comment, since it is indented less than "
               "the first row; write |2 in place of |, or keep the text in a file";
    if (text->anchored && !text->aliased && text->style == STYLE_PLAIN)
        return "YAML took the first word for an anchor, since it starts with &; put the text in "
               "'single quotes'";
    return NULL;
}

static bool is_all_indented(Slice text)
{
    bool has_content = false;
    for (Slice line; slice_next_line(&text, &line);) {
        size_t blanks = count_blanks(line);
        if (blanks == 0 && line.length > 0)
            return false;
        has_content |= blanks < line.length;
    }
    return has_content;
}

static size_t count_filled_lines(Slice text)
{
    size_t count = 0;
    for (Slice line; slice_next_line(&text, &line);)
        count += count_blanks(line) < line.length;
    return count;
}

const char *yaml_loss_possible(const Document *document, const Node *map, const char *key,
                               Slice printed)
{
    const Node *text = node_get(map, key);
    if (!text)
        return NULL;
    Slice typed = {document->text.data + text->start, text->end - text->start};
    Slice loaded = {text->text, text->length};
    size_t header_lines = text->style == STYLE_FOLDED;
    if (comment_after_bare_text(document, text).length > 0)
        return COMMENT;
    if (text->style != STYLE_LITERAL &&
        count_filled_lines(typed) > count_filled_lines(loaded) + header_lines)
        return "YAML joined the lines of this text into one; write them beneath a |";
    if (text->style != STYLE_QUOTED && is_all_indented(printed) && !is_all_indented(loaded))
        return "YAML dropped the blanks with which every line starts; write the text beneath |2 "
               "or in quotes, or keep it in a file";
    return NULL;
}
