/* A program: a recording, and the list of actions that it was lowered to. */
#ifndef WF_PROGRAM_PROGRAM_H
#define WF_PROGRAM_PROGRAM_H

#include <weft/program.h>

#include "lib/core/call.h"
#include "lib/core/dispatch.h"
#include "lib/core/recording.h"

/* A note with its row; on a device, with the launches that the row made of it. */
typedef struct {
    const wf_note *note;
    const wf_row *row;
    int first_launch, launch_count;
} wf_action;

/* A cell whose memory the caller chooses. */
typedef struct {
    wf_cell *cell;

    /* Of a run: its memory, and the buffer and the bytes that that is. */
    const weft_binding *binding; /* or NULL */
    void *home;
    uint64_t slot;
    int64_t low, high;
    int bucket, chain; /* a hash table of the ports by slot, which finds those that overlap */

    weft_array own; /* a buffer for the constants that are bound to it, with the latest in it */
    unsigned char latest[sizeof(wf_value)];
    bool has_latest;

    /* Where swaps rename it: the port whose memory it has in the next step, and an action that
     * exchanges what wf_program.pair hold. */
    int next, exchange;
    void *coming; /* while the names change */
} wf_port;

enum { WF_KEPT_GRAPHS = 16 };

/* So many steps with the ports' memory as listed. The graph is made when they come again. */
typedef struct {
    int64_t steps;
    void **memory;
    void *graph;
    uint64_t last_use;
} wf_kept_graph;

struct weft_program {
    wf_recording recording;
    uint64_t plans_clock; /* as the recording began */
    wf_cache_entry **plans;

    WF_LIST(wf_port) ports;
    WF_LIST(int) renamed; /* ports */
    wf_notes exchanges;
    wf_cell *pair[2];

    wf_action *actions;             /* those of a step, and then the exchanges */
    int action_count, launch_count; /* of a step */
    WF_LIST(weft_array) blocks;     /* the memory that the temporaries share */

    wf_kept_graph graphs[WF_KEPT_GRAPHS];
    uint64_t graph_clock;

    int note_count;          /* as recorded */
    const char *why_unfused; /* or NULL */
    char *text;
};

/* ---- program.c */

weft_status wf_check_program(weft_context *ctx, const weft_program *program);

/* The port of the buffer that a view was recorded with, or NULL. */
wf_port *wf_port_of(const weft_program *program, const weft_array *recorded);

/* ---- ports.c */

/* Sorts the cells into kinds, lists the ports, and turns swaps of whole ports into renamings. */
weft_status wf_find_ports(weft_program *program);

/* ---- lower.c */

/* Compiles the notes and the exchanges, captures their launches, and plans the temporaries. */
weft_status wf_lower_program(weft_program *program);
/* Undoes that, also half way. */
void wf_drop_actions(weft_program *program);

/* ---- replay.c */

/* Runs steps with each port at its home, where the results also end. */
weft_status wf_replay(weft_program *program, int64_t steps);
void wf_drop_graphs(weft_program *program);

#endif
