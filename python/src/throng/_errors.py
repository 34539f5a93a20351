"""The exceptions. Each message names the cause and the mend."""


class ThrongError(Exception):
    """Anything that an engine refuses."""


class InvalidError(ThrongError, ValueError):
    """A bad value, shape or file."""


class NotFoundError(ThrongError, LookupError):
    """No such particle, goal, kind, graph, waypoint, edge or wall."""


class LimitError(ThrongError):
    """More of something than an engine holds."""


class NotSetUpError(ThrongError):
    """The call needs graphs, a course or a setting first."""


class ClosedError(ThrongError):
    """The engine was closed."""


class SceneWarning(UserWarning):
    """A scene has keys or data that have no effect, or that look like a slip."""
