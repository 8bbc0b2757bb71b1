/* A simple text as a tape: a list of instructions, each of which loops over a run of elements. This
 * is how maps run where there is no C compiler.
 *
 * Every integer is held in 64 bits and every real number as a double, and a result is then wrapped
 * or rounded to its C type. A complex number is two registers. Both sides of a branch are run, and
 * assignments are masked. */
#ifndef WF_MAP_TAPE_H
#define WF_MAP_TAPE_H

#include "lib/map/problem.h"

enum { TAPE_LANES = 128, TAPE_REGISTERS = 256, TAPE_LENGTH = 1024 };

typedef union {
    int64_t i[TAPE_LANES];
    uint64_t u[TAPE_LANES];
    double d[TAPE_LANES];
} tape_register;

static inline weft_dtype wf_held_as(weft_dtype type)
{
    return !wf_is_integer(type) ? WEFT_F64 : type == WEFT_U64 ? WEFT_U64 : WEFT_I64;
}

/* Those up to TAPE_NOT_EQUAL read operands a and b of the instruction's type. */
typedef enum {
    TAPE_ADD,
    TAPE_SUBTRACT,
    TAPE_MULTIPLY,
    TAPE_DIVIDE,
    TAPE_REMAINDER,
    TAPE_AND,
    TAPE_OR,
    TAPE_XOR,
    TAPE_SHIFT_LEFT,
    TAPE_SHIFT_RIGHT,
    TAPE_LESS,
    TAPE_AT_MOST,
    TAPE_EQUAL,
    TAPE_NOT_EQUAL,
    TAPE_CONSTANT,
    TAPE_MOVE,
    TAPE_SELECT,  /* a ? b : c */
    TAPE_CONVERT, /* from `source` to the instruction's type */
    TAPE_UNARY,
    TAPE_BINARY,
    TAPE_COMPLEX,     /* of the pairs that start at a and b */
    TAPE_JUMP,        /* to instruction b */
    TAPE_JUMP_IF_NONE /* the same, if all of a is 0 */
} tape_op;

typedef enum {
    TAPE_CADD,
    TAPE_CSUB,
    TAPE_CMUL,
    TAPE_CDIV,
    TAPE_CEXP,
    TAPE_CLOG,
    TAPE_CSQRT
} tape_complex_op;

typedef struct {
    tape_op op;
    weft_dtype type;
    int to, a, b, c;
    union {
        int64_t bits;
        weft_dtype source;
        tape_complex_op function;
        double (*unary)(double);
        double (*binary)(double, double);
    };
} tape_instruction;

/* Operand k is in register 2 k, and its imaginary part in the next. */
typedef struct {
    int length, registers;
    tape_instruction list[]; /* with room for TAPE_LENGTH */
} tape;

/* False for a text that uses more of C than arithmetic, math functions, `if` and `for`. */
bool wf_make_tape(const operand_list *o, const char *text, tape *out);

#endif
