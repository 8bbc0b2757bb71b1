/* What fusion works on: the notes as nodes, and the kernels that it gathers them into.
 *
 * A kernel starts from its *roots*, the nodes whose results it stores. Their inputs are *reads*. A
 * read is a load, unless the node that wrote there is *inlined*: then it is that node's function,
 * at the index where it wrote, of further reads. Values are interned, so whatever a kernel needs
 * twice at one index, it computes once. */
#ifndef WF_PROGRAM_GRAPH_H
#define WF_PROGRAM_GRAPH_H

#include "lib/program/element.h"
#include "lib/program/index.h"
#include "lib/program/problem.h"

enum {
    WF_MOST_VALUES = 2500, /* of a kernel, for the compiler's sake */
    WF_MOST_HOPS = 64      /* of a read, so that the time stays in proportion to the notes */
};

typedef struct kernel kernel;
typedef struct node node;

/* One output of a node. The writes to a cell form a chain, and each names a version of it. */
typedef struct write {
    node *node;
    int operand;
    weft_array view;
    struct write *earlier;
    struct write *whole; /* a rewrite of the whole cell that follows at once, or NULL */
    bool is_stored;
    bool earlier_are_stored;
} write;

struct node {
    wf_note *note; /* NULL for a rewrite */
    element e;
    int position;
    write **versions; /* for each operand that is loaded, the latest write before it, or NULL */
    WF_LIST(write *) writes;
    bool may_inline; /* it is a map, or a reduction that is short enough to unroll */
    double cone;     /* the cost of an element, with all that may be inlined into it */

    enum { UNDECIDED, INLINED, STORED } fate;
    kernel *host;    /* the one that stores it, unless it does not fuse */
    const char *why; /* it is stored */
};

typedef enum {
    VALUE_UNDEFINED, /* of memory that nothing has written */
    VALUE_READ,
    VALUE_CONSTANT, /* an operand of the node */
    VALUE_INDEX,    /* the form's value */
    VALUE_CALL, /* the node's wf_values, from an input for each operand or NULL; and a map's call */
    VALUE_FOLD, /* the node's reduction of its inputs, which are calls */
    VALUE_RESULT, /* an operand of its input, which is a call or a fold */
    VALUE_CHOICE, /* the first input where the form holds, and else the second */
    VALUE_PART,   /* the real or the imaginary part, by `operand` */
    VALUE_CONJUGATE
} value_kind;

typedef struct value {
    value_kind kind;
    weft_dtype dtype;
    const node *node;
    int operand, count;
    struct value **inputs;
    const form *form; /* of a read: the address, in its dtype */

    /* Of a read. */
    wf_cell *cell;
    write *version;
    const weft_array *view; /* which holds every address; or NULL */
    struct value *same;     /* what it is instead of a load; or NULL */
    int hops;               /* over writes that missed it */

    int name; /* in the generated text; 0 before that */
    int visit;
} value;

typedef WF_LIST(value *) value_list;

typedef struct {
    const write *write;
    value *value; /* of a reduction: the call that gives a term */
    const form *address;
} store;

typedef enum { AXIS_LOOPS, AXIS_UNROLLED, AXIS_FOLDED } axis_role;

struct kernel {
    element_kind kind;
    int position;
    int64_t rows, length; /* as an element's */
    int rank;
    int64_t sizes[MOST_AXES];
    axis_role roles[MOST_AXES];
    int copies;            /* the product of the unrolled sizes */
    WF_LIST(node *) roots; /* the latest first */
    int64_t state_bytes;   /* of one copy of a reduction */
    int tally;             /* for decide.c */

    /* These are made anew whenever the axes change. */
    int generation;
    value_list values;
    int hops; /* how many of those are only a read that missed a write */
    WF_LIST(const node *) members;
    WF_LIST(store) stores;
    WF_LIST(value *) unresolved;
};

/* A read that waits for the fate of the cell's next write, going backwards. */
typedef struct {
    kernel *kernel;
    int generation;
    value *read;
} pending;

typedef struct {
    write *latest;
    bool is_read_first;
    bool starts_undefined; /* it was allocated in the step, which writes to it before any read */
    WF_LIST(pending) reads;
    bool is_demanded;          /* its memory is read later, so what is written to it is stored */
    const char *why;           /* that is so */
    int next_read, next_write; /* the earliest positions so far at which its memory is */
    int rewritten_from;        /* the position from which on its writes are within a rewrite */
    int visit;
} cell_state;

typedef struct {
    wf_recording *recording;
    wf_arena *arena;
    algebra algebra;
    intern_table values, members;
    cell_state *cells;         /* by their numbers */
    WF_LIST(node *) nodes;     /* in order */
    WF_LIST(kernel *) kernels; /* the latest first */
    int cell_count, generations, visits;
    WF_LIST(pending) released;
    wf_code head, body; /* of the kernel that is being written */
} graph;

static inline cell_state *wf_state_of(const graph *g, const wf_cell *cell)
{
    return &g->cells[cell->number];
}

/* ---- expand.c */

/* How a read meets a write. */
typedef struct {
    enum { MISSES, INVERTS, IS_OBSCURE } how;
    const form *condition, *index[WEFT_MAX_RANK];
    int part; /* of the complex number that was written; or -1 */
} meeting;
void wf_meet_write(graph *g, kernel *k, const value *read, const write *w, meeting *m);

/* Has a pending read take another version, so that a new read of its old one is another value. */
void wf_redirect_read(graph *g, const kernel *k, value *read, write *version);

/* Adds a root's stores to a kernel. */
void wf_add_root(graph *g, kernel *k, node *root);

/* Settles the kernel's unresolved reads as far as their writers' fates are known. The others become
 * pending. It gives false if a division asked for a split, so that the kernel was built anew. */
bool wf_resolve_reads(graph *g, kernel *k);

void wf_rebuild(graph *g, kernel *k);

/* The kernel's values that its stores need, each after its inputs. */
value_list wf_live_values(graph *g, const kernel *k);

/* What a value is, once reads are followed and choices of the undefined are made. */
value *wf_plain_value(value *v);

/* ---- decide.c */

/* Decides each node's fate, from the last to the first. */
void wf_decide_fates(graph *g);

/* Has each place of the kernel take all of one short axis, if that fits. */
bool wf_unroll_axis(graph *g, kernel *k, int axis);

/* ---- needs.c */

typedef struct {
    int buffers, constants;
    int64_t constant_bytes;
    const wf_code *with_preamble;
    bool preambles_clash;
} kernel_needs;

/* A buffer counts once from this call to the next. */
void wf_start_needs(graph *g);
void wf_add_needs(graph *g, kernel_needs *needs, const kernel *k, value_list values);
void wf_add_node_needs(graph *g, kernel_needs *needs, const node *n);
bool wf_needs_fit(const kernel_needs *needs);

#endif
