/* A model and its topics, as `train` and `topics` print them. */
#ifndef TS_CLI_REPORTS_TOPICS_H
#define TS_CLI_REPORTS_TOPICS_H

#include "topicscope/matching.h"
#include "topicscope/store.h"

struct timings {
    double load, setup, train; /* in seconds */
};

struct topics_report {
    const struct ts_workbook *workbook;
    const struct ts_output_options *options;
    const struct timings *timings;  /* or NULL */
    const struct ts_pairing *truth; /* the model's topics first and the true ones second; or NULL */
    bool is_fresh;                  /* its corpus has just been read, so the report says how */
};

enum ts_status topics_report_print(const struct topics_report *report, struct ts_task *task);

#endif
