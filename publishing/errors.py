"""The one kind of failure that the command line reports without a traceback."""


class BuildError(Exception):
    """Something that the person building can put right. Its message is complete."""
