include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  find_package(Bullet QUIET)
endif()
if(NOT BULLET_FOUND)
  kartwheel_say_off("the Bullet adapter, its example and its tests"
    "Bullet (libbullet-dev) and a C++ compiler")
  return()
endif()

add_library(bullet_host STATIC bullet_host.cpp bullet_casts.cpp)
kartwheel_configure(bullet_host)
target_include_directories(bullet_host PUBLIC .)
target_include_directories(bullet_host SYSTEM PUBLIC ${BULLET_INCLUDE_DIRS})
target_link_libraries(bullet_host PUBLIC kartwheel ${BULLET_LIBRARIES})

kartwheel_example(in_bullet.cpp bullet_host)
