"""The commands that make and score weights. Nothing else imports `models.trainer`."""
