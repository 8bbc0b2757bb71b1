/* C's conversions and operators, as a tape's instructions. */
#include "lib/map/tape_parser.h"

tape_value wf_tape_fail(tape_parser *p)
{
    p->failed = true;
    p->next = p->end;
    return (tape_value){WEFT_I32, 0, false};
}

tape_value wf_tape_reserve(tape_parser *p, weft_dtype type)
{
    if (p->free + 2 > TAPE_REGISTERS)
        return wf_tape_fail(p);
    tape_value v = {type, p->free, false};
    p->free += 1 + wf_is_complex(type);
    p->out->registers = (int)wf_max(p->out->registers, p->free);
    return v;
}

void wf_tape_append(tape_parser *p, tape_instruction instruction)
{
    if (p->out->length == TAPE_LENGTH)
        wf_tape_fail(p);
    else
        p->out->list[p->out->length++] = instruction;
}

tape_value wf_tape_emit(tape_parser *p, weft_dtype result, tape_instruction instruction)
{
    tape_value v = wf_tape_reserve(p, result);
    instruction.to = v.at;
    wf_tape_append(p, instruction);
    return v;
}

tape_value wf_tape_integer(tape_parser *p, weft_dtype type, int64_t value)
{
    return wf_tape_emit(p, type, (tape_instruction){TAPE_CONSTANT, .bits = value});
}

tape_value wf_tape_real(tape_parser *p, weft_dtype type, double value)
{
    return wf_tape_integer(p, type,
                           ((wf_value){.f64 = type == WEFT_F32 ? (float)value : value}).i64);
}

tape_value wf_tape_part(tape_value z, int imaginary)
{
    return (tape_value){wf_real_dtype(z.type), z.at + imaginary, z.assignable};
}

/* Whether a register of one type is right for the other as it is. */
static bool is_held_alike(weft_dtype from, weft_dtype to)
{
    if (!wf_is_integer(from) || !wf_is_integer(to))
        return from == to || (from == WEFT_F32 && to == WEFT_F64);
    return weft_dtype_size(to) == 8 || wf_promote_pair(from, to) == to;
}

tape_value wf_tape_convert(tape_parser *p, tape_value v, weft_dtype type)
{
    if (is_held_alike(v.type, type))
        return (tape_value){type, v.at, false};
    if (wf_is_complex(v.type) || wf_is_complex(type))
        return wf_tape_fail(p);
    return wf_tape_emit(p, type,
                        (tape_instruction){TAPE_CONVERT, type, .a = v.at, .source = v.type});
}

static weft_dtype promoted(weft_dtype type)
{
    return weft_dtype_size(type) < 4 ? WEFT_I32 : type;
}

weft_dtype wf_tape_common(weft_dtype a, weft_dtype b)
{
    static const weft_dtype ranking[] = {WEFT_C128, WEFT_C64, WEFT_F64, WEFT_F32,
                                         WEFT_U64,  WEFT_I64, WEFT_U32};
    for (int i = 0; i < WF_COUNT(ranking); i++)
        if (a == ranking[i] || b == ranking[i])
            return ranking[i];
    return WEFT_I32;
}

tape_value wf_tape_combine(tape_parser *p, tape_op op, tape_value a, tape_value b)
{
    bool shifts = op == TAPE_SHIFT_LEFT || op == TAPE_SHIFT_RIGHT, compares = op >= TAPE_LESS;
    weft_dtype common = wf_tape_common(a.type, b.type);
    if (wf_is_complex(common) || (!wf_is_integer(common) && op > TAPE_DIVIDE && !compares))
        return wf_tape_fail(p);
    weft_dtype type = shifts ? promoted(a.type) : common;
    a = wf_tape_convert(p, a, type);
    b = shifts ? b : wf_tape_convert(p, b, type);
    weft_dtype wide = compares ? WEFT_BOOL : wf_is_integer(type) ? WEFT_I64 : WEFT_F64;
    tape_value exact = wf_tape_emit(p, wide, (tape_instruction){op, type, .a = a.at, .b = b.at});
    if (op >= TAPE_AND && op <= TAPE_XOR) /* which cannot leave the type's range */
        return (tape_value){type, exact.at, false};
    return compares ? exact : wf_tape_convert(p, exact, type);
}

/* `to` becomes b where the mask is set, and c elsewhere. */
static void blend(tape_parser *p, tape_value to, int mask, tape_value b, tape_value c)
{
    for (int part = 0; part <= wf_is_complex(to.type); part++)
        wf_tape_append(p, mask == NO_MASK
                              ? (tape_instruction){TAPE_MOVE, .to = to.at + part, .a = b.at + part}
                              : (tape_instruction){TAPE_SELECT, .to = to.at + part, .a = mask,
                                                   .b = b.at + part, .c = c.at + part});
}

tape_value wf_tape_select(tape_parser *p, tape_value condition, tape_value a, tape_value b)
{
    weft_dtype type = wf_tape_common(a.type, b.type);
    condition = wf_tape_convert(p, condition, WEFT_BOOL);
    a = wf_tape_convert(p, a, type);
    b = wf_tape_convert(p, b, type);
    tape_value result = wf_tape_reserve(p, type);
    blend(p, result, condition.at, a, b);
    return result;
}

tape_value wf_tape_assign(tape_parser *p, tape_value target, tape_value v)
{
    if (!target.assignable || p->conditional)
        return wf_tape_fail(p);
    blend(p, target, p->mask, wf_tape_convert(p, v, target.type), target);
    return (tape_value){target.type, target.at, false};
}
