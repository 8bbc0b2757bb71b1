/* The profile as a table on stderr, and as a trace.
 *
 * All contexts and processes of a run share the trace that $WEFT_PROFILE names: each in turn locks
 * the file, and writes it anew with the events that are there and its own. A trace is of this run
 * if it carries the name of the same job, or was written after this process began. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "lib/core/call.h"
#include "lib/core/file.h"
#include "lib/io/io.h"
#include "lib/watch/profile.h"

enum { LINE_BYTES = 2048 };

static const char event_start[] = "{\"name\": ";

/* ---- Which process this is */

static struct timespec began;

__attribute__((constructor)) static void note_beginning(void)
{
    clock_gettime(CLOCK_REALTIME, &began);
}

static int64_t nanoseconds(struct timespec time)
{
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

/* What the launchers of Open MPI, MPICH and Slurm call it; -1 without one. */
static long rank(void)
{
    static const char *const names[] = {"PMIX_RANK", "PMI_RANK", "SLURM_PROCID"};
    for (int i = 0; i < WF_COUNT(names); i++) {
        const char *value = getenv(names[i]);
        /* Slurm gives a batch script a rank too, but no step. */
        if (value && (strcmp(names[i], "SLURM_PROCID") != 0 || getenv("SLURM_STEP_ID")))
            return strtol(value, NULL, 10);
    }
    return -1;
}

/* The same in all ranks of a job, whatever their clocks say. Else it is this process's alone. */
static uint64_t job_name(void)
{
    static const char *const names[] = {"PMIX_NAMESPACE", "SLURM_STEP_ID"};
    const char *job = getenv("SLURM_JOB_ID");
    for (int i = 0; i < WF_COUNT(names); i++) {
        const char *value = getenv(names[i]);
        if (value)
            return wf_hash(job ? wf_hash(0, job, strlen(job)) : 0, value, strlen(value));
    }
    return (uint64_t)nanoseconds(began);
}

/* ---- The trace */

/* Integers only, which no locale can spell differently. */
static wf_text thousandths(double value)
{
    wf_text spelled;
    int64_t whole = (int64_t)(1e3 * value + 0.5);
    snprintf(spelled.text, sizeof spelled.text, "%" PRId64 ".%03d", whole / 1000,
             (int)(whole % 1000));
    return spelled;
}

static wf_text gigabytes_a_second(int64_t bytes, double seconds)
{
    return thousandths(seconds > 0 ? 1e-9 * (double)bytes / seconds : 0);
}

typedef struct {
    wf_new_file file;
    char opening[LINE_BYTES];
    int64_t events;
} trace;

/* An event is a line, which ends in a comma unless it is the last. */
static void put_event(trace *t, const char *text)
{
    char line[LINE_BYTES + 2];
    int length = (int)(strrchr(text, '}') + 1 - text);
    length = snprintf(line, sizeof line, "%s\n%.*s", t->events++ ? "," : "", length, text);
    wf_file_write(&t->file, line, (size_t)length);
}

static void put_own_events(trace *t, const wf_profile *profile)
{
    long process = rank() >= 0 ? rank() : (long)getpid();
    for (int64_t i = 0; profile && i < profile->event_count; i++) {
        const wf_event *e = &profile->events[i];
        char text[LINE_BYTES];
        snprintf(text, sizeof text,
                 "%s\"%s\", \"cat\": \"%s\", \"ph\": \"X\", \"pid\": %ld, \"tid\": %" PRIu64
                 ", \"ts\": %s, \"dur\": %s, \"args\": {\"provider\": \"%s\", \"bytes\": %" PRId64
                 ", \"GB/s\": %s}}",
                 event_start, e->operation, e->call, process, profile->ctx->id,
                 thousandths(1e6 * e->start).text, thousandths(1e6 * e->seconds).text, e->provider,
                 e->bytes, gigabytes_a_second(e->bytes, e->seconds).text);
        put_event(t, text);
    }
}

static void put_events_of_this_run(trace *t, FILE *old)
{
    char line[LINE_BYTES];
    struct stat facts;
    if (fstat(fileno(old), &facts) != 0 || !fgets(line, sizeof line, old))
        return;
    bool of_this_run = strncmp(line, t->opening, strlen(t->opening)) == 0 ||
                       nanoseconds(facts.st_mtim) > nanoseconds(began);
    while (of_this_run && fgets(line, sizeof line, old))
        if (strncmp(line, event_start, strlen(event_start)) == 0 && strchr(line, '}'))
            put_event(t, line);
}

/* `old`, which may be NULL, is the file that is there. */
static weft_status save(const wf_profile *profile, const char *path, FILE *old)
{
    static const char closing[] = "\n]}\n";
    trace t = {0};
    snprintf(t.opening, sizeof t.opening,
             "{\"otherData\": {\"job\": \"%016" PRIx64 "\"}, \"traceEvents\": [", job_name());
    wf_file_begin(&t.file, path);
    wf_file_write(&t.file, t.opening, strlen(t.opening));
    if (old && t.file.temporary[0])
        put_events_of_this_run(&t, old);
    put_own_events(&t, profile);
    wf_file_write(&t.file, closing, strlen(closing));
    int error = wf_file_end(&t.file, true, true);
    return error ? wf_file_error("write", path, error) : WEFT_OK;
}

weft_status weft_profile_save(weft_context *ctx, const char *path)
{
    return WF_CALL(ctx, path ? save(ctx->profile, path, NULL) : wf_refuse("path is NULL"));
}

/* Opens the regular file at `path`, and locks it where the file system can; else gives NULL. The
 * process that held the lock has put another file in its place, so it may take several tries. */
static FILE *open_locked(const char *path)
{
    struct stat opened, named;
    while (stat(path, &named) != 0 || S_ISREG(named.st_mode)) {
        FILE *file = fopen(path, "a+e");
        if (!file)
            return NULL;
        struct flock whole = {.l_type = F_WRLCK};
        while (fcntl(fileno(file), F_OFD_SETLKW, &whole) != 0 && errno == EINTR)
            continue;
        rewind(file);
        if (fstat(fileno(file), &opened) != 0 || stat(path, &named) != 0 ||
            (opened.st_dev == named.st_dev && opened.st_ino == named.st_ino))
            return file;
        fclose(file);
    }
    return NULL;
}

/* Whether nothing but a trace would be lost by writing to `path`. */
static bool may_replace(const char *path)
{
    struct stat facts;
    if (stat(path, &facts) != 0 || !S_ISREG(facts.st_mode) || facts.st_size == 0)
        return true;
    char line[LINE_BYTES];
    FILE *file = fopen(path, "re");
    bool is_trace =
        file && fgets(line, sizeof line, file) && line[0] == '{' && strstr(line, "\"traceEvents\"");
    if (file)
        fclose(file);
    return is_trace;
}

/* ---- The table */

/* In one write, so that the tables of several ranks do not mingle. */
static void print_table(wf_profile *profile)
{
    enum { ROW_BYTES = 128 };
    char text[LINE_BYTES + WF_MAX_ENTRIES * ROW_BYTES];
    char whose[32] = "";
    if (rank() >= 0)
        snprintf(whose, sizeof whose, ", rank %ld", rank());
    int used =
        snprintf(text, LINE_BYTES, "weft: profile of %s%s\n%-14s %-14s %10s %12s %10s\n",
                 profile->ctx->device.name, whose, "operation", "provider", "calls", "ms", "GB/s");
    wf_sort_entries(profile);
    for (int i = 0; i < profile->entry_count; i++) {
        const weft_profile_entry *e = &profile->entries[i];
        used +=
            snprintf(text + used, ROW_BYTES, "%-14.31s %-14.31s %10" PRId64 " %12.16s %10.16s\n",
                     e->operation, e->provider, e->calls, thousandths(1e3 * e->seconds).text,
                     gigabytes_a_second(e->bytes, e->seconds).text);
    }
    fputs(text, stderr);
}

void wf_give_report(wf_profile *profile)
{
    const char *wanted = getenv("WEFT_PROFILE");
    if (!wanted || !*wanted || strcmp(wanted, "0") == 0)
        return;
    print_table(profile);
    if (strcmp(wanted, "1") == 0)
        return;
    if (!may_replace(wanted)) {
        fprintf(stderr, "weft: WEFT_PROFILE: %s is not a trace, and is left as it was\n", wanted);
        return;
    }
    wf_name_call("WEFT_PROFILE");
    FILE *old = open_locked(wanted);
    if (save(profile, wanted, old) != WEFT_OK)
        fprintf(stderr, "weft: %s\n", weft_last_error());
    if (old)
        fclose(old);
}
