/* --config: any long option by name, and the settings of the classic Python Gibbs script. */
#ifndef TS_CLI_CONFIG_H
#define TS_CLI_CONFIG_H

#include "cli/command.h"

/* Reads request->recipe.config. What the request already has from the command line stays. */
enum ts_status config_read(struct request *request, struct ts_error *error);
/* The same, from the file's text as ts_read_settings gives it. */
enum ts_status config_apply(struct request *request, const char *text, struct ts_error *error);

#endif
