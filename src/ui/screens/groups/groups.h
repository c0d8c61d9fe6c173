/* What the panes of the Groups screen share. */
#ifndef TS_UI_SCREENS_GROUPS_GROUPS_H
#define TS_UI_SCREENS_GROUPS_GROUPS_H

#include "ui/screens/grouping.h"

enum { GROUPS_HEAT, GROUPS_TOPICS, GROUPS_ACROSS };

struct groups_state {
    bool has_column;
    size_t column;
    int detail;   /* steps from the usual number of ranges */
    size_t group; /* the selected one */

    /* To select the same group again when there are more or fewer of them. */
    unsigned long edition;
    double position;
    struct phrase label;
};

extern const struct pane heat_pane, group_topics_pane, across_groups_pane;

/* Lists the selected group's documents. */
void open_members(struct view *view, enum action action);

/* NULL when there is no metadata or no group, or they are not known yet. */
const struct answer *groups_answer(struct view *view);
const struct grouping *grouping_of(struct view *view);
/* The same for a pane being drawn, which then says why there is nothing. */
const struct grouping *grouping_to_draw(struct view *view, struct panel *panel);

static inline double group_share(const struct ts_groups *groups, size_t group, size_t topic)
{
    return groups->shares[group * groups->n_topics + topic];
}

size_t selected_group(struct view *view);
const char *grouped_column(const struct view *view);

struct phrase groups_sentence(struct view *view);
void explain_groups(struct view *view, struct page *page);
void tabulate_groups(struct view *view, struct sheet *sheet);

#endif
