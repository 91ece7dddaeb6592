"""Who may log in: the invitation, a visitor's key, and the limits on connections."""

import asyncio
import logging
from collections import defaultdict
from hmac import compare_digest
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NoReturn

import asyncssh

from app.server.session import Session
from app.server.visitors import FULL, Visitors
from app.session.accounts import limits
from app.session.accounts.limits import RateLimiter

_UNINVITED = "That invitation isn't right. Ask the host for the whole ssh command."
_FAILED_OFTEN = "Too many wrong invitations have come from your address. Try again in a minute."
_TOO_OFTEN = "Your address has connected too often. Try again in a minute."
_CROWDED = f"Your address has {limits.MOST_FROM_AN_ADDRESS} connections here already."

_SECONDS_WITHOUT_A_SESSION = 30
_SECONDS_TO_HANG_UP = 1  # for clients to read their farewells, when the server stops
_BITS_OF_A_HOUSEHOLD = 64  # in IPv6, one household has all the addresses with such a prefix
_LOOPBACK = "loopback"
"""All who come through a tunnel seem to be here, so one of them can't shut this address out."""

_log = logging.getLogger(__name__)


class LoginPolicy:
    """Decides who may log in, and keeps the connections of those who have."""

    def __init__(self, invitation: str | None) -> None:
        """Demand an invitation as the user's name, or with None let anybody in."""
        self._invitation = invitation
        self.connections: set[Connection] = set()
        self._logins = defaultdict[str, RateLimiter](lambda: RateLimiter(limits.LOGINS))
        self._failures = defaultdict[str, RateLimiter](lambda: RateLimiter(limits.FAILED_LOGINS))

    def objection_to_invitation(self, address: str, username: str) -> str:
        """Return why somebody at an address may not log in with this name, or "" if they may."""
        if self._invitation is None:
            return ""
        is_invited = compare_digest(username.encode(), self._invitation.encode())
        is_locked_out = self._failures[address].left < 1
        if is_invited and (address == _LOOPBACK or not is_locked_out):
            return ""
        if is_locked_out:
            return _FAILED_OFTEN
        self._failures[address].take()
        _log.info("A wrong invitation came from %s", address)
        return _UNINVITED

    def objection_to_connection(self, new: "Connection") -> str:
        """Return why there is no room for one more connection, or "" if there is."""
        is_remote = new.address != _LOOPBACK
        if is_remote and not self._logins[new.address].take():
            return _TOO_OFTEN
        others = set(self.connections)
        # A connection that has dropped unnoticed mustn't keep its own visitor out.
        with_same_key = [other for other in others if new.key and other.key == new.key]
        if len(with_same_key) == 1:
            others.remove(with_same_key[0])
        if len(others) >= limits.MOST_VISITORS:
            return FULL
        from_same_address = [other for other in others if other.address == new.address]
        if is_remote and len(from_same_address) >= limits.MOST_FROM_AN_ADDRESS:
            return _CROWDED
        return ""

    def forget_quiet_addresses(self) -> None:
        for allowances in (self._logins, self._failures):
            for address, allowance in list(allowances.items()):
                if allowance.is_full:
                    del allowances[address]

    async def close_connections(self) -> None:
        """Give the clients a moment to hang up, and then drop those that haven't."""
        closings = [asyncio.create_task(each.wait_closed()) for each in self.connections]
        if closings:
            await asyncio.wait(closings, timeout=_SECONDS_TO_HANG_UP)
        for connection in list(self.connections):
            connection.abort()


class Connection(asyncssh.SSHServer):
    """One client, who may have one session. asyncssh refuses whatever isn't granted here."""

    def __init__(self, policy: LoginPolicy, visitors: Visitors) -> None:
        self._policy = policy
        self._visitors = visitors
        self.key: str | None = None
        """Its fingerprint, which is proved to be theirs only once the login is complete."""
        self._has_had_session = False
        self._closing_timer: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = _counted_address(conn.get_extra_info("peername"))

    def connection_lost(self, exc: Exception | None) -> None:
        self._policy.connections.discard(self)
        self._close_after(None)

    def abort(self) -> None:
        self._connection.abort()

    async def wait_closed(self) -> None:
        await self._connection.wait_closed()

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        # A client may ask about a key that it doesn't hold, and then log in some other way. So
        # every way sets this, and the last to have done so is the one that succeeded.
        self.key = key.get_fingerprint()
        self._require_invitation(username)
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Let in as a guest, with no questions, a client that has no key to offer."""
        self.key = None
        self._require_invitation(username)
        return True

    def _require_invitation(self, username: str) -> None:
        if objection := self._policy.objection_to_invitation(self.address, username):
            raise asyncssh.PermissionDenied(objection)

    def auth_completed(self) -> None:
        if objection := self._policy.objection_to_connection(self):
            self._connection.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, objection)
        else:
            self._policy.connections.add(self)
            self._close_after(_SECONDS_WITHOUT_A_SESSION)

    def connection_requested(self, *_: object) -> NoReturn:
        raise asyncssh.ChannelOpenError(
            asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, "This is a game, with no forwarding."
        )

    def session_requested(self) -> Session | bool:
        if self._has_had_session or self not in self._policy.connections:
            return False
        self._has_had_session = True
        return Session(self._visitors, self.key, self._close_after)

    def _close_after(self, seconds: float | None) -> None:
        """Drop the connection in so many seconds or, with None, cancel that."""
        if self._closing_timer:
            self._closing_timer.cancel()
        if seconds is not None and self in self._policy.connections:
            self._closing_timer = asyncio.get_running_loop().call_later(seconds, self.abort)


def _counted_address(peer: tuple[str, int] | None) -> str:
    """Return the address or the network that a client's connections are counted against."""
    host = peer[0] if peer else "0.0.0.0"
    without_zone, _, _ = host.partition("%")
    address = ip_address(without_zone)
    if isinstance(address, IPv6Address) and address.ipv4_mapped:
        address = address.ipv4_mapped
    if address.is_loopback:
        return _LOOPBACK
    if isinstance(address, IPv6Address):
        return str(ip_network((address, _BITS_OF_A_HOUSEHOLD), strict=False))
    return str(address)
