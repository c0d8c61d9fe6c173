#include "ui/files/paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"

struct path path_of(const char *format, ...)
{
    struct path path;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path.text, sizeof path.text, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length >= sizeof path.text)
        path.text[0] = '\0';
    return path;
}

static struct path expand_home(const char *path)
{
    const char *home = getenv("HOME");
    bool at_home = home && path[0] == '~' && (path[1] == '/' || path[1] == '\0');
    return path_of("%s%s", at_home ? home : "", path + at_home);
}

enum ts_status path_read(struct path *path, const char *typed, struct ts_error *error)
{
    struct ts_slice text = ts_slice_trim(ts_slice_of(typed));
    /* A terminal quotes the name of a file that is dragged onto it. */
    if (text.length > 1 && strchr("'\"", text.start[0]) &&
        text.start[text.length - 1] == text.start[0])
        text = (struct ts_slice){text.start + 1, text.length - 2};
    *path = expand_home(path_of("%.*s", (int)text.length, text.start).text);
    if (strcmp(path->text, "-") == 0)
        return ts_fail(error, TS_MISUSE, "\"-\" would be this terminal; name a file");
    return *path->text ? TS_OK : ts_fail(error, TS_MISUSE, "type a path, or press Esc");
}

bool path_is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

static bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool paths_name_one_file(const char *first, const char *second)
{
    struct stat one, other;
    return stat(first, &one) == 0 && stat(second, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

static bool add_entry(struct ts_string_set *names, const char *folder, const struct dirent *entry)
{
    bool unsure = entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN;
    bool is_folder = unsure ? path_is_folder(path_of("%s/%s", folder, entry->d_name).text)
                            : entry->d_type == DT_DIR;
    struct path name = path_of("%s%s", entry->d_name, is_folder ? "/" : "");
    return ts_string_set_add(names, name.text, strlen(name.text)) != TS_NONE;
}

enum ts_status folder_list(struct ts_string_set *names, const char *folder, const char *prefix,
                           struct ts_error *error)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return ts_fail(error, TS_MISUSE, "cannot list %s: %s", folder, strerror(errno));
    bool added = true;
    for (const struct dirent *entry; added && (entry = readdir(entries));)
        if (*prefix ? strncmp(entry->d_name, prefix, strlen(prefix)) == 0 : *entry->d_name != '.')
            added = add_entry(names, folder, entry);
    closedir(entries);
    return added && ts_string_set_sort(names) ? TS_OK : ts_fail_memory(error);
}

void folder_list_if_any(struct ts_string_set *names, const char *folder)
{
    struct ts_error error;
    if (folder_list(names, folder, "", &error) != TS_OK)
        ts_string_set_clear(names);
}

void suggest_paths(struct view *view, const char *typed, struct ts_strings *suggestions)
{
    (void)view;
    const char *slash = strrchr(typed, '/'), *prefix = slash ? slash + 1 : typed;
    struct path folder = path_of("%.*s", (int)(prefix - typed), typed);
    struct ts_string_set names = {0};
    struct ts_error error;
    bool ok =
        folder_list(&names, slash ? expand_home(folder.text).text : ".", prefix, &error) == TS_OK;
    for (size_t index = 0; ok && index < names.list.count; index++) {
        struct path whole = path_of("%s%s", folder.text, ts_strings_at(&names.list, index));
        ok = ts_strings_add(suggestions, whole.text, strlen(whole.text));
    }
    ts_string_set_clear(&names);
}
