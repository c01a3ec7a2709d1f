cli_sources = files(
  'options.c',
  'print.c',
  'why.c',
)
