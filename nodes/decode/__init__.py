"""Turns files, cameras and folders of images into frames."""
