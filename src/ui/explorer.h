/* The interactive explorer: the one entry point that the command line calls. */
#ifndef TS_UI_EXPLORER_H
#define TS_UI_EXPLORER_H

#include "topicscope/recipe.h"

/*
 * Opens what the recipe names, or the start screen if it names nothing, and returns when the user
 * quits, with the terminal restored. `lesson` is NULL, or the algorithm whose lesson to start on.
 * A failure, such as a corpus that cannot be read or a bad theme, is for the caller to print.
 */
enum ts_status explorer_run(const struct ts_recipe *recipe, const struct ts_algo *lesson,
                            struct ts_error *error);

#endif
