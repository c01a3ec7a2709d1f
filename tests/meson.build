unit_tests = [
  'bounds', 'codec', 'export', 'filter', 'gres', 'health', 'history', 'hostlist', 'map', 'output',
  'post-mortem', 'records', 'schedule', 'script', 'settings', 'site-link', 'states', 'status',
  'text', 'units', 'view', 'watch',
]
unit_environment = ['G_SLICE=always-malloc', 'LC_ALL=C', 'TZ=UTC', 'UBSAN_OPTIONS=halt_on_error=1']
samples = static_library('samples', 'unit/samples.c', dependencies: common)

foreach name : unit_tests
  test(name,
    executable('test-' + name, 'unit' / name + '.c',
      link_with: samples,
      dependencies: client,
    ),
    env: unit_environment,
    timeout: 120,
  )
endforeach

test('libslurm',
  executable('test-libslurm', 'unit/libslurm.c', link_with: samples, dependencies: [common, slurm]),
  env: unit_environment,
  timeout: 120,
)

subdir('fuzz')
