/* What libweftblas and libweftlapack share: the settings, the contexts, and the way to the host's
 * own library. Each shared library has its own copy. */
#ifndef WEFT_DROPIN_H
#define WEFT_DROPIN_H

#include <stdbool.h>
#include <weft.h>

#pragma GCC visibility push(hidden)

/* What the environment asks for. It is read before any symbol's first call, and then stays. */
extern struct dropin_settings {
    double threshold; /* multiplications, under which no call goes to the device */
    bool chosen;      /* the user set that, and it holds whatever a call's shape */
    bool traces;
} dropin_settings;
void dropin_read_settings(void);

/* A call with one short side has many multiplications, but too few for each element that it sends.
 */
static inline bool dropin_is_worth_the_device(double multiplications, double elements)
{
    enum { LEAST_USES = 100 };
    return multiplications >= dropin_settings.threshold &&
           (dropin_settings.chosen || multiplications >= LEAST_USES * elements);
}

/* The context on the device, which is the calling thread's alone until it lets go. It is NULL if
 * there is no device, and must be let go of even then. */
weft_context *dropin_take_device(void);
void dropin_let_go(void);

/* The calling thread's own context on the CPU. Without memory it is NULL, which every call refuses.
 * A `steady` one keeps to one provider of products, so that an element has the same bits however
 * many rows and columns are computed beside it. */
weft_context *dropin_cpu(bool steady);

/* The function of that name which the program would have called without this library, or NULL.
 * If the program has loaded none, it is that of the library with this soname. */
typedef void dropin_function(void);
dropin_function *dropin_look_up(const char *name, const char *soname);

/* Shows in the trace that a call goes to the host. */
void dropin_trace_host(const char *name);

#pragma GCC visibility pop

#endif
