"""The program that a worker process runs."""

import gc
import sys
from importlib.util import find_spec, module_from_spec

if __name__ == "__main__":
    gc.set_threshold(50_000)  # much of the start would go on collecting garbage among the modules being loaded
    # Skip checker/__init__.py: a worker needs none of its imports, and they would double the time to start.
    package = find_spec("checker")
    assert package
    sys.modules["checker"] = module_from_spec(package)

    from checker.vision.worker.answering import main

    main()
