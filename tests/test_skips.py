import os
import subprocess
import sys
from pathlib import Path

import pytest

SETTINGS = Path(__file__).parents[1] / "pyproject.toml"
SKIPPING = {
    "test_marked.py": "@pytest.mark.skipif(True, reason='latex: missing')\ndef test(): pass",
    "test_called.py": "def test(): pytest.skip('models: offline')",
    "test_whole_file.py": "pytest.skip('nginx: missing', allow_module_level=True)",
}


@pytest.mark.parametrize("allowed", [[], ["latex"], ["latex", "models", "nginx"]])
def test_only_the_skips_that_were_asked_for_pass(allowed, tmp_path):
    for name, code in SKIPPING.items():
        (tmp_path / name).write_text(f"import pytest\n{code}\n", encoding="utf-8")
    options = ["-pno:cacheprovider", "--continue-on-collection-errors", f"--allow-skip={','.join(allowed)}"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-c", SETTINGS, "--rootdir", tmp_path, *options, tmp_path],
        env=os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        cwd=SETTINGS.parent,
        capture_output=True,
        encoding="utf-8",
    )
    refused = [name for name in ("latex", "models", "nginx") if name not in allowed]
    assert done.returncode == bool(refused), done.stdout + done.stderr
    assert all(f"scripts/test --allow-skip={name}" in done.stdout for name in refused)
    assert not allowed or f" {len(allowed)} skipped" in done.stdout
