"""Keeps discord.py on this machine. As a program: `wordgames-tui`, on the mock at a port."""

import sys
from importlib.util import find_spec

HOST = "127.0.0.1"


def _refuse_other_hosts(event, arguments):
    if event in ("socket.connect", "socket.sendto"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else HOST
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    if host != HOST:
        raise RuntimeError(f"A test tried to reach {host!r}")


sys.addaudithook(_refuse_other_hosts)


def point_at(port):
    import discord
    import yarl

    discord.http.Route.BASE = f"http://{HOST}:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")


def main():
    from app.__main__ import main

    port = sys.argv.pop(1)
    if find_spec("discord"):
        point_at(port)
    main()


if __name__ == "__main__":
    main()
