/* The constants of the devices' sparse layouts. */
#ifndef WF_SPARSE_SHARED_H
#define WF_SPARSE_SHARED_H

/* Neighbouring work-items that read neighbouring elements. */
enum { WF_SLICE = 32, WF_RUN = 16, WF_TILE = WF_SLICE * WF_RUN };
/* Of a slice. A work-item has a whole row, so rows must be short. */
enum { WF_MOST_DIAGONALS = 256 };
#define WF_ENDS_ROW 0x80000000U
#define WF_NO_COLUMN 0x7fffffffU

#endif
