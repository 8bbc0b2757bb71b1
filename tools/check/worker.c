#include "tools/check/worker.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/check/families.h"

/* After this long, a case counts as hung. The slowest takes seconds. */
enum { PATIENCE_MINUTES = 10, NO_CASE = -1 };

static bool receive(int socket, void *message, size_t bytes)
{
    ssize_t received = 0;
    do
        received = recv(socket, message, bytes, 0);
    while (received < 0 && errno == EINTR);
    return received == (ssize_t)bytes;
}

/* ---- In the worker */

typedef struct {
    int socket;
    int begun, wanted;
} duty;

static void report_and_wait(test_case *t, const case_result *result)
{
    duty *d = t->runner;
    worker_report report = {t->device, *result};
    alarm(0);
    send(d->socket, &report, sizeof report, MSG_NOSIGNAL);
    if (!receive(d->socket, &d->wanted, sizeof d->wanted))
        d->wanted = NO_CASE;
    alarm(PATIENCE_MINUTES * 60);
}

static bool is_assigned(test_case *t)
{
    duty *d = t->runner;
    return d->begun++ == d->wanted;
}

static void work(int socket, const worker_setup *setup)
{
    duty d = {.socket = socket};
    test_case t = {.family = setup->family,
                   .preferred = setup->provider,
                   .admit = is_assigned,
                   .report = report_and_wait,
                   .runner = &d};
    case_result opening = {0};
    alarm(PATIENCE_MINUTES * 60);
    if (weft_open(setup->device, &t.ctx) != WEFT_OK ||
        weft_device_of(t.ctx, &t.device) != WEFT_OK ||
        (setup->provider && weft_prefer(t.ctx, setup->provider) != WEFT_OK))
        snprintf(opening.failure, sizeof opening.failure, "%s", weft_last_error());
    /* To give out a binary PoCL compiles each kernel once more, and it has a cache of its own. */
    if (!t.device.is_gpu && strcmp(t.device.id, "cpu") != 0)
        setenv("WEFT_CACHE_DIR", "", 1);
    report_and_wait(&t, &opening);
    if (d.wanted != NO_CASE)
        check_families(&t);
    weft_close(t.ctx);
}

/* ---- In its parent */

bool worker_start(worker *w, const worker_setup *setup)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    signal(SIGCHLD, SIG_DFL); /* were it ignored, waitpid would learn nothing */
    fflush(stdout);
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(ends[0]);
        work(ends[1], setup);
        exit(EXIT_SUCCESS);
    }
    close(ends[1]);
    if (process < 0)
        close(ends[0]);
    else
        *w = (worker){process, ends[0]};
    return process > 0;
}

void worker_assign(const worker *w, int ordinal)
{
    send(w->socket, &ordinal, sizeof ordinal, MSG_NOSIGNAL);
}

void worker_dismiss(const worker *w)
{
    worker_assign(w, NO_CASE);
}

bool worker_listen(worker *w, worker_report *report)
{
    if (receive(w->socket, report, sizeof *report))
        return true;
    int status = 0;
    while (waitpid(w->process, &status, 0) < 0 && errno == EINTR)
        continue;
    close(w->socket);
    *w = (worker){0};
    *report = (worker_report){0};
    char *text = report->result.failure;
    size_t room = sizeof report->result.failure;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        snprintf(text, room, "hung: it had not ended after %d minutes", PATIENCE_MINUTES);
    else if (WIFSIGNALED(status))
        snprintf(text, room, "crashed: %s (signal %d)", strsignal(WTERMSIG(status)),
                 WTERMSIG(status));
    else if (WEXITSTATUS(status) != 0)
        snprintf(text, room, "crashed: the process exited with status %d", WEXITSTATUS(status));
    return false;
}
