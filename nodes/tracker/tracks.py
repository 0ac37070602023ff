"""The table of tracks, and one step of its life: match, update, begin, confirm and end."""

import numpy as np

from models.kernel import kernel
from nodes.tracker import doubles, motion
from nodes.tracker.association import associate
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
        ("evidence", np.float64),  # for its being an object, from the hits on which it was no echo
        ("echoes", np.int64),  # hits on which it was an echo of another object
        ("riding", np.int64),  # hits on which it was a person over a cycle
        ("ended", np.bool_),
    ],
    align=True,
)

ECHO_SHARE = 0.7  # a track with more echoes than this among its hits is not an object
CONFIRMING_EVIDENCE = 4.0  # two clear sightings, or four that barely pass
TENTATIVE_SECONDS = 0.25  # how long an unconfirmed track may be missed, beyond one frame
STILL_SPEED = 0.15  # box sizes a second
STANDING_VOTE = 0.02  # of a vote in motion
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
    merging: np.ndarray,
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
    expected = np.empty((count, 4), np.float32)
    for place in range(count):
        track = tracks[place]
        unseen[place], confirmed[place], track_groups[place] = before - track.seen, track.id > 0, track.group
        motion.predict(motions[place], now - before)
        motion.expected_box(motions[place], expected[place])
    groups, strong = class_groups[classes], scores >= confidence[classes]
    kinds = doubles.classify(boxes, scores, groups, merging[classes], confidence[classes], expected)
    groups[kinds == doubles.PART] = -1
    strong &= kinds != doubles.PART
    box_of = associate(motions[:count], expected, track_groups, confirmed, unseen, boxes, groups, strong)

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
        track.hits, track.evidence, track.echoes, track.riding, track.ended = 0, 0.0, 0, 0, False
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
        if kinds[track.box] == doubles.ECHO:
            track.echoes += 1
        else:
            track.evidence += min(scores[track.box] / max(confidence[label], 1e-3), 2.0) + (
                scores[track.box] > 0.9
            )
        # Near views say more about the class than far ones, and a queue only repeats the same view.
        novelty = min(max(motion.speed(motions[place]) - STILL_SPEED, STANDING_VOTE), 1.0)
        votes[place, label] += scores[track.box] * motion.size(motions[place]) * novelty
        if roles[label] == RIDER:
            for cycle in cycles:
                if rides(box, boxes[cycle]):
                    track.riding += 1
                    break
    _settle(tracks[:count], motions, counters)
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
def _settle(tracks: np.ndarray, motions: np.ndarray, counters: np.ndarray) -> None:
    """Confirm the tracks that have earned it, and end those whose object another track has taken over."""
    for place in range(len(tracks)):
        track = tracks[place]
        if track.box < 0:
            for other in range(len(tracks)):
                if tracks[other].box >= 0 and tracks[other].id > 0 and tracks[other].group == track.group:
                    track.ended |= motion.alike(motions[place], motions[other])
        elif (
            not track.id and track.hits > 1 and track.evidence >= CONFIRMING_EVIDENCE and _stands_alone(track)
        ):
            counters[1] += 1
            track.id = counters[1]


@kernel
def _stands_alone(track: np.record) -> bool:
    return track.riding <= RIDER_SHARE * track.hits and track.echoes <= ECHO_SHARE * track.hits


@kernel
def shown(tracks: np.ndarray) -> np.ndarray:
    """The places of the confirmed tracks that are in view, and are objects in their own right."""
    wanted = np.empty(len(tracks), np.bool_)
    for place in range(len(tracks)):
        wanted[place] = tracks[place].id > 0 and tracks[place].box >= 0 and _stands_alone(tracks[place])
    return np.flatnonzero(wanted)


@kernel
def _drop_ended(tracks: np.ndarray, motions: np.ndarray, votes: np.ndarray, count: int) -> int:
    kept = 0
    for place in range(count):
        if not tracks[place].ended:
            if kept < place:
                tracks[kept], motions[kept], votes[kept] = tracks[place], motions[place], votes[place]
            kept += 1
    return kept
