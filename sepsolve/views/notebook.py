"""How objects show themselves in Jupyter."""


def bundle(thing: object) -> dict[str, str]:
    return {"text/plain": repr(thing)}
