/* Products whose operands are first copied into panels, in blocks that fit the scratch memory. */
#ifndef WF_CL_LINALG_PACKED_H
#define WF_CL_LINALG_PACKED_H

#include "cl/linalg/gemm_launch.h"
#include "cl/linalg/packed_shared.h"

/* A model of a GPU, in cycles, which only has to tell whether packing pays. */
enum {
    PACKED_BANDWIDTH = 12, /* bytes that a compute unit moves in a cycle */
    PACKED_LAUNCH = 4000,
    PACKED_TILE_LATENCY = 3000
};

/* Rates are the multiply-adds in a cycle of a compute unit, and 0 where they are unknown. */
typedef struct {
    const char *target;
    int rows, columns, warp_rows, warp_columns; /* of a tile, without wgmma */
    int byte_rate, double_rate;
} byte_units;

const byte_units *wf_byte_units(weft_context *ctx);

typedef struct {
    const gemm_problem *problem;
    gemm_layout layout; /* in which c is densest along the columns */
    panel_format format;
    bool warpgroups;
    panel_feed feeds[2];
    int tile_rows, tile_columns, planes;
    packed_block block;          /* the first, which no other exceeds */
    weft_array scratch;          /* the residues of a block's product, or the groups' tensor maps */
    weft_array plan, surveys[2]; /* for residues */
} packed_product;

/* False for a problem that these kernels cannot take, such as one with no room for a block. With
 * `warpgroups` it may use wgmma; that is left unset if the device or its driver cannot. */
bool wf_plan_packed(weft_context *ctx, const gemm_problem *problem, panel_format format,
                    bool warpgroups, packed_product *product);

/* Cuts the product into blocks with room for so many planes. False if none fits. */
bool wf_cut_packed(const weft_context *ctx, packed_product *product, int planes);

/* Builds the kernel of a product that is to use wgmma, and tells whether the driver took it. */
bool wf_warpgroups_build(weft_context *ctx, const packed_product *product);

/* The cycles of the product of one plane, and those of reading once what is packed. */
double wf_packed_cycles(weft_context *ctx, const packed_product *product);
double wf_reading_cycles(const weft_context *ctx, const packed_product *product);

/* What follows each block's product. */
typedef weft_status wf_block_step(weft_context *ctx, const packed_product *product,
                                  const packed_block *block, const weft_array *beta);

/* `after` may be NULL. */
weft_status wf_run_packed(weft_context *ctx, packed_product *product, wf_block_step *after);

/* ---- packed_launch.c */

/* How an operand of a product on wgmma can reach local memory. */
panel_feed wf_feed_of(const weft_context *ctx, const packed_product *product, int side);

/* For a kernel that includes packed_source.cl, or packed_target.cl. */
void wf_source_variant(wf_variant *variant, const char *path, const packed_product *product,
                       int side);
void wf_target_variant(weft_context *ctx, wf_variant *variant, const char *path,
                       const packed_product *product);

/* Their source_maps; and their alpha, beta, c and target_maps. */
void wf_pass_source_maps(wf_launch *launch, const packed_product *product,
                         const packed_block *block, int side);
void wf_pass_target(wf_launch *launch, const packed_product *product, const packed_block *block,
                    const weft_array *beta);

int wf_sum_items(weft_context *ctx, const packed_product *product);
int64_t wf_tiles_of_block(const packed_product *product, const packed_block *block);

weft_status wf_pack_panels(weft_context *ctx, const packed_product *product,
                           const packed_block *block, int side, const weft_array *panels);
weft_status wf_multiply_panels(weft_context *ctx, const packed_product *product,
                               const packed_block *block, const weft_array panels[2],
                               const weft_array *beta);

static inline const weft_array *wf_operand_of(const packed_product *product, int side)
{
    return side == GEMM_A ? product->layout.a : product->layout.b;
}

static inline const gemm_axes *wf_lines_of(const packed_product *product, int side)
{
    return side == GEMM_A ? &product->layout.rows : &product->layout.columns;
}

#endif
