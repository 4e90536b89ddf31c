"""Git in scratch repositories, deaf to the user's own settings."""

import os
import subprocess

ISOLATED = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}


def git(*arguments, cwd=None):
    command = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *map(str, arguments)]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", cwd=cwd, env=os.environ | ISOLATED, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.strip()


def commit_all():
    git("add", "--all")
    git("commit", "--allow-empty", "-m", "Change")
