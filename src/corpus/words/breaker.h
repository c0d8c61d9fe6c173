/* ICU's division of unspaced scripts into words. */
#ifndef TS_CORPUS_WORDS_BREAKER_H
#define TS_CORPUS_WORDS_BREAKER_H

#include <unicode/ubrk.h>

#include "base/text.h"

/*
 * Points *breaker at the text, first opening it if it is NULL; false when memory runs out. One
 * thread at a time may use it. Release it with ubrk_close.
 */
bool ts_breaker_start(UBreakIterator **breaker, struct ts_slice text);

#endif
