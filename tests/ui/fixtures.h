/* Small corpora whose topics are plain, so that screens can be checked against their text. */
#ifndef TS_TESTS_UI_FIXTURES_H
#define TS_TESTS_UI_FIXTURES_H

#include <stdio.h>

#include "support/terminal.h"
#include "support/testing.h"

/* Prepared text and the textbook sampler keep snapshots apart from the defaults of both. */
#define ALMANAC "almanac.csv --tokenized -k 3"
#define ALMANAC_LDA ALMANAC " --fixed-priors --iterations 50 --holdout 0.1 --pace max"

static inline void write_almanac(void)
{
    scratch_text(
        "almanac.csv",
        "id,year,text\n"
        "spring-flood,1901,river water river bank boat water river reed boat river water ferry\n"
        "ferry-crossing,1902,ferry boat river bank water ferry river boat coin river water\n"
        "night-fishing,1903,boat river reed water river boat reed water river bank\n"
        "market-day,1911,price coin loan price bank trade coin price wage trade price\n"
        "the-loan,1912,loan bank coin loan price wage loan coin bank price\n"
        "bridge-tolls,1913,coin price trade river coin price ferry wage coin price\n"
        "baking,1921,bread oven flour bread salt oven bread flour 面包 bread oven\n"
        "the-mill,1922,flour bread flour oven water bread salt flour bread 面包\n"
        "面包房的一天,1923,面包 oven bread 面包 salt bread oven 面包 flour price\n");
}

/* Starts on a finished LDA run. `more` is further options. */
static inline void start_almanac(int width, int height, const char *more)
{
    write_almanac();
    tty_start(width, height, "exec topicscope " ALMANAC_LDA " %s", more);
    tty_expect("50 iterations");
    tty_expect("coherence");
    tty_expect("1 of 16");
    tty_expect("1 of 9");
}

#endif
