#include "ui/widgets/field.h"

#include <stdio.h>
#include <string.h>

#include <unicode/utf8.h>

void field_set(struct field *field, const char *text)
{
    snprintf(field->text, sizeof field->text, "%s", text);
    field->cursor = strlen(field->text);
    field->selected = true;
}

static size_t character_before(const char *text, size_t at)
{
    while (at > 0 && U8_IS_TRAIL(text[--at]))
        continue;
    return at;
}

static size_t character_after(const char *text, size_t at)
{
    return text[at] ? at + text_next(text + at, SIZE_MAX).bytes : at;
}

static size_t word_before(const char *text, size_t at)
{
    while (at > 0 && strchr(" /", text[at - 1]))
        at--;
    while (at > 0 && !strchr(" /", text[at - 1]))
        at--;
    return at;
}

static void erase(struct field *field, size_t start, size_t end)
{
    memmove(field->text + start, field->text + end, strlen(field->text + end) + 1);
    field->cursor = start;
}

static void insert(struct field *field, int code)
{
    char encoded[TEXT_MAX_BYTES];
    size_t size = text_encode(code, encoded), length = strlen(field->text);
    if (length + size >= sizeof field->text)
        return;
    char *at = field->text + field->cursor;
    memmove(at + size, at, length - field->cursor + 1);
    memcpy(at, encoded, size);
    field->cursor += size;
}

static bool edit(struct field *field, int key)
{
    const char *text = field->text;
    size_t at = field->cursor;
    if (key == PRESS_LEFT || key == PRESS_CONTROL('B'))
        field->cursor = character_before(text, at);
    else if (key == PRESS_RIGHT || key == PRESS_CONTROL('F'))
        field->cursor = character_after(text, at);
    else if (key == PRESS_HOME || key == PRESS_CONTROL('A'))
        field->cursor = 0;
    else if (key == PRESS_END || key == PRESS_CONTROL('E'))
        field->cursor = strlen(text);
    else if (key == PRESS_BACKSPACE)
        erase(field, character_before(text, at), at);
    else if (key == PRESS_DELETE || key == PRESS_CONTROL('D'))
        erase(field, at, character_after(text, at));
    else if (key == PRESS_CONTROL('W'))
        erase(field, word_before(text, at), at);
    else if (key == PRESS_CONTROL('U'))
        erase(field, 0, at);
    else if (key == PRESS_CONTROL('K'))
        erase(field, at, strlen(text));
    else
        return false;
    return true;
}

bool field_take(struct field *field, struct event event)
{
    bool printable = event.key >= ' ' && event.key != PRESS_BACKSPACE && event.key < PRESS_UP;
    if (event.kind == EVENT_PASTE || (event.kind == EVENT_KEY && printable)) {
        if (field->selected)
            erase(field, 0, strlen(field->text));
        insert(field, printable ? event.key : ' ');
    } else if (event.kind != EVENT_KEY || !edit(field, event.key)) {
        return false;
    }
    field->selected = false;
    return true;
}

void field_draw(const struct field *field, struct rect row)
{
    size_t start = text_excess(field->text, field->cursor, row.width - 1);
    struct rect cursor = row;
    cut_left(&cursor, text_width_of(field->text + start, field->cursor - start));
    draw_span(&row, field->selected ? ROLE_TEXT | STYLE_REVERSE : ROLE_TEXT, field->text + start,
              SIZE_MAX);
    draw_cursor(cursor);
}
