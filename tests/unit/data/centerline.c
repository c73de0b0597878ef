#include "support/tracks.h"

#include "kartwheel/centerline.h"

#include <locale.h>
#include <string.h>

static kw_centerline *parse_bytes(const void *bytes, size_t size) {
    kw_centerline *line = NULL;
    assert_ok((line = kw_centerline_parse(bytes, size, NULL, &error), error.status));
    return line;
}

static kw_centerline *parse(const char *text) {
    return parse_bytes(text, strlen(text));
}

// Checks for the points of `forms[0]`, and destroys them.
static void assert_is_the_sample(kw_centerline *line) {
    assert_int_equal(line->track.point_count, 2);
    const kw_track_point *points = line->track.points;
    assert_near3(kw_offset((kw_point){0}, points[0].position), kw_v3(-1.5f, 0.0f, -2.0f), 0.0);
    assert_near3(kw_offset((kw_point){0}, points[1].position), kw_v3(30.0f, 0.0f, 4.25f), 0.0);
    assert_near3(kw_v3(points[0].right, points[0].left, points[1].left), kw_v3(3, 4.5f, 6), 0.0);
    kw_centerline_destroy(line);
}

static const char *const forms[] = {
    "-1.5,2,3,4.5\n30,-4.25,5,6\n",
    "# x_m,y_m,w_tr_right_m,w_tr_left_m\n-1.5,2,3,4.5\n30,-4.25,5,6",
    "\xef\xbb\xbfx,y,right,left\r\n-1.5,2,3,4.5\r\n\r\n  \r\n30,-4.25,5,6\r\n",
    "sep=;\nx;y;right;left\n-1,5;2;3;4,5\n30;-4,25;5;6\n;;;\n",
    "-1,5\t2\t3\t4,5\n30\t-4,25\t5\t6\n",
    "x y right left\n  -1.5   2 3 4.5\n30 -4.25\t5 6\n",
    "Caf\xe9 circuit, 2024\nMade,3,12\n\nX (m),Y (m),Right,Left\n-1.5,2,3,4.5\n30,-4.25,5,6\n",
    "My circuit, with x and y in metres\n\n-1.5, 2, 3, 4.5,\n30, -4.25, 5, 6,\n",
    "\"x\",\"y\",\"right\",\"left\"\n\"-1,5\",\"2\",\"3\",\"4,5\"\n\"30\",\"-4,25\",\"5\",\"6\"\n",
    "left,note,Y,right,X\n4.5,\"a, \"\"b\"\"\",2,3,-1.5\n6,#2; tight,-4.25,5,30\n",
    "x,y,right,left\nm,m,m,m\n-1.5,2,3,4.5 # the start\n# 1,2,3,4\n// too\n3e1,-4.25,+5,6\n",
    "```csv\n\342\210\2221.5,2,3,4.5\n30,-4.25,5,6\n```\n",
};

TEST(files_as_people_save_them_give_the_same_points) {
    for (size_t i = 0; i < KW_COUNT_OF(forms); i++) {
        assert_is_the_sample(parse(forms[i]));
    }
}

TEST(utf16_gives_the_same_points) {
    unsigned char wide[128] = {0xff, 0xfe};
    size_t length = strlen(forms[0]);
    for (size_t i = 0; i < length; i++) {
        wide[2 + 2 * i] = (unsigned char)forms[0][i];
    }
    assert_is_the_sample(parse_bytes(wide, 2 + 2 * length));
}

TEST(a_locale_with_decimal_commas_gives_the_same_points) {
    if (setlocale(LC_ALL, "de_DE.UTF-8") == NULL && setlocale(LC_ALL, "fr_FR.UTF-8") == NULL) {
        skip();
    }
    assert_is_the_sample(parse(forms[0]));
    (void)setlocale(LC_ALL, "C");
}

TEST(height_banking_and_a_whole_width_are_read_by_name) {
    kw_centerline *line = parse("banking_deg,z,x,y,width\n9,7,0,0,11\n0,0,50,0,11\n");
    assert_near(line->track.points[0].banking, 9.0f * DEGREES, 1e-7);
    assert_near(line->track.points[0].position.y, 7.0, 0.0);
    assert_near(line->track.points[0].left, 5.5, 0.0);
    assert_near(line->track.points[0].right, 5.5, 0.0);
    kw_centerline_destroy(line);
}

TEST(an_anticlockwise_map_turns_left_with_its_left_width_inside) {
    kw_centerline *line = parse("50,0,2,6\n0,50,2,6\n-50,0,2,6\n0,-50,2,6\n");
    assert_true(line->track.closed);
    kw_track *track = kw_track_create(&line->track, NULL, NULL);
    kw_track_place place = place_at(track, 0.0);
    assert_true(place.curvature < 0.0f);
    assert_near(point_at(track, 0.0, place.left, 0.0f).x, 44.0, 1e-3);
    kw_track_destroy(track);
    kw_centerline_destroy(line);
}

TEST(a_line_whose_ends_do_not_meet_is_open) {
    static const char *const lines[] = {"0,0,5,5\n10,0,5,5\n20,5,5,5\n30,20,5,5\n",
                                        "0,0,5,5\n100,0,5,5\n110,0,5,5\n"};
    for (size_t i = 0; i < KW_COUNT_OF(lines); i++) {
        kw_centerline *line = parse(lines[i]);
        assert_false(line->track.closed);
        kw_centerline_destroy(line);
    }
}

TEST(a_broken_line_is_refused_with_its_number_and_what_was_expected) {
    static const char *const cases[][2] = {
        {"0,0,5,5\n\n9,oops,5,5\n", "line 3: expected a number for y in column 2, found \"oops\""},
        {"Title\nl0,0,5,5\n9,0,5,5\n19,0,5,5\n", "line 2: expected a number for x"},
        {"x,y,right,left\n#N/A,0,5,5\n9,0,5,5\n", "line 2: expected a number for x"},
        {"0,0,5,5\n9,0,nan,5\n", "line 2: expected a number for right"},
        {"0,0,5,5\n9,0,5\n", "line 2: expected a number for left in column 4, found nothing"},
        {"0,0,5,5\nthe end\n", "line 2: expected a number for x"},
        {"0,0,5,5\n9,0,-5,5\n", "line 2: right is -5: expected 0 to 1000 m"},
        {"0,0,0,0\n9,0,5,5\n", "line 1: the road has no width"},
        {"x,y,right,left\n0,5,0,5,5,5\n", "line 2: found 6 cells: expected 4"},
        {"0,0,1,5,5\n9,0,1,5,5\n", "unless a header names them"},
        {"0,5;0;5;5\n1.234;0;5;5\n", "line 2: x is \"1.234\": expected the decimal mark ','"},
        {"\nx,y,right\n0,0,5\n", "line 2: the header has no column \"left\""},
        {"x,y,x,width\n0,0,5,5\n", "columns 1 and 3 are both \"x\""},
        {"x,y,width,height (ft)\n0,0,5,5\n", "\"height (ft)\" is in ft"},
        {"x,y,width,banking\n0,0,5,12\n", "banking_deg"},
        {"x,y,right,left\n", "has no points"},
        {"", "has no points"},
    };
    for (size_t i = 0; i < KW_COUNT_OF(cases); i++) {
        assert_refused(kw_centerline_parse(cases[i][0], strlen(cases[i][0]), NULL, &error),
                       KW_ERROR_FORMAT, cases[i][1]);
    }
    assert_refused(kw_centerline_load("no such.csv", NULL, &error), KW_ERROR_IO, "no such.csv");
}

TEST(damaged_files_and_failed_allocations_end_in_a_message_and_leak_nothing) {
    random_source random = {1};
    for (int i = 0; i < 5000; i++) {
        char text[256];
        const char *form = forms[random_below(&random, KW_COUNT_OF(forms))];
        uint32_t length = (uint32_t)strlen(form);
        memcpy(text, form, length + 1);
        for (int k = 0; k < 3; k++) {
            char other = form[random_below(&random, length)];
            text[random_below(&random, length)] = other;
        }
        test_heap heap = {.fail_at = random_below(&random, 12)};
        kw_allocator allocator = test_allocator(&heap);
        kw_error error = {0};
        kw_centerline *line = kw_centerline_parse(text, length, &allocator, &error);
        assert_true((line == NULL) == (error.message[0] != '\0'));
        kw_centerline_destroy(line);
        assert_int_equal(heap.bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_give_the_same_points),
        cmocka_unit_test(utf16_gives_the_same_points),
        cmocka_unit_test(a_locale_with_decimal_commas_gives_the_same_points),
        cmocka_unit_test(height_banking_and_a_whole_width_are_read_by_name),
        cmocka_unit_test(an_anticlockwise_map_turns_left_with_its_left_width_inside),
        cmocka_unit_test(a_line_whose_ends_do_not_meet_is_open),
        cmocka_unit_test(a_broken_line_is_refused_with_its_number_and_what_was_expected),
        cmocka_unit_test(damaged_files_and_failed_allocations_end_in_a_message_and_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
