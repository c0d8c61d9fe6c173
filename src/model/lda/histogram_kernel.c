#include "model/lda/histogram.h"

#include "base/vector_math.h"

enum { ROWS_AHEAD = 16, USUAL_CELLS = 3, MOST_COLUMNS = 32 };

size_t TS_KERNEL(ts_find_cells)(struct ts_table_cell *cells, const int32_t *table, size_t rows,
                                size_t columns, size_t stride)
{
    size_t found = 0;
    for (const int32_t *row = table; row < table + rows * stride; row += stride) {
        __builtin_prefetch(row + ROWS_AHEAD * stride);
        __builtin_prefetch(row + ROWS_AHEAD * stride + columns - 1);
        uint32_t occupied = stride < TS_LANES && row[0] > 0;
        for (size_t k = 0; stride >= TS_LANES && k < columns; k += TS_LANES)
            occupied |= ts_sign_bits(-ts_load_ints(row + k)) << k;
        /* Most rows have few cells; writing a fixed number at a time spares a missed branch. */
        do {
            for (int i = 0; i < USUAL_CELLS; i++) {
                uint32_t column =
                    __builtin_ctzll(occupied | (uint64_t)1 << MOST_COLUMNS) % MOST_COLUMNS;
                cells[found] = (struct ts_table_cell){row[column], column};
                found += occupied != 0;
                occupied &= occupied - 1;
            }
        } while (occupied);
    }
    return found;
}
