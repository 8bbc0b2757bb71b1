/* Tests of an operation at the ends of the range. Its inputs are small integers, which stay exact
 * at any scale. They are multiplied by powers of two for which all inputs and results still fit,
 * and the results must be those at scale 1, scaled. */
#ifndef WEFT_CHECK_SCALING_H
#define WEFT_CHECK_SCALING_H

#include "tools/check/test_case.h"

enum { EXPONENTS = 3, MOST_OPERANDS = 5 };

typedef enum {
    /* Inputs. */
    FILL_POSITIVE, /* so that no partial sum is larger than the whole */
    FILL_SIGNED,
    FILL_DOMINANT, /* Hermitian, with a large diagonal */
    FILL_REVERSED, /* the large elements on the other diagonal, so that rows are exchanged */
    FILL_LARGE,    /* over the sum of any two signed ones */
    FILL_ALPHA,    /* a real scalar, given in turn as a constant and on the device */
    FILL_UPDATED,  /* an input that is a result too */
    /* Results. */
    RESULT,
    RESULT_REAL,
    RESULT_UPPER,    /* what lies under the diagonal is not scaled */
    RESULT_LOGARITHM /* real */
} operand_kind;

typedef struct {
    operand_kind kind;
    weft_shape shape;
    int weights[EXPONENTS]; /* it is scaled by 2 to the sum of these times the exponents */
} scaled_operand;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order that the tables read */
typedef struct {
    const char *name;
    weft_status (*call)(weft_context *ctx, const weft_array *operands);
    int count;
    scaled_operand operands[MOST_OPERANDS];
    /* Where alpha is near 1 it may be applied to the finished sum, which then must fit too. Alpha
     * has the last exponent. */
    bool sums_first;
} scaled_operation;

void check_scaling(test_case *t, const scaled_operation *operation, weft_dtype dtype);

#endif
