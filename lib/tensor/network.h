/* An einsum as a network of tensors that share indices, and the steps that contract it.
 *
 *     subscripts.c   the string and the operands become a network
 *     path.c         the order of the steps
 *     slices.c       buffers for the intermediates, and slices where they do not fit
 *     contract.c     each step becomes one product */
#ifndef WF_TENSOR_NETWORK_H
#define WF_TENSOR_NETWORK_H

#include "lib/core/operand.h"
#include "lib/linalg/gemm.h"

enum { MOST_INDICES = 64, NO_TENSOR = -1 };

/* Bit i stands for index i. An index of size 1 is in no set. */
typedef uint64_t index_set;

static inline index_set wf_first(index_set set)
{
    return set ? (index_set)__builtin_ctzll(set) : 0;
}

#define EACH_INDEX(index, set)                                                                     \
    for (index_set rest_ = (set), (index) = wf_first(rest_); rest_;                                \
         rest_ &= rest_ - 1, (index) = wf_first(rest_))

static inline index_set wf_only(index_set index)
{
    return UINT64_C(1) << index;
}

/* An operand, or the result of a step. An operand's repeated axes are one index with the sum of
 * their strides, and it lacks the indices that it broadcasts. */
typedef struct {
    index_set indices;
    int left, right; /* the tensors that a step takes; a step that only sums has no right */
    int buffer;      /* which one holds an intermediate */
    weft_array array;
    weft_array alpha; /* of a step: its part of the call's */
    int64_t strides[MOST_INDICES];
} tensor;

typedef struct {
    int index_count;
    char letters[MOST_INDICES]; /* '.' for an axis of the ellipsis */
    int64_t sizes[MOST_INDICES];

    /* The operands, then the steps in their order. The last step's result is the output. */
    tensor *tensors;
    int operand_count, count;

    index_set output;
    int output_rank;
    uint8_t output_axes[MOST_INDICES];
} network;

/* Checks the operands and reads the subscripts. The tensors last until the frame ends. */
weft_status wf_read_network(weft_context *ctx, const char *subscripts, int count,
                            const weft_array *operands, network *net);

/* Checks that `out` has the result's shape. */
weft_status wf_check_network_output(const network *net, const weft_array *out);

/* Gives a tensor the strides of an array whose axes are these indices. */
void wf_bind_tensor(tensor *to, const weft_array *array, const uint8_t *axes);

/* The product of the sizes, which may be more than any integer holds. */
double wf_volume(const int64_t *sizes, index_set indices);

/* Appends the steps. */
weft_status wf_choose_path(weft_context *ctx, network *net);

/* The multiply-adds of a step. */
double wf_step_cost(const network *net, const tensor *step);

/* Gives every intermediate its array, and every index the length of its slices. */
weft_status wf_place_intermediates(weft_context *ctx, network *net, weft_dtype dtype,
                                   int64_t *lengths);

/* Runs the steps, slice by slice. `product` has beta and the precision. */
weft_status wf_contract(weft_context *ctx, network *net, const int64_t *lengths,
                        const gemm_problem *product);

/* A tensor's array with an axis for each of these indices, in their order. */
weft_array wf_tensor_view(const tensor *of, const int64_t *sizes, index_set indices);

#endif
