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

/* Whether the program's symbol of this name is that of a library which uses libweft. */
bool wf_rests_on_weft(const char *name);

#endif
