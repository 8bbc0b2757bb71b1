/* Shared libraries that are opened at run time, so that libweft starts without them. */
#ifndef WF_CORE_LIBRARY_H
#define WF_CORE_LIBRARY_H

#include <stdbool.h>

typedef struct {
    const char *name;
    void *slot; /* the address of the function pointer to set */
} wf_symbol;

/* Opens the first library of a NULL-terminated list that has all the symbols, privately and for
 * good, and fills their slots. Call it under pthread_once. */
bool wf_open_library(const char *const *sonames, int count, const wf_symbol *symbols);

/* Whether the process has this library already, under whatever name it was opened. */
bool wf_is_loaded(const char *soname);

#endif
