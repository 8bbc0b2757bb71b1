/* Launches that a program keeps: their arguments are bound, but for the buffers of its cells. */
#include <stdlib.h>
#include <string.h>

#include "cl/driver.h"

typedef struct {
    wf_grid grid;
    bool is_local[WF_MAX_ARGUMENTS];
    int cell_count;
    struct {
        const wf_cell *cell;
        char *argument;
    } * cells;
    wf_launch launch; /* cut short after the values in use */
} kept_launch;

weft_status wf_capture_launch(const wf_launch *launch, const wf_grid *grid)
{
    size_t used = offsetof(wf_launch, values) + (size_t)launch->used;
    size_t bytes = offsetof(kept_launch, launch) + used;
    char *memory = malloc(bytes + (size_t)launch->count * sizeof *((kept_launch *)0)->cells);
    if (!memory)
        return wf_no_host_memory();
    kept_launch *kept = (kept_launch *)memory;
    memcpy(memory + offsetof(kept_launch, launch), launch, used);
    kept->grid = *grid;
    if (grid->is_local)
        kept->grid.is_local = memcpy(kept->is_local, grid->is_local, (size_t)launch->count);
    kept->cells = (void *)(memory + bytes);
    kept->cell_count = 0;
    for (int i = 0; i < launch->count; i++)
        if (launch->arguments[i].is_cell) {
            char *argument = kept->launch.values + launch->arguments[i].at;
            memcpy((void *)&kept->cells[kept->cell_count].cell, argument, sizeof(void *));
            kept->cells[kept->cell_count++].argument = argument;
        }
    weft_status status = wf_note_launch(launch->ctx, kept);
    if (status == WEFT_OK)
        wf_hold_kernel(launch->kernel);
    else
        free(memory);
    return status;
}

weft_status wf_replay_launch(void *launch)
{
    kept_launch *kept = launch;
    for (int i = 0; i < kept->cell_count; i++)
        memcpy(kept->cells[i].argument, (const void *)&kept->cells[i].cell->memory, sizeof(void *));
    return wf_run_grid(&kept->launch, &kept->grid);
}

void wf_release_launch(void *launch)
{
    kept_launch *kept = launch;
    wf_release_kernel(kept->launch.ctx, kept->launch.kernel);
    free(kept);
}
