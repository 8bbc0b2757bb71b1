/* weft_run: checks the bindings, and gives each port its home. */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "lib/core/fault.h"
#include "lib/core/invalid.h"
#include "lib/core/operand.h"
#include "lib/program/program.h"

_Static_assert(sizeof(weft_run_options) == 80, "weft_run_options is part of the ABI");

static const char now_name[] = "a binding's `now`";

static bool lies_alike(const weft_array *a, const weft_array *b)
{
    for (int axis = 0; axis < a->rank; axis++)
        if (a->shape[axis] > 1 && a->strides[axis] != b->strides[axis])
            return false;
    return wf_is_conjugated(a) == wf_is_conjugated(b);
}

static weft_status check_binding(weft_context *ctx, const wf_port *port, const weft_binding *b)
{
    const weft_array *recorded = &b->recorded, *now = &b->now;
    const wf_cell *cell = port->cell;
    int64_t low, high;
    wf_byte_extent(recorded, &low, &high);
    if (wf_size(recorded) == 0 || cell->low < low || cell->high > high)
        return wf_refuse("the program uses more of a buffer than a binding's `recorded` (%s) spans",
                         SHAPE_TEXT(recorded));
    if (wf_is_constant(now)) {
        TRY(wf_check_result(ctx, now->dtype == WEFT_C128 ? WEFT_C64 : WEFT_F32,
                            "a binding's `recorded`", recorded));
        return wf_size(recorded) == 1 ? WEFT_OK
                                      : wf_refuse("%s is a constant, but its `recorded` is %s",
                                                  now_name, SHAPE_TEXT(recorded));
    }
    TRY(wf_check_input(ctx, now_name, now));
    if (cell->written && wf_has(now, WF_READ_ONLY))
        return wf_refuse("%s is read-only, and the program writes to it", now_name);
    TRY(wf_check_same_shape("a binding's `recorded`", recorded, "its `now`", now));
    if (now->dtype != recorded->dtype)
        return wf_refuse("a binding's `recorded` is %s, and its `now` is %s",
                         weft_dtype_name(recorded->dtype), weft_dtype_name(now->dtype));
    return wf_has(now, WF_ON_HOST) || lies_alike(recorded, now)
               ? WEFT_OK
               : wf_refuse("%s (%s) has other strides than its `recorded`", now_name,
                           SHAPE_TEXT(now));
}

static bool clash(const wf_port *a, const wf_port *b)
{
    return a->slot == b->slot && a->low < b->high && b->low < a->high &&
           (a->binding || b->binding) && (a->cell->written || b->cell->written);
}

static weft_status refuse_overlaps(weft_program *program)
{
    wf_port *ports = program->ports.at;
    for (int i = 0; i < program->ports.count; i++)
        ports[i].bucket = -1;
    for (int i = 0; i < program->ports.count; i++) {
        if (ports[i].low == ports[i].high)
            continue;
        int *first = &ports[ports[i].slot % (uint64_t)program->ports.count].bucket;
        for (int other = *first; other >= 0; other = ports[other].chain)
            if (clash(&ports[i], &ports[other]))
                return wf_refuse("%s overlaps another of the program's arrays, as the recorded "
                                 "ones did not, and one of the two is written",
                                 now_name);
        ports[i].chain = *first;
        *first = i;
    }
    return WEFT_OK;
}

static weft_status read_bindings(weft_context *ctx, weft_program *program,
                                 const weft_run_options *options)
{
    WF_EACH (port, program->ports) {
        const wf_cell *cell = port->cell;
        if (cell->held && wf_is_outdated(ctx, &cell->identity))
            return wf_refuse(
                "a matrix or a preconditioner of the program has been updated: record it again");
        port->binding = NULL;
        port->home = cell->held ? wf_memory(&cell->identity) : NULL;
        port->slot = cell->identity.opaque[WF_SLOT];
        port->low = 0;
        port->high = cell->held ? cell->bytes : 0;
    }
    for (const weft_binding *b = options->bindings; b && b < options->bindings + options->count;
         b++) {
        TRY(wf_check_sound("a binding's `recorded`", &b->recorded));
        if (b->recorded.opaque[WF_OWNER] != ctx->id)
            return wf_refuse("a binding's `recorded` is no device array of this context");
        wf_port *port = wf_port_of(program, &b->recorded);
        if (!port)
            continue;
        if (port->binding)
            return wf_refuse(
                "two bindings name one recorded buffer: bind one view that spans both");
        TRY(check_binding(ctx, port, b));
        port->binding = b;
        port->slot = b->now.opaque[WF_SLOT];
        port->low = port->high = 0;
        if (wf_has(&b->now, WF_IN_BUFFER))
            wf_byte_extent(&b->now, &port->low, &port->high);
    }
    WF_EACH (port, program->ports)
        if (!port->binding && !port->cell->held && port->cell->kind != WF_FAULTS)
            return wf_refuse("an array (%s) was unbound from the program, and has no binding",
                             SHAPE_TEXT(&port->cell->identity));
    return refuse_overlaps(program);
}

/* The recorded view, in another buffer. */
static weft_array placed_in(const weft_array *recorded, const weft_array *buffer)
{
    weft_array a = *recorded;
    memcpy(a.opaque, buffer->opaque, WF_OFFSET * sizeof *a.opaque);
    a.opaque[WF_KIND] |= recorded->opaque[WF_KIND] & WF_CONJUGATED;
    return a;
}

/* Most runs have the value of the last one, which is still there. */
static weft_status bind_constant(weft_context *ctx, wf_port *port, int64_t bytes)
{
    weft_array value = port->binding->now;
    wf_cast_constant(&value, port->binding->recorded.dtype);
    if (!wf_present(&port->own))
        TRY(wf_allocate(ctx, WEFT_U8, WEFT_SHAPE(bytes), &port->own));
    port->home = wf_memory(&port->own);
    if (port->has_latest && memcmp(port->latest, wf_data(&value), sizeof port->latest) == 0)
        return WEFT_OK;
    TRY(weft_copy(ctx, value, placed_in(&port->binding->recorded, &port->own)));
    memcpy(port->latest, wf_data(&value), sizeof port->latest);
    port->has_latest = !port->cell->written;
    return WEFT_OK;
}

static weft_status find_home(weft_context *ctx, wf_port *port)
{
    const weft_array *recorded = &port->binding->recorded, *now = &port->binding->now;
    int64_t low, high;
    wf_byte_extent(recorded, &low, &high);
    if (wf_is_constant(now))
        return bind_constant(ctx, port, high);
    if (wf_has(now, WF_IN_BUFFER) && wf_offset(now) == wf_offset(recorded)) {
        port->home = wf_memory(now);
        return WEFT_OK;
    }
    weft_array buffer;
    TRY(wf_scratch(ctx, WEFT_U8, WEFT_SHAPE(high), &buffer));
    port->home = wf_memory(&buffer);
    weft_array stand_in = placed_in(recorded, &buffer), outside = *now;
    for (int axis = 0; axis < stand_in.rank; axis++)
        if (stand_in.strides[axis] == 0)
            stand_in.shape[axis] = outside.shape[axis] = 1;
    TRY(weft_copy(ctx, outside, stand_in));
    return port->cell->written ? wf_write_back(ctx, &stand_in, &outside) : WEFT_OK;
}

static weft_status run(weft_context *ctx, weft_program *program, int64_t steps,
                       const weft_run_options *options)
{
    TRY(wf_check_not_recording(ctx, "runs a program"));
    TRY(wf_check_program(ctx, program));
    TRY(WF_CHECK_ZERO(options, unused));
    TRY(WF_CHECK_ZERO(options, reserved));
    if (steps < 0)
        return wf_refuse("steps is %" PRId64 ": it must not be negative", steps);
    if (options->count < 0 || (options->count > 0 && !options->bindings))
        return wf_refuse("options->count is %d, and options->bindings %s", options->count,
                         options->bindings ? "is given" : "is NULL");
    TRY(read_bindings(ctx, program, options));
    WF_EACH (port, program->ports) {
        wf_fault_report report;
        if (port->binding) {
            TRY(find_home(ctx, port));
        } else if (port->cell->kind == WF_FAULTS) {
            TRY(wf_expect_fault(ctx, &report));
            port->home = wf_memory(&report.record);
        }
    }
    if (program->why_unfused && ctx->settings.trace)
        fprintf(stderr, "weft: the program runs unfused, as %s\n", program->why_unfused);
    return wf_replay(program, steps);
}

weft_status weft_run(weft_context *ctx, weft_program *program, int64_t steps,
                     const weft_run_options *options)
{
    static const weft_run_options defaults;
    return WF_CALL(ctx, run(ctx, program, steps, options ? options : &defaults));
}
