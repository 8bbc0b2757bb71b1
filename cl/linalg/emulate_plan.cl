/* Chooses the moduli of an emulated product, from the surveys of its lines. It is one group.
 *
 * A line is scaled to a 2-norm under 2^bits and rounded to integers. By Cauchy and Schwarz every
 * sum is then under 2^(bits of a + bits of b), which the moduli's product must hold. The rounding
 * of each operand may cost k 2^-55 |a| |b| in a sum of k steps. Either of two conditions assures
 * that:
 *
 * - It is as small beside every single element. That suits sparse and triangular matrices.
 * - It is as small beside the whole sum. Two lines are both nonzero at `shared` steps or more, and
 *   a sum is no less than its count times its terms' geometric mean. That is a product of what each
 *   line gives alone, and a few tiny elements hardly move it. */
#include "cl/linalg/arithmetic.cl"
#include "cl/linalg/packed_shared.h"

/* The largest that fit a byte and have no common factor. */
TABLE int moduli[MOST_MODULI] = {256, 255, 253, 251, 247, 241, 239, 233, 229, 227,
                                 223, 217, 211, 199, 197, 193, 191, 181, 179, 173};

#define MOST_BITS (16 * LIMBS - 2)
#define CHUNK_BITS 40
#define SHORTEST_SUM 4 /* under which the last roundings alone would pass the bound */
#define MARGIN 0.05f   /* in bits, for the roundings in this file */

DEVICE line_survey worse(line_survey a, line_survey b)
{
    line_survey both = {0, max(a.zeros, b.zeros), fmax(a.drops, b.drops),
                        fmax(a.mean_drop, b.mean_drop), fmax(a.last_drop, b.last_drop)};
    return both;
}

DEVICE line_survey worst_of(global const line_survey *lines, long count, local line_survey *of_item)
{
    line_survey worst = {0, 0, 0, 0, 0};
    UNROLL_BY_4
    for (long i = ITEM; i < count; i += ITEMS)
        worst = worse(worst, lines[i]);
    of_item[ITEM] = worst;
    sync_group();
    UNROLL_BY_4
    for (int item = 0; item < ITEMS; item++)
        worst = worse(worst, of_item[item]);
    return worst;
}

/* The bits that the lines of `own` need; over MOST_BITS where none would do. */
DEVICE int bits_needed(line_survey own, line_survey other, int depth)
{
    float k = depth, bits = 54 + own.last_drop - log2(k);
    int shared = depth - own.zeros - other.zeros;
    if (shared > 0) {
        float drop = own.mean_drop + other.mean_drop +
                     (own.drops + other.drops) * ((depth - shared) / k / shared);
        bits = fmin(bits, 54 + drop - log2(shared * sqrt(k)));
    }
    return (int)ceil(fmin(bits + MARGIN, MOST_BITS + 1.0f));
}

/* The fewest moduli that suffice, or 0. The bits that they have to spare are shared out. */
DEVICE int choose_count(int most, int *bits)
{
    float room = -1 - MARGIN; /* one bit is the sign's */
    for (int count = 1; count <= most && max(bits[0], bits[1]) <= MOST_BITS; count++) {
        room += log2((float)moduli[count - 1]);
        int all = (int)room;
        if (count >= FEWEST_MODULI && all >= bits[0] + bits[1]) {
            bits[0] = min(max(all / 2, bits[0]), all - bits[1]);
            bits[1] = all - bits[0];
            return count;
        }
    }
    return 0;
}

/* factor times the first `count` moduli but number `omitted`. */
DEVICE void multiply_moduli(int factor, int count, int omitted, global double *chunks)
{
    ulong digits[CHUNKS] = {(ulong)factor};
    for (int i = 0; i < count; i++) {
        ulong carry = 0;
        UNROLL
        for (int c = 0; c < CHUNKS; c++, carry >>= CHUNK_BITS) {
            carry += digits[c] * (i == omitted ? 1 : moduli[i]);
            digits[c] = carry & ((1UL << CHUNK_BITS) - 1);
        }
    }
    UNROLL
    for (int c = 0; c < CHUNKS; c++)
        chunks[c] = (double)digits[c];
}

DEVICE void fill_entry(int number, int count, global modulus_entry *entry)
{
    int m = moduli[number], others = 1, inverse = 1;
    for (int i = 0; i < count; i++)
        others = i == number ? others : others * moduli[i] % m;
    for (int product = others; product != 1; inverse++)
        product += product + others < m ? others : others - m;
    multiply_moduli(inverse, count, number, entry->weight);
    entry->size = m;
    entry->inverse = (float)(1.0 / m);
    for (int j = 0, power = 1; j < LIMBS; j++, power = (power << 16) % m)
        entry->limb_residues[j] = 2 * power > m ? power - m : power;
    entry->whole = m;
    entry->bias = ((1 << 30) / m + 1) * m;
    entry->multiplier = (uint)(((1UL << 39) + m - 1) / m);
}

/* `scalars` gets the alpha and the beta of the plain product, which leave c as it is if the
 * emulation runs. */
KERNEL(ITEMS)
void plan_emulation(global const line_survey *rows, long row_count,
                    global const line_survey *columns, long column_count, int depth, int most,
                    SCALAR(T, alpha), SCALAR(T, beta), global emulation *plan, global T *scalars)
{
    SHARED line_survey of_item[2][ITEMS];
    line_survey a = worst_of(rows, row_count, of_item[0]);
    line_survey b = worst_of(columns, column_count, of_item[1]);
    int bits[2] = {bits_needed(a, b, depth), bits_needed(b, a, depth)};
    int count = depth < SHORTEST_SUM || is_zero(VALUE(alpha)) ? 0 : choose_count(most, bits);
    if (ITEM < count)
        fill_entry(ITEM, count, &plan->moduli[ITEM]);
    if (ITEM != ITEMS - 1)
        return;
    multiply_moduli(1, count, -1, plan->product);
    double product = 1;
    for (int i = 0; i < count; i++)
        product *= moduli[i];
    plan->inverse = 1 / product;
    plan->count = count;
    plan->bits[GEMM_A] = bits[0];
    plan->bits[GEMM_B] = bits[1];
    scalars[0] = count > 0 ? ZERO : VALUE(alpha);
    scalars[1] = count > 0 ? ONE : VALUE(beta);
}
