# SPDX-License-Identifier: GPL-2.0-or-later
"""The installed program needs nothing from the source or build folders."""

import subprocess

from harness.runner import BUILD


def test_installed_program_runs_from_anywhere(sdeck, cluster, tmp_path):
    subprocess.run(["meson", "install", "-C", BUILD, "--no-rebuild", "--quiet",
                    "--destdir", tmp_path / "staged"], check=True)
    root = (tmp_path / "staged").rename(tmp_path / "moved elsewhere")
    program, = root.glob("**/bin/sdeck")
    assert list(root.glob("**/applications/*.desktop")) and list(root.glob("**/icons/**/*.svg"))
    (tmp_path / "link").symlink_to(program)

    def run():
        return subprocess.run([tmp_path / "link", "--export", "nodes", "--columns", "name"],
                              env=sdeck.environment(), cwd="/", capture_output=True, text=True)

    assert run().stdout.split() == ["Node", "n1", "n2", "n3", "n4"]
    next(root.glob("**/sdeck-agent")).unlink()
    result = run()
    assert result.returncode == 1 and "sdeck-agent" in result.stderr
