/* The generalized Hermitian eigenproblem, and a part of a spectrum. With b = L L', the problem is
 * an ordinary one for inverse(L) a inverse(L'), or for L' a L. All its eigenvalues are found, which
 * is the smaller part of the work, and then only the vectors that are wanted. */
#include <math.h>
#include <weft/move.h>

#include "lib/core/recording.h"
#include "lib/linalg/solve.h"
#include "lib/scan/reduce.h"

_Static_assert(sizeof(weft_eighx_options) == 112, "weft_eighx_options is part of the ABI");

enum { A, B, VALUES, VECTORS };

static const weft_eighx_options *options_of(const wf_stacks *s)
{
    return ((const wf_solver_settings *)s->options)->more;
}

static weft_status multiply_triangle(weft_context *ctx, weft_array a, wf_band band, weft_array b,
                                     weft_array c)
{
    banded_problem p = {weft_int(1), a, b, weft_int(0), c, band, 0};
    wf_cast_constant(&p.alpha, c.dtype);
    wf_cast_constant(&p.beta, c.dtype);
    return wf_multiply_band(ctx, &p);
}

/* c = inverse(L) a inverse(L'), or for the other types L' a L. */
static weft_status reduce(weft_context *ctx, const weft_array *a, const weft_array *l, int type,
                          const weft_array *c)
{
    weft_array half, columns, poison;
    TRY(wf_scratch_stack(ctx, a, a->dtype, wf_rows_of(a), wf_rows_of(a), &half));
    if (type <= 1) {
        TRY(wf_expand(ctx, *a, WF_HERMITIAN_BAND, half));
        TRY(wf_balance_columns(ctx, &half, NULL, &half, &columns));
        TRY(wf_solve_triangle(ctx, *l, WF_LOWER_BAND, half));
        TRY(wf_restore_columns(ctx, half, &columns, WF_WHOLE));
        TRY(weft_copy(ctx, wf_adjoint(&half), *c));
        TRY(wf_solve_triangle(ctx, *l, WF_LOWER_BAND, *c));
    } else {
        TRY(wf_expand(ctx, *a, WF_HERMITIAN_BAND, *c));
        TRY(multiply_triangle(ctx, wf_adjoint(l), WF_UPPER_BAND, *c, half));
        TRY(multiply_triangle(ctx, weft_transpose(*l), WF_UPPER_BAND, weft_transpose(half),
                              weft_transpose(*c)));
    }
    /* An infinity on b's diagonal would only have made a row of zeros. */
    TRY(wf_scratch_stack(ctx, a, a->dtype, wf_rows_of(a), 1, &poison));
    TRY(WF_APPLY(ctx, WF_PRODUCT, .x = wf_diagonal_of(l), .y = poison, .p = weft_int(0)));
    return WF_APPLY(ctx, WF_AXPBY, .x = poison, .y = wf_diagonal_of(c), .p = weft_int(1),
                    .q = weft_int(1));
}

static weft_status transform_back(weft_context *ctx, const weft_array *l, int type,
                                  const weft_array *vectors)
{
    if (type < 3)
        return wf_solve_triangle(ctx, wf_adjoint(l), WF_UPPER_BAND, *vectors);
    weft_array copy;
    TRY(wf_clone(ctx, vectors, &copy));
    return multiply_triangle(ctx, *l, WF_LOWER_BAND, copy, *vectors);
}

/* A bad pivot of b comes first, and is numbered from n + 1 as in LAPACK. */
static weft_status inspect(weft_context *ctx, const wf_stacks *s, const weft_array *l,
                           const weft_array *scale)
{
    const weft_array *info = &s->at[WF_INFO];
    if (!wf_present(l))
        return wf_inspect(ctx, s, WF_NOT_FINITE, *scale, info);
    if (!wf_present(info)) {
        TRY(wf_inspect(ctx, s, WF_NOT_POSITIVE, wf_diagonal_of(l), info));
        return wf_inspect(ctx, s, WF_NOT_FINITE, *scale, info);
    }
    int64_t n = wf_rows_of(l);
    weft_array pivots, both;
    TRY(wf_scratch_stack(ctx, l, l->dtype, 2 * n, 1, &pivots));
    TRY(wf_scratch_stack(ctx, l, WEFT_I32, 2, 1, &both));
    TRY(weft_copy(ctx, weft_int(1), pivots));
    TRY(weft_copy(ctx, wf_diagonal_of(l), wf_some_rows(&pivots, n, 2 * n)));
    weft_array of_b = wf_some_rows(&both, 0, 1), of_a = wf_some_rows(&both, 1, 2);
    TRY(wf_inspect(ctx, s, WF_NOT_POSITIVE, pivots, &of_b));
    TRY(wf_inspect(ctx, s, WF_NOT_FINITE, *scale, &of_a));
    return wf_reduce(ctx, WEFT_OP_MAX, both, 1U << 1, weft_index(*info, 1, 0));
}

static weft_status take_by_index(weft_context *ctx, const wf_stacks *s, const weft_array *all,
                                 const wf_eigenbasis *basis)
{
    int64_t first = options_of(s)->first, end = first + wf_rows_of(&s->at[VALUES]);
    TRY(weft_copy(ctx, wf_some_rows(all, first, end), s->at[VALUES]));
    if (!wf_present(&s->at[VECTORS]) || first == end)
        return WEFT_OK;
    return wf_eigenvectors(ctx, basis, wf_some_rows(&basis->rows, first, end), &s->at[VECTORS]);
}

/* Which eigenvalues lie in the interval, worked out on the host. Each matrix has `room` indices and
 * factors; a factor is 1 for an eigenvalue that is there, and else NaN. */
typedef struct {
    int32_t *counts, *indices;
    float *factors;
    int64_t most;
} choice;

static weft_status choose(weft_context *ctx, const weft_eighx_options *o, const weft_array *all,
                          int64_t room, choice *c)
{
    int64_t batch = all->shape[0], n = wf_rows_of(all);
    double *values = NULL;
    TRY(wf_host_scratch(ctx, batch * n * (int64_t)sizeof *values, (void **)&values));
    TRY(wf_host_scratch(ctx, batch * (int64_t)sizeof(int32_t), (void **)&c->counts));
    TRY(wf_host_scratch(ctx, batch * room * (int64_t)sizeof(int32_t), (void **)&c->indices));
    TRY(wf_host_scratch(ctx, batch * room * (int64_t)sizeof(float), (void **)&c->factors));
    TRY(weft_copy(ctx, *all, weft_host(values, WEFT_F64, weft_shape_of(*all))));
    for (int64_t number = 0; number < batch; number++, values += n) {
        int32_t first = 0, end = 0;
        while (first < n && values[first] <= o->low)
            first++;
        for (end = first; end < n && values[end] <= o->high;)
            end++;
        c->counts[number] = end - first;
        c->most = wf_max(c->most, wf_min(end - first, room));
        for (int32_t i = 0; i < room; i++) {
            c->indices[number * room + i] = first + i < end ? first + i : 0;
            c->factors[number * room + i] = first + i < end ? 1 : NAN;
        }
    }
    return WEFT_OK;
}

/* Narrows `vectors` to the columns that some matrix has filled. */
static weft_status take_by_value(weft_context *ctx, const wf_stacks *s, const weft_array *all,
                                 const wf_eigenbasis *basis, weft_array *vectors)
{
    const weft_array *values = &s->at[VALUES], *count = &s->at[WF_RANK];
    choice c = {0};
    TRY(choose(ctx, options_of(s), all, wf_rows_of(values), &c));
    weft_array indices = weft_host(c.indices, WEFT_I32, weft_shape_of(*values));
    weft_array factors = weft_host(c.factors, WEFT_F32, weft_shape_of(*values));
    if (wf_present(count))
        TRY(weft_copy(ctx, weft_host(c.counts, WEFT_I32, weft_shape_of(*count)), *count));
    TRY(weft_gather(ctx, *all, indices, 1, *values, NULL));
    TRY(WF_APPLY(ctx, WF_PRODUCT, .x = *values, .y = *values, .p = factors));
    if (!wf_present(vectors))
        return WEFT_OK;
    TRY(weft_copy(ctx, weft_real(NAN), wf_some_columns(vectors, c.most, wf_columns_of(vectors))));
    *vectors = wf_some_columns(vectors, 0, c.most);
    if (c.most == 0)
        return WEFT_OK;
    weft_array rows;
    TRY(wf_scratch_stack(ctx, all, basis->rows.dtype, c.most, wf_columns_of(&basis->rows), &rows));
    TRY(weft_gather(ctx, basis->rows, wf_some_rows(&indices, 0, c.most), 1, rows, NULL));
    TRY(wf_eigenvectors(ctx, basis, rows, vectors));
    return WF_APPLY(ctx, WF_PRODUCT, .x = *vectors, .y = *vectors,
                    .p = weft_transpose(wf_some_rows(&factors, 0, c.most)));
}

/* Of the ordinary problem. */
static weft_status solve(weft_context *ctx, const wf_stacks *s, const weft_array *a,
                         const weft_array *scale, weft_array *vectors)
{
    bool by_value = options_of(s)->by_value;
    if (!by_value && wf_rows_of(&s->at[VALUES]) == wf_rows_of(a))
        return wf_eigh(ctx, a, &s->at[VALUES], vectors, scale);
    weft_array all;
    wf_eigenbasis basis;
    TRY(wf_scratch_stack(ctx, a, scale->dtype, wf_rows_of(a), 1, &all));
    TRY(wf_eigenvalues(ctx, a, &all, scale, wf_present(vectors) ? WF_SOME_VECTORS : WF_NO_VECTORS,
                       &basis));
    return by_value ? take_by_value(ctx, s, &all, &basis, vectors)
                    : take_by_index(ctx, s, &all, &basis);
}

static weft_status eighx_stacks(weft_context *ctx, const wf_stacks *s)
{
    const weft_eighx_options *o = options_of(s);
    int64_t n = wf_rows_of(&s->at[A]), wanted = wf_rows_of(&s->at[VALUES]);
    if (o->first > n - wanted)
        return wf_refuse("a has %" PRId64 " eigenvalues, too few for %" PRId64
                         " from number %" PRId64 " (from 0) on",
                         n, wanted, o->first);
    weft_array a = s->at[A], vectors = s->at[VECTORS], l = WF_ABSENT, scale;
    TRY(wf_scratch_stack(ctx, &a, s->at[VALUES].dtype, 1, 1, &scale));
    if (wf_present(&s->at[B]) && n > 0) {
        TRY(wf_scratch_stack(ctx, &a, a.dtype, n, n, &l));
        TRY(wf_scratch_stack(ctx, &l, a.dtype, n, n, &a));
        TRY(wf_expand(ctx, s->at[B], WF_LOWER_BAND, l));
        TRY(wf_factor_cholesky(ctx, &l));
        TRY(WF_CALL(ctx, reduce(ctx, &s->at[A], &l, o->type, &a)));
    }
    TRY(WF_CALL(ctx, solve(ctx, s, &a, &scale, &vectors)));
    if (wf_present(&l) && wf_present(&vectors))
        TRY(transform_back(ctx, &l, o->type, &vectors));
    return inspect(ctx, s, &l, &scale);
}

static weft_status check_options(weft_context *ctx, const weft_eighx_options *o, bool generalized)
{
    TRY(WF_CHECK_ZERO(o, reserved));
    if (o->type < 0 || o->type > 3)
        return wf_refuse("options->type is %d: it must be 1, 2 or 3", o->type);
    if (o->type > 1 && !generalized)
        return wf_refuse("options->type is for a problem with a b");
    if (o->first < 0)
        return wf_refuse("options->first must not be negative");
    if (!o->by_value)
        return o->low == 0 && o->high == 0 && !o->count
                   ? WEFT_OK
                   : wf_refuse("options->low, high and count are for options->by_value");
    if (o->first != 0)
        return wf_refuse("options->first and options->by_value cannot go together");
    if (!(o->low < o->high))
        return wf_refuse("options->low (%g) must be under options->high (%g)", o->low, o->high);
    return wf_check_not_recording(ctx, "waits for the device to choose eigenvalues by value");
}

static weft_status eighx(weft_context *ctx, wf_part *parts, const weft_eighx_options *options)
{
    static const weft_eighx_options defaults;
    const weft_eighx_options *o = options ? options : &defaults;
    TRY(check_options(ctx, o, parts[B].sizes));
    wf_solver_settings settings = {{.info = o->info, .rank = o->count}, .more = o};
    return wf_run_solver(ctx, parts, WF_TAKES_INFO | WF_TAKES_RANK, eighx_stacks,
                         &settings.options);
}

weft_status weft_eighx(weft_context *ctx, weft_array a, const weft_array *b, weft_array values,
                       const weft_array *vectors, const weft_eighx_options *options)
{
    wf_part parts[WF_MAX_PARTS] = {{"a", a, "nn", .in_place = true},
                                   {"b", b ? *b : WF_ABSENT, b ? "nn" : NULL, .in_place = true},
                                   {"values", values, "p", .role = WF_WRITES, .contents = WF_REALS},
                                   wf_optional_output("vectors", vectors, "np", WF_NUMBERS)};
    return WF_CALL(ctx, eighx(ctx, parts, options));
}
