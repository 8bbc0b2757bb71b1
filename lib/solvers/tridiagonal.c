/* weft_tridiagonal_solve. */
#include <inttypes.h>

#include "lib/core/fault.h"
#include "lib/primitives/checks.h"
#include "lib/table.h"

_Static_assert(sizeof(weft_tridiagonal_options) == 72, "the options are part of the ABI");

enum { FACTOR_ROWS = 4 }; /* for each system */

static weft_status check_info(weft_context *ctx, const weft_array *info, const weft_array *x)
{
    weft_array batch = *x;
    batch.rank--;
    TRY(wf_check_counter(ctx, "options->info", info, x->shape[batch.rank]));
    TRY(wf_check_same_shape("options->info", info, "the batch of x", &batch));
    return wf_check_apart("options->info", info, "x", x);
}

static weft_status read_arguments(weft_context *ctx, gtsv_problem *p,
                                  const weft_tridiagonal_options *options)
{
    TRY(WF_CHECK_ZERO(options, reserved));
    TRY(wf_check_input(ctx, "lower", &p->lower));
    TRY(wf_check_input(ctx, "diagonal", &p->diagonal));
    TRY(wf_check_input(ctx, "upper", &p->upper));
    TRY(wf_check_input(ctx, "b", &p->b));
    TRY(wf_check_output(ctx, "x", &p->x));
    if (p->x.rank == 0 || p->x.shape[p->x.rank - 1] > INT32_MAX)
        return wf_refuse("x is %s: it needs a last axis, shorter than 2^31", SHAPE_TEXT(&p->x));
    weft_shape shorter = weft_shape_of(p->x);
    shorter.dims[p->x.rank - 1] = wf_max(shorter.dims[p->x.rank - 1] - 1, 0);
    TRY(wf_broadcast("lower", &p->lower, "x less one along its last axis", shorter));
    TRY(wf_broadcast("upper", &p->upper, "x less one along its last axis", shorter));
    TRY(wf_broadcast_like("diagonal", &p->diagonal, "x", &p->x));
    TRY(wf_broadcast_like("b", &p->b, "x", &p->x));
    return options->info ? check_info(ctx, options->info, &p->x) : WEFT_OK;
}

/* Solves the systems from number `first` on. */
static weft_status solve_piece(weft_context *ctx, gtsv_problem p, int64_t first)
{
    int64_t n = p.x.shape[p.x.rank - 1];
    int64_t batch = wf_size(&p.x) / n;
    /* On a device, neighbouring systems advance together. */
    bool interleaved = !wf_on_cpu(ctx);
    TRY(wf_scratch(ctx, p.x.dtype,
                   interleaved ? WEFT_SHAPE(FACTOR_ROWS, n, batch)
                               : WEFT_SHAPE(FACTOR_ROWS, batch, n),
                   &p.factor));
    p.factor = interleaved ? weft_transpose(p.factor) : p.factor;
    p.report.claim.first = first;
    if (wf_present(&p.info))
        p.info = weft_slice(p.info, 0, first, first + batch, 1);
    return wf_dispatch_gtsv(ctx, &p);
}

static gtsv_problem part_of(gtsv_problem p, int axis, int64_t start, int64_t count)
{
    weft_array *arrays[] = {&p.lower, &p.diagonal, &p.upper, &p.b, &p.x};
    for (int i = 0; i < WF_COUNT(arrays); i++) {
        wf_shift(arrays[i], start * arrays[i]->strides[axis]);
        arrays[i]->shape[axis] = count;
    }
    return p;
}

/* Cuts the batch into pieces of at most `most` systems. */
static weft_status solve_pieces(weft_context *ctx, const gtsv_problem *p, int64_t most)
{
    int last = p->x.rank - 1;
    int axis = last;
    int64_t inner = 1; /* systems in the axes from `axis` on, which stay whole */
    while (axis > 0 && p->x.shape[axis - 1] <= most / inner)
        inner *= p->x.shape[--axis];
    if (axis-- == 0)
        return solve_piece(ctx, *p, 0);
    int64_t length = p->x.shape[axis];
    int64_t batch = wf_size(&p->x) / p->x.shape[last];
    for (int64_t first = 0, count = 0; first < batch; first += count * inner) {
        int64_t index = first / inner;
        count = wf_min(most / inner, length - index % length);
        gtsv_problem piece = *p;
        for (int outer = axis; outer >= 0; index /= p->x.shape[outer--])
            piece = part_of(piece, outer, index % p->x.shape[outer], outer == axis ? count : 1);
        TRY(WF_CALL(ctx, solve_piece(ctx, piece, first)));
    }
    return WEFT_OK;
}

static weft_status solve(weft_context *ctx, gtsv_problem *p,
                         const weft_tridiagonal_options *options)
{
    TRY(read_arguments(ctx, p, options));
    weft_dtype dtype = wf_float_dtype(WF_PROMOTE(&p->lower, &p->diagonal, &p->upper, &p->b, &p->x));
    TRY(wf_check_result(ctx, dtype, "x", &p->x));
    if (wf_size(&p->x) == 0)
        return options->info ? weft_copy(ctx, weft_int(0), *options->info) : WEFT_OK;

    TRY(wf_stage_output(ctx, &p->x, dtype, 0));
    TRY(wf_stage_input(ctx, &p->lower, dtype, &p->x, 0));
    TRY(wf_stage_input(ctx, &p->diagonal, dtype, &p->x, 0));
    TRY(wf_stage_input(ctx, &p->upper, dtype, &p->x, 0));
    TRY(wf_stage_input(ctx, &p->b, dtype, &p->x, WF_TAKES_IN_PLACE));
    int64_t n = p->x.shape[p->x.rank - 1];
    int64_t batch = wf_size(&p->x) / n;
    p->report.claim =
        (wf_fault_record){.fault = WF_ZERO_PIVOT, .length = (uint32_t)n, .step = 1, .batch = batch};
    if (options->info)
        TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(batch, 1, 1), &p->info));
    else
        TRY(wf_expect_fault(ctx, &p->report));
    int64_t room = wf_min(wf_scratch_room(ctx) / 2, ctx->device.max_buffer_bytes);
    TRY(solve_pieces(ctx, p, wf_max(room / (FACTOR_ROWS * n * weft_dtype_size(dtype)), 1)));
    if (!options->info)
        return WEFT_OK;
    return weft_copy(ctx, weft_reshape(p->info, weft_shape_of(*options->info)), *options->info);
}

weft_status weft_tridiagonal_solve(weft_context *ctx, weft_array lower, weft_array diagonal,
                                   weft_array upper, weft_array b, weft_array x,
                                   const weft_tridiagonal_options *options)
{
    static const weft_tridiagonal_options defaults;
    gtsv_problem problem = {.lower = lower, .diagonal = diagonal, .upper = upper, .b = b, .x = x};
    return WF_CALL(ctx, solve(ctx, &problem, options ? options : &defaults));
}
