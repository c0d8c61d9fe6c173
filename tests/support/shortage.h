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
/* From now on refuses one request in every `period`. A signal handler may call it. */
void shortage_recur(size_t period);
/* Returns whether a request was refused. */
bool shortage_end(void);

#endif
