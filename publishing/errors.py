"""The one kind of failure that the command line reports without a traceback."""


class BuildError(Exception):
    """A problem that the person building can put right. Its message says all that they need."""
