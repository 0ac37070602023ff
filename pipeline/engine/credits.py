"""A camera's credits: how many of its frames may be in the graph, and how long they take to come out."""

import collections

SMOOTHING = 0.2
RECENT = 16  # frames, whose slowest is the most that the next can count for
HEADROOM = 0.75  # aim for this share of max_delay, since the estimate is rough


class Credits:
    def __init__(self, slots: int, first: int) -> None:
        self._slots = slots
        self._next = first
        self._out = collections.deque[tuple[int, float, bool]]()  # sequence, sent, is a frame
        self._returned_at = 0.0
        self._pace: float | None = None  # seconds from one frame's return to the next's, while there is work
        self._recent = collections.deque[float](maxlen=RECENT)

    @property
    def in_flight(self) -> int:
        return len(self._out)

    @property
    def upcoming(self) -> int:
        """The sequence number that `spend` will give."""
        return self._next

    @property
    def available(self) -> bool:
        return len(self._out) < self._slots

    def spend(self, now: float, frame: bool = True) -> int:
        """The next sequence number. A closing packet has no pixels, so it need not wait for a slot."""
        self._out.append((self._next, now, frame))
        self._next += 1
        return self._next - 1

    def refund(self, sequence: int, now: float) -> None:
        """Frames come out in order, so any before `sequence` that have not were lost with a worker."""
        while self._out and self._out[0][0] <= sequence:
            number, sent, frame = self._out.popleft()
            if frame and number == sequence:
                self._measure(now - max(sent, self._returned_at))
        self._returned_at = now

    def would_be_late(self, age: float, max_delay: float) -> bool:
        """Whether a frame that is `age` seconds old would come out too late to be worth sending."""
        if not self._out:  # even a model that is slower than max_delay gets the freshest frames
            return age > max(HEADROOM * max_delay - (self._pace or 0), 0.25 * max_delay)
        return age + (self._pace or 0) * (len(self._out) + 1) > HEADROOM * max_delay

    @property
    def measured(self) -> bool:
        return self._pace is not None

    def _measure(self, took: float) -> None:
        """One slow frame says nothing of the next: the first starts the stages, and another may meet a stall."""
        if self._recent:
            usual = min(took, max(self._recent))
            self._pace = usual if self._pace is None else self._pace + SMOOTHING * (usual - self._pace)
        self._recent.append(took)
