/* The sweeps of lib/solvers/problem.h. A group takes tiles of ITEMS x DEPTH elements in turn, and
 * runs every step on one tile before the next, so a vector crosses the memory bus once however
 * often it is named. Each group sums its parts of the dot products in local memory. One group then
 * adds those up, in a fixed order, and evaluates the formula. */
#include "cl/linalg/arithmetic.cl"
#include "lib/solvers/scalars_shared.h"

#define TYPED(name) name
#include "lib/solvers/scalars.inc"

typedef struct {
    long at[WF_SWEEP_OPERANDS];
} offsets;

/* Work-item 0 gets the sums over the group. */
DEVICE void sum_group(local T *parts, bool wanted, T *sums)
{
    NO_UNROLL
    for (int others = wanted ? ITEMS / 2 : 0; others > 0; others /= 2) {
        UNROLL
        for (int d = 0; d < WF_SWEEP_DOTS; d++)
            parts[d * ITEMS + ITEM] = sums[d];
        sync_group();
        UNROLL
        for (int d = 0; d < WF_SWEEP_DOTS; d++)
            sums[d] += ITEM < others ? parts[d * ITEMS + ITEM + others] : ZERO;
        sync_group();
    }
}

/* A work-item's elements of a tile are ITEMS apart, and `left` says how many lie ahead of it. */
DEVICE void load_tile(global const T *from, int left, T *values)
{
    UNROLL
    for (int i = 0; i < DEPTH; i++)
        values[i] = i * ITEMS < left ? from[i * ITEMS] : ZERO;
}

DEVICE void run_step(int kind, global T *to, global const T *first, T scalar,
                     global const T *second, int left)
{
    T a[DEPTH], b[DEPTH];
    load_tile(first, kind == WF_STEP_ADD || kind == WF_STEP_TIMES ? left : 0, a);
    load_tile(second, left, b);
    if (kind == WF_STEP_ADD || kind == WF_STEP_SCALE || kind == WF_STEP_TIMES) {
        UNROLL
        for (int i = 0; i < DEPTH; i++)
            b[i] = kind == WF_STEP_TIMES ? multiply(a[i], b[i]) : multiply_add(scalar, b[i], a[i]);
    } else {
        UNROLL
        for (int i = 0; i < DEPTH; i++)
            b[i] = is_zero(scalar) ? ZERO : b[i] / real_part(scalar);
    }
    UNROLL
    for (int i = 0; i < DEPTH; i++)
        if (i * ITEMS < left)
            to[i * ITEMS] = b[i];
}

#define STEP_VECTORS(i) global T *to##i, global T *a##i, global T *b##i

/* The launcher looks the vectors up: three for each step, and then two for each dot product. */
KERNEL(ITEMS)
void sweep_vectors(STEP_VECTORS(0), STEP_VECTORS(1), STEP_VECTORS(2), global T *left0,
                   global T *right0, global T *left1, global T *right1, offsets o, long length,
                   wf_sweep s, global const T *registers, global T *partials)
{
    global T *v[WF_SWEEP_OPERANDS] = {to0, a0, b0,    to1,    a1,    b1,    to2,
                                      a2,  b2, left0, right0, left1, right1};
#define OPERAND(i) (v[i] + o.at[i] + at)
    SHARED T parts[WF_SWEEP_DOTS * ITEMS];
    T sums[WF_SWEEP_DOTS] = {ZERO, ZERO};
    long end = is_zero(registers[WF_STOP]) ? length : 0;
    NO_UNROLL
    for (long at = (long)GROUP * ITEMS * DEPTH + ITEM; at < end;
         at += (long)GROUPS * ITEMS * DEPTH) {
        int left = (int)min(end - at, (long)ITEMS * DEPTH);
        UNROLL
        for (int i = 0; i < WF_SWEEP_STEPS; i++)
            if (i < s.step_count)
                run_step(s.steps[i].kind, OPERAND(3 * i), OPERAND(3 * i + 1),
                         registers[s.steps[i].scalar], OPERAND(3 * i + 2), left);
        UNROLL
        for (int d = 0; d < WF_SWEEP_DOTS; d++)
            if (d < s.dot_count) {
                T a[DEPTH], b[DEPTH], sum = ZERO;
                load_tile(OPERAND(3 * WF_SWEEP_STEPS + 2 * d), left, a);
                load_tile(OPERAND(3 * WF_SWEEP_STEPS + 2 * d + 1), left, b);
                UNROLL
                for (int i = 0; i < DEPTH; i++)
                    sum = multiply_add(conjugate(a[i]), b[i], sum);
                sums[d] += sum;
            }
    }
    sum_group(parts, s.dot_count > 0, sums);
    UNROLL
    for (int d = 0; d < WF_SWEEP_DOTS; d++)
        if (ITEM == 0 && d < s.dot_count)
            partials[d * GROUPS + GROUP] = sums[d];
}

KERNEL(ITEMS)
void settle(wf_sweep s, global T *registers, global const T *partials, int count)
{
    SHARED T parts[WF_SWEEP_DOTS * ITEMS];
    T sums[WF_SWEEP_DOTS] = {ZERO, ZERO};
    UNROLL
    for (int d = 0; d < WF_SWEEP_DOTS; d++)
        for (int i = ITEM; i < count && d < s.dot_count; i += ITEMS)
            sums[d] += partials[d * count + i];
    sum_group(parts, true, sums);
    if (ITEM != 0 || !is_zero(registers[WF_STOP]))
        return;
    UNROLL
    for (int d = 0; d < WF_SWEEP_DOTS; d++)
        if (d < s.dot_count)
            registers[WF_DOT + d] = sums[d];
    T second = registers[s.formula_dots > 1 ? WF_SECOND_DOT : WF_DOT];
    registers[WF_STOP] = make_T(evaluate(s.formula, registers, registers[WF_DOT], second), 0);
}
