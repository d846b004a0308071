"""The figures that the papers report, to set beside ours."""

# Demirsoy 2023, on a fifth of its pairs held out.
DEMIRSOY = {
    "Logistic regression": {"accuracy": 0.6864, "F1": 0.7816, "kappa": 0.2641},
    "XGBoost": {"accuracy": 0.7812, "F1": 0.831, "kappa": 0.5508},
    "Neural network": {"kappa": 0.4154},
}
