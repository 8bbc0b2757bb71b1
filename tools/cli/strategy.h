/* How `weft solve` chooses its methods. */
#ifndef WEFT_CLI_STRATEGY_H
#define WEFT_CLI_STRATEGY_H

#include <stdbool.h>
#include <weft.h>

enum { AUTOMATIC = -1 }; /* as a method or a preconditioner */

/* In the order of their enumerations, and ending in NULL. */
extern const char *const method_names[], *const preconditioner_names[];

/* Tries methods until one converges, and prints what it does and why any failed. The report counts
 * the iterations of all. Only after WEFT_OK or WEFT_ERROR_NO_CONVERGENCE is x the best that was
 * found. */
weft_status solve_by_strategy(weft_context *ctx, weft_sparse a, weft_array b, weft_array x,
                              weft_krylov_options options, bool quiet, weft_krylov_report *report);

#endif
