project('sdeck', 'c',
  version: '0.1.0',
  license: 'GPL-2.0-or-later',
  meson_version: '>= 0.58',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'org.sdeck.Sdeck'
cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

add_project_arguments(
  '-D_GNU_SOURCE',
  # The floor is RHEL 8.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_56', '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_56',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_3_22', '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_3_22',
  # Callbacks ignore some of their arguments, and tables leave out the members that are zero.
  '-Wno-unused-parameter', '-Wno-missing-field-initializers',
  '-Wshadow', '-Wmissing-prototypes',
  language: 'c',
)

with_window = get_option('window')
with_agent = get_option('agent')
assert(with_window or with_agent, 'With neither the window nor the agent, there is nothing to build.')

maths = cc.find_library('m')
glib = dependency('glib-2.0', version: '>= 2.56')
if with_window
  gio = dependency('gio-2.0', version: '>= 2.56')
  gtk = dependency('gtk+-3.0', version: '>= 3.22',
    not_found_message: 'The window needs GTK 3. To build only the agent, add -Dwindow=false.',
  )
  x11 = [dependency('x11'), cc.find_library('dl')]
endif

slurm_prefix = get_option('slurm_prefix')
slurm_folders = []
slurm_arguments = []
if slurm_prefix != ''
  slurm_folders = [slurm_prefix / 'lib64', slurm_prefix / 'lib']
  slurm_arguments = ['-I' + slurm_prefix / 'include']
endif
if with_agent
  libslurm = cc.find_library('slurm', dirs: slurm_folders, required: false)
  if not libslurm.found() or not cc.has_header('slurm/slurm.h', args: slurm_arguments)
    error('The agent needs libslurm and its headers. Install them, or name their folder with',
          '-Dslurm_prefix=DIR. To build only the window, add -Dagent=false.')
  endif
  slurm = declare_dependency(dependencies: libslurm, compile_args: slurm_arguments)
endif

if with_window
  subdir('ui')
endif
subdir('src')
subdir('data')
subdir('po')
if with_window and with_agent
  subdir('tests')
  subdir('tests/driver')
  subdir('tests/bench')
endif
