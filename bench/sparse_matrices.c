/* The matrices of bench/sparse. */
#include <stdlib.h>

#include "bench/sparse.h"

/* SplitMix64's output function. */
static uint64_t scramble(uint64_t x)
{
    x = (x + 1) * UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ x >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ x >> 27) * UINT64_C(0x94d049bb133111eb);
    return x ^ x >> 31;
}

static double uniform(uint64_t seed)
{
    return (double)(scramble(seed) >> 11) * 0x1p-53;
}

/* Returns the count of a row's entries, and stores them if `indices` is set. */
static int grid_row(int side, int points, int row, int32_t *indices, double *values)
{
    int count = 0;
    int middle = 0;
    double sum = 0;
    for (int neighbour = 0; neighbour < 27; neighbour++) {
        int dz = neighbour / 9 - 1, dy = neighbour / 3 % 3 - 1, dx = neighbour % 3 - 1;
        int distance = abs(dz) + abs(dy) + abs(dx);
        if (points == 7 && distance > 1)
            continue;
        unsigned z = row / side / side + dz, y = row / side % side + dy, x = row % side + dx;
        int column = row + (dz * side + dy) * side + dx;
        double weight = 0.5 + uniform((uint64_t)(row + column) * 32 + abs(neighbour - 13));
        sum += distance > 0 ? weight : 0;
        if (z >= (unsigned)side || y >= (unsigned)side || x >= (unsigned)side)
            continue;
        middle = distance == 0 ? count : middle;
        if (indices) {
            indices[count] = column;
            values[count] = -weight;
        }
        count++;
    }
    if (indices)
        values[middle] = sum;
    return count;
}

weft_sparse grid_matrix(bench *b, int side, int points)
{
    int rows = side * side * side;
    int32_t *starts = case_memory(b, 4 * (rows + INT64_C(1)));
    starts[0] = 0;
#pragma omp parallel for
    for (int row = 0; row < rows; row++)
        starts[row + 1] = grid_row(side, points, row, NULL, NULL);
    for (int row = 0; row < rows; row++)
        starts[row + 1] += starts[row];
    int64_t entries = starts[rows];
    int32_t *indices = case_memory(b, 4 * entries);
    double *values = case_memory(b, 8 * entries);
#pragma omp parallel for
    for (int row = 0; row < rows; row++)
        grid_row(side, points, row, indices + starts[row], values + starts[row]);
    weft_sparse a;
    must(weft_sparse_from_csr(b->ctx, WEFT_SHAPE(rows, rows),
                              weft_host(starts, WEFT_I32, WEFT_SHAPE(rows + 1)),
                              weft_host(indices, WEFT_I32, WEFT_SHAPE(entries)),
                              weft_host(values, WEFT_F64, WEFT_SHAPE(entries)), &a, NULL));
    return a;
}

weft_sparse rmat_matrix(bench *b, int scale)
{
    int64_t vertices = INT64_C(1) << scale;
    int64_t edges = 16 * vertices;
    int32_t *labels = case_memory(b, 4 * vertices);
    for (int32_t i = 0; i < vertices; i++) {
        int32_t other = (int32_t)(scramble(~(uint64_t)i) % (uint64_t)(i + 1));
        labels[i] = other < i ? labels[other] : i;
        labels[other] = i;
    }
    int32_t *rows = case_memory(b, 4 * edges);
    int32_t *columns = case_memory(b, 4 * edges);
    double *values = case_memory(b, 8 * edges);
#pragma omp parallel for
    for (int64_t edge = 0; edge < edges; edge++) {
        int row = 0, column = 0;
        for (int bit = 0; bit < scale; bit++) {
            double u = uniform((uint64_t)edge * 32 + bit);
            int quadrant = (u >= 0.57) + (u >= 0.76) + (u >= 0.95);
            row = 2 * row + quadrant / 2;
            column = 2 * column + quadrant % 2;
        }
        rows[edge] = labels[row];
        columns[edge] = labels[column];
        values[edge] = uniform((uint64_t)edge * 32 + 31);
    }
    weft_sparse a;
    must(weft_sparse_from_triplets(b->ctx, WEFT_SHAPE(vertices, vertices),
                                   weft_host(rows, WEFT_I32, WEFT_SHAPE(edges)),
                                   weft_host(columns, WEFT_I32, WEFT_SHAPE(edges)),
                                   weft_host(values, WEFT_F64, WEFT_SHAPE(edges)), &a, NULL));
    return a;
}

csr_matrix rows_of(bench *b, weft_sparse a)
{
    csr_matrix m = {(int32_t)a.rows, (int32_t)a.entries, case_memory(b, 4 * (a.rows + 1)),
                    case_memory(b, 4 * a.entries), case_memory(b, 8 * a.entries)};
    must(weft_sparse_to_csr(b->ctx, a, weft_host(m.starts, WEFT_I32, WEFT_SHAPE(a.rows + 1)),
                            weft_host(m.indices, WEFT_I32, WEFT_SHAPE(a.entries)),
                            weft_host(m.values, WEFT_F64, WEFT_SHAPE(a.entries)), NULL));
    return m;
}
