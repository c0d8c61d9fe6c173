#include "corpus/read/unpack.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

#include <archive.h>
#include <archive_entry.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/memory.h"
#include "base/text.h"

enum {
    BLOCK = 1 << 16,
    FREE_EXPANSION = 300000000,
    MAX_RATIO = 200,
    MEMBER_COST = 512, /* so that empty members count too */
    TAR_MAGIC_OFFSET = 257,
    TAR_RECORD = 512,
    BZIP2_BLOCK_OFFSET = 4,
    GZIP_WINDOW = 16 + MAX_WBITS,
    ZLIB_MAX_INPUT = 1 << 30,
};

static bool has_at(const struct ts_buffer *bytes, size_t offset, const char *magic)
{
    size_t length = strlen(magic);
    return bytes->size >= offset + length && memcmp(bytes->bytes + offset, magic, length) == 0;
}

static bool is_gzip(const struct ts_buffer *bytes, size_t offset)
{
    return has_at(bytes, offset, "\x1f\x8b");
}

bool ts_is_compressed(const struct ts_buffer *bytes)
{
    return is_gzip(bytes, 0) || has_at(bytes, 0, "\3757zXZ") ||
           has_at(bytes, 0, "\x28\xb5\x2f\xfd") || has_at(bytes, 0, "\x50\x2a\x4d\x18") ||
           (has_at(bytes, 0, "BZh") && has_at(bytes, BZIP2_BLOCK_OFFSET, "1AY&SY"));
}

bool ts_is_archive(const struct ts_buffer *bytes)
{
    return has_at(bytes, 0, "PK\3\4") || has_at(bytes, 0, "PK\5\6") ||
           (has_at(bytes, TAR_MAGIC_OFFSET, "ustar") && strlen(bytes->bytes) < TAR_MAGIC_OFFSET);
}

enum ts_status ts_make_room(struct ts_buffer *bytes, size_t extra, const char *path,
                            struct ts_error *error)
{
    size_t needed = bytes->size + extra + 1;
    if (needed <= bytes->capacity)
        return TS_OK;
    enum ts_status status = ts_memory_check((double)TS_MAX(extra, bytes->capacity / 2), path,
                                            "use a part of it", error);
    if (status != TS_OK)
        return status;
    if (!ts_reserve(&bytes->bytes, &bytes->capacity, needed, 1))
        return ts_fail_memory(error);
    bytes->bytes[bytes->size] = '\0';
    return TS_OK;
}

struct unpacking {
    const char *path;
    struct ts_expansion *expansion;
    struct ts_error *error;
};

static enum ts_status fail_damaged(const struct unpacking *unpacking, const char *reason)
{
    return ts_fail(unpacking->error, TS_BAD_INPUT,
                   "cannot unpack %s (%s); if it is damaged or cut short, copy it again, or "
                   "else unpack it first",
                   unpacking->path, reason ? reason : "unexpected data");
}

static enum ts_status count_expansion(const struct unpacking *unpacking, size_t size)
{
    struct ts_expansion *expansion = unpacking->expansion;
    if (expansion->task->cancelled)
        return ts_fail(unpacking->error, TS_CANCELLED, "cancelled");
    size_t unpacked = atomic_fetch_add(&expansion->unpacked, size) + size;
    if (unpacked <= FREE_EXPANSION + MAX_RATIO * expansion->packed)
        return TS_OK;
    return ts_fail(unpacking->error, TS_OVER_LIMIT,
                   "%s expands past the limit of %d MB plus %d times its size; if you trust it, "
                   "unpack it first",
                   unpacking->path, FREE_EXPANSION / 1000000, MAX_RATIO);
}

static enum ts_status keep(const struct unpacking *unpacking, struct ts_buffer *output,
                           const void *block, size_t size)
{
    enum ts_status status = count_expansion(unpacking, size);
    if (status == TS_OK)
        status = ts_make_room(output, size, unpacking->path, unpacking->error);
    if (status == TS_OK)
        ts_buffer_append(output, block, size);
    return status;
}

static bool only_padding_from(const struct ts_buffer *bytes, size_t offset)
{
    while (offset < bytes->size && bytes->bytes[offset] == '\0')
        offset++;
    return offset == bytes->size;
}

/* With zlib, because libarchive does not verify gzip's checksums. */
static enum ts_status gunzip(const struct unpacking *unpacking, const struct ts_buffer *packed,
                             struct ts_buffer *output)
{
    z_stream stream = {.next_in = (const Bytef *)packed->bytes};
    if (inflateInit2(&stream, GZIP_WINDOW) != Z_OK)
        return ts_fail_memory(unpacking->error);
    enum ts_status status = TS_OK;
    for (size_t offset = 0; status == TS_OK;) {
        Bytef block[BLOCK];
        stream.avail_in = TS_MIN(packed->size - offset, ZLIB_MAX_INPUT);
        stream.next_out = block;
        stream.avail_out = BLOCK;
        int result = inflate(&stream, Z_NO_FLUSH);
        offset = (const char *)stream.next_in - packed->bytes;
        status = keep(unpacking, output, block, BLOCK - stream.avail_out);
        if (result == Z_STREAM_END && only_padding_from(packed, offset))
            break;
        if (result == Z_STREAM_END)
            result = inflateReset(&stream);
        if (result == Z_MEM_ERROR)
            status = ts_fail_memory(unpacking->error);
        else if (result != Z_OK)
            status = fail_damaged(unpacking, stream.msg ? stream.msg : "it ends early");
    }
    inflateEnd(&stream);
    return status;
}

/* Reads past the last byte, which is when libarchive checks a member's checksum. */
static enum ts_status read_member(const struct unpacking *unpacking, struct archive *archive,
                                  struct ts_buffer *output)
{
    for (;;) {
        char block[BLOCK];
        la_ssize_t size = archive_read_data(archive, block, sizeof block);
        if (size < 0)
            return fail_damaged(unpacking, archive_error_string(archive));
        enum ts_status status = keep(unpacking, output, block, size);
        if (status != TS_OK || size == 0)
            return status;
    }
}

static enum ts_status expand(const struct unpacking *unpacking, const struct ts_buffer *packed,
                             struct ts_buffer *output)
{
    struct archive *archive = archive_read_new();
    if (!archive)
        return ts_fail_memory(unpacking->error);
    int result = ARCHIVE_FATAL;
    struct archive_entry *entry;
    if (archive_read_support_filter_xz(archive) == ARCHIVE_OK &&
        archive_read_support_filter_zstd(archive) == ARCHIVE_OK &&
        archive_read_support_filter_bzip2(archive) == ARCHIVE_OK &&
        archive_read_support_format_raw(archive) == ARCHIVE_OK &&
        archive_read_support_format_empty(archive) == ARCHIVE_OK &&
        archive_read_open_memory(archive, packed->bytes, packed->size) == ARCHIVE_OK)
        result = archive_read_next_header(archive, &entry);

    enum ts_status status = TS_OK;
    if (result == ARCHIVE_OK && archive_filter_code(archive, 0) != ARCHIVE_FILTER_NONE)
        status = read_member(unpacking, archive, output);
    else if (result != ARCHIVE_EOF)
        status = fail_damaged(unpacking, archive_error_string(archive));
    archive_read_free(archive);
    return status;
}

enum ts_status ts_decompress(struct ts_buffer *bytes, const char *path,
                             struct ts_expansion *expansion, struct ts_error *error)
{
    if (!ts_is_compressed(bytes))
        return TS_OK;
    struct unpacking unpacking = {path, expansion, error};
    struct ts_buffer output = {0};
    enum ts_status status = (is_gzip(bytes, 0) ? gunzip : expand)(&unpacking, bytes, &output);
    ts_buffer_clear(bytes);
    *bytes = output;
    return status;
}

/*
 * When no header could be read from `rest`. A tar ends with blank records, but a script that never
 * closes it leaves them out, and some programs leave rubbish after them.
 */
static enum ts_status end_archive(const struct unpacking *unpacking, struct archive *archive,
                                  struct ts_slice rest, bool exhausted, bool *ends_oddly)
{
    static const char blank[TAR_RECORD];
    bool is_tar = (archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    bool marked = is_tar && rest.length >= TAR_RECORD && memcmp(rest.start, blank, TAR_RECORD) == 0;
    *ends_oddly = is_tar && !(marked && exhausted);
    return marked || exhausted ? TS_OK : fail_damaged(unpacking, archive_error_string(archive));
}

static enum ts_status visit_members(const struct unpacking *unpacking, struct archive *archive,
                                    const struct ts_buffer *bytes, bool *ends_oddly,
                                    enum ts_status (*visit)(void *, struct ts_member *),
                                    void *context)
{
    enum ts_status status = TS_OK;
    while (status == TS_OK) {
        struct archive_entry *entry;
        size_t offset = TS_MIN((size_t)archive_filter_bytes(archive, 0), bytes->size);
        int result = archive_read_next_header(archive, &entry);
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
            return end_archive(unpacking, archive,
                               (struct ts_slice){bytes->bytes + offset, bytes->size - offset},
                               result == ARCHIVE_EOF, ends_oddly);
        if (!archive_entry_pathname(entry))
            return ts_fail(
                unpacking->error, TS_BAD_INPUT,
                "a file name in %s cannot be decoded; change --encoding, or unpack it first",
                unpacking->path);
        if (archive_entry_is_encrypted(entry))
            return ts_fail(unpacking->error, TS_BAD_INPUT, "%s is encrypted; unpack it first",
                           unpacking->path);
        status = count_expansion(unpacking, MEMBER_COST);
        if (status != TS_OK || archive_entry_filetype(entry) == AE_IFDIR)
            continue;

        struct ts_member member = {
            .name = archive_entry_pathname(entry),
            .regular = archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry),
        };
        if (member.regular)
            status = read_member(unpacking, archive, &member.bytes);
        if (status == TS_OK)
            status = visit(context, &member);
        ts_buffer_clear(&member.bytes);
    }
    return status;
}

enum ts_status ts_unpack_archive(const struct ts_buffer *bytes, const char *path,
                                 const char *encoding, struct ts_expansion *expansion,
                                 enum ts_status (*visit)(void *context, struct ts_member *member),
                                 void *context, bool *ends_oddly)
{
    *ends_oddly = false;
    struct unpacking unpacking = {path, expansion, &expansion->task->error};
    struct archive *archive = archive_read_new();
    if (!archive)
        return ts_fail_memory(unpacking.error);
    /* libarchive gives names in the thread's locale, and drops those that it cannot express. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0), previous = uselocale(utf8);

    enum ts_status status;
    /* The seekable reader starts from the directory at the end, so it notices a file cut short. */
    if (archive_read_support_format_zip_seekable(archive) == ARCHIVE_OK &&
        archive_read_support_format_tar(archive) == ARCHIVE_OK &&
        archive_read_set_format_option(archive, "tar", "read_concatenated_archives", "1") ==
            ARCHIVE_OK &&
        (!*encoding ||
         archive_read_set_format_option(archive, "zip", "hdrcharset", encoding) == ARCHIVE_OK) &&
        archive_read_open_memory(archive, bytes->bytes, bytes->size) == ARCHIVE_OK)
        status = visit_members(&unpacking, archive, bytes, ends_oddly, visit, context);
    else
        status = fail_damaged(&unpacking, archive_error_string(archive));

    archive_read_free(archive);
    uselocale(previous);
    if (utf8)
        freelocale(utf8);
    return status;
}
