kartwheel_example(on_host_geometry.c kartwheel)
