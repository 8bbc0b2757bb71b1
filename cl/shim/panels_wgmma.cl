/* The body of cl/shim/panels.cl for sm_90's wgmma. Two warpgroups, of four warps each, own 64 rows
 * of the tile apiece, and read their operands straight from a ring in local memory. One work-item
 * of a ninth warp fills the ring with bulk copies, and runs ahead into the next tile.
 *
 * NVIDIA's OpenCL compiler refuses these instructions. So there they are comments in the PTX, which
 * cl/opencl/retarget.c opens. */

#define SUM_ITEMS 256
#define GROUP_ITEMS (SUM_ITEMS + 32)
#define FEEDS (ITEM >= SUM_ITEMS)
#define SUMS (TILE_COLUMNS / 2)
#define sum_row(s) (ITEM / 32 * 16 + ITEM % 32 / 4 + (s) / 2 % 2 * 8)
#define sum_column(s) ((s) / 4 * 8 + ITEM % 4 * 2 + (s) % 2)

#define PANEL_BYTES (4 * PANEL_SIZE)
#define STAGE_BYTES ((1 + TILE_COLUMNS / PANEL_LINES) * PANEL_BYTES)
#define SWIZZLE_BYTES 1024 /* eight lines, to which a panel must be aligned */

#ifdef __CUDACC__
#define HIDDEN
#else
#define HIDDEN WF_HIDDEN_MARK
#endif

#include "cl/shim/tensor_map.cl"

#if A_FEED == FROM_LINES
#define A_TRANSPOSED "1"
#else
#define A_TRANSPOSED "0"
#endif
#if B_FEED == FROM_LINES
#define B_TRANSPOSED "1"
#else
#define B_TRANSPOSED "0"
#endif

#if MMA_KIND == MMA_I8
#define SUM_CLASS "+r"
#define FORM "k32.s32.s8.s8"
#define FLAGS ""
#elif MMA_KIND == MMA_F16
#define SUM_CLASS "+f"
#define FORM "k16.f32.f16.f16"
#define FLAGS ", 1, 1, " A_TRANSPOSED ", " B_TRANSPOSED
#else
#define SUM_CLASS "+f"
#define FORM "k8.f32.tf32.tf32"
#define FLAGS ", 1, 1"
#endif

/* clang-format off */
#define SUMS_4(d, i) SUM_CLASS(d[i]), SUM_CLASS(d[i + 1]), SUM_CLASS(d[i + 2]), SUM_CLASS(d[i + 3])
#define SUMS_16(d, i) SUMS_4(d, i), SUMS_4(d, i + 4), SUMS_4(d, i + 8), SUMS_4(d, i + 12)
#define SUMS_64(d, i) SUMS_16(d, i), SUMS_16(d, i + 16), SUMS_16(d, i + 32), SUMS_16(d, i + 48)
#define FIRST_64 \
    "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9,%10,%11,%12,%13,%14,%15," \
    "%16,%17,%18,%19,%20,%21,%22,%23,%24,%25,%26,%27,%28,%29,%30,%31," \
    "%32,%33,%34,%35,%36,%37,%38,%39,%40,%41,%42,%43,%44,%45,%46,%47," \
    "%48,%49,%50,%51,%52,%53,%54,%55,%56,%57,%58,%59,%60,%61,%62,%63"
#define SECOND_64 \
    "%64,%65,%66,%67,%68,%69,%70,%71,%72,%73,%74,%75,%76,%77,%78,%79," \
    "%80,%81,%82,%83,%84,%85,%86,%87,%88,%89,%90,%91,%92,%93,%94,%95," \
    "%96,%97,%98,%99,%100,%101,%102,%103,%104,%105,%106,%107,%108,%109,%110,%111," \
    "%112,%113,%114,%115,%116,%117,%118,%119,%120,%121,%122,%123,%124,%125,%126,%127"
#if SUMS == 64
#define ALL_SUMS(d) SUMS_64(d, 0)
#define OPERATION "setp.ne.b32 p, %66, 0; wgmma.mma_async.sync.aligned.m64n128" FORM \
    " {" FIRST_64 "}, %64, %65, p" FLAGS
#else
#define ALL_SUMS(d) SUMS_64(d, 0), SUMS_64(d, 64)
#define OPERATION "setp.ne.b32 p, %130, 0; wgmma.mma_async.sync.aligned.m64n256" FORM \
    " {" FIRST_64 "," SECOND_64 "}, %128, %129, p" FLAGS
#endif
/* clang-format on */

typedef struct {
    uint drafts[2][TENSOR_MAP_WORDS];
    ulong barriers[2 * STAGES];
    uchar stages[STAGES * STAGE_BYTES + SWIZZLE_BYTES];
} panel_memory;

/* Addresses in local memory. Each stage has a barrier that says it is full, and one for empty. */
typedef struct {
    uint drafts, stages, full, empty;
    uint stage, lap;
    global uint *maps; /* the group's two tensor maps */
} panel_ring;

DEVICE panel_ring open_ring(local panel_memory *memory)
{
    uint full = local_address(memory->barriers);
    uint stages = (local_address(memory->stages) + SWIZZLE_BYTES - 1) & -SWIZZLE_BYTES;
    panel_ring ring = {local_address(memory->drafts), stages, full, full + 8 * STAGES, 0, 0, 0};
    if (ITEM < 2 * STAGES)
        asm volatile("mbarrier.init.shared.b64 [%0], %1;" ::"r"(full + 8 * ITEM),
                     "r"(ITEM < STAGES ? 1 : SUM_ITEMS / 32)
                     : "memory");
    asm volatile("fence.proxy.async;" ::: "memory");
    sync_group();
    return ring;
}

/* Waits for the barrier to end a lap. A new one counts the lap before its first as ended. */
DEVICE void await_lap(uint barrier, uint lap)
{
    asm volatile("{ .reg .pred done; again: mbarrier.try_wait.parity.shared.b64 done, [%0], %1;"
                 "@!done bra again; }" ::"r"(barrier),
                 "r"(lap)
                 : "memory");
}

DEVICE void next_stage(panel_ring *ring)
{
    if (++ring->stage == STAGES) {
        ring->stage = 0;
        ring->lap ^= 1;
    }
}

/* `maps` has room for two tensor maps of each group. */
DEVICE void map_operands(panel_ring *ring, global uint *maps, global const uint *a,
                         global const uint *b, const strided_array *arrays)
{
    ring->maps = maps + 2 * TENSOR_MAP_WORDS * GROUP;
    UNROLL
    for (int i = 0; i < 2; i++)
        if ((i ? B_FEED : A_FEED) != FROM_PANELS)
            make_tensor_map(ring->drafts + 4 * TENSOR_MAP_WORDS * i,
                            ring->maps + TENSOR_MAP_WORDS * i, i ? b : a, arrays[i],
                            (i ? B_FEED : A_FEED) == FROM_STEPS ? PANEL_LINES : BOX_WIDTH);
}

/* Panel 0 of a stage is a's, and the others are b's. Halves that are dense along the lines come as
 * two squares, in which lines and steps have changed places. */
DEVICE void fetch_panel(const panel_ring *ring, tile_panels tile, int step, int panel)
{
    uint to = ring->stages + ring->stage * STAGE_BYTES + panel * PANEL_BYTES;
    uint full = ring->full + 8 * ring->stage;
    panel_feed feed = panel ? B_FEED : A_FEED;
    global const uint *map = ring->maps + (panel ? TENSOR_MAP_WORDS : 0);
    int line = panel ? tile.column + (panel - 1) * PANEL_LINES : tile.row;
    int depth = tile.first_step + step * BOX_WIDTH;
    if (feed == FROM_STEPS) {
        copy_box(to, map, depth, line, tile.matrix, full);
    } else if (feed == FROM_LINES) {
        copy_box(to, map, line, depth, tile.matrix, full);
        copy_box(to + PANEL_BYTES / 2, map, line + BOX_WIDTH, depth, tile.matrix, full);
    } else {
        global const uint *from = panel ? tile.b + (panel - 1) * tile.pitch : tile.a;
        asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                     "[%0], [%1], %2, [%3];" ::"r"(to),
                     "l"(from + (long)step * PANEL_SIZE), "n"(PANEL_BYTES), "r"(full)
                     : "memory");
    }
}

DEVICE void feed_tile(panel_ring *ring, tile_panels tile)
{
    NO_UNROLL
    for (int step = 0; step < tile.steps && ITEM == SUM_ITEMS; step++, next_stage(ring)) {
        await_lap(ring->empty + 8 * ring->stage, ring->lap ^ 1);
        asm volatile(
            "mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(ring->full + 8 * ring->stage),
            "n"(STAGE_BYTES)
            : "memory");
        UNROLL
        for (int panel = 0; panel < STAGE_BYTES / PANEL_BYTES; panel++)
            fetch_panel(ring, tile, step, panel);
    }
}

/* A matrix descriptor, for the swizzle of 128 bytes. In units of 16 bytes it has the address, the
 * distance between two squares, and that between sets of eight lines, or steps. A slice of a square
 * is two such sets. */
DEVICE ulong describe(uint address, panel_feed feed, int slice)
{
    uint slice_bytes = feed == FROM_LINES ? 2 * SWIZZLE_BYTES : 4 * SLICE_WORDS;
    ulong between_squares = feed == FROM_LINES ? PANEL_BYTES / 2 / 16 : 1;
    return 1UL << 62 | (ulong)(SWIZZLE_BYTES / 16) << 32 | between_squares << 16 |
           (address / 16 + slice * slice_bytes / 16);
}

/* Starts d += a b, or d = a b, for one slice of each operand in the present stage. */
DEVICE void start_product(const panel_ring *ring, int a_slice, int b_slice, bool adds, mma_sum *d)
{
    uint stage = ring->stages + ring->stage * STAGE_BYTES;
    asm volatile(HIDDEN "{ .reg .pred p; " OPERATION "; }"
                 : ALL_SUMS(d)
                 : "l"(describe(stage + ITEM / 128 * (PANEL_BYTES / 2), A_FEED, a_slice)),
                   "l"(describe(stage + PANEL_BYTES, B_FEED, b_slice)), "r"((int)adds));
}

/* Starts all the products of the next stage, and gives that stage's number. */
DEVICE uint start_stage(panel_ring *ring, bool adds, mma_sum *d)
{
    uint stage = ring->stage;
    await_lap(ring->full + 8 * stage, ring->lap);
    asm volatile(HIDDEN "wgmma.fence.sync.aligned;" ::: "memory");
    UNROLL
    for (int slice = 0; slice < PANEL_WORDS / SLICE_WORDS; slice++)
        start_product(ring, slice, slice ^ TAILS, adds || slice > 0, d);
    UNROLL
    for (int slice = 0; TAILS && slice < PANEL_WORDS / SLICE_WORDS; slice += 2)
        start_product(ring, slice, slice, true, d);
    asm volatile(HIDDEN "wgmma.commit_group.sync.aligned;" ::: "memory");
    next_stage(ring);
    return stage;
}

DEVICE void release_stage(const panel_ring *ring, uint stage)
{
    if (ITEM % 32 == 0)
        asm volatile("mbarrier.arrive.shared.b64 _, [%0];" ::"r"(ring->empty + 8 * stage)
                     : "memory");
}

/* The sums are operands, so that nothing reads them earlier. */
#define await_products(d)                                                                          \
    asm volatile(HIDDEN "wgmma.wait_group.sync.aligned 0;" : ALL_SUMS(d)::"memory")
#define await_all_but_latest() asm volatile(HIDDEN "wgmma.wait_group.sync.aligned 1;" ::: "memory")

DEVICE void multiply_tile(panel_ring *ring, tile_panels tile, mma_sum *sums)
{
    UNROLL
    for (int s = 0; s < SUMS; s++)
        sums[s] = 0;
#if TAILS
    /* The units truncate as they add, which over a long sum would cost more than the tails gain. So
     * they take two steps from zero, and ordinary additions keep the total. */
    mma_sum part[SUMS] = {0};
    NO_UNROLL
    for (int step = 0; step < tile.steps; step += 2) {
        uint first = start_stage(ring, false, part), second = start_stage(ring, true, part);
        await_products(part);
        release_stage(ring, first);
        release_stage(ring, second);
        UNROLL
        for (int s = 0; s < SUMS; s++)
            sums[s] += part[s];
    }
#else
    uint latest = 0;
    NO_UNROLL
    for (int step = 0; step < tile.steps; step++) {
        uint before = latest;
        latest = start_stage(ring, true, sums);
        await_all_but_latest();
        if (step > 0)
            release_stage(ring, before);
    }
    await_products(sums);
    if (tile.steps > 0)
        release_stage(ring, latest);
#endif
}
