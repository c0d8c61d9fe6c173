/* Small corpora whose topics are plain, so that screens can be checked against their text. */
#ifndef TS_TESTS_UI_FIXTURES_H
#define TS_TESTS_UI_FIXTURES_H

#include <stdio.h>

#include "support/program.h"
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

/* Gives each of the almanac's documents a place, and a day that could be read two ways. */
#define ALMANAC_PLACES "--metadata places.csv"

static inline void write_places(void)
{
    scratch_text("places.csv", "id,place,day\n"
                               "spring-flood,river,1/2/1901\n"
                               "ferry-crossing,river,3/4/1902\n"
                               "night-fishing,river,5/6/1903\n"
                               "market-day,town,\n"
                               "the-loan,town,\n"
                               "bridge-tolls,river,\n"
                               "baking,厨房,\n"
                               "the-mill,,\n"
                               "面包房的一天,厨房,\n");
}

/* Types the keys at each of many sizes, and comes back to 120x36. */
static inline void press_at_every_size(const char *keys)
{
    static const int sizes[][2] = {{1, 1},   {3, 40},  {200, 2},  {30, 8},  {41, 11},
                                   {79, 23}, {80, 24}, {100, 30}, {250, 70}};
    for (size_t index = 0; index < TS_COUNT(sizes); index++) {
        tty_resize(sizes[index][0], sizes[index][1]);
        tty_keys(keys);
        /* The prompt shows that the keys were taken at this size, where there is room for it. */
        tty_keys(":");
        if (sizes[index][0] >= 30 && sizes[index][1] >= 8)
            tty_expect("Enter accept");
        tty_keys("<C-C>");
    }
    tty_resize(120, 36);
}

/* Exports the focused pane, and returns what a shell line such as `cut -d, -f1` makes of it. */
static inline const char *exported(const char *filter)
{
    run_ok("rm -f pane.csv");
    tty_press("epane.csv<Enter>", "Wrote");
    return run_ok("sed 's/^\\xef\\xbb\\xbf//; s/\\r//' pane.csv | %s", filter);
}

#endif
