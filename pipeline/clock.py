"""When a recording began."""

import contextlib
import re
from collections.abc import Mapping
from datetime import datetime, timezone
from pathlib import PurePath
from zoneinfo import ZoneInfo

import msgspec

# Year first, as in 2027-01-02_08-00-00 or 20270102080000, and perhaps Z for UTC, or PM.
# Other orders are ambiguous.
_IN_NAME = re.compile(
    r"(?<!\d)(20\d\d)[-_.]?(\d\d)[-_.]?(\d\d)(?:[-_ T]{0,3}| at )"
    r"((?<= )\d(?=[.:])|\d\d)[-_.:h]?(\d\d)[-_.:m]?(\d\d)(?!\d)"
    r"(Z(?![A-Za-z]))?(?:[-_\s]?(?i:([ap])m)(?![A-Za-z]))?"
)
_TYPED = re.compile(
    r"(\d{4})[-/](\d\d?)[-/](\d\d?)[ Tt]+(\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)? ?(Z|[+-]\d\d:?\d\d)?"
)
TAGS = ("com.apple.quicktime.creationdate", "creation_time")
FROM_KEY, FROM_NAME, FROM_METADATA = "the camera's 'start'", "its name", "its metadata"
EARLIEST_YEAR = 2002  # recorders that were never set write 1904, 1970, 2000 or 2001


class Start(msgspec.Struct, frozen=True):
    utc: float | None = None  # Unix time
    # Where that is from, or why it is unknown.
    basis: str = "it has no 'start', and neither its name nor its metadata holds a time"

    def described(self, local: ZoneInfo) -> str:
        if self.utc is None:
            return f"has no clock time: {self.basis}"
        moment = datetime.fromtimestamp(self.utc, local).isoformat(" ", "seconds")
        return f"starts at {moment} ({local.key}), from {self.basis}"


def zone(named: ZoneInfo | str | None) -> ZoneInfo:
    """The config's time zone, or else this machine's."""
    import tzlocal

    return ZoneInfo(str(named or tzlocal.get_localzone_name() or "UTC"))


def is_moment(start: str | None) -> bool:
    """Whether a camera's `start` is a date and time, rather than a pattern or nothing."""
    return start is not None and "%" not in start


def checked(start: str) -> str:
    """A camera's `start`: a date and time, or a pattern that gives both."""
    if is_moment(start):
        parse(start)
    elif not all(re.search(codes, start) for codes in ("%[Yy]", "%[dj]", "%[mbBj]", "%[HI]")):
        raise ValueError("a pattern must give the year, month, day and hour, as %Y-%m-%d_%H-%M-%S does")
    elif "%I" in start and "%p" not in start:
        raise ValueError("%I is an hour from 1 to 12, so it needs %p for am or pm; %H is from 0 to 23")
    elif "%p" in start and "%I" not in start:
        raise ValueError("%p, for am or pm, needs the hour as %I")
    return start


def parse(text: str) -> datetime:
    if not (match := _TYPED.fullmatch(text.strip())):
        raise ValueError("should be a date and time, year first, such as 2027-01-02 08:00:00")
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    offset = datetime.strptime(match[8], "%z").tzinfo if match[8] else None
    return datetime(year, month, day, hour, minute, second, int(float(match[7] or 0) * 1e6), offset)


def instants(moment: datetime, local: ZoneInfo) -> list[float]:
    """The Unix times at which a clock read `moment`: none or two where the clocks changed."""
    if moment.tzinfo:
        return [moment.timestamp()]
    times = {moment.replace(tzinfo=local, fold=fold).timestamp() for fold in (0, 1)}
    return sorted(utc for utc in times if datetime.fromtimestamp(utc, local).replace(tzinfo=None) == moment)


def find_start(
    given: str | None, file_name: str, tags: Mapping[str, str], local: ZoneInfo, guessed_rate: bool
) -> Start:
    """`given` outranks the file's name, which outranks its metadata. Raises `ValueError` if `given` is no use."""
    if guessed_rate:
        if given:
            raise ValueError("the source has no time stamps, so its 'fps' is needed too")
        return Start(None, "its frame rate is a guess")
    if given and "%" in given:
        return Start(_only(_by_pattern(given, file_name), local), FROM_NAME)
    if given:
        return Start(_only(parse(given), local), FROM_KEY)
    if match := _IN_NAME.search(file_name):
        try:
            moment = parse("{}-{}-{} {}:{}:{}".format(*match.groups()) + (match[7] or ""))
            if match[8] and moment.hour <= 12:
                moment = moment.replace(hour=moment.hour % 12 + 12 * (match[8].lower() == "p"))
        except ValueError:  # a serial number
            pass
        else:
            try:
                return Start(_only(moment, local), FROM_NAME)
            except ValueError as error:
                return Start(None, str(error))
    for key in TAGS:
        with contextlib.suppress(ValueError):
            if (moment := parse(tags.get(key, ""))).year >= EARLIEST_YEAR:
                return Start(moment.replace(tzinfo=moment.tzinfo or timezone.utc).timestamp(), FROM_METADATA)
    return Start()


def _only(moment: datetime, local: ZoneInfo) -> float:
    times = instants(moment, local)
    if len(times) != 1:
        what = "came twice" if times else "was skipped"
        advice = f"give a 'start' with its offset, such as {moment.replace(tzinfo=local).isoformat(' ')}"
        raise ValueError(f"{moment} {what} in {local.key}, as the clocks changed: {advice}")
    return times[0]


def _by_pattern(pattern: str, name: str) -> datetime:
    """From the longest part of `name` that fits, without cutting a number in two."""
    cuts = [at for at in range(len(name) + 1) if not (0 < at < len(name) and name[at - 1 : at + 1].isdigit())]
    for part in sorted((name[a:b] for a in cuts for b in cuts if b > a), key=len, reverse=True):
        with contextlib.suppress(ValueError, re.error):
            return datetime.strptime(part, pattern)
    raise ValueError(f"the pattern '{pattern}' does not fit the name '{PurePath(name).name}'")
