protocol_sources = files(
  'answer.c',
  'codec.c',
  'message.c',
  'process.c',
  'vet.c',
)
