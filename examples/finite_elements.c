/* The torsion of a bar with a hole: -(u_xx + u_yy) = 4 on a ring, with u = 0 on both rims, by
 * linear elements on a mesh of irregular triangles. The device computes each triangle's matrix,
 * assembles them, and solves by conjugate gradients with multigrid.
 *
 *     finite_elements [PICTURE.png]
 *
 * The program fails unless it comes near the exact u = 1 - r^2 - (1 - a^2) log r / log a. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <weft.h>

#include "examples/picture.h"

enum { RINGS = 48, SPOKES = 200, NODES = RINGS * SPOKES, CELLS = 2 * (RINGS - 1) * SPOKES };
enum { PIXELS = 512 };
static const double hole = 0.25; /* a */

static double x[NODES], y[NODES], u[NODES];
static int32_t is_free[NODES], corners[CELLS][3];

/* ---- The mesh, as a mesh generator would hand it over */

static double noise(void)
{
    static uint32_t state = 1;
    state = state * 1664525 + 1013904223;
    return state * 0x1p-32 - 0.5;
}

static void make_mesh(void)
{
    for (int node = 0, cell = 0; node < NODES; node++) {
        int ring = node / SPOKES, next = ring * SPOKES + (node + 1) % SPOKES;
        is_free[node] = ring > 0 && ring < RINGS - 1;
        double radius = pow(hole, 1 - (ring + 0.4 * noise() * is_free[node]) / (RINGS - 1));
        double angle = 2 * M_PI * (node % SPOKES + 0.4 * noise()) / SPOKES;
        x[node] = radius * cos(angle);
        y[node] = radius * sin(angle);
        int32_t quad[] = {node, next, next + SPOKES, node + SPOKES};
        int cut = noise() > 0; /* along either diagonal */
        for (int half = 0; half < 2 && ring < RINGS - 1; half++, cell++)
            for (int i = 0; i < 3; i++)
                corners[cell][i] = quad[(cut + 2 * half + i) % 4];
    }
}

/* ---- The system. Entry (i, j) of a triangle's matrix is the product of the edges that face those
 * corners, over four times the area. A node on a rim keeps only its diagonal. */

static const char elements[] =
    "(<real>[c,i,j] value, <index>[c,i,j] row, <index>[c,i,j] column, <real>[c,i] load) << [c] <<\n"
    "(<index>[c,i] corners, <real>[n] x, <real>[n] y, <index>[n] is_free):\n"
    "{\n"
    "    real dx[3], dy[3];\n"
    "    for (int k = 0; k < 3; k++) {\n"
    "        dx[k] = x(corners(c, (k + 1) % 3)) - x(corners(c, (k + 2) % 3));\n"
    "        dy[k] = y(corners(c, (k + 1) % 3)) - y(corners(c, (k + 2) % 3));\n"
    "    }\n"
    "    real area = fabs(dx[0] * dy[1] - dx[1] * dy[0]) / 2;\n"
    "    for (int k = 0; k < 3; k++) {\n"
    "        load(c, k) = is_free(corners(c, k)) * 4 * area / 3;\n"
    "        for (int l = 0; l < 3; l++) {\n"
    "            bool stays = k == l || (is_free(corners(c, k)) && is_free(corners(c, l)));\n"
    "            value(c, k, l) = stays * (dx[k] * dx[l] + dy[k] * dy[l]) / (4 * area);\n"
    "            row(c, k, l) = corners(c, k);\n"
    "            column(c, k, l) = corners(c, l);\n"
    "        }\n"
    "    }\n"
    "}\n";

static weft_array flat(weft_array a)
{
    return weft_reshape(a, WEFT_SHAPE(-1));
}

/* Closing the context frees what this allocates. */
static bool solve(weft_context *ctx)
{
    weft_shape nodes = WEFT_SHAPE(NODES), entries = WEFT_SHAPE(CELLS, 3, 3);
    weft_array cells = weft_host(corners, WEFT_I32, WEFT_SHAPE(CELLS, 3));
    weft_array values, rows, columns, loads, b;
    if (weft_alloc(ctx, WEFT_F64, entries, &values) || weft_alloc(ctx, WEFT_I32, entries, &rows) ||
        weft_alloc(ctx, WEFT_I32, entries, &columns) ||
        weft_alloc(ctx, WEFT_F64, weft_shape_of(cells), &loads) ||
        weft_alloc(ctx, WEFT_F64, nodes, &b))
        return false;
    weft_arg args[] = {WEFT_OUT("value", values),
                       WEFT_OUT("row", rows),
                       WEFT_OUT("column", columns),
                       WEFT_OUT("load", loads),
                       WEFT_IN("corners", cells),
                       WEFT_IN("x", weft_host(x, WEFT_F64, nodes)),
                       WEFT_IN("y", weft_host(y, WEFT_F64, nodes)),
                       WEFT_IN("is_free", weft_host(is_free, WEFT_I32, nodes))};
    weft_sparse a;
    weft_krylov_report report;
    if (weft_nd(ctx, elements, sizeof args / sizeof *args, args, NULL) ||
        weft_sparse_from_triplets(ctx, WEFT_SHAPE(NODES, NODES), flat(rows), flat(columns),
                                  flat(values), &a, NULL) ||
        weft_copy(ctx, weft_int(0), b) || weft_scatter_add(ctx, loads, cells, 0, b, NULL) ||
        weft_krylov(ctx, &(weft_linear_operator){.sparse = &a}, b, weft_host(u, WEFT_F64, nodes),
                    &report,
                    &(weft_krylov_options){.method = WEFT_KRYLOV_CG,
                                           .preconditioner = WEFT_PRECONDITIONER_AMG}))
        return false;
    printf("%d nodes, %d triangles, %ld entries: %ld iterations\n", NODES, CELLS, (long)a.entries,
           (long)report.iterations);
    return true;
}

/* ---- The picture. Each triangle is sprayed with more points than it has pixels. */

static bool draw(const char *path)
{
    enum { STEPS = 24 };
    static float picture[PIXELS][PIXELS];
    double largest = 0;
    for (int node = 0; node < NODES; node++)
        largest = fmax(largest, u[node]);
    for (int cell = 0; cell < CELLS; cell++)
        for (int i = 0; i <= STEPS; i++)
            for (int j = 0; i + j <= STEPS; j++) {
                double weights[] = {i, j, STEPS - i - j}, across = 1, down = 1, value = 0;
                for (int k = 0; k < 3; k++) {
                    across += weights[k] / STEPS * x[corners[cell][k]];
                    down += weights[k] / STEPS * y[corners[cell][k]];
                    value += weights[k] / STEPS * u[corners[cell][k]];
                }
                picture[lround(down / 2 * (PIXELS - 1))][lround(across / 2 * (PIXELS - 1))] =
                    (float)(value / largest);
            }
    return save_picture(path, &picture[0][0], PIXELS, PIXELS, PALETTE_GLOW);
}

int main(int argc, char **argv)
{
    weft_context *ctx = NULL;
    make_mesh();
    bool solved = weft_open(NULL, &ctx) == WEFT_OK && solve(ctx);
    if (!solved)
        fprintf(stderr, "%s\n", weft_last_error());
    weft_close(ctx);

    double error = 0;
    for (int node = 0; solved && node < NODES; node++) {
        double r = hypot(x[node], y[node]);
        error = fmax(error, fabs(1 - r * r - (1 - hole * hole) * log(r) / log(hole) - u[node]));
    }
    if (solved)
        printf("largest error %.1e\n", error);
    bool right = solved && error < 2e-3;
    return right && draw(argc > 1 ? argv[1] : "finite_elements.png") ? EXIT_SUCCESS : EXIT_FAILURE;
}
