"""The built-in stages, in the order that data flows: decode, preprocess, detector, nms, tracker, analytics, sinks."""
