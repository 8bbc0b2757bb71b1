/* A fault on the last rank alone must reach every rank, and leave the team fit for use. */
#include <stdio.h>

#include "tests/mpi/harness.h"

static bool is_last(void)
{
    return rank == ranks - 1;
}

static void try_bad_arguments(void)
{
    if (!case_begin(t, "errors, in arguments"))
        return;
    weft_shape shape = WEFT_SHAPE(9, 9);
    sample *before = whole_new(WEFT_C64, shape);
    weft_mpi_array in = spread(whole_new(WEFT_C64, shape), WEFT_SCALAR),
                   out = spread(before, WEFT_SCALAR);
    weft_array weights = whole_new(WEFT_F32, WEFT_SHAPE(3, 3))->array, freed, one = weft_int(1);
    OK(weft_alloc(ctx, WEFT_C64, weft_shape_of(in.local), &freed));
    OK(weft_free(ctx, freed));
    weft_mpi_array bad = in;
    bad.local = is_last() ? freed : in.local;
    char words[32] = "freed";
    if (ranks > 1)
        snprintf(words, sizeof words, "on rank %d: ", ranks - 1);
    REFUSED(weft_mpi_stencil(team, weights, bad, out, NULL), words);
    REFUSED(weft_mpi_copy(team, bad, out), "freed");
    REFUSED(weft_mpi_fft(team, bad, out, NULL), "freed");
    REFUSED(weft_mpi_scan(team, bad, 0, out, NULL), "freed");
    REFUSED(weft_mpi_reduce(team, bad, whole_new(WEFT_C64, WEFT_SCALAR)->array, NULL), "freed");
    REFUSED(weft_mpi_gemm(team, one, in, bad, one, out, NULL), "freed");
    REFUSED(weft_mpi_save(team, bad, path_of("bad.npy")), "freed");
    REFUSED(weft_mpi_scatter(team, ranks - 1, weights, out), "3x3");
    REFUSED(weft_mpi_gather(team, in, ranks, weights), "root");
    REFUSED(weft_mpi_stencil(team, weights, in, out,
                             &(weft_stencil_options){.scale = is_last() ? &freed : NULL}),
            "freed");
    REFUSED(weft_mpi_stencil(team, weights, in, out, &(weft_stencil_options){.steps = 2}), "steps");
    REFUSED(weft_mpi_gemm(team, is_last() ? weights : one, in, in, one, out, NULL), "alpha");
    REFUSED(weft_mpi_fft(team, in, out, &(weft_fft_options){.reserved = {is_last()}}), "reserved");
    bad.local = is_last() ? weft_slice(in.local, 1, 0, 3, 1) : in.local;
    REFUSED(weft_mpi_copy(team, bad, out), "block");
    REFUSED(weft_mpi_copy(team, (weft_mpi_array){0}, out), "axes");
    REFUSED(weft_mpi_copy(NULL, in, out), "NULL");
    REFUSED(weft_mpi_alloc(team, WEFT_F32, shape, WEFT_SHAPE(ranks + 1, 0), &bad), "does not fit");
    weft_mpi_sparse *a = NULL;
    REFUSED(weft_mpi_sparse_from_csr(
                team, WEFT_SHAPE(ranks, 5), weft_host((int32_t[]){0, 1}, WEFT_I32, WEFT_SHAPE(2)),
                weft_broadcast(weft_int(is_last() ? 5 : 4), WEFT_SHAPE(1)), one, &a, NULL),
            "out of range");
    expect_like(&out, before, 0);
    finish();
}

/* Each of these is found by a plain call, which must not come after the other ranks have written.
 */
static void try_late_refusals(void)
{
    if (!case_begin(t, "errors, before any rank writes"))
        return;
    weft_shape shape = WEFT_SHAPE(9, 9);
    sample *before = whole_new(WEFT_C64, shape), *sum = whole_new(WEFT_C64, WEFT_SCALAR);
    weft_mpi_array in = spread(whole_new(WEFT_C64, shape), WEFT_SCALAR);
    weft_mpi_array out = spread(before, WEFT_SCALAR), folded = out;
    weft_array weights = whole_new(WEFT_F32, WEFT_SHAPE(3, 3))->array, one = weft_int(1);
    if (is_last())
        folded.local = weft_broadcast(weft_slice(out.local, 1, 0, 1, 1), weft_shape_of(out.local));
    REFUSED(weft_mpi_copy(team, in, folded), "overlaps itself");
    REFUSED(weft_mpi_stencil(team, weights, in, folded, NULL), "overlaps itself");
    REFUSED(weft_mpi_scan(team, in, 0, folded, NULL), "overlaps itself");
    REFUSED(weft_mpi_gemm(team, one, in, in, one, folded, NULL), "overlaps itself");
    REFUSED(weft_mpi_fft(team, in, out,
                         &(weft_fft_options){.count = 1, .axes = {1}, .reserved = {is_last()}}),
            "reserved");
    REFUSED(weft_mpi_stencil(team, weights, in, out,
                             &(weft_stencil_options){.per_point = is_last() ? &weights : NULL}),
            "per_point");
    weft_array stack = weft_broadcast(one, WEFT_SHAPE(is_last() ? 8 : 9, 1, 1));
    REFUSED(weft_mpi_stencil(team, weights, in, out, &(weft_stencil_options){.per_point = &stack}),
            "per_point");
    weft_stencil_options wrong[] = {
        {.origin = {5 * is_last()}}, {.reserved = {is_last()}}, {.keep = &one}};
    const char *words[] = {"origin", "reserved", "linear"};
    for (int i = 0; i < COUNT(wrong); i++)
        REFUSED(weft_mpi_krylov(team,
                                &(weft_mpi_operator){.weights = &weights, .stencil = &wrong[i]}, in,
                                out, NULL, NULL),
                words[i]);
    expect_like(&out, before, 0);
    REFUSED(weft_mpi_reduce(team, spread(whole_new(WEFT_C64, WEFT_SHAPE(1)), WEFT_SCALAR),
                            sum->array, &(weft_reduce_options){.reserved = {is_last()}}),
            "reserved");
    expect_unchanged(t, sum);
    finish();
}

/* Checking the weights must not swallow a fault that an earlier call left for the next wait. */
static void try_pending_fault(void)
{
    if (!case_begin(t, "errors, left by an earlier call"))
        return;
    weft_mpi_array a = spread(whole_new(WEFT_F32, WEFT_SHAPE(20)), WEFT_SCALAR);
    weft_array weights = whole_new(WEFT_F32, WEFT_SHAPE(3))->array;
    weft_array zero = weft_real(0);
    if (is_last())
        OK(weft_tridiagonal_solve(ctx, zero, zero, zero, a.local, a.local, NULL));
    weft_status status = weft_mpi_stencil(team, weights, a, a, NULL);
    expect_error(t, status ? status : weft_mpi_check(team, weft_sync(ctx)), WEFT_ERROR_SINGULAR,
                 "");
    finish();
}

static weft_status make_identity(weft_mpi_sparse **a)
{
    return weft_mpi_sparse_from_csr(
        team, WEFT_SHAPE(ranks, ranks), weft_host((int32_t[]){0, 1}, WEFT_I32, WEFT_SHAPE(2)),
        weft_broadcast(weft_int(rank), WEFT_SHAPE(1)), weft_real(1), a, NULL);
}

static void try_differing_options(void)
{
    if (ranks == 1 || !case_begin(t, "errors, options that differ"))
        return;
    sample *whole = whole_new(WEFT_F64, WEFT_SHAPE(ranks));
    weft_mpi_array b = spread(whole, WEFT_SCALAR), x = spread(whole, WEFT_SCALAR);
    weft_mpi_array c = spread(whole_new(WEFT_F32, WEFT_SHAPE(5, 5)), WEFT_SCALAR);
    weft_array one = weft_int(1);
    weft_mpi_sparse *a = NULL;
    /* A matrix that only one rank asked for leaves no trace. */
    REFUSED(is_last() ? make_identity(&a) : weft_mpi_copy(team, b, x), "disagree");
    OK(make_identity(&a));
    OK(weft_mpi_sparse_multiply(team, one, a, b, one, x, NULL));
    REFUSED(weft_mpi_sparse_multiply(team, one, a, b, one, x,
                                     &(weft_sparse_options){.conjugate = is_last()}),
            "conjugate 1");
    REFUSED(weft_mpi_gemm(team, one, c, c, one, c, &(weft_gemm_options){.precision = is_last()}),
            "precision 1");
    REFUSED(weft_mpi_krylov(team, &(weft_mpi_operator){.sparse = a}, b, x, NULL,
                            &(weft_krylov_options){.preconditioner = is_last()}),
            "preconditioner 1");
    OK(weft_mpi_sparse_free(team, a));
    finish();
}

static void try_disagreements(void)
{
    if (ranks == 1 || !case_begin(t, "errors, disagreements"))
        return;
    weft_mpi_array a = spread(whole_new(WEFT_F32, WEFT_SHAPE(9, 9)), WEFT_SCALAR), made;
    weft_mpi_array other = spread(whole_new(WEFT_F32, WEFT_SHAPE(9, 8)), WEFT_SCALAR);
    weft_array weights = whole_new(WEFT_F32, WEFT_SHAPE(3, 3))->array;
    weft_mpi_array mixed = is_last() ? other : a;
    REFUSED(weft_mpi_alloc(team, WEFT_F32, WEFT_SHAPE(20, 30 + is_last()), WEFT_SCALAR, &made),
            "20x31");
    REFUSED(weft_mpi_alloc(team, is_last() ? WEFT_F32 : WEFT_I32, a.shape, WEFT_SCALAR, &made),
            "disagree");
    REFUSED(weft_mpi_stencil(team, weights, mixed, mixed, NULL), "in 9x8");
    REFUSED(weft_mpi_stencil(team, weights, a, a, &(weft_stencil_options){.boundary = {is_last()}}),
            "disagree");
    REFUSED(weft_mpi_scan(team, a, is_last(), a, NULL), "disagree");
    REFUSED(is_last() ? weft_mpi_copy(team, a, a) : weft_mpi_scan(team, a, 0, a, NULL),
            "weft_mpi_copy");
    OK(weft_mpi_copy(team, a, a));
    finish();
}

static void try_failures(void)
{
    if (!case_begin(t, "errors, of devices and memory"))
        return;
    weft_mpi_team *other = team;
    expect_error(t, weft_mpi_open(MPI_COMM_WORLD, is_last() ? "opencl:99" : "cpu", &other),
                 WEFT_ERROR_NO_DEVICE, "99");
    expect(t, !other, "a team was returned");
    int64_t limit = 0, in_use = 0, after = 0;
    weft_mpi_array made;
    OK(weft_get(ctx, WEFT_MEMORY_LIMIT, &limit));
    OK(weft_get(ctx, WEFT_BYTES_IN_USE, &in_use));
    OK(weft_set(ctx, WEFT_MEMORY_LIMIT, is_last() ? in_use + 1000 : limit));
    expect_error(t, weft_mpi_alloc(team, WEFT_F32, WEFT_SHAPE(1 << 20), WEFT_SCALAR, &made),
                 WEFT_ERROR_MEMORY, "weft_mpi_alloc");
    OK(weft_set(ctx, WEFT_MEMORY_LIMIT, limit));
    OK(weft_get(ctx, WEFT_BYTES_IN_USE, &after));
    expect(t, after == in_use, "%ld bytes were left behind", (long)(after - in_use));
    weft_set_error("the caller's own");
    expect_error(t, weft_mpi_check(team, is_last() ? WEFT_ERROR_FILE : WEFT_OK), WEFT_ERROR_FILE,
                 "the caller's own");
    finish();
}

static weft_status fail_in_time(weft_context *context, void *countdown, weft_array in,
                                weft_array out)
{
    if (--*(int *)countdown != 0 || !is_last())
        return weft_copy(context, in, out);
    weft_set_error("out of patience");
    return WEFT_ERROR_UNSUPPORTED;
}

static weft_status apply_in_time(weft_mpi_team *own, void *countdown, weft_mpi_array in,
                                 weft_mpi_array out)
{
    weft_status status = fail_in_time(ctx, countdown, in.local, out.local);
    return status ? status : weft_mpi_scan(own, in, 0, out, NULL);
}

static int stop_at_third(void *user, int64_t iteration, double residual)
{
    (void)user;
    (void)residual;
    return iteration == 3;
}

static void try_failed_solves(int method)
{
    if (!case_begin(t, "errors, in a solve by method %d", method))
        return;
    double star[3][3] = {{0, -1, 0}, {-1, 4.5, -1}, {0, -1, 0}};
    weft_array weights = weft_host(star, WEFT_F64, WEFT_SHAPE(3, 3));
    weft_mpi_operator a = {.weights = &weights};
    sample *whole = whole_new(WEFT_F64, WEFT_SHAPE(17, 13));
    weft_mpi_array b = spread(whole, WEFT_SHAPE(0, 0)), x = spread(whole, WEFT_SHAPE(0, 0));
    for (int calls = 1; calls < 10; calls += 4) {
        int countdown = calls;
        weft_krylov_options options = {method, .precondition = fail_in_time, .user = &countdown};
        expect_error(t, weft_mpi_krylov(team, &a, b, x, NULL, &options), WEFT_ERROR_UNSUPPORTED,
                     "patience");
    }
    weft_mpi_operator own = {.apply = apply_in_time, .user = &(int){2}};
    expect_error(t,
                 weft_mpi_krylov(team, &own, b, x, NULL, &(weft_krylov_options){.method = method}),
                 WEFT_ERROR_UNSUPPORTED, "patience");
    weft_krylov_report report = {0};
    weft_krylov_options options = {method, .progress = is_last() ? stop_at_third : NULL};
    expect_error(t, weft_mpi_krylov(team, &a, b, x, &report, &options), WEFT_ERROR_NO_CONVERGENCE,
                 "stopped");
    expect(t, report.outcome == WEFT_OUTCOME_STOPPED && report.iterations <= 8, "outcome %d",
           report.outcome);
    finish();
}

void test_errors(void)
{
    try_bad_arguments();
    try_late_refusals();
    try_pending_fault();
    try_differing_options();
    try_disagreements();
    try_failures();
    for (int method = WEFT_KRYLOV_GMRES; method <= WEFT_KRYLOV_BICGSTAB; method++)
        try_failed_solves(method);
}
