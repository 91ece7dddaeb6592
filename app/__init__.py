"""The wordgames-tui program. Its public interface is the command line; libraries use `core`."""

__version__ = "0.3.0"
__all__ = ["__version__"]
