# SPDX-License-Identifier: GPL-2.0-or-later
# rpmbuild -tb sdeck-VERSION.tar.xz [--without window | --without agent]
%bcond_without window
%bcond_without agent

Name:           sdeck
Version:        0.1.0
Release:        1%{?dist}
Summary:        Watch and manage a Slurm cluster
License:        GPL-2.0-or-later
Source0:        sdeck-%{version}.tar.xz

BuildRequires:  gcc
BuildRequires:  gettext
BuildRequires:  meson >= 0.58
BuildRequires:  pkgconfig(glib-2.0) >= 2.56
%if %{with window}
BuildRequires:  libxml2
BuildRequires:  pkgconfig(gtk+-3.0) >= 3.22
%endif
%if %{with agent}
BuildRequires:  slurm-devel
%endif
Requires:       sdeck-common = %{version}-%{release}
Recommends:     openssh-clients
Suggests:       sdeck-agent

%description
sdeck shows the jobs and nodes of a Slurm cluster in one window, and says why a
job waits. This package has the window and the command line. They need
sdeck-agent, on this machine or on one that ssh reaches.

%package agent
Summary:        The part of sdeck that talks to Slurm
Requires:       sdeck-common = %{version}-%{release}
Requires:       slurm

%description agent
The part of sdeck that belongs on a cluster's login nodes. It needs no GTK, and
is no daemon.

%package common
Summary:        The manual and the translations of sdeck
BuildArch:      noarch

%description common
The files that sdeck's window and its agent share.

%prep
%setup -q

%build
%set_build_flags
meson setup _build --buildtype=plain --prefix=%{_prefix} --sysconfdir=%{_sysconfdir} \
    -Dwindow=%{?with_window:true}%{!?with_window:false} \
    -Dagent=%{?with_agent:true}%{!?with_agent:false}
meson compile -C _build %{?_smp_mflags}

%install
meson install -C _build --no-rebuild --destdir %{buildroot}
mkdir -p %{buildroot}%{_datadir}/locale

%check
meson test -C _build --print-errorlogs

%if %{with window}
%files
%{_bindir}/sdeck
%{_datadir}/applications/org.sdeck.Sdeck.desktop
%{_datadir}/bash-completion/
%{_datadir}/icons/hicolor/scalable/apps/org.sdeck.Sdeck.svg
%{_datadir}/metainfo/org.sdeck.Sdeck.metainfo.xml
%{_mandir}/man1/sdeck.1*
%endif

%if %{with agent}
%files agent
%{_bindir}/sdeck-agent
%{_mandir}/man1/sdeck-agent.1*
%endif

%files common
%license COPYING
%doc README.md CHANGELOG.md docs
%{_datadir}/locale/
