"""Install a program from conda-forge into a cache that all homes share."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from thematicfit.errors import ThematicFitError
from thematicfit.progress import progress

_COMPLETE = ".complete"


def cache_folder() -> Path:
    if os.name == "posix" and os.geteuid() == 0:
        # Root's server runs as another user, who cannot run programs from root's home.
        return Path("/var/cache/thematicfit")

    from platformdirs import user_cache_path

    return user_cache_path("thematicfit", appauthor=False)


def installed(package: str, major: int) -> Path | None:
    """The package's bin folder, if an install ran to its end."""
    prefix = cache_folder() / f"{package}-{major}"
    return prefix / "bin" if (prefix / _COMPLETE).exists() else None


def install(package: str, major: int) -> Path:
    """The package's bin folder, downloading it on first use."""
    if found := installed(package, major):
        return found

    from filelock import FileLock

    cache = cache_folder()
    prefix = cache / f"{package}-{major}"
    if not cache.exists():
        cache.mkdir(parents=True, exist_ok=True)
        cache.chmod(0o755)
    with FileLock(cache / "install.lock"):
        if not installed(package, major):
            # Packages have their prefix written into them, so they cannot be moved in when done.
            shutil.rmtree(prefix, ignore_errors=True)
            with progress(f"Installing {package} {major} from conda-forge"):
                _run_installer(f"{package} {major}.*", prefix)
            (prefix / _COMPLETE).touch()
    return prefix / "bin"


def _run_installer(spec: str, prefix: Path) -> None:
    # Its own process has its own umask and event loop, and leaves no threads in a notebook.
    script = Path(__file__).with_name("installer.py")
    done = subprocess.run(
        [sys.executable, "-P", script, spec, prefix], capture_output=True, text=True, umask=0o022
    )
    if done.returncode:
        raise ThematicFitError(
            f"Could not install {spec} from conda-forge: {done.stderr.strip()}\n"
            "Check the network and try again, install it with the system's package manager, "
            "or name a server with --db URL."
        )
