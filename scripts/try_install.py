"""Installs from a built wheel and from a git URL, each in a clean environment outside the checkout, and uses it."""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

from websockets.sync.client import connect

_CHECKOUT = Path(__file__).resolve().parents[1]
# No UTF-8 locale, and nothing of the checkout on the path.
_ENVIRONMENT = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONPATH": ""}
_PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")


def _use_commands(bpelab: Path, folder: Path) -> None:
    def run(*arguments: str) -> str:
        return subprocess.check_output([bpelab, *arguments], cwd=folder, env=_ENVIRONMENT, encoding="utf-8")

    assert json.loads(run("train", "classic", "--json", "--save", "run.json"))["total_tokens"] == 28
    assert "学生" in run("train", "chinese")
    assert json.loads(run("encode", "run.json", "lowest", "--json"))["tokens"] == ["low", "est_"]
    (folder / "answer.txt").write_text("e s\n", encoding="utf-8")
    assert json.loads(run("check", "classic", "answer.txt", "--json"))["correct"]
    run("export", "run.json", "--to", "html", "-o", "run.html")
    assert "importmap" in (folder / "run.html").read_text(encoding="utf-8")
    run("worksheet", "--to", "html", "-o", "sheets")
    assert "Round 1" in (folder / "sheets" / "key.html").read_text(encoding="utf-8")


def _use_page(bpelab: Path, folder: Path) -> None:
    command: list[str | Path] = [bpelab, "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, env=_ENVIRONMENT, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            assert server.stdout
            address = re.findall(r"http://(\S+)", server.stdout.readline())[0]
            fetch = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
            for path, expected in (("", "low, lower"), ("styles.css", ".tok"), ("static/js/entries/main.js", "import")):
                assert expected in fetch(f"http://{address}{path}").read().decode()
            with connect(f"ws://{address}socket", proxy=None) as socket:
                # Long enough to go to a worker process.
                text = b"to be or not to be " * 1000
                socket.send(json.dumps({"type": "text", "seq": 1, "size": len(text)}))
                socket.send(text)
                while (message := json.loads(socket.recv(60)))["type"] not in ("summary", "error"):
                    pass
                assert message.get("words") == 4, message
        finally:
            server.terminate()


def _try(requirement: str, folder: Path) -> None:
    venv.create(folder / "environment")
    programs = folder / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.check_call([*_PIP, "--python", folder / "environment", "install", "--no-compile", requirement])
    _use_commands(programs / "bpelab", folder)
    _use_page(programs / "bpelab", folder)


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        subprocess.check_call([*_PIP, "wheel", "--no-deps", "--wheel-dir", folder, _CHECKOUT])
        for kind, requirement in (("wheel", str(next(folder.glob("*.whl")))), ("git", f"git+{_CHECKOUT.as_uri()}")):
            _try(requirement, folder / kind)
            print(f"Installed from {kind}: the commands, presets and page work.", flush=True)


if __name__ == "__main__":
    main()
