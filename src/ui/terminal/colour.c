#include "ui/terminal/colour.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

/* xterm's palette: 8 basic colours, their bright forms, a 6 x 6 x 6 cube, then 24 greys. */
enum {
    BLACK = 0,
    BLUE = 4,
    CYAN = 6,
    WHITE = 7,
    BASIC = 8,
    CUBE_START = 16,
    CUBE_SIDE = 6,
    GREY_START = 232
};
enum { CHANNELS = 3, FULL = 255 };

static const char *const names[BASIC] = {"black", "red",     "green", "yellow",
                                         "blue",  "magenta", "cyan",  "white"};
static const int cube_levels[CUBE_SIDE] = {0, 95, 135, 175, 215, 255};

struct rgb {
    int channels[CHANNELS];
};

static bool consists_of(const char *text, const char *letters)
{
    return *text && text[strspn(text, letters)] == '\0';
}

bool colour_parse(const char *text, int *colour)
{
    static const char bright[] = "bright-";
    if (strcasecmp(text, "default") == 0) {
        *colour = COLOUR_DEFAULT;
        return true;
    }
    if (*text == '#') {
        *colour = COLOUR_RGB | (int)strtol(text + 1, NULL, 16);
        return strlen(text) == strlen("#rrggbb") && consists_of(text + 1, "0123456789abcdefABCDEF");
    }
    if (consists_of(text, "0123456789")) {
        *colour = (int)TS_MIN(strtol(text, NULL, 10), COLOUR_PALETTE_SIZE);
        return *colour < COLOUR_PALETTE_SIZE;
    }
    bool is_bright = strncasecmp(text, bright, strlen(bright)) == 0;
    for (int index = 0; index < BASIC; index++)
        if (strcasecmp(is_bright ? text + strlen(bright) : text, names[index]) == 0) {
            *colour = index + is_bright * BASIC;
            return true;
        }
    return false;
}

static struct rgb rgb_of(int colour)
{
    if (colour & COLOUR_RGB)
        return (struct rgb){{colour >> 16 & FULL, colour >> 8 & FULL, colour & FULL}};
    if (colour >= GREY_START) {
        int grey = 8 + 10 * (colour - GREY_START);
        return (struct rgb){{grey, grey, grey}};
    }
    int place = colour - CUBE_START;
    return (struct rgb){{cube_levels[place / CUBE_SIDE / CUBE_SIDE],
                         cube_levels[place / CUBE_SIDE % CUBE_SIDE],
                         cube_levels[place % CUBE_SIDE]}};
}

static int distance(struct rgb first, struct rgb second)
{
    int sum = 0;
    for (int channel = 0; channel < CHANNELS; channel++) {
        int gap = first.channels[channel] - second.channels[channel];
        sum += gap * gap;
    }
    return sum;
}

static int nearest_in_palette(struct rgb wanted)
{
    int best = CUBE_START;
    for (int colour = CUBE_START; colour < COLOUR_PALETTE_SIZE; colour++)
        if (distance(wanted, rgb_of(colour)) < distance(wanted, rgb_of(best)))
            best = colour;
    return best;
}

/* By hue, since the nearest of eight colours is so often a grey. Middle greys have no match. */
static int nearest_basic(struct rgb wanted)
{
    enum { LEAST_SATURATION = 48, DARK = 48, PALE = 80, LIGHT = 224 };
    const int *level = wanted.channels;
    int high = TS_MAX(level[0], TS_MAX(level[1], level[2]));
    int low = TS_MIN(level[0], TS_MIN(level[1], level[2]));
    if (high - low < LEAST_SATURATION)
        return high < DARK ? BLACK : low > LIGHT ? WHITE : COLOUR_DEFAULT;
    int colour = 0;
    for (int channel = 0; channel < CHANNELS; channel++)
        colour |= (2 * level[channel] > high + low) << channel;
    /* The basic blue is too dark to stand in for a pale one. */
    return colour == BLUE && low >= PALE ? CYAN : colour;
}

int colour_for_terminal(int colour, int available)
{
    bool direct = available >= COLOUR_RGB;
    if (colour == COLOUR_DEFAULT || available < BASIC)
        return COLOUR_DEFAULT;
    if (colour < CUBE_START)
        return direct || available < CUBE_START ? colour % BASIC : colour;
    struct rgb wanted = rgb_of(colour);
    if (direct) {
        /* Such terminals take the values below 8 as basic colours, not as faint blues. */
        int value = wanted.channels[0] << 16 | wanted.channels[1] << 8 | wanted.channels[2];
        return value < BASIC ? BLACK : value;
    }
    return available >= COLOUR_PALETTE_SIZE ? nearest_in_palette(wanted) : nearest_basic(wanted);
}
