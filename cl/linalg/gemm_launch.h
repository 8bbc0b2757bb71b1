/* What the launchers of the product kernels share. */
#ifndef WF_CL_LINALG_GEMM_LAUNCH_H
#define WF_CL_LINALG_GEMM_LAUNCH_H

#include "cl/kernel.h"
#include "cl/linalg/gemm_shared.h"

/* Starts a variant with the defines that gemm_index.cl needs. */
void wf_gemm_variant(wf_variant *variant, const char *path, const gemm_layout *layout);

/* The rank to compile an index map for. There are few, so that few variants are built. */
int wf_map_rank(int rank);

/* Passes a group of axes as an index map of that rank. */
void wf_pass_axes(wf_launch *launch, const gemm_axes *axes, int rank);

/* Whether an array can move in packs of 16 bytes along the last axis of one of the groups. */
bool wf_runs_align(const gemm_layout *layout, int array, const gemm_axes *along, int count,
                   const gemm_axes *const *groups);

/* The first arguments of every product kernel: alpha, a, b, beta and c. */
void wf_pass_product(wf_launch *launch, const weft_array *alpha, const gemm_layout *layout,
                     const weft_array *beta);

/* Split-K: a long sum is cut into slices. Each writes a partial c, and a second launch adds them up
 * in a fixed order, so the result has the same bits on every run. */
typedef struct {
    weft_array partials, beta; /* beta is what the first launch takes */
    int64_t stride;            /* elements between two partial results */
    gemm_layout sum;           /* the second launch */
} gemm_split;

/* The most slices whose partial results are small beside the operands and fit in the scratch. */
int64_t wf_most_slices(const weft_context *ctx, const gemm_layout *layout);

/* Points the layout at the partial results, unless there is one slice. */
weft_status wf_begin_split(weft_context *ctx, gemm_layout *layout, const weft_array *beta,
                           int64_t slices, gemm_split *split);
weft_status wf_end_split(weft_context *ctx, gemm_split *split, const weft_array *beta);

/* A product by gemm_tiles.cl, on the device's matrix units if it has any, and a model's cycles for
 * it. With alpha = 0 and beta = 1 on the device, its groups end at once. */
weft_status wf_launch_tiles(weft_context *ctx, const gemm_problem *problem);
double wf_tiles_cycles(weft_context *ctx, const gemm_problem *problem);

/* c = alpha * sum(a * b) + beta * c by gemm_dots.cl. */
weft_status wf_launch_dots(weft_context *ctx, const weft_array *alpha, gemm_layout *layout,
                           const weft_array *beta, bool may_split);

#endif
