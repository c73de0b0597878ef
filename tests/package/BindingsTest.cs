// Holds the C# bindings to the C compiler's layouts, which are read from a file, and to the
// libraries. With --no-json, what kartwheel_data has only with Jansson may be missing.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Kartwheel;
using static Kartwheel.Native;

unsafe static class BindingsTest {
    static int faults;

    static void Expect<T>(T found, T expected, string what) {
        if (Equals(found, expected)) return;
        Console.Error.WriteLine($"{what} is {found}, but must be {expected}");
        faults++;
    }

    static Type Named(string name) => typeof(Native).Assembly.GetType("Kartwheel." + name, true);

    static int SizeOf(Type type) => type.IsPointer ? IntPtr.Size : Marshal.SizeOf(type);

    static void CheckLayouts(string[][] lines) {
        foreach (string[] words in lines) {
            string what = string.Join(" ", words);
            if (words[0] == "struct") {
                Expect(SizeOf(Named(words[1])), int.Parse(words[2]), what);
            } else if (words[0] == "member") {
                Type type = Named(words[1]);
                Expect((int)Marshal.OffsetOf(type, words[2]), int.Parse(words[3]), what);
                Expect(SizeOf(type.GetField(words[2]).FieldType), int.Parse(words[4]), what);
            } else {
                Expect(Convert.ToDouble(typeof(Native).GetField(words[1]).GetValue(null)),
                       double.Parse(words[2], CultureInfo.InvariantCulture), what);
            }
        }
    }

    static int LinkEveryFunction(bool withJson) {
        int linked = 0;
        foreach (MethodInfo method in typeof(Native).GetMethods()) {
            var import = method.GetCustomAttribute<DllImportAttribute>();
            if (import == null || (import.Value == Data && !withJson)) continue;
            Marshal.Prelink(method);
            linked++;
        }
        return linked;
    }

    static void ArraysOfStructsAreTheLibrarysOwn() {
        kw_water_def def = kw_water_defaults();
        def.wave_count = 2;
        def.waves[1] = def.waves[0];
        def.waves[1].wavelength = 10;
        def.waves[0].wavelength = 10;
        def.waves[0].amplitude = 0;
        def.waves[1].amplitude = 0.25f;
        def.waves[0].steepness = def.waves[1].steepness = 0;
        kw_point origin = default(kw_point);
        kw_water_sample crest;
        Expect(kw_water_evaluate(&def, 0, &origin, 1, &crest, null), KW_OK, "sampling a wave");
        Expect(crest.point.y, 0.25, "the height of a crest");
    }

    static void TextCrossesAsUtf8() {
        kw_error error;
        Expect(kw_centerline_load("no café.csv", null, &error) == null, true, "a missing file");
        Expect(Text(error.message).Contains("no café.csv"), true, Text(error.message));
        SetText(error.message, KW_MESSAGE_SIZE, "über");
        Expect(Text(error.message), "über", "a name");
        Expect(Text(kw_vehicle_preset_name(KW_PRESET_TRUCK)), "truck", "a preset's name");
    }

    static void SmallStructsPassByValue() {
        kw_conversion unreal;
        kw_conversion_between(KW_SPACE_KARTWHEEL, KW_SPACE_UNREAL, &unreal, null);
        kw_vec3 v = kw_convert_vec3(&unreal, KW_AS_VECTOR, new kw_vec3 { x = 1, y = 2, z = 3 });
        Expect($"{v.x} {v.y} {v.z}", "300 -100 200", "a vector in Unreal");
    }

    static int Main(string[] arguments) {
        string[][] lines = File.ReadAllLines(arguments[0]).Select(line => line.Split(' ')).ToArray();
        CheckLayouts(lines);
        int functions = LinkEveryFunction(!arguments.Contains("--no-json"));
        ArraysOfStructsAreTheLibrarysOwn();
        TextCrossesAsUtf8();
        SmallStructsPassByValue();

        int structs = lines.Count(words => words[0] == "struct");
        int members = lines.Count(words => words[0] == "member");
        Expect(structs > 0 && functions > 0, true, "that anything was checked");
        Console.WriteLine($"C#: {structs} structs, {members} members and {functions} functions");
        return faults == 0 ? 0 : 1;
    }
}
