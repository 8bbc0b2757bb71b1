/* The translator of CUDA C. It parses the kernel, and each helper once for each call, and writes
 * them out as it goes, in pieces. On the way it learns two things that OpenCL needs to know:
 *
 * - The address space of each pointer. Pointers that meet in an assignment, a call or a comparison
 *   share one, by unification. A helper gets a copy for each combination that it is called with.
 * - Whether a barrier or a lane operation may be reached by only some threads of a block.
 *
 * Typedefs and enums are expanded, and the user's names get a suffix, so that none collides with
 * OpenCL's. The result is for cl/shim/from_cuda.cl, and compiles as OpenCL C or as CUDA. */
#ifndef WF_LAUNCH_PARSER_H
#define WF_LAUNCH_PARSER_H

#include "lib/launch/program.h"
#include "lib/launch/tokens.h"

/* ---- types.c */

typedef enum { UNKNOWN, PRIVATE, GLOBAL, LOCAL, CONSTANT } address_space;

typedef struct space {
    struct space *same;
    address_space known;
} space;

/* The result of arithmetic or of a built-in function is OPAQUE: no pointer, and that is enough. */
typedef enum { OPAQUE, VOID, INTEGER, REAL, POINTER, ARRAY, RECORD } type_kind;

typedef struct member {
    struct member *next;
    const word *name;
    const struct type *type;
} member;

typedef struct {
    member *members;
    int64_t bytes, alignment; /* 0 while it is incomplete */
    bool holds_pointers;
} record;

typedef struct type {
    type_kind kind;
    bool is_const, is_volatile, is_restrict, is_unsigned;
    const char *spelling;     /* unless it is a pointer or an array */
    int64_t bytes;            /* of a number */
    weft_dtype dtype;         /* of a number or of a vector's elements, if Weft has one like it */
    const struct type *inner; /* what a pointer points to, or an array holds */
    space *space;             /* what a pointer points into */
    int64_t length;           /* of an array; 0 where it is not given */
    int depth;                /* of pointers and arrays */
    record *record;
} type;

/* ---- flow.c: a value or a point in the code, which may differ among a block's threads. NULL is
 * one that never does. */
typedef struct flow {
    bool varies;
    struct edge *edges;
} flow;

/* ---- The state */

typedef enum { TYPEDEF, VARIABLE, ENUMERATOR, FUNCTION } symbol_kind;

typedef struct symbol {
    struct symbol *earlier, *shadowed, **binding;
    symbol_kind kind;
    const type *type; /* a function's is that of its result */
    const char *text; /* that stands for it in the output */
    integer constant;
    space *home;
    /* Of a private variable. */
    flow *flow;
    int region;
    bool escapes;
    struct outside *outside; /* of a variable that the caller supplies */
    const token *definition; /* of a function: the first token */
    bool is_kernel;
    bool is_dynamic; /* an extern __shared__ array */
} symbol;

typedef struct {
    const type *type;
    space *home;      /* where it lives, if it has an address */
    symbol *variable; /* the private variable that it is, or is part of */
    bool is_whole;
    flow *flow;
    integer constant;
} value;

/* Text, or what is not known until the end: a pointer's space, or a helper's name. */
typedef struct {
    const char *text;
    const space *space;
    const struct instance *callee;
    int line;
} piece;

typedef struct {
    piece *at;
    int count, capacity;
} pieces;

/* A function, as one call uses it. */
typedef struct instance {
    struct instance *next, *caller;
    const token *call;
    const symbol *function;
    int count, capacity;
    value *arguments;
    value result;
    flow *control;
    pieces text;
    const char *name; /* set once the spaces are known */
} instance;

/* A __device__ or __constant__ variable. */
typedef struct outside {
    struct outside *next;
    const token *name;
    const type *type;
    bool used, is_constant;
} outside;

/* A loop or a switch, which `break` leaves. */
typedef struct breakable {
    struct breakable *outer;
    flow *control;
    bool is_loop;
} breakable;

/* Something that all threads of a block must reach together, on a device without lanes. */
typedef struct meeting {
    struct meeting *next;
    const token *at;
    const flow *control;
    const space *only_in; /* of a volatile access, which if LOCAL needs warps, whoever reaches it */
} meeting;

typedef struct {
    reader *r;
    const token *first, *at;
    pieces *out;
    pieces records, tables, shared; /* what stands at file scope, and the __shared__ variables */
    bool *hoisted;                  /* by token: what it declares is in one of those already */
    symbol *symbols;
    int region, regions; /* a stretch of code that runs whole, or not at all */
    outside *outsides;
    instance *instances, *current;
    flow *control, *returned;
    breakable *breakable;
    meeting *meetings, **last_meeting;
    bool uses_lanes, uses_groups, uses_dynamic;
    int64_t launch_bounds, private_bytes;
} parser;

/* ---- parser.c: tokens in, pieces out, and scopes */

bool wf_at(const parser *p, const char *spellings);
/* These pass the next token if it is so spelled; wf_pass and wf_need_copy also write it. */
bool wf_omit(parser *p, const char *spellings);
bool wf_pass(parser *p, const char *spellings);
void wf_need(parser *p, const char *spelling);
void wf_need_copy(parser *p, const char *spelling);
const token *wf_need_name(parser *p);
/* Passes a bracket of any kind and all up to its partner. */
void wf_omit_brackets(parser *p);
_Noreturn void wf_unexpected(parser *p, const char *expected);

void wf_say(parser *p, const char *text);
void wf_say_piece(parser *p, piece next);
const char *wf_renamed(parser *p, const word *name);

symbol *wf_declare(parser *p, symbol **binding, symbol_kind kind, const type *t);
/* Forgets what was declared since p->symbols was `mark`. */
void wf_leave_scope(parser *p, const symbol *mark);

/* ---- types.c */

extern const type wf_opaque;

void wf_declare_builtin_types(parser *p);
const type *wf_number_type(parser *p, const char *spelling);
space *wf_new_space(parser *p, address_space known);
address_space wf_space_of(const space *s);
const type *wf_pointer_to(parser *p, const type *inner, space *s);
const type *wf_array_of(parser *p, const type *inner, int64_t length);
/* Adds the qualifiers of `qualifiers`, which for an array go to its elements. */
const type *wf_qualified(parser *p, const type *t, const type *qualifiers);
/* The same type, with spaces of its own. */
const type *wf_fresh(parser *p, const type *t);
/* 0 where unknown. */
int64_t wf_bytes_of(const type *t);
int64_t wf_alignment_of(const type *t);
const type *wf_element_of(const type *t);
bool wf_holds_pointers(const type *t);
/* Makes the pointers of two types share their spaces. */
void wf_unify(parser *p, const token *at, const type *a, const type *b);
/* Writes a declaration of `name`, which may be empty. */
void wf_say_declaration(parser *p, const type *t, const char *name);

/* ---- flow.c */

flow *wf_new_flow(parser *p);
void wf_vary(parser *p, flow *f);
void wf_flows(parser *p, flow *from, flow *to);
flow *wf_join(parser *p, flow *a, flow *b);
/* What decides whether a thread reaches the present point. */
flow *wf_control(parser *p);
void wf_meet(parser *p, const token *at, const space *only_in);

/* Around code that runs only if `condition` says so. */
typedef struct {
    flow *control;
    int region;
} fork_point;
fork_point wf_fork(parser *p, flow *condition);
void wf_rejoin(parser *p, fork_point from);

/* ---- declarator.c */

typedef struct {
    const type *type;
    bool is_typedef, is_static, is_extern;
    bool is_device, is_kernel, is_shared, is_constant;
    int64_t alignment, launch_bounds;
} specifiers;

bool wf_at_type(const parser *p);
specifiers wf_read_specifiers(parser *p);
/* Reads up to a function's parameters. *name is NULL where there is none. */
const type *wf_read_declarator(parser *p, specifiers *s, const token **name);
const type *wf_read_type_name(parser *p);

/* ---- expression.c */

value wf_expression(parser *p);
value wf_assignment(parser *p);
/* Reads an integer constant, and writes nothing. */
int64_t wf_constant_expression(parser *p);
/* An array as a pointer to its first element. */
value wf_decayed(parser *p, value v);
/* Reads what follows the = of a declaration. Sets *count to the items of a list. */
value wf_initializer(parser *p, const type *t, int64_t *count);

/* ---- call.c */

value wf_call(parser *p, const token *name, const symbol *function);
/* A name that the source does not declare. */
value wf_builtin(parser *p, const token *name);
void wf_inline_assembly(parser *p);

/* ---- declaration.c and statement.c */

void wf_read_declaration(parser *p);
void wf_read_file_scope(parser *p);
void wf_read_instance(parser *p, instance *i);
void wf_read_block(parser *p);

#endif
