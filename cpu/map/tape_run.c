/* Runs a tape. Lanes that a mask has turned off compute too, so no instruction may trap. */
#include <string.h>

#include "cpu/map/tape_run.h"

#define EACH(statement)                                                                            \
    for (int j = 0; j < lanes; j++)                                                                \
    statement

static void combine_reals(tape_op op, tape_register *to, const double *a, const double *b,
                          int lanes)
{
    if (op == TAPE_ADD)
        EACH(to->d[j] = a[j] + b[j]);
    else if (op == TAPE_SUBTRACT)
        EACH(to->d[j] = a[j] - b[j]);
    else if (op == TAPE_MULTIPLY)
        EACH(to->d[j] = a[j] * b[j]);
    else if (op == TAPE_DIVIDE)
        EACH(to->d[j] = a[j] / b[j]);
    else if (op == TAPE_LESS)
        EACH(to->i[j] = a[j] < b[j]);
    else if (op == TAPE_AT_MOST)
        EACH(to->i[j] = a[j] <= b[j]);
    else
        EACH(to->i[j] = (a[j] == b[j]) == (op == TAPE_EQUAL));
}

static uint64_t quotient(uint64_t a, uint64_t b, bool is_signed)
{
    if (b == 0 || !is_signed)
        return b ? a / b : 0;
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

static void combine_integers(const tape_instruction *in, uint64_t *to, const uint64_t *a,
                             const uint64_t *b, int lanes)
{
    bool is_signed = wf_is_signed_integer(in->type);
    uint64_t bias = (uint64_t)is_signed << 63; /* orders signed numbers as unsigned ones */
    switch (in->op) {
    case TAPE_ADD:
        EACH(to[j] = a[j] + b[j]);
        break;
    case TAPE_SUBTRACT:
        EACH(to[j] = a[j] - b[j]);
        break;
    case TAPE_MULTIPLY:
        EACH(to[j] = a[j] * b[j]);
        break;
    case TAPE_DIVIDE:
        EACH(to[j] = quotient(a[j], b[j], is_signed));
        break;
    case TAPE_REMAINDER:
        EACH(to[j] = a[j] - quotient(a[j], b[j], is_signed) * b[j]);
        break;
    case TAPE_AND:
        EACH(to[j] = a[j] & b[j]);
        break;
    case TAPE_OR:
        EACH(to[j] = a[j] | b[j]);
        break;
    case TAPE_XOR:
        EACH(to[j] = a[j] ^ b[j]);
        break;
    case TAPE_SHIFT_LEFT:
        EACH(to[j] = a[j] << b[j] % 64);
        break;
    case TAPE_SHIFT_RIGHT:
        EACH(to[j] = ((a[j] ^ bias) >> b[j] % 64) - (bias >> b[j] % 64));
        break;
    case TAPE_LESS:
        EACH(to[j] = (a[j] ^ bias) < (b[j] ^ bias));
        break;
    case TAPE_AT_MOST:
        EACH(to[j] = (a[j] ^ bias) <= (b[j] ^ bias));
        break;
    default:
        EACH(to[j] = (a[j] == b[j]) == (in->op == TAPE_EQUAL));
    }
}

static void convert(const tape_instruction *in, tape_register *to, const tape_register *a,
                    int lanes)
{
    if (in->type == WEFT_F32 && in->source == WEFT_F64) {
        EACH(to->d[j] = (float)a->d[j]);
    } else if (in->type == WEFT_F64 && wf_held_as(in->source) == WEFT_I64) {
        EACH(to->d[j] = (double)a->i[j]);
    } else if (in->type == WEFT_BOOL && wf_is_integer(in->source)) {
        EACH(to->i[j] = a->i[j] != 0);
    } else {
        tape_register narrow;
        wf_convert(a, wf_held_as(in->source), 1, false, &narrow, in->type, 1, lanes);
        wf_convert(&narrow, in->type, 1, false, to, wf_held_as(in->type), 1, lanes);
    }
}

static bool is_any_set(const tape_register *mask, int lanes)
{
    int64_t any = 0;
    EACH(any |= mask->i[j]);
    return any != 0;
}

void wf_run_tape(const tape *t, tape_register *registers, int lanes)
{
    for (int next = 0; next < t->length;) {
        const tape_instruction *in = &t->list[next++];
        if (in->op >= TAPE_JUMP) {
            next = in->op == TAPE_JUMP || !is_any_set(&registers[in->a], lanes) ? in->b : next;
            continue;
        }
        tape_register *to = &registers[in->to];
        const tape_register *a = &registers[in->a], *b = &registers[in->b], *c = &registers[in->c];
        switch (in->op) {
        case TAPE_CONSTANT:
            EACH(to->i[j] = in->bits);
            break;
        case TAPE_MOVE:
            memmove(to, a, (size_t)lanes * sizeof *a->i);
            break;
        case TAPE_SELECT:
            EACH(to->i[j] = (-a->i[j] & b->i[j]) | ((a->i[j] - 1) & c->i[j]));
            break;
        case TAPE_CONVERT:
            convert(in, to, a, lanes);
            break;
        case TAPE_UNARY:
            EACH(to->d[j] = in->unary(a->d[j]));
            break;
        case TAPE_BINARY:
            EACH(to->d[j] = in->binary(a->d[j], b->d[j]));
            break;
        case TAPE_COMPLEX:
            wf_run_complex_instruction(in, registers, lanes);
            break;
        default:
            if (wf_is_integer(in->type))
                combine_integers(in, to->u, a->u, b->u, lanes);
            else
                combine_reals(in->op, to, a->d, b->d, lanes);
        }
    }
}
