#include "corpus/read/columns.h"

#include <stdio.h>
#include <stdlib.h>

#include <unicode/uchar.h>

#include "base/memory.h"
#include "corpus/words/characters.h"

enum {
    SAMPLE_ROWS = 1000,
    SAMPLE_BYTES = 4096,
    LISTED_COLUMNS = 12,
    LISTED_BYTES = 40,
    /* A column with a usual name wins unless another is this many times as wordy. */
    USUAL_NAME_WEIGHT = 4,
    /* Spaces and unspaced scripts tell prose from addresses and codes. */
    SPACE_WEIGHT = 32,
    NON_ASCII_WEIGHT = 6,
    LONGEST_UNSPACED_LABEL = 4, /* letters */
};

static char fold_name_byte(char byte)
{
    if (byte == ' ' || byte == '-')
        return '_';
    return ts_is_upper(byte) ? (char)(byte - 'A' + 'a') : byte;
}

static bool same_name(struct ts_slice left, struct ts_slice right)
{
    left = ts_slice_trim(left);
    right = ts_slice_trim(right);
    for (size_t i = 0; left.length == right.length && i < left.length; i++)
        if (fold_name_byte(left.start[i]) != fold_name_byte(right.start[i]))
            return false;
    return left.length == right.length;
}

bool ts_same_column_name(const char *left, const char *right)
{
    return same_name(ts_slice_of(left), ts_slice_of(right));
}

static uint32_t find_name(const struct ts_table *table, struct ts_slice name)
{
    uint32_t exact = ts_string_set_find(&table->names, name.start, name.length);
    for (uint32_t column = 0; exact == TS_NONE && column < ts_table_width(table); column++)
        if (same_name(ts_slice_of(ts_table_name(table, column)), name))
            return column;
    return exact;
}

uint32_t ts_find_column(const struct ts_table *table, const char *wanted)
{
    uint32_t column = find_name(table, ts_slice_of(wanted));
    char *end;
    unsigned long number = strtoul(wanted, &end, 10);
    if (column == TS_NONE && !*end && number >= 1 && number <= ts_table_width(table))
        return number - 1;
    return column;
}

uint32_t ts_find_usual_column(const struct ts_table *table, const char *names)
{
    uint32_t column = TS_NONE;
    while (*names && column == TS_NONE) {
        size_t length = strcspn(names, " ");
        column = find_name(table, (struct ts_slice){names, length});
        names = ts_skip_space(names + length);
    }
    return column;
}

static size_t wordiness(const struct ts_table *table, uint32_t column)
{
    size_t score = 0, rows = table->columns[column].count;
    for (size_t row = 0; row < rows; row += ts_divide_up(table->rows, SAMPLE_ROWS)) {
        struct ts_slice cell = ts_table_cell(table, column, row);
        bool after_letter = false;
        for (size_t i = 0; i < TS_MIN(cell.length, SAMPLE_BYTES); i++) {
            unsigned char byte = fold_name_byte(cell.start[i]);
            if (cell.start[i] == ' ' && after_letter)
                score += SPACE_WEIGHT;
            after_letter = byte > 0x7f || (byte >= 'a' && byte <= 'z');
            score += byte > 0x7f ? NON_ASCII_WEIGHT : after_letter;
        }
    }
    return score;
}

bool ts_is_prose(struct ts_slice cell)
{
    size_t unspaced = 0;
    bool has_letter = false, has_gap = false;
    for (size_t at = 0; at < TS_MIN(cell.length, SAMPLE_BYTES);) {
        UChar32 character = ts_next_character(cell, &at);
        bool is_letter = u_isalpha(character);
        unspaced += ts_is_unspaced(character);
        if ((is_letter && has_gap) || unspaced > LONGEST_UNSPACED_LABEL)
            return true;
        has_letter |= is_letter;
        has_gap |= has_letter && u_isUWhiteSpace(character);
    }
    return false;
}

static bool holds_text(const struct ts_table *table, uint32_t column)
{
    if (ts_name_among(ts_table_name(table, column), TS_TEXT_NAMES))
        return wordiness(table, column) > 0;
    for (size_t row = 0; row < table->rows; row++)
        if (ts_is_prose(ts_table_cell(table, column, row)))
            return true;
    return false;
}

static uint32_t guess_text_column(const struct ts_reading *reading, const struct ts_table *table,
                                  uint32_t id_column)
{
    uint32_t best = ts_find_usual_column(table, "text");
    if (best == TS_NONE && *reading->text_column)
        best = find_name(table, ts_slice_of(reading->text_column));
    if (best != TS_NONE && best != id_column)
        return best;

    best = TS_NONE;
    size_t best_score = 0;
    for (uint32_t column = 0; column < ts_table_width(table); column++) {
        bool usual = ts_name_among(ts_table_name(table, column), TS_TEXT_NAMES);
        size_t score = (1 + wordiness(table, column)) * (usual ? USUAL_NAME_WEIGHT : 1);
        if (column != id_column && score > best_score && holds_text(table, column)) {
            best = column;
            best_score = score;
        }
    }
    return best;
}

/* Ends a message with the names of the columns. */
static void list_columns(const struct ts_table *table, struct ts_error *error)
{
    for (size_t i = 0; i < TS_MIN(ts_table_width(table), LISTED_COLUMNS); i++) {
        const char *name = ts_table_name(table, i);
        ts_error_set(error, error->status, "%s%s %.*s", error->message, i ? "," : "",
                     ts_clip(name, LISTED_BYTES), name);
    }
}

static enum ts_status find_given(const struct ts_input *input, const char *option,
                                 const char *wanted, uint32_t *column)
{
    *column = ts_find_column(&input->table, wanted);
    if (*column != TS_NONE)
        return TS_OK;
    ts_error_set(input->reading->error, TS_MISUSE, "%s has no column \"%s\"; %s takes one of",
                 ts_file_label(input->file), wanted, option);
    list_columns(&input->table, input->reading->error);
    return TS_MISUSE;
}

static enum ts_status refuse_textless(struct ts_input *input)
{
    struct ts_reading *reading = input->reading;
    if (!input->file->named && reading->files.count > 1) {
        ts_warn(reading, "Skipped %s, which has no column of text (see --metadata).",
                input->file->name);
        ts_table_clear(&input->table);
        return TS_OK;
    }
    ts_error_set(reading->error, TS_BAD_INPUT,
                 "%s has no column of text; name one with --text-column (in JSON, a nested one as "
                 "outer.inner)%s",
                 ts_file_label(input->file),

                 ts_table_width(&input->table) ? ". Its columns are" : "");
    list_columns(&input->table, reading->error);
    return TS_BAD_INPUT;
}

static void note_choice(struct ts_reading *reading, const struct ts_table *table, uint32_t id,
                        uint32_t text)
{
    const char *name = ts_table_name(table, text);
    snprintf(reading->text_column, TS_NAME_SIZE, "%.*s", ts_clip(name, TS_NAME_SIZE - 1), name);
    bool evident = *reading->options->text_column || ts_same_column_name(name, "text") ||
                   ts_table_width(table) == 1;
    ts_note(reading, "The text is in column \"%s\"%s.", reading->text_column,
            evident ? "" : " (--text-column chooses another)");
    if (id != TS_NONE)
        ts_note(reading, "The ids are in column \"%s\".", ts_table_name(table, id));
}

/* "Year" in one file and "year" in the next are one column. */
static const char *shared_name(const struct ts_input *input, uint32_t column)
{
    const struct ts_table *earlier = &input->reading->documents;
    const char *name = ts_table_name(&input->table, column);
    uint32_t same = find_name(earlier, ts_slice_of(name));
    return same == TS_NONE ? name : ts_table_name(earlier, same);
}

static enum ts_status rearrange(struct ts_input *input, uint32_t id, uint32_t text)
{
    struct ts_table *records = &input->table, documents = {0};
    ts_start_documents(&documents);
    for (uint32_t column = 0; column < ts_table_width(records); column++) {
        uint32_t target = column == id ? TS_ID_COLUMN : TS_TEXT_COLUMN;
        if (column != id && column != text)
            target = ts_table_add_column(&documents, shared_name(input, column));
        ts_table_put(&documents, target, ts_table_take(records, column));
    }
    documents.rows = records->rows;
    enum ts_status status = ts_table_check(records, input->reading->error);
    ts_table_clear(records);
    *records = documents;
    return status == TS_OK ? ts_table_check(records, input->reading->error) : status;
}

enum ts_status ts_choose_columns(struct ts_input *input)
{
    struct ts_reading *reading = input->reading;
    const struct ts_read_options *options = reading->options;
    if (input->table.rows == 0) {
        ts_table_clear(&input->table);
        return TS_OK;
    }
    uint32_t id = ts_find_usual_column(&input->table, TS_ID_NAMES), text = TS_NONE;
    enum ts_status status = TS_OK;
    if (*options->id_column)
        status = find_given(input, "--id-column", options->id_column, &id);
    if (status == TS_OK && *options->text_column)
        status = find_given(input, "--text-column", options->text_column, &text);
    if (status != TS_OK)
        return status;

    if (text == TS_NONE)
        text = guess_text_column(reading, &input->table, id);
    if (text == TS_NONE)
        return refuse_textless(input);
    if (id == text && *options->id_column)
        return ts_fail(reading->error, TS_MISUSE,
                       "--id-column and --text-column name the same column; change one");
    id = id == text ? TS_NONE : id;
    note_choice(reading, &input->table, id, text);
    return rearrange(input, id, text);
}
