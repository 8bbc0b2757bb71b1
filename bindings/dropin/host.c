/* Finds the library that the program would have called without this one. */
#include "config.h"

#include "bindings/dropin/dropin.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

/* A library's own symbol or one of its dependencies'. One that rests on libweft is passed over: it
 * is this library under another name, or would call it back. A library that has the symbol stays
 * loaded. */
static void *look_in(const char *path, int mode, const char *name)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL | mode);
    void *address = library && !dlsym(library, "weft_open") ? dlsym(library, name) : NULL;
    if (library && !address)
        dlclose(library);
    return address;
}

typedef struct {
    const char *own; /* this library's path, until the walk has passed it */
    int skipped;
    char path[PATH_MAX];
} walk;

static int visit(struct dl_phdr_info *object, size_t size, void *argument)
{
    (void)size;
    walk *w = argument;
    if (w->own) {
        w->own = strcmp(object->dlpi_name, w->own) == 0 ? NULL : w->own;
        return 0;
    }
    if (w->skipped-- > 0)
        return 0;
    snprintf(w->path, sizeof w->path, "%s", object->dlpi_name);
    return 1;
}

/* The libraries that were loaded after this one, privately too, as Python's modules load theirs.
 * The walk starts anew for each, because the loader must not be called from within it. */
static void *look_in_later_libraries(const char *name)
{
    Dl_info self;
    void *address = NULL;
    bool more = dladdr(&dropin_settings, &self);
    for (int number = 0; more && !address; number++) {
        walk w = {self.dli_fname, .skipped = number};
        more = dl_iterate_phdr(visit, &w);
        address = more ? look_in(w.path, RTLD_NOLOAD, name) : NULL;
    }
    return address;
}

dropin_function *dropin_look_up(const char *name, const char *soname)
{
    void *address = dlsym(RTLD_NEXT, name);
    address = address ? address : look_in_later_libraries(name);
    address = address ? address : look_in(soname, 0, name);
#ifdef CBLAS_SONAME
    address = address ? address : look_in(CBLAS_SONAME, 0, name);
#endif
    dlerror(); /* the program must not find our misses there */
    dropin_function *function = NULL;
    memcpy((void *)&function, (void *)&address, sizeof function);
    return function;
}

void dropin_trace_host(const char *name)
{
    if (dropin_settings.traces)
        fprintf(stderr, "weft: %s host\n", name);
}
