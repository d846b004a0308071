"""A molecule's structure, drawn by RDKit."""

from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D

# By atomic number; -1 is every other element. Black is later replaced by the page's text colour.
COLOURS = {-1: (0, 0, 0), 7: (0.23, 0.51, 0.84), 8: (0.85, 0.3, 0.26), 16: (0.78, 0.58, 0.1)}


def structure_svg(smiles: str) -> str:
    """An inline SVG; blank for a drug with no readable structure."""
    molecule = Chem.MolFromSmiles(smiles)
    if not (molecule and molecule.GetNumAtoms()):
        return ""
    drawer = rdMolDraw2D.MolDraw2DSVG(420, 240)
    drawer.drawOptions().clearBackground = False
    drawer.drawOptions().fixedBondLength = 30
    drawer.drawOptions().setAtomPalette(COLOURS)
    rdMolDraw2D.PrepareAndDrawMolecule(drawer, molecule)
    drawer.FinishDrawing()
    svg = drawer.GetDrawingText()
    return svg[svg.index("<svg") :].replace("#000000", "currentColor")
