/* The operand SIDE of a product, read as lines of real numbers: rows of a, or columns of b.
 *
 * A complex product is a real one with twice the steps and twice the columns. An element of a is
 * the two steps (re, im). One of b is (re, -im) in one column and (im, re) in the next, and so
 * those two columns of the result are the parts of an element of c. */
#include "cl/linalg/gemm_index.cl"
#include "cl/linalg/packed_shared.h"

DEFINE_MAP(outer_map, OUTER_RANK)
DEFINE_MAP(depth_map, DEPTH_RANK)

#if IS_COMPLEX
typedef real number;
#else
typedef operand number;
#endif
#define NUMBER_BYTES (OPERAND_BYTES >> IS_COMPLEX)

typedef struct {
    packed_block block;
    outer_map batch, lines;
    depth_map depth;
} source_maps;

DEVICE global const operand *source_matrix(global const operand *start, const source_maps *maps,
                                           long matrix)
{
    offset at[GEMM_STRIDES];
    outer_map_offsets(&maps->batch, (offset)matrix, at);
    return start + at[SIDE];
}

DEVICE global const operand *source_element(global const operand *matrix, const source_maps *maps,
                                            offset line, offset step)
{
    offset of_line[GEMM_STRIDES], of_step[GEMM_STRIDES];
    outer_map_offsets(&maps->lines, line >> (SIDE == GEMM_B ? IS_COMPLEX : 0), of_line);
    depth_map_offsets(&maps->depth, step >> IS_COMPLEX, of_step);
    return matrix + (of_line[SIDE] + of_step[SIDE]);
}

DEVICE bool source_has(const source_maps *maps, offset line, offset step)
{
    return line < (offset)maps->block.lines[SIDE] && step < (offset)maps->block.depth;
}

/* Zero past the ends. */
DEVICE number source_number(global const operand *matrix, const source_maps *maps, offset line,
                            offset step)
{
    int of_line = SIDE == GEMM_B ? line & IS_COMPLEX : 0;
    int part = IS_COMPLEX ? of_line ^ (step & 1) : 0;
    number x = 0;
    if (source_has(maps, line, step))
        x = ((global const number *)source_element(matrix, maps, line, step))[part];
    return part && maps->block.conjugated[SIDE] != (SIDE == GEMM_B && !of_line) ? -x : x;
}
