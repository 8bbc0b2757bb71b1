/* What the Krylov methods are written in.
 *
 * A solve is a series of cycles. Each starts from the true residual, scaled to length 1 so that no
 * square overflows, and improves x until its own estimate of the residual meets the aim. The
 * best x between cycles is kept, and is the answer if the solve fails. */
#ifndef WF_SOLVERS_KRYLOV_H
#define WF_SOLVERS_KRYLOV_H

#include "lib/solvers/operator.h"
#include "lib/solvers/scalars_shared.h"

/* Vectors that every method has. Its own follow. */
enum { WF_X, WF_B, WF_RESIDUAL, WF_INVERSE_DIAGONAL, WF_OWN_VECTORS };

typedef struct wf_krylov wf_krylov;

typedef struct {
    const char *name;
    /* Allocates its vectors, in the frame. */
    weft_status (*open)(wf_krylov *k);
    /* These queue work: before a cycle, for its iteration `number`, and (may be NULL) after it. */
    weft_status (*begin)(wf_krylov *k);
    weft_status (*iterate)(wf_krylov *k, int64_t number);
    weft_status (*end)(wf_krylov *k, int64_t iterations, double length);
    /* Turns what an iteration logged into the square of the scaled residual; negative after a
     * breakdown. NULL where the log holds just that. */
    double (*digest)(wf_krylov *k, int64_t number, double logged);
    const char *breakdown;   /* what one tells of the system; or NULL */
    bool survives_breakdown; /* by starting another cycle */
    int fruitless_restarts;  /* how many of those in a row may fail to improve on the best x */
    bool wanders;            /* a late iterate may be far worse than an early one */
} wf_krylov_method;

extern const wf_krylov_method wf_cg, wf_bicgstab, wf_gmres, wf_minres, wf_fgmres;

struct wf_krylov {
    weft_context *ctx;
    const wf_krylov_method *method;
    void *state; /* the method's own */
    weft_krylov_options options;
    weft_dtype dtype;
    weft_shape shape; /* of b */
    int64_t unknowns; /* over all processes */

    wf_source source;
    wf_choice choice;
    wf_operator *a, *preconditioner; /* the latter may be NULL */

    /* The powers of two by which A, the preconditioner and b are taken; see range.c. */
    struct {
        int a, preconditioner, b;
    } exponents;
    bool watches_a, watches_preconditioner; /* for their first result */

    sweep_problem queue; /* the vectors, the registers, and the sweep being put together */
    /* Pinned memory: two copies of the registers, and what the method asked for in `open`. */
    weft_array mailbox;
    int64_t method_mail;

    int64_t cycle_limit; /* iterations in one */
    int64_t iterations;
    bool broke_at_once; /* the latest cycle broke down before its first iteration */
    double b_norm;

    /* For a method that wanders: a good x from within a cycle, and the method's estimate of its
     * residual, which is infinite while there is none. */
    weft_array checkpoint;
    double checkpoint_length;
};

/* ---- lib/solvers/sweeps.c. Steps and dot products gather until something needs their results. */

weft_status wf_new_vector(wf_krylov *k, int vector);
/* For vectors and registers by number: to = a + scalar b,  to = scalar b,  to = b / scalar, which
 * is real, and to = a b. */
void wf_set_sum(wf_krylov *k, int to, int a, int scalar, int b);
void wf_set_multiple(wf_krylov *k, int to, int scalar, int b);
void wf_set_quotient(wf_krylov *k, int to, int b, int scalar);
void wf_set_product(wf_krylov *k, int to, int a, int b);
void wf_add_dot(wf_krylov *k, int a, int b);
weft_status wf_flush(wf_krylov *k);

/* Flushes, sums the dot products over all processes, and evaluates a formula of scalars.inc. */
weft_status wf_settle(wf_krylov *k, int formula);

/* Through options->sum, if there is one. */
weft_status wf_sum_across(wf_krylov *k, weft_array values);
/* These wait. */
weft_status wf_sum_number_across(wf_krylov *k, double *value);
weft_status wf_norm_across(wf_krylov *k, const weft_array *vector, double *norm);
weft_status wf_read_register(wf_krylov *k, int number, double *value);

/* ---- lib/solvers/system.c */

/* For A as it is now scaled. */
weft_status wf_make_preconditioner(wf_krylov *k);

weft_status wf_apply_operator(wf_krylov *k, int in, int out);
/* Sets the vector WF_RESIDUAL to b - A x, and waits for its length. */
weft_status wf_find_residual(wf_krylov *k, double *length);

/* With no preconditioner, wf_precondition does nothing, and this makes `out` the same as `in`. */
weft_status wf_new_preconditioned(wf_krylov *k, int in, int out);
weft_status wf_precondition(wf_krylov *k, int in, int out);
bool wf_has_preconditioner(const wf_krylov *k);

/* ---- lib/solvers/range.c */

/* Whether the methods can square and divide by a length without scaling. */
bool wf_is_moderate(const wf_krylov *k, double length);
/* Stops the cycle unless the vector's length is moderate. */
weft_status wf_watch_length(wf_krylov *k, int vector);
/* Measures A, the preconditioner and b, and sets k->exponents and k->b_norm. `length` is that of
 * the first residual. It overwrites WF_X and WF_RESIDUAL. */
weft_status wf_choose_exponents(wf_krylov *k, double length);

/* Multiplies by 2^exponent, which need not be a number of the dtype. */
weft_status wf_scale(wf_krylov *k, weft_array values, int exponent);
/* 2^exponent times a linear map, with no overflow or underflow between the two. */
typedef weft_status wf_linear_map(wf_krylov *k, int in, int out);
weft_status wf_apply_scaled(wf_krylov *k, wf_linear_map *map, int exponent, int in, int out);

/* ---- lib/solvers/cycle.c */

/* Runs a cycle from a residual of this length toward one of `aim`. The outcome is
 * WEFT_OUTCOME_ITERATION_LIMIT also where only the cycle is at its end. */
weft_status wf_run_cycle(wf_krylov *k, double length, double aim, weft_krylov_outcome *outcome);

/* Sets the constant registers, and zeroes the rest. */
weft_status wf_clear_registers(wf_krylov *k);

#endif
