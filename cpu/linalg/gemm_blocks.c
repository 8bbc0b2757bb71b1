/* Products and contractions by blocks that stay in the cache (Goto and van de Geijn, 2008).
 *
 * A task owns a block of c. For each slab of the sum it packs its rows of a, and then a few columns
 * of b at a time, and multiplies them as tiles that fit the registers. Packing reads through tables
 * of offsets, so any index map costs the same (Matthews, 2018). */
#include <string.h>

#include "lib/backend.h"

enum {
    VECTOR_BYTES = 32,
    TILE_COLUMNS = 6,   /* a tile is two vectors of rows by this many columns */
    SLAB = 256,         /* real steps of the sum */
    AHEAD = 8,          /* steps between a prefetch and its use */
    BLOCK_BYTES = 1024, /* of one packed step of a */
    MOST_ROWS = BLOCK_BYTES / 4,
    PANEL_COLUMNS = 8 * TILE_COLUMNS,
    MOST_COLUMNS = 32 * PANEL_COLUMNS
};

#define OUTSIDE INT64_MIN /* the offset in c of a row that only pads */

typedef struct {
    gemm_layout layout;
    gemm_orders orders;
    const void *alpha, *beta;
    int64_t block_rows, block_columns, row_blocks, column_blocks, slab;
} blocks_plan;

/* One thread's block. Rows and columns are padded to whole tiles with copies of the first. */
typedef struct {
    _Alignas(64) char packed_a[SLAB * BLOCK_BYTES], packed_b[SLAB * PANEL_COLUMNS * 8];
    int64_t rows_in_a[MOST_ROWS], rows_in_c[MOST_ROWS];
    int64_t columns_in_b[MOST_COLUMNS], columns_in_c[MOST_COLUMNS];
    int64_t steps_in_a[SLAB], steps_in_b[SLAB];
    int dense_in_a[MOST_ROWS], dense_in_c[MOST_ROWS]; /* for each tile, as count_neighbours gives */
    int64_t origin[GEMM_TALLY], rows, columns;
    int64_t first_row, first_column, first_step; /* of the tables above, which tasks may share */
    int64_t below; /* how far the block's corner lies below the diagonal */
} block;

/* How many rows are neighbours, if all after those only pad; or else 0. */
static int count_neighbours(const int64_t *offsets, int count)
{
    while (count > 0 && offsets[count - 1] == OUTSIDE)
        count--;
    for (int i = 1; i < count; i++)
        if (offsets[i - 1] == OUTSIDE || offsets[i] != offsets[i - 1] + 1)
            return 0;
    return count;
}

static void locate_rows(const blocks_plan *plan, int64_t first, int64_t tile_rows, block *work)
{
    const gemm_axes *rows = &plan->layout.rows;
    int64_t count = wf_min(plan->block_rows, rows->size - first), tallies[MOST_ROWS];
    wf_axes_offsets(rows, GEMM_A, first, count, work->rows_in_a);
    wf_axes_offsets(rows, GEMM_C, first, count, work->rows_in_c);
    bool padded = plan->orders.woven_size % WF_WEAVE != 0;
    if (padded)
        wf_axes_offsets(rows, GEMM_TALLY, first, count, tallies);
    work->first_row = first;
    work->rows = wf_round_up(count, tile_rows);
    for (int64_t i = padded ? 0 : count; i < work->rows; i++) {
        if (i >= count || tallies[i] >= plan->orders.woven_size) {
            work->rows_in_a[i] = 0;
            work->rows_in_c[i] = OUTSIDE;
        }
    }
    for (int64_t i = 0; i < work->rows; i += tile_rows) {
        work->dense_in_a[i / tile_rows] = count_neighbours(work->rows_in_a + i, (int)tile_rows);
        work->dense_in_c[i / tile_rows] = count_neighbours(work->rows_in_c + i, (int)tile_rows);
    }
}

static void locate_columns(const blocks_plan *plan, int64_t first, block *work)
{
    const gemm_axes *columns = &plan->layout.columns;
    work->first_column = first;
    work->columns = wf_min(plan->block_columns, columns->size - first);
    wf_axes_offsets(columns, GEMM_B, first, work->columns, work->columns_in_b);
    wf_axes_offsets(columns, GEMM_C, first, work->columns, work->columns_in_c);
    for (int64_t j = work->columns; j % TILE_COLUMNS != 0; j++)
        work->columns_in_b[j] = 0;
}

static void locate_steps(const gemm_layout *layout, int64_t first, int64_t count, block *work)
{
    work->first_step = first;
    wf_axes_offsets(&layout->depth, GEMM_A, first, count, work->steps_in_a);
    wf_axes_offsets(&layout->depth, GEMM_B, first, count, work->steps_in_b);
}

static void locate_block(const blocks_plan *plan, int64_t task, int64_t tile_rows, block *work)
{
    /* The batch counts fastest, as its matrices share the tables. */
    int64_t place = task / plan->layout.batch.size, across = place / plan->row_blocks;
    int64_t first_row = (place - across * plan->row_blocks) * plan->block_rows;
    int64_t first_column = across * plan->block_columns;
    for (int array = GEMM_A; array <= GEMM_C; array++)
        work->origin[array] =
            wf_axes_offset(&plan->layout.batch, array, task - place * plan->layout.batch.size);
    if (first_row != work->first_row)
        locate_rows(plan, first_row, tile_rows, work);
    if (first_column != work->first_column)
        locate_columns(plan, first_column, work);
    work->below = first_row - first_column;
}

/* Whether the triangle holds any of a rectangle whose corner lies `below` the diagonal. */
static bool meets_triangle(wf_triangle triangle, int64_t below, int64_t rows, int64_t columns)
{
    return triangle == WF_LOWER ? below + rows > 0 : triangle == WF_WHOLE || below < columns;
}

#define PRODUCT_TEMPLATE "cpu/linalg/gemm_blocks.inc"
#include "cpu/linalg/gemm_types.h"

typedef void block_function(const blocks_plan *plan, int64_t task, block *work);
static block_function *const multiply_block[WF_DTYPE_LIMIT] = {FOR_PRODUCTS(multiply_block)};

/* The size of equal blocks of whole `units` that are at most `most` long. */
static int64_t even_blocks(int64_t size, int64_t most, int64_t unit)
{
    return wf_round_up(wf_divide_up(size, wf_divide_up(size, most)), unit);
}

/* Blocks are as large as the cache allows, and then shrink until each thread has a few. */
static int64_t cut_blocks(blocks_plan *plan, int threads)
{
    const gemm_layout *layout = &plan->layout;
    weft_dtype dtype = (weft_dtype)layout->c->dtype;
    int64_t bytes = weft_dtype_size(dtype), unit = wf_max(2 * VECTOR_BYTES / bytes, WF_WEAVE);
    int64_t rows = BLOCK_BYTES / bytes, columns = MOST_COLUMNS;
    for (;;) {
        plan->block_rows = even_blocks(layout->rows.size, rows, unit);
        plan->block_columns = even_blocks(layout->columns.size, columns, TILE_COLUMNS);
        plan->row_blocks = wf_divide_up(layout->rows.size, plan->block_rows);
        plan->column_blocks = wf_divide_up(layout->columns.size, plan->block_columns);
        int64_t tasks = layout->batch.size * plan->row_blocks * plan->column_blocks;
        if (tasks % threads == 0 || tasks >= 4 * threads || (rows <= 32 && columns <= 48))
            return tasks;
        if (columns > rows)
            columns /= 2;
        else
            rows /= 2;
    }
}

bool wf_cpu_gemm_accepts(weft_context *ctx, const gemm_problem *problem)
{
    (void)ctx;
    return !problem->scales_terms && wf_present(&problem->b);
}

weft_status wf_cpu_gemm_run(weft_context *ctx, const gemm_problem *problem)
{
    blocks_plan plan = {.alpha = wf_data(&problem->alpha), .beta = wf_data(&problem->beta)};
    gemm_layout *layout = &plan.layout;
    wf_gemm_layout(problem, layout);
    /* A lone row stays a row, and so is rounded as it would be among others. */
    if (layout->rows.size > 1)
        wf_gemm_orient(layout);
    plan.orders = wf_gemm_order(layout);
    int threads = wf_threads(ctx, wf_size(layout->c) * wf_min(layout->depth.size, 1 << 20));
    int64_t tasks = cut_blocks(&plan, threads);
    threads = tasks > 1 ? threads : 1;

    plan.slab = even_blocks(layout->depth.size, SLAB / (1 + wf_is_complex(layout->c->dtype)), 1);

    void *memory = NULL;
    TRY(wf_host_scratch(ctx, threads * (int64_t)sizeof(block), &memory));
    block *blocks = memory;
    for (int i = 0; i < threads; i++)
        blocks[i].first_row = blocks[i].first_column = blocks[i].first_step = -1;
    block_function *multiply = multiply_block[wf_gemm_dtype(layout->c)];

#pragma omp parallel for num_threads(threads) if (threads > 1)                                     \
    schedule(dynamic, tasks / threads / 32 + 1)
    for (int64_t task = 0; task < tasks; task++)
        multiply(&plan, task, &blocks[wf_thread_number()]);
    return WEFT_OK;
}
