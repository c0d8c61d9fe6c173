#include "corpus/read/strays.h"

#include "base/memory.h"

enum {
    CORPUS_BYTES_PER_STRAY = 500,
    /* A file this full of strays is in another encoding, however clean the rest are. */
    FILE_BYTES_PER_STRAY = 20,
    FEW_IN_A_FILE = 8,
    FILES_LISTED = 5,
};

static enum ts_status refuse(const struct ts_reading *reading, const struct ts_file *file)
{
    return ts_strays_refuse(ts_file_label(file), file->strays, reading->options->encoding,
                            reading->error);
}

enum ts_status ts_judge_strays(struct ts_reading *reading)
{
    const struct ts_file *worst = NULL;
    size_t bytes = 0, strays = 0, affected = 0;
    for (size_t i = 0; i < reading->files.count; i++) {
        const struct ts_file *file = &reading->files.items[i];
        size_t count = file->strays.count;
        bytes += file->format ? file->text.size : 0;
        if (!file->format || count == 0)
            continue;
        if (count > TS_MAX(FEW_IN_A_FILE, file->text.size / FILE_BYTES_PER_STRAY))
            return refuse(reading, file);
        strays += count;
        if (!worst || count > worst->strays.count)
            worst = file;
        if (affected++ < FILES_LISTED)
            ts_warn(reading, "Replaced %zu undecodable byte%s in %s, %s line %zu (see --encoding).",
                    count, ts_plural(count), file->name, count > 1 ? "from" : "at",
                    file->strays.first_line);
    }
    if (worst && strays > TS_MAX(1, bytes / CORPUS_BYTES_PER_STRAY))
        return refuse(reading, worst);
    if (affected > FILES_LISTED)
        ts_note(reading, "In all, %zu files have %zu undecodable bytes.", affected, strays);
    return TS_OK;
}
