#include "tests/whole/workshop.h"

#include <string.h>

enum { N = 11 };

static weft_array counting(workshop *w, int64_t length)
{
    weft_array a = NEW(I32, length);
    DO(arange, ZERO, ONE, a, NULL);
    return w->status ? (weft_array){0} : a;
}

/* Its lower triangle is that of a positive definite matrix. */
static weft_array dominant(workshop *w, int64_t order)
{
    weft_array a = NEW(F32, order, order);
    DO(copy, weft_int(2 * order), weft_diagonal(a, 0, 1));
    return a;
}

static bool on_host(const workshop *w)
{
    weft_device_info device;
    return weft_device_of(w->ctx, &device) == WEFT_OK && strcmp(device.id, "cpu") == 0;
}

static void copies(workshop *w)
{
    weft_array a = NEW(F32, 40, 3 * N);
    DO(copy, weft_transpose(a), NEW(F32, 3 * N, 40));
    DO(copy, weft_slice(a, 0, -1, WEFT_END, -1), a);
    if (on_host(w))
        DO(copy, weft_permute(PACKED(F32, 2000, 3, 3), WEFT_AXES(0, 2, 1)),
           PACKED(F32, 2000, 3, 3));
    float host[2][40];
    DO(copy, weft_index(a, 1, 0), weft_host(host, WEFT_F32, WEFT_SHAPE(2, 40)));
}

static void files(workshop *w)
{
    DO(save, weft_transpose(NEW(F32, 5, N)), w->site->path);
    DO(load, w->site->path, next_array(w));
}

static void products(workshop *w)
{
    DO(gemm, ONE, NEW(F32, 40, N), NEW(F32, N, 70), ONE, NEW(F32, 40, 70), NULL);
    DO(gemm, ONE, NEW(F32, 40, 30 * N), NEW(F32, 30 * N), ZERO, NEW(F32, 40), NULL);
    DO(gemm, ONE, NEW(F32, 30 * N, 8, 8), NEW(F32, 30 * N, 8, 8), ZERO, NEW(F32, 30 * N, 8, 8),
       NULL);
}

static void tensor_cores(workshop *w)
{
    DO(gemm, ONE, NEW(F64, 20, N), NEW(F64, N, 24), ZERO, NEW(F64, 20, 24), NULL);
}

static void packed_products(workshop *w)
{
    DO(gemm, ONE, NEW(F32, 20, N), NEW(F32, N, 24), ONE, NEW(F32, 20, 24),
       &(weft_gemm_options){.precision = WEFT_PRECISION_SPLIT});
    DO(gemm, ONE, NEW(I8, 32, 3 * N), NEW(I8, 3 * N, 32), ONE, NEW(I32, 32, 32), NULL);
}

static void many_sides(workshop *w)
{
    weft_array x = NEW(F32, 6 * N, 16);
    DO(trsm, ONE, dominant(w, 6 * N), x, x, NULL);
}

static void contractions(workshop *w)
{
    weft_array operands[] = {NEW(F32, 3, N), NEW(F32, N, 5), NEW(F32, 5, 4)};
    DO(einsum, "ij,jk,kl->li", ONE, 3, operands, ZERO, NEW(F32, 4, 3), NULL);
}

static void blas(workshop *w)
{
    weft_array x = NEW(F32, N);
    weft_array band = NEW(F32, 3, N);
    weft_blas_options banded = {WEFT_STRUCTURE_TRIANGULAR, .unit_diagonal = 1, .banded = 1};
    DO(nrm2, x, weft_index(x, 0, 0), NULL);
    DO(gemv, ONE, band, x, ZERO, x, &banded);
    DO(trsm, ONE, band, x, x, &banded);
    DO(gemv, ONE, dominant(w, N), x, ONE, x,
       &(weft_blas_options){WEFT_STRUCTURE_SYMMETRIC, .upper = 1});
}

static void factorizations(workshop *w)
{
    weft_array a = dominant(w, N + 26);
    weft_array x = NEW(F32, N + 26);
    DO(solve, a, x, x, NULL);
    DO(solve, a, x, x, &(weft_solve_options){.positive_definite = 1});
    DO(slogdet, a, weft_index(x, 0, 0), weft_index(x, 0, 1), NULL);
    DO(solve, weft_broadcast(dominant(w, 4), WEFT_SHAPE(N, 4, 4)), NEW(F32, 4), NEW(F32, N, 4),
       NULL);
    weft_array sides = NEW(F32, 32, 17);
    DO(trsm, ONE, weft_broadcast(dominant(w, 17), WEFT_SHAPE(32, 17, 17)), sides, sides,
       &(weft_blas_options){.structure = WEFT_STRUCTURE_TRIANGULAR});
    DO(lstsq, NEW(F32, N, 5), NEW(F32, N), NEW(F32, 5), NULL);
}

/* Long enough for the members of a group to share the lines. */
static void pivoted_factors(workshop *w)
{
    weft_array a = dominant(w, 12), factor = NEW(F32, 12, 12), order = NEW(I32, 12);
    weft_array x = NEW(F32, 12);
    DO(pivoted_qr, a, factor, x, order, NULL);
    if (!on_host(w))
        return; /* each routine is a variant for a device to compile */
    DO(ldl, a, WEFT_STRUCTURE_SYMMETRIC, factor, order, NULL);
    DO(rcond, factor, WEFT_FACTORIZATION_SYMMETRIC_LDL, weft_real(1), weft_index(x, 0, 0), NULL);
    DO(solve_banded, a, 9, x, x,
       &(weft_solve_options){.info = (weft_array[]){weft_index(order, 0, 0)}});
}

/* Too tall for one group to hold, where a group is small. */
static void tall_panels(workshop *w)
{
    weft_array a = NEW(F32, 300, 5);
    DO(lu, a, NEW(F32, 300, 5), NEW(I32, 5), NULL);
    DO(qr, a, a, NEW(F32, 5), NULL);
}

/* Too tall for the groups that a CPU's cores can run at once. */
static void taller_panels(workshop *w)
{
    weft_device_info device;
    weft_device_of(w->ctx, &device);
    weft_array a = NEW(F32, 256 * (device.compute_units % 128) + 300, 2);
    DO(lu, a, a, NEW(I32, 2), NULL);
    DO(qr, a, a, NEW(F32, 2), NULL);
}

static void decompositions(workshop *w)
{
    weft_array a = NEW(F32, N, N);
    DO(svd, a, NULL, NEW(F32, N), NULL, NULL);
    DO(eigh, a, NEW(F32, N), &a, NULL);
    DO(svd, NEW(F32, 33, 4), NULL, NEW(F32, 4), NULL, NULL);
}

/* Large enough for the host's LAPACK, whose eigenvectors' signs depend on the dtype. */
static void spectra_and_q(workshop *w)
{
    enum { ORDER = 34 };
    if (!on_host(w))
        return;
    weft_array a = dominant(w, ORDER), tau = NEW(F32, ORDER), q = NEW(F32, ORDER, ORDER);
    DO(svd, a, NULL, NEW(F32, ORDER), NULL, NULL);
    DO(qr, a, a, tau, NULL);
    DO(qr_unpack, a, tau, &q, NULL, NULL);
}

static void large_eigenproblem(workshop *w)
{
    weft_device_info device;
    weft_device_of(w->ctx, &device);
    bool is_amd = strcmp(device.vendor, "amd") == 0;
    int order = on_host(w) || is_amd ? 66 : 34; /* past what Jacobi's method takes whole */
    weft_array a = NEW(F32, order, order), vectors = PACKED(F32, order, order);
    int64_t threads = 0;
    weft_get(w->ctx, WEFT_THREADS, &threads);
    weft_set(w->ctx, WEFT_THREADS, threads ? threads : 1); /* which keeps the host's LAPACK out */
    DO(eigh, a, NEW(F32, order), NULL, NULL);
    DO(eigh, a, NEW(F32, order), &vectors, NULL);
    weft_set(w->ctx, WEFT_THREADS, threads);
}

/* The order of the eigenvalues follows the rounding, so they stay out of the arrays that are
 * compared. */
static void general_matrices(workshop *w)
{
    enum { PAST_A_WINDOW = 35 };
    weft_array a = PACKED(F32, 5, 5), large = PACKED(F32, PAST_A_WINDOW, PAST_A_WINDOW);
    DO(eig, large, PACKED(C64, PAST_A_WINDOW), NULL, NULL, NULL);
    DO(expm, a, a, NULL);
    if (!on_host(w))
        return;
    large = PACKED(F32, 100, 100);
    weft_array vectors = PACKED(C64, 100, 100);
    DO(eig, large, PACKED(C64, 100), &vectors, NULL, NULL);
    DO(schur, large, large, NULL, NULL, NULL);
    DO(schur_reorder, counting(w, 100), large, NULL, NULL);
}

static void transforms(workshop *w)
{
    weft_array lines = NEW(C64, 3 * N, 64);
    weft_array real = NEW(F32, N, 12);
    weft_fft_options rows = {.count = 1, .axes = {-1}};
    DO(fft, lines, lines, &rows);
    DO(fft, real, NEW(C64, N, 7), &rows);
    DO(convolve, lines, weft_slice(lines, 1, 0, 1, 1), lines,
       &(weft_convolve_options){.count = 1, .axes = {1}});
    DO(dct, 2, real, real, &rows);
}

static void scans(workshop *w)
{
    weft_array a = NEW(I32, 900 * N);
    weft_array columns = NEW(F32, N, 40);
    DO(scan, a, 0, a, NULL);
    DO(scan, columns, 0, columns, NULL);
    DO(reduce, a, weft_index(a, 0, 0), NULL);
    DO(reduce, columns, NEW(F32, N),
       &(weft_reduce_options){WEFT_OP_VARIANCE, .count = 1, .axes = {1}});
}

static void stencils(workshop *w)
{
    static const float star[3][3] = {{0, 1, 0}, {1, -4, 1}, {0, 1, 0}};
    weft_array grid = NEW(F32, N + 22, 40);
    DO(stencil, weft_host_const(star, WEFT_F32, WEFT_SHAPE(3, 3)), grid, grid, NULL);
    DO(stencil, weft_host_const(star, WEFT_F32, WEFT_SHAPE(3, 3)), grid, grid,
       &(weft_stencil_options){.steps = 8});
    DO(stencil, NEW(F32, 9, 15), grid, grid, NULL);
}

static void sorts(workshop *w)
{
    weft_array keys = NEW(U8, 700 * N);
    weft_array rows = NEW(F32, 2, N);
    weft_array columns = NEW(F32, 100, 2);
    DO(sort, keys, 0, keys, NULL);
    DO(sort, rows, 1, rows, NULL);
    DO(kth, keys, 0, 5, weft_index(keys, 0, 0), NULL);
    DO(sort, columns, 0, columns, NULL);
    DO(merge, rows, rows, 1, NEW(F32, 2, 2 * N), NULL);
    DO(search, keys, NEW(U8, N), NEW(I32, N), NULL);
}

static void primitives(workshop *w)
{
    weft_array a = NEW(F32, 50 * N);
    weft_array flags = NEW(U8, 50 * N);
    weft_array edges = NEW(F32, 9);
    DO(unique, flags, flags, weft_index(counting(w, 1), 0, 0), NULL);
    DO(split, a, flags, 0, a, NULL);
    DO(linspace, ZERO, ONE, edges, NULL);
    DO(histogram, a, edges, NEW(I32, 8), NULL);
    DO(gather, a, counting(w, 9), 0, edges, NULL);
    DO(scatter, edges, counting(w, 9), 0, a, NULL);
    DO(scatter_add, edges, counting(w, 9), 0, a, NULL);
    weft_array first = weft_broadcast(counting(w, 1), WEFT_SHAPE(600));
    DO(scatter_add, NEW(I32, 600), first, 0, PACKED(I32, 1), NULL);
}

/* A heavy diagonal, and a full first row. */
static weft_sparse sparse_matrix(workshop *w, int order)
{
    weft_array rows = PACKED(I32, 2, order);
    weft_array values = PACKED(F32, 2, order);
    weft_sparse a = {0};
    weft_array columns = weft_broadcast(counting(w, order), WEFT_SHAPE(2, order));
    DO(copy, columns, rows);
    DO(copy, ZERO, weft_index(rows, 0, 1));
    DO(copy, weft_int(order), weft_index(values, 0, 0));
    weft_array packed = PACKED(I32, 2, order);
    weft_shape flat = WEFT_SHAPE(2 * order);
    DO(copy, columns, packed);
    DO(sparse_from_triplets, WEFT_SHAPE(order, order), weft_reshape(rows, flat),
       weft_reshape(packed, flat), weft_reshape(values, flat), &a, NULL);
    return a;
}

static void sparse_products(workshop *w)
{
    int order = 40 * N;
    weft_sparse a = sparse_matrix(w, order);
    weft_sparse read = {0};
    DO(sparse_multiply, ONE, a, NEW(F32, order), ZERO, NEW(F32, order), NULL);
    DO(sparse_save, a, w->site->path);
    DO(sparse_load, w->site->path, &read, &(weft_sparse_options){.dtype = WEFT_F32});
    DO(sparse_multiply, ONE, read, NEW(F32, order, 3), ONE, NEW(F32, order, 3),
       &(weft_sparse_options){.transpose = 1});
    weft_sparse_free(w->ctx, a);
    weft_sparse_free(w->ctx, read);

    weft_sparse diagonal = {0};
    weft_array places = counting(w, order);
    DO(sparse_from_triplets, WEFT_SHAPE(order, order), places, places, NEW(F32, order), &diagonal,
       NULL);
    DO(sparse_multiply, ONE, diagonal, NEW(F32, order), ZERO, NEW(F32, order), NULL);
    weft_sparse_free(w->ctx, diagonal);
}

static void solvers(workshop *w)
{
    weft_sparse a = sparse_matrix(w, N);
    weft_array b = NEW(F32, N);
    weft_array x = NEW(F32, N);
    for (int method = WEFT_KRYLOV_GMRES; method <= WEFT_KRYLOV_BICGSTAB; method++)
        DO(krylov, &(weft_linear_operator){.sparse = &a}, b, x, NULL,
           &(weft_krylov_options){method,
                                  method == WEFT_KRYLOV_GMRES ? WEFT_PRECONDITIONER_BLOCK_JACOBI
                                                              : WEFT_PRECONDITIONER_JACOBI,
                                  .tolerance = 0.2});
    weft_sparse_free(w->ctx, a);
    DO(tridiagonal_solve, ONE, weft_int(4), ONE, b, x, NULL);
    DO(tridiagonal_solve, ONE, weft_int(4), ONE, NEW(F32, 4099), NEW(F32, 4099), NULL);
    DO(interpolate, b, NEW(F32, 9, 1), NEW(F32, 9),
       &(weft_interpolate_options){.method = WEFT_INTERPOLATION_SPLINE});
}

/* The square of the matrix has one long row. */
static void sparse_algebra(workshop *w)
{
    weft_sparse a = sparse_matrix(w, 1100), made[4] = {{0}};
    DO(sparse_update, a, NEW(F32, 2200), NULL);
    DO(sparse_transpose, a, &made[0], NULL);
    DO(sparse_product, a, a, &made[1], NULL);
    DO(sparse_add, ONE, made[0], ONE, made[1], &made[2], NULL);
    DO(sparse_scale, NEW(F32, 1100), made[2], ONE, &made[3], NULL);
    DO(sparse_diagonal, made[3], NEW(F32, 1100), NULL);
    for (int i = 0; i < 4; i++)
        weft_sparse_free(w->ctx, made[i]);
    weft_sparse_free(w->ctx, a);
}

/* On a chain that is just too long for multigrid to invert. */
static void preconditioners(workshop *w)
{
    enum { ORDER = 420 };
    int32_t places[2][3 * ORDER - 2];
    float values[3 * ORDER - 2];
    for (int i = 0; i < 3 * ORDER - 2; i++) {
        places[0][i] = (i + 1) / 3;
        places[1][i] = (i + 1) / 3 + (i + 1) % 3 - 1;
        values[i] = places[0][i] == places[1][i] ? 2.5F : -1;
    }
    weft_shape each = WEFT_SHAPE(3 * ORDER - 2);
    weft_sparse a = {0};
    DO(sparse_from_triplets, WEFT_SHAPE(ORDER, ORDER), weft_host(places[0], WEFT_I32, each),
       weft_host(places[1], WEFT_I32, each), weft_host(values, WEFT_F32, each), &a, NULL);
    for (int kind = WEFT_PRECONDITIONER_AMG; kind <= WEFT_PRECONDITIONER_IC; kind += 2) {
        weft_preconditioner_handle m = {0};
        DO(preconditioner_create, a, (weft_preconditioner)kind, &m,
           &(weft_preconditioner_options){.block_rows = 2});
        DO(preconditioner_apply, m, NEW(F32, ORDER), NEW(F32, ORDER));
        weft_preconditioner_free(w->ctx, m);
    }
    weft_sparse_free(w->ctx, a);
}

static void crossed_map(workshop *w)
{
    weft_arg pair[] = {{"x", weft_transpose(PACKED(U8, 512, 512)), 0, 0},
                       {"y", PACKED(U8, 512, 512), 1, 0}};
    DO(map, "y = x;", 2, pair, NULL);
}

static void user_code(workshop *w)
{
    weft_arg pair[] = {{"x", NEW(F32, N, 30), 0, 0}, {"y", NEW(F32, N, 30), 1, 0}};
    weft_arg totals[] = {pair[0], {"y", NEW(F32, N), 1, 0}};
    DO(map, "y += 2 * x;", 2, pair, NULL);
    DO(map_reduce, "y = x * x;", 2, totals, &(weft_map_reduce_options){.count = 1, .axes = {1}});
    DO(map_scan, "y = x;", 2, pair, 1,
       &(weft_map_scan_options){.fold.combine = "left.y += right.y;"});
    DO(map_sort, "left.x > right.x", 2, pair, 1, NULL);
    DO(nd, "(<U>[i,j] y) << [i,j] << (<T>[i,j] x):\n x: wrapped\n{ y(i,j) = x(i,j + 1); }", 2, pair,
       NULL);
}

static void fusing_calls(workshop *w)
{
    weft_array x = w->arrays[0], half = weft_slice(x, 1, 0, 20 * N, 1), squares = {0};
    DO(alloc, WEFT_F32, weft_shape_of(half), &squares);
    DO(map, "y = x * x;", 2, (weft_arg[]){{"x", half, 0, 0}, {"y", squares, 1, 0}}, NULL);
    DO(reduce, squares, weft_index(w->arrays[1], 0, 0), NULL);
    DO(axpy, weft_real(0.5), weft_slice(squares, 0, 2, WEFT_END, -1), half, NULL);
    weft_free(w->ctx, squares);
}

static void fused_program(workshop *w)
{
    PACKED(F32, 3, 40 * N);
    PACKED(F32, 2);
    run_as_program(w, fusing_calls);
}

static void cuda_kernel(workshop *w)
{
    static const char source[] =
        "__global__ void k(float *x) { __shared__ float s[64];"
        "x[threadIdx.x] = weft_group_scan(WEFT_OP_SUM, __shfl_sync(~0u, x[threadIdx.x], 1), s); }";
    weft_array x = PACKED(F32, N + 64);
    if (!on_host(w))
        DO(launch, source, "k", WEFT_SHAPE(1), WEFT_SHAPE(64), 1, &x, NULL);
}

static void pinned_copies(workshop *w)
{
    weft_array a = PACKED(F32, 40 * N);
    weft_array *pinned = next_array(w);
    uint64_t fence = 0;
    DO(alloc_pinned, WEFT_F32, WEFT_SHAPE(40 * N), pinned, &(void *){0});
    DO(copy_async, a, *pinned);
    weft_array b = PACKED(F32, 40 * N);
    DO(fence, &fence);
    DO(copy_beside, *pinned, b, fence);
    DO(wait, fence);
}

/* ---- The rest of the interface, which lib/ composes of the operations above. PoCL would compile a
 * hundred more kernels for it, so the CPU backend alone takes these. */

static void more_blas(workshop *w)
{
    if (!on_host(w))
        return;
    weft_array x = NEW(F32, N), y = NEW(F32, N), a = NEW(F32, N, N), c = NEW(F32, N, N);
    weft_array s = weft_real(0.5);
    DO(dot, x, y, weft_index(x, 0, 0), NULL);
    DO(asum, x, weft_index(y, 0, 0), NULL);
    DO(iamax, x, weft_index(counting(w, 1), 0, 0), NULL);
    DO(axpy, s, x, y, NULL);
    DO(scal, s, y, NULL);
    DO(swap, x, y, NULL);
    DO(rot, s, s, x, y, NULL);
    DO(rotm, NEW(F32, 2, 2), x, y, NULL);
    DO(rotg, x, y, NEW(F32, N), NEW(F32, N), NEW(F32, N), NULL);
    DO(ger, s, x, y, a, NULL);
    DO(symm, s, a, c, ONE, c, NULL);
    DO(syrk, s, a, ONE, c, NULL);
    DO(syr2k, s, a, a, ONE, c, NULL);
}

static void more_factorizations(workshop *w)
{
    if (!on_host(w))
        return;
    weft_array a = dominant(w, N), factors = NEW(F32, N, N), q = NEW(F32, N, N);
    weft_array x = NEW(F32, N, 2), tau = NEW(F32, N), pivots = NEW(I32, N);
    DO(inverse, a, NEW(F32, N, N), NULL);
    DO(lu, a, factors, pivots, NULL);
    DO(lu_solve, factors, pivots, x, x, NULL);
    DO(cholesky, a, factors, NULL);
    DO(cholesky_solve, factors, x, x, NULL);
    DO(qr, a, factors, tau, NULL);
    DO(qr_multiply, factors, tau, x, x, NULL);
    DO(qr_solve, factors, tau, x, x, NULL);
    DO(qr_unpack, factors, tau, &q, &factors, NULL);
    DO(lstsq, NEW(F32, 5, N), NEW(F32, 5), NEW(F32, N), NULL);
}

static void more_transforms(workshop *w)
{
    static const int lengths[] = {134, 1009, 8209, 20480}; /* each by another method */
    if (!on_host(w))
        return;
    for (int i = 0; i < (int)(sizeof lengths / sizeof *lengths); i++) {
        weft_array line = NEW(C64, lengths[i]);
        DO(fft, line, line, NULL);
    }
    weft_array real = NEW(F32, N, 7);
    DO(fft, NEW(C64, N, 4), real, &(weft_fft_options){.inverse = 1});
    DO(dst, 1, real, real, NULL);
    DO(correlate, real, NEW(F32, 1, 1), real, NULL);
    DO(fftshift, real, real, NULL);
    DO(fftfreq, N, 0.5, NEW(F32, N));
    DO(rfftfreq, 12, 0.5, NEW(F32, 7));
}

static void more_primitives(workshop *w)
{
    if (!on_host(w))
        return;
    weft_array a = NEW(F32, 9 * N), keys = NEW(U8, 9 * N), table = NEW(F32, N, N);
    weft_array count = weft_index(counting(w, 1), 0, 0);
    DO(enumerate, keys, 0, NEW(I32, 9 * N), NULL);
    DO(distribute, a, 0, NEW(F32, 9 * N), &(weft_segment_options){.segments = &keys});
    DO(compact, a, keys, a, count, NULL);
    DO(partition, a, keys, a, count, NULL);
    DO(sort_by_key, keys, a, 0, keys, a, NULL);
    DO(reduce_by_key, keys, a, keys, a, count, NULL);
    DO(summed_area, table, table, NULL);
}

static void more_waiting_calls(workshop *w)
{
    if (!on_host(w))
        return;
    DO(lstsq, dominant(w, N), NEW(F32, N), NEW(F32, N), &(weft_solve_options){.rcond = 1e-4});
    weft_sparse matrix = sparse_matrix(w, N), again = {0};
    weft_array starts = NEW(I32, N + 1), columns = NEW(I32, 2 * N - 1),
               values = NEW(F32, 2 * N - 1);
    DO(sparse_to_csr, matrix, starts, columns, values, NULL);
    DO(sparse_from_csr, WEFT_SHAPE(N, N), starts, columns, values, &again, NULL);
    DO(sparse_multiply, ONE, again, NEW(F32, N), ZERO, NEW(F32, N), NULL);
    weft_sparse_free(w->ctx, matrix);
    weft_sparse_free(w->ctx, again);
}

const job jobs[] = {
    {"copies", copies, .waits = true},
    {"files", files, .waits = true},
    {"products", products, .providers = "gemm:reference"},
    {"products, CLBlast or CBLAS", products, .providers = "gemm:clblast,gemm:cblas",
     .is_foreign = true},
    {"tensor cores", tensor_cores, .providers = "gemm:tensor-core"},
    {"no tensor cores", tensor_cores, .providers = "gemm:tiled"},
    {"emulated doubles", tensor_cores, .providers = "gemm:emulated"},
    {"packed products", packed_products, .providers = "gemm:packed"},
    {"many right-hand sides", .run = many_sides},
    {"contractions", .run = contractions},
    {"blas", .run = blas},
    {"factorizations", .run = factorizations},
    {"tall panels", tall_panels, .providers = "lu_panel:cooperative,qr_panel:cooperative",
     .is_foreign = true},
    {"taller panels", .run = taller_panels},
    {"decompositions", decompositions, .waits = true},
    {"pivoted factors", .run = pivoted_factors},
    {"the host's LAPACK", spectra_and_q, .waits = true},
    {"large eigenproblem", .run = large_eigenproblem},
    {"large eigenproblem, by steps", large_eigenproblem, .providers = "tridiagonal:fused"},
    {"general matrices", general_matrices, .waits = true},
    {"transforms", .run = transforms},
    {"transforms, clFFT", transforms, .providers = "fft:clfft", .is_foreign = true},
    {"scans", .run = scans},
    {"scans, multi-pass", scans, .providers = "scan:multi-pass"},
    {"stencils", .run = stencils},
    {"stencils, marching", stencils, .providers = "stencil:march"},
    {"stencils, direct", stencils, .providers = "stencil:direct,stencil:reference"},
    {"sorts", .run = sorts},
    {"sorts, multi-pass", sorts, .providers = "sort:multi-pass"},
    {"sorts, merge", sorts, .providers = "sort:merge"},
    {"primitives", .run = primitives},
    {"sparse products", sparse_products, .waits = true},
    {"sparse algebra", sparse_algebra, .waits = true},
    {"solvers", solvers, .waits = true},
    {"preconditioners", preconditioners, .waits = true},
    {"user code", .run = user_code},
    {"a map across its input", .run = crossed_map},
    {"program", .run = fused_program},
    {"cuda kernel", .run = cuda_kernel},
    {"pinned copies", pinned_copies, .waits = true},
    {"more blas", .run = more_blas},
    {"more factorizations", .run = more_factorizations},
    {"more transforms", .run = more_transforms},
    {"more primitives", .run = more_primitives},
    {"more calls that wait", more_waiting_calls, .waits = true},
};
const int job_count = sizeof jobs / sizeof *jobs;
