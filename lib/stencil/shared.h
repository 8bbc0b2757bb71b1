/* A tap of lib/stencil/problem.h, as both backends read it. */
#ifndef WF_STENCIL_SHARED_H
#define WF_STENCIL_SHARED_H

#include "lib/shared.h"

/* A weight that takes part: its place within the span, and its offset in the array of weights. */
typedef struct {
    int32_t at[3], weight;
} stencil_tap;

#endif
