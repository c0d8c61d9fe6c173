#include "corpus/read/csv_layout.h"

#include <stdlib.h>
#include <strings.h>

#include "base/memory.h"
#include "corpus/read/columns.h"
#include "corpus/read/csv_rows.h"

enum {
    SAMPLE_ROWS = 50,
    SAMPLE_BYTES = 1 << 20,
    MAX_TITLES = 10,
    KEPT_BYTES = 200, /* of each sampled field */
    SHORT_NAME = 15,  /* bytes */
    NAME_TO_TEXT = 2, /* a text is more than this many times as long as its column's name */
};

struct row {
    struct ts_strings fields;
    const char *start;
    size_t line, filled;
};

struct sample {
    struct row rows[SAMPLE_ROWS];
    size_t count;
    bool spaced; /* a space follows every separator, as it does a comma in prose */
};

/* How sure a layout is, from least to most. */
enum evidence { UNFIT, ONE_COLUMN, EVEN_ROWS, LIKELY_HEADER, KNOWN_HEADER };

static bool take_sample(struct sample *sample, const char *text, char separator)
{
    struct ts_csv csv;
    ts_csv_open(&csv, text, 1, separator);
    enum ts_csv_result result = TS_CSV_ROW;
    bool failed = false;
    while (sample->count < SAMPLE_ROWS && (sample->count < 2 || csv.next - text < SAMPLE_BYTES) &&
           (result = ts_csv_next(&csv)) == TS_CSV_ROW) {
        struct row *row = &sample->rows[sample->count++];
        *row = (struct row){.start = csv.start, .line = csv.line, .filled = csv.filled};
        for (size_t i = 0; i < csv.fields.count && i <= TS_MAX_COLUMNS; i++) {
            const char *field = ts_strings_at(&csv.fields, i);
            failed |= !ts_strings_add(&row->fields, field, ts_clip(field, KEPT_BYTES));
        }
    }
    sample->spaced = !csv.unspaced;
    ts_csv_close(&csv);
    return !failed && result != TS_CSV_NO_MEMORY;
}

static const char *cell(const struct row *row, size_t column)
{
    return column < row->fields.count ? ts_strings_at(&row->fields, column) : "";
}

/* Separators at the end of a row, with nothing after them, do not make it too wide. */
static size_t rows_of_width(const struct sample *sample, size_t first, size_t width)
{
    size_t count = 0;
    for (size_t i = first; i < sample->count; i++)
        count += sample->rows[i].filled <= width && width <= sample->rows[i].fields.count;
    return count;
}

static size_t usual_width(const struct sample *sample)
{
    size_t best = 1;
    for (size_t i = 0; i < sample->count; i++) {
        size_t width = sample->rows[i].fields.count;
        size_t votes = rows_of_width(sample, 0, width), most = rows_of_width(sample, 0, best);
        if (votes > most || (votes == most && width > best))
            best = width;
    }
    return best;
}

static bool is_given(const char *name, const struct ts_read_options *options)
{
    return strspn(name, "0123456789") < strlen(name) &&
           (ts_same_column_name(name, options->text_column) ||
            ts_same_column_name(name, options->id_column));
}

static bool is_number(const char *text)
{
    return *text && strspn(text, "0123456789.,-+/: ") == strlen(text);
}

static bool is_short_name(const char *text)
{
    return strlen(text) <= SHORT_NAME && !strchr(text, ' ') && !is_number(text);
}

/* Whether a row differs from those below it as names do from values; *clearly if beyond doubt. */
static bool looks_like_header(const struct sample *sample, size_t index, bool *clearly)
{
    const struct row *row = &sample->rows[index];
    size_t below = sample->count - index - 1, longest = 0, longest_bytes = 0, like_values = 0;
    bool one_word_names = true;
    for (size_t column = 0; column < row->fields.count; column++) {
        const char *name = cell(row, column);
        size_t bytes = 0;
        bool like_value = false;
        for (size_t i = index + 1; i < sample->count; i++) {
            const char *value = cell(&sample->rows[i], column);
            bytes += strlen(value);
            like_value |=
                (*name && strcmp(name, value) == 0) || (is_number(name) && is_number(value));
        }
        like_values += like_value;
        one_word_names &= !strchr(name, ' ');
        if (bytes > longest_bytes) {
            longest = column;
            longest_bytes = bytes;
        }
    }
    const char *name = cell(row, longest);
    bool far_shorter = strlen(name) * NAME_TO_TEXT * below < longest_bytes;
    *clearly = far_shorter && one_word_names && !like_values && below > 1;
    if (is_short_name(name))
        return !like_values || far_shorter;
    return !like_values && (far_shorter || (*name && name[strlen(name) - 1] == '?'));
}

static bool has_only_short_names(const struct row *row)
{
    for (size_t column = 0; column < row->fields.count; column++)
        if (!is_short_name(cell(row, column)))
            return false;
    return true;
}

/* How strongly a row's names mark it as the header: not at all, if it is the first, or outright. */
enum naming { UNNAMED, USUALLY_NAMED, SURELY_NAMED };

static enum naming rate_names(const struct sample *sample, size_t index,
                              const struct ts_read_options *options)
{
    const struct row *row = &sample->rows[index];
    size_t texts = 0, keys = 0;
    for (size_t column = 0; column < row->fields.count; column++) {
        const char *name = cell(row, column);
        if (is_given(name, options) || strcasecmp(name, "text") == 0)
            return SURELY_NAMED;
        texts += ts_name_among(name, TS_TEXT_NAMES);
        keys += ts_name_among(name, TS_KEY_NAMES);
    }
    if (texts + keys > 1)
        return SURELY_NAMED;
    /* A lone "Abstract" may be a title, and "comment" a value. */
    bool clearly, lone = row->filled == 1 && usual_width(sample) > 1;
    return !lone && (keys || (texts && looks_like_header(sample, index, &clearly))) ? USUALLY_NAMED
                                                                                    : UNNAMED;
}

static size_t find_known_header(const struct sample *sample, const struct ts_read_options *options)
{
    size_t fullest = 0;
    for (size_t i = 0; i < TS_MIN(sample->count, MAX_TITLES); i++) {
        size_t filled = sample->rows[i].filled;
        enum naming naming = rate_names(sample, i, options);
        if (filled > fullest ? naming != UNNAMED
                             : naming == SURELY_NAMED && filled == fullest && filled > 1)
            return i;
        fullest = TS_MAX(fullest, filled);
    }
    return sample->count;
}

/* A title leaves most of the width empty; headings that span columns leave gaps over the names. */
static bool is_above_header(const struct sample *sample, size_t index, size_t width)
{
    const struct row *row = &sample->rows[index];
    if (row->fields.count < width || row->filled * 2 <= width)
        return true;
    bool has_gap = false, clearly;
    for (size_t column = 1; column < width; column++)
        has_gap |= !*cell(row, column) && *cell(row + 1, column);
    return has_gap && has_only_short_names(row + 1) &&
           looks_like_header(sample, index + 1, &clearly) && clearly;
}

/* The header's index, or the sample's count if it has none. */
static size_t find_likely_header(const struct sample *sample, size_t width, bool *clearly)
{
    size_t index = 0;
    while (index + 1 < TS_MIN(sample->count, MAX_TITLES) && is_above_header(sample, index, width))
        index++;
    if (looks_like_header(sample, index, clearly))
        return index;
    /* Then it is the rows that have too many fields. */
    const struct row *first = &sample->rows[0];
    bool narrow = first->filled > 1 && first->fields.count < width;
    return narrow && has_only_short_names(first) ? 0 : sample->count;
}

/* One column of sentences, typed or pasted without quotes around those that hold a comma. */
static bool is_prose(const struct sample *sample, size_t width)
{
    const struct row *first = &sample->rows[0];
    return sample->spaced && rows_of_width(sample, 0, width) < sample->count &&
           (first->filled == 1 || !has_only_short_names(first));
}

/* Lines such as "label TAB text" or "id TAB label TAB text". */
static bool is_labelled_text(const struct sample *sample, size_t width)
{
    size_t text_columns = 0;
    for (size_t column = 0; column < width; column++) {
        bool has_text = false;
        for (size_t i = 0; i < sample->count; i++) {
            const char *value = cell(&sample->rows[i], column);
            has_text |= ts_is_prose(ts_slice_of(value));
            if (!*value && column == 0)
                return false;
        }
        text_columns += has_text;
    }
    return text_columns == 1;
}

static bool is_evident(const struct ts_csv_layout *layout, const struct sample *sample, bool clear)
{
    if (!layout->regular || sample->count - layout->titles < 2)
        return false;
    if (clear && layout->has_header && layout->titles == 0)
        return true;
    if (layout->separator != '\t')
        return false;
    bool indented = !*cell(&sample->rows[sample->count - 1], 0);
    return layout->has_header ? !indented : is_labelled_text(sample, layout->width);
}

static enum evidence judge(struct ts_csv_layout *layout, const struct sample *sample,
                           const struct ts_read_options *options)
{
    layout->width = usual_width(sample);
    if (sample->count == 0)
        return ONE_COLUMN;
    size_t header = find_known_header(sample, options);
    bool known = header < sample->count, clear = false;
    if (!known && layout->separator == ',' && is_prose(sample, layout->width))
        return UNFIT;
    layout->known_header = known;
    if (!known)
        header = find_likely_header(sample, layout->width, &clear);
    layout->has_header = header < sample->count;
    if (layout->has_header) {
        const struct row *row = &sample->rows[header];
        layout->start = row->start;
        layout->line = row->line;
        layout->titles = header;
        layout->width = row->fields.count;
    }
    size_t rows = sample->count - layout->titles;
    size_t even = rows_of_width(sample, layout->titles, layout->width);
    layout->regular = even == rows;
    if (layout->width == 1) {
        layout->separator = TS_CSV_UNSEPARATED;
        layout->regular = true;
        return known ? LIKELY_HEADER : ONE_COLUMN;
    }
    if (known) {
        layout->evident =
            (even > 1 && even * 2 > rows) || (has_only_short_names(&sample->rows[header]) &&
                                              rate_names(sample, header, options) == SURELY_NAMED);
        return KNOWN_HEADER;
    }
    layout->evident = is_evident(layout, sample, clear);
    return layout->has_header && (header == 0 || layout->regular) ? LIKELY_HEADER : EVEN_ROWS;
}

/* Excel's first line "sep=;", which it quotes or pads when it saves the file again. */
static char declared_separator(const char *text)
{
    text += *text == '"';
    size_t length = strlen("sep=");
    if (strncasecmp(text, "sep=", length) != 0 || !text[length] ||
        !strchr(",;\t|:^~", text[length]))
        return '\0';
    return text[length];
}

bool ts_csv_find_layout(struct ts_csv_layout *layout, const char *text, const char *separators,
                        const struct ts_read_options *options)
{
    char declared[] = {declared_separator(text), '\0'};
    if (*declared) {
        separators = declared;
        text = strchrnul(text, '\n');
    }
    size_t best = 0;
    for (const char *separator = separators; *separator; separator++) {
        struct sample sample = {0};
        struct ts_csv_layout trial = {.separator = *separator, .start = text, .line = 1};
        bool sampled = take_sample(&sample, text, *separator);
        size_t score = sampled ? 1 + 2 * judge(&trial, &sample, options) + trial.regular : 0;
        for (size_t i = 0; i < sample.count; i++)
            ts_strings_clear(&sample.rows[i].fields);
        if (!sampled)
            return false;
        if (score > best || (score == best && trial.has_header && trial.width > layout->width)) {
            best = score;
            *layout = trial;
        }
    }
    layout->evident |= *declared != '\0';
    return true;
}
