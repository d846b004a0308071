"""The figures that the papers report, to set beside ours."""

# Demirsoy 2023, on a fifth of its pairs held out.
DEMIRSOY = {
    "Logistic regression": {"accuracy": 0.6864, "F1": 0.7816, "kappa": 0.2641},
    "XGBoost": {"accuracy": 0.7812, "F1": 0.831, "kappa": 0.5508},
    "Neural network": {"kappa": 0.4154},
}

# Zhang 2015, Tables 1 to 3: the mean at each share held out.
ZHANG_SHARES = (0.15, 0.25, 0.5, 0.75, 0.85)
ZHANG_AUROC = {
    "NN-Chemical": (0.6951, 0.6949, 0.6910, 0.6838, 0.6805),
    "NN-LabelSE": (0.7359, 0.7348, 0.7304, 0.7288, 0.7241),
    "NN-OffLabelSE": (0.7557, 0.7500, 0.7436, 0.7397, 0.7390),
    "LP-Chemical": (0.8676, 0.8654, 0.8603, 0.8515, 0.8415),
    "LP-LabelSE": (0.8907, 0.8880, 0.8816, 0.8713, 0.8642),
    "LP-OffLabelSE": (0.9219, 0.9194, 0.9115, 0.8994, 0.8888),
    "LP-AllSim": (0.9258, 0.9233, 0.9156, 0.9033, 0.8921),
}
ZHANG_AUPR = {
    "NN-Chemical": (0.5182, 0.4932, 0.4067, 0.3810, 0.3667),
    "NN-LabelSE": (0.5537, 0.5137, 0.4549, 0.4038, 0.3791),
    "NN-OffLabelSE": (0.5780, 0.5412, 0.4710, 0.4331, 0.3924),
    "LP-Chemical": (0.6128, 0.6026, 0.5876, 0.5545, 0.4726),
    "LP-LabelSE": (0.6567, 0.6481, 0.6066, 0.5826, 0.5323),
    "LP-OffLabelSE": (0.7195, 0.7189, 0.6827, 0.6477, 0.6349),
    "LP-AllSim": (0.7292, 0.7282, 0.7052, 0.6736, 0.6501),
}
ZHANG_WEIGHTS = {
    "chemical": (0.2451, 0.1417, 0.0264, 0.0000, 0.0000),
    "label": (0.3412, 0.3464, 0.3609, 0.3505, 0.2947),
    "offlabel": (0.4137, 0.5119, 0.6127, 0.6495, 0.7055),
}
# The AUROC of each similarity used directly as the score.
ZHANG_SIMILARITY_ALONE = {"chemical": 0.5366, "label": 0.6108, "offlabel": 0.6433}
