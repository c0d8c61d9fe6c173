/* The command line, read against the tables of commands and options. */
#ifndef TS_CLI_ARGUMENTS_H
#define TS_CLI_ARGUMENTS_H

#include "cli/command.h"

/* The request borrows `argv`. Whatever the result, the caller frees request->operands. */
enum ts_status arguments_read(struct request *request, int argc, char **argv,
                              struct ts_error *error);

#endif
