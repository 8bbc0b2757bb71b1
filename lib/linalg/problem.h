/* The pieces that BLAS and the factorizations are composed of, besides gemm.
 *
 * Except in `elementwise`, every array is a stack: of rank 3, as batch, rows and columns, not empty
 * and not conjugated. A vector has one column, and a scalar one row too. The arrays of a problem
 * have one of the four float dtypes, or its real dtype or I32 where that is said. */
#ifndef WF_LINALG_PROBLEM_H
#define WF_LINALG_PROBLEM_H

#include "lib/core/fault.h"
#include "lib/core/operation.h"
#include "lib/linalg/routine_shared.h"
#include "lib/linalg/shared.h"

/* All of one shape, with merged axes, of rank 1 or more. Inputs may be constants or absent. */
typedef struct {
    weft_array x, y, p, q, r, s;
    wf_formula formula;
} elementwise_problem;

wf_keeper wf_keep_elementwise;

static inline bool wf_formula_writes_x(wf_formula formula)
{
    return formula >= WF_SWAP && formula <= WF_MIX;
}

/* Powers of two between which a column's largest element is safe. Below `high` there is room for
 * sums and for growth, and from `low` up, even the rounding errors are normal numbers. The rows of
 * a system are kept over `low_row`, so that no multiplier between two of them underflows. */
typedef struct {
    double low, low_row, high;
} wf_safe_range;

static inline wf_safe_range wf_safe_range_of(weft_dtype dtype)
{
    return wf_needs_fp64(dtype) ? (wf_safe_range){0x1p-918, 0x1p-48, 0x1p970}
                                : (wf_safe_range){0x1p-80, 0x1p-20, 0x1p104};
}

/* dst = diag(factors) src diag(weights), where `weights` may be absent. Each row's factor is the
 * power of two nearest to 1 that brings its largest element between `low` and `high`, but shrinks
 * no element to a subnormal number. Both are real.
 *
 * Where `sizes` are present they stand for the largest elements, src is dst, and there are no
 * weights. */
typedef struct {
    weft_array src, dst, weights, sizes, factors;
    double low, high;
} balance_problem;

/* Multiplies or divides each row by its real factor, a power of two. */
typedef struct {
    weft_array a, factors;
    bool divides;
    bool lower; /* only up to the diagonal */
} scale_rows_problem;

/* How to read a matrix: only from `below` diagonals under the main one to `above` over it, the rest
 * being zero. The view may reach outside its buffer beyond them. */
typedef struct {
    int64_t below, above;
    wf_mirror mirror; /* the upper triangle is read from the lower */
    bool unit;        /* the diagonal is taken as ones */
} wf_band;

/* dst = the matrix that src and the band stand for. They may be the same view without a mirror. */
typedef struct {
    weft_array src, dst;
    wf_band band;
} expand_problem;

/* c = alpha a b + beta c. With `block` over 0, only a's diagonal blocks of that size count. alpha
 * and beta are as in gemm. Here and in `trsm`, a may be conjugated. */
typedef struct {
    weft_array alpha, a, b, beta, c;
    wf_band band;
    int64_t block;
} banded_problem;

/* b = inverse(a) b for a lower triangular band. */
typedef struct {
    weft_array a, b;
    wf_band band;
} trsm_problem;

/* Factors a panel in place, which has at least as many rows as columns. It starts `first` rows
 * down its matrix, which is added to its I32 pivots. */
typedef struct {
    weft_array a, pivots;
    int64_t first;
    bool may_copy; /* however wide it is; here and in `qr_panel` */
} lu_panel_problem;

/* Exchanges row first + i with row pivots[i], for each i in turn or `backwards`, in all columns but
 * `skipped` of them from `first` on. A pivot outside the matrix changes nothing.
 *
 * The skipped columns may be a factored panel, with a pivot each. In the next `solved` columns, the
 * pivots' rows are then multiplied by the inverse of the panel's L. A row need not accept that. */
typedef struct {
    weft_array a, pivots;
    int64_t first, skipped;
    bool backwards;
    int64_t solved;
} swap_rows_problem;

/* x = inverse(a) b, with `diagonal` getting U's. An absent b is the identity. x may be the same
 * view as b, or then as a. It balances the rows of a and the columns of b itself. */
typedef struct {
    weft_array a, b, x, diagonal;
} small_solve_problem;

/* Factors a panel in place: the lower triangle of the square at its top, and the rows under that. A
 * bad pivot leaves NaN or 0 in its place. */
typedef struct {
    weft_array a;
} cholesky_panel_problem;

/* Factors a panel in place, which has at least as many rows as columns. */
typedef struct {
    weft_array a, tau;
    bool by_pieces; /* the error of a sum down a column must not grow with its length */
    bool may_copy;
} qr_panel_problem;

/* b = Q b, or the same for Q's adjoint, or else b = Q's first columns. `qr` has a column for each
 * reflector, and b at least as many if it is to be Q. */
typedef struct {
    weft_array qr, tau, b;
    bool adjoint, forms_q;
} reflect_problem;

/* The real eigenvalues, ascending, of a whole Hermitian matrix. It is used up, or becomes the
 * conjugates of the eigenvectors, as its rows.
 *
 * Here and in `svd`, the matrix has a norm near 1 or is all NaN, and each array lies by rows. */
typedef struct {
    weft_array a, values;
    bool with_vectors;
} eigh_problem;

/* a = u diag(s) vh, for a matrix with at least as many rows as columns, which is used up. u has the
 * shape of a or is square. It and vh are both present or both absent. */
typedef struct {
    weft_array a, u, s, vh;
} svd_problem;

/* The whole of wf_eigh for a small matrix, from its lower triangle: `values`, and vectors in
 * `left`. Or that of wf_svd, as a = left diag(values) right', for at least as many rows as columns.
 * `left` and `right` may be absent. `scale` becomes NaN where the matrix is not finite. */
typedef struct {
    weft_array a, values, left, right, scale;
    bool is_svd;
} small_spectrum_problem;

/* Finds the first element of each vector that shows the fault, for WF_BAD_PIVOT an integer that
 * is no index of it. Its number from 1, or 0, goes to the I32 `info`; if that is absent, to
 * `report`.
 */
typedef struct {
    weft_array values, info;
    wf_fault fault;
    wf_fault_report report;
} inspect_problem;

/* The sign and the real log_abs of the product of U's diagonal and of the exchanges, over the real
 * powers of two in `factors`. */
typedef struct {
    weft_array diagonal, pivots, factors, sign, log_abs;
} determinant_problem;

/* Cyclic Jacobi on small Hermitian matrices of even order, given as a batch of batches: the arrays
 * have rank 4. It reads a's Hermitian part, and writes `rotation`, the unitary Z for which Z a Z'
 * is nearer to diagonal, and that matrix's diagonal to the real `values`, unless they are absent.
 *
 * Element (p, q) is rotated away if it is over `tolerance` times max(|a_pp|, |a_qq|, floor). For a
 * Gram matrix the measure is sqrt(a_pp a_qq), and both must be over `floor`. If any is, the I32
 * `busy` becomes 1. */
typedef struct {
    weft_array a, rotation, values, busy;
    double tolerance, floor;
    int sweeps; /* at most */
    bool gram;
    bool crossing; /* only pairs with one index in each half */
    bool exchange; /* the halves of Z's rows trade places */
} jacobi_problem;

/* Householder's reduction a = Q T Q' of a whole Hermitian matrix of norm near 1, which it uses up.
 * T's real diagonals go to `diagonal` and `off`. Reflector k goes to row k of `reflectors`, from
 * column k + 1 on, and its factor to `tau`. All have rows without gaps. A column whose tail has a
 * squared norm under `negligible` is taken as reduced. */
typedef struct {
    weft_array a, reflectors, tau, diagonal, off;
    double negligible;
} tridiagonal_problem;

/* The first steps of that reduction, from the upper triangle, which stays as it is. `pairs` has
 * three rows for each step, and gets V, W and V again, where the matrix that remains is
 * a - V^T conj(W) - W^T conj(V). The matrix has more than two rows for each step. */
typedef struct {
    tridiagonal_problem whole;
    weft_array pairs;
} tridiagonal_panel_problem;

/* The eigenvalues, ascending, of a real tridiagonal matrix of norm under 4. Its diagonals have no
 * gaps, and may be longer than `values`. */
typedef struct {
    weft_array diagonal, off, values;
} sturm_problem;

/* The eigenproblem of diag(values) + rho z z', with |z|^2 = 2, in phases. Everything is real.
 * z has a row for each half. The workspaces have rows as long as `values`, without gaps. */
typedef struct {
    weft_array values, z, rho, vectors, reals, integers;
    wf_secular_phase phase;
    double tolerance;
} secular_problem;

/* Sorts the real `keys` into `sorted`, and moves the rows of `src`, unless it is absent, along to
 * `dst`. The `skipped` keys from `skip` on are left out. NaN counts as largest. */
typedef struct {
    weft_array keys, sorted, src, dst;
    int64_t skip, skipped;
    bool descending;
} order_problem;

/* A routine of lib/linalg/routine_shared.h, for `parts` parts of each matrix. A part goes along
 * about so many `lines` of `length` elements, which its members can share. */
typedef struct {
    int routine;
    weft_dtype dtype;
    weft_array stacks[WF_ROUTINE_STACKS];
    int64_t integers[WF_ROUTINE_INTEGERS];
    int64_t parts, length, lines;
} routine_problem;

wf_keeper wf_keep_routine;

#endif
