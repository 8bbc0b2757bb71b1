/* weft check: hands the chosen cases to workers, and prints their results as they come. */
#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tools/check/choice.h"
#include "tools/check/worker.h"
#include "tools/cli/commands.h"

/* A worker gets a run of neighbouring cases, as they have most of their kernels in common. */
enum { LONGEST_RUN = 16, RUNS_PER_WORKER = 4 };

#define MEMORY_PER_WORKER (INT64_C(2) << 30)

/* A worker, or those that follow it, and its cases [next, end) of the list. */
typedef struct {
    worker worker;
    enum { OPENING, RUNNING, DISMISSED, UNABLE } state;
    int next, end;
} seat;

typedef struct {
    const command_line *line;
    worker_setup setup;
    case_list list;
    int handed_out, finished;
    int passed, failed, skipped, from_provider;
    int seat_count;
    seat seats[MOST_JOBS];
} run;

/* ---- Results */

static void show_progress(const run *r, bool visible)
{
    if (!isatty(STDERR_FILENO))
        return;
    fputs("\r\033[K", stderr);
    if (visible)
        fprintf(stderr, "%d of %d cases done", r->finished, r->list.count);
}

static void record(run *r, const case_result *result)
{
    char progress[32];
    snprintf(progress, sizeof progress, "[%d/%d]", ++r->finished, r->list.count);
    *(result->failure[0] ? &r->failed : result->skipped_for[0] ? &r->skipped : &r->passed) += 1;
    r->from_provider += r->line->provider && strstr(result->providers, r->line->provider);
    if (result->failure[0] || !r->line->quiet)
        case_print(result, progress);
}

static int conclude(run *r)
{
    int missed = r->list.count - r->finished;
    if (missed > 0) {
        printf("FAIL  %d cases did not run, as the device no longer opens\n", missed);
        r->failed += missed;
    } else if (r->list.count == 0 && r->failed == 0) {
        printf("FAIL  no case matches\n");
        r->failed++;
    } else if (r->line->provider && r->from_provider == 0) {
        printf("FAIL  %s served no case\n", r->line->provider);
        r->failed++;
    }
    if (r->skipped > 0)
        printf("%d skipped\n", r->skipped);
    printf("%d passed, %d failed\n", r->passed, r->failed);
    return r->failed > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}

/* ---- Workers */

static int count_workers(const run *r, const weft_device_info *device)
{
    cpu_set_t cores;
    int64_t count = r->line->jobs;
    /* With --part there are other processes already, the CPU backend has a thread on each core,
     * and a profile is of one process. */
    bool alone = r->line->parts > 1 || strcmp(device->id, "cpu") == 0 || getenv("WEFT_PROFILE");
    if (count == 0 && !alone && sched_getaffinity(0, sizeof cores, &cores) == 0) {
        count = CPU_COUNT(&cores) < MOST_JOBS ? CPU_COUNT(&cores) : MOST_JOBS;
        if (count > device->memory_bytes / MEMORY_PER_WORKER)
            count = device->memory_bytes / MEMORY_PER_WORKER;
    }
    count = count < r->list.count ? count : r->list.count;
    return count > 1 ? (int)count : 1;
}

static void fill_seat(run *r, seat *s)
{
    s->state = worker_start(&s->worker, &r->setup) ? OPENING : UNABLE;
}

static void assign_next(run *r, seat *s)
{
    int left = r->list.count - r->handed_out;
    if (s->next == s->end && left > 0) {
        int length = 1 + left / (RUNS_PER_WORKER * r->seat_count);
        s->next = r->handed_out;
        s->end = r->handed_out += length < LONGEST_RUN ? length : LONGEST_RUN;
    }
    s->state = s->next < s->end ? RUNNING : DISMISSED;
    if (s->state == RUNNING)
        worker_assign(&s->worker, r->list.cases[s->next].ordinal);
    else
        worker_dismiss(&s->worker);
}

/* A failure may have left the driver in any state, so a new worker takes over. One that cannot
 * open the device leaves the cases to the others: a card may admit one process only. */
static void hear_report(run *r, seat *s, const case_result *result)
{
    if (s->state == RUNNING) {
        record(r, result);
        s->next++;
    }
    if (result->failure[0]) {
        s->state = s->state == RUNNING ? DISMISSED : UNABLE;
        worker_dismiss(&s->worker);
    } else {
        assign_next(r, s);
    }
}

static void hear_end(run *r, seat *s, case_result *result)
{
    if (s->state == RUNNING) {
        memcpy(result->name, r->list.cases[s->next++].name, sizeof result->name);
        if (!result->failure[0])
            snprintf(result->failure, sizeof result->failure, "crashed: the process exited");
        record(r, result);
    } else if (result->failure[0]) {
        printf("FAIL  %s the device\n      %s\n", s->state == OPENING ? "opening" : "closing",
               result->failure);
        r->failed++;
    }
    bool was_able = s->state == RUNNING || s->state == DISMISSED;
    if (was_able && (s->next < s->end || r->handed_out < r->list.count))
        fill_seat(r, s);
}

/* False once no worker is left. */
static bool attend(run *r)
{
    struct pollfd sockets[MOST_JOBS];
    bool any = false;
    for (int i = 0; i < r->seat_count; i++) {
        const worker *w = &r->seats[i].worker;
        sockets[i] = (struct pollfd){.fd = w->process ? w->socket : -1, .events = POLLIN};
        any |= w->process != 0;
    }
    if (!any)
        return false;
    show_progress(r, true);
    poll(sockets, (nfds_t)r->seat_count, -1);
    show_progress(r, false);
    for (int i = 0; i < r->seat_count; i++) {
        worker_report report;
        if (!sockets[i].revents)
            continue;
        if (worker_listen(&r->seats[i].worker, &report))
            hear_report(r, &r->seats[i], &report.result);
        else
            hear_end(r, &r->seats[i], &report.result);
    }
    return true;
}

/* Has the first worker open the device, or prints why it cannot. */
static bool open_first(run *r, weft_device_info *device)
{
    worker *w = &r->seats[0].worker;
    worker_report report;
    if (!worker_start(w, &r->setup)) {
        fprintf(stderr, "weft: cannot start a process: %s\n", strerror(errno));
        return false;
    }
    if (!worker_listen(w, &report)) {
        fprintf(stderr, "weft: opening the device failed. %s\n", report.result.failure);
        return false;
    }
    if (report.result.failure[0]) {
        fprintf(stderr, "%s\n", report.result.failure);
        worker_dismiss(w);
        worker_listen(w, &report);
        return false;
    }
    *device = report.device;
    return true;
}

int run_check(const command_line *line)
{
    run r = {.line = line, .setup = {line->device, line->provider, line->family}};
    weft_device_info device;
    if (!open_first(&r, &device))
        return EXIT_FAILURE;
    printf("%s: %s\n", device.id, device.name);
    /* Were "the best device" asked for again, a busy card would send later workers to another. */
    r.setup.device = device.id;

    case_choice choice = {.quick = !line->all && !line->family && !line->provider &&
                                   line->word_count == 0 && line->parts == 0,
                          .family = line->family,
                          .filter_count = line->word_count,
                          .filters = line->words,
                          .part = line->part,
                          .parts = line->parts};
    r.list = choose_cases(&choice, &device);
    r.failed = r.list.unmatched;
    if (choice.quick && !line->quiet)
        printf("A sample of %d of the %d cases; --all runs every one.\n", r.list.count,
               r.list.out_of);
    fflush(stdout);

    r.seat_count = count_workers(&r, &device);
    assign_next(&r, &r.seats[0]);
    for (int i = 1; i < r.seat_count; i++)
        fill_seat(&r, &r.seats[i]);
    while (attend(&r))
        continue;
    int status = conclude(&r);
    free(r.list.cases);
    return status;
}
