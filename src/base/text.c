#include "base/text.h"

#include <string.h>
#include <strings.h>

#include "base/ascii.h"
#include "base/memory.h"

/* No-break space, ideographic space, and the mark left where two files were joined. */
static const char *const wide_spaces[] = {"\u00a0", "\u3000", "\ufeff"};

/* The length of the space at one end of a slice that is not empty, or 0. */
static size_t space_at(struct ts_slice slice, bool at_end)
{
    char byte = slice.start[at_end ? slice.length - 1 : 0];
    if (U8_IS_SINGLE(byte))
        return ts_is_space(byte);
    for (size_t i = 0; i < TS_COUNT(wide_spaces); i++) {
        size_t length = strlen(wide_spaces[i]);
        if (length <= slice.length &&
            memcmp(slice.start + (at_end ? slice.length - length : 0), wide_spaces[i], length) == 0)
            return length;
    }
    return 0;
}

size_t ts_space_length(const char *text)
{
    return *text ? space_at((struct ts_slice){text, strnlen(text, U8_MAX_LENGTH)}, false) : 0;
}

const char *ts_skip_space(const char *text)
{
    return text + strspn(text, " \t\n");
}

struct ts_slice ts_slice_trim(struct ts_slice slice)
{
    for (size_t space; slice.length && (space = space_at(slice, false)); slice.length -= space)
        slice.start += space;
    for (size_t space; slice.length && (space = space_at(slice, true));)
        slice.length -= space;
    return slice;
}

bool ts_lines_next(struct ts_lines *lines, struct ts_slice *line)
{
    while (*lines->next) {
        const char *end = strchrnul(lines->next, '\n');
        *line = ts_slice_trim((struct ts_slice){lines->next, end - lines->next});
        lines->next = *end ? end + 1 : end;
        lines->number++;
        if (line->length)
            return true;
    }
    return false;
}

size_t ts_count_newlines(const char *start, const char *end)
{
    size_t count = 0;
    for (; (start = memchr(start, '\n', end - start)); start++)
        count++;
    return count;
}

int ts_clip(const char *text, size_t limit)
{
    size_t length = strnlen(text, limit);
    while (length && U8_IS_TRAIL(text[length]))
        length--;
    return (int)length;
}

size_t ts_utf8_prefix(const char *bytes, size_t size)
{
    const uint64_t high_bits = 0x8080808080808080;
    uint64_t words[4];
    for (size_t at = 0; at < size;) {
        size_t end = TS_MIN(at + sizeof words, size);
        if (end - at == sizeof words) {
            memcpy(words, bytes + at, sizeof words);
            if (((words[0] | words[1] | words[2] | words[3]) & high_bits) == 0)
                at = end;
        }
        for (size_t start = at; at < end; start = at)
            if (ts_next_character((struct ts_slice){bytes, size}, &at) < 0)
                return start;
    }
    return size;
}

bool ts_name_among(const char *name, const char *names)
{
    size_t length = strlen(name);
    while (*names) {
        size_t listed = strcspn(names, " ");
        if (listed == length && strncasecmp(name, names, length) == 0)
            return true;
        names += listed + (names[listed] == ' ');
    }
    return false;
}

const char *ts_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *ts_name_ending(const char *path)
{
    const char *dot = strrchr(ts_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

void ts_blank_nuls(char *bytes, size_t size)
{
    for (char *end = bytes + size; (bytes = memchr(bytes, '\0', end - bytes));)
        *bytes = ' ';
}
