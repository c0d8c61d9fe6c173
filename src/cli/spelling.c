#include "cli/spelling.h"

#include <ctype.h>
#include <string.h>

#include "base/memory.h"

enum { LONGEST_WORD = 32, LETTERS_FOR_EACH_SLIP = 3 };

/* Insertions, deletions, changes and swaps of neighbours (Damerau), ignoring case. */
static size_t edit_distance(const char *from, size_t from_length, const char *to, size_t to_length)
{
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= from_length; i++) {
        for (size_t j = 0; j <= to_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            size_t change = cost[i - 1][j - 1] + (tolower((unsigned char)from[i - 1]) != to[j - 1]);
            cost[i][j] = TS_MIN(change, TS_MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                cost[i][j] = TS_MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[from_length][to_length];
}

void spelling_consider(struct spelling *spelling, const char *candidate)
{
    size_t typed_length = strlen(spelling->typed), length = strlen(candidate);
    if (typed_length > LONGEST_WORD || length > LONGEST_WORD)
        return;
    size_t distance = edit_distance(spelling->typed, typed_length, candidate, length);
    size_t allowed = TS_MAX(typed_length, length) / LETTERS_FOR_EACH_SLIP;
    /* "algorithm" is far from "algo", yet plainly means it. */
    bool overlaps = strstr(spelling->typed, candidate) ||
                    strncmp(spelling->typed, candidate, typed_length) == 0;
    if (overlaps && TS_MIN(typed_length, length) > LETTERS_FOR_EACH_SLIP)
        distance = TS_MIN(distance, allowed);
    if (distance <= allowed && (!spelling->best || distance < spelling->distance)) {
        spelling->best = candidate;
        spelling->distance = distance;
    }
}
