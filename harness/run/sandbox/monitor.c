#include "run/sandbox/monitor.h"

#include "run/sandbox/channel.h"
#include "run/sandbox/launch.h"
#include "run/sandbox/link.h"
#include "run/sandbox/processes.h"
#include "run/sandbox/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MEASURE_EVERY_MS = 10,
    MEASURE_BUILD_EVERY_MS = 100, // whose limits are far off
    TRICKLE_PAUSE_MS = 1,
    PIPE_BYTES = 64 * KB,
    TERMINAL_BYTES = 4 * KB,
    FLOOD_BYTES_KEPT = 32 * KB,
    IDLE_LOOKS = 2,           // one may miss a process that another has just woken or started
    QUEUEING_FACTOR_MAX = 10, // how far a busy host may stretch the wall limit
};

// What the monitor waits on. The first three are in the order of a program's own descriptors.
enum {
    INPUT,
    OUTPUT,
    ERRORS,
    CHILD_ENDED,
    CALL_WAITING,
    CHANNEL,
    LINK,
    EVENT_COUNT,
};

typedef struct {
    const Box *box;
    const Limits *limits;
    struct pollfd events[EVENT_COUNT]; // a descriptor is -1 once it is closed
    Slice unsent;
    GByteArray *taken[ERRORS + 1];
    Terminal terminal;
    Link link;
    size_t fed; // of what the link has heard
    Calls calls;
    pid_t first;
    int64_t started_ms, measured_ms;
    int64_t supervisor_busy_ms; // before this run
    int period_ms;              // of measuring
    int64_t peak_memory_bytes;
    bool may_have_children;
    bool is_lingering; // the first process has ended, but others may not have
    guint taken_by_then[ERRORS + 1];
    int idle_looks;    // since then, in a row
    End limit_reached; // END_EXIT while there is none
} Run;

static int64_t now_ms(void)
{
    return g_get_monotonic_time() / 1000;
}

static void close_stream(Run *run, int stream)
{
    if (run->events[stream].fd >= 0)
        close(run->events[stream].fd);
    run->events[stream].fd = -1;
}

static bool connect_pipe(Run *run, int stream, int *program_end)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    int own_end = ends[stream == INPUT];
    *program_end = ends[stream != INPUT];
    run->events[stream] = (struct pollfd){own_end, stream == INPUT ? POLLOUT : POLLIN, 0};
    // The mode lets a program of another user open /dev/stdin and its like.
    return fchmod(own_end, 0666) == 0 && fcntl(own_end, F_SETFL, O_NONBLOCK) == 0;
}

static bool connect_streams(Run *run, int streams[3])
{
    if (!connect_pipe(run, ERRORS, &streams[ERRORS]))
        return false;
    if (run->box->model->streams == STREAMS_PIPES)
        return connect_pipe(run, INPUT, &streams[INPUT]) &&
               connect_pipe(run, OUTPUT, &streams[OUTPUT]);

    if (!terminal_open(&run->terminal, run->unsent, run->box->model->streams))
        return false;
    // The program may open it as /dev/stdout. Its reads of /dev/stdin would go unnoticed, and hang.
    // In namespaces, the mount has settled this.
    if (run->box->layers & LAYER_OTHER_USER)
        (void)!fchown(run->terminal.program_side, run->box->user, run->box->group);
    fchmod(run->terminal.program_side, 0200);
    if (streams_are_typed(run->box->model->streams))
        streams[INPUT] = fcntl(run->terminal.program_side, F_DUPFD_CLOEXEC, 0);
    else if (!connect_pipe(run, INPUT, &streams[INPUT]))
        return false;
    streams[OUTPUT] = fcntl(run->terminal.program_side, F_DUPFD_CLOEXEC, 0);
    run->events[OUTPUT] = (struct pollfd){run->terminal.user_side, POLLIN, 0};
    return true;
}

// A program that stops reading is within its rights: the rest of the input is dropped.
static void feed(Run *run)
{
    ssize_t sent = write(run->events[INPUT].fd, run->unsent.data, run->unsent.length);
    run->unsent = slice_from(run->unsent, (size_t)MAX(sent, 0));
    run->fed += (size_t)MAX(sent, 0);
    bool more_may_come =
        run->link.heard && !run->link.is_over && !(run->events[INPUT].revents & POLLERR);
    if ((run->unsent.length == 0 && !more_may_come) || (sent < 0 && errno != EAGAIN))
        close_stream(run, INPUT);
}

static void reach(Run *run, End limit)
{
    if (run->limit_reached == END_EXIT)
        run->limit_reached = limit;
}

// One read. Returns how much it took: 0 if there is nothing for now, or no more room.
static size_t take(Run *run, int stream)
{
    guint8 chunk[PIPE_BYTES];
    int descriptor = run->events[stream].fd;
    ssize_t length = descriptor < 0 ? 0 : read(descriptor, chunk, sizeof chunk);
    if (length == 0 || (length < 0 && errno != EAGAIN))
        close_stream(run, stream);
    int64_t room = run->limits->output_bytes - run->taken[stream]->len;
    if (length > room)
        reach(run, END_OUTPUT_LIMIT);
    guint kept = (guint)CLAMP(length, 0, room);
    g_byte_array_append(run->taken[stream], chunk, kept);
    return kept;
}

static void drain(Run *run, int stream)
{
    while (take(run, stream) > 0)
        continue;
}

static void hold_to_limits(Run *run, Usage usage)
{
    run->peak_memory_bytes = MAX(run->peak_memory_bytes, usage.memory_bytes);
    if (usage.memory_bytes > run->limits->memory_bytes)
        reach(run, END_MEMORY_LIMIT);
    if (usage.cpu_ms > run->limits->cpu_ms)
        reach(run, END_CPU_LIMIT);
}

// The time that the program has not idled away by itself. In a dialogue each line passes through
// two supervisors and the partner, and any of them may keep it waiting.
static int64_t excused_ms(Run *run, Usage usage)
{
    if (!run->link.heard)
        return usage.queued_ms;
    int64_t relaying_ms = processes_supervisor_busy_ms() - run->supervisor_busy_ms;
    link_exchange_busy_time(&run->link, usage.cpu_ms + usage.queued_ms + relaying_ms);
    return usage.queued_ms + relaying_ms + run->link.partner_busy_ms;
}

static void measure_if_due(Run *run)
{
    int64_t now = now_ms();
    if (now - run->measured_ms < run->period_ms)
        return;
    run->measured_ms = now;
    Usage usage = processes_measure(run->box, run->first);
    hold_to_limits(run, usage);

    int64_t wall_ms = limits_wall_ms(run->limits);
    int64_t allowed_ms = wall_ms + excused_ms(run, usage);
    if (now - run->started_ms >
        MIN(allowed_ms, wall_ms * QUEUEING_FACTOR_MAX + run->link.partner_busy_ms))
        reach(run, END_WALL_LIMIT);
}

static bool first_has_ended(const Run *run)
{
    struct signalfd_siginfo signal;
    return run->events[CHILD_ENDED].revents &&
           read(run->box->child_signals, &signal, sizeof signal) > 0 &&
           processes_first_has_ended(run->first);
}

// Takes what the first process has left in its pipes. False if that passes a limit.
static bool start_lingering(Run *run)
{
    for (int stream = OUTPUT; stream <= ERRORS; stream++) {
        guint before = run->taken[stream]->len;
        while (run->taken[stream]->len - before < 2 * PIPE_BYTES && take(run, stream) > 0)
            continue;
        run->taken_by_then[stream] = run->taken[stream]->len;
    }
    return run->is_lingering = run->limit_reached == END_EXIT;
}

// A child that its parent does not wait for may still have something to print, and chance must not
// decide whether it does. One that sleeps, or works on and on, is not waited for.
static bool is_over(Run *run)
{
    if (!run->is_lingering && !first_has_ended(run))
        return false;
    if (!run->is_lingering && !(run->may_have_children && start_lingering(run)))
        return true;
    bool has_news = run->events[OUTPUT].revents & POLLIN || run->events[ERRORS].revents & POLLIN ||
                    run->events[CALL_WAITING].revents & POLLIN;
    Usage usage = processes_measure(run->box, run->first);
    run->idle_looks = usage.is_busy || has_news ? 0 : run->idle_looks + 1;
    if (usage.threads > 1 && usage.cpu_ms > run->limits->cpu_ms / 2)
        reach(run, END_CPU_LIMIT);
    return usage.threads <= 1 || run->idle_looks == IDLE_LOOKS;
}

// The program itself has ended within the limits, so only what came after that is lost.
static void give_up_on_children(Run *run)
{
    run->limit_reached = END_EXIT;
    for (int stream = OUTPUT; stream <= ERRORS; stream++) {
        close_stream(run, stream);
        g_byte_array_set_size(run->taken[stream], run->taken_by_then[stream]);
    }
}

static Reply answer_call(Run *run)
{
    if (!calls_is_read_of_stdin(&run->calls))
        return calls_decide(&run->calls);
    drain(run, OUTPUT);
    return terminal_answer_read(&run->terminal, (pid_t)run->calls.call.pid,
                                run->taken[OUTPUT]->len);
}

// Passes on what either side has printed, and says what to wait for next.
static void converse(Run *run)
{
    Link *link = &run->link;
    if (run->events[LINK].revents & ~POLLOUT)
        link_listen(link, run->taken[OUTPUT]->len);
    link_tell(link, run->taken[OUTPUT]);
    if (link->heard->len > 0)
        run->unsent = (Slice){(char *)link->heard->data + run->fed, link->heard->len - run->fed};
    run->events[INPUT].events = run->unsent.length > 0 || link->is_over ? POLLOUT : 0;
    run->events[LINK].events = link->told < run->taken[OUTPUT]->len ? POLLIN | POLLOUT : POLLIN;
    run->events[LINK].fd = link->is_over ? -1 : link->socket;
}

// Until the run is over, a limit is reached, or pegmark is gone. It does not wait for the pipes to
// close, since a leftover child may hold them.
static void follow(Run *run)
{
    struct pollfd *events = run->events;
    for (bool trickling = false; run->limit_reached == END_EXIT; measure_if_due(run)) {
        // Waking for each line of a program that flushes them all costs more than the program does.
        events[OUTPUT].events = trickling ? 0 : POLLIN;
        poll(events, EVENT_COUNT, trickling ? TRICKLE_PAUSE_MS : run->period_ms);
        if (events[CHANNEL].revents || is_over(run))
            return;
        if (events[INPUT].revents)
            feed(run);
        size_t taken = events[OUTPUT].revents ? take(run, OUTPUT) : 0;
        size_t room = run->box->model->streams == STREAMS_PIPES ? PIPE_BYTES : TERMINAL_BYTES;
        // A read on a terminal takes the output first, so it need not end the pause.
        bool is_read = events[CALL_WAITING].revents & POLLIN;
        trickling = !run->link.heard && (is_read || (taken > 0 && taken < room / 2));
        if (events[ERRORS].revents)
            take(run, ERRORS);
        if (events[CALL_WAITING].revents & POLLIN && calls_receive(&run->calls))
            calls_reply(&run->calls, answer_call(run));
        // It hangs up a moment before the program has ended, and would wake us without a pause.
        if (events[CALL_WAITING].revents & POLLHUP)
            events[CALL_WAITING].fd = -1;
        if (run->link.heard)
            converse(run);
    }
}

static Outcome *finish(Run *run, int not_started)
{
    int status = 0;
    Usage usage = processes_end(run->box, run->first, &status);
    drain(run, OUTPUT);
    drain(run, ERRORS);
    hold_to_limits(run, usage);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ)
        reach(run, END_FILE_LIMIT);
    for (int stream = INPUT; stream <= ERRORS; stream++)
        close_stream(run, stream);
    GBytes *turns =
        run->box->model->streams != STREAMS_PIPES ? terminal_finish(&run->terminal) : NULL;
    if (run->link.heard) {
        g_bytes_unref(turns);
        turns = link_finish(&run->link, run->taken[OUTPUT]);
    }
    for (int stream = OUTPUT; stream <= ERRORS && run->limit_reached != END_EXIT; stream++)
        g_byte_array_set_size(run->taken[stream], MIN(run->taken[stream]->len, FLOOD_BYTES_KEPT));

    Outcome *outcome = g_new(Outcome, 1);
    *outcome = (Outcome){
        .end = run->limit_reached,
        .refused = calls_finish(&run->calls),
        .cpu_ms = usage.cpu_ms,
        .peak_memory_bytes = run->peak_memory_bytes,
        .output = g_byte_array_free_to_bytes(run->taken[OUTPUT]),
        .errors = g_byte_array_free_to_bytes(run->taken[ERRORS]),
        .turns = turns,
        .outlived_partner = run->link.is_over,
    };
    if (not_started) {
        outcome->end = not_started == ENOENT ? END_NOT_FOUND : END_NOT_STARTED;
        outcome->reason = g_strdup(g_strerror(not_started));
    } else if (run->limit_reached == END_EXIT && WIFSIGNALED(status)) {
        outcome_set_signal(outcome, WTERMSIG(status));
    } else if (run->limit_reached == END_EXIT) {
        outcome->exit_code = WEXITSTATUS(status);
    }
    return outcome;
}

Outcome *monitor_run(const Box *box, const Command *command, GError **error)
{
    Run run = {
        .box = box,
        .limits = &command->limits,
        .period_ms = command->is_build ? MEASURE_BUILD_EVERY_MS : MEASURE_EVERY_MS,
        .may_have_children = !command->is_build && command->limits.processes > 1 &&
                             command->streams != STREAMS_LINKED,
        .unsent = slice_of_bytes(command->input),
        .events[INPUT].fd = -1,
        .events[CHILD_ENDED] = {box->child_signals, POLLIN, 0},
        .events[CHANNEL] = {CHANNEL_DESCRIPTOR, POLLIN, 0},
        .events[LINK].fd = -1,
    };
    if (command->streams == STREAMS_LINKED) {
        int socket = channel_receive_descriptor(CHANNEL_DESCRIPTOR, 0);
        run.link = link_open(socket, channel_receive_descriptor(CHANNEL_DESCRIPTOR, 0));
        run.supervisor_busy_ms = processes_supervisor_busy_ms();
        run.events[LINK] = (struct pollfd){run.link.socket, POLLIN, 0};
        run.unsent.length = 0;
    }
    int streams[3];
    if (!connect_streams(&run, streams)) {
        fail_errno(error, FAULT_HOST, "cannot connect to a program's input and output");
        return NULL;
    }
    if (box->model->streams == STREAMS_PIPES)
        feed(&run);

    Launched launched = launch(box, command, streams, error);
    run.first = launched.process;
    run.calls = (Calls){box, command, launched.listener, .first = run.first};
    run.events[CALL_WAITING] = (struct pollfd){launched.listener, POLLIN, 0};
    for (int stream = INPUT; stream <= ERRORS; stream++)
        close(streams[stream]);
    if (run.first < 0)
        return NULL;

    run.started_ms = run.measured_ms = now_ms();
    run.taken[OUTPUT] = g_byte_array_new();
    run.taken[ERRORS] = g_byte_array_new();
    follow(&run);
    if (run.is_lingering && run.limit_reached != END_EXIT)
        give_up_on_children(&run);
    return finish(&run, launched.not_started);
}
