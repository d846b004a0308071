from ddi_core.sources.catalogue import library_sources


def test_every_publisher_has_its_release_and_licence(visit, library):
    text = visit("sources").text
    for source in library_sources():
        assert source.publisher in text
        assert f"{source.release} {source.licence} {'Used' if library.is_full else 'Absent'}" in text


def test_coverage_shows_absent_similarities_and_what_was_not_joined(visit, library):
    text = visit("sources", tab="Coverage").text
    assert ("not on the label absent" in text) != library.is_full
    assert ("matched no drug of the library" in text) == library.is_full


def test_limits_say_what_silence_means(visit):
    assert "does not show the pair to be free of risk" in visit("sources", tab="Limits").text
