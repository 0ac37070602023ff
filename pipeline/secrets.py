"""Finds the credentials in URLs, and keeps them out of everything that is shown or saved."""

import re
from typing import NamedTuple
from urllib.parse import quote

# A password may hold any character, so it runs to the last @. An http URL such as
# http://host:8080/a@b is the exception: a port and a path, with no credentials.
_LOGIN = re.compile(r"(?!https?://[^:/@]+:\d+/)([a-z][a-z0-9+.-]*://)([^:/?#\[]*):(.*)@([^@]*)", re.I | re.S)
_LOGIN_IN_TEXT = re.compile(r"(://[^\s:/?#\[]*:)\S*@")
# Many cameras take the password in the path or query instead.
_PARAMETER = re.compile(
    r"((?:pass(?:word|wd|phrase)?|pwd?|pas|token|key|secret|auth|sig(?:nature)?)=)[^&\s]+", re.I
)
_URL = re.compile(r"://\S+")

_known: set[str] = set()


class Login(NamedTuple):
    scheme: str  # with its ://
    user: str
    password: str
    address: str


def split_login(url: str) -> Login | None:
    match = _LOGIN.fullmatch(url)
    return Login(*match.groups()) if match else None


def remember(url: str) -> None:
    """Learn this URL's password, so that it is hidden even where it holds spaces."""
    if (login := split_login(url)) and login.password:
        _known.update((login.password, quote(login.password, safe="")))


def redact(text: str) -> str:
    for secret in sorted(_known, key=len, reverse=True):
        text = text.replace(f":{secret}@", ":***@")
    text = _LOGIN_IN_TEXT.sub(r"\1***@", text)
    return _URL.sub(lambda url: _PARAMETER.sub(r"\1***", url.group()), text)
