"""Who may come in: the invitation, a visitor's key, and the limits on connections."""

import asyncio
import logging
from collections import defaultdict
from hmac import compare_digest
from ipaddress import ip_address, ip_network
from typing import NoReturn

import asyncssh

from app.server.session import Session
from app.server.stays import FULL, Stays
from app.session.accounts import limits
from app.session.accounts.limits import RateLimiter

_UNINVITED = "That invitation isn't right. Ask the host for the whole ssh command."
_FAILED_OFTEN = "Too many wrong invitations have come from your address. Try again in a minute."
_TOO_OFTEN = "Your address has connected too often. Try again in a minute."
_CROWDED = f"Your address has {limits.MOST_FROM_AN_ADDRESS} connections here already."
_LINGERING = 30  # seconds that a connection may stay without a session
_LOOPBACK = "loopback"
"""All who come through a tunnel seem to be here, so one of them can't shut this address out."""

_log = logging.getLogger(__name__)


class Door:
    """What all connections share."""

    def __init__(self, invitation: str | None, stays: Stays) -> None:
        """Without an invitation, anybody may come."""
        self._invitation, self.stays = invitation, stays
        self.inside: set[Connection] = set()
        self._logins = defaultdict[str, RateLimiter](lambda: RateLimiter(limits.LOGINS))
        self._failures = defaultdict[str, RateLimiter](lambda: RateLimiter(limits.FAILED_LOGINS))

    def objection(self, address: str, username: str) -> str:
        """To somebody's logging in, if there is one."""
        if self._invitation is None:
            return ""
        invited = compare_digest(username.encode(), self._invitation.encode())
        locked_out = self._failures[address].left < 1
        if invited and (address == _LOOPBACK or not locked_out):
            return ""
        if locked_out:
            return _FAILED_OFTEN
        self._failures[address].take()
        _log.info("A wrong invitation came from %s", address)
        return _UNINVITED

    def crowding(self, new: "Connection") -> str:
        """Why there is no room for them, if there isn't."""
        if new.address != _LOOPBACK and not self._logins[new.address].take():
            return _TOO_OFTEN
        # A connection that has dropped unnoticed mustn't keep its own visitor out.
        own = {old for old in self.inside if new.key and old.key == new.key}
        others = self.inside - own if len(own) == 1 else self.inside
        if len(others) >= limits.MOST_VISITORS:
            return FULL
        near = sum(other.address == new.address != _LOOPBACK for other in others)
        return _CROWDED if near >= limits.MOST_FROM_AN_ADDRESS else ""

    async def close(self) -> None:
        """Once each has had a moment to take its farewell."""
        for _ in range(20):
            if self.inside:
                await asyncio.sleep(0.05)
        for connection in [*self.inside]:
            connection.abort()

    def tidy(self) -> None:
        for table in self._logins, self._failures:
            for address in [address for address, allowance in table.items() if allowance.is_full]:
                del table[address]


class Connection(asyncssh.SSHServer):
    """It has one session at most. Whatever isn't granted here, asyncssh refuses."""

    def __init__(self, door: Door) -> None:
        self._door = door
        self.key: str | None = None
        """Its fingerprint, which is proved to be theirs only once the login is complete."""
        self._session: Session | None = None
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = _network(conn.get_extra_info("peername"))

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.inside.discard(self)
        self._close_in(None)

    def abort(self) -> None:
        self._connection.abort()

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # A client may ask about a key that it doesn't hold, and then log in some other way. So
        # every way sets this, and the last to have done so is the one that succeeded.
        self.key = key.get_fingerprint()
        return self._invited(username)

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A client tries this when it has no key. It is asked nothing, and becomes a guest."""
        self.key = None
        return self._invited(username)

    def _invited(self, username: str) -> bool:
        if objection := self._door.objection(self.address, username):
            raise asyncssh.PermissionDenied(objection)
        return True

    def auth_completed(self) -> None:
        if objection := self._door.crowding(self):
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, objection)
        else:
            self._door.inside.add(self)
            self._close_in(_LINGERING)

    def connection_requested(self, *_: object) -> NoReturn:
        raise asyncssh.ChannelOpenError(
            asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "This is a game, with no forwarding."
        )

    def session_requested(self) -> Session | bool:
        if self._session or self not in self._door.inside:
            return False
        self._session = Session(self._door.stays, self.key, self._close_in)
        return self._session

    def _close_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        if seconds is not None and self in self._door.inside:
            self._timer = asyncio.get_running_loop().call_later(seconds, self.abort)


def _network(peer: tuple[str, int] | None) -> str:
    """What counts as one address. In IPv6, one household has a whole /64."""
    address = ip_address(peer[0].partition("%")[0] if peer else "0.0.0.0")
    address = getattr(address, "ipv4_mapped", None) or address
    if address.is_loopback:
        return _LOOPBACK
    return str(address if address.version == 4 else ip_network((address, 64), strict=False))
