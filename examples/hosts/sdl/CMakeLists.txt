find_package(SDL2 2.0.14 CONFIG QUIET)
if(NOT TARGET SDL2::SDL2)
  kartwheel_say_off("the split-screen game" "SDL2 (libsdl2-dev)")
  return()
endif()

# All but main(), so that a test can play it.
add_library(split_screen_game STATIC canvas.c controls.c game.c level.c scenery.c)
kartwheel_configure(split_screen_game)
target_include_directories(split_screen_game PUBLIC .)
target_link_libraries(split_screen_game PUBLIC kartwheel SDL2::SDL2)
# SDL.h would otherwise bring in every x86 intrinsic, which is slow to compile.
target_compile_definitions(split_screen_game PUBLIC SDL_MAIN_HANDLED SDL_DISABLE_IMMINTRIN_H)

add_executable(split_screen main.c)
kartwheel_configure(split_screen)
target_link_libraries(split_screen PRIVATE split_screen_game)
