#include "server/store/store.h"
#include "server/cli/command.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool gather(void *items, const StoreItem *item) {
    buffer_append(items, item, sizeof *item);
    return true;
}

static int oldest_first(const void *left, const void *right) {
    const StoreItem *a = left, *b = right;
    if (a->stored_at != b->stored_at) return a->stored_at < b->stored_at ? -1 : 1;
    return strcmp(a->id.text, b->id.text);
}

static int list_items(const Store *store) {
    Buffer gathered = {0};
    const StoreStatus status = store_list(store, gather, &gathered);
    if (status == STORE_MISSING)
        return complain(EXIT_REFUSED, "There is no store in %s. --data names another folder.",
                        store->folder);
    if (status != STORE_OK)
        return complain(EXIT_REFUSED, "Cannot list %s: %s.", store->folder,
                        store_status_text(status));
    StoreItem *items = (StoreItem *)gathered.data;
    const size_t count = gathered.size / sizeof *items;
    if (count) qsort(items, count, sizeof *items, oldest_first);
    for (size_t k = 0; k < count; k++) {
        char date[32];
        strftime(date, sizeof date, "%FT%TZ", gmtime(&items[k].stored_at));
        printf("%s %s %" PRIu64 "\n", items[k].id.text, date, items[k].size);
    }
    buffer_free(&gathered);
    return EXIT_SUCCESS;
}

static int remove_items(const Store *store, const char *const *ids, size_t count) {
    const Limits patience = {.job_seconds = 60};
    int exit_status = EXIT_SUCCESS;
    for (size_t k = 0; k < count; k++) {
        Job job;
        job_start(&job, &patience, 1);
        const StoreStatus status = store_remove(store, ids[k], &job);
        if (status != STORE_OK)
            exit_status = complain(EXIT_REFUSED, "Cannot remove %s from %s: %s.", ids[k],
                                   store->folder, store_status_text(status));
    }
    return exit_status;
}

int command_store(const Arguments *arguments) {
    const Store store = {.folder = arguments->settings.data};
    const size_t count = arguments->word_count;
    if (!store.folder) return complain(EXIT_USAGE, "There is no home folder, so give --data.");
    if (count == 1 && strcmp(arguments->words[0], "list") == 0) return list_items(&store);
    if (count > 1 && strcmp(arguments->words[0], "remove") == 0)
        return remove_items(&store, arguments->words + 1, count - 1);
    return complain(EXIT_USAGE, "Give either `store list` or `store remove ID...`.");
}
