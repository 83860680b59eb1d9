#include "server/work/perform.h"

#include "api/bundle.h"
#include "api/file_kind.h"
#include "api/http/body.h"
#include "api/http/documents.h"
#include "api/json_text.h"
#include "server/job_files.h"

#include <errno.h>
#include <inttypes.h>

/* What one order needs while it is carried out. */
typedef struct {
    const Workshop *workshop;
    Order *order;
    Job *job;
    Bundle input;
    Buffer inflated;
    LoadedFiles loaded;
    Answer answer;
} Work;

static bool refuse_for_store(const Work *work, StoreStatus status) {
    Refusal *refusal = &work->order->refusal;
    if (status == STORE_MISSING)
        return refuse(refusal, STATUS_NOT_FOUND,
                      "Nothing is stored as \"%.80s\". An id is the %d hex digits that POST "
                      "/v1/stored gave.",
                      work->order->request.subject, STORE_ID_LENGTH);
    if (status == STORE_OVER_QUOTA)
        return refuse(refusal, STATUS_STORE_FULL,
                      "The store is at its quota of %" PRIu64 " bytes. Its operator can raise "
                      "--store-size or remove items. An inline link needs no store.",
                      work->workshop->store.quota);
    const bool disk_full =
        status == STORE_FAILED && (errno == ENOSPC || errno == EDQUOT || errno == EFBIG);
    const bool busy =
        status == STORE_BUSY || (status == STORE_FAILED && (errno == EMFILE || errno == ENFILE));
    return refuse(refusal,
                  disk_full ? STATUS_STORE_FULL
                  : busy    ? STATUS_BUSY
                            : STATUS_FAULT,
                  "The store failed: %s.", store_status_text(status));
}

static bool load_stored(Work *work) {
    Span file;
    const StoreStatus status = loaded_files_from_store(&work->loaded, &work->workshop->store,
                                                       work->order->request.subject, &file);
    return status == STORE_OK ? bundle_unpack(file, &work->answer.arena, &work->input, work->job)
                              : refuse_for_store(work, status);
}

static bool load_body(Work *work) {
    const Order *order = work->order;
    work->input = order->body;
    return !order->compression ||
           (decompress(order->compression, order->body.main, "The body",
                       "Its Content-Encoding says that it is.", &work->inflated, work->job) &&
            body_read(buffer_span(&work->inflated), order->content_type, &work->answer.arena,
                      &work->input, work->job));
}

static bool load_input(Work *work) {
    const Request *request = &work->order->request;
    switch (route_id(request->route)) {
    case ROUTE_PRESET_RENDER: return preset_find(request->subject, &work->input.main, work->job);
    case ROUTE_INLINE:
        if (!inline_spec_decode(request->subject, &work->inflated, work->job)) return false;
        work->input.main = buffer_span(&work->inflated);
        return true;
    case ROUTE_STORED:
    case ROUTE_STORED_RENDER:
    case ROUTE_STORED_FILE: return load_stored(work);
    default: return load_body(work) && archive_open(&work->input, &work->answer.arena, work->job);
    }
}

/* A spec's table is about as quick to make again as to keep, and no link leads to a posted one. */
static bool is_not_worth_keeping(const Work *work) {
    const Request *request = &work->order->request;
    return route_id(request->route) == ROUTE_RENDER && request->output->tables_only &&
           file_is_text(work->input.main);
}

static bool answer_render(Work *work, const FileSource *files) {
    const Request *request = &work->order->request;
    const RenderOrder order = {work->input.main,
                               files,
                               work->workshop->art_cache,
                               request->output,
                               &request->options,
                               work->workshop->snapshots,
                               .symbols = bundle_symbols(&work->input),
                               .link = *request->subject ? request->subject : NULL};
    Rendering rendering = {0};
    const bool rendered = render(&order, &rendering, work->job);
    if (rendered) answer_rendering(&work->answer, request->output, &rendering, work->job);
    work->answer.short_lived = is_not_worth_keeping(work);
    buffer_free(&rendering.bytes);
    return rendered;
}

static bool put_in_store(const Work *work, Span bytes, StoreId *id) {
    const StoreStatus status = store_put(&work->workshop->store, bytes, work->job, id);
    if (status == STORE_OK) return true;
    return work->job->memory.exceeded ? job_continues(work->job) : refuse_for_store(work, status);
}

static bool answer_storing(Work *work, const FileSource *files) {
    const FileKind kind = file_kind(work->input.main);
    if (!file_check(work->input.main, kind, files, work->job)) return false;
    Buffer packed = {0};
    bundle_pack(&work->input, &packed);
    StoreId id;
    const bool kept = job_continues(work->job) && put_in_store(work, buffer_span(&packed), &id);
    buffer_free(&packed);
    if (!kept) return false;
    Answer *answer = &work->answer;
    answer->status = STATUS_CREATED;
    answer_header(answer, "Location", arena_printf(&answer->arena, "/v1/stored/%s", id.text));
    json_text_append(&answer->body,
                     json_pack("{ss ss}", "id", id.text, "kind", FILE_KIND_NAMES[kind]));
    return true;
}

/* These are a stranger's bytes, so no browser may show them as a document of this site. */
static bool answer_stored_bytes(Work *work) {
    const char *name = work->order->request.file;
    Span bytes = work->input.main;
    if (*name && !bundle_find(&work->input, name, NULL, &bytes, work->job))
        return refuse(&work->order->refusal, STATUS_NOT_FOUND,
                      "No one file \"%.120s\" was stored with this item.", name);
    const FileKind kind = file_kind(bytes);
    if (!job_affords(work->job, 1, bytes.size)) return false;
    Answer *answer = &work->answer;
    answer_header(answer, "Content-Type",
                  kind == FILE_IMAGE            ? "image/png"
                  : kind == FILE_SPEC && !*name ? "application/json"
                                                : "application/octet-stream");
    answer_header(answer, "Content-Disposition", "attachment");
    answer_header(answer, "Content-Security-Policy", "default-src 'none'; sandbox");
    buffer_append(&answer->body, bytes.data, bytes.size);
    return true;
}

static bool make_answer(Work *work) {
    const Request *request = &work->order->request;
    if (!(request->route->traits & ROUTE_NEEDS_WORKER))
        return answer_document(&work->answer, request, work->job);
    if (!load_input(work)) return false;
    const JobFiles files = job_files_in_bundle(&work->input, &work->workshop->store, &work->loaded);
    if (request->output) return answer_render(work, &files.source);
    return route_id(request->route) == ROUTE_STORE ? answer_storing(work, &files.source)
                                                   : answer_stored_bytes(work);
}

static void refuse_for_job(const Work *work) {
    Order *order = work->order;
    const Problem *problem = &work->job->problem;
    if (problem->kind == PROBLEM_UNREADABLE && !*problem->pointer)
        refusal_set(&order->refusal, STATUS_UNREADABLE, "%s%s", problem->detail,
                    body_advice(work->input.main, order->content_type));
    else
        refuse_job(&order->refusal, work->job);
}

bool perform_from_cache(const Workshop *workshop, Order *order) {
    Result *result = order->has_key ? cache_find(workshop->cache, &order->key) : NULL;
    if (!result) return false;
    const StoreId *ids = (const StoreId *)result->stored_ids.data;
    for (size_t k = 0; k < result->stored_ids.size / sizeof *ids; k++) {
        if (store_has(&workshop->store, ids[k].text)) continue;
        cache_forget(workshop->cache, &order->key);
        result_release(result);
        return false;
    }
    order->result = result;
    return true;
}

void perform(void *workshop, Order *order, Job *job) {
    /* A job for the same result may have ended just as this order was handed in. */
    if (perform_from_cache(workshop, order)) return;
    Work work = {.workshop = workshop, .order = order, .job = job};
    if (make_answer(&work)) {
        const bool keep = order->has_key && !work.answer.short_lived;
        answer_compress(&work.answer, order->request.route, order->takes_gzip, job);
        if (keep && !cache_could_hold(work.workshop->cache, work.answer.body.size))
            work.answer.short_lived = true;
        order->result = result_new(&work.answer, order->request.route);
        order->result->stored_ids = work.loaded.stored_ids;
        work.loaded.stored_ids = (Buffer){0};
        if (keep) cache_add(work.workshop->cache, &order->key, order->result);
    } else {
        if (!order->refusal.status) refuse_for_job(&work);
        answer_free(&work.answer);
    }
    loaded_files_free(&work.loaded);
    buffer_free(&work.inflated);
}
