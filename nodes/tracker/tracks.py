"""The table of tracks, and one step of its life: match, update, begin, confirm and end."""

import numpy as np

from models.kernel import kernel
from nodes.tracker import motion
from nodes.tracker.association import associate, same_object
from nodes.tracker.riders import MOUNT, RIDER, rides

TRACK = np.dtype(
    [
        ("key", np.int64),  # unique from birth
        ("id", np.int64),  # 0 until it is confirmed, so that reported ids have no holes
        ("group", np.int32),
        ("box", np.int64),  # its row among this frame's boxes, or -1
        ("born", np.float64),
        ("seen", np.float64),
        ("hits", np.int64),
        ("evidence", np.float64),  # the sum of its scores, each over its class's confidence
        ("riding", np.int64),  # hits on which it was a person over a cycle
        ("ended", np.bool_),
    ],
    align=True,
)

CONFIRMING_EVIDENCE = 4.0  # two clear sightings, or four that barely pass
TENTATIVE_SECONDS = 0.25  # how long an unconfirmed track may be missed, beyond one frame
STILL_SPEED = 0.15  # box sizes a second
RIDER_SHARE = 0.25  # detectors miss the cycle more often than its rider


@kernel
def step(
    tracks: np.ndarray,
    motions: np.ndarray,
    votes: np.ndarray,
    count: int,
    counters: np.ndarray,
    boxes: np.ndarray,
    scores: np.ndarray,
    classes: np.ndarray,
    class_groups: np.ndarray,
    confidence: np.ndarray,
    roles: np.ndarray,
    now: float,
    before: float,
    lost_seconds: float,
    parked_seconds: float,
) -> int:
    """Advance the first `count` tracks from `before` to `now`, and return how many there are then.

    The arrays have room for a new track from every box. `counters` are the last key and the last id.
    """
    count = _drop_ended(tracks, motions, votes, count)
    unseen, confirmed, track_groups = np.empty(count), np.empty(count, np.bool_), np.empty(count, np.int32)
    for place in range(count):
        track = tracks[place]
        unseen[place], confirmed[place], track_groups[place] = before - track.seen, track.id > 0, track.group
        motion.predict(motions[place], now - before)
    groups, strong = class_groups[classes], scores >= confidence[classes]
    box_of = associate(motions[:count], track_groups, confirmed, unseen, boxes, groups, strong)

    taken = np.zeros(len(boxes), np.bool_)
    for place in range(count):
        tracks[place].box = box_of[place]
        if box_of[place] >= 0:
            taken[box_of[place]] = True
            motion.correct(motions[place], boxes[box_of[place]])
    for box in np.flatnonzero(strong & ~taken):
        track = tracks[count]
        counters[0] += 1
        track.key, track.id, track.group, track.box, track.born = counters[0], 0, groups[box], box, now
        track.hits, track.evidence, track.riding, track.ended = 0, 0.0, 0, False
        motion.begin(motions[count], boxes[box])
        votes[count] = 0
        count += 1

    cycles = np.flatnonzero(roles[classes] == MOUNT)
    for place in range(count):
        track = tracks[place]
        if track.box < 0:
            _miss(track, motions[place], now, before, lost_seconds, parked_seconds)
            continue
        box, label = boxes[track.box], classes[track.box]
        track.seen = now
        track.hits += 1
        track.evidence += min(scores[track.box] / max(confidence[label], 1e-3), 2.0) + (
            scores[track.box] > 0.9
        )
        # Near views say more about the class than far ones.
        votes[place, label] += scores[track.box] * (box[2] - box[0]) * (box[3] - box[1])
        if roles[label] == RIDER:
            for cycle in cycles:
                if rides(box, boxes[cycle]):
                    track.riding += 1
                    break
    _settle(tracks[:count], boxes, counters)
    return count


@kernel
def _miss(track: np.record, state: np.ndarray, now: float, before: float, lost: float, parked: float) -> None:
    patience = lost
    if track.id == 0:
        patience = max(TENTATIVE_SECONDS, 1.5 * (now - before))
    elif track.seen - track.born > 1 and motion.speed(state) < STILL_SPEED:
        # It waits where it stood, for passing traffic to uncover it.
        patience = max(lost, min(parked, 3 * (track.seen - track.born)))
        state[:, motion.RATE] = 0
    track.ended = now - track.seen > patience


@kernel
def _settle(tracks: np.ndarray, boxes: np.ndarray, counters: np.ndarray) -> None:
    """Confirm the tracks that have earned it, unless they are riders or parts of an older track's object."""
    for place in range(len(tracks)):
        track = tracks[place]
        if track.id or track.box < 0:
            continue
        for other in tracks:
            senior = other.id > 0 or other.key < track.key
            if senior and other.box >= 0 and other.group == track.group and not other.ended:
                track.ended |= same_object(boxes[track.box], boxes[other.box])
        if (
            not track.ended
            and track.hits > 1
            and track.evidence >= CONFIRMING_EVIDENCE
            and not is_rider(track)
        ):
            counters[1] += 1
            track.id = counters[1]


@kernel
def is_rider(track: np.record) -> bool:
    return track.riding > RIDER_SHARE * track.hits


@kernel
def _drop_ended(tracks: np.ndarray, motions: np.ndarray, votes: np.ndarray, count: int) -> int:
    kept = 0
    for place in range(count):
        if not tracks[place].ended:
            if kept < place:
                tracks[kept], motions[kept], votes[kept] = tracks[place], motions[place], votes[place]
            kept += 1
    return kept
