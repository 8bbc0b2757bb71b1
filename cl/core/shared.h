/* What every launcher shares with the shim. */
#ifndef WF_CL_CORE_SHARED_H
#define WF_CL_CORE_SHARED_H

#include "lib/shared.h"

/* Division of a number under 2^31 by multiplication. */
typedef struct {
    uint32_t value, multiplier, shift;
} wf_divisor;

/* A mailbox starts with its counters. Each launch has this many tags for what it posts. */
enum { MAILBOX_COUNTER_WORDS = 16, MAILBOX_TOPICS = 64 };

#endif
