/* Opening and closing a team. */
#include "bindings/mpi/team.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "config.h"
#ifdef HAVE_OPENCL
#include <weft/cuda.h>
#endif

enum { MOST_DEVICES = 64 };

/* The devices whose id starts with `backend`. */
static int count_devices(const weft_device_info *devices, int count, const char *backend, bool gpus)
{
    int found = 0;
    for (int i = 0; i < count && i < MOST_DEVICES; i++)
        found +=
            strncmp(devices[i].id, backend, strlen(backend)) == 0 && (!gpus || devices[i].is_gpu);
    return found;
}

static weft_status open_device(weft_mpi_team *team, const char *name, int rank_on_node)
{
    name = name ? name : getenv("WEFT_DEVICE");
    name = name && *name ? name : NULL;
    const char *kind = name ? name : "gpu";
    bool gpus = strcmp(kind, "gpu") == 0;
    if (!gpus && strcmp(kind, "opencl") != 0 && strcmp(kind, "cuda") != 0)
        return weft_open(name, &team->ctx);

    weft_device_info *devices = NULL;
    int count = 0;
    TRY(wm_host_scratch(team, MOST_DEVICES * sizeof *devices, (void *)&devices));
    TRY(weft_devices(devices, MOST_DEVICES, &count));
    /* A card that two drivers list counts once. */
    int choices = (int)wf_max(count_devices(devices, count, gpus ? "opencl" : kind, gpus),
                              gpus ? count_devices(devices, count, "cuda", true) : 0);
    if (choices == 0)
        return weft_open(name, &team->ctx);
    char numbered[32];
    snprintf(numbered, sizeof numbered, "%s:%d", kind, rank_on_node % choices);
    return weft_open(numbered, &team->ctx);
}

/* The program's own: Weft leaves none current. */
static bool has_cuda_context(void)
{
    void *driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD), *context = NULL;
    if (!driver)
        return false;
    int (*get_current)(void **) = NULL;
    *(void **)&get_current = dlsym(driver, "cuCtxGetCurrent");
    bool has = get_current && get_current(&context) == 0 && context;
    dlclose(driver);
    return has;
}

/* Open MPI and MPICH answer by this extension, which others lack. Where MPI_Init found no context,
 * Open MPI still takes device memory, but moves it ten times slower than staging does. */
static bool takes_cuda_memory(void)
{
    const char *wanted = getenv("WEFT_MPI_DEVICE_MEMORY");
    if (wanted && *wanted)
        return strcmp(wanted, "0") != 0;
    int (*query)(void) = NULL;
    *(void **)&query = dlsym(RTLD_DEFAULT, "MPIX_Query_cuda_support");
    return query && query() == 1 && has_cuda_context();
}

weft_status wm_device_address(const weft_mpi_team *team, weft_array a, void **address)
{
#ifdef HAVE_OPENCL
    return weft_cuda_pointer(team->ctx, a, address);
#else
    (void)team, (void)a, (void)address;
    return wf_fail(WEFT_ERROR_UNSUPPORTED, "this build has no devices");
#endif
}

static weft_status open_team(weft_mpi_team *team, const char *device, weft_mpi_team **out)
{
    MPI_Comm node;
    int rank_on_node = 0;
    TRY(wm_mpi(MPI_Comm_split_type(team->comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node)));
    MPI_Comm_rank(node, &rank_on_node);
    MPI_Comm_free(&node);
    if (!out)
        return wf_refuse("team is NULL");
    weft_device_info info;
    TRY(open_device(team, device, rank_on_node));
    TRY(weft_device_of(team->ctx, &info));
    team->on_cpu = strcmp(info.id, "cpu") == 0;
    team->takes_device_memory =
        strncmp(info.id, "cuda", strlen("cuda")) == 0 && takes_cuda_memory();
    TRY(weft_alloc(team->ctx, WEFT_C64, WEFT_SHAPE(0), &team->nothing));
    *out = malloc(sizeof **out);
    return *out ? WEFT_OK : wf_no_host_memory();
}

static bool mpi_is_running(void)
{
    int started = 0, ended = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    return started && !ended;
}

static void dismantle(weft_mpi_team *team)
{
    wm_free_matrices(team);
    weft_close(team->ctx);
    free(team->temporaries);
    for (int i = 0; i < team->division_count; i++)
        free(team->divisions[i]);
    free((void *)team->divisions);
    if (!mpi_is_running())
        return;
    for (int i = 0; i < team->line_count; i++)
        MPI_Comm_free(&team->lines[i].comm);
    MPI_Comm_free(&team->comm);
}

weft_status weft_mpi_open(MPI_Comm comm, const char *device, weft_mpi_team **team)
{
    int joins_groups = 0;
    if (team)
        *team = NULL;
    if (!mpi_is_running())
        return wf_refuse("weft_mpi_open: call MPI_Init first");
    if (comm == MPI_COMM_NULL || MPI_Comm_test_inter(comm, &joins_groups) || joins_groups)
        return wf_refuse("weft_mpi_open: comm must be an intracommunicator");
    weft_mpi_team made = {0};
    TRY(wm_mpi(MPI_Comm_dup(comm, &made.comm)));
    MPI_Comm_rank(made.comm, &made.rank);
    MPI_Comm_size(made.comm, &made.size);
    weft_status status = COLLECTIVE(&made, open_team(&made, device, team));
    if (status == WEFT_OK && team && *team) {
        **team = made;
        return WEFT_OK;
    }
    dismantle(&made);
    if (team) {
        free(*team);
        *team = NULL;
    }
    return status;
}

void weft_mpi_close(weft_mpi_team *team)
{
    if (team)
        dismantle(team);
    free(team);
}

weft_context *weft_mpi_context(weft_mpi_team *team)
{
    return team ? team->ctx : NULL;
}
