/* Level 1 of weft/blas.h. */
#include "lib/core/recording.h"
#include "lib/linalg/blas.h"
#include "lib/linalg/gemm.h"
#include "lib/scan/reduce.h"

_Static_assert(sizeof(weft_blas_options) == 88, "weft_blas_options is part of the ABI");

weft_status wf_check_no_blas_options(const weft_blas_options *options)
{
    if (options && !wf_is_zero(options, sizeof *options))
        return wf_refuse("this call takes no option: options must be NULL or all zero");
    return WEFT_OK;
}

/* ---- Reductions */

static weft_status dot_stacks(weft_context *ctx, const wf_stacks *s)
{
    return wf_product(ctx, weft_transpose(s->at[0]), s->at[1], s->at[2]);
}

static weft_status dot(weft_context *ctx, wf_part parts[3], const weft_blas_options *options)
{
    TRY(wf_check_no_blas_options(options));
    return wf_run_batches(ctx, 3, parts, dot_stacks, NULL);
}

weft_status weft_dot(weft_context *ctx, weft_array x, weft_array y, weft_array out,
                     const weft_blas_options *options)
{
    wf_part parts[] = {{"x", x, "n", .conjugated = true},
                       {"y", y, "n", .conjugated = true},
                       {"out", out, "", .role = WF_WRITES}};
    return WF_CALL(ctx, dot(ctx, parts, options));
}

static weft_status measure(weft_context *ctx, int op, weft_array x, const weft_array *out,
                           const weft_blas_options *options)
{
    TRY(wf_check_no_blas_options(options));
    TRY(wf_check_input(ctx, "x", &x));
    TRY(wf_check_output(ctx, "out", out));
    if (x.rank == 0)
        return wf_refuse("x is a scalar: it must be a vector, or a batch of them");
    weft_array batch = x;
    batch.rank--;
    if (!wf_same_shape(&batch, out))
        return wf_refuse("x is %s and out is %s: out must be %s", SHAPE_TEXT(&x), SHAPE_TEXT(out),
                         SHAPE_TEXT(&batch));
    if (op == WF_OP_ABS_ARGMAX && x.shape[batch.rank] == 0)
        return weft_copy(ctx, weft_int(-1), *out);
    return wf_reduce(ctx, op, wf_is_conjugated(&x) ? weft_conj(x) : x, 1U << batch.rank, *out);
}

weft_status weft_nrm2(weft_context *ctx, weft_array x, weft_array out,
                      const weft_blas_options *options)
{
    return WF_CALL(ctx, measure(ctx, WF_OP_NORM, x, &out, options));
}

weft_status weft_asum(weft_context *ctx, weft_array x, weft_array out,
                      const weft_blas_options *options)
{
    return WF_CALL(ctx, measure(ctx, WF_OP_ABS_SUM, x, &out, options));
}

weft_status weft_iamax(weft_context *ctx, weft_array x, weft_array out,
                       const weft_blas_options *options)
{
    return WF_CALL(ctx, measure(ctx, WF_OP_ABS_ARGMAX, x, &out, options));
}

/* ---- Element by element */

/* Checks the arrays of a problem, whose public names are given in the order y, x, p, q, r, s. */
static weft_status read_elements(weft_context *ctx, elementwise_problem *p,
                                 const char *const names[6], weft_dtype *dtype)
{
    weft_array *arrays[] = {&p->y, &p->x, &p->p, &p->q, &p->r, &p->s};
    bool writes_x = wf_formula_writes_x(p->formula);
    TRY(wf_check_output(ctx, names[0], &p->y));
    if (writes_x) {
        TRY(wf_check_output(ctx, names[1], &p->x));
        TRY(wf_check_same_shape(names[1], &p->x, names[0], &p->y));
        if (wf_overlap(&p->x, &p->y))
            return wf_refuse("x and y are both outputs, but they overlap");
    }
    for (int i = 1 + writes_x; i < WF_COUNT(arrays); i++) {
        if (!names[i])
            continue;
        TRY(wf_check_input(ctx, names[i], arrays[i]));
        if (wf_size(arrays[i]) == 1)
            TRY(wf_read_scalar(ctx, names[i], arrays[i]));
        TRY(wf_broadcast_like(names[i], arrays[i], names[0], &p->y));
    }
    *dtype = wf_promote(WF_COUNT(arrays), (const weft_array *const *)arrays);
    bool takes_integers = p->formula == WF_AXPBY || p->formula == WF_SWAP;
    *dtype = takes_integers ? wf_arithmetic_dtype(*dtype) : wf_float_dtype(*dtype);
    TRY(wf_check_result(ctx, *dtype, names[0], &p->y));
    return writes_x ? wf_check_result(ctx, *dtype, names[1], &p->x) : WEFT_OK;
}

static weft_status update(weft_context *ctx, elementwise_problem *p, const char *const names[6],
                          const weft_blas_options *options)
{
    weft_dtype dtype = 0;
    TRY(wf_check_no_blas_options(options));
    TRY(read_elements(ctx, p, names, &dtype));
    TRY(wf_stage_output(ctx, &p->y, dtype, WF_READS_OUTPUT));
    if (wf_formula_writes_x(p->formula))
        TRY(wf_stage_output(ctx, &p->x, dtype, WF_READS_OUTPUT));
    return wf_apply(ctx, p);
}

void wf_keep_elementwise(wf_recording *recording, void *problem)
{
    elementwise_problem *p = problem;
    if (wf_formula_writes_x(p->formula))
        wf_keep_array(recording, &p->x, true, true);
}

#define NAMES(...) ((const char *const[6]){__VA_ARGS__})

weft_status weft_axpy(weft_context *ctx, weft_array alpha, weft_array x, weft_array y,
                      const weft_blas_options *options)
{
    elementwise_problem p = {x, y, alpha, weft_int(1), .formula = WF_AXPBY};
    return WF_CALL(ctx, update(ctx, &p, NAMES("y", "x", "alpha"), options));
}

weft_status weft_scal(weft_context *ctx, weft_array alpha, weft_array x,
                      const weft_blas_options *options)
{
    elementwise_problem p = {.y = x, weft_int(0), alpha, .formula = WF_AXPBY};
    return WF_CALL(ctx, update(ctx, &p, NAMES("x", NULL, NULL, "alpha"), options));
}

weft_status weft_swap(weft_context *ctx, weft_array x, weft_array y,
                      const weft_blas_options *options)
{
    elementwise_problem p = {x, y, .formula = WF_SWAP};
    return WF_CALL(ctx, update(ctx, &p, NAMES("y", "x"), options));
}

weft_status weft_rot(weft_context *ctx, weft_array c, weft_array s, weft_array x, weft_array y,
                     const weft_blas_options *options)
{
    elementwise_problem p = {x, y, c, s, .formula = WF_ROTATE};
    return WF_CALL(ctx, update(ctx, &p, NAMES("y", "x", "c", "s"), options));
}

static weft_status mix(weft_context *ctx, weft_array h, elementwise_problem *p,
                       const weft_blas_options *options)
{
    TRY(wf_check_input(ctx, "h", &h));
    if (h.rank < 2 || h.shape[h.rank - 1] != 2 || h.shape[h.rank - 2] != 2)
        return wf_refuse("h is %s: it must end in 2x2", SHAPE_TEXT(&h));
    weft_array *entries[] = {&p->p, &p->q, &p->r, &p->s};
    for (int i = 0; i < WF_COUNT(entries); i++)
        *entries[i] = weft_index(weft_index(h, -1, i % 2), -1, i / 2);
    return update(ctx, p, NAMES("y", "x", "h", "h", "h", "h"), options);
}

weft_status weft_rotm(weft_context *ctx, weft_array h, weft_array x, weft_array y,
                      const weft_blas_options *options)
{
    elementwise_problem p = {x, y, .formula = WF_MIX};
    return WF_CALL(ctx, mix(ctx, h, &p, options));
}

static weft_status givens_stacks(weft_context *ctx, const wf_stacks *s)
{
    weft_array cosine;
    TRY(wf_scratch_stack(ctx, &s->at[0], s->at[0].dtype, 1, 1, &cosine));
    TRY(WF_APPLY(ctx, WF_GIVENS_COSINE, .x = s->at[0], .y = cosine, .p = s->at[1]));
    TRY(weft_copy(ctx, weft_real_part(cosine), s->at[2]));
    TRY(WF_APPLY(ctx, WF_GIVENS_SINE, .x = s->at[0], .y = s->at[3], .p = s->at[1]));
    return WF_APPLY(ctx, WF_GIVENS_RADIUS, .x = s->at[0], .y = s->at[4], .p = s->at[1]);
}

static weft_status givens(weft_context *ctx, wf_part parts[5], const weft_blas_options *options)
{
    TRY(wf_check_no_blas_options(options));
    return wf_run_batches(ctx, 5, parts, givens_stacks, NULL);
}

weft_status weft_rotg(weft_context *ctx, weft_array a, weft_array b, weft_array c, weft_array s,
                      weft_array r, const weft_blas_options *options)
{
    wf_part parts[] = {{"a", a, "", .role = WF_READS},
                       {"b", b, "", .role = WF_READS},
                       {"c", c, "", .role = WF_WRITES, .contents = WF_REALS},
                       {"s", s, "", .role = WF_WRITES},
                       {"r", r, "", .role = WF_WRITES}};
    return WF_CALL(ctx, givens(ctx, parts, options));
}
