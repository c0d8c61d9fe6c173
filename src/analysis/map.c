/* Classical scaling (Torgerson, 1952) of the distances between topics. */
#include "topicscope/map.h"

#include <lapacke.h>
#include <math.h>
#include <stdlib.h>

#include "analysis/distance.h"
#include "analysis/leaders.h"
#include "base/blas.h"
#include "base/memory.h"

enum { AXES = 2 };

/* An eigenvalue this small beside the largest is rounding error, not a direction. */
static const double FLAT_AXIS = 1e-10;

/* LSA's components are all at right angles, so it is the sizes of their loadings that compare. */
static enum ts_status measure_distances(struct ts_map *map, const struct ts_snapshot *snapshot,
                                        struct ts_task *task)
{
    struct ts_topic_table topics = ts_topics_of(snapshot);
    if (snapshot->params.algo->probabilistic)
        return ts_topic_divergences(topics, map->distances, task);
    size_t shared_words, count = map->n_topics;
    double *cells = map->distances;
    enum ts_status status =
        ts_topic_cosines(topics, topics, TS_DROP_SIGNS, cells, &shared_words, task);
    for (size_t i = 0; status == TS_OK && i < count; i++)
        for (size_t j = 0; j <= i; j++)
            cells[i * count + j] = cells[j * count + i] = i == j ? 0 : 1 - cells[i * count + j];
    return status;
}

/* B = -H D^2 H / 2, where H subtracts the mean. Returns its trace, the points' total spread. */
static double centre_squares(const struct ts_map *map, double *products, double *row_means)
{
    size_t count = map->n_topics;
    double mean = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < count; j++) {
            double distance = map->distances[i * count + j];
            products[i * count + j] = distance * distance;
            row_means[i] += distance * distance / (double)count;
        }
        mean += row_means[i] / (double)count;
    }
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < count; j++)
            products[i * count + j] =
                (row_means[i] + row_means[j] - products[i * count + j] - mean) / 2;
    return mean * (double)count / 2;
}

/* An eigenvector's sign is arbitrary: its largest entry is made positive. */
static double axis_scale(const double *vector, size_t count, double value, double largest_value)
{
    size_t largest = 0;
    for (size_t i = 1; i < count; i++)
        if (fabs(vector[i]) > fabs(vector[largest]))
            largest = i;
    return value > FLAT_AXIS * largest_value ? copysign(sqrt(value), vector[largest]) : 0;
}

struct eigenpairs {
    double spread;
    lapack_int found;
    double *values, *vectors; /* the values ascend */
};

/* The `wanted` largest. Where values tie at the cut, LAPACK may find fewer and report no error. */
static enum ts_status find_eigenpairs(struct eigenpairs *pairs, const struct ts_map *map,
                                      size_t wanted, struct ts_arena *arena, struct ts_error *error)
{
    size_t count = map->n_topics;
    double *products = ts_arena_alloc(arena, count * count, sizeof *products);
    double *row_means = ts_arena_alloc(arena, count, sizeof *row_means);
    lapack_int *support = ts_arena_alloc(arena, 2 * wanted, sizeof *support);
    pairs->values = ts_arena_alloc(arena, count, sizeof *pairs->values);
    pairs->vectors = ts_arena_alloc(arena, wanted * count, sizeof *pairs->vectors);
    if (arena->failed)
        return ts_fail_memory(error);
    pairs->spread = centre_squares(map, products, row_means);
    enum ts_status status = pairs->spread > 0 ? ts_blas_prepare(error) : TS_OK;
    if (status != TS_OK || pairs->spread == 0)
        return status;
    lapack_int size = (lapack_int)count;
    lapack_int info = LAPACKE_dsyevr(LAPACK_COL_MAJOR, 'V', 'I', 'L', size, products, size, 0, 0,
                                     size - (lapack_int)wanted + 1, size, 0, &pairs->found,
                                     pairs->values, pairs->vectors, size, support);
    return ts_lapack_status(info, "dsyevr", error);
}

static enum ts_status place_topics(struct ts_map *map, struct ts_arena *arena,
                                   struct ts_error *error)
{
    size_t count = map->n_topics;
    struct eigenpairs pairs = {0};
    enum ts_status status = find_eigenpairs(&pairs, map, AXES, arena, error);
    if (status == TS_OK && pairs.spread > 0 && pairs.found < AXES)
        status = find_eigenpairs(&pairs, map, count, arena, error);
    if (status != TS_OK || pairs.found < AXES)
        return status;

    const double *values = pairs.values + pairs.found - AXES;
    const double *y_vector = pairs.vectors + (pairs.found - AXES) * count;
    const double *x_vector = y_vector + count;
    double x_scale = axis_scale(x_vector, count, values[1], values[1]);
    double y_scale = axis_scale(y_vector, count, values[0], values[1]);
    for (size_t i = 0; i < count; i++)
        map->points[i] = (struct ts_point){x_scale * x_vector[i], y_scale * y_vector[i]};
    map->explained = fmin((x_scale * x_scale + y_scale * y_scale) / pairs.spread, 1);
    return TS_OK;
}

/* Orthogonal Procrustes in the plane: the best rotation, after mirroring if that fits better. */
static void align(struct ts_map *map, const struct ts_map *previous)
{
    double xx = 0, xy = 0, yx = 0, yy = 0;
    for (size_t i = 0; i < map->n_topics; i++) {
        struct ts_point now = map->points[i], before = previous->points[i];
        xx += now.x * before.x;
        xy += now.x * before.y;
        yx += now.y * before.x;
        yy += now.y * before.y;
    }
    double mirror = hypot(xx - yy, xy + yx) > hypot(xx + yy, xy - yx) ? -1 : 1;
    double angle = atan2(xy - mirror * yx, xx + mirror * yy);
    for (size_t i = 0; i < map->n_topics; i++) {
        double x = map->points[i].x, y = mirror * map->points[i].y;
        map->points[i] =
            (struct ts_point){x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)};
    }
}

static enum ts_status fill_map(struct ts_map *map, const struct ts_snapshot *snapshot,
                               struct ts_task *task)
{
    size_t count = map->n_topics = snapshot->n_topics;
    map->explained = NAN;
    map->distances = ts_alloc(count * count, sizeof *map->distances);
    map->points = ts_alloc(count, sizeof *map->points);
    if (!map->distances || !map->points)
        return ts_fail_memory(&task->error);
    struct ts_arena arena = {0};
    enum ts_status status = measure_distances(map, snapshot, task);
    if (status == TS_OK)
        status = place_topics(map, &arena, &task->error);
    ts_arena_clear(&arena);
    return status;
}

enum ts_status ts_map_create(struct ts_map **map, const struct ts_snapshot *snapshot,
                             const struct ts_map *previous, struct ts_task *task)
{
    *map = NULL;
    if (snapshot->n_topics > TS_MAX_MAP_TOPICS)
        return ts_fail(&task->error, TS_OVER_LIMIT, "a map shows at most %d topics, not %zu",
                       TS_MAX_MAP_TOPICS, snapshot->n_topics);
    struct ts_map *created = ts_alloc(1, sizeof *created);
    enum ts_status status =
        created ? fill_map(created, snapshot, task) : ts_fail_memory(&task->error);
    if (status != TS_OK) {
        ts_map_destroy(created);
        return status;
    }
    if (previous && previous->n_topics == created->n_topics)
        align(created, previous);
    *map = created;
    return TS_OK;
}

void ts_map_destroy(struct ts_map *map)
{
    if (!map)
        return;
    free(map->distances);
    free(map->points);
    free(map);
}

size_t ts_nearest_topics(const struct ts_map *map, size_t topic, struct ts_ranked *top,
                         size_t limit)
{
    struct ts_leaders leaders = {.items = top, .limit = limit};
    for (size_t other = 0; other < map->n_topics; other++)
        if (other != topic)
            ts_leaders_offer(&leaders, other, -map->distances[topic * map->n_topics + other]);
    return ts_leaders_sort_negated(&leaders);
}

static const struct ts_point NOWHERE = {NAN, NAN};

/* Squared weights keep a document by its main topics; many small ones would pull it inwards. */
void ts_map_documents(const struct ts_map *map, const struct ts_snapshot *snapshot,
                      struct ts_point *points)
{
    size_t count = TS_MIN(map->n_topics, snapshot->n_topics);
    for (size_t doc = 0; doc < snapshot->corpus->n_docs; doc++) {
        const float *mixture = snapshot->doc_topic + doc * snapshot->n_topics;
        double x = 0, y = 0, total = 0;
        for (size_t topic = 0; topic < count; topic++) {
            double weight = (double)mixture[topic] * mixture[topic];
            x += weight * map->points[topic].x;
            y += weight * map->points[topic].y;
            total += weight;
        }
        points[doc] = total > 0 ? (struct ts_point){x / total, y / total} : NOWHERE;
    }
}

void ts_plot_documents(const struct ts_snapshot *snapshot, size_t x_topic, size_t y_topic,
                       struct ts_point *points)
{
    for (size_t doc = 0; doc < snapshot->corpus->n_docs; doc++) {
        const float *mixture = snapshot->doc_topic + doc * snapshot->n_topics;
        points[doc] = ts_document_counts(snapshot->corpus, NULL, doc)
                          ? (struct ts_point){mixture[x_topic], mixture[y_topic]}
                          : NOWHERE;
    }
}
