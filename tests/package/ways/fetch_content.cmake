# A repository of the files as they stand, which may not be committed yet.
set(repository "${scratch}/kartwheel")
foreach(entry CMakeLists.txt LICENSE include src examples tests)
  file(COPY "${SOURCE}/${entry}" DESTINATION "${repository}")
endforeach()
# Under a git hook, these would point at the checkout's own repository.
foreach(variable GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE)
  unset(ENV{${variable}})
endforeach()
set(git "${GIT}" -C "${repository}" -c user.name=test -c user.email=test@example.invalid
  -c commit.gpgSign=false -c tag.gpgSign=false)
run(${git} init)
run(${git} add --all)
run(${git} commit --message Release)
run(${git} tag release)
build_the_game_and_lap("-DKARTWHEEL_URL=file://${repository}")
