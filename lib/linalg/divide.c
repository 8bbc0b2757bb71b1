/* The Hermitian eigenproblem by Cuppen's divide and conquer (1981), from the leaves up.
 *
 * The tridiagonal matrix is padded to 2^levels equal leaves, so that all the merges of a level are
 * one batch. Taking an off-diagonal element rho from its two neighbours on the diagonal cuts the
 * matrix in two, but for a change of rank one; a merge puts that change back. */
#include <math.h>

#include "lib/linalg/factor.h"
#include "lib/linalg/gemm.h"
#include "lib/linalg/jacobi.h"

/* On the padding's diagonal: over every eigenvalue, so that it is sorted last. */
enum { BEYOND = 4, LARGEST_LEAF = 32, WIDEST_PANEL = 32 };

typedef struct {
    weft_array values, off; /* batch by `padded` by 1, without gaps */
    int64_t padded;
    double scale; /* at most the matrix's 2-norm */
} tridiagonal;

/* All pieces of this length, of all the matrices, as one stack of vectors. */
static weft_array pieces_of(const weft_array *a, int64_t length)
{
    return weft_reshape(*a, WEFT_SHAPE(-1, length, 1));
}

/* As a stack of square matrices in the memory of `room`. */
static weft_array blocks_in(const weft_array *room, const tridiagonal *t, int64_t order)
{
    int64_t count = wf_size(&t->values) / order;
    return weft_reshape(weft_slice(*room, 0, 0, count * order * order, 1),
                        WEFT_SHAPE(count, order, order));
}

static weft_status take_away(weft_context *ctx, weft_array x, weft_array y)
{
    return WF_APPLY(ctx, WF_AXPBY, .x = x, .y = y, .p = weft_int(-1), .q = weft_int(1));
}

static weft_status solve_leaves(weft_context *ctx, const tridiagonal *t, const weft_array *leaves,
                                const weft_array *vectors)
{
    int64_t order = wf_rows_of(leaves);
    weft_array values = pieces_of(&t->values, order);
    weft_array off = pieces_of(&t->off, order);
    weft_array cuts = wf_some_rows(&off, order - 1, order); /* 0 at a matrix's end */
    TRY(take_away(ctx, cuts, wf_some_rows(&values, order - 1, order)));
    TRY(take_away(ctx, weft_slice(cuts, 0, 0, -1, 1),
                  weft_slice(wf_some_rows(&values, 0, 1), 0, 1, WEFT_END, 1)));

    TRY(weft_copy(ctx, weft_int(0), *leaves));
    TRY(weft_copy(ctx, values, wf_diagonal_of(leaves)));
    for (int side = 0; side < 2; side++) {
        weft_array shifted = wf_block_of(leaves, side, order, !side, order);
        TRY(weft_copy(ctx, wf_some_rows(&off, 0, order - 1), wf_diagonal_of(&shifted)));
    }
    return wf_diagonalise(ctx, leaves, t->scale, &values, vectors);
}

/* A stack's columns in two halves, as a second batch axis. */
static weft_array halves_of(const weft_array *a)
{
    weft_array halves = wf_some_columns(a, 0, wf_columns_of(a) / 2);
    wf_insert_axis(&halves, 1, 2, wf_columns_of(a) / 2);
    return halves;
}

/* Eigenvectors are rows. Those of the merged matrices are `mixture` times the `pairs` of children.
 */
static weft_status merge(weft_context *ctx, const tridiagonal *t, const weft_array *pairs,
                         const weft_array *mixture)
{
    int64_t count = mixture->shape[0], order = wf_rows_of(mixture), half = order / 2;
    weft_array off = pieces_of(&t->off, order);
    secular_problem p = {.values = pieces_of(&t->values, order),
                         .rho = wf_some_rows(&off, half - 1, half),
                         .vectors = *mixture,
                         .tolerance = 2 * wf_epsilon(off.dtype) * t->scale};
    /* The last column of the first child, and the first of the second. */
    p.z = weft_index(*pairs, 3, -1);
    p.z.strides[1] = half * half - (half - 1);
    TRY(wf_scratch(ctx, off.dtype, WEFT_SHAPE(count, WF_SECULAR_REALS, order), &p.reals));
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(count, WF_SECULAR_INTEGERS, order), &p.integers));
    for (p.phase = 0; p.phase < WF_SECULAR_PHASES; p.phase++)
        TRY(wf_dispatch_secular(ctx, &p));
    return WEFT_OK;
}

/* The last merge is not multiplied out, as only some of its vectors may be wanted. */
static weft_status solve_tridiagonal(weft_context *ctx, const tridiagonal *t, int64_t leaf,
                                     const weft_array *values, bool with_basis,
                                     wf_eigenbasis *basis)
{
    weft_array rooms[3];
    for (int i = 0; i < 3; i++)
        TRY(wf_scratch(ctx, values->dtype, WEFT_SHAPE(wf_size(&t->values) * t->padded), &rooms[i]));
    weft_array leaves = blocks_in(&rooms[2], t, leaf);
    weft_array solved = blocks_in(&rooms[0], t, leaf);
    TRY(solve_leaves(ctx, t, &leaves, &solved));
    int turn = 1; /* the room that is free */
    for (int64_t order = 2 * leaf; order <= t->padded; order *= 2) {
        basis->halves = weft_reshape(solved, WEFT_SHAPE(-1, 2, order / 2, order / 2));
        weft_array mixture = solved = blocks_in(&rooms[2], t, order);
        TRY(WF_CALL(ctx, merge(ctx, t, &basis->halves, &mixture)));
        if (order == t->padded)
            break;
        solved = blocks_in(&rooms[turn], t, order);
        turn = !turn;
        TRY(wf_product(ctx, halves_of(&mixture), basis->halves, halves_of(&solved)));
    }

    basis->spare = solved;
    basis->rows = with_basis ? blocks_in(&rooms[turn], t, t->padded) : WF_ABSENT;
    order_problem order = {t->values, t->off, solved, basis->rows, .skip = 0};
    TRY(wf_dispatch_order(ctx, &order));
    return weft_copy(ctx, wf_some_rows(&order.sorted, 0, wf_rows_of(values)), *values);
}

/* What remains of a reduction after its first steps. */
static tridiagonal_problem after_steps(const tridiagonal_problem *p, int64_t steps)
{
    int64_t n = wf_rows_of(&p->a);
    return (tridiagonal_problem){
        wf_block_of(&p->a, steps, n, steps, n), wf_block_of(&p->reflectors, steps, n, steps, n),
        wf_some_rows(&p->tau, steps, n - 1),    wf_some_rows(&p->diagonal, steps, n),
        wf_some_rows(&p->off, steps, n),        p->negligible};
}

/* By panels for as long as a row of the table takes them. */
static weft_status reduce(weft_context *ctx, const tridiagonal_problem *whole)
{
    int64_t n = wf_rows_of(&whole->a), rows = n, width = wf_min(wf_divide_up(n, 8), WIDEST_PANEL);
    tridiagonal_panel_problem p = {*whole, WF_ABSENT};
    for (; rows > 2 * width && wf_accepts_tridiagonal_panel(ctx, &p); rows -= width) {
        if (rows == n)
            TRY(wf_scratch_stack(ctx, &whole->a, whole->a.dtype, 3 * width, n, &p.pairs));
        TRY(WF_CALL(ctx, wf_dispatch_tridiagonal_panel(ctx, &p)));
        weft_array v_w = wf_block_of(&p.pairs, 0, 2 * width, width, rows);
        weft_array w_v = wf_block_of(&p.pairs, width, 3 * width, width, rows);
        p.whole = after_steps(&p.whole, width);
        TRY(wf_update(ctx, weft_int(-1), weft_transpose(v_w), weft_conj(w_v), weft_int(1),
                      p.whole.a, WF_UPPER));
    }
    if (rows < n) {
        weft_array lower = weft_transpose(p.whole.a);
        TRY(wf_scratch_stack(ctx, &lower, lower.dtype, rows, rows, &p.whole.a));
        TRY(wf_expand(ctx, lower, WF_HERMITIAN_BAND, weft_transpose(p.whole.a)));
    }
    return wf_dispatch_tridiagonal(ctx, &p.whole);
}

weft_status wf_eigh_by_halves(weft_context *ctx, const weft_array *a, const weft_array *values,
                              bool with_basis, wf_eigenbasis *basis)
{
    int64_t n = wf_rows_of(a);
    int64_t largest = wf_min(wf_jacobi_limit(ctx, values->dtype), LARGEST_LEAF);
    int64_t leaves = wf_power_of_two(wf_divide_up(n, largest));
    int64_t leaf = wf_round_up(wf_divide_up(n, leaves), 2);
    tridiagonal t = {.padded = leaves * leaf, .scale = 1 / sqrt((double)n)};
    TRY(wf_scratch_stack(ctx, a, values->dtype, t.padded, 1, &t.values));
    TRY(wf_scratch_stack(ctx, a, values->dtype, t.padded, 1, &t.off));
    TRY(weft_copy(ctx, weft_int(BEYOND), t.values));
    TRY(weft_copy(ctx, weft_int(0), t.off));

    tridiagonal_problem reduction = {*a, .diagonal = t.values, .off = t.off,
                                     .negligible = pow(wf_epsilon(a->dtype), 4)};
    TRY(wf_scratch_stack(ctx, a, a->dtype, n, n, &reduction.reflectors));
    TRY(wf_scratch_stack(ctx, a, a->dtype, n - 1, 1, &reduction.tau));
    TRY(WF_CALL(ctx, reduce(ctx, &reduction)));
    basis->reflectors = weft_transpose(wf_block_of(&reduction.reflectors, 0, n - 1, 1, n));
    basis->tau = reduction.tau;
    sturm_problem alone = {t.values, t.off, *values};
    if (!with_basis && wf_accepts_sturm(ctx, &alone))
        return wf_dispatch_sturm(ctx, &alone);
    return solve_tridiagonal(ctx, &t, leaf, values, with_basis, basis);
}

weft_status wf_eigenvectors(weft_context *ctx, const wf_eigenbasis *basis, weft_array rows,
                            const weft_array *vectors)
{
    int64_t n = wf_rows_of(vectors);
    if (wf_present(&basis->halves)) {
        weft_array mixture = rows;
        rows = wf_some_rows(&basis->spare, 0, wf_rows_of(&mixture));
        TRY(wf_product(ctx, halves_of(&mixture), basis->halves, halves_of(&rows)));
    }
    rows = wf_some_columns(&rows, 0, n);
    TRY(weft_copy(ctx, wf_adjoint(&rows), *vectors));
    if (!wf_present(&basis->reflectors))
        return WEFT_OK;
    weft_array below = wf_some_rows(vectors, 1, n);
    return wf_apply_q(ctx, &basis->reflectors, &basis->tau, false, WF_PLAIN_SUMS, &below);
}
