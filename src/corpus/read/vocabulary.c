#include "corpus/read/vocabulary.h"

#include <unistd.h>

#include "base/memory.h"
#include "corpus/read/load.h"

/* A word, or a word, a tab and a number. Spaces become underscores, so that it stays one token. */
static enum ts_status parse_words(struct ts_reading *reading, struct ts_file *file,
                                  struct ts_strings *words)
{
    struct ts_input input = {.reading = reading, .file = file};
    if (file->strays.count)
        return ts_strays_refuse(ts_file_label(file), file->strays, reading->options->encoding,
                                reading->error);
    struct ts_lines lines = {.next = ts_buffer_text(&file->text)};
    for (struct ts_slice word; ts_lines_next(&lines, &word);) {
        if (lines.number != words->count + 1)
            return ts_input_fail(&input, words->count + 1,
                                 "a blank line would shift every later word; fill or remove it");
        const char *tab = memchr(word.start, '\t', word.length);
        if (tab && word.start + strspn(word.start, "0123456789") == tab)
            return ts_input_fail(&input, lines.number,
                                 "a vocabulary has one word a line, in order; remove the numbers");
        if (!ts_strings_add(words, word.start, tab ? (size_t)(tab - word.start) : word.length))
            return ts_fail_memory(reading->error);
        char *added = words->bytes + words->starts[words->count - 1];
        while ((added = strpbrk(added, " \v\f")))
            *added = '_';
    }
    if (words->count == 0)
        return ts_input_fail(&input, 1, "the vocabulary is empty; list one word a line");
    ts_note(reading, "The vocabulary of %zu words is %s.", words->count, file->name);
    return TS_OK;
}

static enum ts_status read_from_disk(struct ts_reading *reading, const char *path,
                                     struct ts_strings *words)
{
    struct ts_files files = {0};
    enum ts_status status = ts_load_side_file(reading, &files, path);
    if (status == TS_OK)
        status = parse_words(reading, files.items, words);
    ts_files_clear(&files);
    return status;
}

/* The usual names for the vocabulary of `path`, the likeliest first, each also as if compressed. */
static bool list_candidates(struct ts_strings *candidates, const char *path)
{
    static const char *const compressions[] = {"", ".gz", ".xz", ".zst", ".bz2"};
    static const char uci_prefix[] = "docword";
    const char *base = ts_base_name(path);
    struct ts_slice name = {base, ts_uncompressed_length(base)}, stem = name, uci = name;
    const char *dot = memrchr(base, '.', name.length);
    if (dot)
        stem.length = dot - base;
    if (strncmp(base, uci_prefix, strlen(uci_prefix)) == 0)
        uci = (struct ts_slice){base + strlen(uci_prefix), name.length - strlen(uci_prefix)};

    const struct {
        const char *before;
        struct ts_slice middle;
        const char *after;
    } patterns[] = {
        {"", name, ".vocab"},
        {"vocab", uci, ""},
        {"", stem, ".vocab"},
        {"", stem, ".terms"},
        {"", stem, ".tokens"},
        {"", stem, ".vocab.txt"},
        {"", stem, "_vocab.txt"},
        {"vocab.", stem, ".txt"},
        {"vocab.txt", {"", 0}, ""},
        {"vocab.dat", {"", 0}, ""},
        {"vocabulary.txt", {"", 0}, ""},
    };
    bool failed = false;
    for (size_t i = 0; i < TS_COUNT(patterns) * TS_COUNT(compressions) && !failed; i++) {
        size_t pattern = i / TS_COUNT(compressions);
        struct ts_buffer candidate = {0};
        ts_buffer_printf(&candidate, "%.*s%s%.*s%s%s", (int)(base - path), path,
                         patterns[pattern].before, (int)patterns[pattern].middle.length,
                         patterns[pattern].middle.start, patterns[pattern].after,
                         compressions[i % TS_COUNT(compressions)]);
        failed = candidate.failed || (strcmp(candidate.bytes, path) != 0 &&
                                      !ts_strings_add(candidates, candidate.bytes, candidate.size));
        ts_buffer_clear(&candidate);
    }
    return !failed;
}

bool ts_is_vocabulary_name(const char *name)
{
    const char *base = ts_base_name(name);
    return strstr(base, "vocab") || strstr(base, ".terms") || strstr(base, ".tokens");
}

static struct ts_file *find_member(const struct ts_files *files, const char *name)
{
    for (size_t i = 0; i < files->count; i++)
        if (!files->items[i].path && strcmp(files->items[i].name, name) == 0)
            return &files->items[i];
    return NULL;
}

enum ts_status ts_read_vocabulary(struct ts_input *input, struct ts_strings *words)
{
    struct ts_reading *reading = input->reading;
    const struct ts_file *file = input->file;
    if (*reading->options->vocab)
        return read_from_disk(reading, reading->options->vocab, words);
    if (file->path && strcmp(file->path, "-") == 0)
        return TS_OK;

    struct ts_strings candidates = {0};
    enum ts_status status = TS_OK;
    if (!list_candidates(&candidates, file->path ? file->path : file->name))
        status = ts_fail_memory(reading->error);
    for (size_t i = 0; i < candidates.count && status == TS_OK && words->count == 0; i++) {
        const char *candidate = ts_strings_at(&candidates, i);
        struct ts_file *member = file->path ? NULL : find_member(&reading->files, candidate);
        if (member)
            status = parse_words(reading, member, words);
        else if (file->path && access(candidate, F_OK) == 0)
            status = read_from_disk(reading, candidate, words);
    }
    ts_strings_clear(&candidates);
    return status;
}
