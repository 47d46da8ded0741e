"""Table 3 of the Hindi paper: which parts of speech to recommend after which."""

_NOUNS = frozenset({"NN", "NNP"})
_RECOMMENDED = {
    "JJ": _NOUNS,
    "PRP": _NOUNS,
    **dict.fromkeys(_NOUNS, _NOUNS | {"PSP", "VM"}),
    "VM": frozenset({"VAUX"}),
}


def recommends(original: str, tag: str) -> bool:
    return tag in _RECOMMENDED.get(original, ())
