/* After each round, each rank sends each other rank one message, of 64-bit words: its flags; how
 * many pairs it has pushed to that rank's blocks, and the pairs; and then for each 64 words of its
 * share, a bit for each that has changed, and those. */
#include "core/factor_subtractor/ranks/exchange.h"

#include "base/bits.h"

enum { CHANGED = 1, STOP = 2 };

static void add_pairs(ng_fs_mailbox *mailbox, const ng_fs_window *window, uint32_t round,
                      uint32_t to) {
    const uint64_t workers = window->sharing.workers;
    ng_list *const pairs = &mailbox->pairs;
    pairs->count = 0;
    for (uint32_t i = 0; i < workers; i++)
        ng_fs_outbox_collect(&window->workers[i].outboxes[round % 2], to * workers,
                             (to + 1) * workers, pairs);
    ng_bytes_add_word(&mailbox->message, pairs->count);
    ng_bytes_add(&mailbox->message, pairs->items, pairs->count * sizeof *pairs->items);
}

/* The groups of 64 words before a share, of which only the window's last can be short. */
static uint32_t groups_before(const ng_fs_window *window, uint32_t share) {
    const uint64_t start = ng_fs_share_start(window->layout, window->sharing, share);
    return (uint32_t)((start - window->layout.start + NG_FS_GROUP - 1) / NG_FS_GROUP);
}

static void add_changes(ng_bytes *message, const ng_fs_window *window, uint32_t round,
                        const uint64_t *changed) {
    const uint32_t parity = round % 2;
    const uint32_t end = groups_before(window, window->sharing.share + 1);
    for (uint32_t group = groups_before(window, window->sharing.share); group < end; group++) {
        uint64_t words[1 + 64];
        size_t count = 1;
        words[0] = changed[group];
        for (uint64_t left = changed[group]; left;)
            words[count++] = window->guesses[parity][ng_take_lowest(&left, group)];
        ng_bytes_add(message, words, count * sizeof *words);
    }
}

static void send_round(ng_fs_mailbox *mailbox, const ng_fs_window *window, uint32_t round,
                       uint32_t to, uint64_t flags) {
    ng_bytes *const message = &mailbox->message;
    message->size = 0;
    ng_bytes_add_word(message, flags);
    add_pairs(mailbox, window, round, to);
    /* An earlier share has no use for guesses, so it gets every word with the first corrections. */
    const bool is_later = to > mailbox->team->rank;
    const uint32_t since = !is_later && round == NG_FS_CORRECT ? NG_FS_GUESS : round;
    if (round >= (is_later ? NG_FS_FORECAST : NG_FS_CORRECT))
        add_changes(message, window, round, window->changed[since % 2]);
    ng_team_send(mailbox->team, to, message);
}

static uint64_t receive_round(ng_fs_mailbox *mailbox, const ng_fs_window *window, uint32_t round,
                              uint32_t from) {
    ng_cursor message = ng_team_receive(mailbox->team, from, &mailbox->message);
    const uint64_t flags = ng_cursor_word(&message);
    const uint64_t pairs = ng_cursor_word(&message);
    ng_list_add_all(&mailbox->pairs, ng_cursor_take(&message, pairs * sizeof(uint64_t)), pairs);
    for (uint32_t group = groups_before(window, from); message.left; group++) {
        const uint64_t changed = ng_cursor_word(&message);
        const size_t size = (size_t)__builtin_popcountll(changed) * sizeof changed;
        ng_fs_window_take_changes(window, round, group, changed,
                                  (const void *)ng_cursor_take(&message, size));
    }
    return flags;
}

static bool trade(void *context, ng_fs_window *window, uint32_t round, bool changed) {
    ng_fs_mailbox *const mailbox = context;
    ng_team *const team = mailbox->team;
    const uint64_t own_flags = (changed ? CHANGED : 0) | (mailbox->stop ? STOP : 0);
    for (uint32_t i = 1; i < team->size; i++)
        send_round(mailbox, window, round, (team->rank + i) % team->size, own_flags);
    uint64_t flags = 0;
    mailbox->pairs.count = 0;
    for (uint32_t i = 1; i < team->size; i++)
        flags |= receive_round(mailbox, window, round, (team->rank + team->size - i) % team->size);
    ng_fs_outbox_fill(&window->from_other_shares, window->layout, &mailbox->pairs);
    /* What is left unsent would hold up a rank until this one's next round is over. */
    team->settle(team);
    mailbox->stop = mailbox->stop || flags & STOP;
    return changed || flags & CHANGED;
}

ng_fs_exchange ng_fs_exchange_of(ng_fs_mailbox *mailbox) {
    return (ng_fs_exchange){trade, mailbox};
}
