/* Forward substitution with a triangle of up to ORDER rows, for many right-hand sides. A group owns
 * a strip of ACROSS of those, which stays in registers. Its rows go in chunks of CHUNK, which the
 * PARTS sets of ACROSS work-items own in turn, so that all have work until the end.
 *
 * For each chunk its columns of the triangle come to local memory, its owners solve it, and all
 * take it out of their later rows. Meanwhile the next columns are on their way. */
#include "cl/linalg/stack.cl"

#define PARTS (ITEMS / ACROSS)
#define ROUND (PARTS * CHUNK) /* rows in which each part has one chunk */
#define ROUNDS (ORDER / ROUND)
#define FETCHED (ORDER * CHUNK / ITEMS)

/* A work-item's part in fetching a chunk's columns, in which neighbours read neighbours: it has
 * FETCHED elements, `down` rows and `across` columns apart. */
typedef struct {
    global const T *next;
    long step;
    int row, k, down, across;
} fetcher;

DEVICE fetcher fetcher_of(STACK(const T, a), long matrix)
{
    bool by_columns = a_strides.row == 1 || a_strides.row == -1;
    fetcher f = {0,
                 0,
                 by_columns ? ITEM % ORDER : ITEM / CHUNK,
                 by_columns ? ITEM / ORDER : ITEM % CHUNK,
                 by_columns ? 0 : ITEMS / CHUNK,
                 by_columns ? ITEMS / ORDER : 0};
    f.next = &AT(a, matrix, f.row, f.k);
    f.step = f.down * a_strides.row + f.across * a_strides.column;
    return f;
}

DEVICE void fetch_columns(fetcher *f, int n, int first, long column_stride, T *fetched)
{
    UNROLL_FOR_GPU
    for (int i = 0; i < FETCHED; i++) {
        int row = f->row + i * f->down;
        fetched[i] = row < n && row > first + f->k + i * f->across ? f->next[i * f->step] : ZERO;
    }
    f->next += CHUNK * column_stride;
}

/* x -= factors * solved, for rows from `from` on of one chunk. */
DEVICE void take_out(local const T *factors, T solved, int from, T *x)
{
    UNROLL_FOR_GPU
    for (int i = 0; i < CHUNK; i++)
        if (i >= from)
            x[i] = multiply_add(-load_local_pack(factors + i / PACK * PACK).at[i % PACK], solved,
                                x[i]);
}

KERNEL(ITEMS)
void trsm_strips(STACK(const T, a), STACK(T, b), int n, long columns, long strips, int unit,
                 int conjugated)
{
    /* Two sets take turns. The pad spreads a row's elements over the banks, and keeps packs whole.
     */
    SHARED T lower[2][CHUNK][ORDER + PACK] ALIGNED;
    SHARED T solved[CHUNK][ACROSS];
    SHARED reciprocal inverses[ORDER];
    long matrix = GROUP / strips, column = GROUP % strips * ACROSS + ITEM % ACROSS;
    int part = ITEM / ACROSS;

    T fetched[FETCHED], x[ROUNDS][CHUNK];
    fetcher f = fetcher_of(PASS_STACK(a), matrix);
    fetch_columns(&f, n, 0, a_strides.column, fetched);
    UNROLL_FOR_GPU
    for (int i = 0; i < ROUNDS * CHUNK; i++) {
        int row = i / CHUNK * ROUND + part * CHUNK + i % CHUNK;
        x[i / CHUNK][i % CHUNK] = row < n && column < columns ? AT(b, matrix, row, column) : ZERO;
    }
    for (int row = ITEM; row < ORDER && !unit; row += ITEMS) {
        T pivot = row < n ? AT(a, matrix, row, row) : ONE;
        inverses[row] = reciprocal_of(conjugated ? conjugate(pivot) : pivot);
    }

    UNROLL_FOR_GPU
    for (int round = 0; round < ROUNDS; round++) {
        NO_UNROLL
        for (int owner = 0; owner < PARTS && round * ROUND + owner * CHUNK < n; owner++) {
            int first = round * ROUND + owner * CHUNK;
            local T(*factors)[ORDER + PACK] = lower[owner % 2];
            UNROLL_FOR_GPU
            for (int i = 0; i < FETCHED; i++)
                factors[f.k + i * f.across][f.row + i * f.down] =
                    conjugated ? conjugate(fetched[i]) : fetched[i];
            fetch_columns(&f, n, first + CHUNK, a_strides.column, fetched);
            sync_group();
            if (part == owner) {
                UNROLL_FOR_GPU
                for (int k = 0; k < CHUNK; k++) {
                    if (!unit)
                        x[round][k] = times_reciprocal(x[round][k], inverses[first + k]);
                    solved[k][ITEM % ACROSS] = x[round][k];
                    take_out(&factors[k][first], x[round][k], k + 1, x[round]);
                }
            }
            sync_group();
            UNROLL_FOR_GPU
            for (int later = 0; later < ROUNDS; later++) {
                int top = later * ROUND + part * CHUNK;
                if (later >= round && top > first && top < n) {
                    UNROLL_FOR_GPU
                    for (int k = 0; k < CHUNK; k++)
                        take_out(&factors[k][top], solved[k][ITEM % ACROSS], 0, x[later]);
                }
            }
        }
    }

    UNROLL_FOR_GPU
    for (int i = 0; i < ROUNDS * CHUNK; i++) {
        int row = i / CHUNK * ROUND + part * CHUNK + i % CHUNK;
        if (row < n && column < columns)
            AT(b, matrix, row, column) = x[i / CHUNK][i % CHUNK];
    }
}
