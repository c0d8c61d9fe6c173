/* A recipe in the forms that leave this machine: without its paths, and as a shell command. */
#include "run/portable.h"

#include <ctype.h>
#include <string.h>

#include "topicscope/recipe.h"

const char *ts_portable_path(const char *path)
{
    const char *last = *path == '/' ? "." : path;
    for (const char *at = path; *at; at++)
        if (at[0] == '/' && at[1] && at[1] != '/')
            last = at + 1;
    return last;
}

/* Shortens, in place, each of the paths that any of `separators` divides. */
static void shorten_paths(char *text, size_t size, const char *separators)
{
    char *end = text;
    for (char *path = text; *path;) {
        size_t length = strcspn(path, separators);
        char separator = path[length];
        path[length] = '\0';
        const char *kept = ts_portable_path(path + strspn(path, " "));
        size_t kept_length = strlen(kept);
        memmove(end, kept, kept_length + 1);
        end += kept_length;
        path += length;
        if (separator) {
            *end++ = separator;
            path++;
        }
    }
    memset(end, 0, size - (end - text));
}

void ts_recipe_make_portable(struct ts_recipe *recipe)
{
    struct ts_recipe defaults;
    ts_recipe_init(&defaults, recipe->command);
    for (const struct ts_option *option = ts_options; option->name; option++) {
        char *value = (char *)recipe + option->offset;
        if (value == recipe->path || (option->names_file && ts_option_shapes_model(option))) {
            shorten_paths(value, option->size, value == recipe->words.stopwords ? "," : "");
        } else if (!ts_option_shapes_model(option)) {
            memcpy(value, (char *)&defaults + option->offset, option->size);
            recipe->given &= ~((uint64_t)1 << (option - ts_options));
        }
    }
    recipe->portable = true;
}

static bool needs_quotes(const char *word)
{
    for (const unsigned char *at = (const unsigned char *)word; *at; at++)
        if (isascii(*at) && !isalnum(*at) && !strchr("_-+.,/:@%", *at))
            return true;
    return !*word;
}

void ts_append_shell_word(struct ts_buffer *line, const char *word)
{
    const char *quote = needs_quotes(word) ? "'" : "";
    ts_buffer_printf(line, " %s%s", quote, word[0] == '-' && word[1] ? "./" : "");
    for (const char *at = word; *at; at++) {
        if (*at == '\'')
            ts_buffer_printf(line, "'\\''");
        else
            ts_buffer_append(line, at, 1);
    }
    ts_buffer_printf(line, "%s", quote);
}

static void append_option(struct ts_buffer *line, const struct ts_option *option, const char *value)
{
    if (option->letter)
        ts_buffer_printf(line, " -%c", option->letter);
    else
        ts_buffer_printf(line, " --%s", option->name);
    if (option->syntax)
        ts_append_shell_word(line, value);
    else if (strcmp(value, "no") == 0)
        ts_buffer_printf(line, "=no");
}

/* These are spelt out even at their defaults, since a reader wants to know them. */
static bool always_shown(const struct ts_option *option)
{
    return option == ts_option_find("sample") || option == ts_option_find("algo") ||
           option == ts_option_find("topics") || option == ts_option_find("seed");
}

char *ts_recipe_command(const struct ts_recipe *recipe)
{
    struct ts_recipe defaults;
    struct ts_error error;
    ts_recipe_init(&defaults, TS_FOR_TRAIN);
    if (ts_recipe_set(&defaults, "sample", recipe->sample, &error))
        return NULL;

    struct ts_buffer line = {0};
    ts_buffer_printf(&line, "topicscope train");
    for (size_t i = 0; ts_recipe_path(recipe, i); i++)
        ts_append_shell_word(&line, ts_recipe_path(recipe, i));
    for (const struct ts_option *option = ts_options; option->name; option++) {
        if (!ts_option_shapes_model(option) || !ts_option_fits(option, recipe->params.algo))
            continue;
        char value[TS_VALUE_SIZE], usual[TS_VALUE_SIZE];
        ts_option_format(option, recipe, value);
        ts_option_format(option, &defaults, usual);
        if (*value && (always_shown(option) || strcmp(value, usual) != 0))
            append_option(&line, option, value);
    }
    if (line.failed)
        ts_buffer_clear(&line);
    return line.bytes;
}
