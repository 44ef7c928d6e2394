import pytest

from honor_tui.kit.chart import area_chart, column_of, resampled


def test_only_a_certainty_fills_a_column_and_nothing_leaves_a_floor():
    values = [0, 0.25, 0.5, 0.99, 1]
    assert area_chart(values, 5, 2, ascii_only=False) == ["   ▇█", "_▄███"]
    assert area_chart(values, 5, 2, ascii_only=True) == ["   :#", "_:###"]


@pytest.mark.parametrize("count", [1, 2, 7, 30, 31, 100, 901])
def test_a_value_is_shown_in_its_column(count):
    for index in {0, count // 3, count // 2, count - 1}:
        shown = resampled([float(at == index) for at in range(count)], 30)
        assert len(shown) == 30 and shown[column_of(index, count, 30)] > 0
