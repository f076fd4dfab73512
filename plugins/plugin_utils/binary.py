# SPDX-License-Identifier: Apache-2.0
"""Finds the collection's binary for a platform, and builds it if the collection came without one."""

from __future__ import annotations

import fcntl
import functools
import gzip
import hashlib
import os
import platform
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from ansible.errors import AnsibleError
from ansible.utils.display import Display

from .internals import run_directory

COLLECTION = Path(__file__).resolve().parents[2]
SHIPPED = COLLECTION / "libexec"

# The machines that uname and Go call by different names.
GO_ARCHITECTURES = {
    "x86_64": "amd64",
    "aarch64": "arm64",
    "armv6l": "arm",
    "armv7l": "arm",
    "armv8l": "arm",
    "i386": "386",
    "i686": "386",
    "loongarch64": "loong64",
}


@functools.cache
def build_id() -> str:
    """Return what this collection's binaries print for --ansible-build."""
    if (SHIPPED / "build-id").exists():
        return (SHIPPED / "build-id").read_text().strip()
    digest = hashlib.sha256()
    for path in sorted([*COLLECTION.glob("go.*"), *COLLECTION.glob("cmd/**/*"), *COLLECTION.glob("internal/**/*")]):
        if path.is_file():
            digest.update(os.fsencode(path.relative_to(COLLECTION)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:32]


def for_controller() -> Path:
    """Return the binary that runs on this machine."""
    return for_platform(f"{platform.system()} {platform.machine()}")


def for_platform(uname: str) -> Path:
    """Return the binary for a machine where `uname -sm` prints this."""
    words = uname.lower().split()
    if len(words) != 2 or not all(word.replace("_", "").isalnum() for word in words):
        raise AnsibleError(f"kubeadm-lint cannot tell the platform from {uname!r}; it expects what 'uname -sm' prints")
    goos, goarch = words[0], GO_ARCHITECTURES.get(words[1], words[1])
    # The file's name is also a module's name, so it has no hyphen.
    name = f"kubeadm_lint_{goos}_{goarch}"
    if (SHIPPED / name).exists():
        return SHIPPED / name

    try:
        return _once(_cache(), name, functools.partial(_build, goos, goarch))
    except OSError as error:
        raise AnsibleError(
            f"this copy of kubeadm_lint.core has no binary for {goos}/{goarch}, and cannot build one into {_cache()}: "
            f"{error.strerror}. Set XDG_CACHE_HOME to a directory that can be written, or install the collection's tarball"
        ) from None


def packed(binary: Path) -> bytes:
    """Return a binary in gzip's format. Compressing it takes longer than a whole task, so the result is kept."""

    def pack(target: Path) -> None:
        target.write_bytes(gzip.compress(binary.read_bytes(), compresslevel=6))

    # Ansible finds a module by its name without the ending, so this one must differ before that.
    name = f"packed_{binary.name}.gz"
    try:
        return _once(_cache(), name, pack).read_bytes()
    except OSError:
        return _once(run_directory() / "kubeadm-lint", name, pack).read_bytes()


def _cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kubeadm-lint" / "builds"


def _once(cache: Path, name: str, make: Callable[[Path], None]) -> Path:
    """Return a file of this build from a cache, and make it if it is not there."""
    target = cache / build_id() / name
    if not target.exists():
        target.parent.mkdir(parents=True, exist_ok=True)
        # Ansible's forks all get here at once. The lock lies apart, or Ansible would load it as the module.
        with (cache / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not target.exists():
                make(target.with_name("unfinished"))
                target.with_name("unfinished").replace(target)
    return target


def _build(goos: str, goarch: str, target: Path) -> None:
    go = shutil.which("go")
    if go is None:
        raise AnsibleError(
            f"this copy of kubeadm_lint.core has no binary for {goos}/{goarch}, and building one needs Go, "
            "which is not on the controller's PATH. Install Go, or the collection's tarball, which has binaries for "
            "linux/amd64, linux/arm64 and darwin/arm64"
        )
    Display().display(f"Building kubeadm-lint for {goos}/{goarch}, once, into {target.parent}")
    stamp = f"-X github.com/kubeadm-lint/kubeadm-lint/internal/build.ID={build_id()}"
    done = subprocess.run(
        [go, "build", "-trimpath", "-buildvcs=false", f"-ldflags=-s -w {stamp}", "-o", target, "./cmd/kubeadm-lint"],
        cwd=COLLECTION,
        # The controller's own settings must not tie the binary to a newer processor than the node has.
        env={**os.environ, "GOOS": goos, "GOARCH": goarch, "GOAMD64": "v1", "CGO_ENABLED": "0", "GOWORK": "off"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode != 0:
        raise AnsibleError(f"building kubeadm-lint for {goos}/{goarch} failed: {done.stderr.strip()}")
