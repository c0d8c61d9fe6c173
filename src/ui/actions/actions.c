#include "ui/actions/actions.h"

#include <string.h>
#include <wctype.h>

#include "base/memory.h"
#include "ui/terminal/event.h"

#define TAB_ROW(name)                                                                              \
    [ACTION_FIRST_TAB + TAB_##name] = {#name, (const char[]){'1' + TAB_##name, '\0'},              \
                                       .help = "The " #name " screen",                             \
                                       .group = TAB_##name == 0 ? "Go" : NULL},

/* clang-format off */
const struct action_row actions[ACTION_COUNT] = {
    TABS(TAB_ROW)
    [ACTION_NEXT_PANE] = {"next-pane", "Tab", .help = "Next pane"},
    [ACTION_PREVIOUS_PANE] = {"previous-pane", "Shift-Tab", .help = "Previous pane"},
    [ACTION_OPEN] = {"open", "Enter", .help = "Open the selection"},
    [ACTION_BACK] = {"back", "Esc Backspace", .help = "Cancel, clear the search or go back"},
    [ACTION_CLOSE] = {"close", "q", .help = "Close the view, or quit"},
    [ACTION_DOWN] = {"down", "j Down", .help = "Next row", .hint_keys = "j/k", .group = "Move"},
    [ACTION_UP] = {"up", "k Up", .help = "Previous row"},
    [ACTION_LEFT] = {"left", "h Left", .help = "Left", .hint_keys = "h/l"},
    [ACTION_RIGHT] = {"right", "l Right", .help = "Right"},
    [ACTION_PAGE_DOWN] = {"page-down", "PgDn Ctrl-F", .help = "A page down"},
    [ACTION_PAGE_UP] = {"page-up", "PgUp Ctrl-B", .help = "A page up"},
    [ACTION_HALF_PAGE_DOWN] = {"half-page-down", "Ctrl-D", .help = "Half a page down"},
    [ACTION_HALF_PAGE_UP] = {"half-page-up", "Ctrl-U", .help = "Half a page up"},
    [ACTION_FIRST] = {"first", "g Home", .help = "To the first"},
    [ACTION_LAST] = {"last", "G End", .help = "To the last"},
    [ACTION_PREVIOUS_TOPIC] = {"previous-topic", "[", .help = "Previous topic, from any pane",
                               .hint_keys = "[ ]"},
    [ACTION_NEXT_TOPIC] = {"next-topic", "]", .help = "Next topic, from any pane"},
    [ACTION_PREVIOUS_ITEM] = {"previous", "<", .help = "Previous document, word or lesson",
                              .hint_keys = "< >"},
    [ACTION_NEXT_ITEM] = {"next", ">", .help = "Next document, word or lesson"},
    [ACTION_PREVIOUS_RUN] = {"previous-run", "{", .help = "Show the previous run",
                             .hint_keys = "{ }"},
    [ACTION_NEXT_RUN] = {"next-run", "}", .help = "Show the next run"},
    [ACTION_SEARCH] = {"search", "/", .help = "Search the pane with a regular expression",
                       .group = "Find"},
    [ACTION_NEXT_MATCH] = {"next-match", "n", .help = "Next match", .hint_keys = "n/N"},
    [ACTION_PREVIOUS_MATCH] = {"previous-match", "N", .help = "Previous match"},
    [ACTION_FILTER] = {"filter", "&", .help = "Keep only the matching rows"},
    [ACTION_CONTEXTS] = {"contexts", "c", .help = "Show the matches in context, by topic"},
    [ACTION_NEW_TEXT] = {"new-text", "p", .help = "Place a typed text among the topics"},
    [ACTION_TRAIN] = {"train", "t", .help = "Start a new run", .group = "Train"},
    [ACTION_SWEEP] = {"sweep", "K", .help = "Sweep over numbers of topics and seeds"},
    [ACTION_PAUSE] = {"pause", "Space", .help = "Pause or resume"},
    [ACTION_STEP] = {"step", ".", .help = "Advance once"},
    [ACTION_STOP] = {"stop", "x", .help = "Stop the run and keep its result"},
    [ACTION_EXTEND] = {"extend", "E", .help = "Train for more iterations"},
    [ACTION_PACE] = {"pace", "f", .help = "Change the pace: watchable, full speed, slow"},
    [ACTION_DROP_WORD] = {"drop-word", "d", .help = "Drop the word as a stop word"},
    [ACTION_UNDO] = {"undo", "u", .help = "Bring back the last dropped word"},
    [ACTION_OPTIONS] = {"options", "C", .help = "Change the corpus and word options"},
    [ACTION_SORT] = {"sort", "s", .help = "Change the sort order", .group = "Look"},
    [ACTION_REVERSE] = {"reverse", "R", .help = "Reverse the sort order"},
    [ACTION_DIAL_DOWN] = {"dial-down", "-", .help = "Turn the pane's dial down",
                          .hint_keys = "-/+"},
    [ACTION_DIAL_UP] = {"dial-up", "+ =", .help = "Turn the pane's dial up"},
    [ACTION_COLUMN] = {"by", "b", .help = "Group or colour by a metadata column"},
    [ACTION_AXES] = {"axes", "v", .help = "Change the plot's axes"},
    [ACTION_ZOOM] = {"zoom", "z", .help = "Zoom the pane"},
    [ACTION_MARKS] = {"marks", "a", .help = "Show or hide topic marks"},
    [ACTION_EXPLAIN] = {"explain", "i", .help = "Explain the numbers"},
    [ACTION_RENAME] = {"rename", "r", .help = "Name the topic or run", .group = "Keep"},
    [ACTION_MARK_RUN] = {"mark", "m", .help = "Mark the run as A or B"},
    [ACTION_OPEN_FILE] = {"open-file", "o", .help = "Open a corpus or model"},
    [ACTION_START] = {"start", "O", .help = "Start screen: samples, files, rescued work"},
    [ACTION_WRITE] = {"write", "w", .help = "Write the model to a file"},
    [ACTION_EXPORT] = {"export", "e", .help = "Export the pane as CSV"},
    [ACTION_EXPORT_MODEL] = {"export-model", "", .help = "Export the model for another program"},
    [ACTION_SAVE_STOPWORDS] = {"save-stopwords", "", .help = "Save the dropped words as a list"},
    [ACTION_DISCARD] = {"discard", "D Delete", .help = "Discard the run or the rescued work"},
    [ACTION_HELP] = {"help", "?", .help = "List the keys", .group = "General"},
    [ACTION_PALETTE] = {"command", ":", .help = "Run an action by name"},
    [ACTION_THEME] = {"theme", "T", .help = "Next theme"},
    [ACTION_MOUSE] = {"mouse", "M", .help = "Mouse on or off"},
    [ACTION_REFRESH] = {"refresh", "Ctrl-L", .help = "Redraw the screen"},
    [ACTION_SUSPEND] = {"suspend", "Ctrl-Z", .help = "Suspend the program"},
    [ACTION_QUIT] = {"quit", "Ctrl-C", .help = "Cancel a prompt, or quit"},
};
/* clang-format on */

struct phrase key_name(int key)
{
    static const struct {
        int key;
        const char *name;
    } names[] = {
        {' ', "Space"},         {PRESS_TAB, "Tab"},      {PRESS_SHIFT_TAB, "Shift-Tab"},
        {PRESS_ENTER, "Enter"}, {PRESS_ESCAPE, "Esc"},   {PRESS_BACKSPACE, "Backspace"},
        {PRESS_UP, "Up"},       {PRESS_DOWN, "Down"},    {PRESS_LEFT, "Left"},
        {PRESS_RIGHT, "Right"}, {PRESS_PAGE_UP, "PgUp"}, {PRESS_PAGE_DOWN, "PgDn"},
        {PRESS_HOME, "Home"},   {PRESS_END, "End"},      {PRESS_DELETE, "Delete"},
    };
    for (size_t index = 0; index < TS_COUNT(names); index++)
        if (names[index].key == key)
            return phrase("%s", names[index].name);
    if (key < ' ')
        return phrase("Ctrl-%c", key + '@');
    return phrase("%lc", iswprint(key) ? (wint_t)key : L'\uFFFD');
}

enum action action_for_key(int key)
{
    struct phrase wanted = phrase(" %s ", key_name(key).text);
    for (enum action action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        if (strstr(phrase(" %s ", actions[action].keys).text, wanted.text))
            return action;
    return ACTION_NONE;
}

enum action action_named(const char *name)
{
    for (enum action action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        if (strcmp(actions[action].name, name) == 0)
            return action;
    return ACTION_NONE;
}

struct phrase action_hint_keys(enum action action)
{
    const struct action_row *row = &actions[action];
    if (row->hint_keys)
        return phrase("%s", row->hint_keys);
    if (!*row->keys)
        return phrase(":%s", row->name);
    return phrase("%.*s", (int)strcspn(row->keys, " "), row->keys);
}

int action_direction(enum action action)
{
    static const enum action backwards[] = {
        ACTION_PREVIOUS_PANE,  ACTION_UP,
        ACTION_LEFT,           ACTION_PAGE_UP,
        ACTION_HALF_PAGE_UP,   ACTION_FIRST,
        ACTION_PREVIOUS_TOPIC, ACTION_PREVIOUS_ITEM,
        ACTION_PREVIOUS_RUN,   ACTION_PREVIOUS_MATCH,
        ACTION_DIAL_DOWN,
    };
    for (size_t index = 0; index < TS_COUNT(backwards); index++)
        if (backwards[index] == action)
            return -1;
    return 1;
}

bool action_moves_rows(enum action action)
{
    return action >= ACTION_DOWN && action <= ACTION_LAST && action != ACTION_LEFT &&
           action != ACTION_RIGHT;
}

bool action_shows_tab(enum action action)
{
    return action >= ACTION_FIRST_TAB && action <= ACTION_LAST_TAB;
}

size_t action_distance(enum action action, size_t page)
{
    if (action == ACTION_PAGE_UP || action == ACTION_PAGE_DOWN)
        return TS_MAX(page, 1);
    if (action == ACTION_HALF_PAGE_UP || action == ACTION_HALF_PAGE_DOWN)
        return TS_MAX(page / 2, 1);
    return 1;
}

size_t action_move(enum action action, size_t place, size_t count, size_t page)
{
    bool to_end = action == ACTION_FIRST || action == ACTION_LAST;
    size_t distance = to_end ? TS_MAX(count, place) : action_distance(action, page);
    place = action_direction(action) < 0 ? place - TS_MIN(place, distance) : place + distance;
    return count ? TS_MIN(place, count - 1) : 0;
}
