"""Who may upload."""

import re

from starlette.datastructures import Headers
from starlette.types import Scope

from ..settings import Settings, words

LOOPBACK = re.compile(r"(?:\w+://)?(?:localhost|(?:::ffff:)?127(?:\.\d+){3}|::1|\[::1\])(?::\d+)?")
OF_A_PROXY = re.compile(r"forwarded|via|x-forwarded-.*|x-real-ip")


def is_from_this_computer(scope: Scope, settings: Settings) -> bool:
    """A proxy on this computer connects from it too, so any sign of one counts against."""
    headers = Headers(scope=scope)
    client, _ = scope.get("client") or ("", 0)
    places = (client, headers.get("host", ""), headers.get("origin", "localhost"))
    proxied = (
        settings.public_url
        or settings.root_path
        or any(map(OF_A_PROXY.fullmatch, headers))
        or scope["http_version"] == "1.0"  # What nginx speaks where nothing has been set.
    )
    return all(map(LOOPBACK.fullmatch, places)) and not proxied


def may_upload(headers: Headers, settings: Settings) -> bool:
    """Which pages may. Any site can make a visitor's browser post a form, CORS or not."""
    origin = headers.get("origin", "").lower()
    allowed = words(settings.upload_origins.lower())
    if settings.public_url:
        allowed.append("/".join(settings.public_url.lower().split("/")[:3]))
    if "*" in allowed or origin in allowed:
        return True
    # The browser's own word, which no proxy changes. It is sent only to HTTPS and to localhost.
    if site := headers.get("sec-fetch-site"):
        return site in ("same-origin", "none")
    if not origin:  # A program, not a page.
        return True
    # For plain HTTP behind a proxy that hides the host. Another site's page could add this
    # header only with the CORS middleware's leave, and that allows no such header.
    if headers.get("x-requested-with") == "neurontrace":
        return True
    forwarded = headers.get("x-forwarded-host", "").split(",")[0]
    hosts = {host.strip().lower() for host in (headers.get("host"), forwarded) if host}
    return origin.partition("://")[2] in hosts
