/* Snapshots with known contents. The caller releases each. */
#ifndef TS_TESTS_EXAMPLES_H
#define TS_TESTS_EXAMPLES_H

#include "support/corpora.h"

/*
 * LDA with alpha 0.5 and beta 0.1, whose tokens have the topics written after them, from 1, as in
 * "river:1 bank:2". A document is a line.
 */
struct ts_snapshot *snapshot_of_assignments(const char *lines, unsigned topics);
/* Six documents, eight words and three topics: rivers, money and baking. */
struct ts_snapshot *snapshot_toy(void);
/* Takes over the caller's reference to the corpus. */
struct ts_snapshot *snapshot_trained(struct ts_corpus *corpus, const char *algo, unsigned topics);

#endif
