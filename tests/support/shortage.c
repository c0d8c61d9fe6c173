#include "support/shortage.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>

static atomic_size_t requests, first_refused = SIZE_MAX, last_refused, refusal_period;

void shortage_begin(size_t granted, bool lasting)
{
    requests = 0;
    last_refused = lasting ? SIZE_MAX : granted;
    first_refused = granted;
}

void shortage_recur(size_t period)
{
    refusal_period = period;
}

bool shortage_end(void)
{
    return atomic_exchange(&first_refused, SIZE_MAX) < requests;
}

static bool is_refused(void)
{
    size_t request = requests++, period = refusal_period;
    if (period ? request % period : request < first_refused || request > last_refused)
        return false;
    errno = ENOMEM;
    return true;
}

#define WRAP(type, name, failure, parameters, arguments)                                           \
    type real_##name parameters __asm__("__real_" #name);                                          \
    type scarce_##name parameters __asm__("__wrap_" #name);                                        \
    type scarce_##name parameters                                                                  \
    {                                                                                              \
        return is_refused() ? (failure) : real_##name arguments;                                   \
    }

/* clang-format off */
WRAP(void *, malloc, NULL, (size_t size), (size))
WRAP(void *, calloc, NULL, (size_t count, size_t size), (count, size))
WRAP(void *, realloc, NULL, (void *old, size_t size), (old, size))
WRAP(void *, reallocarray, NULL, (void *old, size_t count, size_t size), (old, count, size))
WRAP(char *, strdup, NULL, (const char *text), (text))
WRAP(char *, strndup, NULL, (const char *text, size_t size), (text, size))
WRAP(int, vasprintf, -1, (char **text, const char *format, va_list values), (text, format, values))
WRAP(FILE *, open_memstream, NULL, (char **bytes, size_t *size), (bytes, size))
WRAP(int, pthread_create, ENOMEM,
     (pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument),
     (thread, attributes, start, argument))
/* clang-format on */
