# A run's settings, and what surrounds each call to the library. No exception can pass through C, so
# one from a callback stops the run, which saves, and is raised when the call is over.

cdef double SECONDS_BETWEEN_REPORTS = 0.1

kernels = [ng_kernel_name(<ng_kernel><int>i).decode() for i in range(NG_KERNEL_AVX512 + 1)]


cdef int raise_for(ng_status status, const ng_error *error) except -1:
    if status != NG_OK:
        raise errors.BY_STATUS[status](os.fsdecode(error.message))


def available_memory():
    return ng_available_memory()


def size_in_bytes(bytes text not None):
    cdef ng_error error
    cdef uint64_t size = 0
    raise_for(parse_size(text, &size, &error), &error)
    return size


def duration_in_seconds(bytes text not None):
    cdef ng_error error
    cdef double seconds = 0
    raise_for(parse_duration(text, &seconds, &error), &error)
    return seconds


def inspect(bytes folder not None):
    cdef ng_error error
    cdef char *json = NULL
    raise_for(ng_inspect(folder, &json, &error), &error)
    try:
        return <bytes>json
    finally:
        free(json)


cdef class Run:
    cdef ng_run settings
    cdef ng_error error
    cdef ng_estimate estimate
    cdef ng_flag stop
    cdef interrupt_watch watch
    cdef bint is_watching, is_cancelled, rule_has_failed
    cdef double next_report
    cdef bytes checkpoint
    cdef object on_progress, on_notice, failure
    cdef readonly double time_limit

    def __init__(self, uint32_t threads, int kernel, uint64_t memory, bytes checkpoint,
                 double checkpoint_every, double time_limit, bint double_check, on_progress,
                 on_notice):
        self.checkpoint = checkpoint
        self.on_progress = on_progress
        self.on_notice = on_notice
        self.time_limit = time_limit
        self.settings.threads = threads
        self.settings.kernel = <ng_kernel>kernel
        self.settings.memory = memory
        if checkpoint is not None:
            self.settings.checkpoint = self.checkpoint
        self.settings.checkpoint_every = checkpoint_every
        self.settings.time_limit = time_limit
        self.settings.started = ng_seconds()
        self.settings.double_check = double_check
        self.settings.stop = &self.stop
        self.settings.progress = report_progress
        self.settings.notice = report_notice
        self.settings.context = <void *>self

    @property
    def threads(self):
        return self.settings.threads or ng_default_threads()

    def limit_time_from_now(self, double seconds):
        self.settings.started = ng_seconds()
        self.settings.time_limit = seconds

    def time_each_call(self):
        self.settings.started = 0

    def allow_any_order(self):
        self.settings.any_order = True

    def plan_for_ranks(self, uint32_t ranks):
        self.estimate.ranks = ranks

    @property
    def prediction(self):
        """What the last function that estimates has found."""
        disk, seconds = self.estimate.disk_bytes, self.estimate.seconds
        return (self.estimate.memory_bytes, None if disk == <uint64_t>-1 else disk,
                None if seconds < 0 else seconds, self.threads, self.estimate.ranks)

    def cancel(self):
        self.is_cancelled = True
        self.stop = 1

    cdef int begin(self) except -1:
        self.is_watching = threading.get_ident() == threading.main_thread().ident
        if self.is_watching:
            interrupt_watch_begin(&self.watch, &self.stop)
        try:
            PyErr_CheckSignals()
        except BaseException as failure:
            self.fail(failure)
            self.finish(NG_OK)

    cdef int finish(self, ng_status status) except -1:
        if self.is_watching:
            interrupt_watch_end(&self.watch)
        self.stop = self.is_cancelled
        self.rule_has_failed = False
        failure, self.failure = self.failure, None
        if failure is not None:
            raise failure
        PyErr_CheckSignals()
        raise_for(status, &self.error)

    cdef void fail(self, failure) noexcept:
        if self.failure is None:
            self.failure = failure
        self.stop = 1


cdef void tell_python(void *context, const ng_progress *progress) noexcept with gil:
    cdef Run run = <Run>context
    cdef const char *detail = progress.detail
    try:
        # Handlers of signals other than SIGINT get their turn here.
        PyErr_CheckSignals()
        if run.on_progress is not None and run.failure is None:
            run.on_progress(progress.done, progress.total, detail.decode())
    except BaseException as failure:
        run.fail(failure)


cdef void report_progress(void *run, const ng_progress *progress) noexcept nogil:
    cdef double now = ng_seconds()
    cdef bint is_last = progress.total and progress.done == progress.total
    if now < (<Run>run).next_report and not is_last:
        return
    (<Run>run).next_report = now + SECONDS_BETWEEN_REPORTS
    tell_python(run, progress)


cdef void report_notice(void *context, const char *message) noexcept with gil:
    cdef Run run = <Run>context
    try:
        run.on_notice(os.fsdecode(message))
    except BaseException as failure:
        run.fail(failure)


cdef class Visit:
    """The context of a visitor that hands each result to a Python function."""

    cdef Run run
    cdef object take

    def __init__(self, Run run not None, take):
        self.run = run
        self.take = take

    cdef bint fail(self, failure) noexcept:
        self.run.fail(failure)
        return False


cdef list list_of_64(const uint64_t *numbers, size_t count):
    return [numbers[i] for i in range(count)]


cdef list list_of_32(const uint32_t *numbers, size_t count):
    return [numbers[i] for i in range(count)]
