"""The sinks that tell other programs: `mqtt`, `webhook` and `zmq`."""
