#include "model/svd/product.h"

struct product {
    const struct ts_panel *panel;
    const struct ts_svd_kernel *kernel;
    const void *in;
    void *out;
};

static void multiply_range(void *context, size_t range, unsigned worker)
{
    (void)worker;
    const struct product *product = context;
    const struct ts_panel *panel = product->panel;
    struct ts_sparse_rows rows = {&panel->matrix, panel->targets, panel->ranges.starts[range],
                                  panel->ranges.starts[range + 1]};
    product->kernel->multiply(rows, ts_block_row(product->kernel, product->in, panel->first_column),
                              product->out, panel->first_column > 0);
}

void ts_side_multiply(const struct ts_side *side, const struct ts_svd_kernel *kernel,
                      const void *in, void *out, struct ts_task *task)
{
    for (size_t i = 0; i < side->n_panels; i++) {
        struct product product = {&side->panels[i], kernel, in, out};
        ts_task_for(task, product.panel->ranges.count, multiply_range, &product);
    }
}
