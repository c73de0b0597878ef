# One suite, run in each host: hosts_bullet and hosts_ode where their adapters are built, and
# hosts_rays and hosts_shapes on a host's geometry.
add_library(host_suite OBJECT driving.c flying.c meeting.c suite.c)
kartwheel_configure(host_suite)
target_link_libraries(host_suite PRIVATE test_support)

function(kartwheel_host_test name source)
  kartwheel_test(hosts_${name} ${source} $<TARGET_OBJECTS:host_suite>)
endfunction()

kartwheel_host_test(rays geometry.c)
kartwheel_host_test(shapes geometry.c)
target_compile_definitions(hosts_rays PRIVATE RAYS_ONLY=1)
target_compile_definitions(hosts_shapes PRIVATE RAYS_ONLY=0)

if(TARGET bullet_host)
  kartwheel_host_test(bullet bullet.cpp)
  target_link_libraries(hosts_bullet PRIVATE bullet_host)
endif()
if(TARGET ode_host)
  kartwheel_host_test(ode ode.c)
  target_link_libraries(hosts_ode PRIVATE ode_host)
endif()
