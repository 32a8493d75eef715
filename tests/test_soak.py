import soak


def test_a_sample_of_the_soak():
    kinds = soak.soak(150)
    assert {*soak.CLASSES, "sigma-separation", "like", "only", "plain", "identities"} <= set(kinds)


def test_identities():
    for seed in range(1, 11):
        soak.identities(seed)
