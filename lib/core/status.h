/* Failing with a message. */
#ifndef WF_CORE_STATUS_H
#define WF_CORE_STATUS_H

#include <stdbool.h>
#include <weft/array.h>

#define WF_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

/* Returns from the calling function unless `call` gives WEFT_OK. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        weft_status tried_ = (call);                                                               \
        if (tried_ != WEFT_OK)                                                                     \
            return tried_;                                                                         \
    } while (0)

/* Sets the thread's last error, with the name of the public call in front, and gives `status`. */
#define wf_fail(status, ...) (wf_set_error(__VA_ARGS__), (status))
#define wf_refuse(...) wf_fail(WEFT_ERROR_ARGUMENT, __VA_ARGS__)
#define wf_no_host_memory() wf_fail(WEFT_ERROR_MEMORY, "the host is out of memory")
#define wf_set_error(...) wf_format_error(WF_CALLER, __VA_ARGS__)

/* A library on top of libweft defines this as NULL, and names the call itself when that ends. */
#ifndef WF_CALLER
#define WF_CALLER wf_call_name()
#endif

enum { WF_MESSAGE_BYTES = 4096 };
void wf_format_error(const char *call, const char *format, ...) WF_PRINTF(2);

/* Names the public call that this thread's errors belong to. WF_CALL does it for most calls. */
void wf_name_call(const char *name);
const char *wf_call_name(void);

/* Refuses an options struct whose field is not all zero: WF_CHECK_ZERO(options, reserved). */
#define WF_CHECK_ZERO(options, field)                                                              \
    (wf_is_zero(&(options)->field, sizeof((options)->field))                                       \
         ? WEFT_OK                                                                                 \
         : wf_refuse("options->" #field " must be zero; zero the struct before filling it"))
bool wf_is_zero(const void *field, size_t bytes);

/* A shape in a message: wf_refuse("a is %s", SHAPE_TEXT(&a)) gives "a is 128x64", "a is a scalar",
 * or "a is 128" for a vector. */
typedef struct {
    char text[WEFT_MAX_RANK * 21];
} wf_text;
wf_text wf_dims_text(int64_t rank, const int64_t *dims);
#define SHAPE_TEXT(array) (wf_dims_text((array)->rank, (array)->shape).text)
#define DIMS_TEXT(shape) (wf_dims_text((shape).rank, (shape).dims).text)

#endif
