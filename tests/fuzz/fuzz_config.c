/* Config files: a refusal has a message, and whatever is accepted can be written and read back. */
#include <stdlib.h>
#include <string.h>

#include "cli/config.h"
#include "fuzz/fuzz.h"

static void check_round_trip(struct ts_recipe *recipe)
{
    for (const struct ts_option *option = ts_options; option->name; option++) {
        if (!ts_recipe_given(recipe, option->name))
            continue;
        char before[TS_VALUE_SIZE], after[TS_VALUE_SIZE];
        struct ts_error error;
        ts_option_format(option, recipe, before);
        if (ts_option_set(option, recipe, before, &error) != TS_OK)
            abort();
        ts_option_format(option, recipe, after);
        if (strcmp(before, after) != 0)
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size);
    if (!text)
        return 0;
    struct request request = {.command = command_find(size % 2 ? "train" : "open")};
    ts_recipe_init(&request.recipe, request.command->option_user);
    struct ts_error error = {0};
    if (config_apply(&request, text, &error) == TS_OK) {
        check_round_trip(&request.recipe);
        ts_recipe_make_portable(&request.recipe);
        free(ts_recipe_command(&request.recipe));
    } else if (!*error.message) {
        abort();
    }
    free(text);
    return 0;
}
