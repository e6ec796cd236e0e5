"""The models by name. Each is a module with `estimate(view) -> Estimate`, imported only when it is run."""

from forecast.errors import HindsightError, suggest

DEFAULT_MODEL = "hindsight"
BASELINES = ("poll-average", "last-result")
MODELS = (DEFAULT_MODEL, *BASELINES)


def model_module(name: str) -> str:
    if name not in MODELS:
        raise HindsightError(f"'{name}' is not a model. {suggest(name, MODELS)}")
    return f"{__name__}.{name.replace('-', '_')}"
