/* What every kernel of c = a @ b takes; see spgemm_problem. */
#include "cl/shim/types.cl"

#define MATRIX(qualifier, m)                                                                       \
    global const long *m##_starts, global qualifier int *m##_indices, global qualifier T *m##_values
#define OPERANDS MATRIX(const, a), MATRIX(const, b), MATRIX(, c), global long *sizes
