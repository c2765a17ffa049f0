"""Characters in a user's text that would steer a terminal, or reorder the text around them."""
import re

DIRECTION_CONTROLS = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]|" + DIRECTION_CONTROLS.pattern)


def escaped(message: str) -> str:
    return CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), message)
