protocol_sources = files(
  'codec.c',
  'message.c',
  'process.c',
)
