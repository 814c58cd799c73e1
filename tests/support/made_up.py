"""Secrets that are put together at run time, so that no file holds one."""

import random
import re
import string

LETTERS_AND_DIGITS = string.ascii_letters + string.digits
ALPHABETS = {
    "mixed": (LETTERS_AND_DIGITS, 24),
    "b64": (LETTERS_AND_DIGITS + "+/", 40),
    "url": (LETTERS_AND_DIGITS + "-_", 43),
    "upper": (string.ascii_uppercase + string.digits, 16),
    "word": (string.ascii_lowercase, 17),
    "hex": ("0123456789abcdef", 32),
    "commit": ("0123456789abcdef", 40),
}


def filled(shape, seed=0):
    """Return a line and its secrets: random text for each `<mixed>` or the like, any «weak one», and `hunter`."""
    dice, secrets = random.Random(f"{seed} {shape}"), ["hunter", *re.findall("«(.*?)»", shape)]

    def draw(placeholder):
        alphabet, length = ALPHABETS[placeholder[1]]
        secrets.append("".join(dice.choices(alphabet, k=length)))
        return secrets[-1]

    return re.sub(f"<({'|'.join(ALPHABETS)})>", draw, re.sub("[«»]", "", shape)), secrets


def shows_any(text, secrets):
    return any(secret[:8] in text or secret[-8:] in text for secret in secrets)
