/* Undoing a scaling of the unknowns, as in D A D. Multigrid expects the constant to be near the
 * null space, and compares the entries of a row. Both hold again for C^-1 A C, where the diagonal C
 * is a positive vector that A nearly annihilates. */
#include <weft/blas.h>

#include "lib/solvers/multigrid.h"

enum { RELAXATIONS = 8 };

/* Of the mean defect of the constant: where it is good enough, and how much better C must be. */
#define SMALL_DEFECT 0.003
#define WORTHWHILE 0.5

/* One step from `scales`, or from the constant if they are absent. The defects are those before. */
static weft_status relax(weft_context *ctx, const wf_csr *a, weft_array scales, weft_array next,
                         weft_array defects)
{
    return WF_PASS(ctx, relax_scales, a->values.dtype, a->rows,
                   {a->starts, a->indices, a->values, scales, next, defects});
}

static weft_status find_mean(weft_context *ctx, weft_array defects, double *mean)
{
    weft_array sum;
    TRY(wf_scratch(ctx, defects.dtype, WEFT_SCALAR, &sum));
    TRY(weft_asum(ctx, defects, sum, NULL));
    TRY(wf_read_real(ctx, sum, mean));
    *mean /= (double)defects.shape[0];
    return WEFT_OK;
}

weft_status wf_balance(weft_context *ctx, const wf_csr *a, wf_level_notes *notes)
{
    weft_dtype dtype = a->values.dtype;
    weft_array defects, scales, other;
    double of_constant = 0, of_scales = 0;
    TRY(wf_scratch(ctx, wf_real_dtype(dtype), WEFT_SHAPE(a->rows), &defects));
    TRY(relax(ctx, a, WF_ABSENT, WF_ABSENT, defects));
    TRY(find_mean(ctx, defects, &of_constant));
    if (!(of_constant > SMALL_DEFECT))
        return WEFT_OK;

    TRY(wf_scratch(ctx, defects.dtype, WEFT_SHAPE(a->rows), &scales));
    TRY(wf_scratch(ctx, defects.dtype, WEFT_SHAPE(a->rows), &other));
    TRY(WF_PASS(ctx, guess_scales, dtype, a->rows, {a->starts, a->indices, a->values, scales}));
    for (int step = 0; step < RELAXATIONS; step += 2) {
        TRY(relax(ctx, a, scales, other, defects));
        TRY(relax(ctx, a, other, scales, defects));
    }
    TRY(find_mean(ctx, defects, &of_scales));
    if (!(of_scales < WORTHWHILE * of_constant))
        return WEFT_OK;

    TRY(wf_allocate(ctx, dtype, WEFT_SHAPE(a->entries), &notes->balanced));
    TRY(WF_PASS(ctx, balance_row, dtype, a->rows,
                {a->starts, a->indices, a->values, scales, notes->balanced}));
    if (wf_present(&notes->candidates))
        return WEFT_OK;
    TRY(wf_allocate(ctx, dtype, WEFT_SHAPE(a->rows, 1), &notes->candidates));
    return weft_copy(ctx, scales, weft_index(notes->candidates, 1, 0));
}

wf_csr wf_balanced(const wf_level *level, const wf_level_notes *notes)
{
    wf_csr a = level->a;
    a.values = wf_present(&notes->balanced) ? notes->balanced : a.values;
    return a;
}
