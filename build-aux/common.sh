# SPDX-License-Identifier: GPL-2.0-or-later
# shellcheck shell=bash
# Shared by the scripts in this folder: finding Slurm, installing packages, building.

ROOT=$(dirname "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")")
PATH=$PATH:/usr/sbin:/sbin
# The prefix of a Slurm that is not the distribution's; empty for the distribution's.
slurm_prefix=
cleanups=()
groups_started=()

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "${0##*/}: $*"
    exit 1
}

# Runs a function when the script ends, by a signal too. The last one added runs first.
at_exit() {
    cleanups=("$1" "${cleanups[@]}")
    trap run_cleanups EXIT
    trap 'exit 129' HUP
    trap 'exit 130' INT
    trap 'exit 143' TERM
}

run_cleanups() {
    local cleanup
    trap '' HUP INT TERM PIPE
    for cleanup in "${cleanups[@]}"; do
        "$cleanup" || true
    done
}

# Starts a command in a process group of its own, which ends with the script. Sets $!.
spawn() {
    setsid "$@" <&0 &
    groups_started+=("$!")
    at_exit end_groups
}

end_groups() {
    local group
    for group in "${groups_started[@]}"; do
        kill -- "-$group" 2>/dev/null && wait "$group" 2>/dev/null
    done
    groups_started=()
}

# Bash postpones traps while a foreground command runs, but not during "wait".
run_interruptibly() {
    local status=0
    spawn "$@"
    wait "$!" || status=$?
    kill -- "-$!" 2>/dev/null || true
    unset 'groups_started[-1]'
    return "$status"
}

# Sets scratch to a new folder. At exit, its sandboxes are stopped and it is removed.
# TMPDIR is passed over, since it may be too long for a socket or closed to other users.
make_scratch() {
    scratch=$(mktemp -d /tmp/sdeck.XXXXXX)
    chmod 711 "$scratch"
    at_exit remove_scratch
}

remove_scratch() {
    local manifest
    find "$scratch" -maxdepth 3 -name sandbox.json | while read -r manifest; do
        "$ROOT/build-aux/sandbox" down "${manifest%/*}"
    done
    rm -rf "$scratch"
}

# Takes --slurm-prefix out of the arguments, and leaves the others in the array "arguments".
parse_arguments() {
    arguments=()
    while (($#)); do
        case $1 in
        --slurm-prefix=*) slurm_prefix=${1#*=} ;;
        --slurm-prefix)
            slurm_prefix=${2:-}
            [[ -n $slurm_prefix ]] || die "--slurm-prefix needs a folder."
            shift
            ;;
        *) arguments+=("$1") ;;
        esac
        shift
    done
}

package_manager() {
    if command -v apt-get >/dev/null; then
        echo apt
    elif command -v dnf >/dev/null; then
        echo dnf
    fi
}

# packages_of MANAGER GROUP...
packages_of() {
    awk -v manager="$1" -v groups=" ${*:2} " '
        NF == 3 && index(groups, " " $1 " ") {
            name = manager == "dnf" ? $3 : $2
            if (name != "-") print name
        }' "$ROOT/build-aux/packages.txt"
}

is_installed() {
    if [[ $(package_manager) == apt ]]; then
        [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$1" 2>/dev/null) == installed* ]]
    else
        rpm -q --whatprovides "$1" >/dev/null 2>&1
    fi
}

# Whether a program belongs to the distribution's Slurm. Sites package their own builds too.
is_distribution_slurm() {
    local vendor
    if [[ $(package_manager) == apt ]]; then
        [[ $(dpkg-query -S "$1" 2>/dev/null) == slurm-client:* ]]
    else
        vendor=$(rpm -qf --queryformat '%{VENDOR}' "$1" 2>/dev/null) &&
            [[ $vendor == Fedora* ]]
    fi
}

# Fedora's package brings an example slurm.conf, which describes no cluster.
is_untouched_example() {
    rpm -qf "$1" >/dev/null 2>&1 && [[ $(rpm -Vf "$1") != *"$1"* ]]
}

# Looks only at files and variables: a Slurm command would ask DNS, and wait a minute.
has_site_configuration() {
    local file files=(/etc/slurm{,-llnl}/slurm.conf /run/slurm/conf/slurm.conf)
    [[ -z ${SLURM_CONF:-}${SLURM_CONF_SERVER:-} ]] || return 0
    if [[ -n $slurm_prefix ]]; then
        # A site's build has its own default path compiled in.
        mapfile -t -O "${#files[@]}" files < <(
            grep -ahos '/[[:alnum:]/._+-]*/slurm\.conf' "$slurm_prefix"/lib{,64,/*}/libslurm.so)
    fi
    for file in "${files[@]}"; do
        [[ -e $file ]] && ! is_untouched_example "$file" && return 0
    done
    return 1
}

# Sets slurm_prefix, unless --slurm-prefix did, and puts that Slurm's commands first in PATH.
find_slurm() {
    local program
    if [[ -z $slurm_prefix ]] && program=$(command -v scontrol); then
        program=$(readlink -f "$program")
        is_distribution_slurm "$program" || slurm_prefix=$(dirname "$(dirname "$program")")
    fi
    if [[ -z $slurm_prefix ]]; then
        if [[ -z ${program:-} ]] && has_site_configuration; then
            die "this machine has a Slurm configuration, but no scontrol in PATH. Load your" \
                "site's Slurm module, or give its prefix with --slurm-prefix DIR."
        fi
        return 0
    fi
    slurm_prefix=$(realpath -m "$slurm_prefix")
    [[ -e $slurm_prefix/include/slurm/slurm.h ]] ||
        die "$slurm_prefix has no include/slurm/slurm.h. Install the development files of" \
            "that Slurm, or give its prefix with --slurm-prefix DIR."
    say "Using the Slurm in $slurm_prefix."
    PATH=$slurm_prefix/bin:$slurm_prefix/sbin:$PATH
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

may_install() {
    ((EUID == 0)) || sudo -n true 2>/dev/null ||
        { [[ -t 0 ]] && command -v sudo >/dev/null && id -Gn | grep -qwE 'sudo|wheel|admin'; }
}

# Debian starts a daemon when its package is installed, unless this file under $1 says no.
forbid_service_starts() {
    printf '#!/bin/sh\nexit 101\n' | as_root install -m 755 /dev/stdin "$1/usr/sbin/policy-rc.d"
}

# Undoes what apt_install changed, and disables the services that it brought.
restore_services() {
    local service
    if [[ -n $own_policy ]]; then
        as_root rm -f /usr/sbin/policy-rc.d
    fi
    for service in "${new_services[@]}"; do
        as_root systemctl disable --now "$service" >/dev/null 2>&1 ||
            as_root update-rc.d "$service" disable >/dev/null 2>&1 || true
    done
    own_policy='' new_services=()
}

apt_install() {
    local service
    own_policy='' new_services=()
    # One unreachable third-party source fails the update, yet the install may well work.
    as_root apt-get update -qq || true
    for service in munge slurmctld slurmd slurmdbd; do
        if apt-get install -s --no-install-recommends "$@" | grep "^Inst $service " >/dev/null; then
            new_services+=("$service")
        fi
    done
    at_exit restore_services
    if [[ ! -e /usr/sbin/policy-rc.d ]]; then
        own_policy=yes
        forbid_service_starts ''
    fi
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends --no-remove "$@"
    restore_services
}

# dnf neither starts nor enables the services that it installs.
dnf_install() {
    as_root dnf install -y "$@" ||
        die "dnf failed. On RHEL and its rebuilds, enable EPEL and CRB (PowerTools) first."
}

require_packages() {
    local manager package answer missing=()
    manager=$(package_manager)
    if [[ -z $manager ]]; then
        say "Neither apt nor dnf is here. Going on as if the equivalents of these were: $*"
        return
    fi
    for package; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    say "Missing packages: ${missing[*]}"
    if [[ ${missing[*]} == *slurm* ]]; then
        say "If your site has its own Slurm, it may only need its module loaded" \
            "(module load slurm), or --slurm-prefix DIR."
    fi
    may_install || die "you may not install packages. An administrator can run:" \
        "$manager install ${missing[*]}"
    if [[ -t 0 ]]; then
        read -r -p "Install them with $manager? [y/N] " answer
        [[ $answer == [yY]* ]] || die "nothing was installed."
    fi
    say "Installing them with $manager."
    "${manager}_install" "${missing[@]}" >&2
}

# Installs the groups of packages.txt, and their Slurm parts unless the site has its own Slurm.
require_groups() {
    local groups=("$@") packages
    if [[ -z $slurm_prefix ]]; then
        groups+=("${@/#/slurm-}")
    elif [[ " $* " == *" sandbox "* && ! -x $slurm_prefix/sbin/slurmctld ]]; then
        die "the sandbox needs Slurm's daemons, and $slurm_prefix/sbin has no slurmctld."
    fi
    mapfile -t packages < <(packages_of "$(package_manager)" "${groups[@]}")
    require_packages "${packages[@]}"
}

# build FOLDER MESON_OPTION...
build() {
    local folder=$1 options=("${@:2}" "-Dslurm_prefix=$slurm_prefix")
    if [[ ! -e $folder/build.ninja ]]; then
        meson setup "${options[@]}" "$folder" "$ROOT" >&2
    elif [[ $(cat "$folder/options" 2>/dev/null) != "${options[*]}" ]]; then
        meson setup --reconfigure "${options[@]}" "$folder" "$ROOT" >&2
    fi
    echo "${options[*]}" >"$folder/options"
    ninja -C "$folder" >&2
}

names_a_test_path() {
    local argument
    for argument; do
        [[ $argument == *[/.]* && -e ${argument%%::*} ]] && return 0
    done
    return 1
}

# run_pytest BUILD_FOLDER ARGUMENT...
run_pytest() {
    make_scratch
    SDECK_BUILD=$1 SDECK_TEST_TMP=$scratch run_interruptibly /usr/bin/python3 -m pytest "${@:2}"
}
