#include "corpus/words/breaker.h"

#include <unicode/utext.h>

/*
 * ICU finds a dictionary by a character's script, and the length mark ー has none. So it divides a
 * run that starts with one differently until it has once seen Chinese or Japanese.
 */
static UBreakIterator *open_breaker(UErrorCode *status)
{
    UBreakIterator *breaker = ubrk_open(UBRK_WORD, "root", u"中文", -1, status);
    if (U_SUCCESS(*status))
        ubrk_next(breaker);
    return breaker;
}

bool ts_breaker_start(UBreakIterator **breaker, struct ts_slice text)
{
    UErrorCode status = U_ZERO_ERROR;
    UText run = UTEXT_INITIALIZER;
    if (!*breaker)
        *breaker = open_breaker(&status);
    utext_openUTF8(&run, text.start, (int64_t)text.length, &status);
    if (U_SUCCESS(status))
        ubrk_setUText(*breaker, &run, &status);
    utext_close(&run);
    return U_SUCCESS(status);
}
