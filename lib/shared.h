/* A header whose name ends in shared.h is read by the host's compiler and by the device's, so that
 * a launcher and its kernel have one definition of each struct and number. It holds integers of
 * fixed width, laid out without padding. Numbers that a kernel tests in an #if are macros. */
#ifndef WF_SHARED_H
#define WF_SHARED_H

#if defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__) || defined(__CUDACC__)
typedef unsigned char uint8_t;
typedef int int32_t;
typedef unsigned int uint32_t;
typedef long int64_t;
typedef unsigned long uint64_t;
#else
#include <stdint.h>
#endif

#endif
