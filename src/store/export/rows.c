#include <stdlib.h>

#include "base/memory.h"
#include "store/export/format.h"
#include "store/output/stream.h"

enum { CELLS_PER_BLOCK = 1 << 15, BLOCKS_PER_THREAD = 4 };

/* As many blocks as are held in memory at once. */
struct batch {
    struct ts_rows rows;
    size_t rows_per_block, first_block;
    struct ts_output *blocks;
};

static void format_block(void *context, size_t item, unsigned worker)
{
    (void)worker;
    const struct batch *batch = context;
    /* A copy, or neighbouring blocks would fight over a cache line. */
    struct ts_output block = batch->blocks[item];
    size_t first = (batch->first_block + item) * batch->rows_per_block;
    size_t end = TS_MIN(first + batch->rows_per_block, batch->rows.count);
    block.pending.size = 0;
    for (size_t row = first; row < end; row++)
        if (!batch->rows.write(&block, batch->rows.context, row))
            block.pending.failed = true;
    if (batch->rows.encode && !block.pending.failed && !batch->rows.encode(&block.pending))
        block.pending.failed = true;
    batch->blocks[item] = block;
}

static enum ts_status write_batch(struct ts_output *output, struct batch *batch, size_t count,
                                  struct ts_task *task)
{
    ts_task_for(task, count, format_block, batch);
    for (size_t item = 0; item < count; item++) {
        const struct ts_buffer *text = &batch->blocks[item].pending;
        if (text->failed)
            return ts_fail_memory(&task->error);
        ts_output_write(output, text->bytes, text->size);
    }
    ts_task_advance(task, count);
    return ts_task_check(task);
}

enum ts_status ts_rows_write(struct ts_output *output, struct ts_rows rows, struct ts_task *task)
{
    size_t batch_size = (size_t)task->threads * BLOCKS_PER_THREAD;
    struct batch batch = {
        .rows = rows,
        .rows_per_block = 1 + rows.count * CELLS_PER_BLOCK / (rows.cells + 1),
        .blocks = ts_alloc(batch_size, sizeof *batch.blocks),
    };
    if (!batch.blocks)
        return ts_fail_memory(&task->error);
    for (size_t item = 0; item < batch_size; item++)
        batch.blocks[item] = TS_OUTPUT_IN_MEMORY;

    enum ts_status status = TS_OK;
    size_t blocks = ts_divide_up(rows.count, batch.rows_per_block);
    ts_task_begin(task, "exporting", blocks);
    /* After a failed write there is no point in going on; the commit reports it. */
    for (; status == TS_OK && batch.first_block < blocks && !output->failure;
         batch.first_block += batch_size)
        status = write_batch(output, &batch, TS_MIN(batch_size, blocks - batch.first_block), task);

    for (size_t item = 0; item < batch_size; item++)
        ts_buffer_clear(&batch.blocks[item].pending);
    free(batch.blocks);
    return status;
}
