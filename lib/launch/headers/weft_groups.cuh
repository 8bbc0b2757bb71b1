// <cooperative_groups.h>, within a block. A tile is a part of a warp.
namespace cooperative_groups {

unsigned __rank_in_block() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
unsigned __threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
unsigned __mask_of_tile(unsigned size) { return size == 32 ? ~0u : ((1u << size) - 1) << (__laneid() & -size); }

// A block or a tile, whichever it is at run time.
struct thread_group {
    unsigned __tile; // 0 for a block
    unsigned size() const { return __tile ? __tile : __threads_in_block(); }
    unsigned num_threads() const { return size(); }
    unsigned thread_rank() const { return __tile ? __rank_in_block() % __tile : __rank_in_block(); }
    void sync() const { __tile ? __syncwarp(__mask_of_tile(__tile)) : __syncthreads(); }
};

struct thread_block {
    static void sync() { __syncthreads(); }
    static unsigned size() { return __threads_in_block(); }
    static unsigned num_threads() { return size(); }
    static unsigned thread_rank() { return __rank_in_block(); }
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 group_dim() { return blockDim; }
    static dim3 dim_threads() { return blockDim; }
    operator thread_group() const { return {0}; }
};

struct grid_group {
    static unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long long block_rank() { return blockIdx.x + gridDim.x * (blockIdx.y + 1ull * gridDim.y * blockIdx.z); }
    static unsigned long long size() { return num_blocks() * __threads_in_block(); }
    static unsigned long long num_threads() { return size(); }
    static unsigned long long thread_rank() { return block_rank() * __threads_in_block() + __rank_in_block(); }
    static dim3 block_index() { return blockIdx; }
    static dim3 group_dim() { return gridDim; }
    static dim3 dim_blocks() { return gridDim; }
    static void sync() { static_assert(false, "a barrier across the grid is not supported"); }
};

// Moves a value of any type between lanes, a word at a time.
template <class T, class Move> T __by_words(T value, Move move)
{
    unsigned words[(sizeof(T) + 3) / 4] = {};
    memcpy(words, &value, sizeof(T));
#pragma unroll
    for (int i = 0; i < (sizeof(T) + 3) / 4; i++)
        words[i] = move(words[i]);
    memcpy(&value, words, sizeof(T));
    return value;
}

template <unsigned n, class Parent = void> struct thread_block_tile {
    static_assert(n <= 32 && (n & (n - 1)) == 0, "a tile must have 1, 2, 4, 8, 16 or 32 threads");
    unsigned __parent_size;
    template <class Other> operator thread_block_tile<n, Other>() const { return {__parent_size}; }
    operator thread_group() const { return {n}; }
    static constexpr unsigned size() { return n; }
    static constexpr unsigned num_threads() { return n; }
    static unsigned thread_rank() { return __rank_in_block() % n; }
    unsigned meta_group_size() const { return ((__parent_size ? __parent_size : __threads_in_block()) + n - 1) / n; }
    unsigned meta_group_rank() const { return (__parent_size ? __rank_in_block() % __parent_size : __rank_in_block()) / n; }
    static void sync() { __syncwarp(__mask_of_tile(n)); }
    static unsigned ballot(int vote) { return __ballot_sync(__mask_of_tile(n), vote) >> (__laneid() & -n); }
    static int any(int vote) { return __any_sync(__mask_of_tile(n), vote); }
    static int all(int vote) { return __all_sync(__mask_of_tile(n), vote); }
#define __SHUFFLE(name) \
    template <class T> static T name(T value, unsigned by) \
    { \
        return __by_words(value, [by](unsigned word) { return __##name##_sync(__mask_of_tile(n), word, by, n); }); \
    }
    __SHUFFLE(shfl) __SHUFFLE(shfl_up) __SHUFFLE(shfl_down) __SHUFFLE(shfl_xor)
#undef __SHUFFLE
};

// The lanes of a warp that are active together.
struct coalesced_group {
    unsigned __mask;
    unsigned size() const { return __popc(__mask); }
    unsigned num_threads() const { return size(); }
    unsigned thread_rank() const { return __popc(__mask & __lanemask_lt()); }
    void sync() const { __syncwarp(__mask); }
    int any(int vote) const { return __any_sync(__mask, vote); }
    int all(int vote) const { return __all_sync(__mask, vote); }
    template <class T> T shfl(T value, unsigned rank) const
    {
        unsigned mask = __mask, rest = mask;
        for (; rank > 0; rank--)
            rest &= rest - 1;
        return __by_words(value, [=](unsigned word) { return __shfl_sync(mask, word, __ffs(rest) - 1); });
    }
};

thread_block this_thread_block() { return {}; }
grid_group this_grid() { return {}; }
thread_block_tile<1> this_thread() { return {1}; }
coalesced_group coalesced_threads() { return {__activemask()}; }

template <unsigned n> thread_block_tile<n, thread_block> tiled_partition(const thread_block &) { return {0}; }
template <unsigned n, unsigned m, class Parent>
thread_block_tile<n, thread_block_tile<m, Parent>> tiled_partition(const thread_block_tile<m, Parent> &) { return {m}; }
thread_group tiled_partition(const thread_group &, unsigned size) { return {size}; }

template <class Group> void sync(const Group &group) { group.sync(); }
template <class Group> void synchronize(const Group &group) { group.sync(); }
template <class Group> auto thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> auto group_size(const Group &group) { return group.size(); }

#define __OPERATION(name, formula) \
    template <class T> struct name { T operator()(T a, T b) const { return formula; } };
__OPERATION(plus, a + b) __OPERATION(less, b < a ? b : a) __OPERATION(greater, a < b ? b : a)
__OPERATION(bit_and, a & b) __OPERATION(bit_or, a | b) __OPERATION(bit_xor, a ^ b)
#undef __OPERATION

template <unsigned n, class Parent, class T, class Op>
auto reduce(const thread_block_tile<n, Parent> &tile, T value, Op op)
{
    decltype(op(value, value)) result = value;
#pragma unroll
    for (unsigned by = n / 2; by > 0; by /= 2)
        result = op(result, tile.shfl_xor(result, by));
    return result;
}

template <unsigned n, class Parent, class T, class Op = plus<T>>
T inclusive_scan(const thread_block_tile<n, Parent> &tile, T value, Op op = Op())
{
#pragma unroll
    for (unsigned by = 1; by < n; by *= 2) {
        T before = tile.shfl_up(value, by);
        if (tile.thread_rank() >= by)
            value = op(value, before);
    }
    return value;
}

template <unsigned n, class Parent, class T, class Op = plus<T>>
T exclusive_scan(const thread_block_tile<n, Parent> &tile, T value, Op op = Op())
{
    T before = tile.shfl_up(inclusive_scan(tile, value, op), 1);
    return tile.thread_rank() == 0 ? T() : before;
}

}
