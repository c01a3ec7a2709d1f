datadir = get_option('datadir')

if with_agent
  install_man('sdeck-agent.1')
endif
if not with_window
  subdir_done()
endif

install_man('sdeck.1')
install_data('sdeck.bash', rename: 'sdeck', install_dir: datadir / 'bash-completion/completions')
install_data(app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')

i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
i18n.merge_file(
  # RHEL 8's gettext knows the format by this name only.
  input: app_id + '.appdata.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)
