/* The function WF_NAME in both precisions; see cpu/text/vector_math.inc. */
#define WF_T float
#define WF_LANES "8"
#define WF_HALF_LANES "4"
#define WF_ENDING "f"
#include "cpu/text/vector_math.inc"

#define WF_T double
#define WF_LANES "4"
#define WF_HALF_LANES "2"
#define WF_ENDING ""
#include "cpu/text/vector_math.inc"

#undef WF_NAME
