/* Band matrices, which are stored by diagonals as for scipy.linalg.solve_banded. */
#ifndef WF_LINALG_BANDED_H
#define WF_LINALG_BANDED_H

#include "lib/linalg/stack.h"

/* Refuses an array of diagonals that cannot have `below` of them under the main one. An LU factor
 * has as many again for the fill, and a Cholesky factor is a triangle. */
typedef enum { WF_ANY_BAND, WF_LU_BAND, WF_TRIANGULAR_BAND } wf_band_kind;
weft_status wf_check_band(weft_context *ctx, const char *name, const weft_array *diagonals,
                          int64_t below, wf_band_kind kind);

/* b = inverse(a) b, or the same for a's adjoint, from the diagonals of a factor. */
weft_status wf_solve_banded_lu(weft_context *ctx, const weft_array *lu, int64_t below,
                               const weft_array *pivots, bool adjoint, const weft_array *b);
weft_status wf_solve_banded_cholesky(weft_context *ctx, const weft_array *factor, int64_t below,
                                     const weft_array *b);

#endif
