/* Who holds which part of a distributed array. */
#ifndef WM_LAYOUT_H
#define WM_LAYOUT_H

#include "bindings/mpi/team.h"

/* Indices from `first` to `end` - 1. */
typedef struct {
    int64_t first, end;
} wm_range;

typedef struct {
    int rank;
    wm_range along[WEFT_MAX_RANK];
} wm_box;

/* Part `number` of n elements divided among `parts`, and the part that holds an index. */
wm_range wm_part(int64_t n, int parts, int number);
int wm_owner(int64_t n, int parts, int64_t index);

/* The difference in rank between neighbours along an axis, and a rank's place along it. */
int wm_rank_stride(const weft_mpi_array *a, int axis);
int wm_coordinate(const weft_mpi_array *a, int axis, int rank);

wm_box wm_block_of(const weft_mpi_array *a, int rank);
wm_box wm_whole(weft_shape shape);
wm_box wm_common(const wm_box *a, const wm_box *b);
weft_shape wm_box_shape(const wm_box *box);
int64_t wm_box_size(const wm_box *box);

/* The view of `part` in an array that holds `held`. */
weft_array wm_view_of(weft_array a, const wm_box *held, const wm_box *part);

bool wm_same_shape(weft_shape a, weft_shape b);
bool wm_same_grid(const weft_mpi_array *a, const weft_mpi_array *b);

/* Checks the layout and the block, and adds the layout to the terms. */
weft_status wm_check_input(weft_mpi_team *team, const char *name, const weft_mpi_array *a);
weft_status wm_check_output(weft_mpi_team *team, const char *name, const weft_mpi_array *a);
/* The same, but the array may be divided as the caller chose. */
weft_status wm_check_blocks(weft_mpi_team *team, const char *name, const weft_mpi_array *a,
                            bool written);
/* The same for an ordinary array, without terms. */
weft_status wm_check_view(weft_mpi_team *team, const char *name, weft_array a, bool written);
/* Turns the options' list of axes into a bit for each, and finds the last one listed. */
weft_status wm_read_axes(const weft_mpi_array *in, int count, const int32_t *listed, unsigned *axes,
                         int *last);
/* One shape and one grid. */
weft_status wm_check_alike(const char *name_a, const weft_mpi_array *a, const char *name_b,
                           const weft_mpi_array *b);

/* Fills in all but `local`, from a grid as weft_mpi_alloc takes it. */
weft_status wm_lay_out(weft_mpi_team *team, weft_shape shape, weft_shape grid, weft_mpi_array *out);

/* Collective. The same for a vector of which this rank has so many elements. */
weft_status wm_lay_out_rows(weft_mpi_team *team, int64_t rows, weft_mpi_array *out);

/* Gives a new array to the caller if all went well, and else frees it. Returns `status`. */
weft_status wm_hand_over(weft_mpi_team *team, weft_status status, const weft_mpi_array *made,
                         weft_mpi_array *out);

/* A temporary with the grid of `model`. */
weft_status wm_scratch_on_grid(weft_mpi_team *team, weft_dtype dtype, weft_shape shape,
                               const weft_mpi_array *model, weft_mpi_array *out);

/* The ranks that differ from this one only along an axis. Collective, right after an agreement. The
 * team keeps the latest WM_LINES. */
weft_status wm_line(weft_mpi_team *team, const weft_mpi_array *a, int axis, MPI_Comm *line);

#endif
