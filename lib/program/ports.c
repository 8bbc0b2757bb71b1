/* The cells that outlive a step.
 *
 * A swap of two whole ones moves nothing. The later notes name each in place of the other, and the
 * cells trade their memory between steps. A run ends by bringing the values home. */
#include "lib/program/program.h"
#include "lib/table.h"

static bool is_whole_port(const weft_array *a)
{
    const wf_cell *cell = wf_cell_of(a);
    return wf_has(a, WF_IN_PROGRAM) && cell->kind == WF_GIVEN && !wf_is_conjugated(a) &&
           wf_is_packed(a) && wf_size(a) * weft_dtype_size(a->dtype) == cell->bytes;
}

static elementwise_problem *as_renaming(const wf_note *note)
{
    elementwise_problem *p = note->problem;
    bool renames = note->operation == &wf_elementwise_operation && p->formula == WF_SWAP &&
                   is_whole_port(&p->x) && is_whole_port(&p->y);
    return renames ? p : NULL;
}

static void add_renaming(weft_program *program, wf_note *note, elementwise_problem *swap,
                         const int *port_of_cell)
{
    wf_arena *arena = &program->recording.arena;
    wf_port *ports[] = {&program->ports.at[port_of_cell[wf_cell_of(&swap->x)->number]],
                        &program->ports.at[port_of_cell[wf_cell_of(&swap->y)->number]]};
    int next = ports[0]->next;
    ports[0]->next = ports[1]->next;
    ports[1]->next = next;
    if (ports[0]->exchange >= 0 && ports[1]->exchange >= 0)
        return;
    for (int i = 0; i < 2; i++) {
        if (ports[i]->exchange < 0)
            WF_APPEND(arena, program->renamed, (int)(ports[i] - program->ports.at));
        ports[i]->exchange = program->exchanges.count;
        wf_put_in_cell(i ? &swap->y : &swap->x, program->pair[i]);
    }
    WF_APPEND(arena, program->exchanges, note);
}

static void rename_swapped(weft_program *program, const int *port_of_cell)
{
    wf_recording *r = &program->recording;
    int kept = 0;
    WF_EACH (note, r->notes) {
        elementwise_problem *swap = as_renaming(*note);
        if (swap) {
            add_renaming(program, *note, swap, port_of_cell);
            continue;
        }
        WF_EACH (use, (*note)->uses) {
            const wf_cell *cell = wf_cell_of(use->array);
            if (cell->kind == WF_GIVEN) {
                int next = program->ports.at[port_of_cell[cell->number]].next;
                wf_put_in_cell(use->array, program->ports.at[next].cell);
            }
        }
        r->notes.at[kept++] = *note;
    }
    r->notes.count = kept;
}

static void find_ports(weft_program *program)
{
    wf_recording *r = &program->recording;
    int *port_of_cell = wf_arena_take(&r->arena, (size_t)r->cells.count * sizeof *port_of_cell);
    WF_EACH (each, r->cells) {
        wf_cell *cell = *each;
        if (cell->kind == WF_TEMPORARY && wf_lives(r->ctx, &cell->identity)) {
            cell->kind = WF_RESULT;
            cell->held = true;
            wf_hold(r->ctx, &cell->identity);
        }
        wf_port port = {cell, .next = program->ports.count, .exchange = -1};
        if (cell->kind != WF_TEMPORARY)
            port_of_cell[cell->number] = WF_APPEND(&r->arena, program->ports, port);
    }
    for (int i = 0; i < 2; i++)
        program->pair[i] = wf_add_cell(r, WF_GIVEN, 0);
    rename_swapped(program, port_of_cell);
}

weft_status wf_find_ports(weft_program *program)
{
    WF_GUARD(&program->recording.arena);
    find_ports(program);
    return WEFT_OK;
}
