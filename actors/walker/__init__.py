"""A four-legged walker: its dimensions, gait, fall and the cable that trips it."""
