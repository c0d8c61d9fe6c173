/* The Topics screen: pick a topic, and see its words, its documents and how training is going. */
#include <math.h>

#include "ui/screens/parts.h"
#include "ui/screens/screens.h"
#include "ui/screens/topics/panes.h"

enum { LAMBDA_STEPS = 10, SPARKLINE_BOX = 4, LEAST_PLOT_BOX = 9, MAX_PLOT_BOX = 16 };
enum { PICTURES_BOX = 58 };

bool has_poles(struct view *view)
{
    return is_signed_model(session_snapshot(view->session));
}

bool has_lambda(struct view *view)
{
    return !has_poles(view);
}

void turn_lambda(struct view *view, enum action action)
{
    struct session *session = view->session;
    int step = (int)lround(session->lambda * LAMBDA_STEPS) + action_direction(action);
    session->lambda = (double)clamp(step, 0, LAMBDA_STEPS) / LAMBDA_STEPS;
    session_say(session,
                "λ %.1f. At 1 words rank by probability; lower favours a topic's own words.",
                session->lambda);
}

static const enum ts_pole pole_order[POLE_ORDERS] = {TS_BOTH_POLES, TS_POSITIVE, TS_NEGATIVE};

enum ts_pole pole_of(const struct list *list)
{
    return has_poles(list->view) ? pole_order[list->sort] : TS_POSITIVE;
}

const char *pole_name(enum ts_pole pole)
{
    return pole == TS_BOTH_POLES ? "both poles"
           : pole == TS_POSITIVE ? "positive pole"
                                 : "negative pole";
}

/* The plots give up a few rows if every topic can then have two lines. */
static int plot_height(const struct view *view, struct rect body)
{
    enum { BORDER_AND_HEADING = 3 };
    int usual = TS_MIN(body.height * 3 / 8, MAX_PLOT_BOX);
    int left =
        body.height - 2 * (int)session_snapshot(view->session)->n_topics - BORDER_AND_HEADING;
    return left >= LEAST_PLOT_BOX ? TS_MIN(left, usual) : usual;
}

static void lay_out(struct view *view, struct rect body, bool roomy, struct rect areas[MAX_PANES])
{
    int width = body.width;
    struct rect plots = cut_bottom(&body, roomy ? plot_height(view, body) : SPARKLINE_BOX);
    areas[TOPICS_FIT] = cut_left(&plots, width / 2);
    areas[TOPICS_PERPLEXITY] = plots;
    /* A drawn corpus's documents are not worth reading, so the truth takes their place. */
    size_t last = has_truth(view) ? TOPICS_TRUTH : TOPICS_DOCUMENTS;
    if (last == TOPICS_TRUTH && session_pictures(view->session)) {
        areas[TOPICS_TRUTH] = cut_right(&body, TS_MAX(PICTURES_BOX, width * 3 / 5));
        areas[TOPICS_LIST] = body;
    } else if (roomy) {
        areas[TOPICS_LIST] = cut_left(&body, width * 37 / 100);
        areas[TOPICS_WORDS] = cut_left(&body, width * 28 / 100);
        areas[last] = body;
    } else {
        areas[last] = cut_bottom(&body, body.height * 2 / 5);
        areas[TOPICS_LIST] = cut_left(&body, width * 58 / 100);
        areas[TOPICS_WORDS] = body;
    }
}

static struct phrase crumb(struct view *view)
{
    return phrase("Topics › %s",
                  session_topic_label(view->session, view->session->current->topic).text);
}

static const struct binding bindings[] = {
    {ACTION_DIAL_DOWN, .run = turn_lambda, .applies = has_lambda},
    {ACTION_DIAL_UP, .run = turn_lambda, .applies = has_lambda},
    {0},
};

const struct screen topics_screen = {
    .name = "Topics",
    .needs = NEEDS_SNAPSHOT,
    .panes = {&topic_list_pane, &topic_words_pane, &topic_documents_pane, &fit_pane,
              &perplexity_pane, &truth_pane},
    .layout = lay_out,
    .bindings = bindings,
    .state_size = sizeof(struct curves_state),
    .crumb = crumb,
};
