#include "drivers/cli/play/match.h"

#include "base/bytes.h"
#include "base/compiler.h"
#include "base/random.h"
#include "drivers/cli/console.h"
#include "drivers/cli/input/text_file.h"

#include <ctype.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static const double default_thinking_time = 10; /* seconds */

typedef struct {
    match *game;
    uint32_t engine; /* whose turn is the engine's; GAME_OVER if no one's */
    bool has_warned, has_quit;
    ng_bytes history; /* the state and the turn before each of a person's moves */
    text_file input;
    char *unread; /* of its text */
    bool has_whole_input;
} referee;

void declare_winner(match *game, uint32_t player) {
    SAY(game, "%s wins.\n", game->names[player]);
    game->turn = GAME_OVER;
}

uint64_t play_random_below(match *game, uint64_t bound) { return ng_random(&game->random) % bound; }

ng_status read_play_size(const request *asked, uint64_t most, uint64_t *n, ng_error *error) {
    if (asked->argument_count) NG_TRY(ng_parse_number(asked->arguments[0], n, error));
    if (*n >= 1 && *n <= most) return NG_OK;
    return NG_FAIL(error, NG_BAD_INPUT, "for play, N must be from 1 to %" PRIu64, most);
}

static ng_status find_best_move(referee *r, play_move *move, ng_error *error) {
    match *const game = r->game;
    ng_run run = game->asked->run;
    output_flush(&game->asked->rows.out);
    run.started = ng_seconds();
    if (run.time_limit <= 0) run.time_limit = default_thinking_time;
    const ng_status status = game->rules->choose_best(game, &run, move, error);
    console_clear();
    if (status != NG_STOPPED && status != NG_TOO_LARGE) {
        if (status == NG_OK && r->has_warned)
            SAY(game, "From here the engine's play is perfect.\n");
        r->has_warned = false;
        return status;
    }
    if (!r->has_warned && !console_stop_requested())
        SAY(game, "This is too large for perfect play (%s), so the engine is guessing.\n",
            error->message);
    r->has_warned = true;
    return NG_OK;
}

static ng_status parse_move(char *line, play_move *move, ng_error *error) {
    move->count = 0;
    if (!strcasecmp(line, "pass") || !strcasecmp(line, "none")) return NG_OK;
    if (isalpha((unsigned char)*line))
        return NG_FAIL(error, NG_BAD_INPUT, "'%.40s' is neither a move nor a command; try help",
                       line);
    for (char *times; (times = strstr(line, "\xc3\x97"));) memset(times, ' ', 2);
    for (char *word; (word = strsep(&line, " \t,;xX*"));) {
        if (!*word) continue;
        if (move->count == LONGEST_MOVE)
            return NG_FAIL(error, NG_BAD_INPUT, "that is too many numbers");
        NG_TRY(ng_parse_number(word, &move->numbers[move->count++], error));
    }
    return move->count ? NG_OK : NG_FAIL(error, NG_BAD_INPUT, "there is no number in that");
}

static ng_status make_persons_move(referee *r, const play_move *move, ng_error *error) {
    match *const game = r->game;
    const size_t before = r->history.size;
    ng_bytes_add(&r->history, game->state, game->rules->state_size);
    ng_bytes_add(&r->history, &game->turn, sizeof game->turn);
    if (r->history.out_of_memory) return NG_OUT_OF_MEMORY(error);
    const ng_status status = game->rules->make(game, move, error);
    if (status != NG_OK) r->history.size = before;
    else if (game->turn != GAME_OVER && game->turn != r->engine) game->rules->show(game);
    return status;
}

static ng_status undo(referee *r, ng_error *error) {
    match *const game = r->game;
    if (!r->history.size) return NG_FAIL(error, NG_BAD_INPUT, "there is no move to undo");
    r->history.size -= game->rules->state_size + sizeof game->turn;
    const uint8_t *const saved = r->history.data + r->history.size;
    memcpy(game->state, saved, game->rules->state_size);
    memcpy(&game->turn, saved + game->rules->state_size, sizeof game->turn);
    game->rules->show(game);
    return NG_OK;
}

static void show_hint(match *game, const play_move *move) {
    SAY(game, "Hint:%s", move->count ? "" : " pass");
    for (size_t i = 0; i < move->count; i++) SAY(game, " %" PRIu64, move->numbers[i]);
    SAY(game, "\n");
}

static ng_status obey(referee *r, char *line, ng_error *error) {
    match *const game = r->game;
    play_move move = {0};
    const bool hint = !strcasecmp(line, "hint");
    if (!strcasecmp(line, "undo")) return undo(r, error);
    if (!strcasecmp(line, "quit") || !strcasecmp(line, "exit") || !strcasecmp(line, "q")) {
        r->has_quit = true;
        return NG_OK;
    }
    if (!strcasecmp(line, "help") || !strcmp(line, "?")) {
        SAY(game, "%s\nOr type: hint, auto (play the hint), random, undo, help or quit.\n",
            game->rules->help);
        game->rules->show(game);
        return NG_OK;
    }
    if (hint || !strcasecmp(line, "auto")) NG_TRY(find_best_move(r, &move, error));
    else if (!strcasecmp(line, "random")) game->rules->choose_at_random(game, &move);
    else NG_TRY(parse_move(line, &move, error));
    if (console_stop_requested()) return NG_OK;
    if (!hint) return make_persons_move(r, &move, error);
    show_hint(game, &move);
    return NG_OK;
}

static char *next_line(referee *r) {
    char *const line = r->unread && *r->unread ? strsep(&r->unread, "\n") : NULL;
    if (line) line[strcspn(line, "#")] = 0;
    return line;
}

/* Gives NULL at the end of input. A file is read whole, so that any encoding works. */
static ng_status read_line(referee *r, char **line, ng_error *error) {
    *line = next_line(r);
    if (*line || r->has_whole_input) return NG_OK;
    free(r->input.text);
    r->input = (text_file){.name = "that line"};
    char *bytes = NULL;
    size_t room = 0;
    const ssize_t size = console_stop_requested() ? -1 : getline(&bytes, &room, stdin);
    const ng_status status =
        size < 0 ? NG_OK : text_file_decode(&r->input, bytes, (size_t)size, error);
    free(bytes);
    r->unread = status == NG_OK ? r->input.text : NULL;
    *line = next_line(r);
    return status;
}

static ng_status hear_person(referee *r, ng_error *error) {
    match *const game = r->game;
    SAY(game, "%s> ", game->names[game->turn]);
    output_flush(&game->asked->rows.out);
    char *line = NULL;
    ng_status status = read_line(r, &line, error);
    r->has_quit = status == NG_OK && !line;
    if (line) {
        line += strspn(line, " \t");
        for (size_t end = strlen(line); end && isspace((unsigned char)line[end - 1]);)
            line[--end] = 0;
    }
    if (!line || !isatty(STDIN_FILENO)) SAY(game, "%s\n", line ? line : "");
    if (line && *line) status = obey(r, line, error);
    if (status != NG_BAD_INPUT && status != NG_TOO_LARGE) return status;
    SAY(game, "Try again: %s.\n", error->message);
    return NG_OK;
}

static ng_status move_for_engine(referee *r, ng_error *error) {
    match *const game = r->game;
    play_move move = {0};
    if (game->is_easy) game->rules->choose_at_random(game, &move);
    else NG_TRY(find_best_move(r, &move, error));
    if (console_stop_requested()) return NG_OK;
    NG_TRY(game->rules->make(game, &move, error));
    if (game->turn != GAME_OVER && game->turn != r->engine) game->rules->show(game);
    return NG_OK;
}

static ng_status seat_players(referee *r, ng_error *error) {
    static const char *const levels[] = {"perfect", "easy"};
    static const char *const opponents[] = {"engine", "person", "human"};
    match *const game = r->game;
    const request *const asked = game->asked;
    size_t level = 0;
    size_t opponent = 0;
    NG_TRY(option_choice(asked, OPTION_LEVEL, levels, NG_LENGTH(levels), &level, error));
    NG_TRY(
        option_choice(asked, OPTION_OPPONENT, opponents, NG_LENGTH(opponents), &opponent, error));
    game->random = (uint64_t)time(NULL);
    NG_TRY(option_number(asked, OPTION_SEED, 0, UINT64_MAX, &game->random, error));
    if (opponent && asked->values[OPTION_ENGINE_FIRST])
        return NG_FAIL(error, NG_BAD_INPUT, "--engine-first needs the engine as the opponent");
    if (asked->rows.format != FORMAT_TEXT)
        return NG_FAIL(error, NG_BAD_INPUT, "a game is shown only as text");
    game->is_easy = level;
    r->engine =
        opponent || game->rules->is_solitaire ? GAME_OVER : !asked->values[OPTION_ENGINE_FIRST];
    for (uint32_t player = 0; player < 2; player++)
        game->names[player] = player == r->engine ? "Engine"
                              : !opponent         ? "Player"
                              : player            ? "Player 2"
                                                  : "Player 1";
    struct stat facts;
    r->has_whole_input = fstat(STDIN_FILENO, &facts) == 0 && S_ISREG(facts.st_mode);
    if (r->has_whole_input) NG_TRY(text_file_open(&r->input, "-", &asked->run, error));
    r->unread = r->input.text;
    return NG_OK;
}

ng_status play_match(match *game, ng_error *error) {
    referee r = {.game = game};
    ng_status status = seat_players(&r, error);
    if (status == NG_OK) {
        SAY(game, "%s\nType help for more.\n", game->rules->help);
        game->rules->show(game);
    }
    while (status == NG_OK && game->turn != GAME_OVER && !r.has_quit && !console_stop_requested() &&
           output_ok(&game->asked->rows.out))
        status = game->turn == r.engine ? move_for_engine(&r, error) : hear_person(&r, error);
    if (status == NG_OK && game->turn != GAME_OVER) SAY(game, "The game is left unfinished.\n");
    free(r.input.text);
    ng_bytes_free(&r.history);
    return status;
}
