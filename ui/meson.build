resources = gnome.compile_resources('resources', 'sdeck.gresource.xml',
  c_name: 'sd',
  source_dir: ['.', '../data'],
)
