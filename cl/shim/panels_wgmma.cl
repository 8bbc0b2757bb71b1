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

#if MMA_KIND == MMA_I8
#define SUM_CLASS "+r"
#define FORM "k32.s32.s8.s8"
#define FLAGS ""
#elif MMA_KIND == MMA_F16
#define SUM_CLASS "+f"
#define FORM "k16.f32.f16.f16"
#define FLAGS ", 1, 1, 0, 0"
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
    ulong barriers[2 * STAGES];
    uchar stages[STAGES * STAGE_BYTES + SWIZZLE_BYTES];
} panel_memory;

/* Addresses in local memory. Each stage has a barrier that says it is full, and one for empty. */
typedef struct {
    uint stages, full, empty;
    uint stage, lap;
} panel_ring;

DEVICE panel_ring open_ring(local panel_memory *memory)
{
    uint full = local_address(memory->barriers);
    uint stages = (local_address(memory->stages) + SWIZZLE_BYTES - 1) & -SWIZZLE_BYTES;
    panel_ring ring = {stages, full, full + 8 * STAGES, 0, 0};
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

DEVICE void feed_tile(panel_ring *ring, tile_panels tile)
{
    NO_UNROLL
    for (int step = 0; step < tile.steps && ITEM == SUM_ITEMS; step++, next_stage(ring)) {
        uint full = ring->full + 8 * ring->stage;
        await_lap(ring->empty + 8 * ring->stage, ring->lap ^ 1);
        asm volatile("mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1;" ::"r"(full),
                     "n"(STAGE_BYTES)
                     : "memory");
        UNROLL
        for (int i = 0; i < STAGE_BYTES / PANEL_BYTES; i++) {
            global const uint *from = i == 0 ? tile.a : tile.b + (i - 1) * tile.pitch;
            asm volatile("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes "
                         "[%0], [%1], %2, [%3];" ::"r"(ring->stages + ring->stage * STAGE_BYTES +
                                                       i * PANEL_BYTES),
                         "l"(from + (long)step * PANEL_SIZE), "n"(PANEL_BYTES), "r"(full)
                         : "memory");
        }
    }
}

/* A matrix descriptor: the address in units of 16 bytes, SWIZZLE_BYTES between sets of eight lines,
 * and the swizzle of 128 bytes. */
DEVICE ulong describe(uint address, int slice)
{
    return 1UL << 62 | (ulong)(SWIZZLE_BYTES / 16) << 32 | 1UL << 16 |
           (address / 16 + slice * SLICE_WORDS / 4);
}

/* Starts d += a b, or d = a b, for one slice of each operand in the present stage. */
DEVICE void start_product(const panel_ring *ring, int a_slice, int b_slice, bool adds, mma_sum *d)
{
    uint stage = ring->stages + ring->stage * STAGE_BYTES;
    asm volatile(HIDDEN "{ .reg .pred p; " OPERATION "; }"
                 : ALL_SUMS(d)
                 : "l"(describe(stage + ITEM / 128 * (PANEL_BYTES / 2), a_slice)),
                   "l"(describe(stage + PANEL_BYTES, b_slice)), "r"((int)adds));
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
