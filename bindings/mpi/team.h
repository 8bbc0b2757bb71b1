/* A team, and the frame of a collective call.
 *
 * No rank may leave a call while another waits for it. So a call alternates between two kinds of
 * stretch. In a local one, a failure returns at once with TRY; it ends in wm_agree, or in the
 * agreement with which COLLECTIVE ends, and the two match each other. In a stretch with messages, a
 * failure is only noted with wm_note, and the messages go on. */
#ifndef WM_TEAM_H
#define WM_TEAM_H

#include <inttypes.h>
#include <stdbool.h>
#include <stddef.h>
#include <weft/mpi.h>

#define WF_CALLER NULL /* an agreement adds the name of the call */
#include "lib/core/dtype.h"
#include "lib/core/status.h"

enum { WM_TEXT = 1024, WM_DEPTH = 16, WM_LINES = 8 };

/* Memory that a call frees when it ends. */
typedef struct {
    weft_array array;
    void *host;
} wm_temporary;

typedef struct {
    int stride, count; /* of its ranks */
    MPI_Comm comm;
} wm_kept_line;

struct weft_mpi_team {
    weft_context *ctx;
    MPI_Comm comm;
    int rank, size;
    bool on_cpu;
    bool takes_device_memory; /* MPI does, of this context */

    /* Of the calls under way. */
    const char *call;
    int depth, marks[WM_DEPTH];
    wm_temporary *temporaries;
    int temporary_count, temporary_capacity;
    weft_status noted; /* the first failure since the last agreement */
    bool shared;       /* all ranks know of it; it then stands until the outermost call ends */
    char message[WM_TEXT];
    char terms[WM_TEXT]; /* what the ranks must agree on */
    int terms_length;

    /* Kept between calls. */
    weft_array nothing; /* an empty array on the device */
    weft_array pinned;
    char *pinned_bytes;
    wm_kept_line lines[WM_LINES]; /* the latest used first */
    int line_count;
    int64_t **divisions; /* the `bounds` of uneven vectors, each once */
    int division_count;
    weft_mpi_sparse *matrices;
    int64_t matrices_made;
};

#define COLLECTIVE(team, body)                                                                     \
    (wm_enter(team, __func__) ? wm_leave(team, body) : wm_not_entered(team))
bool wm_enter(weft_mpi_team *team, const char *call);
weft_status wm_leave(weft_mpi_team *team, weft_status status);
weft_status wm_not_entered(const weft_mpi_team *team);

/* ---- Failures */

/* The status for an MPI function's code. */
weft_status wm_mpi(int code);

void wm_note(weft_mpi_team *team, weft_status status);

/* Add to what the next agreement compares. */
void wm_term(weft_mpi_team *team, const char *format, ...) WF_PRINTF(2);
void wm_term_list(weft_mpi_team *team, const char *name, int count, const int32_t *values);

/* Collective. WEFT_OK if no rank has noted a failure, and all have the same terms. */
weft_status wm_agree(weft_mpi_team *team);
/* The same, and sets *vote where any rank has. */
weft_status wm_vote(weft_mpi_team *team, bool *vote);

/* ---- Memory */

/* Until the call ends. Host memory is zeroed. */
weft_status wm_scratch(weft_mpi_team *team, weft_dtype dtype, weft_shape shape, weft_array *out);
/* For an input that is read again after a part of `output` is written: where the two share memory,
 * *input becomes a scratch copy. */
weft_status wm_set_apart(weft_mpi_team *team, weft_array *input, weft_array output);
weft_status wm_host_scratch(weft_mpi_team *team, int64_t bytes, void *pointer);
/* Frees one of team->temporaries ahead of that. */
void wm_free_early(weft_mpi_team *team, int number);

/* Makes team->pinned at least this long. Its contents are lost. */
weft_status wm_reserve_pinned(weft_mpi_team *team, int64_t bytes);

/* Places in a vector of bytes, such as the pinned memory. */
enum { WM_ALIGNMENT = 256 };
int64_t wm_padded_bytes(weft_dtype dtype, weft_shape shape);
weft_array wm_view_in(weft_array memory, int64_t at, weft_dtype dtype, weft_shape shape);

/* Of a device array, where the team's MPI takes device memory. */
weft_status wm_device_address(const weft_mpi_team *team, weft_array a, void **address);

/* A copy to or from pinned memory, which does not wait if the other view is on the device. */
weft_status wm_queue_copy(weft_mpi_team *team, weft_array from, weft_array to);

/* Returns once the copies queued so far are done. */
weft_status wm_drain(weft_mpi_team *team);

void wm_free_matrices(weft_mpi_team *team);

#endif
