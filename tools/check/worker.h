/* A process that opens the device and runs the cases that it is handed. A driver that crashes,
 * hangs or is left broken then takes only one case with it, and kernels compile side by side.
 *
 * OpenCL and CUDA do not survive fork(), so the process that starts workers opens no device. */
#ifndef WEFT_CHECK_WORKER_H
#define WEFT_CHECK_WORKER_H

#include <sys/types.h>

#include "tools/check/test_case.h"

typedef struct {
    const char *device, *provider, *family; /* each may be NULL */
} worker_setup;

typedef struct {
    pid_t process; /* 0 while there is none */
    int socket;    /* readable when the worker has a report, or has ended */
} worker;

/* A worker's first report says whether it has opened the device. Each later one is of a case. */
typedef struct {
    weft_device_info device;
    case_result result;
} worker_report;

/* False, with errno set, if the system has no room for another process. */
bool worker_start(worker *w, const worker_setup *setup);

/* Hands it a case, whose ordinal must be higher than that of its last. */
void worker_assign(const worker *w, int ordinal);

/* Has it close the device and end. */
void worker_dismiss(const worker *w);

/* Waits for the next report. False if the worker has ended instead; the result's failure then says
 * how, unless it ended well. */
bool worker_listen(worker *w, worker_report *report);

#endif
