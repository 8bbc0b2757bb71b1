#include "lib/core/fault.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "lib/core/buffer.h"
#include "lib/core/recording.h"

enum { RECORD_WORDS = sizeof(wf_fault_record) / sizeof(uint64_t) };

static weft_status open_record(weft_context *ctx)
{
    wf_faults *faults = &ctx->faults;
    if (!wf_present(&faults->record))
        TRY(wf_allocate(ctx, WEFT_U64, WEFT_SHAPE(RECORD_WORDS), &faults->record));
    if (!faults->cleared)
        TRY(weft_copy(ctx, weft_int(0), faults->record));
    faults->cleared = true;
    return WEFT_OK;
}

/* A recorded launch keeps its number, which is therefore from the upper half of the range. */
weft_status wf_expect_fault(weft_context *ctx, wf_fault_report *report)
{
    TRY(WF_AT_ONCE(ctx, open_record(ctx)));
    report->record = ctx->faults.record;
    report->claim.call = (uintptr_t)wf_call_name();
    if (wf_mode_of(ctx) != WF_EXECUTES) {
        report->claim.launch = ++ctx->recorded_launches | UINT32_C(1) << 31;
        return wf_note_faults(ctx, &report->record);
    }
    report->claim.launch = ctx->faults.launches = ctx->faults.launches % INT32_MAX + 1;
    return WEFT_OK;
}

static weft_status describe(const wf_fault_record *r)
{
    const char *call = (const char *)(uintptr_t)r->call;
    if (r->fault == WF_FAILED_ASSERTION)
        return wf_refuse("an assertion failed at line %" PRId64 " of a kernel given to weft_launch",
                         r->first);
    if (r->fault == WF_BAD_INDEX)
        return wf_refuse("index %" PRId64 ", given to %s, is out of range for an axis of %" PRId64,
                         r->first, call, r->batch);
    if (r->fault == WF_BAD_EDGE)
        return wf_refuse("the edges given to %s decrease, or hold a NaN, at edge %" PRId64, call,
                         r->first);
    uint32_t pivot = ~r->place % r->length + 1;
    char matrix[128];
    if (r->batch > 1)
        snprintf(matrix, sizeof matrix, "matrix %" PRIu32 " (from 0) of the batch given to %s",
                 ~r->place / r->length, call);
    else
        snprintf(matrix, sizeof matrix, "the matrix given to %s", call);
    switch ((wf_fault)r->fault) {
    case WF_ZERO_PIVOT:
        return wf_fail(WEFT_ERROR_SINGULAR, "%s is singular: pivot %u of %u is zero", matrix, pivot,
                       r->length);
    case WF_NOT_POSITIVE:
        return wf_fail(WEFT_ERROR_SINGULAR,
                       "%s is not positive definite: pivot %u of %u is not positive", matrix, pivot,
                       r->length);
    case WF_DEPENDENT:
        return wf_fail(WEFT_ERROR_SINGULAR,
                       "%s does not have full rank: its column (or row, if it is wide) %u of %u "
                       "depends on those before it. Give an rcond for the solution of least norm",
                       matrix, pivot, r->length);
    case WF_NOT_FINITE:
        return wf_fail(WEFT_ERROR_NO_CONVERGENCE, "%s %s", matrix,
                       pivot == 1 ? "holds a NaN or an infinity" : "did not converge");
    default:
        return wf_refuse("%s has no row that pivot %u of %u names", matrix, pivot, r->length);
    }
}

weft_status wf_report_fault(weft_context *ctx)
{
    wf_faults *faults = &ctx->faults;
    if (faults->launches == 0)
        return WEFT_OK;
    wf_fault_record record;
    TRY(weft_copy(ctx, faults->record, weft_host(&record, WEFT_U64, WEFT_SHAPE(RECORD_WORDS))));
    faults->launches = 0;
    faults->cleared = record.launch == 0;
    return faults->cleared ? WEFT_OK : describe(&record);
}

/* ---- Callers. The record of one that has launches to answer for is set aside until it is back. */

struct wf_parked_faults {
    struct wf_parked_faults *next;
    wf_faults faults;
};

weft_status wf_switch_caller(weft_context *ctx, uint64_t caller)
{
    if (ctx->faults.launches > 0 && ctx->faults.caller != caller) {
        struct wf_parked_faults *parked = malloc(sizeof *parked);
        if (!parked)
            return wf_no_host_memory();
        *parked = (struct wf_parked_faults){ctx->parked_faults, ctx->faults};
        ctx->parked_faults = parked;
        ctx->faults = (wf_faults){0};
    }
    ctx->faults.caller = caller;
    struct wf_parked_faults **place = &ctx->parked_faults;
    while (*place && (*place)->faults.caller != caller)
        place = &(*place)->next;
    struct wf_parked_faults *own = *place;
    if (own) {
        wf_release(ctx, &ctx->faults.record);
        ctx->faults = own->faults;
        *place = own->next;
        free(own);
    }
    return WEFT_OK;
}

void wf_faults_close(weft_context *ctx)
{
    for (struct wf_parked_faults *parked; (parked = ctx->parked_faults); free(parked))
        ctx->parked_faults = parked->next;
}
