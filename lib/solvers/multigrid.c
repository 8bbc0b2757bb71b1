/* The hierarchy of multigrid, and its cycle. */
#include "lib/solvers/multigrid.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <weft/blas.h>
#include <weft/linalg.h>

enum {
    MOST_LEVELS = 24,
    DENSE_ROWS = 400, /* a level with no more may be inverted */
    DEGREE = 2,       /* steps of the smoother, before and after */
    POWER_STEPS = 10
};

#define MARGIN 1.2      /* on the estimate of the largest eigenvalue, which errs low */
#define SMOOTHED_PART 6 /* the ratio of the ends of the spectrum that the smoother damps */
#define JACOBI_STRIDE 1.2
#define MOST_SKEW 0.05 /* as wf_csr_compare_with_mirror measures it */

typedef struct {
    wf_operator base;
    wf_matrix *finest;
    bool may_be_skew;   /* the latest level was not Hermitian to within rounding */
    weft_array inverse; /* of the last level, if that is small */
    wf_level levels[MOST_LEVELS];
} multigrid;

/* The smoother takes diagonals where the matrix has them, and otherwise its rows. */
static wf_sparse_layout layout_of(const multigrid *m, const wf_level *level)
{
    if (level > m->levels)
        return wf_rows_layout(&level->a);
    const wf_sparse_layout *own = &m->finest->layouts[0];
    return own->format == WF_DIAGONALS ? *own : wf_rows_layout(&m->finest->csr);
}

/* ---- The cycle */

/* The iterate is in `x`, and the one before in `other`. A step overwrites that, and they swap. */
typedef struct {
    weft_array b, x, other;
    bool is_zero;
} iterate;

/* Chebyshev's iteration for the upper part of the spectrum of W A, in its three-term form:
 *
 *     x' = x + momentum (x - x_before) + stride W (b - A x).
 *
 * Where the spectrum is far from real, it is Jacobi's. */
static weft_status smooth(weft_context *ctx, const multigrid *m, const wf_level *level, int degree,
                          iterate *it)
{
    double high = fmin(1, MARGIN * level->radius), low = high / SMOOTHED_PART;
    double centre = (high + low) / 2, reach = (high - low) / 2, rho = reach / centre;
    relax_problem p = {layout_of(m, level), .b = it->b, .weights = level->weights};
    bool from_zero = it->is_zero;
    for (int step = 0; step < degree; step++) {
        double momentum = 0;
        p.stride = level->is_skew ? JACOBI_STRIDE : 1 / centre;
        if (step > 0 && !level->is_skew) {
            double next = 1 / (2 * centre / reach - rho);
            momentum = next * rho;
            p.stride = 2 * next / reach;
            rho = next;
        }
        p.x = it->is_zero ? WF_ABSENT : it->x;
        p.y = it->other;
        p.carry = it->is_zero ? 0 : 1 + momentum;
        p.keep = from_zero && step == 1 ? 0 : -momentum;
        TRY(wf_dispatch_relax(ctx, &p));
        *it = (iterate){.b = it->b, .x = it->other, .other = it->x};
    }
    return WEFT_OK;
}

/* y = keep y + a x */
static weft_status transfer(weft_context *ctx, const wf_csr *a, weft_array x, double keep,
                            weft_array y)
{
    return wf_dispatch_relax(
        ctx, &(relax_problem){wf_rows_layout(a), .x = x, .y = y, .keep = keep, .stride = -1});
}

/* A level is visited twice where it is much smaller than the one above, but not so deep that
 * launches would take the time. Without smoothed aggregates, a second visit is worth more. */
static int visits_to(const multigrid *m, int depth)
{
    const wf_level *above = &m->levels[depth - 1];
    int shrinkage = above->is_skew ? 2 : 3, deepest = above->is_skew ? 5 : 3;
    bool is_cheap = shrinkage * m->levels[depth].a.entries <= above->a.entries && depth <= deepest;
    return is_cheap && depth + 1 < m->base.levels ? 2 : 1;
}

/* Improves x, or from zero sets it. The steps are even in number, so the last one writes x. */
static weft_status cycle(weft_context *ctx, const multigrid *m, int depth, weft_array b,
                         weft_array x, bool from_zero)
{
    const wf_level *level = &m->levels[depth];
    bool is_last = depth + 1 == m->base.levels;
    if (is_last && wf_present(&m->inverse))
        return weft_gemv(ctx, weft_int(1), m->inverse, b, weft_int(0), x, NULL);
    iterate it = {.b = b, .x = x, .is_zero = from_zero};
    TRY(wf_scratch(ctx, m->base.dtype, weft_shape_of(x), &it.other));
    if (is_last)
        return smooth(ctx, m, level, 2 * DEGREE, &it);

    weft_array coarse_b, coarse_x;
    TRY(wf_scratch(ctx, m->base.dtype, WEFT_SHAPE(level->restriction.rows), &coarse_b));
    TRY(wf_scratch(ctx, m->base.dtype, WEFT_SHAPE(level->restriction.rows), &coarse_x));
    TRY(smooth(ctx, m, level, DEGREE, &it));
    /* b' = R (b - A x) */
    TRY(wf_dispatch_relax(
        ctx, &(relax_problem){layout_of(m, level), .x = it.x, .b = b, .y = it.other, .stride = 1}));
    TRY(transfer(ctx, &level->restriction, it.other, 0, coarse_b));
    /* A' x' = b' */
    for (int visit = 0; visit < visits_to(m, depth + 1); visit++)
        TRY(WF_CALL(ctx, cycle(ctx, m, depth + 1, coarse_b, coarse_x, visit == 0)));
    /* x += P x' */
    TRY(transfer(ctx, &level->prolongator, coarse_x, 1, it.x));
    return smooth(ctx, m, level, DEGREE, &it);
}

static weft_status apply(weft_context *ctx, const wf_operator *self, weft_array in, weft_array out)
{
    return cycle(ctx, (const multigrid *)self, 0, in, out, true);
}

/* ---- The set-up */

static weft_status weigh_rows(weft_context *ctx, const wf_csr *a, wf_level *level, bool is_finest,
                              wf_level_notes *notes)
{
    weft_dtype dtype = a->values.dtype;
    weft_array flag;
    int64_t lacks_diagonal = 0;
    TRY(wf_allocate(ctx, dtype, WEFT_SHAPE(a->rows), &level->weights));
    if (is_finest)
        TRY(wf_allocate(ctx, wf_real_dtype(dtype), WEFT_SHAPE(a->rows), &notes->noise));
    TRY(wf_new_flag(ctx, &flag));
    TRY(WF_PASS(ctx, weigh_rows, dtype, a->rows,
                {a->starts, a->indices, a->values, level->weights, notes->noise, flag},
                .reals = {is_finest ? 2 * wf_epsilon_of(dtype) : 0}));
    if (is_finest)
        TRY(wf_read_integer(ctx, flag, 0, &lacks_diagonal));
    return lacks_diagonal ? wf_refuse_zero_diagonal(ctx, a, "multigrid cannot smooth") : WEFT_OK;
}

/* By the power method. No eigenvalue is over 1 and the largest is not far under, so the few steps
 * need no scaling. */
static weft_status estimate_radius(weft_context *ctx, wf_sparse_layout layout, wf_level *level)
{
    weft_dtype dtype = level->a.values.dtype;
    weft_array pair, lengths;
    TRY(wf_scratch(ctx, dtype, WEFT_SHAPE(2, level->a.rows), &pair));
    TRY(wf_scratch(ctx, wf_real_dtype(dtype), WEFT_SHAPE(2), &lengths));
    TRY(WF_PASS(ctx, fill_probe, dtype, level->a.rows, {pair}));
    for (int step = 0; step < POWER_STEPS; step++)
        TRY(wf_dispatch_relax(ctx, &(relax_problem){layout, .weights = level->weights,
                                                    .x = weft_index(pair, 0, step % 2),
                                                    .y = weft_index(pair, 0, 1 - step % 2),
                                                    .stride = 1}));
    double length[2];
    for (int i = 0; i < 2; i++) {
        TRY(weft_nrm2(ctx, weft_index(pair, 0, i), weft_index(lengths, 0, i), NULL));
        TRY(wf_read_real(ctx, weft_index(lengths, 0, i), &length[i]));
    }
    double radius = length[POWER_STEPS % 2] / length[1 - POWER_STEPS % 2];
    level->radius = radius > 0 && radius < 1 ? radius : 1;
    return WEFT_OK;
}

/* Where even the regularised matrix is singular, the level is left to its smoother. */
static weft_status invert(weft_context *ctx, multigrid *m, const wf_level *level, weft_array noise)
{
    weft_dtype dtype = m->base.dtype;
    int64_t n = level->a.rows;
    int32_t bad_pivot = 0;
    weft_array info = weft_host(&bad_pivot, WEFT_I32, WEFT_SCALAR);
    double part = pow(wf_epsilon_of(dtype), 0.75);
    TRY(wf_allocate(ctx, dtype, WEFT_SHAPE(n, n), &m->inverse));
    TRY(wf_csr_blocks(ctx, &level->a, n, n, m->inverse));
    TRY(WF_PASS(ctx, regularise, dtype, n, {m->inverse, level->weights, noise}, {n, false},
                {part}));
    TRY(weft_inverse(ctx, m->inverse, m->inverse, &(weft_solve_options){.info = &info}));
    if (!bad_pivot)
        return WF_PASS(ctx, regularise, dtype, n, {m->inverse, level->weights, noise}, {n, true});
    wf_release(ctx, &m->inverse);
    m->inverse = WF_ABSENT;
    return WEFT_OK;
}

/* Unless all is small, the inverse must be a small part of the hierarchy's memory. */
static bool is_worth_inverting(const multigrid *m, int64_t rows)
{
    enum { FEW_ENTRIES = 1 << 17, PARTS = 8 };
    int64_t entries = m->levels[0].a.entries;
    return rows <= DENSE_ROWS &&
           (entries < FEW_ENTRIES || m->base.levels == 1 || PARTS * rows * rows <= entries);
}

static weft_status take_aggregates(weft_context *ctx, const wf_level *earlier, wf_level *level)
{
    level->aggregate_count = earlier->aggregate_count;
    if (!wf_present(&earlier->aggregates))
        return WEFT_OK;
    TRY(wf_allocate(ctx, WEFT_I32, weft_shape_of(earlier->aggregates), &level->aggregates));
    return weft_copy(ctx, earlier->aggregates, level->aggregates);
}

/* Sets up the last level so far, and begins another unless that would be no smaller. */
static weft_status descend(weft_context *ctx, multigrid *m, const multigrid *earlier,
                           wf_level_notes *notes)
{
    int depth = m->base.levels - 1;
    wf_level *level = &m->levels[depth];
    int64_t n = level->a.rows;
    bool is_hermitian = false;
    double skew = 0;
    level->radius = 1;
    wf_csr balanced = wf_balanced(level, notes);
    wf_sparse_layout layout =
        wf_present(&notes->balanced) ? wf_rows_layout(&balanced) : layout_of(m, level);
    TRY(weigh_rows(ctx, &balanced, level, depth == 0, notes));
    if (is_worth_inverting(m, n))
        return invert(ctx, m, level, notes->noise);
    if (depth == 0 || m->may_be_skew)
        TRY(wf_csr_compare_with_mirror(ctx, &level->a, true, &is_hermitian, &skew));
    m->may_be_skew = skew > sqrt(wf_epsilon_of(m->base.dtype));
    level->is_skew = skew > MOST_SKEW;
    if (!level->is_skew)
        TRY(WF_CALL(ctx, estimate_radius(ctx, layout, level)));
    if (depth + 1 == MOST_LEVELS)
        return WEFT_OK;

    TRY(earlier ? take_aggregates(ctx, &earlier->levels[depth], level)
                : wf_aggregate(ctx, &balanced, level));
    int64_t coarse_rows = level->aggregate_count * notes->width;
    if (coarse_rows == 0 || 5 * coarse_rows > 4 * n)
        return n <= DENSE_ROWS ? invert(ctx, m, level, notes->noise) : WEFT_OK;
    m->base.levels++;
    level[1].block = notes->width;
    return wf_coarsen(ctx, level, notes, &level[1].a);
}

static weft_status build(weft_context *ctx, multigrid *m, weft_array candidates,
                         const multigrid *earlier, wf_level_notes *notes)
{
    wf_level *finest = &m->levels[0];
    weft_dtype dtype = m->base.dtype;
    int64_t n = finest->a.rows;
    wf_sparse_layout layout;
    TRY(wf_matrix_layout(ctx, m->finest, false, dtype, &layout));
    notes->width = wf_present(&candidates) ? candidates.shape[1] : finest->block;
    if (wf_present(&candidates) || notes->width > 1)
        TRY(wf_allocate(ctx, dtype, WEFT_SHAPE(n, notes->width), &notes->candidates));
    if (wf_present(&candidates))
        TRY(weft_copy(ctx, candidates, notes->candidates));
    else if (notes->width > 1)
        TRY(WF_PASS(ctx, fill_candidates, dtype, n * notes->width, {notes->candidates},
                    {notes->width}));
    if (finest->block == 1 && notes->width == 1)
        TRY(WF_CALL(ctx, wf_balance(ctx, &finest->a, notes)));
    for (int depth = 0; depth < m->base.levels; depth++)
        TRY(WF_CALL(ctx, descend(ctx, m, earlier, notes)));
    return WEFT_OK;
}

static void release(weft_context *ctx, wf_operator *self)
{
    multigrid *m = (multigrid *)self;
    for (int depth = 0; depth < self->levels; depth++) {
        wf_level *level = &m->levels[depth];
        if (depth > 0)
            wf_csr_release(ctx, &level->a);
        wf_csr_release(ctx, &level->prolongator);
        wf_csr_release(ctx, &level->restriction);
        wf_release(ctx, &level->weights);
        wf_release(ctx, &level->aggregates);
    }
    wf_release(ctx, &m->inverse);
    wf_matrix_drop(ctx, m->finest);
}

weft_status wf_make_multigrid(weft_context *ctx, wf_matrix *a, int64_t block_rows,
                              weft_array candidates, const wf_operator *earlier, wf_operator **out)
{
    if (a->csr.rows % block_rows != 0)
        return wf_refuse("block_rows is %" PRId64 ", which does not divide the matrix's %" PRId64
                         " rows",
                         block_rows, a->csr.rows);
    multigrid *m = calloc(1, sizeof *m);
    if (!m)
        return wf_no_host_memory();
    *out = &m->base;
    m->base = (wf_operator){apply, release, a->csr.values.dtype, .is_costly = true, .levels = 1};
    m->finest = a;
    a->owners++;
    m->levels[0].a = a->csr;
    m->levels[0].block = block_rows;
    wf_level_notes notes = {0};
    weft_status status = build(ctx, m, candidates, (const multigrid *)earlier, &notes);
    wf_release(ctx, &notes.candidates);
    wf_release(ctx, &notes.noise);
    wf_release(ctx, &notes.balanced);
    return status;
}
