/* All that cl/ and cpu/ see of the library: contexts, views, scratch memory, the problem of each
 * operation, and the prototypes of the rows that they implement. */
#ifndef WF_BACKEND_H
#define WF_BACKEND_H

#include "lib/core/buffer.h"
#include "lib/core/call.h"
#include "lib/core/code.h"
#include "lib/core/file.h"
#include "lib/core/library.h"
#include "lib/core/operand.h"
#include "lib/core/recording.h"
#include "lib/core/store.h"
#include "lib/map/tape.h"
#include "lib/table.h"
#include "lib/watch/watch.h"

/* Defines `accepts` for a row that takes every problem. */
#define WF_ACCEPTS_ALL(row, operation)                                                             \
    bool row##_accepts(weft_context *ctx, const operation##_problem *problem)                      \
    {                                                                                              \
        (void)ctx;                                                                                 \
        (void)problem;                                                                             \
        return true;                                                                               \
    }

#endif
