# The SDL game, played with no display.
if(NOT TARGET split_screen)
  return()
endif()

kartwheel_test(split_screen_play play.c)
target_link_libraries(split_screen_play PRIVATE split_screen_game)

add_test(NAME split_screen_runs COMMAND split_screen --frames 3)
set_tests_properties(split_screen_runs PROPERTIES LABELS example TIMEOUT 300
  ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software")
