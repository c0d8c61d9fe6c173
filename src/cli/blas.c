#include "cli/blas.h"

#include <sched.h>
#include <stdbool.h>

static cpu_set_t processors;
static bool narrowed;

static void hide_processors(void)
{
    int current = sched_getcpu();
    if (current < 0 || sched_getaffinity(0, sizeof processors, &processors) != 0)
        return;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(current, &one);
    narrowed = sched_setaffinity(0, sizeof one, &one) == 0;
}

/* This section runs before any shared library's constructor. */
__attribute__((section(".preinit_array"), used)) static void (*const early)(void) = hide_processors;

void blas_restore_processors(void)
{
    if (narrowed)
        sched_setaffinity(0, sizeof processors, &processors);
}
