/* libweftmpi against the plain calls, and the costs behind docs/mpi.md's model of scaling:
 *
 *     mpirun -n RANKS bench/mpi [SIDE [FILTER]]
 *
 * The grid is SIDE^3, by default 512^3 on a GPU and 256^3 otherwise. The plain calls run on the
 * first rank, on the whole problem, with the CPU threads of all ranks. The two sides take turns. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <weft/mpi.h>

enum { SAMPLES = 11, HALO = 4, SPAN = 2 * HALO + 1, ITERATIONS = 20 };
typedef enum { WAVE, FFT, SUM, SCAN, GEMM, CG, OPERATIONS } operation;

static const char *const names[] = {"wave step f32", "fft c64",  "sum f32",
                                    "scan f32",      "gemm f64", "CG f32, 20 iterations"};

static weft_mpi_team *team;
static weft_context *ctx;
static int rank, ranks;
static float laplacian[SPAN][SPAN][SPAN];

static void must(weft_status status)
{
    if (status != WEFT_OK) {
        fprintf(stderr, "%s\n", weft_last_error());
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
}

/* A barrier that leaves the cores to the ranks that work. */
static void rest(void)
{
    MPI_Request request;
    MPI_Ibarrier(MPI_COMM_WORLD, &request);
    for (int done = 0; MPI_Test(&request, &done, MPI_STATUS_IGNORE), !done;)
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    MPI_Barrier(MPI_COMM_WORLD);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *seconds)
{
    qsort(seconds, SAMPLES, sizeof *seconds, ascending);
    return seconds[SAMPLES / 2];
}

static weft_status apply_weights(weft_context *context, void *weights, weft_array in,
                                 weft_array out)
{
    return weft_stencil(context, *(const weft_array *)weights, in, out, NULL);
}

/* Of the arrays, the last is the output. A plain call takes their `local` as the whole. */
static weft_status run(operation which, bool plain, const weft_mpi_array a[3])
{
    weft_array weights = weft_host(laplacian, WEFT_F32, WEFT_SHAPE(SPAN, SPAN, SPAN));
    weft_array one = weft_int(1), zero = weft_int(0), two = weft_int(2), minus_one = weft_int(-1);
    weft_array first =
        weft_reshape(weft_slice(weft_reshape(a[2].local, WEFT_SHAPE(-1)), 0, 0, 1, 1), WEFT_SCALAR);
    weft_stencil_options wave = {.scale = &a[1].local, .self = &two, .keep = &minus_one};
    weft_krylov_options cg = {
        .method = WEFT_KRYLOV_CG, .max_iterations = ITERATIONS, .tolerance = 1e-30};
    weft_krylov_report report = {0};
    weft_status status;
    switch (which) {
    case WAVE:
        return plain ? weft_stencil(ctx, weights, a[0].local, a[2].local, &wave)
                     : weft_mpi_stencil(team, weights, a[0], a[2], &wave);
    case FFT:
        return plain ? weft_fft(ctx, a[0].local, a[2].local, NULL)
                     : weft_mpi_fft(team, a[0], a[2], NULL);
    case SUM:
        return plain ? weft_reduce(ctx, a[0].local, first, NULL)
                     : weft_mpi_reduce(team, a[0], first, NULL);
    case SCAN:
        return plain ? weft_scan(ctx, a[0].local, 0, a[2].local, NULL)
                     : weft_mpi_scan(team, a[0], 0, a[2], NULL);
    case GEMM:
        return plain ? weft_gemm(ctx, one, a[0].local, a[1].local, zero, a[2].local, NULL)
                     : weft_mpi_gemm(team, one, a[0], a[1], zero, a[2], NULL);
    default:
        status = plain ? weft_krylov(
                             ctx, &(weft_linear_operator){.apply = apply_weights, .user = &weights},
                             a[0].local, a[2].local, &report, &cg)
                       : weft_mpi_krylov(team, &(weft_mpi_operator){.weights = &weights}, a[0],
                                         a[2], &report, &cg);
        return report.iterations == ITERATIONS ? WEFT_OK : status;
    }
}

static double time_calls(operation which, bool plain, const weft_mpi_array a[3], int calls)
{
    rest();
    if (plain && rank > 0)
        return 0;
    must(weft_set(ctx, WEFT_THREADS, plain ? ranks : 1));
    double start = MPI_Wtime();
    for (int i = 0; i < calls; i++)
        must(run(which, plain, a));
    must(weft_sync(ctx));
    if (!plain)
        MPI_Barrier(MPI_COMM_WORLD);
    return (MPI_Wtime() - start) / calls;
}

/* The ranks' output against the plain one, in the L2 norm. `spare` is overwritten. */
static double difference(operation which, const weft_mpi_array *out, weft_array whole,
                         weft_array spare)
{
    double norms[2] = {0, 1};
    must(weft_mpi_gather(team, *out, 0, spare));
    if (rank > 0)
        return 0;
    weft_array both[] = {spare, whole};
    for (int i = 0; i < 2; i++)
        both[i] =
            weft_slice(weft_reshape(both[i], WEFT_SHAPE(-1)), 0, 0, which == SUM ? 1 : WEFT_END, 1);
    must(weft_axpy(ctx, weft_int(-1), both[1], both[0], NULL));
    for (int i = 0; i < 2; i++)
        must(weft_nrm2(ctx, both[i], weft_host(&norms[i], WEFT_F64, WEFT_SCALAR), NULL));
    return norms[0] / norms[1];
}

static bool compare(operation which, int64_t side)
{
    weft_dtype dtype = which == FFT ? WEFT_C64 : which == GEMM ? WEFT_F64 : WEFT_F32;
    int64_t order = side * side / 64;
    weft_shape shape = which == GEMM ? WEFT_SHAPE(order, order) : WEFT_SHAPE(side, side, side);
    weft_mpi_array spread[3], whole[3] = {0};
    for (int i = 0; i < 3; i++) {
        weft_shape grid = which == GEMM            ? WEFT_SHAPE(0, 0)
                          : which == FFT && i == 2 ? WEFT_SHAPE(1, 0, 1)
                                                   : WEFT_SCALAR;
        must(weft_mpi_alloc(team, dtype, shape, grid, &spread[i]));
        if (rank == 0) {
            must(weft_alloc(ctx, dtype, shape, &whole[i].local));
            must(weft_random(ctx, (uint64_t)i, whole[i].local, NULL));
        }
        must(weft_mpi_scatter(team, 0, whole[i].local, spread[i]));
    }
    double seconds[2][SAMPLES];
    for (int sample = -1, calls = 1; sample < SAMPLES; sample++) {
        for (int plain = 0; plain < 2; plain++)
            seconds[plain][sample < 0 ? 0 : sample] =
                time_calls(which, plain, plain ? whole : spread, calls);
        calls = sample >= 0 && seconds[0][sample] < 0.005 ? 10 : 1;
        MPI_Bcast(&calls, 1, MPI_INT, 0, MPI_COMM_WORLD);
    }
    double error = difference(which, &spread[2], whole[2].local, whole[0].local);
    if (rank == 0)
        printf("%-22s %4ld^%d  %d ranks %9.3f ms  plain %9.3f ms  %.3fx  difference %.1g\n",
               names[which], (long)shape.dims[0], (int)shape.rank, ranks, 1e3 * median(seconds[0]),
               1e3 * median(seconds[1]), median(seconds[1]) / median(seconds[0]), error);
    for (int i = 0; i < 3; i++) {
        must(weft_free(ctx, spread[i].local));
        must(weft_free(ctx, whole[i].local));
    }
    return error < 1e-3;
}

/* ---- The parts of a wave step on one device */

typedef enum { COPY, TRANSFER, STENCIL } part;

/* In microseconds. */
static double time_part(part which, weft_array from, weft_array to,
                        const weft_stencil_options *wave)
{
    enum { CALLS = 10 };
    double seconds[SAMPLES];
    weft_array weights = weft_host(laplacian, WEFT_F32, WEFT_SHAPE(SPAN, SPAN, SPAN));
    for (int sample = 0; sample < SAMPLES; sample++) {
        double start = MPI_Wtime();
        for (int i = 0; i < CALLS; i++)
            must(which == STENCIL ? weft_stencil(ctx, weights, from, to, wave)
                 : which == COPY  ? weft_copy(ctx, from, to)
                                  : weft_copy_beside(ctx, from, to, 0));
        must(weft_sync(ctx));
        seconds[sample] = (MPI_Wtime() - start) / CALLS;
    }
    return 1e6 * median(seconds);
}

static weft_array new_random(weft_shape shape)
{
    weft_array a;
    must(weft_alloc(ctx, WEFT_F32, shape, &a));
    must(weft_random(ctx, 1, a, NULL));
    must(weft_sync(ctx));
    return a;
}

/* The step on some of a block's points, with `axes` (a bit for each) padded. */
static double time_points(weft_array in, weft_array scale, weft_array out, int axes)
{
    weft_array two = weft_int(2), minus_one = weft_int(-1);
    weft_stencil_options wave = {.scale = &scale, .self = &two, .keep = &minus_one};
    for (int axis = 0; axis < 3; axis++)
        wave.boundary[axis] = axes >> axis & 1 ? WEFT_BOUNDARY_PADDED : WEFT_BOUNDARY_CONSTANT;
    return time_part(STENCIL, in, out, &wave);
}

/* A whole step, while two faces go to the host and back. */
static double time_overlap(const weft_array grids[3], weft_array parcel, weft_array pinned)
{
    double seconds[SAMPLES];
    weft_array weights = weft_host(laplacian, WEFT_F32, WEFT_SHAPE(SPAN, SPAN, SPAN));
    weft_array two = weft_int(2), minus_one = weft_int(-1);
    weft_stencil_options wave = {.scale = &grids[1], .self = &two, .keep = &minus_one};
    for (int sample = 0; sample < SAMPLES; sample++) {
        double start = MPI_Wtime();
        must(weft_stencil(ctx, weights, grids[0], grids[2], &wave));
        for (int face = 0; face < 2; face++) {
            must(weft_copy_beside(ctx, parcel, pinned, 0));
            must(weft_copy_beside(ctx, pinned, parcel, 0));
        }
        must(weft_sync(ctx));
        seconds[sample] = MPI_Wtime() - start;
    }
    return 1e6 * median(seconds);
}

static void measure_parts(int64_t side)
{
    weft_array grids[3], pinned, parcel = new_random(WEFT_SHAPE(HALO * side * side));
    void *memory = NULL;
    for (int i = 0; i < 3; i++)
        grids[i] = new_random(WEFT_SHAPE(side, side, side));
    must(weft_alloc_pinned(ctx, WEFT_F32, weft_shape_of(parcel), &pinned, &memory));
    printf("in us; a face has %d layers\naxis  interior    pack  unpack  own layers   shell\n",
           HALO);
    weft_array scale = grids[1], inner = grids[2];
    for (int axis = 0; axis < 3; axis++) {
        weft_array face = weft_slice(grids[0], axis, 0, HALO, 1);
        weft_array packed = weft_reshape(parcel, weft_shape_of(face));
        weft_shape thick = weft_shape_of(face);
        thick.dims[axis] = 3 * (int64_t)HALO;
        weft_array input = new_random(thick);
        scale = weft_slice(scale, axis, HALO, -HALO, 1);
        inner = weft_slice(inner, axis, HALO, -HALO, 1);
        printf("%4d %9.1f", axis, time_points(grids[0], scale, inner, (2 << axis) - 1));
        printf(" %7.1f", time_part(COPY, face, packed, NULL));
        printf(" %7.1f", time_part(COPY, packed, weft_slice(input, axis, 0, HALO, 1), NULL));
        printf(" %11.1f", time_part(COPY, weft_slice(grids[0], axis, 0, 2 * (int64_t)HALO, 1),
                                    weft_slice(input, axis, HALO, WEFT_END, 1), NULL));
        printf(" %7.1f\n", time_points(input, weft_slice(grids[1], axis, 0, HALO, 1),
                                       weft_slice(grids[2], axis, 0, HALO, 1), 1 << axis));
    }
    printf("a face to the host %.1f", time_part(TRANSFER, parcel, pinned, NULL));
    printf(", and back %.1f\n", time_part(TRANSFER, pinned, parcel, NULL));
    printf("a whole step while two faces go both ways %.1f\n", time_overlap(grids, parcel, pinned));
    printf("a copy of one element %.1f\n",
           time_part(COPY, weft_index(parcel, 0, 0), weft_index(parcel, 0, 1), NULL));
}

/* As cudaSetDevice would. MPI_Init sets up its paths between GPUs only if it finds a context. */
static void make_cuda_context(void)
{
    const char *device = getenv("WEFT_DEVICE"), *place = getenv("OMPI_COMM_WORLD_LOCAL_RANK");
    void *driver = device && strcmp(device, "cuda") == 0 ? dlopen("libcuda.so.1", RTLD_NOW) : NULL;
    if (!driver)
        return;
    int (*start)(int), (*count)(int *), (*retain)(void **, int), (*make_current)(void *);
    *(void **)&start = dlsym(driver, "cuInit");
    *(void **)&count = dlsym(driver, "cuDeviceGetCount");
    *(void **)&retain = dlsym(driver, "cuDevicePrimaryCtxRetain");
    *(void **)&make_current = dlsym(driver, "cuCtxSetCurrent");
    int cards = 0, number = place ? (int)strtol(place, NULL, 10) : 0;
    void *context = NULL;
    if (start(0) == 0 && count(&cards) == 0 && cards > 0 && retain(&context, number % cards) == 0)
        make_current(context);
}

int main(int argc, char **argv)
{
    make_cuda_context();
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    must(weft_mpi_open(MPI_COMM_WORLD, NULL, &team));
    ctx = weft_mpi_context(team);
    weft_device_info device;
    must(weft_device_of(ctx, &device));
    int64_t side = argc > 1 ? strtol(argv[1], NULL, 10) : device.is_gpu ? 512 : 256;
    if (rank == 0)
        printf("%s: %s\n", device.id, device.name);
    must(weft_laplacian_weights(ctx, NULL,
                                weft_host(laplacian, WEFT_F32, WEFT_SHAPE(SPAN, SPAN, SPAN))));
    bool well = true;
    for (operation which = WAVE; which < OPERATIONS; which++)
        if (argc < 3 || strstr(names[which], argv[2]))
            well &= compare(which, side);
    if (ranks == 1 && device.is_gpu && argc < 3)
        measure_parts(side);
    weft_mpi_close(team);
    MPI_Finalize();
    return well ? EXIT_SUCCESS : EXIT_FAILURE;
}
