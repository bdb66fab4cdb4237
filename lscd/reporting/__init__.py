"""Running the notebooks, and the figures and pages that come of them."""
