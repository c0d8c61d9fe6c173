/* The threads behind ts_task_for. */
#ifndef TS_BASE_POOL_H
#define TS_BASE_POOL_H

#include <stddef.h>

struct ts_pool;

/* Starts as many of the helpers as the system allows; NULL when memory runs out. */
struct ts_pool *ts_pool_create(unsigned helpers);
void ts_pool_destroy(struct ts_pool *pool);
/* The caller works too, as worker 0. */
void ts_pool_run(struct ts_pool *pool, size_t count, void (*work)(void *, size_t, unsigned),
                 void *context);

#endif
