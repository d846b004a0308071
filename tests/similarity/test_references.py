"""Our similarities against the matrices that Zhang published."""

import numpy as np
import pandas as pd

from ddi_core.similarity.fingerprints import parse, pubchem_bits
from ddi_core.similarity.measures import tanimoto
from ddi_core.similarity.profile import Profile
from ddi_core.sources.drugbank import read_entries
from ddi_core.sources.pubchem import compound_id


def test_jaccard_over_sider_2_gives_the_published_label_similarity(files):
    published = pd.read_csv(files["zhang_label.csv"], index_col=0)
    effects = pd.read_csv(files["sider2_side_effects.tsv.gz"], sep="\t", header=None, dtype=str)
    terms = effects[2].groupby(effects[0].map(compound_id)).agg(set)
    profile = Profile.of([terms[compound_id(code)] for code in published.index])
    np.testing.assert_allclose(tanimoto(profile.matrix), published, atol=1e-4)


def test_fingerprints_agree_with_another_toolkits(files):
    published = pd.read_csv(files["zhang_fingerprints.csv"], index_col=0)
    smiles = {entry.name: entry.smiles for entry in read_entries(files).values() if entry.smiles}
    published = published[published.index.isin(smiles)].iloc[::3]
    ours, theirs = pubchem_bits([parse(smiles[name]) for name in published.index]), published.to_numpy(bool)
    assert len(ours) > 250
    assert (ours == theirs).mean() > 0.97
    assert np.corrcoef(tanimoto(ours).ravel(), tanimoto(theirs).ravel())[0, 1] > 0.95
