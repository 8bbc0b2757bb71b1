/* The drivers that are listed for the OpenCL loader, which drops in silence one that fails. */
#include <dlfcn.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cl/opencl/state.h"

enum { MOST_LISTED = 16 };

typedef struct {
    int count;
    char libraries[MOST_LISTED][512];
} driver_list;

static void add_library(driver_list *list, const char *name, size_t length)
{
    if (length > 0 && list->count < MOST_LISTED)
        snprintf(list->libraries[list->count++], sizeof *list->libraries, "%.*s", (int)length,
                 name);
}

/* An .icd file holds the name of a library. */
static void add_files(driver_list *list, const char *folder, const char *name)
{
    char text[PATH_MAX];
    glob_t files = {0};
    snprintf(text, sizeof text, "%s%s%s", folder, *folder ? "/" : "", name);
    for (size_t i = 0, count = glob(text, 0, NULL, &files) == 0 ? files.gl_pathc : 0; i < count;
         i++) {
        FILE *file = fopen(files.gl_pathv[i], "re");
        if (file && fgets(text, sizeof text, file))
            add_library(list, text, strcspn(text, "\r\n"));
        if (file)
            fclose(file);
    }
    globfree(&files);
}

static bool ends_with(const char *text, const char *suffix)
{
    return strlen(text) >= strlen(suffix) &&
           strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

/* As ocl-icd finds them. $OCL_ICD_VENDORS names a folder, an .icd file or a library. */
static void find_listed(driver_list *list)
{
    const char *chosen = getenv("OCL_ICD_VENDORS");
    const char *folder = getenv("OPENCL_VENDOR_PATH");
    folder = folder && *folder ? folder : "/etc/OpenCL/vendors";
    if (!chosen || !*chosen) {
        add_files(list, folder, "*.icd");
    } else if (ends_with(chosen, ".icd")) {
        add_files(list, strchr(chosen, '/') ? "" : folder, chosen);
    } else {
        add_files(list, chosen, "*.icd");
        const char *last = strrchr(chosen, '/');
        if (list->count == 0 && strstr(last ? last : chosen, ".so"))
            add_library(list, chosen, strlen(chosen));
    }
}

const char *wf_opencl_why_dropped(int platforms)
{
    static char reason[1500];
    driver_list list = {0};
    find_listed(&list);
    if (list.count <= platforms)
        return NULL;
    for (int i = 0; i < list.count; i++) {
        /* One that loads is left open, as drivers do not bear being closed. */
        if (dlopen(list.libraries[i], RTLD_LAZY | RTLD_LOCAL))
            continue;
        snprintf(reason, sizeof reason, "the OpenCL driver %s is listed but does not load: %.900s",
                 list.libraries[i], dlerror());
        return reason;
    }
    snprintf(reason, sizeof reason, "the OpenCL driver %s is listed but offers no platform",
             list.libraries[0]);
    return platforms == 0 ? reason : NULL;
}
