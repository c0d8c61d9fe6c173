/* What lists of nearest words and of nearest documents share. */
#include <math.h>

#include "ui/files/sheet.h"
#include "ui/screens/browse/panes.h"

enum { COSINE_WIDTH = 5 };

/* An item is at its place in the answer, unless the list is filtered or holds an older order. */
static double cosine_of(const struct answer *answer, size_t item, size_t *place)
{
    const struct ts_ranked *ranked = answer->result;
    for (size_t tried = 0; tried < answer->count; tried++, ++*place) {
        *place %= answer->count;
        if (ranked[*place].index == item)
            return ranked[*place].value;
    }
    return NAN;
}

void draw_cosine(struct list_row *row, const struct answer *answer)
{
    size_t place = row->place;
    double cosine = cosine_of(answer, row->item, &place);
    draw_right(column_right(&row->area, COSINE_WIDTH), ROLE_DIM,
               isnan(cosine) ? "" : phrase("%.2f", cosine).text);
}

static void fill_cosines(struct sheet *sheet, const struct sheet_source *source)
{
    for (size_t row = 0, place = 0; source->answer && row < source->count; row++) {
        sheet_text(sheet, ts_strings_at(source->labels, source->items[row]));
        sheet_number(sheet, cosine_of(source->answer, source->items[row], &place));
    }
}

void tabulate_cosines(const struct list *list, struct sheet *sheet, const struct answer *answer,
                      const char *heading, const struct ts_strings *labels)
{
    sheet_columns(sheet, phrase("%s,cosine", heading).text);
    sheet_defer(sheet, fill_cosines, list,
                (struct sheet_source){.answer = answer, .labels = labels});
}
