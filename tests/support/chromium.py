"""Finds Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
MISSING = (
    "The browser tests need Chromium. Install it or Chrome, "
    "or set CHROMIUM to the path of one that you have."
)
PLAIN_HOST = "paciencia.test"
"""Reaches the loopback address, but is not a secure context: like a server on a home network."""
UNWANTED = (
    # Every new profile would otherwise start a renderer for an address bar that nobody sees.
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
    *("WebUIOmniboxPopup", "WebUIReloadButton"),
    # Our list takes the place of Playwright's, so it repeats those that matter on Linux.
    *("AimEnabled", "AvoidCorsURLLoaderRestartOnRedirect", "AvoidUnnecessaryBeforeUnloadCheckSync"),
    *("DestroyProfileOnBrowserClose", "HttpsFirstBalancedModeAutoEnable", "HttpsUpgrades"),
    *("LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"),
    *("PaintHolding", "PreconnectToSearch", "SuppressFullscreenFromUnfocusedView"),
    "ThirdPartyStoragePartitioning",
)


def find(playwright):
    chosen = os.environ.get("CHROMIUM")
    names = [chosen] if chosen else [*NAMES, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    path = find(playwright)
    if path is None:
        raise RuntimeError(MISSING)
    return playwright.chromium.launch(
        executable_path=path,
        args=[
            f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
            "--no-proxy-server",
            f"--disable-features={','.join(UNWANTED)}",
        ],
    )


def _installers():
    if Path("/etc/debian_version").exists() and os.geteuid() == 0:
        yield [["apt-get", "update", "-qq"], ["apt-get", "install", "-y", "-qq", "chromium"]]
    yield [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]


def ensure():
    with sync_playwright() as playwright:
        for commands in _installers():
            if find(playwright) or "CHROMIUM" in os.environ:
                break
            print("No Chromium found. Installing it.", file=sys.stderr)
            for command in commands:
                subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"})
        if not find(playwright):
            sys.exit(MISSING)


if __name__ == "__main__":
    ensure()
