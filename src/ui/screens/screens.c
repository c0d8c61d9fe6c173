#include "ui/screens/screens.h"

const struct screen *const tab_screens[TAB_COUNT] = {
    [TAB_TOPICS] = &topics_screen, [TAB_WORDS] = &words_screen,   [TAB_DOCS] = &docs_screen,
    [TAB_RUNS] = &runs_screen,     [TAB_MAP] = &map_screen,       [TAB_GROUPS] = &groups_screen,
    [TAB_CORPUS] = &corpus_screen, [TAB_LESSON] = &lesson_screen,
};
