import pytest

from sepsolve import InputError, Models


@pytest.mark.parametrize("graph_class", ["dag", "mag", "admg"])
def test_features_are_found_either_way_round(graph_class):
    summary = Models(graph_class, like="1 -> 3 <- 2; 3 -> 4").summary()
    assert summary.adjacent["3", "1"] == summary.adjacent[1, 3] == "always"
    assert summary.edges["4", "<-", "3"] == summary.edges["3", "->", "4"] == "always"
    assert summary.edges["3", "<->", "1"] == ("never" if graph_class == "dag" else "sometimes")
    assert (summary.ancestors[3, 4], summary.ancestors[4, 3]) == ("always", "never")
    assert summary.marks[1, ">", 3] == "always"


@pytest.mark.parametrize("graph_class", ["dag", "directed"])
def test_a_misspelled_feature_is_no_never(graph_class):
    summary = Models(graph_class, like="a -> b").summary()
    for tally, feature in [
        (summary.adjacent, ("a", "Q")),
        (summary.ancestors, ("Q", "a")),
        (summary.edges, ("a", "=>", "b")),
        (summary.marks, ("a", "x", "b")),
    ]:
        with pytest.raises(InputError, match="unknown"):
            tally[feature]
