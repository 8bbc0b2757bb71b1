/* What BLAS computes beyond weft_gemm, in F32, F64, C64 and C128.
 *
 * Views say what BLAS's flags do. A transposed or conjugated operand is weft_transpose or weft_conj
 * of it, and a matrix that stands on the right is the same call with every matrix transposed. Axes
 * in front of a vector's last, or a matrix's last two, are a batch and broadcast. Scalars are
 * constants or arrays of one element, and they and scalar results may stay on the device.
 * beta = 0 never reads the output, and alpha = 0 never reads what it multiplies. Alpha scales
 * first, as in weft_gemm, and a real factor scales each part of a complex number alone. */
#ifndef WEFT_BLAS_H
#define WEFT_BLAS_H

#include <weft/array.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Of all but a general matrix, one triangle is read or written, and the other is left alone. The
 * diagonal of a Hermitian matrix is taken as real. */
typedef enum {
    WEFT_STRUCTURE_GENERAL,
    WEFT_STRUCTURE_SYMMETRIC,
    WEFT_STRUCTURE_HERMITIAN,
    WEFT_STRUCTURE_TRIANGULAR
} weft_structure;

/* These describe the matrix `a`, or for a rank update `c`. A call refuses those it has no use for.
 */
typedef struct {
    int32_t structure;     /* a weft_structure */
    int32_t upper;         /* not 0: the upper triangle holds it; otherwise the lower */
    int32_t unit_diagonal; /* not 0: a triangular matrix has ones there, which are not read */
    /* Not 0: the array holds diagonals, as for scipy.linalg.solve_banded. Element (i, j) of the
     * matrix is at (above + i - j, j), and the array's rows set the width of the band. */
    int32_t banded;
    int32_t above;     /* diagonals over the main one in a general band; a triangle needs none */
    int32_t transpose; /* not 0: use the matrix's transpose, which no view of a band can give */
    uint64_t reserved[8];
} weft_blas_options;

/* ---- Level 1. Reductions run along the last axis, and `out` has the shape of the others. */

/* out = sum of x * y. BLAS's dotc is weft_dot of weft_conj(x). */
weft_status weft_dot(weft_context *ctx, weft_array x, weft_array y, weft_array out,
                     const weft_blas_options *options);
/* The Euclidean norm, with no overflow or underflow on the way. */
weft_status weft_nrm2(weft_context *ctx, weft_array x, weft_array out,
                      const weft_blas_options *options);
/* The sum of |re| + |im|. */
weft_status weft_asum(weft_context *ctx, weft_array x, weft_array out,
                      const weft_blas_options *options);
/* Where |re| + |im| is first largest, or first NaN, counted from 0 in the view; -1 if it is empty.
 */
weft_status weft_iamax(weft_context *ctx, weft_array x, weft_array out,
                       const weft_blas_options *options);

/* These work element by element on arrays of any shape. Their inputs and coefficients broadcast,
 * so each row or column can have its own. The first two take integers too. */

/* y = alpha * x + y */
weft_status weft_axpy(weft_context *ctx, weft_array alpha, weft_array x, weft_array y,
                      const weft_blas_options *options);
/* x = alpha * x */
weft_status weft_scal(weft_context *ctx, weft_array alpha, weft_array x,
                      const weft_blas_options *options);
/* x and y have one shape and must not overlap, here and in the rotations. */
weft_status weft_swap(weft_context *ctx, weft_array x, weft_array y,
                      const weft_blas_options *options);
/* (x, y) = (c * x + s * y, c * y - conj(s) * x) */
weft_status weft_rot(weft_context *ctx, weft_array c, weft_array s, weft_array x, weft_array y,
                     const weft_blas_options *options);
/* (x, y) = h @ (x, y), for any h whose last two axes are 2x2. */
weft_status weft_rotm(weft_context *ctx, weft_array h, weft_array x, weft_array y,
                      const weft_blas_options *options);
/* The rotation that takes (a, b) to (r, 0), as LAPACK's lartg: c is real and not negative. */
weft_status weft_rotg(weft_context *ctx, weft_array a, weft_array b, weft_array c, weft_array s,
                      weft_array r, const weft_blas_options *options);

/* ---- Levels 2 and 3 */

/* y = alpha * a @ x + beta * y for vectors x and y, and a matrix of any structure: BLAS's gemv,
 * gbmv, symv, sbmv, hemv, hbmv, trmv and tbmv. y may be x. */
weft_status weft_gemv(weft_context *ctx, weft_array alpha, weft_array a, weft_array x,
                      weft_array beta, weft_array y, const weft_blas_options *options);

/* c = alpha * a @ b + beta * c, the same for matrices: symm, hemm and trmm. c may be b. */
weft_status weft_symm(weft_context *ctx, weft_array alpha, weft_array a, weft_array b,
                      weft_array beta, weft_array c, const weft_blas_options *options);

/* Solves a @ x = alpha * b for a triangular a, whatever `structure` is left at: trsm, trsv and
 * tbsv. b and x hold vectors if b has one axis or x has fewer than a. x may be b. As in BLAS, a
 * zero on the diagonal is not reported, and gives infinities. */
weft_status weft_trsm(weft_context *ctx, weft_array alpha, weft_array a, weft_array b, weft_array x,
                      const weft_blas_options *options);

/* a = alpha * outer(x, y) + a. BLAS's gerc is weft_ger of weft_conj(y). */
weft_status weft_ger(weft_context *ctx, weft_array alpha, weft_array x, weft_array y, weft_array a,
                     const weft_blas_options *options);

/* c = alpha * a @ a' + beta * c on one triangle of c: syrk, or with WEFT_STRUCTURE_HERMITIAN herk,
 * where ' also conjugates. A vector is a matrix of one column, which gives syr and her. */
weft_status weft_syrk(weft_context *ctx, weft_array alpha, weft_array a, weft_array beta,
                      weft_array c, const weft_blas_options *options);

/* c = alpha * a @ b' + (alpha * a @ b')' + beta * c, likewise: syr2k, her2k, syr2 and her2. */
weft_status weft_syr2k(weft_context *ctx, weft_array alpha, weft_array a, weft_array b,
                       weft_array beta, weft_array c, const weft_blas_options *options);

#ifdef __cplusplus
}
#endif

#endif
