"""`report` and `recount` of a short study and of a long one; `benchmarks.study` has a far longer."""

from benchmarks import study
from benchmarks.width.costs import command


def measure(folder):
    for hours, days in ((1, 1), (4, 7)):
        (tracks := folder / f"{hours} hours").mkdir()
        study.write_day(tracks, hours)
        recount = "recount", tracks / "all.yaml", tracks
        if hours == 1:
            command(None, folder, *recount)
        command(f"recount {hours} h of a junction, eight measures", folder, *recount)
        (events := folder / f"{days} days").mkdir()
        study.write_month(events, cameras=2, days=days)
        command(f"report {days} days of two junctions", folder, "report", events)
