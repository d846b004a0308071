from ddi_core.similarity.roles import Link, pair_features


def test_matches_are_counted_once_for_each_protein_and_direction():
    inhibitor = [
        Link("CYP3A4", "enzyme", "inhibitor"),
        Link("CYP3A4", "enzyme", "inhibitor", "strong", own=True),
        Link("ABCB1", "transporter", "inhibitor"),
        Link("CYP3A4", "enzyme", "substrate"),
    ]
    substrate = [Link("CYP3A4", "enzyme", "substrate"), Link("ABCB1", "transporter", "substrate")]
    inducer = [Link("CYP3A4", "enzyme", "inducer"), Link("ABCB1", "target", "inhibitor")]
    features = pair_features([inhibitor, substrate, inducer, []])
    assert features["inhibition"].tolist() == [[0, 2, 0, 0], [2, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]]
    assert features["induction"].tolist() == [[0, 0, 1, 0], [0, 0, 1, 0], [1, 1, 0, 0], [0, 0, 0, 0]]
