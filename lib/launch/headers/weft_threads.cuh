// Indices, barriers, lane operations, and Weft's own building blocks.
unsigned __thread_index(unsigned axis) = get_local_id;
unsigned __block_index(unsigned axis) = get_group_id;
unsigned __block_size(unsigned axis) = get_local_size;
unsigned __grid_size(unsigned axis) = get_num_groups;

// A constant whose value is not known beforehand is computed at each use.
const uint3 threadIdx = {__thread_index(0), __thread_index(1), __thread_index(2)};
const uint3 blockIdx = {__block_index(0), __block_index(1), __block_index(2)};
const uint3 blockDim = {__block_size(0), __block_size(1), __block_size(2)};
const uint3 gridDim = {__grid_size(0), __grid_size(1), __grid_size(2)};
constexpr int warpSize = 32;

void __syncthreads();
int __syncthreads_count(int);
int __syncthreads_and(int);
int __syncthreads_or(int);
void __syncwarp(unsigned mask = ~0u);
void __threadfence_block();
void __threadfence();
void __threadfence_system() { __threadfence(); }
void __nanosleep(unsigned);
long long clock64();
clock_t clock() { return (unsigned)clock64(); }

unsigned __laneid();
unsigned __lanemask_lt();
unsigned __lanemask_le();
unsigned __lanemask_gt();
unsigned __lanemask_ge();
unsigned __lanemask_eq();
unsigned __activemask();
unsigned __ballot_sync(unsigned mask, int);
int __any_sync(unsigned mask, int);
int __all_sync(unsigned mask, int);

#define __SHUFFLES(T) \
    T __shfl_sync(unsigned mask, T value, int lane, int width = 32); \
    T __shfl_up_sync(unsigned mask, T value, unsigned by, int width = 32); \
    T __shfl_down_sync(unsigned mask, T value, unsigned by, int width = 32); \
    T __shfl_xor_sync(unsigned mask, T value, int by, int width = 32);

enum { WEFT_OP_SUM, WEFT_OP_PRODUCT, WEFT_OP_MIN, WEFT_OP_MAX };

#define __FOR_NUMBER(T) \
    __SHUFFLES(T) \
    T weft_group_reduce(int op, T value, T *scratch); \
    T weft_group_scan(int op, T value, T *scratch); \
    T weft_group_scan_exclusive(int op, T value, T *scratch); \
    void weft_group_sort(T *keys, int count); \
    void weft_group_sort_by_key(T *keys, int *values, int count);
__FOR_NUMBER(int) __FOR_NUMBER(unsigned) __FOR_NUMBER(long) __FOR_NUMBER(unsigned long)
__FOR_NUMBER(long long) __FOR_NUMBER(unsigned long long) __FOR_NUMBER(float) __FOR_NUMBER(double)
#undef __SHUFFLES
#undef __FOR_NUMBER

// From before CUDA 9: the lanes that are active take part.
template <class T> auto __shfl(T value, int lane, int width = 32) { return __shfl_sync(__activemask(), value, lane, width); }
template <class T> auto __shfl_up(T value, unsigned by, int width = 32) { return __shfl_up_sync(__activemask(), value, by, width); }
template <class T> auto __shfl_down(T value, unsigned by, int width = 32) { return __shfl_down_sync(__activemask(), value, by, width); }
template <class T> auto __shfl_xor(T value, int by, int width = 32) { return __shfl_xor_sync(__activemask(), value, by, width); }
unsigned __ballot(int vote) { return __ballot_sync(__activemask(), vote); }
int __any(int vote) { return __any_sync(__activemask(), vote); }
int __all(int vote) { return __all_sync(__activemask(), vote); }
