#include "cl/linalg/gemm_launch.h"

/* Kernels step past the end of a count by a tile or so before they test it. */
#define NARROW_LIMIT (INT32_MAX - (INT64_C(1) << 24))

static bool needs_wide_offsets(const gemm_layout *layout)
{
    const gemm_axes *groups[] = {&layout->batch, &layout->rows, &layout->columns, &layout->depth};
    int64_t reach[GEMM_STRIDES] = {0};
    for (int group = 0; group < WF_COUNT(groups); group++)
        for (int axis = 0; axis < groups[group]->rank; axis++)
            for (int array = GEMM_A; array <= GEMM_C; array++)
                reach[array] +=
                    wf_abs(groups[group]->at[axis].strides[array]) * groups[group]->at[axis].size;
    int64_t outputs = layout->batch.size * layout->rows.size * layout->columns.size;
    return wf_max(wf_max(reach[GEMM_A], reach[GEMM_B]), reach[GEMM_C]) > NARROW_LIMIT ||
           wf_max(outputs, layout->depth.size) > NARROW_LIMIT;
}

void wf_gemm_variant(wf_variant *variant, const char *path, const gemm_layout *layout)
{
    wf_variant_of(variant, path, wf_gemm_dtype(layout->c));
    wf_define(variant, "OPERAND_DTYPE", wf_gemm_dtype(layout->a));
    wf_define(variant, "WIDE", needs_wide_offsets(layout));
}

int wf_map_rank(int rank)
{
    return rank <= 2 ? (int)wf_max(rank, 1) : (int)wf_power_of_two(rank);
}

void wf_pass_axes(wf_launch *launch, const gemm_axes *axes, int rank)
{
    map_axis map[WEFT_MAX_RANK];
    for (int i = 0, axis = axes->rank - rank; i < rank; i++, axis++) {
        map[i].axis = axis < 0 ? (gemm_axis){.size = 1} : axes->at[axis];
        map[i].by =
            i == 0 ? (wf_divisor){0} : wf_divisor_of(map[i].axis.size); /* the first is unused */
        map[i].unused = 0;
    }
    wf_pass_bytes(launch, map, (size_t)rank * sizeof map[0]);
}

bool wf_runs_align(const gemm_layout *layout, int array, const gemm_axes *along, int count,
                   const gemm_axes *const *groups)
{
    const weft_array *of = array == GEMM_A ? layout->a : array == GEMM_B ? layout->b : layout->c;
    gemm_axis last = wf_axes_last(along);
    int64_t all = last.size | wf_offset(of);
    for (int group = 0; group < count; group++)
        for (int axis = 0; axis < groups[group]->rank - (groups[group] == along); axis++)
            all |= groups[group]->at[axis].strides[array];
    return last.strides[array] == 1 && all * weft_dtype_size((weft_dtype)of->dtype) % 16 == 0;
}

void wf_pass_product(wf_launch *launch, const weft_array *alpha, const gemm_layout *layout,
                     const weft_array *beta)
{
    wf_pass_scalar(launch, alpha);
    wf_pass_array(launch, layout->a);
    wf_pass_array(launch, layout->b);
    wf_pass_scalar(launch, beta);
    wf_pass_array(launch, layout->c);
}

/* ---- Split sums */

static weft_array constant_like(const weft_array *model, int64_t value)
{
    weft_array constant = weft_int(value);
    wf_cast_constant(&constant, (weft_dtype)model->dtype);
    return constant;
}

int64_t wf_most_slices(const weft_context *ctx, const gemm_layout *layout)
{
    int64_t outputs = layout->batch.size * layout->rows.size * layout->columns.size;
    int64_t room = wf_min(wf_scratch_room(ctx) / 2, ctx->device.max_buffer_bytes);
    int64_t quarter_operand =
        layout->depth.size / wf_min(layout->rows.size, layout->columns.size) / 4;
    return wf_max(
        1, wf_min(quarter_operand, room / weft_dtype_size((weft_dtype)layout->c->dtype) / outputs));
}

weft_status wf_begin_split(weft_context *ctx, gemm_layout *layout, const weft_array *beta,
                           int64_t slices, gemm_split *split)
{
    split->stride = 0;
    split->beta = *beta;
    if (slices == 1)
        return WEFT_OK;

    static const weft_array absent;
    gemm_layout *sum = &split->sum;
    *sum = *layout;
    gemm_axes *written[] = {&layout->rows, &layout->columns, &layout->batch};
    gemm_axes *read[] = {&sum->rows, &sum->columns, &sum->batch};
    split->stride = 1;
    for (int group = 0; group < WF_COUNT(written); group++) {
        for (int axis = written[group]->rank - 1; axis >= 0; axis--) {
            written[group]->at[axis].strides[GEMM_C] = split->stride;
            read[group]->at[axis].strides[GEMM_A] = split->stride;
            read[group]->at[axis].strides[GEMM_B] = 0;
            split->stride *= written[group]->at[axis].size;
        }
    }
    wf_axes_clear(&sum->depth);
    wf_axes_append(&sum->depth, (gemm_axis){slices, {[GEMM_A] = split->stride}});
    TRY(wf_scratch(ctx, (weft_dtype)layout->c->dtype, WEFT_SHAPE(slices, split->stride),
                   &split->partials));
    sum->a = layout->c = &split->partials;
    sum->b = &absent;
    split->beta = constant_like(beta, 0);
    return WEFT_OK;
}

weft_status wf_end_split(weft_context *ctx, gemm_split *split, const weft_array *beta)
{
    if (split->stride == 0)
        return WEFT_OK;
    weft_array one = constant_like(beta, 1);
    return wf_launch_dots(ctx, &one, &split->sum, beta, false);
}
