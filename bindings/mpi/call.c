/* The frame of a collective call: agreement on failures, and memory. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bindings/mpi/team.h"
#include "lib/core/hash.h"

/* ---- Failures */

weft_status wm_mpi(int code)
{
    if (code == MPI_SUCCESS)
        return WEFT_OK;
    char text[MPI_MAX_ERROR_STRING];
    int length = 0;
    MPI_Error_string(code, text, &length);
    return wf_fail(WEFT_ERROR_DEVICE, "MPI failed: %s", text);
}

void wm_note(weft_mpi_team *team, weft_status status)
{
    if (status == WEFT_OK || team->noted != WEFT_OK)
        return;
    team->noted = status;
    snprintf(team->message, WM_TEXT, "%s", weft_last_error());
}

void wm_term(weft_mpi_team *team, const char *format, ...)
{
    if (team->size == 1)
        return;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(team->terms + team->terms_length, (size_t)(WM_TEXT - team->terms_length),
                           format, arguments);
    va_end(arguments);
    team->terms_length = (int)wf_min(team->terms_length + length, WM_TEXT - 1);
}

void wm_term_list(weft_mpi_team *team, const char *name, int count, const int32_t *values)
{
    wm_term(team, ", %s", name);
    for (int i = 0; i < wf_min(count, WEFT_MAX_RANK); i++)
        wm_term(team, " %d", values[i]);
}

static void share_failure(weft_mpi_team *team, int from, bool all_failed)
{
    char text[WM_TEXT];
    int status = (int)team->noted;
    memcpy(text, team->message, WM_TEXT);
    MPI_Bcast(&status, 1, MPI_INT, from, team->comm);
    MPI_Bcast(text, WM_TEXT, MPI_CHAR, from, team->comm);
    team->noted = (weft_status)status;
    snprintf(team->message, WM_TEXT, "%s rank %d: %.900s", all_failed ? "all ranks failed;" : "on",
             from, text);
}

static void share_disagreement(weft_mpi_team *team)
{
    char first[WM_TEXT], other[WM_TEXT];
    memcpy(first, team->terms, WM_TEXT);
    memcpy(other, team->terms, WM_TEXT);
    MPI_Bcast(first, WM_TEXT, MPI_CHAR, 0, team->comm);
    int dissenter = strcmp(first, other) != 0 ? team->rank : team->size - 1;
    MPI_Allreduce(MPI_IN_PLACE, &dissenter, 1, MPI_INT, MPI_MIN, team->comm);
    MPI_Bcast(other, WM_TEXT, MPI_CHAR, dissenter, team->comm);
    team->noted = WEFT_ERROR_ARGUMENT;
    snprintf(team->message, WM_TEXT, "the ranks disagree: rank 0 has %.470s; rank %d has %.470s",
             first, dissenter, other);
}

static void compare_ranks(weft_mpi_team *team, bool *vote)
{
    enum { RANKS_FROM_FAILURE, SUCCEEDED, HASH, MINUS_HASH, VOTE, WORDS };
    bool failed = team->noted != WEFT_OK;
    int64_t hash = (int64_t)(wf_hash(0, team->terms, strlen(team->terms)) >> 1);
    int64_t most[WORDS] = {failed ? team->size - team->rank : 0, !failed, hash, -hash, *vote};
    weft_status status =
        wm_mpi(MPI_Allreduce(MPI_IN_PLACE, most, WORDS, MPI_INT64_T, MPI_MAX, team->comm));
    *vote = most[VOTE];
    if (status != WEFT_OK)
        wm_note(team, status);
    else if (most[RANKS_FROM_FAILURE] > 0)
        share_failure(team, team->size - (int)most[RANKS_FROM_FAILURE], !most[SUCCEEDED]);
    else if (most[HASH] != -most[MINUS_HASH])
        share_disagreement(team);
}

weft_status wm_vote(weft_mpi_team *team, bool *vote)
{
    if (team->size > 1 && !team->shared)
        compare_ranks(team, vote);
    team->shared = team->noted != WEFT_OK;
    team->terms[team->terms_length = 0] = '\0';
    if (team->shared)
        wf_set_error("%s: %s", team->call, team->message);
    return team->noted;
}

weft_status wm_agree(weft_mpi_team *team)
{
    return wm_vote(team, &(bool){false});
}

/* ---- Frames */

bool wm_enter(weft_mpi_team *team, const char *call)
{
    if (!team || team->depth == WM_DEPTH) {
        wf_set_error("%s: %s", call, team ? "calls nest too deep" : "team is NULL");
        return false;
    }
    if (team->depth == 0) {
        team->call = call;
        team->noted = WEFT_OK;
        team->shared = false;
    }
    team->marks[team->depth++] = team->temporary_count;
    wm_term(team, "%s", call);
    return true;
}

weft_status wm_not_entered(const weft_mpi_team *team)
{
    return team ? WEFT_ERROR_UNSUPPORTED : WEFT_ERROR_ARGUMENT;
}

void wm_free_early(weft_mpi_team *team, int number)
{
    wm_temporary *t = &team->temporaries[number];
    if (t->array.dtype)
        wm_note(team, weft_free(team->ctx, t->array));
    free(t->host);
    *t = (wm_temporary){0};
}

weft_status wm_leave(weft_mpi_team *team, weft_status status)
{
    wm_note(team, status);
    for (team->depth--; team->temporary_count > team->marks[team->depth];)
        wm_free_early(team, --team->temporary_count);
    return wm_agree(team);
}

weft_status weft_mpi_check(weft_mpi_team *team, weft_status status)
{
    return COLLECTIVE(team, status);
}

/* ---- Memory */

static weft_status remember(weft_mpi_team *team, const wm_temporary *temporary)
{
    if (team->temporary_count == team->temporary_capacity) {
        int capacity = 2 * team->temporary_capacity + 16;
        wm_temporary *grown = realloc(team->temporaries, (size_t)capacity * sizeof *grown);
        if (!grown) {
            weft_free(team->ctx, temporary->array);
            free(temporary->host);
            return wf_no_host_memory();
        }
        team->temporaries = grown;
        team->temporary_capacity = capacity;
    }
    team->temporaries[team->temporary_count++] = *temporary;
    return WEFT_OK;
}

weft_status wm_scratch(weft_mpi_team *team, weft_dtype dtype, weft_shape shape, weft_array *out)
{
    TRY(weft_alloc(team->ctx, dtype, shape, out));
    return remember(team, &(wm_temporary){.array = *out});
}

weft_status wm_set_apart(weft_mpi_team *team, weft_array *input, weft_array output)
{
    weft_array given = *input;
    if (!weft_may_share_memory(given, output))
        return WEFT_OK;
    TRY(wm_scratch(team, given.dtype, weft_shape_of(given), input));
    return weft_copy(team->ctx, given, *input);
}

weft_status wm_host_scratch(weft_mpi_team *team, int64_t bytes, void *pointer)
{
    void *memory = calloc((size_t)wf_max(bytes, 1), 1);
    if (!memory)
        return wf_no_host_memory();
    memcpy(pointer, (void *)&memory, sizeof memory);
    return remember(team, &(wm_temporary){.host = memory});
}

weft_status wm_queue_copy(weft_mpi_team *team, weft_array from, weft_array to)
{
    weft_status status = weft_copy_async(team->ctx, from, to);
    if (status != WEFT_ERROR_ARGUMENT)
        return status;
    TRY(wm_drain(team)); /* the view is on the host, and earlier copies may still use the memory */
    return weft_copy(team->ctx, from, to);
}

weft_status wm_drain(weft_mpi_team *team)
{
    uint64_t fence = 0;
    TRY(weft_fence(team->ctx, &fence));
    return weft_wait(team->ctx, fence);
}

weft_status wm_reserve_pinned(weft_mpi_team *team, int64_t bytes)
{
    if (team->pinned_bytes && bytes <= team->pinned.shape[0])
        return WEFT_OK;
    TRY(wm_drain(team));
    TRY(weft_free(team->ctx, team->pinned));
    team->pinned = (weft_array){0};
    team->pinned_bytes = NULL;
    return weft_alloc_pinned(team->ctx, WEFT_U8, WEFT_SHAPE(wf_max(bytes, WM_ALIGNMENT)),
                             &team->pinned, (void **)&team->pinned_bytes);
}

static int64_t bytes_of(weft_dtype dtype, weft_shape shape)
{
    int64_t bytes = weft_dtype_size(dtype);
    for (int axis = 0; axis < shape.rank; axis++)
        bytes *= shape.dims[axis];
    return bytes;
}

int64_t wm_padded_bytes(weft_dtype dtype, weft_shape shape)
{
    return (bytes_of(dtype, shape) + WM_ALIGNMENT - 1) / WM_ALIGNMENT * WM_ALIGNMENT;
}

weft_array wm_view_in(weft_array memory, int64_t at, weft_dtype dtype, weft_shape shape)
{
    weft_array bytes = weft_slice(memory, 0, at, at + bytes_of(dtype, shape), 1);
    return weft_reshape(weft_reinterpret(bytes, dtype), shape);
}
