# SPDX-License-Identifier: GPL-2.0-or-later
# The window alone. The agent is built where the site's Slurm is; see docs/installing.md.
id: org.sdeck.Sdeck
# It has GTK 3, OpenSSH and flatpak-spawn.
runtime: org.freedesktop.Platform
runtime-version: '25.08'
sdk: org.freedesktop.Sdk
command: sdeck

finish-args:
  - --socket=wayland
  - --socket=fallback-x11
  - --share=network
  - --socket=ssh-auth
  # Read-only, because whoever can write ssh's configuration can run commands outside the sandbox.
  - --filesystem=~/.ssh:ro
  # Keeps the journal under a Flatpak older than 1.14.
  - --persist=.local/state
  # For watched jobs.
  - --talk-name=org.freedesktop.Notifications

cleanup:
  - /share/bash-completion
  - /share/man

modules:
  - name: sdeck
    buildsystem: meson
    config-opts:
      - -Dagent=false
    sources:
      - type: dir
        path: ..
        skip: [.git, _build]
