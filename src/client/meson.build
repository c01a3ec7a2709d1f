client_sources = files(
  'agent.c',
  'follower.c',
  'history.c',
  'journal.c',
  'poller.c',
  'run.c',
  'schedule.c',
  'settings-file.c',
  'settings.c',
)
