"""Pictures in notebooks: the one place that reaches down to a later layer."""


class Pictured:
    """A value that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        from ambiguity.render.picture import notebook_svg

        return notebook_svg(self)
