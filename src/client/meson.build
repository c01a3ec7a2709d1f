client_sources = files(
  'agent.c',
  'journal.c',
  'poller.c',
  'run.c',
  'schedule.c',
  'settings-file.c',
  'settings.c',
)
