/* weft_write_file: the way that Weft writes its files, for files of the caller's own. */
#include <weft/io.h>

#include "lib/core/file.h"
#include "lib/io/io.h"

weft_status weft_write_file(const char *path, weft_file_writer *writer, void *user)
{
    wf_name_call(__func__);
    if (!path || !writer)
        return wf_refuse("%s is NULL", path ? "writer" : "path");
    wf_new_file file;
    wf_file_begin(&file, path);
    const char *temporary = file.temporary[0] ? file.temporary : NULL;
    weft_status status = file.error ? WEFT_OK : writer(user, file.descriptor, temporary);
    int error = wf_file_end(&file, status == WEFT_OK, true);
    wf_name_call(__func__); /* the writer may have made calls of its own */
    return status == WEFT_OK && error ? wf_file_error("write", path, error) : status;
}
