#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-*): for pipe2 */
#include "base/contain/contain.h"

#include "base/contain/stopwatch.h"
#include "base/contain/worker.h"
#include "base/parallel.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PLENTY = 64, GATHERING_MICROSECONDS = 1000 };

/* A lock that another of the caller's threads held during the fork stays locked in the worker.
 * Jobs compute and never sleep, so one that does starts afresh in another worker. */
enum { STALLED_MICROSECONDS = 200000, MOST_RESTARTS = 2 };

/* Workers take their next job themselves, so none ever waits for the caller to be scheduled. */
typedef struct {
    atomic_size_t next_job;
    pav_worker_state states[];
} shared_memory;

/* What precedes an answer in the pipe. */
typedef struct {
    size_t job, size;
    double seconds;
} heading;

typedef struct {
    pid_t process; /* 0 where there is none */
    int answers;
    GString *received;
    pav_worker_state *state;
    pav_stopwatch watch;
    gint64 excused_before; /* the timed job */
} worker;

typedef struct {
    const pav_contained_jobs *jobs;
    shared_memory *shared;
    worker *workers;
    size_t places, running;
    bool *collected;  /* by job */
    guint8 *restarts; /* by job */
    size_t done;
    int refusal; /* the errno for which a worker could not be started */
} crew;

G_NORETURN static void work(const crew *c, pav_worker_state *state, int answers) {
    GString *message = g_string_new(NULL);
    for (; state->job < c->jobs->count; state->job = c->shared->next_job++) {
        gint64 start = g_get_monotonic_time();
        errno = 0;
        c->jobs->run(g_string_set_size(message, sizeof(heading)), c->jobs->data, state->job);
        heading head = {state->job, message->len - sizeof head,
                        (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC};
        memcpy(message->str, &head, sizeof head);
        for (size_t sent = 0; sent < message->len;) {
            ssize_t more = write(answers, message->str + sent, message->len - sent);
            sent += (size_t)MAX(more, 0);
        }
    }
    g_string_free(message, TRUE);
    pav_worker_end();
}

/* Signals are blocked meanwhile, so that none of the caller's handlers runs in the copy. */
static pid_t fork_worker(const crew *c, pav_worker_state *state, int answers) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pid_t parent = getpid(), child = fork();
    if (child == 0)
        work(c, state, pav_worker_begin(state, parent, answers));
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return child;
}

static void start(crew *c, worker *w, size_t job) {
    *w->state = (pav_worker_state){.job = job,
                                   .timed_job = SIZE_MAX,
                                   .time_limit = (gint64)(c->jobs->seconds * G_USEC_PER_SEC)};
    int ends[2] = {-1, -1};
    pid_t child = pipe2(ends, O_CLOEXEC) == 0 ? fork_worker(c, w->state, ends[1]) : -1;
    c->refusal = child < 0 ? errno : 0;
    close(ends[1]);
    if (child < 0) {
        close(ends[0]);
        return;
    }
    setpgid(child, child); /* as the worker does, whichever of the two comes first */
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    w->process = child;
    w->answers = ends[0];
    w->received = g_string_new(NULL);
    c->running++;
}

/* A worker that the system refuses only makes the work slower, as long as another runs. A job that
 * was taken and then dropped is taken up once the rest are done. */
static void fill_places(crew *c) {
    for (size_t i = 0; i < c->places && !c->refusal && c->shared->next_job < c->jobs->count; i++)
        if (!c->workers[i].process)
            start(c, &c->workers[i], c->shared->next_job++);
    if (c->running == 0 && c->done < c->jobs->count) {
        size_t job = 0;
        while (c->collected[job])
            job++;
        start(c, c->workers, job < c->shared->next_job ? job : c->shared->next_job++);
    }
}

static void collect(crew *c, size_t job, pav_job_result result) {
    if (job >= c->jobs->count || c->collected[job])
        return;
    c->collected[job] = true;
    c->done++;
    c->jobs->collect(c->jobs->data, job, &result);
}

/* Collects the whole answers that have come. False once the worker has closed its pipe. */
static bool receive(crew *c, worker *w) {
    char bytes[1 << 14];
    ssize_t size = 0;
    while ((size = read(w->answers, bytes, sizeof bytes)) > 0)
        g_string_append_len(w->received, bytes, size);
    size_t used = 0;
    for (heading head; w->received->len - used >= sizeof head; used += sizeof head + head.size) {
        memcpy(&head, w->received->str + used, sizeof head);
        if (w->received->len - used - sizeof head < head.size)
            break;
        const char *answer = w->received->str + used + sizeof head;
        collect(c, head.job, (pav_job_result){.answer = answer, .seconds = head.seconds});
    }
    g_string_erase(w->received, 0, (gssize)used);
    return size != 0;
}

/* Ends the worker with its programs. Returns the signal that ended it, or 0 if that is not known,
 * as where the caller reaps every child itself. */
static int dismiss(crew *c, worker *w) {
    kill(-w->process, SIGKILL);
    int status = 0;
    while (waitpid(w->process, &status, 0) < 0 && errno == EINTR) {
    }
    receive(c, w);
    close(w->answers);
    g_string_free(w->received, TRUE);
    w->process = 0;
    c->running--;
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

static void bury(crew *c, worker *w) {
    int signal = dismiss(c, w);
    pav_job_end end = w->state->out_of_memory ? PAV_OUT_OF_MEMORY : PAV_CRASHED;
    collect(c, w->state->job, (pav_job_result){.end = end, .signal = signal});
}

/* The pipe alone may not tell, since a process that another thread forks can hold it open. */
static bool has_ended(const worker *w) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)w->process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid;
}

/* A job's clock starts at the first tick that finds it in hand. */
static void watch(crew *c, worker *w) {
    pav_worker_state *state = w->state;
    size_t job = state->job;
    if (job != state->timed_job) {
        w->watch = pav_stopwatch_start(w->process);
        w->excused_before = state->excused;
    }
    pav_stopwatch_read(&w->watch);
    state->time_left = state->time_limit - w->watch.taken + state->excused - w->excused_before;
    state->timed_job = job;
    if (has_ended(w)) {
        bury(c, w);
    } else if (w->watch.idle > STALLED_MICROSECONDS && job < c->jobs->count &&
               c->restarts[job] < MOST_RESTARTS) {
        c->restarts[job]++;
        dismiss(c, w);
    } else if (state->time_left < 0) {
        dismiss(c, w);
        collect(c, job, (pav_job_result){.end = PAV_OUT_OF_TIME, .seconds = c->jobs->seconds});
    }
}

static void listen_to_workers(crew *c, struct pollfd *pipes) {
    size_t count = 0;
    for (size_t i = 0; i < c->places; i++)
        if (c->workers[i].process)
            pipes[count++] = (struct pollfd){.fd = c->workers[i].answers, .events = POLLIN};
    /* While jobs are plenty, short ones' answers gather: to wake for each would cost as much. */
    if (c->shared->next_job + PLENTY < c->jobs->count)
        g_usleep(GATHERING_MICROSECONDS);
    poll(pipes, count, PAV_TICK_MILLISECONDS);
    for (worker *w = c->workers; w < c->workers + c->places; w++)
        if (w->process && (pipes++)->revents && !receive(c, w))
            bury(c, w);
}

static pav_status supervise(crew *c, const pav_control *control) {
    g_autofree struct pollfd *pipes = g_new(struct pollfd, c->places);
    gint64 last_tick = g_get_monotonic_time();
    for (fill_places(c); c->running; fill_places(c)) {
        listen_to_workers(c, pipes);
        if (!pav_control_report(control, (double)c->done / (double)c->jobs->count))
            return PAV_STOPPED;
        if (g_get_monotonic_time() - last_tick < PAV_TICK_MILLISECONDS * 1000L)
            continue;
        last_tick = g_get_monotonic_time();
        for (size_t i = 0; i < c->places; i++)
            if (c->workers[i].process)
                watch(c, &c->workers[i]);
    }
    return c->done == c->jobs->count ? PAV_OK : PAV_LIMIT;
}

static pav_status refuse(int cause, pav_error *error) {
    return pav_fail(error, PAV_LIMIT, "cannot start a worker process: %s", g_strerror(cause));
}

pav_status pav_contain(const pav_contained_jobs *jobs, const pav_control *control,
                       pav_error *error) {
    if (jobs->count == 0)
        return PAV_OK;
    crew c = {.jobs = jobs, .places = MIN((size_t)pav_thread_count(control), jobs->count)};
    size_t size = sizeof(shared_memory) + c.places * sizeof(pav_worker_state);
    c.shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (c.shared == MAP_FAILED)
        return refuse(errno, error);
    c.workers = g_new0(worker, c.places);
    c.collected = g_new0(bool, jobs->count);
    c.restarts = g_new0(guint8, jobs->count);
    for (size_t i = 0; i < c.places; i++)
        c.workers[i].state = &c.shared->states[i];
    pav_status status = supervise(&c, control);
    for (size_t i = 0; i < c.places; i++)
        if (c.workers[i].process)
            dismiss(&c, &c.workers[i]);
    g_free(c.restarts);
    g_free(c.collected);
    g_free(c.workers);
    munmap(c.shared, size);
    return status == PAV_LIMIT ? refuse(c.refusal, error) : status;
}
