# Counts a rendered junction. For your own camera, start from `pipeline init SOURCE`.
cameras:
  junction:
    source: ../samples/junction.mp4  # or rtsp://viewer:${CAMERA_PASSWORD}@camera.example/stream1
    size: [1280, 720]  # the picture that the points are drawn on
    lines:
      # Walking along a line from its first point to its last, forward crosses from your left to your right.
      north: {points: [[773, 204], [346, 258]], forward: out, backward: in, classes: &vehicles [car, truck, bus, motorcycle, bicycle]}
      east: {points: [[1044, 432], [773, 204]], forward: out, backward: in, classes: *vehicles}
      south: {points: [[389, 570], [1044, 432]], forward: out, backward: in, classes: *vehicles}
      west: {points: [[346, 258], [389, 570]], forward: out, backward: in, classes: *vehicles}
    legs:
      north: {line: north, inbound: in}
      east: {line: east, inbound: in}
      south: {line: south, inbound: in}
      west: {line: west, inbound: in}
    ground:  # four points of the road, in the picture and on a plan
      pixels: [[389, 570], [1044, 432], [773, 204], [346, 258]]
      metres: [[0, 0], [16.6, 0], [16.6, 16.6], [0, 16.6]]
    queues:  # the first two corners are on the stop line
      north: [[551, 197], [630, 188], [494, 33], [444, 36]]

stages:
  - decode
  - preprocess
  - detector: {model: traffic-nano, region: auto, rate: auto}  # on your own site, try these with `pipeline bench`
  - nms
  - tracker
  - count
  - movements
  - speed
  - queue
  - store
  - jsonl
  - video
