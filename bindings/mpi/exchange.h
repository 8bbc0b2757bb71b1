/* Moving views between ranks.
 *
 *     wm_exchange e = {team, dtype};
 *     TRY(wm_send(&e, ...));  TRY(wm_receive(&e, ...));    two ranks list their pieces in one order
 *     TRY(wm_exchange_begin(&e));                          an agreement
 *     wm_note(team, ...work that overlaps the messages...);
 *     wm_exchange_end(&e);
 *
 * Every view to be sent is read before that work starts, and none is written until it ends. */
#ifndef WM_EXCHANGE_H
#define WM_EXCHANGE_H

#include "bindings/mpi/layout.h"

typedef struct wm_piece wm_piece;
typedef struct wm_message wm_message;

/* Pieces are packed into boxes. Each rank chooses for itself where those are. */
typedef enum {
    WM_PINNED, /* in pinned memory */
    WM_STAGED, /* on the device; each message crosses to or from pinned memory on its own */
    WM_DIRECT  /* on the device, where MPI reads and writes them */
} wm_route;

typedef struct {
    weft_mpi_team *team;
    weft_dtype dtype; /* on the way */
    bool overlapped;  /* there is work to overlap, beside which the messages are then staged */
    bool has_host_views;
    wm_route route;
    wm_piece *first, *last;
    uint64_t packed; /* a fence */

    /* Outgoing and incoming, which lie in that order in the pinned memory. */
    int64_t bytes[2];
    weft_array boxes[2];
    void *addresses[2]; /* that MPI gets */
    int counts[2];
    wm_message *messages[2];
    MPI_Request *requests[2];
} wm_exchange;

/* Empty views are passed over. */
weft_status wm_send(wm_exchange *e, int peer, weft_array from);
weft_status wm_receive(wm_exchange *e, int peer, weft_array to);

/* Only after this has succeeded, and then always, call wm_exchange_end. */
weft_status wm_exchange_begin(wm_exchange *e);
void wm_exchange_end(wm_exchange *e);

/* dst = src, for checked arrays of one shape. */
weft_status wm_redistribute(weft_mpi_team *team, const weft_mpi_array *src,
                            const weft_mpi_array *dst);

/* Gives every rank the whole of a checked array, in the call's host memory. */
weft_status wm_gather_all(weft_mpi_team *team, const weft_mpi_array *src, weft_array *whole,
                          void **data);

/* The datatype of one element; the caller frees it. */
MPI_Datatype wm_element_type(int64_t bytes);

#endif
