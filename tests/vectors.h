/* Short vectors on the host, for tests whose values are written out. */
#ifndef WEFT_TESTS_VECTORS_H
#define WEFT_TESTS_VECTORS_H

#include <string.h>

#include "tests/harness.h"

#define I32(values) weft_host(values, WEFT_I32, WEFT_SHAPE(COUNT(values)))
#define F32(values) weft_host(values, WEFT_F32, WEFT_SHAPE(COUNT(values)))
#define SAME(values, ...)                                                                          \
    ck_assert(memcmp(values, ((int32_t[COUNT(values)]){__VA_ARGS__}), sizeof(values)) == 0)

#endif
