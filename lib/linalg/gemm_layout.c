/* The geometry of a product, for every provider: groups of axes, and their form as BLAS calls. */
#include <limits.h>
#include <math.h>

#include "lib/linalg/gemm_problem.h"

void wf_axes_append(gemm_axes *axes, gemm_axis axis)
{
    if (axis.size == 1)
        return;
    axes->at[axes->rank++] = axis;
    axes->size *= axis.size;
}

gemm_axis wf_axes_remove(gemm_axes *axes, int position)
{
    gemm_axis removed = axes->at[position];
    axes->rank--;
    for (int axis = position; axis < axes->rank; axis++)
        axes->at[axis] = axes->at[axis + 1];
    axes->size /= removed.size;
    return removed;
}

int wf_axes_densest(const gemm_axes *axes, int array)
{
    int densest = -1;
    for (int axis = 0; axis < axes->rank; axis++) {
        int64_t stride = wf_abs(axes->at[axis].strides[array]);
        if (stride != 0 && (densest < 0 || stride <= wf_abs(axes->at[densest].strides[array])))
            densest = axis;
    }
    return densest;
}

int64_t wf_axes_least_stride(const gemm_axes *axes, int array)
{
    int densest = wf_axes_densest(axes, array);
    return densest < 0 ? INT64_MAX : wf_abs(axes->at[densest].strides[array]);
}

static bool continues(const gemm_axis *outer, const gemm_axis *inner)
{
    for (int array = 0; array < GEMM_STRIDES; array++)
        if (outer->strides[array] != inner->strides[array] * inner->size)
            return false;
    return true;
}

void wf_axes_simplify(gemm_axes *axes, int array)
{
    for (int sorted = 1; sorted < axes->rank; sorted++) {
        gemm_axis axis = axes->at[sorted];
        int place = sorted;
        while (place > 0 &&
               wf_abs(axes->at[place - 1].strides[array]) < wf_abs(axis.strides[array])) {
            axes->at[place] = axes->at[place - 1];
            place--;
        }
        axes->at[place] = axis;
    }
    int kept = 0;
    for (int i = 0; i < axes->rank; i++) {
        gemm_axis axis = axes->at[i];
        if (kept > 0 && continues(&axes->at[kept - 1], &axis))
            axis.size *= axes->at[--kept].size;
        axes->at[kept++] = axis;
    }
    axes->rank = kept;
}

void wf_axes_offsets(const gemm_axes *axes, int array, int64_t first, int64_t count,
                     int64_t *offsets)
{
    gemm_axis last = wf_axes_last(axes);
    for (int64_t done = 0, at = first % last.size; done < count; at = 0) {
        int64_t start = wf_axes_offset(axes, array, first + done);
        int64_t run = wf_min(last.size - at, count - done);
        for (int64_t i = 0; i < run; i++)
            offsets[done++] = start + i * last.strides[array];
    }
}

static int64_t size_of_axes(const weft_array *a, int first, int count)
{
    int64_t size = 1;
    for (int axis = first; axis < first + count; axis++)
        size *= a->shape[axis];
    return size;
}

gemm_sizes wf_gemm_sizes(const gemm_problem *p)
{
    return (gemm_sizes){size_of_axes(&p->c, 0, p->batch_rank),
                        size_of_axes(&p->c, p->batch_rank, p->row_rank),
                        size_of_axes(&p->c, p->batch_rank + p->row_rank, p->column_rank),
                        size_of_axes(&p->b, p->batch_rank, p->depth_rank)};
}

double wf_scalar_size(const weft_array *scalar)
{
    const double *wide = wf_data(scalar);
    const float *single = wf_data(scalar);
    int last = wf_is_complex(scalar->dtype);
    return wf_needs_fp64(scalar->dtype) ? fmax(fabs(wide[0]), fabs(wide[last]))
                                        : fmaxf(fabsf(single[0]), fabsf(single[last]));
}

bool wf_alpha_has_power(const weft_array *alpha)
{
    if (wf_is_integer(alpha->dtype) || !wf_is_constant(alpha))
        return !wf_is_integer(alpha->dtype);
    double size = wf_scalar_size(alpha);
    return size != 0 && (size < 1 || size >= 2);
}

/* Reads `rank` axes, which start in each array at the given axis, or -1 where it lacks them. */
static void read_group(const gemm_problem *problem, int rank, const int first[3], gemm_axes *axes)
{
    const weft_array *arrays[] = {&problem->a, &problem->b, &problem->c};
    wf_axes_clear(axes);
    for (int i = 0; i < rank; i++) {
        gemm_axis axis = {0};
        for (int array = GEMM_A; array <= GEMM_C; array++) {
            if (first[array] >= 0) {
                axis.size = arrays[array]->shape[first[array] + i];
                axis.strides[array] = arrays[array]->strides[first[array] + i];
            }
        }
        wf_axes_append(axes, axis);
    }
}

void wf_gemm_layout(const gemm_problem *problem, gemm_layout *layout)
{
    int batch = problem->batch_rank, rows = problem->row_rank, depth = problem->depth_rank;
    layout->a = &problem->a;
    layout->b = &problem->b;
    layout->c = &problem->c;
    layout->triangle = problem->triangle;
    read_group(problem, batch, (int[]){0, 0, 0}, &layout->batch);
    read_group(problem, rows, (int[]){batch, -1, batch}, &layout->rows);
    read_group(problem, problem->column_rank, (int[]){-1, batch + depth, batch + rows},
               &layout->columns);
    read_group(problem, depth, (int[]){batch + rows, batch, -1}, &layout->depth);
}

static void swap_operands(gemm_axes *axes)
{
    for (int axis = 0; axis < axes->rank; axis++) {
        int64_t *strides = axes->at[axis].strides, in_a = strides[GEMM_A];
        strides[GEMM_A] = strides[GEMM_B];
        strides[GEMM_B] = in_a;
    }
}

void wf_gemm_transpose(gemm_layout *layout)
{
    const weft_array *a = layout->a;
    layout->a = layout->b;
    layout->b = a;
    gemm_axes rows = layout->rows;
    layout->rows = layout->columns;
    layout->columns = rows;
    layout->triangle = (wf_triangle)-layout->triangle;
    swap_operands(&layout->batch);
    swap_operands(&layout->rows);
    swap_operands(&layout->columns);
    swap_operands(&layout->depth);
}

static void append_all(gemm_axes *to, const gemm_axes *from, int64_t tally)
{
    for (int i = 0; i < from->rank; i++) {
        gemm_axis axis = from->at[i];
        axis.strides[GEMM_TALLY] = tally;
        wf_axes_append(to, axis);
    }
}

void wf_gemm_outputs(const gemm_layout *layout, gemm_axes *outputs)
{
    wf_axes_clear(outputs);
    append_all(outputs, &layout->batch, 0);
    append_all(outputs, &layout->rows, layout->triangle);
    append_all(outputs, &layout->columns, -layout->triangle);
    wf_axes_simplify(outputs, GEMM_C);
}

/* ---- BLAS calls */

/* Whether the matrix is row-major as a BLAS wants it; if so, sets its leading dimension. */
static bool row_major(gemm_axis rows, gemm_axis columns, int array, int *leading)
{
    int64_t stride = rows.size == 1 ? columns.size : rows.strides[array];
    if ((columns.size > 1 && columns.strides[array] != 1) || stride < columns.size ||
        stride > INT_MAX || rows.size > INT_MAX || columns.size > INT_MAX)
        return false;
    *leading = (int)stride;
    return true;
}

static bool operand_form(const weft_array *operand, gemm_axis outer, gemm_axis inner, int array,
                         int *form, int *leading)
{
    bool conjugated = wf_is_conjugated(operand);
    *form = BLAS_PLAIN;
    if (!conjugated && row_major(outer, inner, array, leading))
        return true;
    *form = conjugated ? BLAS_ADJOINT : BLAS_TRANSPOSED;
    return row_major(inner, outer, array, leading);
}

/* Keeps the fastest axis of a group, and leaves the others to the loop over calls. */
static gemm_axis keep_last(gemm_axes *group, gemm_axes *batch)
{
    while (group->rank > 1)
        wf_axes_append(batch, wf_axes_remove(group, 0));
    return wf_axes_last(group);
}

bool wf_gemm_as_blas(const gemm_problem *problem, blas_gemm *call)
{
    if (problem->triangle != WF_WHOLE || !wf_present(&problem->b) || problem->depth_rank != 1 ||
        wf_is_integer((weft_dtype)problem->c.dtype) || problem->a.dtype != problem->c.dtype ||
        !wf_is_constant(&problem->alpha) || !wf_is_constant(&problem->beta) ||
        wf_constant_equals(&problem->alpha, 0) || problem->scales_terms)
        return false;

    gemm_layout *layout = &call->layout;
    wf_gemm_layout(problem, layout);
    if (wf_axes_last(&layout->rows).strides[GEMM_C] == 1)
        wf_gemm_transpose(layout);
    gemm_axis rows = keep_last(&layout->rows, &layout->batch);
    gemm_axis columns = keep_last(&layout->columns, &layout->batch);
    gemm_axis depth = wf_axes_last(&layout->depth);
    call->m = (int)rows.size;
    call->n = (int)columns.size;
    call->k = (int)depth.size;
    return row_major(rows, columns, GEMM_C, &call->ldc) &&
           operand_form(layout->a, rows, depth, GEMM_A, &call->a_form, &call->lda) &&
           operand_form(layout->b, depth, columns, GEMM_B, &call->b_form, &call->ldb);
}
