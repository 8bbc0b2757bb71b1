/* What every Check program shares. The harness has main(), which runs the program's tests on the
 * device that $WEFT_DEVICE names: all of them, or those whose own or program's name holds its
 * argument. Each test is one case on one shared context, so a failed expectation of
 * tools/check/test_case.h fails it too. */
#ifndef WEFT_TESTS_HARNESS_H
#define WEFT_TESTS_HARNESS_H

#include <check.h>

#include "tools/check/test_case.h"

extern weft_context *ctx;
extern test_case *t;

/* A test adds itself to the program, so none can be forgotten. TEST_EACH runs `count` times, with
 * _i counting from 0. Its count, and TEST_IF's condition, may depend on the device. */
#define TEST(name) TEST_EACH(name, 1)
#define TEST_IF(name, condition) TEST_EACH(name, (condition) ? 1 : 0)
#define TEST_EACH(name, count)                                                                     \
    static void name##_body(int _i);                                                               \
    static int name##_count(void)                                                                  \
    {                                                                                              \
        return count;                                                                              \
    }                                                                                              \
    __attribute__((constructor)) static void name##_add(void)                                      \
    {                                                                                              \
        static listed_test entry = {{#name, name##_body, __FILE__, __LINE__}, name##_count, NULL}; \
        add_test(&entry);                                                                          \
    }                                                                                              \
    static void name##_body(int _i __attribute__((unused)))

typedef struct listed_test {
    TTest test;
    int (*count)(void);
    struct listed_test *next;
} listed_test;

void add_test(listed_test *entry);

/* A program may define this. It is called once the context is open, and returns NULL, or why none
 * of the tests can run on this device. */
const char *set_up_program(void);

/* Stop the test at once unless the call succeeds, or fails with these words in its message. */
#define OK(call) ck_assert_msg((call) == WEFT_OK, "%s", weft_last_error())
#define FAILS(call, status, words)                                                                 \
    ck_assert_msg(expect_error(t, call, status, words), "%s", t->failure)
#define REFUSED(call, words) FAILS(call, WEFT_ERROR_ARGUMENT, words)

/* A path in a directory that is removed when the program ends. */
const char *temporary_path(const char *name);

/* A device array, which is freed when the test ends. */
weft_array new_array(weft_dtype dtype, weft_shape shape, weft_array filling);

/* Prefers a provider, such as "scan:multi-pass", until the test ends; NULL is the usual order. */
void prefer(const char *provider);
/* Whether the provider that is preferred, if any, served the last call. */
bool preferred_served(void);

bool on_cpu(void);
bool on_opencl(void);
/* Whether the device is a processor behind OpenCL, where each new kernel takes about a second. */
bool is_slow(void);

/* The value of a counter of the shared context. */
int64_t counter(weft_key key);

#endif
