#include "bindings/mpi/exchange.h"

/* MPI counts in ints. */
#define MESSAGE_BYTES (INT64_C(1) << 30)

struct wm_piece {
    wm_piece *next;
    weft_array view;
    int peer;
    bool incoming;
    int64_t at, bytes; /* among the pieces of its direction */
};

static weft_status add_piece(wm_exchange *e, int peer, const weft_array *view, bool incoming)
{
    int64_t bytes = weft_size(*view) * weft_dtype_size(e->dtype);
    if (bytes == 0)
        return WEFT_OK;
    wm_piece *piece = NULL;
    TRY(wm_host_scratch(e->team, sizeof *piece, (void *)&piece));
    *piece = (wm_piece){NULL, *view, peer, incoming, e->bytes[incoming], bytes};
    *(e->last ? &e->last->next : &e->first) = piece;
    e->last = piece;
    e->bytes[incoming] += wm_padded_bytes(e->dtype, weft_shape_of(*view));
    e->request_count += (int)((bytes + MESSAGE_BYTES - 1) / MESSAGE_BYTES);
    return WEFT_OK;
}

weft_status wm_send(wm_exchange *e, int peer, weft_array from)
{
    return add_piece(e, peer, &from, false);
}

weft_status wm_receive(wm_exchange *e, int peer, weft_array to)
{
    return add_piece(e, peer, &to, true);
}

static bool uses_boxes(const wm_exchange *e)
{
    return e->overlapped && !e->team->on_cpu;
}

static int64_t pinned_place(const wm_exchange *e, bool incoming)
{
    return incoming ? e->bytes[0] : 0;
}

static weft_array pinned_part(const wm_exchange *e, bool incoming)
{
    return wm_view_in(e->team->pinned, pinned_place(e, incoming), WEFT_U8,
                      WEFT_SHAPE(e->bytes[incoming]));
}

/* Where a piece is packed to, or unpacked from. */
static weft_array parcel_of(const wm_exchange *e, const wm_piece *piece)
{
    return wm_view_in(uses_boxes(e) ? e->boxes[piece->incoming] : pinned_part(e, piece->incoming),
                      piece->at, e->dtype, weft_shape_of(piece->view));
}

/* The fence also follows the previous exchange's uploads, so the memory is free to receive. */
static void post_messages(wm_exchange *e)
{
    weft_mpi_team *team = e->team;
    MPI_Request *request = e->requests;
    wm_note(team, uses_boxes(e)
                      ? weft_copy_beside(team->ctx, e->boxes[0], pinned_part(e, false), e->packed)
                      : weft_wait(team->ctx, e->packed));
    for (int incoming = 1; incoming >= 0; incoming--)
        for (const wm_piece *p = e->first; p; p = p->next)
            for (int64_t done = 0; p->incoming == incoming && done < p->bytes;
                 done += MESSAGE_BYTES) {
                char *data = team->pinned_bytes + pinned_place(e, incoming) + p->at + done;
                int count = (int)wf_min(MESSAGE_BYTES, p->bytes - done);
                wm_note(team, wm_mpi(incoming ? MPI_Irecv(data, count, MPI_BYTE, p->peer, 0,
                                                          team->comm, request)
                                              : MPI_Isend(data, count, MPI_BYTE, p->peer, 0,
                                                          team->comm, request)));
                request++;
            }
}

weft_status wm_exchange_begin(wm_exchange *e)
{
    weft_mpi_team *team = e->team;
    TRY(wm_host_scratch(team, e->request_count * (int64_t)sizeof(MPI_Request),
                        (void *)&e->requests));
    TRY(wm_reserve_pinned(team, e->bytes[0] + e->bytes[1]));
    for (int i = 0; i < WF_COUNT(e->boxes) && uses_boxes(e); i++)
        TRY(wm_scratch(team, WEFT_U8, WEFT_SHAPE(e->bytes[i]), &e->boxes[i]));
    for (const wm_piece *p = e->first; p; p = p->next)
        if (!p->incoming)
            TRY(wm_queue_copy(team, p->view, parcel_of(e, p)));
    TRY(weft_fence(team->ctx, &e->packed));
    TRY(wm_agree(team));
    /* A device gets its overlapping work first, and does that while the host waits. */
    if (team->on_cpu)
        post_messages(e);
    return WEFT_OK;
}

void wm_exchange_end(wm_exchange *e)
{
    weft_mpi_team *team = e->team;
    if (!team->on_cpu)
        post_messages(e);
    wm_note(team, wm_mpi(MPI_Waitall(e->request_count, e->requests, MPI_STATUSES_IGNORE)));
    if (uses_boxes(e))
        wm_note(team, weft_copy_beside(team->ctx, pinned_part(e, true), e->boxes[1], e->packed));
    for (const wm_piece *p = e->first; p && team->noted == WEFT_OK; p = p->next)
        if (p->incoming)
            wm_note(team, wm_queue_copy(team, parcel_of(e, p), p->view));
}

MPI_Datatype wm_element_type(int64_t bytes)
{
    MPI_Datatype type;
    MPI_Type_contiguous((int)bytes, MPI_BYTE, &type);
    MPI_Type_commit(&type);
    return type;
}
