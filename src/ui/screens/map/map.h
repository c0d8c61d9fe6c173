/* What the panes of the Map screen share. */
#ifndef TS_UI_SCREENS_MAP_MAP_H
#define TS_UI_SCREENS_MAP_MAP_H

#include "topicscope/groups.h"
#include "topicscope/map.h"
#include "ui/view.h"
#include "ui/widgets/plot.h"

enum { MAP_TOPICS, MAP_NEAREST, MAP_DOCUMENTS, MAP_NEARBY };

struct map_state {
    unsigned run;   /* the choices below were made for this one */
    size_t axes[2]; /* the documents' axes, as topics from 1; or 0 to place them amid the topics */
    size_t topic;   /* the cursor goes to a newly selected one */
    bool cursor_moved;
    struct point cursor; /* the documents fill the square from 0 to 1 */
    int magnification;   /* as a power of two */
    struct point corner; /* the lowest of the part in sight */

    bool by_column; /* the documents' colours; else by topic */
    size_t column;

    struct canvas topic_canvas, document_canvas; /* as last drawn */
};

extern const struct pane topic_map_pane, nearest_topics_pane, document_map_pane, nearby_pane;
/* How the documents are coloured and placed, which any pane may change. */
extern const struct binding document_map_choices[];

/* An answer whose result is the current run's ts_map; NULL while it is unknown. */
const struct answer *ask_map(struct view *view);
/* The same; but if there is none, it says why in the area. */
const struct answer *ask_map_to_draw(struct view *view, struct rect area);

/* Every document's place, stretched to fill the square from 0 to 1. An empty one's is NaN. */
struct places {
    struct ts_point *docs, *topics; /* `topics` is where each one pulls its documents */
    uint32_t *largest;              /* each document's largest topic */
    struct ts_point least, most;    /* before stretching */
};

/* An answer whose result is `struct places`; NULL while it is unknown. */
const struct answer *ask_places(struct view *view);

static inline struct point point_of(struct ts_point point)
{
    return (struct point){point.x, point.y};
}

/* The unit step of a moving action. */
static inline struct point heading_of(enum action action)
{
    bool sideways = action == ACTION_LEFT || action == ACTION_RIGHT;
    double direction = action_direction(action);
    return (struct point){sideways ? direction : 0, sideways ? 0 : -direction};
}

/* nearby.c: the selected document, which is the nearest to the cursor at first; or TS_NONE. */
uint32_t selected_document(struct view *view);
struct phrase nearby_sentence(struct view *view);
void explain_places(struct view *view, struct page *page);

/* colouring.c */

/* Documents' colours, which number either their largest topics or their groups. */
struct colouring {
    const struct ts_groups *groups; /* NULL for topics */
    const uint32_t *colours;        /* for each document, or TS_NONE; NULL while unknown */
};

struct colouring ask_colouring(struct view *view, const struct places *places);
unsigned colouring_style(const struct colouring *colouring, uint32_t colour);
/* Cuts the rows that it needs off the bottom of the area. */
void draw_legend(struct view *view, struct rect *area, const struct colouring *colouring);

#endif
