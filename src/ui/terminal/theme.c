#include "ui/terminal/theme.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/assets.h"
#include "base/memory.h"
#include "base/text.h"
#include "corpus/read/file.h"
#include "ui/drawing/glyphs.h"
#include "ui/terminal/settings.h"

#define BUILT_IN_FOLDER "themes/"
#define SUFFIX ".ini"

static const struct {
    const char *name;
    unsigned plain_flags;
} roles[ROLE_COUNT] = {
    [ROLE_TEXT] = {"text", 0},
    [ROLE_DIM] = {"dim", 0},
    [ROLE_TITLE] = {"title", 0},
    [ROLE_BORDER] = {"border", 0},
    [ROLE_FOCUS] = {"focus", STYLE_BOLD},
    [ROLE_SELECTION] = {"selection", STYLE_REVERSE},
    [ROLE_KEY] = {"key", STYLE_BOLD},
    [ROLE_MATCH] = {"match", STYLE_BOLD | STYLE_UNDERLINE},
    [ROLE_GOOD] = {"good", 0},
    [ROLE_WARNING] = {"warning", STYLE_BOLD},
    [ROLE_ERROR] = {"error", STYLE_BOLD},
    [ROLE_CURVE] = {"curve", 0},
    [ROLE_SECOND_CURVE] = {"second-curve", STYLE_BOLD},
    [ROLE_NEGATIVE] = {"negative", 0},
};

static const struct {
    const char *name;
    unsigned flag;
} attributes[] = {
    {"bold", STYLE_BOLD},
    {"underline", STYLE_UNDERLINE},
    {"reverse", STYLE_REVERSE},
    {"faint", STYLE_FAINT},
};

static unsigned attribute_flag(const char *word)
{
    for (size_t index = 0; index < TS_COUNT(attributes); index++)
        if (strcasecmp(word, attributes[index].name) == 0)
            return attributes[index].flag;
    return 0;
}

/* [COLOUR] [on COLOUR] [ATTRIBUTE...] */
static enum ts_status parse_look(struct look *look, char *words, struct ts_error *error)
{
    *look = (struct look){COLOUR_DEFAULT, COLOUR_DEFAULT, 0};
    int *next_colour = &look->foreground;
    char *rest;
    for (char *word = strtok_r(words, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest)) {
        int colour;
        if (attribute_flag(word)) {
            look->flags |= attribute_flag(word);
        } else if (strcasecmp(word, "on") == 0) {
            next_colour = &look->background;
        } else if (!colour_parse(word, &colour)) {
            return ts_fail(error, TS_BAD_INPUT,
                           "\"%.100s\" is not a colour; write a name such as red, a number up to "
                           "255, or #rrggbb",
                           word);
        } else if (!next_colour) {
            return ts_fail(error, TS_BAD_INPUT, "a background needs \"on\", as in: white on %s",
                           word);
        } else {
            *next_colour = colour;
            next_colour = NULL;
        }
    }
    if (next_colour == &look->background)
        return ts_fail(error, TS_BAD_INPUT, "\"on\" needs a colour after it, such as #303a4a");
    return TS_OK;
}

static enum ts_status take_role(struct theme *theme, const char *name, char *value,
                                struct ts_error *error)
{
    struct phrase known = {""};
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        if (strcmp(name, roles[role].name) == 0)
            return parse_look(&theme->roles[role], value, error);
        phrase_add(&known, " %s", roles[role].name);
    }
    return ts_fail(error, TS_BAD_INPUT, "there is no role \"%s\"; the roles are%s", name,
                   known.text);
}

static enum ts_status take_topic(struct theme *theme, const char *name, char *value,
                                 struct ts_error *error)
{
    if (theme->topic_count == THEME_MAX_TOPIC_COLOURS)
        return ts_fail(error, TS_BAD_INPUT, "give at most %d topic colours",
                       THEME_MAX_TOPIC_COLOURS);
    if (strcmp(name, phrase("%zu", theme->topic_count + 1).text) != 0)
        return ts_fail(error, TS_BAD_INPUT,
                       "number the topic colours in order; %zu comes next, not \"%s\"",
                       theme->topic_count + 1, name);
    return parse_look(&theme->topics[theme->topic_count++], value, error);
}

static enum ts_status take_entry(void *theme, const char *section, const char *name, char *value,
                                 struct ts_error *error)
{
    if (strcasecmp(section, "roles") == 0)
        return take_role(theme, name, value, error);
    if (strcasecmp(section, "topics") == 0)
        return take_topic(theme, name, value, error);
    return ts_fail(error, TS_BAD_INPUT, "\"%s\" must stand under [roles] or [topics]", name);
}

static struct phrase name_of_file(const char *path)
{
    const char *name = ts_base_name(path), *ending = ts_name_ending(path);
    return strcmp(ending, SUFFIX) == 0 ? phrase("%.*s", (int)(ending - name), name)
                                       : phrase("%s", name);
}

enum ts_status theme_parse(struct theme *theme, const char *source, const char *text,
                           struct ts_error *error)
{
    struct theme parsed = {0};
    snprintf(parsed.name, sizeof parsed.name, "%.*s", TS_NAME_SIZE - 1, name_of_file(source).text);
    for (size_t role = 0; role < ROLE_COUNT; role++)
        parsed.roles[role] = (struct look){COLOUR_DEFAULT, COLOUR_DEFAULT, roles[role].plain_flags};

    size_t line;
    struct ts_error cause;
    if (settings_parse(text, take_entry, &parsed, &line, &cause) != TS_OK)
        return ts_fail(error, TS_BAD_INPUT, "%s:%zu: %s", source, line, cause.message);
    *theme = parsed;
    return TS_OK;
}

static struct phrase user_folder(void)
{
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (config && *config)
        return phrase("%s/topicscope/themes/", config);
    return phrase("%s/.config/topicscope/themes/", home ? home : "");
}

static bool add_name(struct ts_string_set *names, const char *path)
{
    struct phrase name = name_of_file(path);
    return ts_string_set_add(names, name.text, strlen(name.text)) != TS_NONE;
}

bool theme_list(struct ts_string_set *names)
{
    bool listed = true;
    for (const struct ts_asset *asset = ts_assets; asset->path; asset++)
        if (strncmp(asset->path, BUILT_IN_FOLDER, strlen(BUILT_IN_FOLDER)) == 0)
            listed &= add_name(names, asset->path);
    glob_t files;
    if (glob(phrase("%s*" SUFFIX, user_folder().text).text, 0, NULL, &files) == 0)
        for (size_t index = 0; index < files.gl_pathc; index++)
            listed &= add_name(names, files.gl_pathv[index]);
    globfree(&files);
    return listed;
}

static enum ts_status load_file(struct theme *theme, const char *path, struct ts_error *error)
{
    struct ts_buffer text = {0};
    enum ts_status status = ts_read_settings(&text, path, error);
    if (status == TS_OK)
        status = theme_parse(theme, path, ts_buffer_text(&text), error);
    ts_buffer_clear(&text);
    return status;
}

static enum ts_status refuse_name(const char *name, struct ts_error *error)
{
    struct ts_string_set names = {0};
    struct phrase known = {""};
    theme_list(&names);
    for (size_t index = 0; index < names.list.count; index++)
        phrase_add(&known, "%s, ", ts_strings_at(&names.list, index));
    ts_string_set_clear(&names);
    return ts_fail(error, TS_MISUSE, "there is no theme \"%s\"; give --theme %sor a file's path",
                   name, known.text);
}

enum ts_status theme_load(struct theme *theme, const char *name, struct ts_error *error)
{
    if (strcmp(name, name_of_file(name).text) != 0)
        return load_file(theme, name, error);
    struct phrase own = phrase("%s%s" SUFFIX, user_folder().text, name);
    if (access(own.text, F_OK) == 0)
        return load_file(theme, own.text, error);
    const struct ts_asset *asset = ts_asset_find(phrase(BUILT_IN_FOLDER "%s" SUFFIX, name).text);
    return asset ? theme_parse(theme, asset->path, asset->bytes, error) : refuse_name(name, error);
}

const char *theme_default_name(void)
{
    const char *no_colour = getenv("NO_COLOR"), *colours = getenv("COLORFGBG");
    if (no_colour && *no_colour)
        return "monochrome";
    /* Some terminals set this to "FOREGROUND;BACKGROUND", where 7 and 15 are white. */
    const char *background = colours ? strrchr(colours, ';') : NULL;
    bool light = background && (strcmp(background, ";7") == 0 || strcmp(background, ";15") == 0);
    return light ? "light" : "dark";
}
