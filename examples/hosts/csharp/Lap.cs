// A kart laps an oval. A callback does the driving, so the lap is the same at any frame rate.
using System;
using System.Runtime.InteropServices;
using Kartwheel;
using static Kartwheel.Native;

unsafe class Lap {
    const int TickHz = 60, MostTicks = 60 * TickHz;

    // The library holds only a pointer to this, so it must be kept from the garbage collector.
    static readonly kw_tick_callback tickCallback = OnTick;

    kw_world* world;
    kw_track* track;
    kw_vehicle kart;
    kw_driver driver;
    kw_progress progress;
    Exception failure;
    string result;

    static void Require(bool holds, kw_error* error) {
        if (!holds) throw new InvalidOperationException(Text(error->message));
    }

    static void Check(int status, kw_error* error) => Require(status == KW_OK, error);

    void MakeWorld(GCHandle self) {
        kw_error error;
        kw_world_def def = kw_world_defaults();
        def.tick_hz = TickHz;
        def.on_tick = Marshal.GetFunctionPointerForDelegate(tickCallback);
        def.tick_context = (void*)GCHandle.ToIntPtr(self);
        world = kw_world_create(&def, &error);
        Require(world != null, &error);
    }

    static kw_track_point Corner(double x, double z) =>
        new kw_track_point { position = new kw_point { x = x, z = z }, left = 6, right = 6 };

    void MakeTrack() {
        kw_error error;
        kw_track_point[] corners = { Corner(40, 0), Corner(0, 30), Corner(-40, 0), Corner(0, -30) };
        fixed (kw_track_point* points = corners) {
            kw_track_def def = kw_track_defaults();
            def.points = points;
            def.point_count = (uint)corners.Length;
            track = kw_track_create(&def, null, &error);
        }
        Require(track != null, &error);

        kw_road_def roadDef = kw_road_defaults();
        kw_road* road = kw_road_create(track, &roadDef, &error);
        Require(road != null, &error);
        kw_geometry* mesh = kw_mesh_create(&road->mesh, null, &error);
        kw_body_def body = kw_body_defaults();
        body.shape = kw_shape_geometry(mesh);
        bool made = mesh != null && kw_body_create(world, &body, &road->pose, &error).generation != 0;
        kw_geometry_release(mesh);
        kw_road_destroy(road);
        Require(made, &error);
    }

    void MakeKart() {
        kw_error error;
        kw_pose start;
        Check(kw_track_grid(track, 0, 4, 1, &start, &error), &error);
        kw_vehicle_def def = kw_vehicle_preset(KW_PRESET_KART);
        kart = kw_vehicle_create(world, &def, &start, &error);
        Require(kart.generation != 0, &error);

        kw_driver_def skill = kw_driver_defaults(&def);
        fixed (kw_driver* it = &driver)
            Check(kw_driver_start(it, &skill, track, start.position, &error), &error);
        fixed (kw_progress* it = &progress)
            Check(kw_progress_start(it, null, track, start.position, 0, &error), &error);
    }

    // An exception must not pass through the library, so it waits here for the frame's end.
    static void OnTick(void* context, kw_world* world, ulong tick) {
        var lap = (Lap)GCHandle.FromIntPtr((IntPtr)context).Target;
        try {
            lap.Drive(tick);
        } catch (Exception exception) {
            lap.failure = exception;
        }
    }

    void Drive(ulong tick) {
        if (tick == MostTicks) throw new InvalidOperationException("The kart did not finish.");
        if (progress.laps > 0 && result == null)
            result = $"A lap in {tick} ticks, to the state {kw_world_hash(world):x16}";

        kw_error error;
        kw_vehicle_state state;
        kw_input input;
        double time = (double)tick / TickHz;
        Check(kw_vehicle_read(world, kart, &state, &error), &error);
        fixed (kw_progress* it = &progress)
            Check(kw_progress_update(it, track, state.pose.position, time, &error), &error);
        fixed (kw_driver* it = &driver)
            Check(kw_driver_update(it, track, &state, 1, 0, 1f / TickHz, &input, &error), &error);
        Check(kw_vehicle_set_input(world, kart, &input, &error), &error);
    }

    void Play() {
        kw_error error;
        var frames = new Random(1);
        while (result == null) {
            Check(kw_world_advance(world, frames.Next(4, 40) / 1000.0, &error), &error);
            if (failure != null) throw failure;
        }
    }

    static int Main() {
        var lap = new Lap();
        GCHandle handle = GCHandle.Alloc(lap);
        try {
            kw_error error;
            Check(kw_self_check(&error), &error);
            lap.MakeWorld(handle);
            lap.MakeTrack();
            lap.MakeKart();
            lap.Play();
            Console.WriteLine(lap.result);
            return 0;
        } catch (InvalidOperationException exception) {
            Console.Error.WriteLine("Lap: " + exception.Message);
            return 1;
        } finally {
            kw_track_destroy(lap.track);
            kw_world_destroy(lap.world);
            handle.Free();
        }
    }
}
