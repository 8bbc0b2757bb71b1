/* Incomplete factorizations without fill, and the triangular solves that apply them. For a
 * Hermitian matrix, ILU's U is D L^H, so incomplete Cholesky is the same elimination with a
 * stricter test of its pivots. Rows run in levels (Anderson and Saad, 1989), so the solves are
 * exact. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lib/core/recording.h"
#include "lib/solvers/operator.h"

typedef struct {
    wf_operator base;
    wf_csr factors;         /* U, and under it L without its unit diagonal; or the matrix itself */
    weft_array diagonals;   /* I64: the place of each row's */
    wf_levels lower, upper; /* with a count of 0 for a triangle that is not used */
} triangles;

static weft_status apply(weft_context *ctx, const wf_operator *self, weft_array in, weft_array out)
{
    const triangles *t = (const triangles *)self;
    const wf_csr *a = &t->factors;
    bool lower = t->lower.count > 0, upper = t->upper.count > 0;
    if (lower)
        TRY(WF_PASS(ctx, solve_lower_row, self->dtype, a->rows,
                    {a->starts, a->indices, a->values, t->diagonals, in, out}, {upper},
                    .levels = t->lower));
    if (upper)
        TRY(WF_PASS(ctx, solve_upper_row, self->dtype, a->rows,
                    {a->starts, a->indices, a->values, t->diagonals, lower ? out : in, out},
                    .levels = t->upper));
    return WEFT_OK;
}

/* ---- Levels. A row's is one more than the highest of those that it depends on. That chain is
 * serial, so the host follows it. */

static weft_status schedule(weft_context *ctx, int64_t n, const int64_t *starts,
                            const int32_t *indices, bool descend, wf_levels *levels)
{
    int32_t *level_of = NULL, *order = NULL, count = 0;
    TRY(wf_host_scratch(ctx, 4 * n, (void **)&level_of));
    TRY(wf_host_scratch(ctx, 4 * n, (void **)&order));
    for (int64_t turn = 0; turn < n; turn++) {
        int64_t row = descend ? n - 1 - turn : turn, level = 0;
        for (int64_t at = starts[row]; at < starts[row + 1]; at++)
            if (descend ? indices[at] > row : indices[at] < row)
                level = wf_max(level, level_of[indices[at]] + 1);
        level_of[row] = (int32_t)level;
        count = (int32_t)wf_max(count, level + 1);
    }
    int32_t *bounds = calloc((size_t)count + 1, sizeof *bounds);
    if (!bounds)
        return wf_no_host_memory();
    *levels = (wf_levels){.count = count, .descend = descend, .host_bounds = bounds};
    for (int64_t row = 0; row < n; row++)
        bounds[level_of[row]]++;
    for (int32_t level = 0; level < count; level++)
        bounds[level + 1] += bounds[level];
    for (int64_t row = n - 1; row >= 0; row--)
        order[--bounds[level_of[row]]] = (int32_t)row;
    weft_shape each = WEFT_SHAPE((int64_t)count + 1);
    TRY(wf_allocate(ctx, WEFT_I32, WEFT_SHAPE(n), &levels->order));
    TRY(wf_allocate(ctx, WEFT_I32, each, &levels->bounds));
    TRY(weft_copy(ctx, weft_host(order, WEFT_I32, WEFT_SHAPE(n)), levels->order));
    return weft_copy(ctx, weft_host(bounds, WEFT_I32, each), levels->bounds);
}

static weft_status analyse(weft_context *ctx, triangles *t, weft_preconditioner kind)
{
    const wf_csr *a = &t->factors;
    int64_t *starts = NULL;
    int32_t *indices = NULL;
    TRY(wf_allocate(ctx, WEFT_I64, WEFT_SHAPE(a->rows), &t->diagonals));
    TRY(WF_PASS(ctx, find_diagonal, t->base.dtype, a->rows, {a->starts, a->indices, t->diagonals}));
    TRY(wf_fetch(ctx, &a->starts, WEFT_I64, (void *)&starts));
    TRY(wf_fetch(ctx, &a->indices, WEFT_I32, (void *)&indices));
    if (kind != WEFT_PRECONDITIONER_UPPER)
        TRY(schedule(ctx, a->rows, starts, indices, false, &t->lower));
    if (kind != WEFT_PRECONDITIONER_LOWER)
        TRY(schedule(ctx, a->rows, starts, indices, true, &t->upper));
    return WEFT_OK;
}

/* ---- Factors */

/* After a bad pivot it starts again with a larger diagonal (Manteuffel, 1980), which in the end
 * dominates. */
static weft_status factor(weft_context *ctx, triangles *t, bool definite)
{
    enum { ATTEMPTS = 14 };
    const wf_csr *a = &t->factors;
    weft_array original, flag;
    TRY(wf_stage_copy(ctx, &a->values, &original));
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        int64_t failed = 0;
        double shift = attempt == 0 ? 0 : ldexp(1, 2 * attempt - 12);
        TRY(wf_new_flag(ctx, &flag));
        TRY(WF_PASS(ctx, factor_row, t->base.dtype, a->rows,
                    {a->starts, a->indices, a->values, t->diagonals, flag}, {definite},
                    {shift, pow(wf_epsilon_of(t->base.dtype), 2.0 / 3)}, t->lower));
        TRY(wf_read_integer(ctx, flag, 0, &failed));
        if (!failed)
            return WEFT_OK;
        TRY(weft_copy(ctx, original, a->values));
    }
    TRY(wf_refuse_zero_diagonal(ctx, a, "no shift gave it a pivot"));
    return wf_fail(WEFT_ERROR_SINGULAR, "no shift of the diagonal gave sound pivots: the matrix "
                                        "holds a NaN or an infinity, or is far from definite");
}

static weft_status take_hermitian_part(weft_context *ctx, const wf_csr *a, wf_csr *part)
{
    wf_csr adjoint = {0};
    weft_status status = wf_csr_transpose(ctx, a, true, &adjoint);
    if (status == WEFT_OK)
        status = wf_csr_add(ctx, weft_real(0.5), a, weft_real(0.5), &adjoint, part);
    wf_csr_release(ctx, &adjoint);
    return status;
}

static void release(weft_context *ctx, wf_operator *self)
{
    triangles *t = (triangles *)self;
    wf_csr_release(ctx, &t->factors);
    wf_release(ctx, &t->diagonals);
    for (int i = 0; i < 2; i++) {
        wf_levels *levels = i ? &t->upper : &t->lower;
        wf_release(ctx, &levels->order);
        wf_release(ctx, &levels->bounds);
        free(levels->host_bounds);
    }
}

weft_status wf_make_incomplete(weft_context *ctx, const wf_csr *a, weft_preconditioner kind,
                               wf_operator **out)
{
    triangles model = {.base = {apply, release, a->values.dtype, .is_costly = true}};
    TRY(wf_new_operator(&model, sizeof model, out));
    triangles *t = (triangles *)*out;
    if (kind == WEFT_PRECONDITIONER_IC) {
        TRY(wf_refuse_zero_diagonal(ctx, a, "the matrix is not definite"));
        TRY(take_hermitian_part(ctx, a, &t->factors));
    } else {
        if (kind != WEFT_PRECONDITIONER_ILU)
            TRY(wf_refuse_zero_diagonal(ctx, a, "the triangle is singular"));
        TRY(wf_csr_store_diagonal(ctx, a, &t->factors));
    }
    TRY(WF_CALL(ctx, analyse(ctx, t, kind)));
    if (kind != WEFT_PRECONDITIONER_ILU && kind != WEFT_PRECONDITIONER_IC)
        return WEFT_OK;
    return WF_CALL(ctx, factor(ctx, t, kind == WEFT_PRECONDITIONER_IC));
}

void wf_keep_levels(wf_recording *recording, void *problem)
{
    wf_levels *levels = &((pass_problem *)problem)->levels;
    if (levels->host_bounds)
        levels->host_bounds =
            wf_arena_copy(&recording->arena, levels->host_bounds,
                          (size_t)(levels->count + 1) * sizeof *levels->host_bounds);
}
