/* The sweeps of lib/solvers/problem.h. A group takes tiles of ITEMS x DEPTH elements in turn, and
 * runs every step on one tile before the next, so a vector crosses the memory bus once however
 * often it is named. Each group sums its parts of the dot products in local memory. One group then
 * adds those up, in a fixed order, and runs the program. */
#include "cl/linalg/arithmetic.cl"

enum { STEPS = 3, DOTS = 2, OPERANDS = 3 * STEPS + 2 * DOTS, INSTRUCTIONS = 20 };
enum { STOP, DOT };
enum { STEP_ADD, STEP_SCALE, STEP_SHRINK, STEP_TIMES, STEP_INVERT };
enum { SET, MOVE, NEGATE, ROOT, MULTIPLY, DIVIDE, IF_AT_MOST, IF_ZERO, IF_OPPOSED, UNLESS_FINITE };
enum { CONVERGED = 0, BREAKDOWN = 3, NOT_FINITE = 4 }; /* weft_krylov_outcome */

typedef struct {
    int kind, to, a, scalar, b;
} vector_step;

typedef struct {
    uchar opcode, to, a, b;
} instruction;

typedef struct {
    int step_count, dot_count, instruction_count;
    vector_step steps[STEPS];
    int dots[DOTS][2];
    instruction program[INSTRUCTIONS];
} sweep;

typedef struct {
    long at[OPERANDS];
} offsets;

/* Work-item 0 gets the sums over the group. */
DEVICE void sum_group(local T *parts, bool wanted, T *sums)
{
    NO_UNROLL
    for (int others = wanted ? ITEMS / 2 : 0; others > 0; others /= 2) {
        UNROLL
        for (int d = 0; d < DOTS; d++)
            parts[d * ITEMS + ITEM] = sums[d];
        sync_group();
        UNROLL
        for (int d = 0; d < DOTS; d++)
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
    load_tile(first, kind == STEP_ADD || kind == STEP_TIMES ? left : 0, a);
    load_tile(second, left, b);
    if (kind == STEP_ADD || kind == STEP_SCALE || kind == STEP_TIMES) {
        UNROLL
        for (int i = 0; i < DEPTH; i++)
            b[i] = kind == STEP_TIMES ? multiply(a[i], b[i]) : multiply_add(scalar, b[i], a[i]);
    } else {
        UNROLL
        for (int i = 0; i < DEPTH; i++) {
            T above = kind == STEP_INVERT ? ONE : b[i], below = kind == STEP_INVERT ? b[i] : scalar;
            b[i] = !is_zero(below) ? quotient(above, below) : kind == STEP_INVERT ? ONE : ZERO;
        }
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
                   sweep s, global const T *registers, global T *partials)
{
    global T *v[OPERANDS] = {to0, a0, b0, to1, a1, b1, to2, a2, b2, left0, right0, left1, right1};
#define OPERAND(i) (v[i] + o.at[i] + at)
    SHARED T parts[DOTS * ITEMS];
    T sums[DOTS] = {ZERO, ZERO};
    long end = is_zero(registers[STOP]) ? length : 0;
    NO_UNROLL
    for (long at = (long)GROUP * ITEMS * DEPTH + ITEM; at < end;
         at += (long)GROUPS * ITEMS * DEPTH) {
        int left = (int)min(end - at, (long)ITEMS * DEPTH);
        UNROLL
        for (int i = 0; i < STEPS; i++)
            if (i < s.step_count)
                run_step(s.steps[i].kind, OPERAND(3 * i), OPERAND(3 * i + 1),
                         registers[s.steps[i].scalar], OPERAND(3 * i + 2), left);
        UNROLL
        for (int d = 0; d < DOTS; d++)
            if (d < s.dot_count) {
                T a[DEPTH], b[DEPTH], sum = ZERO;
                load_tile(OPERAND(3 * STEPS + 2 * d), left, a);
                load_tile(OPERAND(3 * STEPS + 2 * d + 1), left, b);
                UNROLL
                for (int i = 0; i < DEPTH; i++)
                    sum = multiply_add(conjugate(a[i]), b[i], sum);
                sums[d] += sum;
            }
    }
    sum_group(parts, s.dot_count > 0, sums);
    UNROLL
    for (int d = 0; d < DOTS; d++)
        if (ITEM == 0 && d < s.dot_count)
            partials[d * GROUPS + GROUP] = sums[d];
}

/* Returns 0, or what the program stops with. */
DEVICE int execute(instruction i, global T *registers)
{
    T a = i.opcode == SET ? make_T(i.a, 0) : registers[i.a], b = registers[i.b];
    real x = real_part(a), y = real_part(b);
    switch (i.opcode) {
    case IF_AT_MOST:
        return x <= y ? 1 + CONVERGED : 0;
    case IF_ZERO:
        return is_zero(a) ? 1 + BREAKDOWN : 0;
    case IF_OPPOSED:
        return (x < 0 && y > 0) || (x > 0 && y < 0) ? 1 + BREAKDOWN : 0;
    case UNLESS_FINITE:
        return isfinite(x) && isfinite(imag_part(a)) ? 0 : 1 + NOT_FINITE;
    }
    registers[i.to] = i.opcode == NEGATE     ? -a
                      : i.opcode == ROOT     ? make_T(sqrt(x), 0)
                      : i.opcode == MULTIPLY ? multiply(a, b)
                      : i.opcode != DIVIDE   ? a
                      : is_zero(b)           ? ZERO
                                             : quotient(a, b);
    return 0;
}

KERNEL(ITEMS)
void settle(sweep s, global T *registers, global const T *partials, int count)
{
    SHARED T parts[DOTS * ITEMS];
    T sums[DOTS] = {ZERO, ZERO};
    UNROLL
    for (int d = 0; d < DOTS; d++)
        for (int i = ITEM; i < count && d < s.dot_count; i += ITEMS)
            sums[d] += partials[d * count + i];
    sum_group(parts, true, sums);
    if (ITEM != 0 || !is_zero(registers[STOP]))
        return;
    UNROLL
    for (int d = 0; d < DOTS; d++)
        if (d < s.dot_count)
            registers[DOT + d] = sums[d];
    int stop = 0;
    for (int i = 0; i < s.instruction_count && stop == 0; i++)
        stop = execute(s.program[i], registers);
    registers[STOP] = make_T(stop, 0);
}
