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
enum { BEYOND = 4, LARGEST_LEAF = 32 };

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

/* Eigenvectors are rows. `mixture` is scratch of the size of `merged`. */
static weft_status merge(weft_context *ctx, const tridiagonal *t, const weft_array *children,
                         const weft_array *mixture, const weft_array *merged)
{
    int64_t count = merged->shape[0], order = wf_rows_of(merged), half = order / 2;
    weft_array off = pieces_of(&t->off, order);
    secular_problem p = {.values = pieces_of(&t->values, order),
                         .rho = wf_some_rows(&off, half - 1, half),
                         .vectors = *mixture,
                         .tolerance = 2 * wf_epsilon(off.dtype) * t->scale};
    /* The last column of the first child, and the first of the second. */
    weft_array pairs = weft_reshape(*children, WEFT_SHAPE(count, 2, half, half));
    p.z = weft_index(pairs, 3, -1);
    p.z.strides[1] = half * half - (half - 1);
    TRY(wf_scratch(ctx, off.dtype, WEFT_SHAPE(count, WF_SECULAR_REALS, order), &p.reals));
    TRY(wf_scratch(ctx, WEFT_I32, WEFT_SHAPE(count, WF_SECULAR_INTEGERS, order), &p.integers));
    for (p.phase = 0; p.phase < WF_SECULAR_PHASES; p.phase++)
        TRY(wf_dispatch_secular(ctx, &p));
    return wf_product(ctx, halves_of(mixture), pairs, halves_of(merged));
}

/* Leaves the sorted values and, unless they are absent, the first elements of the vectors. */
static weft_status solve_tridiagonal(weft_context *ctx, const tridiagonal *t, int64_t leaf,
                                     const weft_array *values, const weft_array *vectors)
{
    weft_array rooms[3];
    for (int i = 0; i < 3; i++)
        TRY(wf_scratch(ctx, values->dtype, WEFT_SHAPE(wf_size(&t->values) * t->padded), &rooms[i]));
    weft_array leaves = blocks_in(&rooms[2], t, leaf);
    weft_array solved = blocks_in(&rooms[0], t, leaf);
    TRY(solve_leaves(ctx, t, &leaves, &solved));
    for (int64_t order = 2 * leaf, turn = 1; order <= t->padded; order *= 2, turn = !turn) {
        weft_array children = solved;
        weft_array mixture = blocks_in(&rooms[2], t, order);
        solved = blocks_in(&rooms[turn], t, order);
        TRY(WF_CALL(ctx, merge(ctx, t, &children, &mixture, &solved)));
    }

    int64_t n = wf_rows_of(values);
    order_problem order = {t->values, t->off, solved, blocks_in(&rooms[2], t, t->padded),
                           .skip = 0};
    TRY(wf_dispatch_order(ctx, &order));
    TRY(weft_copy(ctx, wf_some_rows(&order.sorted, 0, n), *values));
    if (!wf_present(vectors))
        return WEFT_OK;
    return weft_copy(ctx, weft_transpose(wf_block_of(&order.dst, 0, n, 0, n)), *vectors);
}

weft_status wf_eigh_by_halves(weft_context *ctx, const weft_array *a, const weft_array *values,
                              const weft_array *vectors)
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
    TRY(wf_dispatch_tridiagonal(ctx, &reduction));
    TRY(WF_CALL(ctx, solve_tridiagonal(ctx, &t, leaf, values, vectors)));
    if (!wf_present(vectors))
        return WEFT_OK;
    weft_array qr = weft_transpose(wf_block_of(&reduction.reflectors, 0, n - 1, 1, n));
    weft_array below = wf_some_rows(vectors, 1, n);
    return wf_apply_q(ctx, &qr, &reduction.tau, false, WF_PLAIN_SUMS, &below);
}
