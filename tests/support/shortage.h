/*
 * Makes the project's own allocations and thread starts fail. Only a program linked with the
 * wrappers that src/make/check.mk lists can use it.
 */
#ifndef TS_TESTS_SHORTAGE_H
#define TS_TESTS_SHORTAGE_H

#include <stdbool.h>
#include <stddef.h>

/* Grants so many requests, then refuses one or, if `lasting`, all the rest. */
void shortage_begin(size_t granted, bool lasting);
/* Returns whether a request was refused. */
bool shortage_end(void);

#endif
