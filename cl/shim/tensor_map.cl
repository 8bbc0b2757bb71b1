/* sm_90's tensor maps, by which one instruction copies a box of a strided array to local memory,
 * swizzled as a panel is, with zeros past the array's ends. OpenCL does not tell the host where a
 * buffer lies, so each group makes its own maps. The variant defines MMA_KIND. */

#define ELEMENT_BYTES (MMA_KIND == MMA_I8 ? 1 : MMA_KIND == MMA_F16 ? 2 : 4)
#define BOX_WIDTH (4 * PANEL_WORDS / ELEMENT_BYTES)

/* PTX's numbers for bytes, halves and TF32, to which the copy rounds floats. */
#define ELEMENT_TYPE (MMA_KIND == MMA_I8 ? 0 : MMA_KIND == MMA_F16 ? 6 : 11)
#define SWIZZLE_OF_128_BYTES 3

#define REPLACE(field, bits)                                                                       \
    HIDDEN "tensormap.replace.tile." field ".shared::cta.b1024." bits " [%0], "
#define SET_WORD(map, field, value)                                                                \
    asm volatile(REPLACE(field, "b32") "%1;" ::"r"(map), "n"(value) : "memory")
#define SET_AXIS(map, axis, size, box)                                                             \
    asm volatile(REPLACE("global_dim", "b32") #axis ", %1;\n" REPLACE("box_dim", "b32") #axis      \
                 ", %2;\n" REPLACE("element_stride", "b32") #axis ", %3;" ::"r"(map),              \
                 "r"(size), "r"(box), "r"(1)                                                       \
                 : "memory")

/* A whole warp calls this. The map is drafted in local memory, and must end in global memory; both
 * places are aligned to its size. A box is BOX_WIDTH by `height` by 1. */
DEVICE void make_tensor_map(uint draft, global uint *map, global const uint *start,
                            strided_array array, int height)
{
    asm volatile("st.shared.u32 [%0], 0; bar.warp.sync -1;" ::"r"(draft + ITEM % 32 * 4)
                 : "memory");
    if (ITEM % 32 == 0) {
        asm volatile(REPLACE("global_address", "b64") "%1;\n" REPLACE(
                         "global_stride", "b64") "0, %2;\n" REPLACE("global_stride",
                                                                    "b64") "1, %3;" ::"r"(draft),
                     "l"((global const char *)start + array.offset), "l"(array.strides[0]),
                     "l"(array.strides[1])
                     : "memory");
        SET_WORD(draft, "rank", 3 - 1);
        SET_AXIS(draft, 0, array.sizes[0], BOX_WIDTH);
        SET_AXIS(draft, 1, array.sizes[1], height);
        SET_AXIS(draft, 2, array.sizes[2], 1);
        SET_WORD(draft, "elemtype", ELEMENT_TYPE);
        SET_WORD(draft, "interleave_layout", 0);
        SET_WORD(draft, "swizzle_mode", SWIZZLE_OF_128_BYTES);
        SET_WORD(draft, "fill_mode", 0);
    }
    asm volatile("bar.warp.sync -1;\n" HIDDEN
                 "tensormap.cp_fenceproxy.global.shared::cta.tensormap::generic.release.gpu.sync."
                 "aligned [%0], [%1], 128;\n" HIDDEN
                 "fence.proxy.tensormap::generic.acquire.gpu [%0], 128;\n"
                 "cp.async.bulk.commit_group; cp.async.bulk.wait_group.read 0;" ::"l"(map),
                 "r"(draft)
                 : "memory");
}

/* The barrier counts the box's bytes as they arrive. */
DEVICE void copy_box(uint to, global const uint *map, int x, int y, int z, uint barrier)
{
    asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes "
                 "[%0], [%1, {%2, %3, %4}], [%5];" ::"r"(to),
                 "l"(map), "r"(x), "r"(y), "r"(z), "r"(barrier)
                 : "memory");
}
