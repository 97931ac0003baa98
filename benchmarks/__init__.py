"""thematicfit beside the alternatives, as ratios within one run. See docs/method/performance.md."""
