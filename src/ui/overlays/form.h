/* A form that edits a recipe, with a field for each option in the option table that it shows. */
#ifndef TS_UI_OVERLAYS_FORM_H
#define TS_UI_OVERLAYS_FORM_H

#include "ui/view.h"

struct form {
    const char *title;
    unsigned groups;                               /* 1 << each enum ts_option_group to show */
    bool (*shows)(const struct ts_option *option); /* optional: narrows them */
    /* Gets a recipe that has passed ts_recipe_check. An error keeps the form open. */
    enum ts_status (*submit)(struct view *view, const struct ts_recipe *recipe,
                             struct ts_error *error);
    const char *first; /* optional: the option to start on */
};

/* Copies `recipe`. Options that none of its algorithms has are hidden, and reset on submitting. */
void form_open(struct view *view, const struct form *form, const struct ts_recipe *recipe);

#endif
