/* What a cell means. The theme decides how that looks. */
#ifndef TS_UI_DRAWING_STYLE_H
#define TS_UI_DRAWING_STYLE_H

#include <stddef.h>

/* A style is a role or style_topic(), with any of the flags. */
enum role {
    ROLE_TEXT,
    ROLE_DIM,
    ROLE_TITLE,
    ROLE_BORDER,
    ROLE_FOCUS,
    ROLE_SELECTION,
    ROLE_KEY,
    ROLE_MATCH,
    ROLE_GOOD,
    ROLE_WARNING,
    ROLE_ERROR,
    ROLE_CURVE,
    ROLE_SECOND_CURVE,
    ROLE_NEGATIVE,
    ROLE_COUNT,
};

enum {
    STYLE_ROLE_BITS = (1 << 16) - 1,
    STYLE_BOLD = 1 << 16,
    STYLE_UNDERLINE = 1 << 17,
    STYLE_REVERSE = 1 << 18,
    STYLE_FAINT = 1 << 19,
    STYLE_GRAPHIC = 1 << 20, /* part of a bar, which reverse video would turn inside out */
};

/* Topics count from 0. Also for other numbered things, such as runs and groups. */
static inline unsigned style_topic(size_t topic)
{
    return ROLE_COUNT + topic % (STYLE_ROLE_BITS - ROLE_COUNT);
}

#endif
