/* The matrix product as backends see it. A row, a column or a step of the sum may be counted over
 * several axes, so a contraction of two tensors is the same problem. */
#ifndef WF_LINALG_GEMM_PROBLEM_H
#define WF_LINALG_GEMM_PROBLEM_H

#include <weft/gemm.h>

#include "lib/core/view.h"
#include "lib/linalg/gemm_shared.h"

/* The part of c that is read and written; the diagonal belongs to both triangles. The value is
 * the sign that row - column may have. */
typedef enum { WF_UPPER = -1, WF_WHOLE = 0, WF_LOWER = 1 } wf_triangle;

/* c[batch, rows, columns] = alpha * sum(a[batch, rows, depth] * b[batch, depth, columns])
 *                           + beta * c[batch, rows, columns]
 *
 * Each name stands for a group of axes, perhaps none; with a triangle, rows and columns have one at
 * most. A backend gets no empty array, and the axes of a group are merged and sorted by c's
 * strides, or for the depth by the larger operand's. alpha and beta are constants or on the device.
 * a and b may be conjugated. All have c's dtype, except that on a device a and b may both be F16
 * where c is F32. An absent b, with its shape, zero strides and no columns, stands for ones.
 *
 * The `dots` rows apply alpha's power of two to each term, and take any problem that
 * `scales_terms`. The others apply alpha to the finished sum, and decline such a problem. */
typedef struct {
    weft_array alpha, a, b, beta, c;
    int batch_rank, row_rank, column_rank, depth_rank;
    weft_precision precision;
    wf_triangle triangle;
    bool scales_terms;
} gemm_problem;

/* The same where a and b are I8, and c is I32. One that no row takes is widened. */
typedef gemm_problem gemm_bytes_problem;

typedef struct {
    int64_t batch, rows, columns, depth;
} gemm_sizes;

gemm_sizes wf_gemm_sizes(const gemm_problem *problem);

/* Whether the operands are used too few times for tiles to pay: a vector, or hardly any depth. */
static inline bool wf_gemm_is_thin(gemm_sizes sizes)
{
    return sizes.rows == 1 || sizes.columns == 1 || sizes.depth <= 2 ||
           sizes.rows * sizes.columns <= 16;
}

/* Whether it would be over before a device's tiles had started. */
static inline bool wf_gemm_is_tiny(gemm_sizes sizes)
{
    return (double)sizes.depth * (double)(sizes.rows * sizes.columns * sizes.batch) <= 1 << 14;
}

/* Whether the matrices of c's batch are interleaved, and small or quickly summed. Work-items then
 * do best to take neighbouring elements, whichever matrices those belong to. */
static inline bool wf_gemm_goes_across(const gemm_problem *problem, gemm_sizes sizes)
{
    return problem->batch_rank > 0 && wf_fastest_axis(&problem->c) < problem->batch_rank &&
           (sizes.rows * sizes.columns <= 1024 || sizes.depth <= 4);
}

/* The larger part of a scalar that the host can read. */
double wf_scalar_size(const weft_array *scalar);

/* False where alpha is known to have no power of two to apply: an integer, 0, or from 1 to 2. */
bool wf_alpha_has_power(const weft_array *alpha);

/* Signed integers wrap as unsigned ones do, so providers compute in these. */
static inline weft_dtype wf_gemm_dtype(const weft_array *a)
{
    return a->dtype == WEFT_I32 ? WEFT_U32 : a->dtype == WEFT_I64 ? WEFT_U64 : (weft_dtype)a->dtype;
}

/* ---- The same problem axis by axis, which is how providers plan */

typedef struct {
    int rank;
    int64_t size;                /* the product of the axes' sizes */
    gemm_axis at[WEFT_MAX_RANK]; /* the last is counted fastest */
} gemm_axes;

typedef struct {
    const weft_array *a, *b, *c; /* for their memory, origin, dtype and conjugation only */
    gemm_axes batch, rows, columns, depth;
    wf_triangle triangle;
} gemm_layout;

void wf_gemm_layout(const gemm_problem *problem, gemm_layout *layout);

/* Turns c = a b into the same product written as c' = b' a'. */
void wf_gemm_transpose(gemm_layout *layout);

/* All axes of c in one group, sorted by c's strides. With a triangle, the tally is not negative
 * at the elements to compute. */
void wf_gemm_outputs(const gemm_layout *layout, gemm_axes *outputs);

/* Whether a dot product for each of the outputs reads memory best along its sum, and not across
 * neighbouring outputs. Sorts both groups to suit. */
bool wf_gemm_order_dots(gemm_axes *outputs, gemm_axes *depth);

/* Sorts by the size of one array's strides, largest first, and joins contiguous neighbours. */
void wf_axes_simplify(gemm_axes *axes, int array);

/* Axes of size 1 are left out. */
void wf_axes_append(gemm_axes *axes, gemm_axis axis);
gemm_axis wf_axes_remove(gemm_axes *axes, int position);

/* The position of the axis with the array's smallest stride other than 0; -1 if there is none. */
int wf_axes_densest(const gemm_axes *axes, int array);
/* The size of that stride; INT64_MAX if there is none. */
int64_t wf_axes_least_stride(const gemm_axes *axes, int array);

static inline void wf_axes_clear(gemm_axes *axes)
{
    axes->rank = 0;
    axes->size = 1;
}

/* The fastest axis, or one of size 1 where there is none. */
static inline gemm_axis wf_axes_last(const gemm_axes *axes)
{
    return axes->rank > 0 ? axes->at[axes->rank - 1] : (gemm_axis){.size = 1};
}

static inline int64_t wf_axes_offset(const gemm_axes *axes, int array, int64_t index)
{
    int64_t offset = 0;
    for (int axis = axes->rank - 1; axis > 0; axis--) {
        offset += index % axes->at[axis].size * axes->at[axis].strides[array];
        index /= axes->at[axis].size;
    }
    return axes->rank > 0 ? offset + index * axes->at[0].strides[array] : 0;
}

/* The offsets of `count` indices in a row, without a division for each. */
void wf_axes_offsets(const gemm_axes *axes, int array, int64_t first, int64_t count,
                     int64_t *offsets);

/* ---- The order in which tiles count rows, columns and the depth */

/* Woven rows are padded: those whose tally reaches woven_size do not exist. The tally counts along
 * an axis whose stride in a is woven_stride. */
typedef struct {
    gemm_order a, b;
    int64_t woven_size, woven_stride;
} gemm_orders;

/* Transposes the product where that puts c's densest axis among the rows. */
void wf_gemm_orient(gemm_layout *layout);

/* Reorders and splits the axes of an oriented product so that a tile of consecutive rows, columns
 * and steps touches runs of neighbours in all three arrays. */
gemm_orders wf_gemm_order(gemm_layout *layout);

/* ---- The same problem as calls of a BLAS */

/* CBLAS's numbers, which CLBlast shares. */
enum { BLAS_ROW_MAJOR = 101, BLAS_PLAIN = 111, BLAS_TRANSPOSED = 112, BLAS_ADJOINT = 113 };

/* One row-major call for each index of layout.batch. */
typedef struct {
    gemm_layout layout;
    int m, n, k, a_form, b_form, lda, ldb, ldc;
} blas_gemm;

/* False where a BLAS cannot express the problem, or might not keep the rule for alpha = 0. */
bool wf_gemm_as_blas(const gemm_problem *problem, blas_gemm *call);

#endif
