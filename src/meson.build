config = configuration_data()
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('SD_APP_ID', app_id)
config.set_quoted('SD_VERSION', meson.project_version())
config.set_quoted('SD_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('SD_SYSCONF_DIR', get_option('prefix') / get_option('sysconfdir'))
config.set_quoted('SD_SLURM_PREFIX', slurm_prefix)
config.set10('SD_PANGO_HAS_AUTOPTR', with_window and cc.has_type('PangoLayout_autoptr',
  prefix: '#include <pango/pango.h>', dependencies: gtk))
configure_file(output: 'config.h', configuration: config)

foreach folder : ['core', 'protocol', 'agent', 'client', 'cli', 'gui']
  subdir(folder)
endforeach

# What each layer may use is enforced by the dependencies that it is built with.
common = declare_dependency(
  link_with: static_library('common', core_sources, protocol_sources, dependencies: [glib, maths]),
  include_directories: '.',
  dependencies: [glib, maths],
)

if with_agent
  executable('sdeck-agent', agent_sources,
    dependencies: [common, slurm],
    # Slurm's plugins call functions in compat.c.
    export_dynamic: true,
    install: true,
    install_rpath: ':'.join(slurm_folders),
  )
endif

if with_window
  client = declare_dependency(
    link_with: static_library('client', client_sources, dependencies: [common, gio]),
    dependencies: [common, gio],
  )
  executable('sdeck', 'main.c', cli_sources, gui_sources, resources,
    dependencies: [client, gtk, x11],
    install: true,
  )
endif
