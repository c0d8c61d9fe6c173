/* The tabs. A row gives its screen a label, a number key, a line of help and a name for `:`. */
#ifndef TS_UI_SCREENS_TABS_H
#define TS_UI_SCREENS_TABS_H

/* Each names a NAME_screen. */
/* clang-format off */
#define TABS(ROW) \
    ROW(topics) \
    ROW(words) \
    ROW(docs) \
    ROW(runs) \
    ROW(lesson) \
    ROW(map) \
    ROW(groups) \
    ROW(corpus)
/* clang-format on */

#define NUMBER_TAB(name) TAB_##name,
enum { TABS(NUMBER_TAB) TAB_COUNT };
_Static_assert(TAB_COUNT <= 9, "each tab needs one of the keys 1 to 9");

#define DECLARE_TAB(name) extern const struct screen name##_screen;
TABS(DECLARE_TAB)

extern const struct screen *const tab_screens[TAB_COUNT];

#endif
