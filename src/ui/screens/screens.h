/* Every screen. A tab's screen also has a row in screens.c; the others are opened by app_open. */
#ifndef TS_UI_SCREENS_SCREENS_H
#define TS_UI_SCREENS_SCREENS_H

#include "ui/view.h"

extern const struct screen lesson_screen;
extern const struct screen topics_screen;
extern const struct screen corpus_screen, start_screen;
/* Its subject is a document. */
extern const struct screen reader_screen;

enum tab {
    TAB_TOPICS,
    TAB_WORDS,
    TAB_DOCS,
    TAB_RUNS,
    TAB_LESSON,
    TAB_MAP,
    TAB_GROUPS,
    TAB_CORPUS,
    TAB_COUNT
};

/* In the order of the keys 1 to 8. */
extern const struct screen *const tab_screens[TAB_COUNT];

#endif
