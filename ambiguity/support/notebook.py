"""Pictures in notebooks."""


class Pictured:
    """A value that a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        from ambiguity.render.notebook import svg_of

        return svg_of(self)
