"""Exports takes as files for other tools: images, video, audio, subtitles and an editorial timeline."""
