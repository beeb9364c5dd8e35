"""Prints the expected values of TestAgreesWithSciPy: python scipy_reference.py"""

import numpy as np
from numpy.typing import NDArray
from scipy import stats


def sample(n: int, step: int, modulus: int) -> NDArray[np.float64]:
    return (np.arange(1, n + 1) ** 2 * step % modulus).astype(np.float64)


for n in (3, 4, 5, 6, 8, 60, 400):
    a, b, c = sample(n, 7, 31), sample(n, 5, 23), sample(n, 3, 29)
    method = stats.PermutationMethod(n_resamples=np.inf) if n <= 8 else "asymptotic"
    values = (
        stats.shapiro(a).pvalue,
        stats.ttest_rel(a, b).pvalue,
        stats.wilcoxon(a[a != b], b[a != b], method=method).pvalue,
        stats.mannwhitneyu(a, b, use_continuity=False, method=method).pvalue,
        stats.friedmanchisquare(a, b, c).pvalue,
    )
    print(f"{{{n}, {', '.join(f'{v:.7g}' for v in values)}}},")
