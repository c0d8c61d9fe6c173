/* Each topic's share, coherence and exclusivity in the current run, as far as they are known yet.
 */
#ifndef TS_UI_SCREENS_TOPICS_FIGURES_H
#define TS_UI_SCREENS_TOPICS_FIGURES_H

#include "topicscope/quality.h"
#include "ui/session/session.h"

enum topic_figure { FIGURE_SHARE, FIGURE_COHERENCE, FIGURE_EXCLUSIVITY, FIGURE_COUNT };

/* Valid until the frame or the action ends. */
struct topic_figures {
    const double *shares;
    bool filtered;                          /* the shares are of the filter's documents alone */
    const struct ts_topic_quality *quality; /* NULL until it is measured */
};

struct topic_figures topic_figures(struct session *session);
/* NaN when it is not known. */
double topic_figure(const struct topic_figures *figures, enum topic_figure figure, size_t topic);

#endif
