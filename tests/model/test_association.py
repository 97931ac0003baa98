import numpy as np
import pytest
from click.testing import CliRunner

from tests.spaces.plain import g_squared
from thematicfit.cli.build import build
from thematicfit.corpus.trees.path_patterns import CONTEXTS
from thematicfit.model.association import WEIGHTINGS, loglik
from thematicfit.model.path_values import PATH_VALUES
from thematicfit.model.recipe import BASES


@pytest.mark.parametrize("scale", [0.5, 1, 1e7])
def test_loglik_is_scipys_g_squared(scale):
    tables = np.random.default_rng(0).integers(0, 12, (300, 4)) * scale
    tables[:, 0] += scale
    expected, found = [], []
    for a, b, c, d in tables:
        margins = (a, a + b, a + c)
        expected.append(g_squared(*margins, a + b + c + d))
        found.append(loglik(*np.array(margins)[:, None], a + b + c + d)[0])
    assert 50 < np.count_nonzero(expected) < 250
    assert found == pytest.approx(expected, rel=1e-9)


def test_the_help_names_every_choice():
    words = CliRunner().invoke(build, ["--help"]).output
    assert [n for n in (*WEIGHTINGS, *CONTEXTS, *PATH_VALUES, *BASES) if n not in words] == []
