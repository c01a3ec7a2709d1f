unit_tests = [
  'codec', 'export', 'filter', 'gres', 'health', 'history', 'hostlist', 'map', 'output',
  'post-mortem', 'records', 'schedule', 'script', 'settings', 'site-link', 'states', 'status',
  'text', 'units', 'view', 'watch',
]
samples = static_library('samples', 'unit/samples.c', dependencies: common)

foreach name : unit_tests
  test(name,
    executable('test-' + name, 'unit' / name + '.c',
      link_with: samples,
      dependencies: client,
    ),
    env: ['G_SLICE=always-malloc', 'LC_ALL=C', 'TZ=UTC', 'UBSAN_OPTIONS=halt_on_error=1'],
    timeout: 120,
  )
endforeach
