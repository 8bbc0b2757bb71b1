/* The writer turns the trees that a kernel reaches into C for cl/shim/from_cuda.cl, which compiles
 * as OpenCL C or as CUDA. It walks each function once for each call, and on the way learns two
 * things that OpenCL needs to know:
 *
 * - The address space of each pointer. Pointers that meet in an assignment, a call or a comparison
 *   share one, by unification. A function gets a copy for each combination that it is called with.
 * - Whether a barrier or a lane operation may be reached by only some threads of a block.
 *
 * OpenCL allows local memory only at the top of a kernel, so all __shared__ variables are members
 * of one struct. Each function gets a `frame` that points to it, and to the variables that the
 * caller supplies. The user's names get a suffix, so that none collides with OpenCL's. */
#ifndef WF_LAUNCH_CUDA_WRITER_H
#define WF_LAUNCH_CUDA_WRITER_H

#include "lib/launch/cuda/parser.h"
#include "lib/launch/program.h"

/* A value or a point in the code, which may differ among a block's threads. NULL never does. */
typedef struct flow {
    bool varies;
    struct edge *edges;
} flow;

typedef enum { UNKNOWN, PRIVATE, GLOBAL, LOCAL, CONSTANT } address_space;

typedef struct space {
    struct space *same;
    address_space known;
    flow *contents; /* of private memory that is reached through pointers */
} space;

/* Somewhere in memory: its space, and where the pointers that it holds point. */
typedef struct cell {
    struct cell *same, *inner;
    space *space;
} cell;

/* A thread's variable, in one call. */
typedef struct {
    cell *cell;
    flow *flow;
    int region;
    bool escapes;
} local;

/* Of a place, `cell` is where it is; of a pointer, where it points. */
typedef struct {
    cell *cell;
    flow *flow;
    local *variable; /* that the place is, or is part of */
    bool is_whole;
} value;

/* Text, or what is not known until the end: a pointer's space, or a function's name. */
typedef struct {
    const char *text;
    cell *cell;
    const struct instance *callee;
    const token *at;
} piece;

typedef struct {
    piece *at;
    int count, capacity;
} pieces;

/* A function, as one call uses it. */
typedef struct instance {
    struct instance *next, *caller;
    const token *call; /* in the user's own text */
    const function *function;
    local *locals;
    cell *result;
    flow *result_flow, *control;
    pieces head, temporaries, body;
    int temporary_count;
    const char *name; /* set once the spaces are known */
} instance;

/* A loop or a switch, which `break` leaves. */
typedef struct breakable {
    struct breakable *outer;
    flow *control;
    bool is_loop;
} breakable;

/* Something to judge once the spaces are known. */
typedef enum { LOAD, STORE, VOLATILE_ACCESS, MEETING } event_kind;

typedef struct event {
    struct event *next;
    event_kind kind;
    const token *at;
    cell *cell;
    flow *flow;
} event;

typedef struct {
    parser *p;
    reader *r;
    const token *at; /* in the user's text, for what is being written */
    pieces *out;
    pieces tables, shared;
    record *mentioned;
    variable *supplied, **last_supplied;
    instance *instances, *current;
    int region, regions; /* a stretch of code that runs whole, or not at all */
    flow *control, *returned;
    breakable *breakable;
    event *events, **last_event;
    bool uses_lanes, uses_groups, uses_dynamic, uses_assertions;
    int64_t private_bytes;
} writer;

/* ---- spaces.c */

cell *wf_new_cell(writer *w, address_space known);
cell *wf_pointee(writer *w, cell *holder);
cell *wf_cell_of_field(writer *w, cell *object, field *f);
space *wf_space_of(cell *c);
void wf_unify(writer *w, cell *a, cell *b);

/* ---- flow.c */

flow *wf_new_flow(writer *w);
void wf_vary(writer *w, flow *f);
void wf_flows(writer *w, flow *from, flow *to);
flow *wf_join(writer *w, flow *a, flow *b);
/* What decides whether a thread reaches the present point. */
flow *wf_control(writer *w);
void wf_note_event(writer *w, event_kind kind, cell *c, flow *f);
/* The first event that needs warps, or NULL. */
const event *wf_judge_events(writer *w);

/* Around code that runs only if `condition` says so. */
typedef struct {
    flow *control;
    int region;
} fork_point;
fork_point wf_fork(writer *w, flow *condition);
void wf_rejoin(writer *w, fork_point from);

/* ---- spelling.c */

void wf_say(writer *w, const char *text);
void wf_say_piece(writer *w, piece next);
/* Declares `title`, which may be empty, as an object that lies in `home`. */
void wf_say_declaration(writer *w, const type *t, cell *home, const char *title);
void wf_say_alignment(writer *w, int64_t alignment);
void wf_say_constant(writer *w, const node *n);
void wf_say_string(writer *w, const node *n, bool is_format);
const char *wf_field_name(writer *w, const field *f);
const char *wf_local_name(writer *w, const variable *v);
/* Defines the structs that have been mentioned. */
void wf_say_records(writer *w, pieces *names, pieces *definitions);

/* ---- write_expression.c */

value wf_write_value(writer *w, const node *n);
value wf_write_address(writer *w, const node *n);
/* Writes what follows the = of a declaration, for an object in `home`. */
flow *wf_write_initial(writer *w, const node *n, cell *home);
/* Gives `target` its first value. */
void wf_write_initialisation(writer *w, const node *target, const node *n);

/* ---- write_call.c */

instance *wf_new_instance(writer *w, const function *f);
/* `object` is where a constructor builds. */
value wf_write_call(writer *w, const node *n, const node *object);

/* ---- write_statement.c */

void wf_write_instance(writer *w, instance *i);

/* ---- entry.c */

/* Lists the kernel's parameters, and writes the entry point that calls it. */
void wf_write_entry(writer *w, const instance *kernel, wf_program *program, pieces *frame,
                    pieces *entry);

#endif
