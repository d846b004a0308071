import numpy as np
import pytest

from ddi_core.models.kinds import KindModel, likeliest

SENTENCES = ["{first} raises {second}.", "The risk or severity of bleeding rises with {first} and {second}."]
RAISES, BLEEDING = 0, 1
FORWARD, BACKWARD = 0, 1
# Drugs 0 and 1 are alike, as are 2 and 3. Drug 4 is like none.
INFLUENCE = np.eye(5) + 0.3 * np.eye(5)[[1, 0, 3, 2, 4]]


def model(*records):
    return KindModel(np.array(records), SENTENCES, INFLUENCE)


def test_a_type_travels_to_a_similar_drug_in_the_right_direction():
    kinds = model((0, 2, RAISES))
    assert likeliest(kinds.shares(1, 2), 3) == [(FORWARD, RAISES)]
    assert likeliest(kinds.shares(2, 1), 3) == [(BACKWARD, RAISES)]


def test_an_undirected_type_is_one_answer_whichever_way_it_was_recorded():
    kinds = model((0, 2, BLEEDING), (3, 1, BLEEDING))
    assert kinds.shares(1, 2).tolist() == kinds.shares(2, 1).tolist() == [[0, 1], [0, 0]]


def test_a_record_of_one_of_the_drugs_outweighs_one_between_neighbours():
    shares = model((0, 2, RAISES), (0, 3, BLEEDING)).shares(1, 2)
    assert shares[FORWARD].tolist() == pytest.approx([0.95, 0.05])


@pytest.mark.parametrize("own", [(1, 2, BLEEDING), (2, 1, RAISES)])
def test_a_pairs_own_record_changes_nothing(own):
    np.testing.assert_array_equal(model((0, 2, RAISES), own).shares(1, 2), model((0, 2, RAISES)).shares(1, 2))


def test_a_new_drugs_records_are_all_hidden():
    kinds = model((0, 2, RAISES), (1, 3, BLEEDING))
    assert likeliest(kinds.shares(1, 2, new=[1]), 3) == [(FORWARD, RAISES)]


def test_with_no_record_in_reach_there_is_no_answer():
    assert likeliest(model((0, 2, RAISES)).shares(4, 2), 3) == []


def test_the_recorded_kinds_keep_their_direction():
    assert model((2, 0, RAISES), (2, 0, BLEEDING)).recorded(0, 2).tolist() == [[False, True], [True, False]]
