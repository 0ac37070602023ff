"""SORT, ByteTrack and OC-SORT, with their authors' constants. They step by frames, not by time."""
