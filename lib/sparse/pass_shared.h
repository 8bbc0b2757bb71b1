/* The passes of the sparse families: loops whose iterations are independent, written once for both
 * backends in the .inc files that are named below. A pass is a function of its iteration's number,
 * and then of so many arrays, integers and reals: PASS(name, arrays, integers, reals). */
#ifndef WF_SPARSE_PASS_SHARED_H
#define WF_SPARSE_PASS_SHARED_H

#include "lib/shared.h"

/* lib/sparse/assemble.inc, algebra.inc and encode.inc */
#define WF_ASSEMBLE_PASSES(PASS)                                                                   \
    PASS(narrow_indices, 3, 3, 0)                                                                  \
    PASS(narrow_starts, 3, 2, 0)                                                                   \
    PASS(find_untidy_rows, 3, 0, 0)                                                                \
    PASS(expand_rows, 2, 0, 0)                                                                     \
    PASS(make_keys, 3, 0, 0)                                                                       \
    PASS(mark_new_keys, 2, 1, 0)                                                                   \
    PASS(keep_new_keys, 4, 1, 0)                                                                   \
    PASS(find_rows_in_keys, 3, 1, 0)                                                               \
    PASS(sum_repeats, 4, 0, 0)                                                                     \
    PASS(find_rows, 2, 1, 0)                                                                       \
    PASS(move_entries, 5, 1, 0)                                                                    \
    PASS(count_up, 1, 1, 0)                                                                        \
    PASS(add_rows, 10, 0, 0)                                                                       \
    PASS(scale_entries, 5, 0, 0)                                                                   \
    PASS(take_blocks, 4, 1, 0)                                                                     \
    PASS(compare_with_mirror, 5, 1, 0)                                                             \
    PASS(count_terms, 4, 0, 0)                                                                     \
    PASS(classify_sizes, 2, 1, 0)                                                                  \
    PASS(multiply_elements, 3, 0, 0)                                                               \
    PASS(invert_elements, 1, 0, 0)                                                                 \
    PASS(count_diagonals, 3, 3, 0)                                                                 \
    PASS(list_diagonals, 4, 1, 0)                                                                  \
    PASS(fill_diagonals, 5, 1, 0)                                                                  \
    PASS(count_places, 2, 0, 0)                                                                    \
    PASS(fill_runs, 8, 1, 0)                                                                       \
    PASS(classify_spans, 3, 0, 0)                                                                  \
    PASS(list_spans, 4, 0, 0)                                                                      \
    PASS(classify_columns, 2, 0, 0)                                                                \
    PASS(rank_columns, 4, 0, 0)

/* lib/solvers/aggregate.inc and prolong.inc */
#define WF_COARSEN_PASSES(PASS)                                                                    \
    PASS(guess_scales, 4, 0, 0)                                                                    \
    PASS(relax_scales, 6, 0, 0)                                                                    \
    PASS(balance_row, 5, 0, 0)                                                                     \
    PASS(weigh_rows, 6, 0, 1)                                                                      \
    PASS(restrict_noise, 5, 0, 0)                                                                  \
    PASS(take_moduli, 2, 0, 0)                                                                     \
    PASS(number_nodes, 2, 1, 0)                                                                    \
    PASS(link_nodes, 5, 0, 1)                                                                      \
    PASS(spread_claims, 4, 0, 0)                                                                   \
    PASS(settle_claims, 5, 0, 0)                                                                   \
    PASS(join_roots, 6, 0, 0)                                                                      \
    PASS(count_roots, 5, 0, 0)                                                                     \
    PASS(join_neighbours, 6, 1, 0)                                                                 \
    PASS(fill_candidates, 1, 1, 0)                                                                 \
    PASS(orthonormalise, 4, 2, 1)                                                                  \
    PASS(count_tentative, 2, 3, 0)                                                                 \
    PASS(fill_tentative, 5, 2, 0)                                                                  \
    PASS(make_smoother, 7, 0, 1)                                                                   \
    PASS(fill_probe, 1, 0, 0)                                                                      \
    PASS(regularise, 3, 2, 1)

/* lib/solvers/eliminate.inc */
#define WF_ELIMINATE_PASSES(PASS)                                                                  \
    PASS(find_diagonal, 3, 0, 0)                                                                   \
    PASS(factor_row, 5, 1, 2)                                                                      \
    PASS(solve_lower_row, 6, 1, 0)                                                                 \
    PASS(solve_upper_row, 6, 0, 0)

#define WF_NAME_PASS(name, arrays, integers, reals) WF_PASS_##name,
enum {
    WF_ASSEMBLE_PASSES(WF_NAME_PASS) WF_FIRST_COARSEN_PASS,
    WF_COARSEN_PASSES(WF_NAME_PASS) WF_FIRST_ELIMINATE_PASS,
    WF_ELIMINATE_PASSES(WF_NAME_PASS)
};

enum { WF_PASS_ARRAYS = 10, WF_PASS_INTEGERS = 3, WF_PASS_REALS = 2 };

typedef struct {
    int64_t pass, count;
    int64_t offsets[WF_PASS_ARRAYS]; /* in bytes */
    int64_t integers[WF_PASS_INTEGERS];
} wf_pass_numbers;

/* The case of a switch that calls a pass. A backend defines OPERAND, INTEGER and REAL_NUMBER. */
#define WF_CALL_PASS(name, arrays, integers, reals)                                                \
    case WF_PASS_##name:                                                                           \
        TYPED(name)(i WF_ARRAYS_##arrays WF_INTEGERS_##integers WF_REALS_##reals);                 \
        break;
#define WF_ARRAYS_1 , OPERAND(0)
#define WF_ARRAYS_2 WF_ARRAYS_1, OPERAND(1)
#define WF_ARRAYS_3 WF_ARRAYS_2, OPERAND(2)
#define WF_ARRAYS_4 WF_ARRAYS_3, OPERAND(3)
#define WF_ARRAYS_5 WF_ARRAYS_4, OPERAND(4)
#define WF_ARRAYS_6 WF_ARRAYS_5, OPERAND(5)
#define WF_ARRAYS_7 WF_ARRAYS_6, OPERAND(6)
#define WF_ARRAYS_8 WF_ARRAYS_7, OPERAND(7)
#define WF_ARRAYS_9 WF_ARRAYS_8, OPERAND(8)
#define WF_ARRAYS_10 WF_ARRAYS_9, OPERAND(9)
#define WF_INTEGERS_0
#define WF_INTEGERS_1 , INTEGER(0)
#define WF_INTEGERS_2 WF_INTEGERS_1, INTEGER(1)
#define WF_INTEGERS_3 WF_INTEGERS_2, INTEGER(2)
#define WF_REALS_0
#define WF_REALS_1 , REAL_NUMBER(0)
#define WF_REALS_2 WF_REALS_1, REAL_NUMBER(1)

#endif
