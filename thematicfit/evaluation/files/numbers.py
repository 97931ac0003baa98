"""Ratings and measurements as people write them. Unlike counts, they have no thousands marks."""

import numpy as np
import pandas as pd

from thematicfit.evaluation.files.sheets import Sheet

NO_RATING = ("", "na", "n/a", "#n/a", "nan", "null", "none", "-", ".")
NUMBER = r"[-+−]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"


def numbers_of(sheet: Sheet, written: "pd.Series[str]", kind: str = "rating") -> "pd.Series[float]":
    fix = "Write plain numbers, such as 6.5 or 6,5."
    sheet.refuse(written, ~written.str.fullmatch(NUMBER), f"the {kind} {{}} is not a number", fix)
    # 1,250 is a decimal only if another rating, such as 6,5, shows what the comma means.
    comma = written.str.contains(",")
    if written[comma].str.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}").all():
        others = written[~comma].str.contains(r"\.|\d{3}").any()
        sheet.refuse(written, comma & bool(others), "{} may be a decimal or thousands", fix)
    numbers = written.str.replace(",", ".").str.replace("−", "-").astype(float)
    sheet.refuse(written, numbers.abs() == np.inf, f"the {kind} {{}} is too large", fix)
    return numbers
