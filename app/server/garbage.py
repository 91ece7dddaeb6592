"""Collecting garbage stops every visitor, so the server chooses when to do it."""

import asyncio
import gc
import sys

_OFTEN = 0.25  # seconds
_GROWTH = 1.25
_NEVER = 1 << 30


async def keep_collecting() -> None:
    """The young objects often, while they are few, and all only when memory has grown.

    Python's own rule counts every painted line that lives for a while, although nearly all of
    them are freed without its help, and so would stop everybody every few seconds.
    """
    gc.freeze()  # so that no collection has to go through the libraries
    gc.set_threshold(10_000, 1, _NEVER)
    gc.enable()
    after_the_last = sys.getallocatedblocks()
    while True:
        await asyncio.sleep(_OFTEN)
        gc.collect(1)
        if sys.getallocatedblocks() > after_the_last * _GROWTH:
            gc.collect()
            after_the_last = sys.getallocatedblocks()
