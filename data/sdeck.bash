# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# Completion for sdeck. Nothing here asks the controller.

_sdeck() {
    # shellcheck disable=SC2034
    local cur prev words cword split choices
    _init_completion -s || return

    case $prev in
    --page | --export)
        choices='jobs nodes attention partitions room users limits history reservations cluster
            rpcs config licenses burst_buffers journal'
        ;;
    --format) choices='table csv json' ;;
    --ssh) _known_hosts_real -a -- "$cur"; return ;;
    --slurm-conf) _filedir; return ;;
    --filter | --refresh | --columns | --since | --until | --shape | --why) return ;;
    -M | --cluster | --agent) return ;;
    *)
        choices='--agent --all --cluster --columns --export --filter --format --help --page
            --read-only --refresh --shape --since --slurm-conf --ssh --until --version --why'
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$cur")
}

complete -F _sdeck sdeck
