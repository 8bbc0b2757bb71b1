/* CUB's sorts, compaction and segmented scan, callable from C. */
#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_segmented_sort.cuh>
#include <cub/device/device_select.cuh>

#include "bench/sort.h"

int cub_sort_keys(cub_job *j)
{
    return cub::DeviceRadixSort::SortKeys(j->workspace, j->bytes, (const uint32_t *)j->in,
                                          (uint32_t *)j->out, j->count);
}

int cub_sort_doubles(cub_job *j)
{
    return cub::DeviceRadixSort::SortKeys(j->workspace, j->bytes, (const double *)j->in,
                                          (double *)j->out, j->count);
}

int cub_sort_pairs(cub_job *j)
{
    return cub::DeviceRadixSort::SortPairs(j->workspace, j->bytes, (const uint32_t *)j->in,
                                           (uint32_t *)j->out, (const uint32_t *)j->second,
                                           (uint32_t *)j->second_out, j->count);
}

int cub_sort_rows(cub_job *j)
{
    const int *starts = (const int *)j->second;
    return cub::DeviceSegmentedSort::StableSortKeys(j->workspace, j->bytes, (const uint32_t *)j->in,
                                                    (uint32_t *)j->out, j->count, j->rows, starts,
                                                    starts + 1);
}

int cub_compact(cub_job *j)
{
    return cub::DeviceSelect::Flagged(j->workspace, j->bytes, (const float *)j->in,
                                      (const uint8_t *)j->second, (float *)j->out,
                                      (int *)j->second_out, j->count);
}

int cub_scan_by_key(cub_job *j)
{
    return cub::DeviceScan::InclusiveSumByKey(j->workspace, j->bytes, (const uint8_t *)j->second,
                                              (const float *)j->in, (float *)j->out, j->count);
}
