// A split-screen game in Kartwheel's own world: the window, and the loop.
#include "controls.h"
#include "scenery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: split_screen [--players 1|2] [--frames N]\n"
    "\n"
    "              Drive   Nose   Drift  Restart  Vehicle\n"
    "  Player 1    WASD    Q E    Space  R        1 to 0, -, =, Backspace\n"
    "  Player 2    Arrows  , .    /      Enter    The same, with Shift\n"
    "  A gamepad   Triggers and stick    A to drift, Y to restart, pad for the vehicle\n"
    "\n"
    "Escape ends it, as does the last of N frames.\n";

typedef struct options {
    long players, frames;
} options;

typedef struct screen {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
} screen;

static bool read_number(const char *name, const char *text, long most, long *number) {
    char *end = NULL;
    *number = strtol(text, &end, 10);
    if (*end != '\0' || *number < 1 || *number > most) {
        (void)fprintf(stderr, "split_screen: %s is \"%s\", but must be 1 to %ld\n", name, text,
                      most);
        return false;
    }
    return true;
}

static bool read_options(int argc, char **argv, options *chosen) {
    bool ok = true;
    for (int i = 1; ok && i < argc; i += 2) {
        const char *value = i + 1 < argc ? argv[i + 1] : "";
        if (strcmp(argv[i], "--players") == 0) {
            ok = read_number(argv[i], value, MOST_PLAYERS, &chosen->players);
        } else if (strcmp(argv[i], "--frames") == 0) {
            ok = read_number(argv[i], value, INT32_MAX, &chosen->frames);
        } else {
            (void)fprintf(stderr, "split_screen: there is no option %s; try --help\n", argv[i]);
            ok = false;
        }
    }
    return ok;
}

static bool open_screen(screen *it) {
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO | SDL_INIT_GAMECONTROLLER) != 0 ||
        SDL_CreateWindowAndRenderer(PICTURE_WIDTH, PICTURE_HEIGHT, SDL_WINDOW_RESIZABLE,
                                    &it->window, &it->renderer) != 0 ||
        SDL_RenderSetLogicalSize(it->renderer, PICTURE_WIDTH, PICTURE_HEIGHT) != 0) {
        return false;
    }
    it->texture = SDL_CreateTexture(it->renderer, SDL_PIXELFORMAT_RGB888,
                                    SDL_TEXTUREACCESS_STREAMING, PICTURE_WIDTH, PICTURE_HEIGHT);
    return it->texture != NULL;
}

static void close_screen(const screen *it) {
    SDL_DestroyRenderer(it->renderer);
    SDL_DestroyWindow(it->window);
    SDL_Quit();
}

static bool show(const screen *on, const game *played, const picture *drawn) {
    char title[KW_NAME_SIZE];
    bool two = played->player_count > 1;
    (void)snprintf(title, sizeof title, "Kartwheel: %s%s%s", kind_name(played->players[0].kind),
                   two ? " and " : "", two ? kind_name(played->players[1].kind) : "");
    SDL_SetWindowTitle(on->window, title);
    if (SDL_UpdateTexture(on->texture, NULL, drawn->pixels, PICTURE_WIDTH * sizeof(uint32_t)) !=
            0 ||
        SDL_RenderClear(on->renderer) != 0 ||
        SDL_RenderCopy(on->renderer, on->texture, NULL, NULL) != 0) {
        return false;
    }
    SDL_RenderPresent(on->renderer);
    return true;
}

// A frame lasts as long as it lasts. The world runs whichever ticks fall due in it.
static bool play(const screen *on, game *played, long frames) {
    static picture drawn;
    controls hands = {0};
    uint64_t before = SDL_GetPerformanceCounter();
    bool ok = true;
    for (long frame = 0; ok && !hands.quit && (frames == 0 || frame < frames); frame++) {
        uint64_t now = SDL_GetPerformanceCounter();
        double seconds = (double)(now - before) / (double)SDL_GetPerformanceFrequency();
        before = now;
        ok = controls_poll(&hands, played) && game_advance(played, seconds) &&
             draw_game(played, &drawn) && show(on, played, &drawn);
    }
    controls_close(&hands);
    return ok;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--help") == 0) {
        return fputs(usage, stdout) < 0;
    }
    options chosen = {.players = MOST_PLAYERS};
    if (!read_options(argc, argv, &chosen)) {
        return 2;
    }
    static game played;
    screen window = {0};
    bool ok = open_screen(&window) && game_start(&played, (int)chosen.players) &&
              play(&window, &played, chosen.frames);
    if (!ok) {
        (void)fprintf(stderr, "split_screen: %s\n",
                      played.error.status != KW_OK ? played.error.message : SDL_GetError());
    }
    game_stop(&played);
    close_screen(&window);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
