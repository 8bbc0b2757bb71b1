/* What the stencil kernels share: their operands, the boundary rules and the fused update. They
 * solve the stencil_problem of lib/stencil/problem.h; cl/stencil/grid.c is the other half. */
#include "cl/shim/types.cl"
#include "cl/stencil/shared.h"

enum { Z, Y, X, BATCH };
enum { CONSTANT, WRAP, CLAMP, REFLECT, MIRROR, PADDED };
#define KIND(operand) (KINDS >> 2 * (operand)&3)

#if WIDE_INDICES
typedef long coordinate;
#define NOWHERE (-0x7fffffffffffffffL)
#else
typedef int coordinate;
#define NOWHERE (-0x7fffffff)
#endif

typedef struct {
    grid_layout layout;
    T constants[OPERANDS - OUTSIDE];
} geometry;

/* Each argument adds to the time of a launch. So offsets and constants come in a struct, and only
 * the operands that STORED lists have a buffer. */
#define BUFFER_PARAMETER(operand) , global T *buffer_##operand
#define GRID_PARAMETERS geometry grid STORED(BUFFER_PARAMETER)

/* Where each operand starts, and the value of each that is UNIFORM. */
typedef struct {
    global T *start[OPERANDS];
    T value[OPERANDS];
} operands;

DEVICE void read_operands(const geometry *grid, global T *const *buffers, operands *all)
{
    UNROLL
    for (int operand = 0; operand < OPERANDS; operand++) {
        all->start[operand] = buffers[operand] + grid->layout.offsets[operand];
        all->value[operand] = ZERO;
        if (operand >= OUTSIDE && KIND(operand) == UNIFORM)
            all->value[operand] =
                buffers[operand] ? *all->start[operand] : grid->constants[operand - OUTSIDE];
    }
}

/* OLD has OUT's buffer, unless one of its own follows. */
#define TAKE_BUFFER(operand)                                                                       \
    buffers[operand] = buffer_##operand;                                                           \
    buffers[OLD] = (operand) == OUT ? buffers[OUT] : buffers[OLD];
#define READ_OPERANDS(all)                                                                         \
    global T *buffers[OPERANDS] = {0};                                                             \
    STORED(TAKE_BUFFER) read_operands(&grid, buffers, &(all))

#define OFFSET(grid, operand, batch, z, y, x)                                                      \
    ((batch) * (grid).layout.strides[operand][BATCH] + (z) * (grid).layout.strides[operand][Z] +   \
     (y) * (grid).layout.strides[operand][Y] + (x) * (grid).layout.strides[operand][X])

/* The index that stands for `index` on an axis of `size` points, or NOWHERE. */
DEVICE coordinate locate(coordinate index, coordinate size, int boundary)
{
    if ((index >= 0 && index < size) || boundary == PADDED)
        return index;
    if (boundary == CONSTANT)
        return NOWHERE;
    if (boundary == CLAMP)
        return index < 0 ? 0 : size - 1;
    int repeated = boundary == REFLECT;
    NO_UNROLL
    do {
        if (boundary == WRAP)
            index += index < 0 ? size : -size;
        else
            index = index < 0 ? -repeated - index : 2 * size - 2 + repeated - index;
    } while (index < 0 || index >= size);
    return index;
}

/* The same, but also NOWHERE for an index that no point's stencil reaches: a tile may overhang. */
#define LOCATE(grid, axis, index)                                                                  \
    ((index) < (coordinate)(grid).layout.size[axis] + (grid).layout.span[axis] - 1 -               \
                   (grid).layout.centre[axis]                                                      \
         ? locate(index, (coordinate)(grid).layout.size[axis], (grid).layout.boundary[axis])       \
         : NOWHERE)

/* Takes the next digit, in the given base, off a group's number. */
DEVICE int next_digit(int *number, int base)
{
    int digit = (uint)*number % (uint)base;
    *number = (uint)*number / (uint)base;
    return digit;
}

DEVICE T add_term(T factor, T value, T sum)
{
    return is_zero(factor) ? sum : multiply_add(factor, value, sum);
}

/* The fused update, from the value of each operand at one point. */
DEVICE T update(T sum, const T *at)
{
    if (KIND(SCALE))
        sum = is_zero(at[SCALE]) ? ZERO : multiply(at[SCALE], sum);
    if (KIND(SELF))
        sum = add_term(at[SELF], at[IN], sum);
    if (KIND(KEEP))
        sum = add_term(at[KEEP], at[OLD], sum);
    return KIND(SOURCE) ? sum + at[SOURCE] : sum;
}

/* The same for a point of the grid. */
DEVICE T updated_point(const geometry *grid, const operands *all, long batch, long z, long y,
                       long x, T sum)
{
    T at[OPERANDS];
    UNROLL
    for (int operand = 0; operand < OPERANDS; operand++)
        at[operand] = KIND(operand) == FIELD
                          ? all->start[operand][OFFSET(*grid, operand, batch, z, y, x)]
                          : all->value[operand];
    return update(sum, at);
}

DEVICE void update_point(const geometry *grid, const operands *all, long batch, long z, long y,
                         long x, T sum)
{
    all->start[OUT][OFFSET(*grid, OUT, batch, z, y, x)] =
        updated_point(grid, all, batch, z, y, x, sum);
}
