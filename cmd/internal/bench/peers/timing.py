"""The line that a peer prints when it times itself, so that its start and imports do not count."""

import json
import time
from collections.abc import Callable


def report(work: Callable[[], object]) -> None:
    """Time the work, and pass on its result if that is a number to compare with Ballpark's."""
    start = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    print(json.dumps({"seconds": seconds, "result": result if isinstance(result, int | float) else 0}))
