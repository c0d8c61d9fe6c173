/* Topics and documents as points in a plane. */
#ifndef TOPICSCOPE_MAP_H
#define TOPICSCOPE_MAP_H

#include "topicscope/ranking.h"

enum { TS_MAX_MAP_TOPICS = 3000 };

struct ts_point {
    double x, y;
};

/* Immutable. */
struct ts_map {
    size_t n_topics;
    double *distances;       /* n_topics squared: Jensen-Shannon divergence; LSA: cosine distance */
    struct ts_point *points; /* for each topic; they centre on the origin, and may all lie there */
    double explained;        /* the share of the spread that the plane shows; NaN if no spread */
};

/* Given the `previous` map of the same run, or NULL, turns the new one to move points least. */
enum ts_status ts_map_create(struct ts_map **map, const struct ts_snapshot *snapshot,
                             const struct ts_map *previous, struct ts_task *task);
void ts_map_destroy(struct ts_map *map);

/* A ranking of the other topics, whose values are their distances. */
size_t ts_nearest_topics(const struct ts_map *map, size_t topic, struct ts_ranked *top,
                         size_t limit);

/* Fills a point for each document, amid its topics' points on the map. An empty one gets NaN. */
void ts_map_documents(const struct ts_map *map, const struct ts_snapshot *snapshot,
                      struct ts_point *points);
/* The same with two topics as the axes, which is the usual picture of LSA. */
void ts_plot_documents(const struct ts_snapshot *snapshot, size_t x_topic, size_t y_topic,
                       struct ts_point *points);

#endif
