/* What every Check program shares. The harness has main(), and runs the program's tests on the
 * device that $WEFT_DEVICE names. Each test is one trial on one shared context: a failed
 * expectation of tools/check/trial.h fails the test when it ends. */
#ifndef WEFT_TESTS_HARNESS_H
#define WEFT_TESTS_HARNESS_H

#include <check.h>

#include "tools/check/trial.h"

extern weft_context *ctx;
extern trial *t;

/* Each program defines this. */
void add_tests(TCase *tests);

/* Stop the test at once unless the call succeeds, or fails with these words in its message. */
#define OK(call) ck_assert_msg((call) == WEFT_OK, "%s", weft_last_error())
#define FAILS(call, status, words)                                                                 \
    ck_assert_msg(expect_error(t, call, status, words), "%s", t->failure)
#define REFUSED(call, words) FAILS(call, WEFT_ERROR_ARGUMENT, words)

/* The path of a file of the public data ($WEFT_DATA), valid until the test ends. Where it is
 * absent this says so, counts the test as skipped and returns NULL. */
const char *data_path(const char *name);

/* A path in a directory that is removed when the program ends. */
const char *temporary_path(const char *name);

/* Prefers a provider, such as "scan:multi-pass", until the test ends; NULL is the usual order. */
void prefer(const char *provider);
/* Whether the provider that is preferred, if any, served the last call. */
bool preferred_served(void);

bool on_cpu(void);

/* The value of a counter of the shared context. */
int64_t counter(weft_key key);

#endif
