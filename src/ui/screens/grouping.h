/* The current run's documents in groups, by one of their metadata columns. */
#ifndef TS_UI_SCREENS_GROUPING_H
#define TS_UI_SCREENS_GROUPING_H

#include "topicscope/groups.h"
#include "ui/overlays/prompt.h"

struct grouping {
    struct ts_groups *groups;
    enum ts_column_kind kind;
    const char *caveat; /* the column's */
    double agreement;   /* of the largest topics with the column's values */
    double *overall;    /* for each topic, its mean over every grouped document */
    double *peaks;      /* and its largest magnitude in any group */
    double peak;        /* the largest of those */
    size_t docs;
};

struct grouping_limits {
    size_t categories, ranges;
};

/*
 * An answer whose result is a grouping of the filter's documents, or NULL while it is unknown. The
 * same view always gets the same answer, from any of its panes.
 */
const struct answer *ask_grouping(struct view *view, size_t column, struct grouping_limits limits);

static inline const struct ts_strings *column_names(const struct view *view)
{
    return &view->session->corpus->documents->column_names;
}

bool has_metadata(struct view *view);
/* For a prompt: the columns whose names hold `text`, each with a sample value. */
void suggest_columns(struct view *view, const char *text, struct ts_strings *suggestions);
enum ts_status find_column(const struct view *view, const char *name, size_t *column,
                           struct ts_error *error);

#endif
