#include "ui/overlays/form.h"

#include <string.h>

#include "ui/app.h"
#include "ui/overlays/page.h"
#include "ui/widgets/field.h"

enum { FORM_WIDTH = 76, LABEL_WIDTH = 14, HELP_ROWS = 3 };

struct open_form {
    struct overlay overlay;
    const struct form *form;
    struct ts_recipe recipe;
    const struct ts_option *option; /* the one being edited */
    struct field field;
    struct ts_error error;
};

static size_t list_options(const struct open_form *open,
                           const struct ts_option *shown[TS_MAX_OPTIONS])
{
    const struct form *form = open->form;
    size_t count = 0;
    for (const struct ts_option *option = ts_options; option->name; option++)
        if (form->groups >> option->group & 1 && (!form->shows || form->shows(option)) &&
            ts_recipe_fits(&open->recipe, option))
            shown[count++] = option;
    return count;
}

static size_t place_of(const struct ts_option *option, const struct ts_option *const *shown,
                       size_t count)
{
    size_t place = 0;
    while (place + 1 < count && shown[place] != option)
        place++;
    return place;
}

static const char *choice_at(const struct ts_option *option, size_t index)
{
    static const char *const flag_choices[] = {"no", "yes", NULL};
    if (!option->syntax)
        return flag_choices[index];
    return option->choice ? option->choice(index) : NULL;
}

static void draw_choices(struct rect row, const struct ts_option *option, const char *value)
{
    for (size_t index = 0; choice_at(option, index); index++) {
        const char *choice = choice_at(option, index);
        draw_next(&row, strcmp(choice, value) == 0 ? ROLE_FOCUS | STYLE_UNDERLINE : ROLE_DIM, "%s",
                  choice);
        cut_left(&row, 2);
    }
}

static void draw_option(const struct open_form *open, const struct ts_option *option,
                        struct rect row)
{
    enum { VALUE_WIDTH = 20 };
    bool editing = option == open->option;
    char value[TS_VALUE_SIZE];
    ts_option_format(option, &open->recipe, value);
    const char *shown = editing ? open->field.text : value;

    struct rect label = column_left(&row, LABEL_WIDTH + 3);
    draw_marker(&label, editing, true);
    draw_text(label, editing ? ROLE_TEXT | STYLE_BOLD : ROLE_TEXT, option->name);
    struct rect entry = row;
    if (choice_at(option, 0) && text_width(shown) < VALUE_WIDTH) {
        entry = column_left(&row, VALUE_WIDTH);
        draw_choices(row, option, shown);
    }
    if (!*shown)
        draw_text(entry, ROLE_DIM, "automatic");
    if (editing)
        field_draw(&open->field, entry);
    else
        draw_text(entry, ROLE_TEXT, value);
}

static void draw_form(struct overlay *overlay, struct rect body, struct rect sentence)
{
    (void)sentence;
    const struct open_form *open = (struct open_form *)overlay;
    const struct ts_option *shown[TS_MAX_OPTIONS];
    size_t count = list_options(open, shown), place = place_of(open->option, shown, count);
    struct rect inside =
        draw_dialog(body, FORM_WIDTH, (int)count + HELP_ROWS + 3, open->form->title, "");

    struct rect help = cut_bottom(&inside, TS_MIN(HELP_ROWS, inside.height / 2));
    cut_bottom(&inside, inside.height > (int)count);
    if (open->error.status != TS_OK)
        draw_paragraph(&help, ROLE_ERROR, open->error.message);
    else
        draw_paragraph(&help, ROLE_DIM,
                       phrase("--%s: %s", open->option->name, open->option->help).text);
    inside.x--;
    size_t first = place - TS_MIN(place, (size_t)TS_MAX(inside.height - 1, 0));
    for (size_t index = first; index < count && !rect_is_empty(inside); index++)
        draw_option(open, shown[index], cut_top(&inside, 1));
}

static void edit_option(struct open_form *open, const struct ts_option *option)
{
    char value[TS_VALUE_SIZE];
    ts_option_format(option, &open->recipe, value);
    open->option = option;
    field_set(&open->field, value);
}

static bool commit(struct open_form *open)
{
    char value[TS_VALUE_SIZE];
    ts_option_format(open->option, &open->recipe, value);
    return strcmp(value, open->field.text) == 0 ||
           ts_option_set(open->option, &open->recipe, open->field.text, &open->error) == TS_OK;
}

static void move(struct open_form *open, int direction)
{
    if (!commit(open))
        return;
    const struct ts_option *shown[TS_MAX_OPTIONS];
    size_t count = list_options(open, shown);
    if (count)
        edit_option(open,
                    shown[step_round(place_of(open->option, shown, count), direction, count)]);
}

/* Returns false if the option has no choices, or other text is being edited. */
static bool change_choice(struct open_form *open, int direction)
{
    size_t count = 0, place = SIZE_MAX;
    for (; choice_at(open->option, count); count++)
        if (strcmp(choice_at(open->option, count), open->field.text) == 0)
            place = count;
    if (count == 0 || (place == SIZE_MAX && *open->field.text))
        return false;
    place = place != SIZE_MAX ? step_round(place, direction, count) : direction > 0 ? 0 : count - 1;
    field_set(&open->field, choice_at(open->option, place));
    commit(open);
    return true;
}

static bool submit(struct open_form *open)
{
    if (!commit(open))
        return false;
    struct ts_recipe recipe = open->recipe;
    for (const struct ts_option *option = ts_options; option->name; option++)
        if (!ts_recipe_fits(&recipe, option) &&
            ts_option_set(option, &recipe, "", &open->error) != TS_OK)
            return false;
    return ts_recipe_check(&recipe, &open->error) == TS_OK &&
           open->form->submit(open->overlay.view, &recipe, &open->error) == TS_OK;
}

static bool take_form(struct overlay *overlay, struct event event)
{
    struct open_form *open = (struct open_form *)overlay;
    int key = event.kind == EVENT_PASTE ? 0 : event.key;
    open->error.status = TS_OK;
    if (key == PRESS_ESCAPE)
        return false;
    if (key == PRESS_ENTER)
        return !submit(open);
    bool sideways = key == PRESS_LEFT || key == PRESS_RIGHT || key == ' ';
    if (key == PRESS_DOWN || key == PRESS_TAB)
        move(open, 1);
    else if (key == PRESS_UP || key == PRESS_SHIFT_TAB)
        move(open, -1);
    else if (!sideways || !change_choice(open, key == PRESS_LEFT ? -1 : 1))
        field_take(&open->field, event);
    return true;
}

void form_open(struct view *view, const struct form *form, const struct ts_recipe *recipe)
{
    static const struct overlay_type type = {
        draw_form, take_form, NULL, "Enter\tgo\tUp/Down\tfield\tLeft/Right\tchoose\tEsc\tcancel\t"};
    struct open_form *open = overlay_open(view, &type, sizeof *open);
    if (!open)
        return;
    open->form = form;
    open->recipe = *recipe;
    const struct ts_option *shown[TS_MAX_OPTIONS] = {ts_options};
    list_options(open, shown);
    edit_option(open, form->first ? ts_option_find(form->first) : shown[0]);
}
