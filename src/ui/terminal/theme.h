/* Themes: INI files that give each role a look. docs/explorer.md describes the format. */
#ifndef TS_UI_TERMINAL_THEME_H
#define TS_UI_TERMINAL_THEME_H

#include "topicscope/documents.h"
#include "ui/drawing/style.h"
#include "ui/terminal/colour.h"

enum { THEME_MAX_TOPIC_COLOURS = 32 };

struct look {
    int foreground, background;
    unsigned flags; /* STYLE_BOLD and the like */
};

struct theme {
    char name[TS_NAME_SIZE];
    struct look roles[ROLE_COUNT];
    struct look topics[THEME_MAX_TOPIC_COLOURS];
    size_t topic_count; /* 0 in a monochrome theme */
};

/* `source` names the text in messages. Roles that it leaves out look as they do in monochrome. */
enum ts_status theme_parse(struct theme *theme, const char *source, const char *text,
                           struct ts_error *error);
/* By name, the user's own before the built-in ones; or by path. */
enum ts_status theme_load(struct theme *theme, const char *name, struct ts_error *error);
/* The built-in names, then the user's. False when memory runs out. The caller clears `names`. */
bool theme_list(struct ts_string_set *names);
/* The name that suits the environment: NO_COLOR, or a terminal that says it is light. */
const char *theme_default_name(void);

#endif
