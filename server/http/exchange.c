#include "server/http/exchange.h"

#include "api/http/body.h"
#include "api/http/request.h"
#include "server/http/store_guard.h"
#include "server/service.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

/* Many clients read no answer until they have sent their whole body, so this much of a refused
 * one is taken in and thrown away. */
enum { MAX_DISCARDED_BYTES = 64 << 20 };

typedef struct {
    Order order; /* first, so that an Order leads to its exchange */
    Service *service;
    struct MHD_Connection *link;
    Connection *connection;
    enum { AT_HEADERS, AT_BODY, AT_QUEUE, AT_WORKERS } stage;
    bool is_http_1_0;
    Arena arena, parts; /* `parts` goes with the body */
    Buffer body;
    size_t received, expected; /* of the body; without a Content-Length, the limit is expected */
    Hold hold;
    double begun;
    Visit visit;
} Exchange;

static const char *header(const Exchange *exchange, const char *name) {
    return MHD_lookup_connection_value(exchange->link, MHD_HEADER_KIND, name);
}

static bool method_is(const Exchange *exchange, const char *method) {
    return strcmp(exchange->visit.method, method) == 0;
}

static void set_phase(const Exchange *exchange, Phase phase) {
    clients_set_phase(exchange->service->clients, exchange->connection, phase);
}

static bool hold(Exchange *exchange, size_t bytes) {
    return clients_hold(exchange->service->clients, exchange->order.client, &exchange->hold,
                        bytes) ||
           refuse(&exchange->order.refusal, STATUS_BUSY,
                  "Too many large bodies and answers are on their way. Try again in a moment.");
}

static void drop_body(Exchange *exchange) {
    buffer_free(&exchange->body);
    arena_free(&exchange->parts);
    hold(exchange, 0);
}

typedef struct {
    const char *name;
    Buffer joined;
} HeaderList;

static enum MHD_Result join_line(void *context, enum MHD_ValueKind kind, const char *name,
                                 const char *value) {
    (void)kind;
    HeaderList *list = context;
    if (strcasecmp(name, list->name) == 0)
        buffer_printf(&list->joined, "%s%s", list->joined.size ? "," : "", value);
    return MHD_YES;
}

/* A header that is a list, which may come as several lines. NULL where there is none. */
static const char *header_list(Exchange *exchange, const char *name) {
    HeaderList list = {name};
    MHD_get_connection_values(exchange->link, MHD_HEADER_KIND, join_line, &list);
    const char *text = list.joined.size
                           ? arena_copy(&exchange->arena, list.joined.data, list.joined.size + 1)
                           : NULL;
    buffer_free(&list.joined);
    return text;
}

static void identify_client(Exchange *exchange) {
    exchange->visit.client = address_behind(exchange->service->proxies, exchange->visit.client,
                                            header_list(exchange, "X-Forwarded-For"));
    exchange->order.client = address_client(exchange->visit.client);
}

static bool check_target(Exchange *exchange) {
    const Limits *limits = &exchange->service->settings->limits;
    Order *order = &exchange->order;
    const size_t length = strlen(exchange->visit.target);
    if (length > limits->url_bytes)
        return refuse(&order->refusal, STATUS_URL_TOO_LONG,
                      "The URL is %zu bytes long, and the limit is %zu. POST the spec to "
                      "/v1/stored for a short link.",
                      length, limits->url_bytes);
    Job job;
    job_start(&job, limits, 1);
    const bool read = request_read(exchange->visit.target, &exchange->arena, &order->request, &job);
    const Route *route = exchange->visit.route = order->request.route;
    /* A script that is refused its preflight never gets to see what is wrong with its URL. */
    if (route && method_is(exchange, "OPTIONS")) return true;
    if (!read || !route) return refuse_job(&order->refusal, &job);
    const bool allowed = route->traits & ROUTE_TAKES_POST
                             ? method_is(exchange, "POST")
                             : method_is(exchange, "GET") || method_is(exchange, "HEAD");
    return allowed || refuse(&order->refusal, STATUS_WRONG_METHOD, "%s takes %s, not %.20s.",
                             route->path, route_methods(route), exchange->visit.method);
}

static bool check_right_to_store(Exchange *exchange) {
    const Credentials credentials = {
        .authorization = header(exchange, "Authorization"),
        .host = header(exchange, "Host"),
        .origin = header(exchange, "Origin"),
        .fetch_site = header(exchange, "Sec-Fetch-Site"),
        .forwarded = header(exchange, "X-Forwarded-For") || header(exchange, "Forwarded") ||
                     header(exchange, "X-Real-IP") || header(exchange, "Via") ||
                     exchange->is_http_1_0,
    };
    const Service *service = exchange->service;
    return store_guard_admits(service->settings, service->listens_on_loopback, &credentials,
                              &exchange->order.refusal);
}

static bool check_body_size(Exchange *exchange, uint64_t size) {
    const size_t limit = exchange->service->settings->limits.body_bytes;
    return size <= limit || refuse(&exchange->order.refusal, STATUS_TOO_LARGE,
                                   "The body is over the limit of %zu bytes.", limit);
}

static bool check_upload(Exchange *exchange, uint64_t declared) {
    if (route_id(exchange->visit.route) == ROUTE_STORE && !check_right_to_store(exchange))
        return false;
    Order *order = &exchange->order;
    const char *encoding = header(exchange, "Content-Encoding");
    order->content_type = header(exchange, "Content-Type");
    order->compression = compression_named(encoding);
    if (order->compression == COMPRESSION_UNKNOWN)
        return refuse(&order->refusal, STATUS_WRONG_ENCODING,
                      "The body has the Content-Encoding \"%.40s\". Send it as it is, as gzip or "
                      "as deflate.",
                      encoding);
    return check_body_size(exchange, declared);
}

static bool worth_reading(const Exchange *exchange, uint64_t size) {
    return size <= exchange->service->settings->limits.body_bytes + MAX_DISCARDED_BYTES;
}

/* False where the answer should go out at once, which also ends the connection. */
static bool read_headers(Exchange *exchange) {
    identify_client(exchange);
    const char *length = header(exchange, "Content-Length");
    const char *framing = header(exchange, "Transfer-Encoding");
    if (framing && (length || strcasecmp(framing, "chunked") != 0))
        return refuse(&exchange->order.refusal, STATUS_UNREADABLE,
                      "Give the body either a Content-Length or Transfer-Encoding: chunked.");
    const uint64_t declared = length ? strtoull(length, NULL, 10) : 0;
    exchange->expected = length ? declared : exchange->service->settings->limits.body_bytes;
    const bool fine = check_target(exchange) &&
                      (!method_is(exchange, "POST") || check_upload(exchange, declared));
    if (declared || framing) set_phase(exchange, PHASE_MOVING);
    return fine || (!header(exchange, "Expect") && worth_reading(exchange, declared));
}

/* The room is what counts as held, so it grows with what has come, not with what was announced. */
static bool make_room_for_body(Exchange *exchange) {
    Buffer *body = &exchange->body;
    if (exchange->received <= body->capacity) return true;
    size_t room = 1;
    while (room < exchange->received) room *= 2;
    room = MIN(room, exchange->expected);
    if (!hold(exchange, room)) return false;
    *body =
        (Buffer){.data = memory_resized(body->data, room, 1), .size = body->size, .capacity = room};
    return true;
}

static bool read_body_piece(Exchange *exchange, const char *piece, size_t size) {
    exchange->received += size;
    const bool wanted = !exchange->order.refusal.status && method_is(exchange, "POST");
    if (wanted && check_body_size(exchange, exchange->received) && make_room_for_body(exchange))
        buffer_append(&exchange->body, piece, size);
    else
        drop_body(exchange);
    return worth_reading(exchange, exchange->received);
}

static enum MHD_Result send_outcome(Exchange *exchange) {
    Order *order = &exchange->order;
    Visit *visit = &exchange->visit;
    drop_body(exchange);
    if (order->shared) visit->cache = CACHE_SHARED;
    const bool made_for_it = order->result && visit->cache && !atomic_load(&order->result->cached);
    if (made_for_it && order->result->status == STATUS_OK) hold(exchange, order->result->size);
    if (order->refusal.status || !order->result) {
        Answer answer = {0};
        answer_refusal(&answer, &order->refusal, visit->route, header_list(exchange, "Accept"));
        result_release(order->result);
        order->result = result_new(&answer, visit->route);
    }
    const Result *result = order->result;
    const bool unchanged = etag_matches(header_list(exchange, "If-None-Match"), result->etag);
    visit->status = unchanged ? STATUS_NOT_MODIFIED : result->status;
    visit->bytes = unchanged || method_is(exchange, "HEAD") ? 0 : result->size;
    if (visit->status >= STATUS_FAULT && visit->status != STATUS_BUSY)
        visit->fault = order->refusal.problem.detail;
    set_phase(exchange, PHASE_MOVING);
    if (!connection_begin_answer(exchange->connection, visit->status)) return MHD_NO;
    return MHD_queue_response(exchange->link, visit->status, result->response);
}

static void answer_about_daemon(Exchange *exchange) {
    const Route *route = exchange->visit.route;
    Answer answer = {0};
    if (method_is(exchange, "OPTIONS"))
        answer_preflight(&answer, route);
    else if (route_id(route) == ROUTE_METRICS)
        service_append_metrics(exchange->service, &answer.body);
    else
        buffer_printf(&answer.body, "ok\n");
    exchange->order.result = result_new(&answer, route);
}

/* What a form's list of parts takes is held with the body. */
static bool read_body(Exchange *exchange, Job *job) {
    Order *order = &exchange->order;
    memory_charge_to(&job->memory);
    const bool read =
        body_read(buffer_span(&exchange->body), order->compression ? NULL : order->content_type,
                  &exchange->parts, &order->body, job);
    memory_charge_to(NULL);
    return read ? hold(exchange, exchange->body.capacity + job->memory.used)
                : refuse_job(&order->refusal, job);
}

/* Whether the order has its outcome, with no need of a worker. */
static bool settle_at_once(Exchange *exchange) {
    Order *order = &exchange->order;
    Service *service = exchange->service;
    if (order->refusal.status) return true;
    const unsigned traits = order->request.route->traits;
    if (method_is(exchange, "OPTIONS") || !(traits & (ROUTE_CACHED | ROUTE_NEEDS_WORKER))) {
        answer_about_daemon(exchange);
        return true;
    }
    Job job;
    job_start(&job, &service->settings->limits, 1);
    if (traits & ROUTE_TAKES_POST && !read_body(exchange, &job)) return true;
    const Output *output = order->request.output;
    order->takes_gzip = (!output || media_type_packs_well(output->media_type)) &&
                        accept_takes_gzip(header_list(exchange, "Accept-Encoding"));
    order_set_key(order);
    const bool hit = perform_from_cache(&service->workshop, order);
    if (traits & ROUTE_CACHED) exchange->visit.cache = hit ? CACHE_HIT : CACHE_MISS;
    if (!hit && traits & ROUTE_NEEDS_WORKER) return false;
    if (!hit) perform(&service->workshop, order, &job);
    return true;
}

static void wake(Order *order) {
    MHD_resume_connection(((Exchange *)order)->link);
}

static enum MHD_Result wait_for_workers(Exchange *exchange) {
    exchange->stage = AT_WORKERS;
    set_phase(exchange, PHASE_WAITING);
    MHD_suspend_connection(exchange->link);
    workers_submit(exchange->service->workers, &exchange->order);
    return MHD_YES;
}

void exchange_on_connection(void *context, struct MHD_Connection *link, void **connection,
                            enum MHD_ConnectionNotificationCode event) {
    const Service *service = context;
    if (event == MHD_CONNECTION_NOTIFY_CLOSED) {
        clients_disconnect(service->clients, *connection);
        return;
    }
    const int socket = MHD_get_connection_info(link, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    const struct sockaddr *peer =
        MHD_get_connection_info(link, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    *connection = clients_connect(service->clients, socket, address_of_socket(peer));
}

void *exchange_on_target(void *context, const char *target, struct MHD_Connection *link) {
    Exchange *exchange = memory_zeroed(1, sizeof *exchange);
    exchange->service = context;
    exchange->link = link;
    exchange->connection =
        MHD_get_connection_info(link, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    exchange->begun = monotonic_seconds();
    exchange->order.wake = wake;
    exchange->order.hung_up = connection_hung_up(exchange->connection);
    if (!target) target = "";
    exchange->visit = (Visit){
        .client = connection_peer(exchange->connection),
        .method = "-",
        .target = arena_copy(&exchange->arena, target, strlen(target) + 1),
    };
    /* libmicrohttpd goes on to parse the query in this same buffer, and falls silent where the
     * arguments outgrow its memory. We read our copy, so it is left none. */
    char *query = strchr(target, '?');
    if (query && query[1]) query[1] = '\0';
    set_phase(exchange, PHASE_HEADERS);
    return exchange;
}

enum MHD_Result exchange_on_request(void *context, struct MHD_Connection *link, const char *path,
                                    const char *method, const char *version, const char *upload,
                                    size_t *upload_size, void **state) {
    (void)context, (void)link, (void)path;
    Exchange *exchange = *state;
    if (exchange->stage == AT_HEADERS) {
        exchange->stage = AT_BODY;
        exchange->is_http_1_0 = strcmp(version, MHD_HTTP_VERSION_1_0) == 0;
        exchange->visit.method = arena_copy(&exchange->arena, method, strlen(method) + 1);
        return read_headers(exchange) ? MHD_YES : send_outcome(exchange);
    }
    if (*upload_size) {
        const bool goes_on = read_body_piece(exchange, upload, *upload_size);
        *upload_size = 0;
        return goes_on ? MHD_YES : MHD_NO;
    }
    if (exchange->stage == AT_QUEUE) return wait_for_workers(exchange);
    if (exchange->stage == AT_WORKERS || settle_at_once(exchange)) return send_outcome(exchange);
    /* libmicrohttpd calls again at once. Suspended in this call, it would resume by reading, and
     * would drop a client that has finished sending. */
    exchange->stage = AT_QUEUE;
    return MHD_YES;
}

void exchange_on_end(void *context, struct MHD_Connection *link, void **state,
                     enum MHD_RequestTerminationCode cause) {
    (void)link;
    Service *service = context;
    Exchange *exchange = *state;
    if (!exchange) return;
    *state = NULL;
    Visit *visit = &exchange->visit;
    visit->completed = cause == MHD_REQUEST_TERMINATED_COMPLETED_OK;
    visit->seconds = monotonic_seconds() - exchange->begun;
    metrics_count(&service->metrics, visit);
    if (!service->settings->quiet || visit->fault) log_visit(service->log, visit);
    set_phase(exchange, PHASE_IDLE);
    drop_body(exchange);
    result_release(exchange->order.result);
    arena_free(&exchange->arena);
    memory_free(exchange);
}
