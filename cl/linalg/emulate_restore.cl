/* From the residues of an emulated product to c, by the Chinese remainder theorem. A work-item has
 * one word of each plane: four sums that its namesake in packed_product.cl held.
 *
 * A sum is that of its residues times their weights, less a multiple of the moduli's product. Those
 * are in chunks of 40 bits, so doubles hold every term exactly, and only the last step rounds. */
#define PAIRS_AT_ONCE 2
#include "cl/linalg/packed_target.cl"

#define WORDS (SUMS / 4)

DEVICE double join_chunks(const double *chunks)
{
    double sum = chunks[CHUNKS - 1];
    UNROLL_FOR_GPU
    for (int c = CHUNKS - 2; c >= 0; c--)
        sum = fma(sum, 0x1p40, chunks[c]);
    return sum;
}

DEVICE int exponent_of(global const line_survey *surveys, const packed_block *block, int side,
                       uint matrix, long line)
{
    long lines = block->lines[side];
    return surveys[(block->first_matrix + matrix) * lines + min(line, lines - 1)].exponent;
}

KERNEL(SUM_ITEMS)
void restore_sums(global const uint *residues, SCALAR(T, alpha), SCALAR(T, beta), ARRAY(T, c),
                  target_maps maps, global const emulation *plan, global const line_survey *rows,
                  global const line_survey *columns)
{
    const packed_block *block = &maps.block;
    tile t = tile_at(block, (uint)GROUP / WORDS);
    int count = plan->count, first = (uint)GROUP % WORDS * 4;
    if (count == 0 || !is_wanted(block, t))
        return;

    uint words[MOST_MODULI];
    long plane = (long)block->matrices * tiles_of_matrix(block) * (WORDS * SUM_ITEMS);
    UNROLL_FOR_GPU
    for (int m = 0; m < MOST_MODULI; m++)
        words[m] = m < FEWEST_MODULI || m < count
                       ? residues[m * plane + (long)GROUP * SUM_ITEMS + ITEM]
                       : 0;
    double chunks[4][CHUNKS] = {{0}};
    UNROLL_FOR_GPU
    for (int m = 0; m < MOST_MODULI; m++) {
        if (m >= FEWEST_MODULI && m >= count)
            break;
        UNROLL_FOR_GPU
        for (int i = 0; i < 4 * CHUNKS; i++)
            chunks[i / CHUNKS][i % CHUNKS] =
                fma((double)(words[m] >> i / CHUNKS * 8 & 255), plan->moduli[m].weight[i % CHUNKS],
                    chunks[i / CHUNKS][i % CHUNKS]);
    }

    target to = target_of(START(c), &maps, t, VALUE(alpha), VALUE(beta));
    double sums[4];
    UNROLL_FOR_GPU
    for (int i = 0; i < 4; i++) {
        double multiple = rint(join_chunks(chunks[i]) * plan->inverse);
        UNROLL_FOR_GPU
        for (int c = 0; c < CHUNKS; c++)
            chunks[i][c] = fma(-multiple, plan->product[c], chunks[i][c]);
        int shift =
            exponent_of(rows, block, GEMM_A, t.matrix, to.row + sum_row(first + i)) +
            exponent_of(columns, block, GEMM_B, t.matrix, to.column + sum_column(first + i));
        sums[i] = ldexp(join_chunks(chunks[i]), shift - plan->bits[GEMM_A] - plan->bits[GEMM_B]);
    }
    update_pairs(&to, &maps, first, sums);
}
