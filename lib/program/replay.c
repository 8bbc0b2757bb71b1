/* Runs a program's actions: one by one, or many steps at a time as a graph. */
#include <stdlib.h>
#include <string.h>

#include "lib/program/program.h"

/* A graph is the faster the more steps it has, but costs more to make. */
enum { GRAPH_LAUNCHES = 128 };

typedef struct {
    const weft_program *program;
    const wf_action *action;
} task;

static weft_status queue_launches(weft_context *ctx, const void *argument)
{
    const task *t = argument;
    void *const *launches = t->program->recording.launches.at + t->action->first_launch;
    for (int i = 0; i < t->action->launch_count; i++)
        TRY(ctx->backend->replay(launches[i]));
    return WEFT_OK;
}

static weft_status act(const weft_program *program, const wf_action *action)
{
    weft_context *ctx = program->recording.ctx;
    const void *problem = action->note->problem;
    if (wf_on_cpu(ctx))
        return WF_CALL(ctx, wf_serve(ctx, action->row, problem, action->row->run, problem));
    return wf_serve(ctx, action->row, problem, queue_launches, &(task){program, action});
}

static void rename_ports(weft_program *program)
{
    wf_port *ports = program->ports.at;
    WF_EACH (i, program->renamed)
        ports[*i].coming = ports[ports[*i].next].cell->memory;
    WF_EACH (i, program->renamed)
        ports[*i].cell->memory = ports[*i].coming;
}

static weft_status run_steps(weft_program *program, int64_t steps)
{
    for (int64_t step = 0; step < steps; step++) {
        for (int i = 0; i < program->action_count; i++)
            TRY(act(program, &program->actions[i]));
        rename_ports(program);
    }
    return WEFT_OK;
}

/* ---- Graphs */

static void drop_graph(weft_program *program, wf_kept_graph *kept)
{
    weft_context *ctx = program->recording.ctx;
    if (kept->graph)
        ctx->backend->graphs->release(ctx, kept->graph);
    free((void *)kept->memory);
    *kept = (wf_kept_graph){0};
}

void wf_drop_graphs(weft_program *program)
{
    for (int i = 0; i < WF_KEPT_GRAPHS; i++)
        drop_graph(program, &program->graphs[i]);
}

static bool is_for(const weft_program *program, const wf_kept_graph *kept, int64_t steps)
{
    for (int i = 0; kept->steps == steps && i < program->ports.count; i++)
        if (kept->memory[i] != program->ports.at[i].cell->memory)
            return false;
    return kept->steps == steps;
}

static weft_status make_graph(weft_program *program, wf_kept_graph *kept)
{
    weft_context *ctx = program->recording.ctx;
    const wf_graphs *graphs = ctx->backend->graphs;
    int64_t launches = ctx->counters.launches;
    TRY(graphs->open(ctx));
    weft_status status = run_steps(program, kept->steps);
    ctx->counters.launches = launches;
    for (int i = 0; i < program->ports.count; i++)
        program->ports.at[i].cell->memory = kept->memory[i];
    weft_status closed = graphs->close(ctx, status == WEFT_OK ? &kept->graph : NULL);
    return status == WEFT_OK ? closed : status;
}

/* A graph has its buffers built in, and those of a run may never come again. */
static weft_status run_batch(weft_program *program, int64_t steps)
{
    weft_context *ctx = program->recording.ctx;
    wf_kept_graph *kept = program->graphs, *oldest = kept;
    for (; kept < program->graphs + WF_KEPT_GRAPHS && !is_for(program, kept, steps); kept++)
        oldest = kept->last_use < oldest->last_use ? kept : oldest;
    if (kept == program->graphs + WF_KEPT_GRAPHS) {
        drop_graph(program, oldest);
        void **memory = calloc((size_t)program->ports.count + 1, sizeof *memory);
        if (!memory)
            return wf_no_host_memory();
        for (int i = 0; i < program->ports.count; i++)
            memory[i] = program->ports.at[i].cell->memory;
        *oldest = (wf_kept_graph){steps, memory, .last_use = ++program->graph_clock};
        return run_steps(program, steps);
    }
    kept->last_use = ++program->graph_clock;
    if (!kept->graph)
        TRY(make_graph(program, kept));
    TRY(ctx->backend->graphs->run(ctx, kept->graph));
    ctx->counters.launches += steps * program->launch_count;
    for (int64_t step = 0; step < steps && program->renamed.count > 0; step++)
        rename_ports(program);
    return WEFT_OK;
}

static weft_status run_as_graphs(weft_program *program, int64_t steps)
{
    int64_t batch = wf_power_of_two(GRAPH_LAUNCHES / program->launch_count);
    for (; steps > 0; steps -= batch) {
        while (batch > steps)
            batch /= 2;
        TRY(batch * program->launch_count > 1 ? run_batch(program, batch) : run_steps(program, 1));
    }
    return WEFT_OK;
}

/* ---- Runs */

static weft_status bring_home(weft_program *program, wf_port *port)
{
    WF_EACH (i, program->renamed) {
        wf_cell *other = program->ports.at[*i].cell;
        if (port->cell->memory == port->home || other->memory != port->home)
            continue;
        program->pair[0]->memory = other->memory = port->cell->memory;
        program->pair[1]->memory = port->cell->memory = port->home;
        TRY(act(program, &program->actions[program->action_count + port->exchange]));
    }
    return WEFT_OK;
}

weft_status wf_replay(weft_program *program, int64_t steps)
{
    const weft_context *ctx = program->recording.ctx;
    WF_EACH (port, program->ports)
        port->cell->memory = port->home;
    bool is_watched = ctx->settings.trace || ctx->settings.profile;
    bool as_graphs = ctx->backend->graphs && !is_watched && program->launch_count > 0;
    TRY(as_graphs ? run_as_graphs(program, steps) : run_steps(program, steps));
    WF_EACH (i, program->renamed)
        TRY(bring_home(program, &program->ports.at[*i]));
    return WEFT_OK;
}
