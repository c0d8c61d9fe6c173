#include "corpus/read/foreign.h"

#include <string.h>

#include "base/memory.h"
#include "corpus/read/decode.h"

enum { FEW_CONTROLS = 8, BYTES_PER_CONTROL = 20, BYTES_PER_NUL = 3, ESCAPE = 0x1b };

#define NOT_TEXT ", not text"
#define SAVE_AS_CSV "; save it as CSV UTF-8, or convert it with xlsx2csv"
#define SAVE_AS_TEXT "; save it as plain text, or convert it with pandoc"

struct signature {
    const char *start, *description;
};

static const struct signature file_signatures[] = {
    {"%PDF-", "a PDF file; convert it with pdftotext"},
    {"\xd0\xcf\x11\xe0", "an Excel workbook or Word file; save it as CSV UTF-8 or plain text"},
    {"{\\rtf", "a rich text file" SAVE_AS_TEXT},
    {"\x89PNG\r", "a PNG image" NOT_TEXT},
    {"\xff\xd8\xff", "a JPEG image" NOT_TEXT},
    {"GIF87a", "a GIF image" NOT_TEXT},
    {"GIF89a", "a GIF image" NOT_TEXT},
    {"\177ELF", "a program" NOT_TEXT},
    {"PAR1\x15", "a Parquet file; export it as CSV or JSON Lines"},
    {"SQLite format 3", "an SQLite database; export a table as CSV"},
    {"\x80\x04\x95", "a Python pickle; export it as CSV or JSON Lines"},
    {"\x80\x05\x95", "a Python pickle; export it as CSV or JSON Lines"},
    {"\x93NUMPY", "a NumPy array; write it as Matrix Market with scipy.io.mmwrite"},
    {"PK\3\4", "a workbook, Word file or zip archive; convert it to text, or unpack it"},
    {"7z\xbc\xaf", "a 7-Zip archive; unpack it first"},
    {"Rar!\x1a", "a RAR archive; unpack it first"},
    {"#doc source pos typeindex", "a MALLET state, not a corpus; give it alone and by its name"},
};

static const struct signature member_signatures[] = {
    {"word_topic.npy", "a model file, not a corpus; give it alone, uncompressed and by its name"},
    {"xl/workbook.", "an Excel workbook" SAVE_AS_CSV},
    {"word/document.xml", "a Word file" SAVE_AS_TEXT},
    {"ppt/presentation.xml", "a PowerPoint file; save its outline as plain text"},
    {"META-INF/manifest.xml", "an OpenDocument workbook or text; save it as CSV or plain text"},
    {"META-INF/container.xml", "an EPUB book; convert it with pandoc"},
    {"Index/Document.iwa", "a Numbers or Pages file; export it as CSV or plain text"},
};

static const char *look_up(const struct signature *signatures, size_t count, const char *text)
{
    for (size_t i = 0; i < count; i++)
        if (strncmp(text, signatures[i].start, strlen(signatures[i].start)) == 0)
            return signatures[i].description;
    return NULL;
}

/* A tenth of random bytes are controls. Text has a few, and may be padded with NULs. */
static bool looks_binary(const unsigned char *bytes, size_t size)
{
    size_t unpadded = size, controls = 0, nuls = 0;
    while (unpadded && bytes[unpadded - 1] == '\0')
        unpadded--;
    for (size_t i = 0; i < unpadded; i++) {
        nuls += bytes[i] == '\0';
        controls += bytes[i] && bytes[i] < ' ' && bytes[i] != ESCAPE &&
                    (bytes[i] < '\t' || bytes[i] > '\r');
    }
    if (unpadded < FEW_CONTROLS)
        return size - unpadded + nuls + controls > FEW_CONTROLS;
    return controls > TS_MAX(FEW_CONTROLS, unpadded / BYTES_PER_CONTROL) ||
           nuls > TS_MAX(FEW_CONTROLS, unpadded / BYTES_PER_NUL);
}

const char *ts_foreign_file(const struct ts_buffer *bytes, const char *encoding)
{
    const char *head = ts_buffer_text(bytes);
    const char *description = look_up(file_signatures, TS_COUNT(file_signatures), head);
    if (description)
        return description;
    if (looks_binary((const unsigned char *)head, TS_MIN(bytes->size, TS_HEAD_SIZE)) &&
        !ts_encoding_is_wide(bytes, encoding))
        return "binary" NOT_TEXT
               "; if it is UTF-16 without a mark, give --encoding utf-16le or utf-16be";
    return NULL;
}

const char *ts_foreign_container(const char *member)
{
    return look_up(member_signatures, TS_COUNT(member_signatures), member);
}
