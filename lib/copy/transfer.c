/* Pageable memory goes through a ring of pinned chunks: the host fills or drains one chunk while
 * the device moves another, which is several times faster than a driver's own path. An upload then
 * also returns without waiting for the queue. */
#include "lib/copy/transfer.h"

#include <stdlib.h>
#include <string.h>

enum {
    CHUNKS = 3,
    CHUNK_BYTES = 8 << 20,
    PIECE_ALIGNMENT = 256,
    REPLY_BYTES = 1 << 16,
    SMALL_DOWNLOAD = 1 << 20
};

typedef struct {
    void *handle, *host;
    uint64_t fence; /* after the device's latest use of it */
} chunk;

struct wf_staging {
    chunk chunks[CHUNKS];
    chunk reply; /* for the shortest downloads */
    int current;
    int64_t used; /* bytes of the current chunk */
};

void wf_staging_release(weft_context *ctx)
{
    for (int i = 0; ctx->staging && i < CHUNKS; i++)
        if (ctx->staging->chunks[i].host)
            ctx->backend->release_pinned(ctx, ctx->staging->chunks[i].handle,
                                         ctx->staging->chunks[i].host);
    if (ctx->staging && ctx->staging->reply.host)
        ctx->backend->release_pinned(ctx, ctx->staging->reply.handle, ctx->staging->reply.host);
    free(ctx->staging);
    ctx->staging = NULL;
}

/* NULL without the memory. At first it has no room, so that a piece moves it on to a chunk. */
static struct wf_staging *staging_of(weft_context *ctx)
{
    if (!ctx->staging && (ctx->staging = calloc(1, sizeof *ctx->staging)))
        ctx->staging->used = CHUNK_BYTES;
    return ctx->staging;
}

/* Moves on to the next chunk, once the device is done with it. */
static weft_status advance(weft_context *ctx)
{
    struct wf_staging *s = staging_of(ctx);
    if (!s)
        return wf_no_host_memory();
    if (s->chunks[s->current].host)
        TRY(ctx->backend->fence(ctx, &s->chunks[s->current].fence));
    s->current = (s->current + 1) % CHUNKS;
    s->used = CHUNK_BYTES; /* so that a failure below leaves no room in it */
    chunk *next = &s->chunks[s->current];
    if (!next->host)
        TRY(ctx->backend->allocate_pinned(ctx, CHUNK_BYTES, &next->handle, &next->host));
    TRY(ctx->backend->wait(ctx, next->fence));
    s->used = 0;
    return WEFT_OK;
}

static weft_status take_piece(weft_context *ctx, int64_t bytes, char **piece)
{
    if (!ctx->staging || ctx->staging->used + bytes > CHUNK_BYTES)
        TRY(advance(ctx));
    *piece = (char *)ctx->staging->chunks[ctx->staging->current].host + ctx->staging->used;
    ctx->staging->used += wf_round_up(bytes, PIECE_ALIGNMENT);
    return WEFT_OK;
}

static void copy_bytes(const weft_context *ctx, char *to, const char *from, int64_t bytes)
{
    int threads = wf_threads(ctx, bytes / 16);
    int64_t share = wf_divide_up(bytes, threads);
#pragma omp parallel for num_threads(threads) if (threads > 1)
    for (int64_t at = 0; at < bytes; at += share)
        memcpy(to + at, from + at, (size_t)wf_min(share, bytes - at));
}

weft_status wf_upload(weft_context *ctx, const weft_array *host, const weft_array *device,
                      bool queued)
{
    int64_t bytes = wf_size(host) * weft_dtype_size(host->dtype);
    int64_t at = wf_offset(device) * weft_dtype_size(host->dtype);
    const char *data = wf_data(host);
    ctx->counters.bytes_uploaded += bytes;
    if (wf_has(host, WF_PINNED)) {
        TRY(ctx->backend->write(ctx, wf_memory(device), at, data, bytes));
        return queued ? WEFT_OK : wf_finish(ctx);
    }
    for (int64_t done = 0; done < bytes; done += CHUNK_BYTES) {
        int64_t length = wf_min(CHUNK_BYTES, bytes - done);
        char *piece = NULL;
        TRY(take_piece(ctx, length, &piece));
        copy_bytes(ctx, piece, data + done, length);
        TRY(ctx->backend->write(ctx, wf_memory(device), at + done, piece, length));
    }
    return WEFT_OK;
}

static weft_status download_staged(weft_context *ctx, void *memory, int64_t at, char *data,
                                   int64_t bytes)
{
    char *arriving = NULL;
    uint64_t fence = 0;
    for (int64_t next = 0; next - CHUNK_BYTES < bytes; next += CHUNK_BYTES) {
        char *arrived = arriving;
        uint64_t arrived_fence = fence;
        if (next < bytes) {
            int64_t length = wf_min(CHUNK_BYTES, bytes - next);
            TRY(take_piece(ctx, length, &arriving));
            TRY(ctx->backend->read(ctx, memory, at + next, arriving, length));
            TRY(ctx->backend->fence(ctx, &fence));
        }
        if (arrived) {
            int64_t done = next - CHUNK_BYTES;
            TRY(ctx->backend->wait(ctx, arrived_fence));
            copy_bytes(ctx, data + done, arrived, wf_min(CHUNK_BYTES, bytes - done));
        }
    }
    return WEFT_OK;
}

/* A driver answers sooner into pinned memory. */
static weft_status download_reply(weft_context *ctx, void *memory, int64_t at, char *data,
                                  int64_t bytes)
{
    struct wf_staging *s = staging_of(ctx);
    if (!s)
        return wf_no_host_memory();
    if (!s->reply.host)
        TRY(ctx->backend->allocate_pinned(ctx, REPLY_BYTES, &s->reply.handle, &s->reply.host));
    TRY(ctx->backend->read(ctx, memory, at, s->reply.host, bytes));
    TRY(wf_finish(ctx));
    memcpy(data, s->reply.host, (size_t)bytes);
    return WEFT_OK;
}

weft_status wf_download(weft_context *ctx, const weft_array *device, const weft_array *host,
                        bool queued)
{
    int64_t bytes = wf_size(host) * weft_dtype_size(host->dtype);
    int64_t at = wf_offset(device) * weft_dtype_size(host->dtype);
    ctx->counters.bytes_downloaded += bytes;
    if (bytes <= REPLY_BYTES && !queued && ctx->device.is_gpu)
        return download_reply(ctx, wf_memory(device), at, wf_data(host), bytes);
    if (wf_has(host, WF_PINNED) || bytes <= SMALL_DOWNLOAD)
        TRY(ctx->backend->read(ctx, wf_memory(device), at, wf_data(host), bytes));
    else
        TRY(download_staged(ctx, wf_memory(device), at, wf_data(host), bytes));
    return queued ? WEFT_OK : wf_finish(ctx);
}
