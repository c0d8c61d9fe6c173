/*
 * LAPACK's band drivers take cubic time once vectors are asked for. Its eigenvalues, followed by
 * inverse iteration on the band itself, take quadratic time, and one vector only linear time.
 */
#include "model/svd/band.h"

#include <cblas.h>
#include <float.h>
#include <lapacke.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/blas.h"
#include "base/memory.h"
#include "base/random.h"

/* A column of LAPACK's band LU: room for fill, the upper band, the diagonal, the lower band. */
enum { LU_DIAGONAL = 2 * TS_BLOCK, LU_HEIGHT = 3 * TS_BLOCK + 1 };
enum { LONE_ITERATIONS = 2, CLUSTER_ITERATIONS = 4 };
/* Vectors whose values are nearer than this, over the largest, need to be made orthogonal. */
#define CLUSTER_GAP 1e-7
/* The shift stays a few rounding errors away, so that equal values are amplified alike. */
#define SHIFT_OFFSET (4 * DBL_EPSILON)

void ts_band_clear(struct ts_band *band)
{
    free(band->columns);
    *band = (struct ts_band){0};
}

bool ts_band_append(struct ts_band *band, const struct ts_tile *diagonal,
                    const struct ts_tile *below)
{
    if (!ts_reserve(&band->columns, &band->capacity, band->size + TS_BLOCK, sizeof *band->columns))
        return false;
    for (size_t j = 0; j < TS_BLOCK; j++, band->size++)
        for (size_t i = j; i <= j + TS_BLOCK; i++)
            band->columns[band->size][i - j] = i < TS_BLOCK
                                                   ? (diagonal->at[i][j] + diagonal->at[j][i]) / 2
                                                   : below->at[i - TS_BLOCK][j];
    return true;
}

enum ts_status ts_band_values(const struct ts_band *band, double *values, struct ts_error *error)
{
    double *negated = ts_alloc(band->size, sizeof *band->columns);
    if (!negated)
        return ts_fail_memory(error);
    /* LAPACK sorts upwards, so it is given -T. */
    int size = (int)band->size, height = TS_BLOCK + 1;
    cblas_daxpy(size * height, -1, band->columns[0], 1, negated, 1);
    int info = LAPACKE_dsbev(LAPACK_COL_MAJOR, 'N', 'L', size, TS_MIN(TS_BLOCK, size - 1), negated,
                             height, values, NULL, 1);
    cblas_dscal(size, -1, values, 1);
    free(negated);
    return ts_lapack_status(info, "dsbev", error);
}

struct shifted {
    int size;
    double (*lu)[LU_HEIGHT];
    int *pivots;
};

/* Factorises (T - value) / scale. It is singular by design, so zero pivots are made tiny. */
static int factorise(struct shifted *shifted, const struct ts_band *band, double value,
                     double scale)
{
    double inverse_scale = 1 / scale;
    for (size_t j = 0; j < band->size; j++) {
        for (size_t down = 0; down <= TS_BLOCK && j + down < band->size; down++)
            shifted->lu[j][LU_DIAGONAL + down] = shifted->lu[j + down][LU_DIAGONAL - down] =
                band->columns[j][down] * inverse_scale;
        shifted->lu[j][LU_DIAGONAL] -= value * inverse_scale + SHIFT_OFFSET;
    }
    int info = LAPACKE_dgbtrf_work(LAPACK_COL_MAJOR, shifted->size, shifted->size, TS_BLOCK,
                                   TS_BLOCK, shifted->lu[0], LU_HEIGHT, shifted->pivots);
    for (size_t j = 0; j < band->size; j++) {
        double *pivot = &shifted->lu[j][LU_DIAGONAL];
        *pivot = copysign(fmax(fabs(*pivot), DBL_EPSILON), *pivot);
    }
    return TS_MIN(info, 0);
}

/* One inverse iteration, kept orthogonal to the `earlier` vectors stored just before this one. */
static int iterate(const struct shifted *shifted, double *vector, size_t earlier)
{
    int size = shifted->size;
    int info = LAPACKE_dgbtrs_work(LAPACK_COL_MAJOR, 'N', size, TS_BLOCK, TS_BLOCK, 1,
                                   shifted->lu[0], LU_HEIGHT, shifted->pivots, vector, size);
    for (int pass = 0; pass < 2; pass++)
        for (const double *other = vector - earlier * size; other < vector; other += size)
            cblas_daxpy(size, -cblas_ddot(size, other, 1, vector, 1), other, 1, vector, 1);
    cblas_dscal(size, 1 / sqrt(cblas_ddot(size, vector, 1, vector, 1)), vector, 1);
    return info;
}

enum ts_status ts_band_vectors(const struct ts_band *band, const double *values, size_t first,
                               size_t end, double *vectors, struct ts_task *task)
{
    struct ts_arena arena = {0};
    struct shifted shifted = {
        .size = (int)band->size,
        .lu = ts_arena_alloc(&arena, band->size, sizeof *shifted.lu),
        .pivots = ts_arena_alloc(&arena, band->size, sizeof *shifted.pivots),
    };
    int info = arena.failed ? LAPACK_WORK_MEMORY_ERROR : 0;
    double scale = fmax(values[0], -values[band->size - 1]);
    scale = scale > 0 ? scale : 1;
    for (size_t k = first, cluster = first; k < end && info == 0; k++) {
        while (values[cluster] - values[k] > CLUSTER_GAP * scale)
            cluster++;
        bool is_lone = cluster == k &&
                       (k + 1 == band->size || values[k] - values[k + 1] > CLUSTER_GAP * scale);
        double *vector = vectors + k * band->size;
        struct ts_random random = ts_random_seed(0, k);
        for (size_t i = 0; i < band->size; i++)
            vector[i] = ts_random_unit(&random) - 0.5;
        info = factorise(&shifted, band, values[k], scale);
        for (int i = 0; i < (is_lone ? LONE_ITERATIONS : CLUSTER_ITERATIONS) && info == 0; i++)
            info = iterate(&shifted, vector, k - cluster);
    }
    ts_arena_clear(&arena);
    return ts_lapack_status(info, "band solver", &task->error);
}

double ts_band_residual(const struct ts_band *band, const double *vector)
{
    double sum = 0;
    for (size_t row = band->size; row < band->size + TS_BLOCK; row++) {
        double entry = 0;
        for (size_t j = row - TS_BLOCK; j < band->size; j++)
            entry += band->columns[j][row - j] * vector[j];
        sum += entry * entry;
    }
    return sqrt(sum);
}
