import shutil

import pytest


@pytest.fixture
def snap_folder(settings, tmp_path):
    for folder in ("games", "pages"):
        shutil.copytree(settings.RULEBOOK_CONTENT / folder, tmp_path / folder)
    settings.RULEBOOK_CONTENT = tmp_path
    return tmp_path / "games" / "snap"
