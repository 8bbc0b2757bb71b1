/* What every call goes through: the choice of a place, LAPACK's checks, and workspace queries. */
#include <stdio.h>
#include <string.h>

#include "bindings/lapack/work.h"

/* The program's, or its LAPACK's or BLAS's. */
extern void xerbla_(const char *name, const int *position, size_t length) __attribute__((weak));

enum {
    MOST_CUBES = 20, /* multiplications of any routine, in cubes of its largest size */
    FAILED = -1010   /* the info that LAPACKE has for want of memory */
};

/* Set while Weft runs a call, so that a LAPACK which Weft itself calls is not called back. */
static _Thread_local bool is_running;

static dropin_function *find_host(lapack_symbol *symbol)
{
    if (!symbol->sought) { /* threads that come here together all find the same function */
        dropin_read_settings();
        symbol->found = dropin_look_up(symbol->spelling, "liblapack.so.3");
        symbol->sought = true;
    }
    return symbol->found;
}

#define NINE(x) x, x, x, x, x, x, x, x, x
#define NINE_FROM(a) (a)[0], (a)[1], (a)[2], (a)[3], (a)[4], (a)[5], (a)[6], (a)[7], (a)[8]

/* After its arguments, Fortran passes the length of each letter. A function ignores the words that
 * it does not expect, so the longest prototype, that of hegvx, serves for all. */
static void forward(const lapack_symbol *symbol, void *const *arguments)
{
    typedef void any_routine(NINE(uintptr_t), NINE(uintptr_t), NINE(uintptr_t));
    const field *order = symbol->signature->order;
    uintptr_t words[3 * 9];
    int count = 0;
    for (; count == 0 || order[count - 1] != INFO; count++)
        words[count] = (uintptr_t)arguments[count];
    for (; count < 3 * 9; count++)
        words[count] = 1;
    dropin_trace_host(symbol->spelling);
    ((any_routine *)symbol->found)(NINE_FROM(words), NINE_FROM(words + 9), NINE_FROM(words + 18));
}

static bool is_small(const lapack_symbol *symbol, void *const *arguments)
{
    int64_t largest = 0;
    const field *order = symbol->signature->order;
    for (int i = 0; order[i] != INFO; i++)
        if (order[i] >= M && order[i] <= NRHS)
            largest = lapack_max(largest, symbol->is_wide ? *(int64_t *)arguments[i]
                                                          : *(int32_t *)arguments[i]);
    return MOST_CUBES * lapack_product(largest, largest, largest) < dropin_settings.threshold;
}

static lapack_call read_call(const lapack_symbol *symbol, void *const *arguments)
{
    const lapack_signature *s = symbol->signature;
    bool is_double = s->dtype == WEFT_F64 || s->dtype == WEFT_C128;
    lapack_call c = {s->dtype, is_double ? WEFT_F64 : WEFT_F32,
                     symbol->is_wide ? WEFT_I64 : WEFT_I32, s->structure,
                     .is_complex = s->dtype == WEFT_C64 || s->dtype == WEFT_C128};
    for (int i = 0; i == 0 || s->order[i - 1] != INFO; i++) {
        field which = s->order[i];
        c.at[which] = arguments[i];
        if (which < A && arguments[i])
            c.numbers[which] =
                which < ITYPE ? *(char *)arguments[i] & ~0x20 : lapack_integer(&c, which, 0);
    }
    c.numbers[M] = c.numbers[c.at[M] ? M : N];
    return c;
}

static bool is_query(const lapack_call *c)
{
    return c->numbers[LWORK] == -1 || c->numbers[LRWORK] == -1 || c->numbers[LIWORK] == -1;
}

static int64_t least_of(const lapack_plan *plan, field which)
{
    return lapack_max(plan->least[which], which >= LDA);
}

/* The position of the first bad argument, or 0. */
static int first_bad(const field *order, const lapack_call *c, const lapack_plan *plan)
{
    for (int i = 0; order[i] != INFO; i++) {
        field which = order[i];
        bool is_bad = which == plan->refused;
        if (which < ITYPE)
            is_bad |= !c->numbers[which] || !strchr(plan->letters[which], (char)c->numbers[which]);
        else if (which < A && which != IL && which != IU && !(which >= LWORK && is_query(c)))
            is_bad |= c->numbers[which] < least_of(plan, which);
        if (is_bad)
            return i + 1;
    }
    return 0;
}

static void refuse(const char *name, const lapack_call *c, int position)
{
    char capitals[8] = {0};
    for (int i = 0; name[i]; i++)
        capitals[i] = (char)(name[i] >= 'a' ? name[i] - 'a' + 'A' : name[i]);
    lapack_set_integer(c, INFO, 0, -position);
    if (xerbla_)
        xerbla_(capitals, &position, strlen(capitals));
    else
        fprintf(stderr, "libweftlapack: argument %d of %s is not valid\n", position, capitals);
}

/* Weft needs no workspace, so the best length is the least that LAPACK accepts. A float is rounded
 * up. */
static void tell_length(const lapack_call *c, field which, int64_t length)
{
    int parts = which == WORK && c->is_complex ? 2 : 1;
    for (int i = 0; c->at[which] && i < parts; i++) {
        double value = i == 0 ? (double)length : 0;
        if (c->real == WEFT_F64)
            ((double *)c->at[which])[i] = value;
        else
            ((float *)c->at[which])[i] = (float)(value > 0x1p24 ? value * (1 + 0x1p-23) : value);
    }
}

static void finish(const lapack_call *c, const lapack_plan *plan, int64_t info)
{
    tell_length(c, WORK, least_of(plan, LWORK));
    if (c->at[LRWORK] || (c->at[RCOND] && is_query(c)))
        tell_length(c, RWORK, least_of(plan, LRWORK));
    if (c->at[LIWORK] || (c->at[RCOND] && is_query(c)))
        lapack_set_integer(c, IWORK, 0, least_of(plan, LIWORK));
    lapack_set_integer(c, INFO, 0, info);
}

/* On the device if it is worth that. Else, or if that fails, on the CPU, unless the host is to have
 * it: then the result is false. */
static bool serve(const lapack_symbol *symbol, const lapack_call *c, const lapack_plan *plan)
{
    const int64_t *n = c->numbers;
    const lapack_routine *routine = symbol->signature->routine;
    double elements =
        lapack_product(n[M], n[N], 1) + lapack_product(lapack_max(n[M], n[N]), n[NRHS] + n[K], 1);
    bool defers = symbol->found && dropin_settings.threshold > 0;
    lapack_work w = {.status = WEFT_ERROR_UNSUPPORTED};
    is_running = true;
    if (dropin_is_worth_the_device(plan->multiplications, elements)) {
        weft_context *device = dropin_take_device();
        if (device) {
            w = (lapack_work){device, c, .defers = defers};
            lapack_run(&w, routine);
        }
        dropin_let_go();
    }
    if (w.status && !w.has_stored && !defers) {
        w = (lapack_work){.ctx = dropin_cpu(false), .call = c};
        lapack_run(&w, routine);
    }
    is_running = false;
    if (w.status && !w.has_stored && defers)
        return false;
    if (w.status)
        fprintf(stderr, "libweftlapack: %s failed: %s\n", symbol->spelling, weft_last_error());
    finish(c, plan, w.status ? FAILED : w.info);
    return true;
}

/* Returns false, having changed nothing, if the call is for the host's LAPACK. */
static bool answer(const lapack_symbol *symbol, void *const *arguments)
{
    const lapack_signature *signature = symbol->signature;
    lapack_call c = read_call(symbol, arguments);
    lapack_plan plan = {.letters = {[SIDE] = "LR", [UPLO] = "UL", [TRANS] = "NTC", [DIAG] = "NU"},
                        .least = {[LDA] = c.numbers[M], [LDB] = c.numbers[M]},
                        .refused = FIELDS};
    signature->routine->describe(&c, &plan);
    int bad = first_bad(signature->order, &c, &plan);
    /* The host answers queries, as it may yet get the call. It reports errors in its own way, and
     * is the judge of a short workspace, on which versions of LAPACK differ. */
    bool is_hosts_error =
        bad && (dropin_settings.threshold > 0 || signature->order[bad - 1] >= LWORK);
    if (symbol->found && (plan.is_lacking || is_query(&c) || is_hosts_error))
        return false;
    if (bad) {
        refuse(signature->name, &c, bad);
    } else if (plan.is_lacking) {
        fprintf(stderr, "libweftlapack: this call of %s needs a LAPACK of the host's\n",
                symbol->spelling);
        finish(&c, &plan, FAILED);
    } else if (is_query(&c)) {
        finish(&c, &plan, 0);
    } else {
        return serve(symbol, &c, &plan);
    }
    return true;
}

void lapack_enter(lapack_symbol *symbol, void *const *arguments)
{
    bool goes_straight = find_host(symbol) && (is_running || is_small(symbol, arguments));
    if (goes_straight || !answer(symbol, arguments))
        forward(symbol, arguments);
}
