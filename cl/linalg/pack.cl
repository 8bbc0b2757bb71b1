/* Copies an operand into panels of some FORMAT.
 *
 * A group owns LINES lines of one panel. It reads them into local memory in the operand's own
 * ORDER, in runs of RUN numbers. Then each 32 work-items write a line, a word apiece. A
 * word of residues holds steps that lie 32 apart, which keeps the reads of their doubles free of
 * bank conflicts; the order of the steps does not matter, as both operands have the same. */
#include "cl/linalg/packed_source.cl"
#include "cl/shim/tf32.cl"

#define DEPTH PANEL_DEPTH(FORMAT)
#define PITCH (DEPTH + (NUMBER_BYTES < 4 ? 4 / NUMBER_BYTES : 1)) /* an odd count of words */
#define RUNS (LINES * DEPTH / RUN / ITEMS)                        /* of a work-item */
#define ACROSS (LINES < 32 ? LINES : 32) /* lines that a warp reads, where those are dense */
#define OWN_LINES (LINES * PANEL_WORDS / ITEMS)
#define OWN_LINE(i) (ITEM / PANEL_WORDS + (i) * (ITEMS / PANEL_WORDS))
#define OWN_WORD (ITEM % PANEL_WORDS)

typedef union {
#if RUN > 1
    uint4 bits;
    uint words[4];
#endif
    number at[RUN];
} run;

/* Small numbers come out of words, or the compiler makes the run an integer of 128 bits. */
DEVICE number number_of_run(const run *r, int i)
{
#if RUN > 4
    return (number)(r->words[i / (RUN / 4)] >> i % (RUN / 4) * 8 * NUMBER_BYTES);
#else
    return r->at[i];
#endif
}

DEVICE void locate_run(int i, int *line, int *step)
{
    uint first = (ITEM + i * ITEMS) * RUN;
    bool along_depth = ORDER == WF_ALONG_DEPTH;
    *line = along_depth ? first / DEPTH : first % ACROSS + first / (ACROSS * DEPTH) * ACROSS;
    *step = along_depth ? first % DEPTH : first / ACROSS % DEPTH;
}

DEVICE void read_lines(global const operand *matrix, const source_maps *maps, offset first_line,
                       offset first_step, local number (*lines)[PITCH])
{
    run runs[RUNS];
    int line, step;
    UNROLL_FOR_GPU
    for (int i = 0; i < RUNS; i++) {
        locate_run(i, &line, &step);
#if RUN > 1
        runs[i].bits = make_uint4(0, 0, 0, 0);
        if (source_has(maps, first_line + line, first_step + step))
            runs[i].bits = *(global const uint4 *)source_element(matrix, maps, first_line + line,
                                                                 first_step + step);
#else
        runs[i].at[0] = source_number(matrix, maps, first_line + line, first_step + step);
#endif
    }
    UNROLL_FOR_GPU
    for (int i = 0; i < RUNS * RUN; i++) {
        locate_run(i / RUN, &line, &step);
        *(ORDER == WF_ALONG_DEPTH ? &lines[line][step + i % RUN] : &lines[line + i % RUN][step]) =
            number_of_run(&runs[i / RUN], i % RUN);
    }
}

#if FORMAT == AS_RESIDUES

/* A float under 2^22 plus this is rounded to an integer, which stands in its low bits. */
#define ROUNDER 0x1.8p23f

/* The integer nearest to x, as signed digits of 16 bits, the lowest first. */
DEVICE void split_limbs(double x, float *limbs)
{
    UNROLL_FOR_GPU
    for (int j = LIMBS - 1; j >= 0; j--) {
        double digit = rint(x * as_double((long)(1023 - 16 * j) << 52));
        x = fma(digit, -as_double((long)(1023 + 16 * j) << 52), x);
        limbs[j] = (float)digit;
    }
}

/* The residue nearest to zero, as a byte. Every sum is an integer under 2^24, and so is exact. */
DEVICE uint residue_of(const float *limbs, global const modulus_entry *m)
{
    float sum = limbs[0];
    UNROLL_FOR_GPU
    for (int j = 1; j < LIMBS; j++)
        sum = fma(limbs[j], m->limb_residues[j], sum);
    float multiple = fma(sum, m->inverse, ROUNDER) - ROUNDER;
    return as_uint(fma(multiple, -m->size, sum) + ROUNDER) & 255;
}

#else

DEVICE uint word_of(local const number *line)
{
#if FORMAT == AS_TF32
    return as_uint(tf32_nearest(line[OWN_WORD]));
#elif FORMAT == AS_SPLIT
    float x = line[OWN_WORD / (2 * SLICE_WORDS) * SLICE_WORDS + OWN_WORD % SLICE_WORDS];
    return as_uint(OWN_WORD / SLICE_WORDS % 2 ? tf32_nearest(x - tf32_head(x)) : tf32_head(x));
#else
    uint word = 0;
    UNROLL_FOR_GPU
    for (int j = 0; j < 4 / NUMBER_BYTES; j++)
        word |= (line[OWN_WORD * (4 / NUMBER_BYTES) + j] & ((1U << 8 * NUMBER_BYTES) - 1))
                << 8 * NUMBER_BYTES * j;
    return word;
#endif
}

#endif

KERNEL(ITEMS)
void pack_panels(ARRAY(const operand, source), global uint *panels, source_maps maps,
                 global const emulation *plan, global const line_survey *surveys)
{
    SHARED number lines[LINES][PITCH];
    const packed_block *block = &maps.block;
    /* Neighbouring groups read neighbouring memory. */
    uint parts = block->line_panels[SIDE] * (PANEL_LINES / LINES), steps = block->depth_panels;
    uint in_matrix = (uint)GROUP % (parts * steps), matrix = (uint)GROUP / (parts * steps);
    uint part = ORDER == WF_ALONG_DEPTH ? in_matrix / steps : in_matrix % parts;
    uint step = ORDER == WF_ALONG_DEPTH ? in_matrix % steps : in_matrix / parts;
    offset first_line = (offset)block->first_line[SIDE] + part * LINES;
    if (FORMAT == AS_RESIDUES && plan->count == 0)
        return;
    read_lines(source_matrix(START(source), &maps, block->first_matrix + matrix), &maps, first_line,
               (offset)block->first_step + step * DEPTH, lines);
    sync_group();

    long panel =
        ((long)matrix * block->line_panels[SIDE] + part * LINES / PANEL_LINES) * steps + step;
    global uint *to = panels + panel * PANEL_SIZE + part * LINES % PANEL_LINES * PANEL_WORDS;
#if FORMAT == AS_RESIDUES
    float limbs[OWN_LINES][4][LIMBS];
    surveys += (block->first_matrix + matrix) * block->lines[SIDE];
    UNROLL_FOR_GPU
    for (int i = 0; i < OWN_LINES; i++) {
        long line = min((long)first_line + OWN_LINE(i), block->lines[SIDE] - 1);
        int shift = plan->bits[SIDE] - surveys[line].exponent;
        UNROLL_FOR_GPU
        for (int j = 0; j < 4; j++)
            split_limbs(ldexp(lines[OWN_LINE(i)][OWN_WORD + j * PANEL_WORDS], shift), limbs[i][j]);
    }
    long plane = (long)block->matrices * block->line_panels[SIDE] * steps * PANEL_SIZE;
    NO_UNROLL
    for (int m = 0, count = plan->count; m < count; m++, to += plane) {
        uint words[OWN_LINES] = {0};
        UNROLL_FOR_GPU
        for (int i = 0; i < OWN_LINES * 4; i++)
            words[i / 4] |= residue_of(limbs[i / 4][i % 4], &plan->moduli[m]) << i % 4 * 8;
        UNROLL_FOR_GPU
        for (int i = 0; i < OWN_LINES; i++)
            to[PLACE_IN_PANEL(OWN_LINE(i), OWN_WORD)] = words[i];
    }
#else
    UNROLL_FOR_GPU
    for (int i = 0; i < OWN_LINES; i++)
        to[PLACE_IN_PANEL(OWN_LINE(i), OWN_WORD)] = word_of(lines[OWN_LINE(i)]);
#endif
}
