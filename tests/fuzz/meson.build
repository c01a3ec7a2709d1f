fuzz_arguments = '-DFUZZ_FOLDER="@0@"'.format(meson.current_source_dir())
fuzz_targets = static_library('fuzz-targets', 'cluster.c', 'entry.c', 'targets.c', 'tour.c',
  c_args: fuzz_arguments,
  dependencies: client,
)

test('fuzz',
  executable('replay', 'replay.c',
    c_args: fuzz_arguments,
    link_with: fuzz_targets,
    dependencies: client,
  ),
  env: unit_environment,
  timeout: 300,
)

if cc.get_id() == 'clang'
  executable('fuzz',
    link_whole: fuzz_targets,
    link_args: '-fsanitize=fuzzer',
    dependencies: client,
    build_by_default: false,
  )
endif
