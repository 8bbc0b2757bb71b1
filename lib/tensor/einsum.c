/* weft_einsum and weft_einsum_path. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <weft/tensor.h>

#include "lib/linalg/gemm.h"
#include "lib/linalg/range.h"
#include "lib/tensor/network.h"

static weft_status read_dtypes(weft_context *ctx, const network *net, const gemm_problem *product,
                               weft_dtype *dtype)
{
    void *memory = NULL;
    TRY(wf_host_scratch(ctx, (net->operand_count + 3) * (int64_t)sizeof(void *), &memory));
    const weft_array **arrays = memory;
    arrays[0] = &product->alpha;
    arrays[1] = &product->beta;
    arrays[2] = &product->c;
    for (int i = 0; i < net->operand_count; i++)
        arrays[3 + i] = &net->tensors[i].array;
    *dtype = wf_promote(net->operand_count + 3, arrays);
    return wf_check_result(ctx, *dtype, "out", &product->c);
}

static bool sums_nothing(const network *net, const gemm_problem *product)
{
    bool nothing = wf_constant_equals(&product->alpha, 0);
    for (int index = 0; index < net->index_count; index++)
        nothing = nothing || net->sizes[index] == 0;
    return nothing;
}

static weft_status only_scale(weft_context *ctx, gemm_problem *product)
{
    product->alpha = weft_int(0);
    product->a = product->c;
    product->row_rank = product->c.rank;
    return wf_multiply(ctx, product);
}

/* A permutation or a diagonal. */
static bool only_copies(const network *net, const gemm_problem *product)
{
    return net->operand_count == 1 && net->tensors[0].indices == net->output &&
           wf_constant_equals(&product->alpha, 1) && wf_constant_equals(&product->beta, 0);
}

static weft_status stage_operand(weft_context *ctx, const network *net, tensor *operand,
                                 weft_dtype dtype, const weft_array *out)
{
    weft_array view = wf_tensor_view(operand, net->sizes, operand->indices);
    TRY(wf_stage_input(ctx, &view, dtype, out, WF_TAKES_CONJUGATE));
    uint8_t axes[WEFT_MAX_RANK] = {0};
    int rank = 0;
    EACH_INDEX (index, operand->indices)
        axes[rank++] = (uint8_t)index;
    wf_bind_tensor(operand, &view, axes);
    return WEFT_OK;
}

/* With several steps, everything is staged once, before the first of them writes. */
static weft_status stage(weft_context *ctx, network *net, gemm_problem *product, weft_dtype dtype)
{
    weft_array *out = &product->c;
    TRY(wf_stage_output(ctx, out, dtype,
                        wf_constant_equals(&product->beta, 0) ? 0 : WF_READS_OUTPUT));
    TRY(wf_stage_input(ctx, &product->alpha, dtype, out, WF_TAKES_CONSTANT));
    TRY(wf_stage_input(ctx, &product->beta, dtype, out, WF_TAKES_CONSTANT));
    for (int i = 0; i < net->operand_count; i++)
        TRY(stage_operand(ctx, net, &net->tensors[i], dtype, out));
    return WEFT_OK;
}

/* Gives a step as much of alpha as would bring the norm of one of its operands to 1. */
static weft_status take_from_alpha(weft_context *ctx, const network *net, const tensor *operand,
                                   weft_array *alpha, tensor *step)
{
    weft_array view = wf_tensor_view(operand, net->sizes, operand->indices), power;
    TRY(wf_split_alpha(ctx, alpha, &view, 1, 1, &power));
    TRY(WF_APPLY(ctx, WF_PRODUCT, .x = power, .y = power, .p = step->alpha));
    step->alpha = power;
    return WEFT_OK;
}

/* Alpha scales first: unless it is mild, the early steps take what keeps their results in range.
 * The last step has the rest. */
static weft_status deal_alpha(weft_context *ctx, network *net, weft_array alpha)
{
    tensor *last = &net->tensors[net->count - 1];
    for (tensor *step = net->tensors + net->operand_count; step < last; step++) {
        step->alpha = weft_int(1);
        const int inputs[] = {step->left, step->right};
        for (int i = 0; i < WF_COUNT(inputs) && !wf_alpha_is_mild(ctx, &alpha); i++)
            if (inputs[i] != NO_TENSOR && inputs[i] < net->operand_count)
                TRY(take_from_alpha(ctx, net, &net->tensors[inputs[i]], &alpha, step));
    }
    last->alpha = alpha;
    return WEFT_OK;
}

static weft_status contract(weft_context *ctx, network *net, gemm_problem *product,
                            weft_dtype dtype)
{
    TRY(wf_choose_path(ctx, net));
    int64_t lengths[MOST_INDICES];
    memcpy(lengths, net->sizes, sizeof lengths);
    if (net->count > net->operand_count + 1) {
        TRY(stage(ctx, net, product, wf_summing_dtype(dtype)));
        TRY(wf_place_intermediates(ctx, net, wf_summing_dtype(dtype), lengths));
    }
    tensor *result = &net->tensors[net->count - 1];
    wf_bind_tensor(result, &product->c, net->output_axes);
    if (only_copies(net, product))
        return weft_copy(ctx, wf_tensor_view(&net->tensors[0], net->sizes, net->output),
                         wf_tensor_view(result, net->sizes, net->output));
    TRY(deal_alpha(ctx, net, product->alpha));
    return wf_contract(ctx, net, lengths, product);
}

static weft_status einsum(weft_context *ctx, const char *subscripts, int count,
                          const weft_array *operands, gemm_problem *product,
                          const weft_gemm_options *options)
{
    network net;
    weft_dtype dtype;
    TRY(wf_read_gemm_options(ctx, options, &product->precision));
    TRY(wf_read_scalar(ctx, "alpha", &product->alpha));
    TRY(wf_read_network(ctx, subscripts, count, operands, &net));
    TRY(wf_read_scalar(ctx, "beta", &product->beta));
    TRY(wf_check_output(ctx, "out", &product->c));
    TRY(wf_check_network_output(&net, &product->c));
    TRY(read_dtypes(ctx, &net, product, &dtype));
    if (sums_nothing(&net, product))
        return only_scale(ctx, product);
    return contract(ctx, &net, product, dtype);
}

weft_status weft_einsum(weft_context *ctx, const char *subscripts, weft_array alpha, int count,
                        const weft_array *operands, weft_array beta, weft_array out,
                        const weft_gemm_options *options)
{
    gemm_problem product = {.alpha = alpha, .beta = beta, .c = out};
    return WF_CALL(ctx, einsum(ctx, subscripts, count, operands, &product, options));
}

/* ---- The path in words */

typedef struct {
    char *text;
    size_t capacity, length;
} page;

WF_PRINTF(2) static void print(page *p, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t room = p->length < p->capacity ? p->capacity - p->length : 0;
    p->length += (size_t)vsnprintf(room ? p->text + p->length : NULL, room, format, arguments);
    va_end(arguments);
}

static void print_tensor(page *p, const network *net, int number)
{
    if (number == net->count - 1) {
        print(p, "out[");
        for (int axis = 0; axis < net->output_rank; axis++)
            print(p, "%c", net->letters[net->output_axes[axis]]);
    } else {
        bool given = number < net->operand_count;
        print(p, "%c%d[", given ? 'x' : 't', given ? number : number - net->operand_count);
        EACH_INDEX (index, net->tensors[number].indices)
            print(p, "%c", net->letters[index]);
    }
    print(p, "]");
}

/* Returns the cost of all steps. */
static double print_path(page *p, const network *net)
{
    double total = 0;
    for (int number = net->operand_count; number < net->count; number++) {
        const tensor *step = &net->tensors[number];
        print_tensor(p, net, number);
        print(p, " = ");
        print_tensor(p, net, step->left);
        if (step->right != NO_TENSOR) {
            print(p, " ");
            print_tensor(p, net, step->right);
        }
        print(p, ": %.0f multiply-adds, %.0f elements\n", wf_step_cost(net, step),
              wf_volume(net->sizes, step->indices));
        total += wf_step_cost(net, step);
    }
    print(p, "total: %.0f multiply-adds\n", total);
    return total;
}

static weft_status describe_path(weft_context *ctx, const char *subscripts, int count,
                                 const weft_array *operands, char *text, int64_t capacity,
                                 double *cost)
{
    network net;
    TRY(wf_read_network(ctx, subscripts, count, operands, &net));
    TRY(wf_choose_path(ctx, &net));
    page measured = {0};
    double total = print_path(&measured, &net);
    if (text && capacity <= (int64_t)measured.length)
        return wf_refuse("capacity is %lld, but the text needs %zu bytes", (long long)capacity,
                         measured.length + 1);
    if (text)
        print_path(&(page){text, (size_t)capacity, 0}, &net);
    if (cost)
        *cost = total;
    return WEFT_OK;
}

weft_status weft_einsum_path(weft_context *ctx, const char *subscripts, int count,
                             const weft_array *operands, char *text, int64_t capacity, double *cost)
{
    return WF_CALL(ctx, describe_path(ctx, subscripts, count, operands, text, capacity, cost));
}
