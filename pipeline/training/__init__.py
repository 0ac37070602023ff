"""The commands that make and score weights. Only they and `pipeline.adapting` import `models.trainer`."""
