/* What turns a text into a tape. After anything that it cannot read, `failed` is set, the next
 * token stays the last one, and what is still emitted is of no use. */
#ifndef WF_MAP_TAPE_PARSER_H
#define WF_MAP_TAPE_PARSER_H

#include "lib/map/tape.h"
#include "lib/text/tokens.h"

enum { NO_MASK = -1, MOST_NAMES = 128 };

typedef struct {
    weft_dtype type;
    int at; /* its register */
    bool assignable;
} tape_value;

typedef struct {
    wf_token word;
    tape_value value;
    bool is_type;
} tape_name;

typedef struct {
    const wf_token *next, *end;
    tape *out;
    bool failed;
    int depth;       /* of the recursion */
    int conditional; /* how many of ?:, && and || are open, in which nothing may be assigned */
    int free;        /* the first register that is not in use */
    int mask;        /* the register of the lanes that run */
    int name_count;
    tape_name names[MOST_NAMES];
} tape_parser;

/* ---- tape_values.c */

tape_value wf_tape_fail(tape_parser *p);
tape_value wf_tape_reserve(tape_parser *p, weft_dtype type);
void wf_tape_append(tape_parser *p, tape_instruction instruction);
/* Appends an instruction whose result is a new value. */
tape_value wf_tape_emit(tape_parser *p, weft_dtype result, tape_instruction instruction);
tape_value wf_tape_integer(tape_parser *p, weft_dtype type, int64_t value);
tape_value wf_tape_real(tape_parser *p, weft_dtype type, double value);
tape_value wf_tape_part(tape_value z, int imaginary);
tape_value wf_tape_convert(tape_parser *p, tape_value v, weft_dtype type);
/* C's usual arithmetic conversions. */
weft_dtype wf_tape_common(weft_dtype a, weft_dtype b);
tape_value wf_tape_combine(tape_parser *p, tape_op op, tape_value a, tape_value b);
tape_value wf_tape_select(tape_parser *p, tape_value condition, tape_value a, tape_value b);
tape_value wf_tape_assign(tape_parser *p, tape_value target, tape_value v);

/* ---- tape_functions.c. frexp's second argument is the variable itself. */

tape_value wf_tape_call(tape_parser *p, const wf_token *name, int count, const tape_value *args);

#endif
