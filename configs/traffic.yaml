# Counts a rendered junction. For your own camera, change the source and the lines, then run `pipeline check`.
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

stages:
  - decode
  - preprocess
  - detector: {model: traffic-nano}
  - nms
  - tracker
  - count
  - jsonl
  - video
