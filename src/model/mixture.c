#include "model/mixture.h"

#include <math.h>

#include "base/memory.h"

struct shared_pass {
    const struct ts_mixture_kernel *kernel;
    const struct ts_mixture_pass *pass;
    struct ts_ranges ranges;
    double likelihoods[TS_MAX_RANGES];
};

static void pass_range(void *context, size_t range, unsigned worker)
{
    (void)worker;
    struct shared_pass *shared = context;
    const size_t *starts = shared->ranges.starts;
    shared->likelihoods[range] =
        shared->kernel->pass(shared->pass, starts[range], starts[range + 1]);
}

double ts_mixture_run(const struct ts_mixture_pass *pass, struct ts_task *task)
{
    struct shared_pass shared = {.kernel = TS_PICK_KERNEL(ts_mixture_kernel), .pass = pass};
    ts_ranges_divide(&shared.ranges, pass->cells->starts, pass->cells->n_rows);
    ts_task_for(task, shared.ranges.count, pass_range, &shared);
    double likelihood = 0;
    for (size_t range = 0; range < shared.ranges.count; range++)
        likelihood += shared.likelihoods[range];
    return likelihood;
}

void ts_round_lone_topic(float *mixtures, size_t rows, size_t stride, size_t topics)
{
    for (size_t row = 0; topics == 1 && row < rows; row++)
        mixtures[row * stride] = rintf(mixtures[row * stride]);
}
