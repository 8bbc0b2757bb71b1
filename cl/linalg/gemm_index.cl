/* What the product kernels share: the width of an offset, and the last step c = alpha s + beta c.
 */
#include "cl/linalg/arithmetic.cl"
#include "cl/linalg/gemm_shared.h"
#include "cl/shim/index.cl"

/* WIDE is set where a count, or an offset from an array's origin, may need more than 31 bits. */
#if WIDE
typedef long offset;
#define SETTLE_OFFSET(value) ((void)0)
#else
typedef int offset;
#define SETTLE_OFFSET SETTLE_INT
#endif

DEVICE void map_offsets(const map_axis *axes, int rank, offset index, offset *at)
{
    UNROLL
    for (int i = 0; i < GEMM_STRIDES; i++)
        at[i] = 0;
    UNROLL
    for (int axis = rank - 1; axis >= 0; axis--) {
        offset above = axis == 0                   ? 0
                       : WIDE && (long)index >> 31 ? index / (offset)axes[axis].axis.size
                                                   : (offset)divide((uint)index, axes[axis].by);
        UNROLL
        for (int i = 0; i < GEMM_STRIDES; i++)
            at[i] +=
                (index - above * (offset)axes[axis].axis.size) * (offset)axes[axis].axis.strides[i];
        index = above;
    }
}

#define DEFINE_MAP(name, rank)                                                                     \
    typedef struct {                                                                               \
        map_axis axes[rank];                                                                       \
    } name;                                                                                        \
    DEVICE void name##_offsets(const name *map, offset index, offset *at)                          \
    {                                                                                              \
        map_offsets(map->axes, rank, index, at);                                                   \
    }

/* The type of a and b: T, or the bits of halves. */
typedef TYPE_OF(OPERAND_DTYPE) operand;
#define OPERAND_BYTES DTYPE_BYTES(OPERAND_DTYPE)

DEVICE T load_operand(global const operand *address)
{
#if OPERAND_DTYPE == F16
    return load_half(address);
#else
    return *address;
#endif
}

DEVICE T conjugate_if(int wanted, T value)
{
#if IS_COMPLEX
    return make_T(value.x, wanted ? -value.y : value.y);
#else
    return value;
#endif
}

DEVICE void update(global T *c, T alpha, T sum, T beta)
{
    T value = scale(alpha, sum);
    *c = is_zero(beta) ? value : value + scale(beta, *c);
}
