/* Random keys, text, clicks and resizes for the explorer. One seed gives one series of events. */
#ifndef TS_TESTS_MONKEY_H
#define TS_TESTS_MONKEY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The number in an environment variable, MONKEY_SEED or MONKEY_EVENTS. */
uint64_t monkey_setting(const char *name, uint64_t usual);
/*
 * Starts `program`, a piece of a shell line, on a corpus whose name, ids, metadata and text hold
 * escape sequences and bidi controls, and waits until it trains.
 */
void monkey_start(const char *program);
/* Fails the test if one of those controls has reached the screen. */
void require_plain_text(void);
/* Checks that after every few events. Returns false if the program ended. */
bool monkey_play(uint64_t seed, size_t events);
/* Quits the program if it still runs. Returns its status; the terminal must be restored. */
int monkey_finish(void);
/* What the program wrote to standard error, such as a sanitizer's report. */
const char *monkey_complaints(void);

#endif
