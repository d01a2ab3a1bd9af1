"""The secret key that is made on first run."""

import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def secret_key(folder: Path) -> str:
    """Commands that store nothing must work with no data folder; `serve` says if it is unusable."""
    path, fresh = folder / "secret-key", secrets.token_urlsafe(50)
    with suppress(OSError):
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(fresh)
            Path(draft.name).replace(path)  # Whole or not at all, even on a full disk.
        return path.read_text().strip() or fresh
    return fresh
