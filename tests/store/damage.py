"""The ways in which a file goes bad, for property tests."""

from hypothesis import strategies as st

_RUBBISH = st.binary(max_size=4) | st.text("0123456789:-#\n AHT²٣", max_size=6).map(str.encode)


@st.composite
def damaged(draw, data):
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(data)))
        rubbish = draw(_RUBBISH)
        lost = draw(st.sampled_from([len(rubbish), len(rubbish), 0, 1, 20, len(data)]))
        data = data[:at] + rubbish + data[at + lost :]
    return data
