/* weft_gemm: checks, staging, and the canonical form of a product. */
#include "lib/linalg/gemm.h"

#include "lib/core/operand.h"
#include "lib/linalg/range.h"

_Static_assert(sizeof(weft_gemm_options) == 72 && offsetof(weft_gemm_options, reserved) == 8,
               "weft_gemm_options is part of the ABI");

weft_status wf_read_precision(const weft_context *ctx, int32_t asked, weft_precision *precision)
{
    if (asked < WEFT_PRECISION_DEFAULT || asked > WEFT_PRECISION_STRICT)
        return wf_refuse("options->precision is %d, which is no weft_precision", asked);
    *precision = (weft_precision)(asked ? asked : ctx->settings.precision);
    return WEFT_OK;
}

weft_status wf_read_gemm_options(const weft_context *ctx, const weft_gemm_options *options,
                                 weft_precision *precision)
{
    if (options) {
        TRY(WF_CHECK_ZERO(options, unused));
        TRY(WF_CHECK_ZERO(options, reserved));
    }
    return wf_read_precision(ctx, options ? options->precision : 0, precision);
}

weft_dtype wf_summing_dtype(weft_dtype dtype)
{
    return dtype == WEFT_U8 ? WEFT_U32 : wf_arithmetic_dtype(dtype);
}

/* ---- The canonical form */

static void set_axes(weft_array *array, int which, const gemm_axes *const groups[3])
{
    array->rank = 0;
    for (int group = 0; group < 3; group++) {
        for (int axis = 0; axis < groups[group]->rank; axis++) {
            array->shape[array->rank] = groups[group]->at[axis].size;
            array->strides[array->rank++] = groups[group]->at[axis].strides[which];
        }
    }
}

/* A batch that shares one b is a single product with more rows, and likewise for a. */
static void fold_broadcasts(gemm_layout *layout)
{
    for (int axis = layout->batch.rank - 1; axis >= 0; axis--) {
        const int64_t *strides = layout->batch.at[axis].strides;
        gemm_axes *group = strides[GEMM_B] == 0   ? &layout->rows
                           : strides[GEMM_A] == 0 ? &layout->columns
                                                  : NULL;
        if (group)
            wf_axes_append(group, wf_axes_remove(&layout->batch, axis));
    }
}

static bool is_simple(const gemm_problem *p)
{
    return p->batch_rank == 0 && p->row_rank == 1 && p->column_rank == 1 && p->depth_rank == 1 &&
           p->a.shape[0] > 1 && p->b.shape[0] > 1 && p->b.shape[1] > 1;
}

static void simplify(gemm_problem *problem)
{
    gemm_layout layout;
    wf_gemm_layout(problem, &layout);
    if (problem->triangle == WF_WHOLE)
        fold_broadcasts(&layout);
    wf_axes_simplify(&layout.batch, GEMM_C);
    wf_axes_simplify(&layout.rows, GEMM_C);
    wf_axes_simplify(&layout.columns, GEMM_C);
    wf_axes_simplify(&layout.depth, layout.rows.size >= layout.columns.size ? GEMM_A : GEMM_B);

    const gemm_axes *batch = &layout.batch, *rows = &layout.rows;
    const gemm_axes *columns = &layout.columns, *depth = &layout.depth;
    set_axes(&problem->a, GEMM_A, (const gemm_axes *[]){batch, rows, depth});
    set_axes(&problem->b, GEMM_B, (const gemm_axes *[]){batch, depth, columns});
    set_axes(&problem->c, GEMM_C, (const gemm_axes *[]){batch, rows, columns});
    problem->batch_rank = batch->rank;
    problem->row_rank = rows->rank;
    problem->column_rank = columns->rank;
    problem->depth_rank = depth->rank;
}

/* Leaves c = beta * c, with views of c in place of the operands, which alpha = 0 never reads. */
static void drop_operands(gemm_problem *problem)
{
    problem->alpha = weft_int(0);
    problem->depth_rank = 0;
    problem->a = problem->b = problem->c;
    problem->a.rank = problem->batch_rank + problem->row_rank;
    for (int i = 0; i < problem->row_rank; i++)
        wf_remove_axis(&problem->b, problem->batch_rank);
}

static weft_status stage_operands(weft_context *ctx, gemm_problem *problem, weft_dtype dtype)
{
    bool halves = problem->a.dtype == WEFT_F16 && problem->b.dtype == WEFT_F16;
    bool bytes = problem->a.dtype == WEFT_I8 && problem->b.dtype == WEFT_I8;
    if (((halves && dtype == WEFT_F32) || (bytes && dtype == WEFT_I32)) && !wf_on_cpu(ctx))
        dtype = (weft_dtype)problem->a.dtype;
    /* Without a sum, an element of c needs only the same element of an operand with its shape. */
    unsigned flags = WF_TAKES_CONJUGATE | (problem->depth_rank == 0 ? WF_TAKES_IN_PLACE : 0U);
    TRY(wf_stage_input(ctx, &problem->a, dtype, &problem->c,
                       problem->column_rank ? WF_TAKES_CONJUGATE : flags));
    return wf_stage_input(ctx, &problem->b, dtype, &problem->c,
                          problem->row_rank ? WF_TAKES_CONJUGATE : flags);
}

/* Alpha scales first. Dot products do that term by term, which costs them nothing. For tiles, the
 * smaller operand is scaled in a copy; without room for one, dot products do the whole work. */
static weft_status scale_first(weft_context *ctx, gemm_problem *p)
{
    if (p->a.dtype == WEFT_F16 || wf_alpha_is_mild(ctx, &p->alpha))
        return WEFT_OK;
    gemm_sizes sizes = wf_gemm_sizes(p);
    weft_array *smaller = sizes.rows < sizes.columns ? &p->a : &p->b;
    weft_array distinct = wf_unbroadcast(smaller);
    int64_t room = wf_min(wf_scratch_room(ctx) / 2, ctx->device.max_buffer_bytes);
    p->scales_terms = wf_gemm_is_thin(sizes) || wf_gemm_is_tiny(sizes) ||
                      wf_size(&distinct) * weft_dtype_size(distinct.dtype) > room;
    return p->scales_terms ? WEFT_OK : wf_scale_operand(ctx, &p->alpha, smaller);
}

/* Where the operands are dense along different axes of the sum, tiles gather one of them an element
 * at a time. One that is small and read many times is better copied into the other's order, which
 * simplify has given to the sum. */
static weft_status align_sums(weft_context *ctx, gemm_problem *p)
{
    enum { WORTH_A_COPY = 1 << 20, LEAST_RATIO = 4 };
    gemm_sizes n = wf_gemm_sizes(p);
    bool is_b = n.rows >= n.columns;
    weft_array *smaller = is_b ? &p->b : &p->a, copy;
    int first = p->batch_rank + (is_b ? 0 : p->row_rank), last = first + p->depth_rank - 1;
    int fastest = wf_fastest_axis(smaller);
    int64_t bytes = wf_size(smaller) * weft_dtype_size(smaller->dtype);
    if (wf_on_cpu(ctx) || !wf_present(&p->b) || fastest < first || fastest >= last ||
        wf_size(is_b ? &p->a : &p->b) < wf_max(WORTH_A_COPY, LEAST_RATIO * wf_size(smaller)) ||
        bytes > wf_min(wf_scratch_room(ctx) / 2, ctx->device.max_buffer_bytes))
        return WEFT_OK;
    weft_array moved = *smaller; /* with the sum last */
    for (int i = 0; i < p->depth_rank; i++)
        wf_move_axis(&moved, first, moved.rank - 1);
    TRY(wf_scratch(ctx, moved.dtype, weft_shape_of(moved), &copy));
    TRY(weft_copy(ctx, moved, copy));
    for (int i = 0; i < p->depth_rank; i++)
        wf_move_axis(&copy, copy.rank - 1, first);
    *smaller = copy;
    simplify(p);
    return WEFT_OK;
}

/* Tiles move the matrices of an interleaved batch an element at a time, so a large one is better
 * copied. */
static bool wants_parting(weft_context *ctx, const gemm_problem *p, const weft_array *a)
{
    enum { WORTH_A_COPY = 1 << 18 };
    int64_t room = wf_min(wf_scratch_room(ctx) / 2, ctx->device.max_buffer_bytes);
    return wf_size(a) >= WORTH_A_COPY && wf_fastest_axis(a) < p->batch_rank &&
           wf_size(a) * weft_dtype_size(a->dtype) <= room;
}

static weft_status multiply_batch(weft_context *ctx, gemm_problem *p, bool overwrites)
{
    gemm_sizes sizes = wf_gemm_sizes(p);
    if (wf_on_cpu(ctx) || p->scales_terms || wf_gemm_is_thin(sizes) ||
        wf_gemm_goes_across(p, sizes))
        return wf_dispatch_gemm(ctx, p);
    const weft_array a = p->a, b = p->b, c = p->c;
    bool parts_c = overwrites && wants_parting(ctx, p, &c);
    TRY(parts_c ? wf_scratch(ctx, c.dtype, weft_shape_of(c), &p->c) : WEFT_OK);
    TRY(wants_parting(ctx, p, &a) ? wf_stage_copy(ctx, &a, &p->a) : WEFT_OK);
    TRY(wants_parting(ctx, p, &b) ? wf_stage_copy(ctx, &b, &p->b) : WEFT_OK);
    const weft_array parted = p->c;
    simplify(p);
    TRY(wf_dispatch_gemm(ctx, p));
    return parts_c ? weft_copy(ctx, parted, c) : WEFT_OK;
}

static weft_status multiply_bytes(weft_context *ctx, gemm_problem *p)
{
    if (wf_accepts_gemm_bytes(ctx, p))
        return wf_dispatch_gemm_bytes(ctx, p);
    TRY(wf_stage_input(ctx, &p->a, WEFT_I32, NULL, 0));
    TRY(wf_stage_input(ctx, &p->b, WEFT_I32, NULL, 0));
    return wf_dispatch_gemm(ctx, p);
}

static weft_status multiply(weft_context *ctx, gemm_problem *p)
{
    weft_dtype dtype = WF_PROMOTE(&p->alpha, &p->a, &p->b, &p->beta, &p->c);
    TRY(wf_check_result(ctx, dtype, "c", &p->c));
    dtype = wf_summing_dtype(dtype);
    bool only_scales = wf_size(&p->a) == 0 || wf_constant_equals(&p->alpha, 0);
    if (wf_size(&p->c) == 0 || (only_scales && wf_constant_equals(&p->beta, 1)))
        return WEFT_OK;

    bool overwrites = wf_constant_equals(&p->beta, 0) && p->triangle == WF_WHOLE;
    TRY(wf_stage_output(ctx, &p->c, dtype, overwrites ? 0 : WF_READS_OUTPUT));
    if (only_scales)
        drop_operands(p);
    else
        TRY(stage_operands(ctx, p, dtype));
    TRY(wf_stage_input(ctx, &p->alpha, dtype, &p->c, WF_TAKES_CONSTANT));
    TRY(wf_stage_input(ctx, &p->beta, dtype, &p->c, WF_TAKES_CONSTANT));
    if (!is_simple(p))
        simplify(p);
    if (p->depth_rank > 1)
        TRY(align_sums(ctx, p));
    if (p->a.dtype == WEFT_I8)
        return multiply_bytes(ctx, p);
    TRY(scale_first(ctx, p));
    return p->batch_rank > 0 ? multiply_batch(ctx, p, overwrites) : wf_dispatch_gemm(ctx, p);
}

weft_status wf_multiply(weft_context *ctx, gemm_problem *problem)
{
    return WF_CALL(ctx, multiply(ctx, problem));
}

weft_status wf_update(weft_context *ctx, weft_array alpha, weft_array a, weft_array b,
                      weft_array beta, weft_array c, wf_triangle triangle)
{
    gemm_problem problem = {alpha,
                            a,
                            b,
                            beta,
                            c,
                            .batch_rank = c.rank - 2,
                            .row_rank = 1,
                            .column_rank = 1,
                            .depth_rank = 1,
                            .precision = (weft_precision)ctx->settings.precision,
                            .triangle = triangle};
    return wf_multiply(ctx, &problem);
}

/* ---- Checks */

/* Sets the problem's ranks as numpy.matmul reads the shapes. */
static weft_status read_matrices(gemm_problem *p)
{
    const weft_array *a = &p->a, *b = &p->b, *c = &p->c;
    if (a->rank == 0 || b->rank == 0)
        return wf_refuse("a is %s and b is %s: each must be a matrix or a vector", SHAPE_TEXT(a),
                         SHAPE_TEXT(b));
    p->row_rank = a->rank > 1;
    p->column_rank = b->rank > 1;
    p->depth_rank = 1;
    p->batch_rank = c->rank - p->row_rank - p->column_rank;

    long long a_columns = a->shape[a->rank - 1], b_rows = b->shape[b->rank - 1 - p->column_rank];
    if (a_columns != b_rows)
        return wf_refuse("a is %s and b is %s: a's columns (%lld) must equal b's rows (%lld)",
                         SHAPE_TEXT(a), SHAPE_TEXT(b), a_columns, b_rows);

    weft_shape product = {0};
    if (p->row_rank)
        product.dims[product.rank++] = a->shape[a->rank - 2];
    if (p->column_rank)
        product.dims[product.rank++] = b->shape[b->rank - 1];
    bool fits = p->batch_rank >= 0;
    for (int axis = 0; fits && axis < product.rank; axis++)
        fits = c->shape[p->batch_rank + axis] == product.dims[axis];
    if (!fits)
        return wf_refuse("a is %s and b is %s, so c must end in %s, but it is %s", SHAPE_TEXT(a),
                         SHAPE_TEXT(b), DIMS_TEXT(product), SHAPE_TEXT(c));
    return WEFT_OK;
}

/* Gives an operand c's batch axes in front of its own last `own_rank`. */
static weft_status broadcast_batch(const gemm_problem *p, const char *name, weft_array *operand,
                                   int own_rank)
{
    int missing = p->batch_rank - (operand->rank - own_rank);
    bool fits = missing >= 0;
    for (int axis = missing; fits && axis < p->batch_rank; axis++) {
        int64_t size = operand->shape[axis - missing];
        fits = size == 1 || size == p->c.shape[axis];
    }
    if (!fits)
        return wf_refuse("%s is %s and c is %s: %s's leading axes must broadcast to c's", name,
                         SHAPE_TEXT(operand), SHAPE_TEXT(&p->c), name);
    if (p->batch_rank + own_rank > WEFT_MAX_RANK)
        return wf_refuse("%s would have more than %d axes with c's leading ones", name,
                         WEFT_MAX_RANK);
    for (int axis = 0; axis < p->batch_rank; axis++) {
        if (axis < missing)
            wf_insert_axis(operand, axis, 1, 0);
        if (operand->shape[axis] == 1)
            operand->strides[axis] = 0;
        operand->shape[axis] = p->c.shape[axis];
    }
    return WEFT_OK;
}

static weft_status gemm(weft_context *ctx, gemm_problem *p, const weft_gemm_options *options)
{
    TRY(wf_read_gemm_options(ctx, options, &p->precision));
    TRY(wf_read_scalar(ctx, "alpha", &p->alpha));
    TRY(wf_check_input(ctx, "a", &p->a));
    TRY(wf_check_input(ctx, "b", &p->b));
    TRY(wf_read_scalar(ctx, "beta", &p->beta));
    TRY(wf_check_output(ctx, "c", &p->c));
    TRY(read_matrices(p));
    TRY(broadcast_batch(p, "a", &p->a, p->row_rank + 1));
    TRY(broadcast_batch(p, "b", &p->b, p->column_rank + 1));
    return multiply(ctx, p);
}

weft_status weft_gemm(weft_context *ctx, weft_array alpha, weft_array a, weft_array b,
                      weft_array beta, weft_array c, const weft_gemm_options *options)
{
    gemm_problem problem = {alpha, a, b, beta, c, .triangle = WF_WHOLE};
    return WF_CALL(ctx, gemm(ctx, &problem, options));
}
