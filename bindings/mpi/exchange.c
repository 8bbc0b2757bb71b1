#include "bindings/mpi/exchange.h"

#include "lib/core/view.h"

/* A long piece goes in several messages, so that one crosses to or from the host while MPI moves
 * another. */
#define MESSAGE_BYTES (INT64_C(8) << 20)

struct wm_message {
    int peer, bytes;
    int64_t at;       /* among the pieces of its direction */
    uint64_t on_host; /* a fence */
};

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
    e->counts[incoming] += (int)wf_divide_up(bytes, MESSAGE_BYTES);
    e->has_host_views |= wf_has(view, WF_ON_HOST);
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

/* ---- The route */

static wm_route choose_route(const wm_exchange *e)
{
    if (e->team->on_cpu || (e->has_host_views && !e->overlapped))
        return WM_PINNED;
    if (e->team->takes_device_memory)
        return WM_DIRECT;
    return e->overlapped || wf_max(e->bytes[0], e->bytes[1]) > MESSAGE_BYTES ? WM_STAGED
                                                                             : WM_PINNED;
}

static weft_array pinned_part(const wm_exchange *e, bool incoming)
{
    return wm_view_in(e->team->pinned, incoming ? e->bytes[0] : 0, WEFT_U8,
                      WEFT_SHAPE(e->bytes[incoming]));
}

/* Finds the memory that the route needs, and the addresses that MPI gets. */
static weft_status make_room(wm_exchange *e)
{
    weft_mpi_team *team = e->team;
    if (e->route != WM_DIRECT)
        TRY(wm_reserve_pinned(team, e->bytes[0] + e->bytes[1]));
    for (int i = 0; i < WF_COUNT(e->boxes); i++) {
        if (e->route == WM_PINNED)
            e->boxes[i] = pinned_part(e, i);
        else
            TRY(wm_scratch(team, WEFT_U8, WEFT_SHAPE(e->bytes[i]), &e->boxes[i]));
        if (e->route != WM_DIRECT)
            e->addresses[i] = team->pinned_bytes + (i ? e->bytes[0] : 0);
        else if (e->bytes[i] > 0)
            TRY(wm_device_address(team, e->boxes[i], &e->addresses[i]));
    }
    return WEFT_OK;
}

static weft_status list_messages(wm_exchange *e, bool incoming)
{
    int64_t count = e->counts[incoming];
    TRY(wm_host_scratch(e->team, count * (int64_t)sizeof(MPI_Request),
                        (void *)&e->requests[incoming]));
    TRY(wm_host_scratch(e->team, count * (int64_t)sizeof(wm_message),
                        (void *)&e->messages[incoming]));
    wm_message *next = e->messages[incoming];
    for (const wm_piece *p = e->first; p; p = p->next)
        for (int64_t done = 0; p->incoming == incoming && done < p->bytes; done += MESSAGE_BYTES)
            *next++ =
                (wm_message){p->peer, (int)wf_min(MESSAGE_BYTES, p->bytes - done), p->at + done, 0};
    return WEFT_OK;
}

/* Packs a piece, or unpacks it. */
static weft_status copy_piece(const wm_exchange *e, const wm_piece *piece)
{
    weft_array parcel =
        wm_view_in(e->boxes[piece->incoming], piece->at, e->dtype, weft_shape_of(piece->view));
    weft_array from = piece->incoming ? parcel : piece->view;
    weft_array to = piece->incoming ? piece->view : parcel;
    return e->route == WM_PINNED ? wm_queue_copy(e->team, from, to)
                                 : weft_copy(e->team->ctx, from, to);
}

/* ---- Messages */

/* Starts a message's way between its box and the host. Beside other work, it also ends it. */
static weft_status stage(const wm_exchange *e, wm_message *m, bool incoming)
{
    weft_context *ctx = e->team->ctx;
    weft_array box = wm_view_in(e->boxes[incoming], m->at, WEFT_U8, WEFT_SHAPE(m->bytes));
    weft_array host = wm_view_in(pinned_part(e, incoming), m->at, WEFT_U8, WEFT_SHAPE(m->bytes));
    weft_array from = incoming ? host : box, to = incoming ? box : host;
    if (e->overlapped)
        return weft_copy_beside(ctx, from, to, e->packed);
    TRY(weft_copy_async(ctx, from, to));
    return incoming ? WEFT_OK : weft_fence(ctx, &m->on_host);
}

/* Stages the messages that have arrived; if it `waits`, all of them. */
static void take_arrivals(wm_exchange *e, bool waits)
{
    for (int arrived = 1, number = 0; arrived && number != MPI_UNDEFINED;) {
        int code =
            waits ? MPI_Waitany(e->counts[1], e->requests[1], &number, MPI_STATUS_IGNORE)
                  : MPI_Testany(e->counts[1], e->requests[1], &number, &arrived, MPI_STATUS_IGNORE);
        wm_note(e->team, wm_mpi(code));
        if (code != MPI_SUCCESS)
            return;
        if (arrived && number != MPI_UNDEFINED)
            wm_note(e->team, stage(e, &e->messages[1][number], true));
    }
}

/* Returns once outgoing message `number` is on the host, and the next one is on its way there. */
static void bring_to_host(wm_exchange *e, int number)
{
    int ahead = !e->overlapped;
    for (int i = number == 0 ? 0 : number + ahead; i <= number + ahead && i < e->counts[0]; i++)
        wm_note(e->team, stage(e, &e->messages[0][i], false));
    if (!e->overlapped)
        wm_note(e->team, weft_wait(e->team->ctx, e->messages[0][number].on_host));
}

/* The fence also follows the previous exchange's unpacking, so the memory is free to receive. */
static void post_messages(wm_exchange *e)
{
    weft_mpi_team *team = e->team;
    wm_note(team, weft_wait(team->ctx, e->packed));
    for (int i = 0; i < e->counts[1]; i++) {
        const wm_message *m = &e->messages[1][i];
        wm_note(team, wm_mpi(MPI_Irecv((char *)e->addresses[1] + m->at, m->bytes, MPI_BYTE, m->peer,
                                       0, team->comm, &e->requests[1][i])));
    }
    for (int i = 0; i < e->counts[0]; i++) {
        const wm_message *m = &e->messages[0][i];
        if (e->route == WM_STAGED)
            bring_to_host(e, i);
        wm_note(team, wm_mpi(MPI_Isend((char *)e->addresses[0] + m->at, m->bytes, MPI_BYTE, m->peer,
                                       0, team->comm, &e->requests[0][i])));
        if (e->route == WM_STAGED)
            take_arrivals(e, false);
    }
}

weft_status wm_exchange_begin(wm_exchange *e)
{
    weft_mpi_team *team = e->team;
    e->route = choose_route(e);
    TRY(make_room(e));
    TRY(list_messages(e, false));
    TRY(list_messages(e, true));
    for (const wm_piece *p = e->first; p; p = p->next)
        if (!p->incoming)
            TRY(copy_piece(e, p));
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
    if (e->route == WM_STAGED)
        take_arrivals(e, true);
    for (int i = 0; i < WF_COUNT(e->requests); i++)
        wm_note(team, wm_mpi(MPI_Waitall(e->counts[i], e->requests[i], MPI_STATUSES_IGNORE)));
    for (const wm_piece *p = e->first; p && team->noted == WEFT_OK; p = p->next)
        if (p->incoming)
            wm_note(team, copy_piece(e, p));
}

MPI_Datatype wm_element_type(int64_t bytes)
{
    MPI_Datatype type;
    MPI_Type_contiguous((int)bytes, MPI_BYTE, &type);
    MPI_Type_commit(&type);
    return type;
}
