/* .npy files through MPI-IO. Each rank sees its block of the file, and moves it in one collective
 * call. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "bindings/mpi/exchange.h"

typedef struct {
    const char *path;
    const char *name; /* for messages */
    bool writes;
    int64_t offset, element_bytes;
    weft_shape shape; /* in the file's order, as is the block */
    wm_box block;
    void *data;
} transfer;

/* Open MPI 4.1 makes names from a path in buffers of 256 bytes, and aborts if they overflow. */
enum { LONGEST_PATH = 200, SUFFIX_BYTES = 24 /* of a temporary's name */ };

static weft_status check_path(const char *path)
{
    if (!path)
        return wf_refuse("path is NULL");
    if (strlen(path) > LONGEST_PATH)
        return wf_fail(
            WEFT_ERROR_UNSUPPORTED,
            "MPI-IO takes paths of up to %d bytes; change to a nearer directory than that of %s",
            LONGEST_PATH, path);
    return WEFT_OK;
}

static weft_status file_status(const transfer *t, int code)
{
    if (code == MPI_SUCCESS)
        return WEFT_OK;
    char text[MPI_MAX_ERROR_STRING];
    int length = 0;
    MPI_Error_string(code, text, &length);
    return wf_fail(WEFT_ERROR_FILE, "cannot %s %s: %s", t->writes ? "write" : "read", t->name,
                   text);
}

/* The block's elements within an array of shape `within`. Adds their start to *offset. */
static MPI_Datatype block_type(const transfer *t, weft_shape within, MPI_Offset *offset)
{
    MPI_Datatype type = wm_element_type(t->element_bytes);
    MPI_Aint stride = t->element_bytes;
    for (int axis = t->block.rank - 1; axis >= 0; stride *= within.dims[axis--]) {
        MPI_Datatype inner = type;
        wm_range range = t->block.along[axis];
        MPI_Type_create_hvector((int)(range.end - range.first), 1, stride, inner, &type);
        MPI_Type_free(&inner);
        *offset += range.first * stride;
    }
    MPI_Type_commit(&type);
    return type;
}

static void move_block(weft_mpi_team *team, const transfer *t, MPI_File file)
{
    MPI_Offset offset = t->offset, unused = 0;
    MPI_Datatype in_file = block_type(t, t->shape, &offset);
    MPI_Datatype in_memory = block_type(t, wm_box_shape(&t->block), &unused);
    int count = wm_box_size(&t->block) > 0;
    MPI_Status outcome;
    MPI_Count moved = 0;
    wm_note(team,
            file_status(t, MPI_File_set_view(file, count ? offset : 0, MPI_BYTE,
                                             count ? in_file : MPI_BYTE, "native", MPI_INFO_NULL)));
    MPI_Datatype type = count ? in_memory : MPI_BYTE;
    int code = t->writes ? MPI_File_write_all(file, t->data, count, type, &outcome)
                         : MPI_File_read_all(file, t->data, count, type, &outcome);
    if (code == MPI_SUCCESS && count)
        MPI_Get_elements_x(&outcome, MPI_BYTE, &moved);
    wm_note(team,
            file_status(t, code == MPI_SUCCESS && moved != wm_box_size(&t->block) * t->element_bytes
                               ? MPI_ERR_IO
                               : code));
    if (t->writes)
        wm_note(team, file_status(t, MPI_File_sync(file)));
    MPI_Type_free(&in_file);
    MPI_Type_free(&in_memory);
}

static weft_status run_transfer(weft_mpi_team *team, const transfer *t)
{
    for (int axis = 0; axis < t->block.rank; axis++)
        if (t->block.along[axis].end - t->block.along[axis].first > INT_MAX)
            return wf_fail(WEFT_ERROR_UNSUPPORTED,
                           "MPI-IO takes no block with an axis of 2^31 or more");
    /* An open that fails on only some ranks can leave the others waiting. */
    if (access(t->path, t->writes ? W_OK : R_OK) != 0)
        return wf_fail(WEFT_ERROR_FILE, "cannot open %s: %s", t->name, strerror(errno));
    TRY(wm_agree(team));
    MPI_File file;
    wm_note(team, file_status(t, MPI_File_open(team->comm, t->path,
                                               t->writes ? MPI_MODE_WRONLY : MPI_MODE_RDONLY,
                                               MPI_INFO_NULL, &file)));
    TRY(wm_agree(team));
    move_block(team, t, file);
    wm_note(team, file_status(t, MPI_File_close(&file)));
    return wm_agree(team);
}

/* ---- Loading */

static weft_status load(weft_mpi_team *team, const char *path, weft_shape grid,
                        weft_mpi_array *made)
{
    weft_npy_layout layout = {0};
    TRY(check_path(path));
    wm_term(team, " of %s", path);
    if (team->rank == 0)
        TRY(weft_npy_describe(team->ctx, path, &layout));
    TRY(wm_agree(team));
    TRY(wm_mpi(MPI_Bcast(&layout, sizeof layout, MPI_BYTE, 0, team->comm)));
    TRY(wm_lay_out(team, layout.shape, grid, made));
    wm_box block = wm_block_of(made, team->rank);
    TRY(weft_alloc(team->ctx, layout.dtype, wm_box_shape(&block), &made->local));

    transfer t = {path,         path,  false, layout.offset, layout.element_bytes,
                  layout.shape, block, NULL};
    weft_shape order = {.rank = block.rank};
    for (int axis = 0; axis < block.rank; axis++) {
        order.dims[axis] = layout.fortran_order ? block.rank - 1 - axis : axis;
        t.shape.dims[axis] = layout.shape.dims[order.dims[axis]];
        t.block.along[axis] = block.along[order.dims[axis]];
    }
    TRY(wm_host_scratch(team, wm_box_size(&block) * weft_dtype_size(layout.dtype),
                        (void *)&t.data));
    TRY(run_transfer(team, &t));
    TRY(weft_npy_decode(team->ctx, &layout, t.data, wm_box_size(&block)));
    return weft_copy(team->ctx, weft_host(t.data, layout.dtype, wm_box_shape(&t.block)),
                     weft_permute(made->local, order));
}

weft_status weft_mpi_load(weft_mpi_team *team, const char *path, weft_shape grid,
                          weft_mpi_array *out)
{
    weft_mpi_array made = {0};
    weft_status status =
        COLLECTIVE(team, out ? load(team, path, grid, &made) : wf_refuse("out is NULL"));
    return wm_hand_over(team, status, &made, out);
}

/* ---- Saving. The first rank makes the temporary and puts it in place, and all ranks fill it. */

typedef struct {
    weft_mpi_team *team;
    transfer block;
    char header[WEFT_NPY_HEADER_BYTES];
} saving;

/* Open MPI 4.1 reports success, and a full count, for a collective write that the disk refused. So
 * the file must prove to be whole: by its length, and by each block as it is read back. */
static weft_status verify(weft_mpi_team *team, const transfer *written, int descriptor)
{
    transfer t = *written;
    t.writes = false;
    int64_t length = t.element_bytes;
    for (int axis = 0; axis < t.shape.rank; axis++)
        length *= t.shape.dims[axis];
    struct stat facts;
    bool whole =
        team->rank > 0 || (fstat(descriptor, &facts) == 0 && facts.st_size == t.offset + length);
    if (whole) {
        size_t bytes = (size_t)(wm_box_size(&t.block) * t.element_bytes);
        uLong checksum = crc32_z(0, t.data, bytes);
        memset(t.data, 0, bytes);
        TRY(run_transfer(team, &t));
        whole = crc32_z(0, t.data, bytes) == checksum;
    }
    if (whole)
        return wm_agree(team);
    return wf_fail(WEFT_ERROR_FILE,
                   "cannot write %s: not all of it arrived, as on a full disk or past a limit on "
                   "the size of files",
                   t.name);
}

static weft_status fill_file(void *user, int descriptor, const char *temporary)
{
    saving *s = user;
    weft_mpi_team *team = s->team;
    transfer t = s->block;
    char path[LONGEST_PATH + SUFFIX_BYTES] = "";
    if (team->rank == 0) {
        if (!temporary)
            return wf_fail(WEFT_ERROR_FILE, "cannot write %s: it is not a regular file", t.name);
        if (snprintf(path, sizeof path, "%s", temporary) >= (int)sizeof path)
            return check_path(temporary);
        errno = ENOSPC; /* what a short write means */
        if (write(descriptor, s->header, (size_t)t.offset) != t.offset)
            return wf_fail(WEFT_ERROR_FILE, "cannot write %s: %s", t.name, strerror(errno));
    }
    TRY(wm_agree(team));
    TRY(wm_mpi(MPI_Bcast(path, sizeof path, MPI_CHAR, 0, team->comm)));
    t.path = path;
    TRY(run_transfer(team, &t));
    return verify(team, &t, descriptor);
}

static weft_status save(weft_mpi_team *team, const weft_mpi_array *a, const char *path)
{
    TRY(wm_check_blocks(team, "a", a, false));
    TRY(check_path(path));
    wm_term(team, ", path %s", path);
    weft_dtype dtype = a->local.dtype;
    saving s = {.team = team,
                .block = {.name = path,
                          .writes = true,
                          .element_bytes = weft_dtype_size(dtype),
                          .shape = a->shape,
                          .block = wm_block_of(a, team->rank)}};
    transfer *t = &s.block;
    TRY(weft_npy_header(team->ctx, dtype, a->shape, s.header, &t->offset));
    TRY(wm_host_scratch(team, weft_size(a->local) * t->element_bytes, (void *)&t->data));
    TRY(weft_copy(team->ctx, a->local, weft_host(t->data, dtype, weft_shape_of(a->local))));
    return team->rank == 0 ? weft_write_file(path, fill_file, &s) : fill_file(&s, -1, NULL);
}

weft_status weft_mpi_save(weft_mpi_team *team, weft_mpi_array a, const char *path)
{
    return COLLECTIVE(team, save(team, &a, path));
}
