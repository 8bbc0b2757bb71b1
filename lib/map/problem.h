/* Maps, folds (reductions and scans) and sorts with a user's text.
 *
 * The generated code is portable C. It has the struct wf_values, with a member vK for the element
 * of operand K, and lists of X(K, type): WF_ARRAYS, WF_COUNTERS and WF_CONSTANTS, and of the arrays
 * WF_LOADED and WF_STORED. Of an array in WF_POINTED, if there is that list, the member is a
 * pointer to its start. Then, for
 *
 *   a map    wf_map(&values), and WF_SPECULATES: whether to try it first without its rare paths
 *   a fold   wf_state, wf_identity(&values), wf_lift(&values), wf_combine(&values, left, right)
 *            and wf_conclude(&values, state), which puts a state into the outputs' members
 *   a sort   wf_precedes(&left, &right)
 *
 * All but wf_map and wf_lift read only constants from `values`. */
#ifndef WF_MAP_PROBLEM_H
#define WF_MAP_PROBLEM_H

#include <weft/map.h>

#include "lib/core/code.h"
#include "lib/core/operation.h"

typedef enum { KIND_ARRAY, KIND_COUNTER, KIND_CONSTANT, KIND_CARRIED } operand_kind;
enum { WHOLE_SHAPE = -1 };

typedef struct {
    char name[WF_MAX_NAME + 1];
    operand_kind kind;
    weft_dtype dtype;
    bool output, loaded;
    int arg;  /* its place among the call's; -1 for an index or a size */
    int axis; /* of an index or a size; or WHOLE_SHAPE */
} map_variable;

/* Arrays come first, then counters, then constants. A counter is an index that the code uses: a
 * view of no memory, whose offsets are its values. Arrays and counters have one shape. */
typedef struct {
    const wf_code *code;
    int arrays, strided, count; /* where each kind ends */
    weft_array *list;
    const map_variable *variables; /* as the text knows them */
    uint32_t loaded, stored;       /* a bit for each array */
    int cost;                      /* of an element, roughly, in additions */
    bool has_preamble;
} operand_list;

/* For a problem that starts with one. */
wf_keeper wf_keep_operands;

/* The axes are merged, at least one, and not empty. */
typedef struct {
    operand_list operands;
    weft_array traffic;
} map_problem;

/* Folds the axes from `kept` on, of which there is at least one, in C order. They may be empty; the
 * others may not. The outputs of a reduction are broadcast along them. */
typedef struct {
    operand_list operands;
    weft_array traffic;
    int kept;
    int64_t rows, length; /* the sizes of the kept and of the folded axes */
    int64_t state_bytes;  /* at least sizeof(wf_state) */
    bool scans, exclusive, commutes;
    bool is_sum; /* a reduction by WEFT_OP_SUM */
    bool along;  /* a folded axis is the fastest */
} fold_problem;

/* One pass of a fold. Each row is cut into pieces, and a task is one piece of one row: number
 * row * pieces + piece if the problem is `along`, and else piece * rows + row. */
typedef struct {
    int64_t length, piece_length, pieces;
    int subgroup; /* the work-items that share a piece, which the backend chooses */
    /* Arrays of wf_state, each absent or with an element for each task of some pass. */
    weft_array states;  /* are folded in place of the elements; a scan of them is exclusive */
    weft_array totals;  /* receives each piece's total, and nothing else is written */
    weft_array carries; /* holds what precedes each piece of a scan */
} fold_pass;

typedef struct {
    /* Sets piece_length, at least 2, and subgroup. */
    void (*cut)(weft_context *ctx, const fold_problem *p, fold_pass *pass);
    weft_status (*run)(weft_context *ctx, const fold_problem *p, const fold_pass *pass);
} fold_method;

/* Totals the pieces, folds the totals in the same way, and for a scan goes over the pieces again.
 */
weft_status wf_fold_in_passes(weft_context *ctx, const fold_problem *p, const fold_method *method);

/* Sorts each row of `order`, a packed matrix of I64 that is not empty, stably. Its entries are the
 * numbers of elements in the whole matrix, and start in order. The arrays are packed vectors of as
 * many elements, and there are no counters. */
typedef struct {
    operand_list operands;
    weft_array order;
} map_sort_problem;

#endif
