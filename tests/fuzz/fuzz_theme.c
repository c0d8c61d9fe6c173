/* Theme files, and the colours they name on terminals of every depth. */
#include <stdlib.h>
#include <string.h>

#include "fuzz/fuzz.h"
#include "ui/terminal/theme.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    struct theme theme;
    struct ts_error error;
    if (text && theme_parse(&theme, "fuzz.ini", text, &error) == TS_OK)
        for (int colours = 8; colours <= COLOUR_RGB; colours *= 2)
            for (size_t role = 0; role < ROLE_COUNT; role++) {
                int colour = colour_for_terminal(theme.roles[role].foreground, colours);
                if (colour < COLOUR_DEFAULT || colour >= colours)
                    abort();
            }
    free(text);
    return 0;
}
