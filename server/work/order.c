#include "server/work/order.h"

/* Hashing more than this would hold up a network thread. The largest plain ROM is 4 MiB. */
enum { MAX_HASHED_BYTES = 5 << 20 };

static void hash_field(struct sha256_ctx *hash, Span field) {
    sha256_update(hash, sizeof field.size, (const uint8_t *)&field.size);
    if (field.size) sha256_update(hash, field.size, field.data);
}

static void hash_text(struct sha256_ctx *hash, const char *text) {
    hash_field(hash, span_of_text(text ? text : ""));
}

void order_set_key(Order *order) {
    const Request *request = &order->request;
    const Bundle *body = &order->body;
    size_t size = body->main.size;
    for (size_t k = 0; k < body->part_count; k++) size += body->parts[k].bytes.size;
    order->has_key = request->route->traits & ROUTE_CACHED && size <= MAX_HASHED_BYTES;
    if (!order->has_key) return;

    struct sha256_ctx hash;
    sha256_init(&hash);
    hash_text(&hash, request->route->name);
    hash_text(&hash, request->subject);
    hash_text(&hash, request->file);
    hash_text(&hash, request->output ? request->output->suffix : NULL);
    for (size_t k = 0; k < OPTION_COUNT; k++) hash_text(&hash, request->options.typed[k]);
    sha256_update(&hash, sizeof order->compression, (const uint8_t *)&order->compression);
    sha256_update(&hash, sizeof order->takes_gzip, (const uint8_t *)&order->takes_gzip);
    hash_text(&hash, order->compression ? order->content_type : NULL);
    hash_field(&hash, body->main);
    for (size_t k = 0; k < body->part_count; k++) {
        hash_text(&hash, body->parts[k].name);
        hash_text(&hash, body->parts[k].file_name);
        hash_field(&hash, body->parts[k].bytes);
    }
    sha256_digest(&hash, sizeof order->key.digest, order->key.digest);
}
