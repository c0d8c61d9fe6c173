#include "corpus/read/format.h"

#include <stdio.h>
#include <strings.h>

#include "base/memory.h"

#define ADDRESS_OF(name) &ts_format_##name,
static const struct ts_format *const formats[] = {TS_FORMATS(ADDRESS_OF)};

const char *ts_format_name(size_t index)
{
    return index < TS_COUNT(formats) ? formats[index]->name : NULL;
}

enum ts_status ts_format_named(const struct ts_format **format, const char *name,
                               struct ts_error *error)
{
    for (size_t i = 0; i < TS_COUNT(formats); i++) {
        *format = formats[i];
        if (strcasecmp(name, formats[i]->name) == 0)
            return TS_OK;
    }
    ts_error_set(error, TS_MISUSE, "unknown format \"%s\"; --format takes", name);
    for (size_t i = 0; i < TS_COUNT(formats); i++)
        ts_error_set(error, TS_MISUSE, "%s%s %s", error->message, i ? "," : "", formats[i]->name);
    return TS_MISUSE;
}

size_t ts_uncompressed_length(const char *name)
{
    const char *ending = ts_name_ending(name);
    return ts_name_among(ending, TS_COMPRESSED_ENDINGS) ? (size_t)(ending - name) : strlen(name);
}

static bool claims_ending(const struct ts_format *format, const struct ts_file *file)
{
    const char *base = ts_base_name(file->name);
    char name[TS_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)ts_uncompressed_length(base), base);
    return format->endings && ts_name_among(ts_name_ending(name), format->endings);
}

/* The number of formats if none claims the file's ending. */
static size_t first_claimant(const struct ts_file *file)
{
    size_t index = 0;
    while (index < TS_COUNT(formats) && !claims_ending(formats[index], file))
        index++;
    return index;
}

bool ts_has_format_ending(const struct ts_file *file)
{
    return first_claimant(file) < TS_COUNT(formats);
}

const struct ts_format *ts_format_of_file(const struct ts_file *file)
{
    size_t claimant = first_claimant(file);
    for (size_t i = 0; i < TS_COUNT(formats); i++)
        if (formats[i]->recognise &&
            (claimant == TS_COUNT(formats) || claims_ending(formats[i], file)) &&
            formats[i]->recognise(&file->text))
            return formats[i];
    return claimant < TS_COUNT(formats) ? formats[claimant] : NULL;
}
