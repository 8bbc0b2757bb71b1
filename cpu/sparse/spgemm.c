/* The product of two sparse matrices, a row at a time (Gustavson, 1978). Each thread gathers a row
 * in a hash table, whose size follows the row's and not the number of columns. */
#include <stdlib.h>
#include <string.h>

#include "cpu/vectorize.h"
#include "lib/backend.h"

enum { SHORT_ROW = 48, ROWS_A_TURN = 128, CACHE_LINE = 64 };

/* `keys` are columns, or -1 in every slot between rows. `used` lists the slots that are taken. */
typedef struct {
    int32_t *keys;
    uint32_t *used;
    void *sums;
    uint32_t mask;
    int64_t count;
} table;

/* The slot that holds the column, or the empty one where it belongs. */
WF_INLINE uint32_t slot_of(const table *t, int32_t column)
{
    uint32_t slot = (uint32_t)((uint64_t)column * UINT64_C(0x9E3779B97F4A7C15) >> 32) & t->mask;
    while (t->keys[slot] != column && t->keys[slot] >= 0)
        slot = (slot + 1) & t->mask;
    return slot;
}

static void clear(table *t)
{
    for (int64_t i = 0; i < t->count; i++)
        t->keys[t->used[i]] = -1;
    t->count = 0;
}

static int ascending(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static void list_columns(const table *t, int32_t *columns)
{
    for (int64_t i = 0; i < t->count; i++) {
        int32_t column = t->keys[t->used[i]];
        int64_t at = i;
        for (; t->count <= SHORT_ROW && at > 0 && columns[at - 1] > column; at--)
            columns[at] = columns[at - 1];
        columns[at] = column;
    }
    if (t->count > SHORT_ROW)
        qsort(columns, (size_t)t->count, sizeof *columns, ascending);
}

#define TEMPLATE "cpu/sparse/spgemm.inc"
#define DTYPES (REAL_DTYPES | COMPLEX_DTYPES)
#include "lib/each_dtype.h"

typedef void row_function(const spgemm_problem *p, table *t, int64_t row);
static row_function *const multiply_row[WF_DTYPE_LIMIT] = {FOR_REAL(multiply_row),
                                                           FOR_COMPLEX(multiply_row)};

static void count_row(const spgemm_problem *p, table *t, int64_t row)
{
    const int64_t *a_starts = wf_data(&p->a.starts), *b_starts = wf_data(&p->b.starts);
    const int32_t *a_indices = wf_data(&p->a.indices), *b_indices = wf_data(&p->b.indices);
    table own = *t;
    for (int64_t i = a_starts[row]; i < a_starts[row + 1]; i++)
        for (int64_t j = b_starts[a_indices[i]]; j < b_starts[a_indices[i] + 1]; j++) {
            uint32_t slot = slot_of(&own, b_indices[j]);
            own.used[own.count] = slot;
            own.count += own.keys[slot] < 0;
            own.keys[slot] = b_indices[j];
        }
    ((int64_t *)wf_data(&p->sizes))[row] = t->count = own.count;
}

static int64_t slots_for(const spgemm_problem *p, int64_t size)
{
    return wf_power_of_two(wf_max(2 * wf_min(size, p->b.columns), CACHE_LINE));
}

WF_ACCEPTS_ALL(wf_cpu_spgemm, spgemm)

weft_status wf_cpu_spgemm_run(weft_context *ctx, const spgemm_problem *problem)
{
    const int64_t *sizes = wf_data(&problem->sizes);
    bool fills = wf_present(&problem->c.indices);
    int64_t largest = 0, work = 0;
    for (int64_t row = 0; row < problem->a.rows; row++) {
        largest = wf_max(largest, sizes[row]);
        work += sizes[row];
    }
    int threads = wf_threads(ctx, 16 * work);
    int64_t slots = slots_for(problem, largest);
    int64_t bytes = slots * (8 + (fills ? weft_dtype_size(problem->c.values.dtype) : 0));
    char *memory = NULL;
    TRY(wf_host_scratch(ctx, threads * bytes, (void **)&memory));
    row_function *run = fills ? multiply_row[problem->c.values.dtype] : count_row;
#pragma omp parallel num_threads(threads)
    {
        char *own = memory + wf_thread_number() * bytes;
        table t = {.keys = memset(own, -1, 4 * (size_t)slots),
                   .used = (uint32_t *)(own + 4 * slots),
                   .sums = own + 8 * slots};
#pragma omp for schedule(dynamic, ROWS_A_TURN)
        for (int64_t row = 0; row < problem->a.rows; row++) {
            t.mask = (uint32_t)(slots_for(problem, sizes[row]) - 1);
            run(problem, &t, row);
            clear(&t);
        }
    }
    return WEFT_OK;
}
