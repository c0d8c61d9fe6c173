#include "corpus/read/plan.h"

#include <strings.h>

#include "base/memory.h"
#include "corpus/read/vocabulary.h"

/* Counts come with a vocabulary and little else, so larger sets are not searched for them. */
enum { MOST_FILES_WITH_COUNTS = 32 };

static void skip_file(struct ts_reading *reading, struct ts_file *file, enum ts_skip reason)
{
    ts_skip(reading, reason, file->name);
    file->format = NULL;
}

static bool describes_collection(const struct ts_file *file)
{
    static const char *const starts[] = {"readme", "license", "licence", "copying", "citation"};
    for (size_t i = 0; i < TS_COUNT(starts); i++) {
        size_t length = strlen(starts[i]);
        if (strncasecmp(file->name, starts[i], length) == 0 &&
            (file->name[length] == '\0' || file->name[length] == '.'))
            return !file->named && !strchr(file->name, '/');
    }
    return false;
}

static bool is_kind(const struct ts_file *file, enum ts_format_kind kind)
{
    return file->format && file->format->kind == kind;
}

/* A README is a document only when other texts lie right beside it. */
static void skip_descriptions(struct ts_reading *reading)
{
    struct ts_files *files = &reading->files;
    size_t others = 0;
    for (size_t i = 0; i < files->count; i++) {
        const struct ts_file *file = &files->items[i];
        if ((!file->format && !file->foreign) || describes_collection(file))
            continue;
        if (is_kind(file, TS_FORMAT_TEXT) && !strchr(file->name, '/') && files->count > 2)
            return;
        others++;
    }
    for (size_t i = 0; i < files->count && others; i++)
        if (files->items[i].format && describes_collection(&files->items[i]))
            skip_file(reading, &files->items[i], TS_SKIP_README);
}

static size_t count_kind(const struct ts_files *files, enum ts_format_kind kind)
{
    size_t count = 0;
    for (size_t i = 0; i < files->count; i++)
        count += is_kind(&files->items[i], kind);
    return count;
}

static bool has_any_format(const struct ts_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        if (files->items[i].format)
            return true;
    return false;
}

/* Counts in several formats that merely share a folder are copies of one corpus. */
static void skip_copies_of_counts(struct ts_reading *reading)
{
    const struct ts_format *first = NULL;
    for (size_t i = 0; i < reading->files.count; i++) {
        struct ts_file *file = &reading->files.items[i];
        if (!is_kind(file, TS_FORMAT_COUNTS))
            continue;
        first = first ? first : file->format;
        if (file->format != first && !file->named)
            skip_file(reading, file, TS_SKIP_OTHER_COUNTS);
    }
}

static size_t bytes_of_kind(const struct ts_files *files, enum ts_format_kind kind)
{
    size_t bytes = 0;
    for (size_t i = 0; i < files->count; i++)
        bytes += is_kind(&files->items[i], kind) ? files->items[i].text.size : 0;
    return bytes;
}

/* Counts win, and then tables or texts: whichever have more files, or else more bytes. */
static enum ts_format_kind choose_kind(const struct ts_files *files)
{
    if (count_kind(files, TS_FORMAT_COUNTS))
        return TS_FORMAT_COUNTS;
    size_t tables = count_kind(files, TS_FORMAT_RECORDS), texts = count_kind(files, TS_FORMAT_TEXT);
    if (tables == texts) {
        tables = bytes_of_kind(files, TS_FORMAT_RECORDS);
        texts = bytes_of_kind(files, TS_FORMAT_TEXT);
    }
    return tables >= texts ? TS_FORMAT_RECORDS : TS_FORMAT_TEXT;
}

static void keep_one_kind(struct ts_reading *reading)
{
    struct ts_files *files = &reading->files;
    enum ts_format_kind kind = choose_kind(files);
    for (size_t i = 0; i < files->count; i++) {
        struct ts_file *file = &files->items[i];
        if (!file->format || is_kind(file, kind))
            continue;
        if (kind == TS_FORMAT_COUNTS && ts_is_vocabulary_name(file->name))
            file->format = NULL;
        else if (kind == TS_FORMAT_COUNTS || !file->named)
            skip_file(reading, file, kind == TS_FORMAT_TEXT ? TS_SKIP_TABLE : TS_SKIP_BESIDE_DATA);
    }
    skip_copies_of_counts(reading);
}

static const struct ts_format *format_alone(const struct ts_reading *reading,
                                            const struct ts_file *file)
{
    const struct ts_format *format = ts_format_of_file(file);
    if (format)
        return format;
    return *reading->options->text_column ? &ts_format_csv : &ts_format_lines;
}

static const struct ts_format *format_in_set(const struct ts_files *files,
                                             const struct ts_file *file)
{
    if (ts_has_format_ending(file))
        return ts_format_of_file(file);
    const struct ts_format *format =
        files->count <= MOST_FILES_WITH_COUNTS ? ts_format_of_file(file) : NULL;
    return format && format->kind == TS_FORMAT_COUNTS ? format : &ts_format_files;
}

/* With a count format given, the vocabulary among the files must not be read as counts. */
static bool suits(const struct ts_format *given, const struct ts_file *file)
{
    return given->kind != TS_FORMAT_COUNTS || given->recognise(&file->text);
}

/* The only file that is left of an archive is read as if the user had named it. */
static void treat_lone_member_as_named(struct ts_reading *reading)
{
    struct ts_file *lone = NULL;
    for (size_t i = 0; i < reading->files.count; i++) {
        struct ts_file *file = &reading->files.items[i];
        if (file->format && (lone || file->named || reading->from_folder))
            return;
        lone = file->format ? file : lone;
    }
    if (lone)
        lone->format = format_alone(reading, lone);
}

enum ts_status ts_plan_files(struct ts_reading *reading)
{
    const struct ts_format *given = reading->format;
    struct ts_files *files = &reading->files;
    const struct ts_file *foreign = NULL;
    for (size_t i = 0; i < files->count; i++) {
        struct ts_file *file = &files->items[i];
        if (file->foreign && !foreign)
            foreign = file;
        if (file->foreign)
            ts_skip(reading, TS_SKIP_BINARY, file->name);
        else if (files->count == 1 && !reading->from_folder)
            file->format = given ? given : format_alone(reading, file);
        else if (!given || suits(given, file))
            file->format = given ? given : format_in_set(files, file);
    }
    skip_descriptions(reading);
    if (foreign && !has_any_format(files))
        return ts_fail(reading->error, TS_BAD_INPUT, "%s is %s", ts_file_label(foreign),
                       foreign->foreign);
    if (!given && files->count > 1) {
        keep_one_kind(reading);
        treat_lone_member_as_named(reading);
    }
    return TS_OK;
}
