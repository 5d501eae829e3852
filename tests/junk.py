"""Strategies that damage valid JSON in one place, which reaches deeper than random JSON does."""

import copy

from hypothesis import strategies as st

_WORDS = ["blue", "GREY", "black", "roll", "match", "insert", "A", "winner", "", "1", "²", "\ud800"]
_LEAVES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(-3, 20),
    st.sampled_from([10**30, 10**400, *_WORDS]),
    st.floats(),
    st.text(max_size=8),
)
JUNK = st.recursive(
    _LEAVES,
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(_WORDS), inner, max_size=3)
    ),
    max_leaves=5,
)


@st.composite
def damaged(draw, valid):
    holder = [copy.deepcopy(valid)]
    parent, key = holder, 0
    while isinstance(parent[key], dict | list) and parent[key] and draw(st.integers(0, 5)):
        parent = parent[key]
        key = draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
    if parent is not holder and not draw(st.integers(0, 4)):
        del parent[key]
    else:
        parent[key] = draw(JUNK)
    return holder[0]
