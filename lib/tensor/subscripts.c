/* Reading einsum's subscripts, by NumPy's rules. */
#include <stdio.h>
#include <string.h>

#include "lib/tensor/network.h"

/* A label is a letter, or an axis of the ellipsis counted from its end. */
enum { LABELS = 'z' + 1, NO_ELLIPSIS = -1 };

/* The subscripts of one array. */
typedef struct {
    int count, ellipsis; /* the letters, and how many come before the ellipsis */
    char letters[MOST_INDICES];
    int positions[MOST_INDICES];
} word;

typedef struct {
    const char *text;
    int at;
    network *net;
    int ellipsis_rank;
    int index_of[LABELS]; /* plus 1; 0 for a label not yet met */
    int uses[MOST_INDICES], sized_by[MOST_INDICES];
} reader;

static weft_status refuse_at(const reader *r, int position, const char *why)
{
    return wf_refuse("subscripts \"%.200s\", position %d: %s", r->text, position, why);
}

static bool is_letter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Reads up to a comma, an arrow or the end. */
static weft_status read_word(reader *r, word *w)
{
    w->count = 0;
    w->ellipsis = NO_ELLIPSIS;
    for (const char *next; *(next = r->text + r->at) != '\0' && *next != ','; r->at++) {
        if (*next == '-')
            return next[1] == '>' ? WEFT_OK : refuse_at(r, r->at, "'-' must be part of \"->\"");
        if (*next == '.') {
            if (strncmp(next, "...", 3) != 0)
                return refuse_at(r, r->at, "'.' must be part of \"...\"");
            if (w->ellipsis != NO_ELLIPSIS)
                return refuse_at(r, r->at, "an array has one \"...\" at most");
            w->ellipsis = w->count;
            r->at += 2;
        } else if (is_letter(*next)) {
            if (w->count == WEFT_MAX_RANK)
                return refuse_at(r, r->at, "more letters than an array can have axes");
            w->positions[w->count] = r->at;
            w->letters[w->count++] = *next;
        } else if (*next != ' ') {
            return refuse_at(r, r->at, "an index must be a letter");
        }
    }
    return WEFT_OK;
}

static int label_of(const word *w, int rank, int axis)
{
    int spread = rank - w->count;
    if (w->ellipsis == NO_ELLIPSIS || axis < w->ellipsis)
        return w->letters[axis];
    return axis < w->ellipsis + spread ? w->ellipsis + spread - 1 - axis
                                       : w->letters[axis - spread];
}

static weft_status refuse_sizes(int label, int operand, int64_t size, int other, int64_t other_size)
{
    if (is_letter((char)label))
        return wf_refuse("index '%c' has size %lld in operands[%d] and %lld in operands[%d]", label,
                         (long long)size, operand, (long long)other_size, other);
    return wf_refuse("axis %d of \"...\" has size %lld in operands[%d] and %lld in operands[%d]",
                     -1 - label, (long long)size, operand, (long long)other_size, other);
}

static weft_status meet_label(reader *r, int label, int operand, int64_t size, uint8_t *index)
{
    network *net = r->net;
    if (r->index_of[label] == 0) {
        if (net->index_count == MOST_INDICES)
            return wf_refuse("the operands have more than %d different indices", MOST_INDICES);
        net->letters[net->index_count] = is_letter((char)label) ? (char)label : '.';
        net->sizes[net->index_count] = 1;
        r->index_of[label] = ++net->index_count;
    }
    *index = (uint8_t)(r->index_of[label] - 1);
    r->uses[*index]++;
    if (net->sizes[*index] == 1) {
        net->sizes[*index] = size;
        r->sized_by[*index] = operand;
    }
    if (size != 1 && size != net->sizes[*index])
        return refuse_sizes(label, r->sized_by[*index], net->sizes[*index], operand, size);
    return WEFT_OK;
}

void wf_bind_tensor(tensor *to, const weft_array *array, const uint8_t *axes)
{
    to->array = *array;
    to->indices = 0;
    memset(to->strides, 0, sizeof to->strides);
    for (int axis = 0; axis < array->rank; axis++) {
        if (array->shape[axis] != 1) {
            to->indices |= wf_only(axes[axis]);
            to->strides[axes[axis]] += array->strides[axis];
        }
    }
}

static weft_status read_operand(reader *r, int operand, const weft_array *array)
{
    int start = r->at;
    word w;
    TRY(read_word(r, &w));
    if (w.ellipsis == NO_ELLIPSIS ? w.count != array->rank : w.count > array->rank)
        return wf_refuse("subscripts \"%.200s\", position %d: operands[%d] is %s, of rank %d, but "
                         "has %d letters",
                         r->text, start, operand, SHAPE_TEXT(array), array->rank, w.count);
    r->ellipsis_rank = (int)wf_max(r->ellipsis_rank, array->rank - w.count);

    uint8_t axes[WEFT_MAX_RANK] = {0};
    for (int axis = 0; axis < array->rank; axis++) {
        int label = label_of(&w, array->rank, axis);
        TRY(meet_label(r, label, operand, array->shape[axis], &axes[axis]));
        for (int earlier = 0; earlier < axis; earlier++) /* a diagonal does not broadcast */
            if (axes[earlier] == axes[axis] && array->shape[earlier] != array->shape[axis])
                return refuse_sizes(label, operand, array->shape[earlier], operand,
                                    array->shape[axis]);
    }
    tensor *made = &r->net->tensors[r->net->count++];
    wf_bind_tensor(made, array, axes);
    made->left = made->right = NO_TENSOR;
    return WEFT_OK;
}

/* Without an arrow: the ellipsis, then the letters that occur once, in the order of ASCII. */
static void imply_output(const reader *r, word *w)
{
    w->count = w->ellipsis = 0;
    for (int label = 'A'; label < LABELS; label++)
        if (r->index_of[label] != 0 && r->uses[r->index_of[label] - 1] == 1)
            w->letters[w->count++] = (char)label;
}

static weft_status read_output(reader *r, word *w)
{
    r->at += 2;
    TRY(read_word(r, w));
    if (r->text[r->at] != '\0')
        return refuse_at(r, r->at, "there is one output, and nothing may follow it");
    if (w->ellipsis == NO_ELLIPSIS && r->ellipsis_rank > 0)
        return refuse_at(r, r->at, "the output needs \"...\" for the operands' further axes");
    for (int i = 0; i < w->count; i++) {
        if (r->index_of[(int)w->letters[i]] == 0)
            return refuse_at(r, w->positions[i], "this index of the output is in no operand");
        if (memchr(w->letters, w->letters[i], (size_t)i))
            return refuse_at(r, w->positions[i], "this index is repeated in the output");
    }
    return WEFT_OK;
}

static weft_status read_subscripts(reader *r, const weft_array *operands)
{
    network *net = r->net;
    for (int operand = 0; operand < net->operand_count; operand++) {
        if (operand > 0 && r->text[r->at++] != ',')
            return wf_refuse("subscripts \"%.200s\", position %d: count is %d, but the operands "
                             "end after %d",
                             r->text, r->at - 1, net->operand_count, operand);
        TRY(read_operand(r, operand, &operands[operand]));
    }
    if (r->text[r->at] == ',')
        return wf_refuse(
            "subscripts \"%.200s\", position %d: count is %d, but more operands follow", r->text,
            r->at, net->operand_count);

    word w;
    if (r->text[r->at] == '\0')
        imply_output(r, &w);
    else
        TRY(read_output(r, &w));
    net->output_rank = w.count + r->ellipsis_rank;
    if (net->output_rank > WEFT_MAX_RANK)
        return wf_refuse("the result would have %d axes, and an array has %d at most",
                         net->output_rank, WEFT_MAX_RANK);
    for (int axis = 0; axis < net->output_rank; axis++) {
        int index = r->index_of[label_of(&w, net->output_rank, axis)] - 1;
        net->output_axes[axis] = (uint8_t)index;
        net->output |= net->sizes[index] != 1 ? wf_only((index_set)index) : 0;
    }
    return WEFT_OK;
}

/* The name is formatted only for a message. */
static weft_status check_operand(weft_context *ctx, const weft_array *operands, int operand)
{
    if (wf_check_input(ctx, "", &operands[operand]) == WEFT_OK)
        return WEFT_OK;
    char name[32];
    snprintf(name, sizeof name, "operands[%d]", operand);
    return wf_check_input(ctx, name, &operands[operand]);
}

weft_status wf_read_network(weft_context *ctx, const char *subscripts, int count,
                            const weft_array *operands, network *net)
{
    if (!subscripts || !operands)
        return wf_refuse("%s is NULL", subscripts ? "operands" : "subscripts");
    if (count < 1)
        return wf_refuse("count is %d: there must be an operand", count);
    for (int operand = 0; operand < count; operand++)
        TRY(check_operand(ctx, operands, operand));

    /* Each operand may be summed on its own, and then takes one step with another. */
    void *tensors = NULL;
    TRY(wf_host_scratch(ctx, 3 * (int64_t)count * (int64_t)sizeof(tensor), &tensors));
    *net = (network){.tensors = tensors, .operand_count = count};
    reader r = {.text = subscripts, .net = net};
    return read_subscripts(&r, operands);
}

weft_status wf_check_network_output(const network *net, const weft_array *out)
{
    weft_shape result = {net->output_rank, {0}};
    for (int axis = 0; axis < net->output_rank; axis++)
        result.dims[axis] = net->sizes[net->output_axes[axis]];
    if (out->rank != result.rank)
        return wf_refuse("the result is %s, but out is %s", DIMS_TEXT(result), SHAPE_TEXT(out));
    for (int axis = 0; axis < out->rank; axis++)
        if (out->shape[axis] != result.dims[axis])
            return wf_refuse("index '%c' has size %lld in the operands and %lld in out: the result "
                             "is %s, but out is %s",
                             net->letters[net->output_axes[axis]], (long long)result.dims[axis],
                             (long long)out->shape[axis], DIMS_TEXT(result), SHAPE_TEXT(out));
    return WEFT_OK;
}
