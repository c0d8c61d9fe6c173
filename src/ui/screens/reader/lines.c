#include "ui/screens/reader/lines.h"

#include <string.h>

#include "base/memory.h"
#include "corpus/words/characters.h"
#include "ui/drawing/text.h"

/*
 * Wrapping starts afresh at each line break. After a whole block without one it does so too, at a
 * seam, so that finding a line never reads more than two blocks.
 */
enum { BLOCK = 1 << 14, LONGEST_WORD = 64 };

/* The seam just after the start of a block, or 0 if there is none. */
static size_t seam_of(const struct wrapping *wrapping, size_t block)
{
    size_t start = block * BLOCK;
    if (block == 0 || start + LONGEST_WORD >= wrapping->length)
        return 0;
    const char *at = wrapping->text + start;
    if (memchr(at - BLOCK, '\n', BLOCK))
        return 0;
    const char *space = memchr(at, ' ', LONGEST_WORD);
    return (space ? space + 1 : ts_code_start(at + LONGEST_WORD)) - wrapping->text;
}

size_t line_end(const struct wrapping *wrapping, size_t start)
{
    size_t size = TS_MIN(wrapping->length - start, BLOCK);
    size_t end = ts_code_start(wrapping->text + start + size) - wrapping->text;
    end = start + text_wrap(wrapping->text + start, end - start, wrapping->width);
    for (size_t block = start / BLOCK; block * BLOCK < end; block++) {
        size_t seam = block * BLOCK + LONGEST_WORD > start ? seam_of(wrapping, block) : 0;
        if (seam > start && seam < end)
            return seam;
    }
    return end;
}

/* The last place, up to this one, where wrapping starts afresh. */
static size_t fresh_start(const struct wrapping *wrapping, size_t place)
{
    for (; place > 0 && wrapping->text[place - 1] != '\n'; place--)
        if (place % BLOCK <= LONGEST_WORD && seam_of(wrapping, place / BLOCK) == place)
            break;
    return place;
}

size_t line_below(const struct wrapping *wrapping, size_t start, size_t lines)
{
    for (size_t end; lines > 0 && (end = line_end(wrapping, start)) < wrapping->length; lines--)
        start = end;
    return start;
}

size_t line_above(const struct wrapping *wrapping, size_t place, size_t lines)
{
    place = TS_MIN(place, TS_MAX(wrapping->length, 1) - 1);
    for (;;) {
        size_t start = fresh_start(wrapping, place), above = 0;
        for (size_t end = line_end(wrapping, start); end <= place && end < wrapping->length;
             end = line_end(wrapping, end))
            above++;
        if (above >= lines || start == 0)
            return line_below(wrapping, start, above - TS_MIN(above, lines));
        lines -= above + 1;
        place = start - 1;
    }
}
