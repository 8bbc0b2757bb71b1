/* The product of packed operands. A group takes tiles in turn, and multiplies each by the shim's
 * panels.cl, which says who holds which sums.
 *
 * Residues have a tile for each modulus. Their sums are reduced to bytes, and stored in the order
 * in which they are held, for emulate_restore.cl. */
#define PAIRS_AT_ONCE (SUMS < 16 ? SUMS / 2 : 8)
#include "cl/linalg/packed_target.cl"
#include "cl/shim/async.cl"

DEVICE global const uint *first_panel(global const uint *panels, const packed_block *block,
                                      int side, uint matrix, uint line)
{
    long panel =
        ((long)matrix * block->line_panels[side] + line / PANEL_LINES) * block->depth_panels;
    return panels + panel * PANEL_SIZE + line % PANEL_LINES * PANEL_WORDS;
}

DEVICE tile_panels panels_of(global const uint *a, global const uint *b, const packed_block *block,
                             tile t, int steps)
{
    tile_panels panels = {first_panel(a, block, GEMM_A, t.matrix, t.row),
                          first_panel(b, block, GEMM_B, t.matrix, t.column),
                          steps,
                          (long)block->depth_panels * PANEL_SIZE,
                          (int)(block->first_matrix + t.matrix),
                          (int)(block->first_line[GEMM_A] + t.row),
                          (int)(block->first_line[GEMM_B] + t.column),
                          (int)block->first_step};
    return panels;
}

#if FORMAT == AS_RESIDUES

DEVICE void store_residues(global uint *to, global const modulus_entry *m, const mma_sum *sums)
{
    uint whole = m->whole, bias = m->bias, multiplier = m->multiplier;
    UNROLL_FOR_GPU
    for (int first = 0; first < SUMS; first += 4) {
        uint word = 0;
        UNROLL_FOR_GPU
        for (int i = 0; i < 4; i++) {
            uint positive = sums[first + i] + bias;
            word |= (positive - (mul_hi(positive, multiplier) >> 7) * whole) << 8 * i;
        }
        to[first / 4 * SUM_ITEMS + ITEM] = word;
    }
}

#else

/* Asks for c while the tile is multiplied. The four lanes that share a row take turns along it. */
DEVICE void prefetch_target(const target *to, const target_maps *maps)
{
    UNROLL_FOR_GPU
    for (int s = 0; AS_ONE && s < SUMS; s += 2) {
        global T *element;
        if (s / 16 % 4 == ITEM % 4 && s % 16 < 4 && locate_sum(to, maps, s, &element))
            prefetch_line(element);
    }
}

DEVICE void store_sums(const target *to, const target_maps *maps, const mma_sum *sums)
{
    UNROLL_FOR_GPU
    for (int first = 0; first < SUMS; first += 2 * PAIRS_AT_ONCE) {
        real some[2 * PAIRS_AT_ONCE];
        UNROLL_FOR_GPU
        for (int i = 0; i < 2 * PAIRS_AT_ONCE; i++)
            some[i] = sums[first + i];
        update_pairs(to, maps, first, some);
    }
}

#endif

typedef struct {
    strided_array of[2];
} unpacked_operands;

/* `scratch` takes the residues, or the tensor maps of operands that are not packed. */
KERNEL(GROUP_ITEMS)
void multiply_panels(global const uint *a, global const uint *b, SCALAR(T, alpha), SCALAR(T, beta),
                     ARRAY(T, c), target_maps maps, global const emulation *plan,
                     global uint *scratch, unpacked_operands unpacked)
{
    SHARED panel_memory memory ALIGNED;
    panel_ring ring = open_ring(&memory);
    const packed_block *block = &maps.block;
    uint tiles =
        (FORMAT == AS_RESIDUES ? plan->count : 1) * block->matrices * tiles_of_matrix(block);
    int steps = is_zero(VALUE(alpha)) ? 0 : block->depth_panels;
    if (FEEDS) {
        map_operands(&ring, scratch, a, b, unpacked.of);
        for (uint number = GROUP; number < tiles; number += GROUPS) {
            tile t = tile_at(block, number);
            feed_tile(&ring, panels_of(a, b, block, t, is_wanted(block, t) ? steps : 0));
        }
        return;
    }
    NO_UNROLL
    for (uint number = GROUP; number < tiles; number += GROUPS) {
        tile t = tile_at(block, number);
        tile_panels panels = panels_of(a, b, block, t, is_wanted(block, t) ? steps : 0);
        mma_sum sums[SUMS];
#if FORMAT == AS_RESIDUES
        multiply_tile(&ring, panels, sums);
        store_residues(scratch + (long)number * (SUMS / 4 * SUM_ITEMS),
                       &plan->moduli[t.matrix / block->matrices], sums);
#else
        target to = target_of(START(c), &maps, t, VALUE(alpha), VALUE(beta));
        if (!is_zero(to.beta))
            prefetch_target(&to, &maps);
        multiply_tile(&ring, panels, sums);
        store_sums(&to, &maps, sums);
#endif
    }
}
