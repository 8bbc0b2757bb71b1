/* Products that reuse too little for tiles to pay: dot products, matrices times vectors, outer and
 * elementwise products, and the sum of a product's split-K slices.
 *
 * Each element of c is a dot product. A subgroup takes one, or one split-K slice of it, and reads
 * straight from global memory. Where the operands are dense along the sum, its members are
 * neighbours; otherwise neighbours belong to neighbouring elements of c. A subgroup has EACH
 * elements under way at once, and adds up its members' sums in local memory.
 *
 * Where a is aligned, it is read in packs. Each step of the sum then stands for a pack of steps, or
 * each output for a pack of outputs.
 *
 * With SCALES_TERMS, alpha's power of two goes into each term, and only the rest into the sum. */
#include "cl/linalg/gemm_index.cl"

DEFINE_MAP(output_map, OUTPUT_RANK)
DEFINE_MAP(depth_map, DEPTH_RANK)

#define RUN (PACKED ? PACK : 1)                      /* elements of a in one load */
#define SUMS (PACKED == PACKS_OF_OUTPUTS ? PACK : 1) /* of one output */
#define AHEAD (LOADS / EACH)                         /* steps of the sum that are loaded together */

typedef struct {
    offset in_a, in_b, in_c;
    bool wanted;
    T sums[SUMS];
} output;

typedef struct {
    pack a[LOADS], b[LOADS];
} terms;

DEVICE pack load_run(global const operand *from, bool packed, bool wanted)
{
    pack run;
    UNROLL
    for (int i = 0; i < RUN; i++)
        run.at[i] = ZERO;
    if (wanted && packed)
        run = load_pack((global const T *)from);
    else if (wanted)
        run.at[0] = load_operand(from);
    return run;
}

/* Loads AHEAD steps, `stride` apart from `first`, for each of the outputs. Past the end they are 0.
 */
DEVICE void load_terms(terms *to, const output *own, global const operand *a,
                       global const operand *b, const depth_map *depth, offset first, int stride,
                       offset end)
{
    UNROLL
    for (int i = 0; i < LOADS; i++) {
        offset step = first + i / EACH * stride, at[GEMM_STRIDES];
        depth_map_offsets(depth, step, at);
        to->a[i] = load_run(a + (own[i % EACH].in_a + at[GEMM_A]), PACKED, step < end);
        to->b[i] = load_run(b + (own[i % EACH].in_b + at[GEMM_B]), PACKED == PACKS_OF_STEPS,
                            HAS_B && step < end);
    }
}

DEVICE void add_terms(output *own, const terms *from, const dots_plan *plan, real power)
{
    UNROLL
    for (int n = 0; n < LOADS * RUN; n++) {
        int i = n / RUN, j = n % RUN;
        T x = conjugate_if(plan->conjugate_a, from->a[i].at[j]);
        T y = conjugate_if(plan->conjugate_b, from->b[i].at[PACKED == PACKS_OF_STEPS ? j : 0]);
        T *sum = &own[i % EACH].sums[j % SUMS];
#if SCALES_TERMS
        *sum = HAS_B ? add_scaled_term(power, x, y, *sum) : *sum + x * power;
#else
        *sum = HAS_B ? multiply_add(x, y, *sum) : *sum + x;
#endif
    }
}

/* All loads of c come before the first store, so that they are in flight together. */
DEVICE void store_outputs(global T *c, const output *own, offset pack_stride, T alpha, T beta)
{
    T old[EACH * SUMS];
    UNROLL
    for (int n = 0; n < EACH * SUMS; n++)
        old[n] = own[n / SUMS].wanted && !is_zero(beta)
                     ? c[own[n / SUMS].in_c + n % SUMS * pack_stride]
                     : ZERO;
    UNROLL
    for (int n = 0; n < EACH * SUMS; n++)
        if (own[n / SUMS].wanted)
            c[own[n / SUMS].in_c + n % SUMS * pack_stride] =
                scale(alpha, own[n / SUMS].sums[n % SUMS]) + scale(beta, old[n]);
}

/* Leaves a subgroup's totals with its first member. Members are `spacing` work-items apart. No cell
 * of `partial` is written twice, so one barrier a round is enough. */
DEVICE void join_members(output *own, local T *partial, int member, int members, int spacing)
{
    for (int apart = members / 2; apart > 0; apart /= 2) {
        UNROLL
        for (int n = 0; n < EACH * SUMS; n++)
            if (member >= apart && member < 2 * apart)
                partial[n * ITEMS + ITEM] = own[n / SUMS].sums[n % SUMS];
        sync_group();
        UNROLL
        for (int n = 0; n < EACH * SUMS; n++)
            if (member < apart)
                own[n / SUMS].sums[n % SUMS] += partial[n * ITEMS + ITEM + apart * spacing];
    }
}

KERNEL(ITEMS)
void gemm_dots(SCALAR(T, alpha), ARRAY(const operand, a), ARRAY(const operand, b), SCALAR(T, beta),
               ARRAY(T, c), dots_plan plan, output_map outputs, depth_map depth)
{
    SHARED T partial[EACH * SUMS * ITEMS];
    int members = 1 << plan.subgroup_bits, subgroups = ITEMS >> plan.subgroup_bits;
    int member = plan.members_adjoin ? ITEM & (members - 1) : (ITEM << plan.subgroup_bits) / ITEMS;
    int subgroup = plan.members_adjoin ? ITEM >> plan.subgroup_bits : ITEM & (subgroups - 1);
    uint slice = (uint)GROUP % plan.slices;
    offset first = (offset)((uint)GROUP / plan.slices) * subgroups * EACH + subgroup;

    output own[EACH];
    UNROLL
    for (int i = 0; i < EACH; i++) {
        offset number = first + i * subgroups, at[GEMM_STRIDES];
        output_map_offsets(&outputs, min(number, (offset)plan.outputs - 1), at);
        output located = {at[GEMM_A], at[GEMM_B], at[GEMM_C],
                          number < (offset)plan.outputs && at[GEMM_TALLY] >= 0};
        own[i] = located;
    }

    global const operand *a = START(a), *b = START(b);
    SETTLE_POINTER(a);
    SETTLE_POINTER(b);

    T alpha = VALUE(alpha), beta = VALUE(beta);
    real power = 1;
#if SCALES_TERMS
    power = power_of_factor(alpha);
    alpha = alpha / power;
#endif

    /* Terms are loaded in one pass of the loop and added in the next. A compiler would otherwise
     * save registers by waiting for each load in turn. */
    offset step = slice * plan.slice + member;
    offset end = is_zero(alpha) ? 0 : min((slice + 1) * plan.slice, plan.depth);
    terms loaded;
    load_terms(&loaded, own, a, b, &depth, step, members, end);
    NO_UNROLL
    for (step += AHEAD * members; step < end; step += AHEAD * members) {
        add_terms(own, &loaded, &plan, power);
        load_terms(&loaded, own, a, b, &depth, step, members, end);
    }
    add_terms(own, &loaded, &plan, power);

    join_members(own, partial, member, members, plan.members_adjoin ? 1 : subgroups);
    if (member == 0)
        store_outputs(START(c) + slice * plan.slice_stride, own, plan.pack_stride, alpha, beta);
}
