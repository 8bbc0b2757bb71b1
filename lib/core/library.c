#include "lib/core/library.h"

#include <dlfcn.h>
#include <string.h>

static bool bind_symbols(void *library, int count, const wf_symbol *symbols)
{
    for (int i = 0; i < count; i++) {
        void *address = dlsym(library, symbols[i].name);
        if (!address)
            return false;
        memcpy(symbols[i].slot, &address, sizeof address);
    }
    return true;
}

bool wf_open_library(const char *const *sonames, int count, const wf_symbol *symbols)
{
    for (; *sonames; sonames++) {
        void *library = dlopen(*sonames, RTLD_NOW | RTLD_LOCAL);
        if (library && bind_symbols(library, count, symbols))
            return true;
        if (library)
            dlclose(library);
    }
    return false;
}

bool wf_is_loaded(const char *soname)
{
    void *library = dlopen(soname, RTLD_LAZY | RTLD_NOLOAD);
    if (library)
        dlclose(library);
    dlerror(); /* the program must not find our miss there */
    return library != NULL;
}
