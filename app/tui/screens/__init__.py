"""The screens. The app imports each when it is first wanted, for the first frame's sake."""

from importlib import import_module


def load_all() -> None:
    """Import every screen now, so that none of a server's visitors has to wait for that."""
    from pkgutil import iter_modules

    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
