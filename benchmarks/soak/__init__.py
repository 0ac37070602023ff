"""Four RTSP cameras for half an hour, with one fault after another."""
