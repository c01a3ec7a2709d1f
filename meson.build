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

maths = cc.find_library('m')
glib = dependency('glib-2.0', version: '>= 2.56')
gio = dependency('gio-2.0', version: '>= 2.56')
gtk = dependency('gtk+-3.0', version: '>= 3.22')

slurm_prefix = get_option('slurm_prefix')
slurm_folders = []
slurm_arguments = []
if slurm_prefix != ''
  slurm_folders = [slurm_prefix / 'lib64', slurm_prefix / 'lib']
  slurm_arguments = ['-I' + slurm_prefix / 'include']
endif
slurm = declare_dependency(
  dependencies: cc.find_library('slurm', dirs: slurm_folders),
  compile_args: slurm_arguments,
)
cc.has_header('slurm/slurm.h', args: slurm_arguments, required: true)

subdir('ui')
subdir('src')
subdir('data')
subdir('po')
subdir('tests')
subdir('tests/driver')
subdir('tests/bench')
