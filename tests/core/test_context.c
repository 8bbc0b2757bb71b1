/* Devices, contexts, memory and the queue. */
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/harness.h"

TEST(every_listed_device_opens_and_a_missing_one_does_not)
{
    weft_device_info devices[16];
    int count = 0;
    OK(weft_devices(devices, COUNT(devices), &count));
    ck_assert_str_eq(devices[count - 1].id, "cpu");
    weft_context *other = NULL;
    for (int i = 0; i < count; i++) {
        weft_device_info opened;
        OK(weft_open(devices[i].uuid[0] ? devices[i].uuid : devices[i].id, &other));
        OK(weft_device_of(other, &opened));
        weft_close(other);
        ck_assert_str_eq(opened.name, devices[i].name);
        ck_assert(opened.memory_bytes > 0 && opened.compute_units > 0);
    }
    const char *missing[] = {"gpu:99", "opencl:99", "cpu:1", "opencl:-1", "gpu:0x", "tpu"};
    for (int i = 0; i < COUNT(missing); i++) {
        FAILS(weft_open(missing[i], &other), WEFT_ERROR_NO_DEVICE, missing[i]);
        ck_assert_ptr_null(other);
    }
    REFUSED(weft_sync(NULL), "weft_sync: ctx is NULL");
}

TEST(freed_and_foreign_buffers_are_refused)
{
    weft_array a, b, foreign;
    OK(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(8), &a));
    OK(weft_free(ctx, weft_slice(a, 0, 2, 4, 1)));
    OK(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(8), &b)); /* takes the same slot and memory */
    case_owns(t, b);
    REFUSED(weft_copy(ctx, a, b), "src has been freed");
    REFUSED(weft_free(ctx, a), "has been freed");
    REFUSED(weft_free(ctx, weft_host(&a, WEFT_U8, WEFT_SHAPE(1))), "did not allocate");
    OK(weft_free(ctx, (weft_array){0}));

    weft_context *other = NULL;
    OK(weft_open(NULL, &other));
    OK(weft_alloc(other, WEFT_F32, WEFT_SHAPE(8), &foreign));
    REFUSED(weft_copy(ctx, b, foreign), "dst belongs to another context");
    weft_close(other);
    REFUSED(weft_copy(ctx, foreign, b), "another context");
    OK(weft_copy(ctx, weft_real(1), b));
}

TEST(running_out_of_memory_leaves_a_working_context)
{
    sample *s = sample_new(t, WEFT_F32, WEFT_SHAPE(300, 300), LAYOUT_PACKED);
    weft_array a = {0};
    FAILS(weft_alloc(ctx, WEFT_U8, WEFT_SHAPE(t->device.max_buffer_bytes + 1), &a),
          WEFT_ERROR_MEMORY, "more than one buffer holds");
    REFUSED(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(INT64_MAX / 2, 4), &a), "overflows");
    ck_assert_int_eq(a.dtype, 0);

    int64_t in_use = counter(WEFT_BYTES_IN_USE);
    OK(weft_set(ctx, WEFT_MEMORY_LIMIT, in_use + 1000));
    FAILS(weft_scan(ctx, weft_transpose(s->array), 0, s->array, NULL), WEFT_ERROR_MEMORY,
          "out of memory");
    OK(weft_set(ctx, WEFT_MEMORY_LIMIT, INT64_MAX));
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, 1000));
    FAILS(weft_scan(ctx, weft_transpose(s->array), 0, s->array, NULL), WEFT_ERROR_MEMORY,
          "WEFT_SCRATCH_LIMIT");
    OK(weft_set(ctx, WEFT_SCRATCH_LIMIT, INT64_MAX));
    ck_assert_int_eq(counter(WEFT_BYTES_IN_USE), in_use);
    expect_unchanged(t, s);
}

TEST(a_loop_allocates_builds_and_moves_nothing)
{
    static const weft_key keys[] = {WEFT_ALLOCATIONS, WEFT_KERNELS_BUILT, WEFT_BYTES_UPLOADED,
                                    WEFT_BYTES_DOWNLOADED, WEFT_WAITS};
    sample *s = sample_new(t, WEFT_I32, WEFT_SHAPE(100000), LAYOUT_PACKED);
    int64_t before[COUNT(keys)];
    for (int step = 0; step < 20; step++) {
        weft_array temporary;
        OK(weft_alloc(ctx, WEFT_I32, WEFT_SHAPE(100000), &temporary));
        OK(weft_copy(ctx, weft_int(step), temporary));
        OK(weft_scan(ctx, temporary, 0, s->array, NULL));
        OK(weft_reduce(ctx, s->array, weft_index(temporary, 0, step), NULL));
        OK(weft_free(ctx, temporary));
        for (int i = 0; i < COUNT(keys) && step == 0; i++)
            before[i] = counter(keys[i]);
    }
    for (int i = 0; i < COUNT(keys); i++)
        ck_assert_int_eq(counter(keys[i]), before[i]);
}

TEST(thousands_of_shapes_take_bounded_memory)
{
    OK(weft_trim(ctx));
    ck_assert_int_eq(counter(WEFT_BYTES_POOLED), 0);
    int64_t built = counter(WEFT_KERNELS_BUILT);
    for (int64_t n = 1; n < 3000; n++) {
        weft_array a;
        OK(weft_alloc(ctx, WEFT_F32, WEFT_SHAPE(n, 1 + n % 97), &a));
        OK(weft_copy(ctx, weft_real(1), a));
        OK(weft_free(ctx, a));
    }
    ck_assert_int_le(counter(WEFT_BYTES_POOLED), 64 << 20);
    ck_assert_int_le(counter(WEFT_KERNELS_BUILT) - built, 2);
}

TEST(transfers_longer_than_the_staging_ring)
{
    enum { N = 9000001 };
    uint32_t *values = case_memory(t, N * sizeof *values);
    weft_array host = weft_host(values, WEFT_U32, WEFT_SHAPE(N));
    weft_array a;
    OK(weft_alloc(ctx, WEFT_U32, WEFT_SHAPE(N), &a));
    case_owns(t, a);
    for (uint32_t i = 0; i < N; i++)
        values[i] = i * 2654435761U;
    OK(weft_copy(ctx, host, a));
    memset(values, 0, N * sizeof *values); /* the input has been read */
    OK(weft_copy(ctx, a, host));
    uint32_t right = 0;
    for (uint32_t i = 0; i < N; i++)
        right += values[i] == i * 2654435761U;
    ck_assert_uint_eq(right, N);
}

TEST(pinned_copies_are_queued_and_fenced)
{
    enum { ROUNDS = 100, N = 1000 };
    weft_array pinned, a;
    void *data = NULL;
    uint64_t fences[ROUNDS];
    OK(weft_alloc_pinned(ctx, WEFT_I32, WEFT_SHAPE(ROUNDS, N), &pinned, &data));
    OK(weft_alloc(ctx, WEFT_I32, WEFT_SHAPE(N), &a));
    case_owns(t, pinned);
    case_owns(t, a);
    int32_t(*rows)[N] = data;
    int64_t waits = counter(WEFT_WAITS);
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < N; i++)
            rows[round][i] = round;
        OK(weft_copy_async(ctx, weft_index(pinned, 0, round), a));
        OK(weft_scan(ctx, a, 0, a, NULL));
        OK(weft_copy_async(ctx, a, weft_index(pinned, 0, round)));
        OK(weft_fence(ctx, &fences[round]));
    }
    for (int round = 0; round < ROUNDS; round++) {
        OK(weft_wait(ctx, fences[round]));
        ck_assert_int_eq(rows[round][N - 1], round * N);
    }
    ck_assert_int_eq(counter(WEFT_WAITS), waits);
    REFUSED(weft_copy_async(ctx, weft_host(data, WEFT_I32, WEFT_SHAPE(N)), a), "pageable");
}

TEST(settings_and_providers)
{
    int64_t value = 0;
    REFUSED(weft_set(ctx, WEFT_LAUNCHES, 0), "is a counter");
    REFUSED(weft_set(ctx, WEFT_THREADS, -1), "negative");
    REFUSED(weft_get(ctx, (weft_key)77, &value), "77 is not a key");
    REFUSED(weft_prefer(ctx, "scan:magic"), "scan:reference");
    sample *s = sample_new(t, WEFT_I32, WEFT_SHAPE(10), LAYOUT_PACKED);
    OK(weft_scan(ctx, s->array, 0, s->array, NULL));
    ck_assert_str_eq(weft_last_providers(ctx), on_cpu() ? "scan:reference" : "scan:multi-pass");
}

TEST(a_context_does_not_survive_fork)
{
    pid_t child = fork();
    if (child == 0) {
        bool refused = weft_sync(ctx) == WEFT_ERROR_DEVICE && strstr(weft_last_error(), "fork");
        weft_close(ctx);
        _exit(!refused);
    }
    int status = -1;
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_int_eq(status, 0);
    OK(weft_sync(ctx));
}

static void *count_in_own_context(void *result)
{
    weft_context *own = NULL;
    int32_t *count = result;
    weft_array values = weft_broadcast(weft_host(count, WEFT_I32, WEFT_SCALAR), WEFT_SHAPE(5000));
    if (weft_open(NULL, &own) != WEFT_OK || weft_last_error()[0] ||
        weft_reduce(own, values, weft_host(count, WEFT_I32, WEFT_SCALAR), NULL) != WEFT_OK)
        *count = -1;
    weft_close(own);
    return NULL;
}

TEST(threads_have_their_own_contexts_and_errors)
{
    pthread_t threads[4];
    int32_t counts[] = {1, 2, 3, 4};
    REFUSED(weft_sync(NULL), "NULL");
    for (int i = 0; i < COUNT(threads); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, count_in_own_context, &counts[i]), 0);
    for (int i = 0; i < COUNT(threads); i++) {
        pthread_join(threads[i], NULL);
        ck_assert_int_eq(counts[i], 5000 * (i + 1));
    }
}

TEST(no_limit_on_threads_starts_only_a_few)
{
    OK(weft_set(ctx, WEFT_THREADS, INT64_MAX));
    int64_t most = counter(WEFT_THREADS);
    OK(weft_set(ctx, WEFT_THREADS, 0));
    ck_assert(most >= 1 && most < 1 << 16);
}
