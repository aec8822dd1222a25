"""Whether Slurm or torchrun has started this process as one rank of a run. Imports no torch."""

import os


def started_by() -> str | None:
    """Either "torchrun" or "slurm", or None where this process must start any other ranks itself."""
    if "TORCHELASTIC_RUN_ID" in os.environ:
        return "torchrun"
    # A batch script has SLURM_NTASKS too, but only what srun starts belongs to a step.
    in_step = int(os.environ.get("SLURM_STEP_NUM_TASKS", 1)) > 1
    return "slurm" if in_step else None


def is_first_rank() -> bool:
    variable = {"torchrun": "RANK", "slurm": "SLURM_PROCID", None: "LOCAL_RANK"}[started_by()]
    return os.environ.get(variable, "0") == "0"
