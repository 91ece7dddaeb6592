"""Discord's JSON, with the fields that discord.py insists on."""

TOKEN = "made.up.token"
BOT = 1
APPLICATION = 2
HOME_SERVER = 10
OTHER_SERVER = 20


def user(id, name="Wordgames"):
    named = {"username": f"user{id}", "global_name": name, "discriminator": "0"}
    return {"id": str(id), "avatar": None, "bot": id == BOT, **named}


def application():
    return {
        "id": str(APPLICATION),
        "name": "Wordgames",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "verify_key": "",
        "owner": user(3),
    }


def gateway(url):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": url, "shards": 1, "session_start_limit": limit}


def ready(url):
    return {
        "user": user(BOT),
        "session_id": "session",
        "resume_gateway_url": url,
        "shard": [0, 1],
        "guilds": [
            {"id": str(server), "unavailable": True} for server in (HOME_SERVER, OTHER_SERVER)
        ],
    }


def message(id, channel, author, text, name="Wordgames", server=None, mentions=()):
    return {
        "id": str(id),
        "channel_id": str(channel),
        "type": 0,
        "content": text,
        "author": user(author, name),
        "mentions": [user(each) for each in mentions],
        **({"guild_id": str(server)} if server else {}),
    }


def interaction(id, kind, data, person):
    who = user(person.id, person.name)
    if person.server:
        member = {"user": who, "roles": [], "flags": 0}
        place = {"guild_id": str(person.server), "member": member}
        channel = {"type": 0, "name": "general", "position": 0}
    else:
        place = {"user": who}
        channel = {"type": 1}
    return {
        "id": str(id),
        "type": kind,
        "token": f"token{id}",
        "version": 1,
        "data": data,
        "application_id": str(APPLICATION),
        "attachment_size_limit": 10 << 20,
        "channel": {"id": str(person.channel), **channel},
        **place,
    }
