/* Routines: the unblocked steps of factorizations, written once for both backends in the .inc files
 * that are named below. One subgroup runs a routine for one part of one matrix of a batch. It has
 * MEMBERS work-items, which is 1 on the CPU and for small matrices, and they may use these:
 *
 *     g.part, g.parts          which part this is. Parts do not wait for each other
 *     MEMBER, sync_members()   a barrier, which also orders their accesses to global memory
 *     sum_of(g, x)             over the members, for all of them; this and the next are barriers
 *     best_of(g, candidate)    the one of greatest size, and of those the one of least position
 *     AT(a, i, j)              also REAL_AT and INT_AT, for a `matrix` with rows and columns
 *     RUN                      how many neighbours a member should take together, for the CPU's
 * sake
 *
 * A routine takes g, and then so many matrices and integers: ROUTINE(name, matrices, integers,
 * written). It changes only the first `written` matrices. */
#ifndef WF_LINALG_ROUTINE_SHARED_H
#define WF_LINALG_ROUTINE_SHARED_H

#include "lib/sparse/pass_shared.h"

/* lib/linalg/banded.inc, condition.inc, ldl.inc and pivoted_qr.inc */
#define WF_ROUTINES(ROUTINE)                                                                       \
    ROUTINE(band_lu, 2, 4, 2)                                                                      \
    ROUTINE(band_eliminate, 3, 4, 1)                                                               \
    ROUTINE(band_eliminate_adjoint, 3, 1, 1)                                                       \
    ROUTINE(band_cholesky, 1, 3, 1)                                                                \
    ROUTINE(band_cholesky_update, 1, 3, 1)                                                         \
    ROUTINE(estimate, 3, 1, 2)                                                                     \
    ROUTINE(ldl_ticks, 5, 5, 4)                                                                    \
    ROUTINE(ldl_close_gaps, 2, 2, 2)                                                               \
    ROUTINE(ldl_divide, 2, 1, 1)                                                                   \
    ROUTINE(ldl_list_pivots, 2, 0, 1)                                                              \
    ROUTINE(qr_choose_column, 4, 1, 4)                                                             \
    ROUTINE(qr_reflect_column, 3, 1, 2)

#define WF_NAME_ROUTINE(name, matrices, integers, written) WF_ROUTINE_##name,
enum { WF_ROUTINES(WF_NAME_ROUTINE) WF_ROUTINE_COUNT };

enum { WF_ROUTINE_STACKS = 5, WF_ROUTINE_INTEGERS = 5, WF_LONGEST_RUN = 32 };

typedef struct {
    int64_t offset, step; /* in bytes: of the first matrix, and from one to the next */
    int64_t rows, columns, row_stride, column_stride;
} wf_stack_layout;

typedef struct {
    wf_stack_layout stacks[WF_ROUTINE_STACKS];
    int64_t integers[WF_ROUTINE_INTEGERS];
    int64_t batch, parts;
} wf_routine_numbers;

/* The case of a switch that calls a routine. A backend defines OPERAND and INTEGER. */
#define WF_CALL_ROUTINE(name, matrices, integers, written)                                         \
    case WF_ROUTINE_##name:                                                                        \
        TYPED(name)(g WF_ARRAYS_##matrices WF_INTEGERS_##integers);                                \
        break;
#define WF_INTEGERS_4 WF_INTEGERS_3, INTEGER(3)
#define WF_INTEGERS_5 WF_INTEGERS_4, INTEGER(4)

/* The steps of lib/linalg/condition.inc. */
enum { WF_FIRST_GUESS, WF_TAKE_SIGNS, WF_TAKE_LARGEST, WF_RECIPROCAL };

/* The workspaces of lib/linalg/ldl.inc. The rows of `numbers` are a ring of three columns, two of
 * the sizes that ticks pass on, and then the panel's columns of L and of L D. */
enum { WF_LDL_RING, WF_LDL_SIZES = 3, WF_LDL_PANEL = 5 };
/* The rows of `integers`, of which the last two are the states that ticks pass on. */
enum { WF_LDL_ORIGINS, WF_LDL_POSITIONS, WF_LDL_STATES, WF_LDL_INTEGERS = 4 };
/* A state. The last are a position and a row for each part, and one pair more for the partner. */
enum { WF_LDL_STEP, WF_LDL_COLUMNS_SEEN, WF_LDL_NEXT_ROWS, WF_LDL_CANDIDATES = 5 };

#endif
