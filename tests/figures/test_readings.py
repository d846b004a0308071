import pytest

from ddi_core.figures import readings


def rows(**figures):
    return [
        {"model": name.replace("_", " "), "AUPR": value, "positives": 0.1} for name, value in figures.items()
    ]


@pytest.mark.parametrize(
    ("sentence", "says"),
    [
        (readings.accuracy(rows(Partner_counts=0.5, XGBoost=0.4, Ensemble=0.9)), "**Ensemble** does best"),
        (readings.accuracy(rows(Partner_counts=0.5, XGBoost=0.4, Ensemble=0.9)), "beats 1 of the models"),
        (readings.accuracy(rows(Partner_counts=0.5, Ensemble=0.4)), "No model beats"),
        (
            readings.roc({"false_positive_rate": [0, 0.1, 1], "true_positive_rate": [0, 0.8, 1]}),
            "finds 40.0%",
        ),
        (
            readings.precision_recall({"recall": [0, 0.8, 1], "precision": [1, 0.9, 0.1]}),
            "50.0% of its flags",
        ),
        (readings.decision({"cutoff": 0.4, "precision": 0.9, "recall": 0.75}), "misses 25.0%"),
        (readings.f1({"cutoff": [0.1, 0.2, 0.3], "f1": [0.5, 0.8, 0.79]}, 0.2), "from 0.200 to 0.300"),
        (readings.calibration({"A": {"error": 0.01}, "New drugs": {"error": 0.03}}), "new drugs: 3.0"),
        (readings.shares({"a": 0.5, "b": 0.5}, "It"), "about equally"),
        (readings.shares({"a": 0.0, "b": 1.0}, "It"), "**b** (100%), and hardly at all on 1 of the 2"),
        (readings.worth({"a": -0.01, "b": 0.0}), "Any one source can be left out"),
        (readings.worth({"a": -0.01, "b": 0.02}), "**b** costs most"),
        (
            readings.correlations("abc", [[1, 0.1, -0.9], [0.1, 1, 0.2], [-0.9, 0.2, 1]]),
            "**a** and **c** (r = -0.90)",
        ),
    ],
)
def test_a_sentence_follows_from_its_numbers(sentence, says):
    assert says in sentence
