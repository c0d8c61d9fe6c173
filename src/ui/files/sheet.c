#include "ui/files/sheet.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

static void add_cell(struct sheet *sheet, struct sheet_cell cell)
{
    if (ts_reserve(&sheet->cells, &sheet->capacity, sheet->count + 1, sizeof *sheet->cells))
        sheet->cells[sheet->count++] = cell;
    else
        sheet->failed = true;
}

static void add_text(struct sheet *sheet, const char *text, size_t length)
{
    if (ts_strings_add(&sheet->texts, text, length))
        add_cell(sheet, (struct sheet_cell){.text = (uint32_t)sheet->texts.count - 1});
    else
        sheet->failed = true;
}

void sheet_columns(struct sheet *sheet, const char *names)
{
    for (size_t length; *names; names += length + (names[length] == ',')) {
        length = strcspn(names, ",");
        add_text(sheet, names, length);
        sheet->columns++;
    }
}

void sheet_column(struct sheet *sheet, const char *name)
{
    sheet_text(sheet, name);
    sheet->columns++;
}

void sheet_text(struct sheet *sheet, const char *text)
{
    add_text(sheet, text, strlen(text));
}

void sheet_number(struct sheet *sheet, double number)
{
    add_cell(sheet, (struct sheet_cell){TS_NONE, number});
}

void sheet_defer(struct sheet *sheet, sheet_filler *fill, const struct list *list,
                 struct sheet_source source)
{
    if (list && list->count) {
        source.count = list->count;
        source.items = ts_alloc(list->count, sizeof *source.items);
        if (source.items)
            memcpy(source.items, list->items, list->count * sizeof *source.items);
        else
            sheet->failed = true;
    }
    ts_snapshot_retain(source.snapshot);
    answer_retain(source.answer);
    answer_retain(source.filter);
    sheet->fill = fill;
    sheet->source = source;
}

void sheet_clear(struct sheet *sheet)
{
    ts_snapshot_release(sheet->source.snapshot);
    answer_release(sheet->source.answer);
    answer_release(sheet->source.filter);
    free(sheet->source.items);
    free(sheet->cells);
    ts_strings_clear(&sheet->texts);
    *sheet = (struct sheet){0};
}
